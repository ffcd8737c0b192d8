"""Reads a log that is a table: CSV, or a sheet of a workbook."""

import csv
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import IO, Any
from zipfile import ZipFile

from tjueen.audits.readers.cells import comparable, numbered_lines
from tjueen.audits.readers.errors import MAX_RECORD, BadLog, BadValue
from tjueen.audits.readers.steps import Rows
from tjueen.schemas.document import quoted
from tjueen.wording.language import text

DELIMITERS = ",;\t|"
MAX_ROWS_TO_HEADER = 50
MAX_ROWS, MAX_COLUMNS, MAX_CELL = 1_048_576, 1000, 32_767  # of a sheet
TOO_LARGE = text("a sheet can have at most 1,048,576 rows, 1,000 columns, and 32,767 characters in a cell")
DAMAGED = text("this is a damaged workbook, or another kind of zip file: {error}")
_COLUMN_NAME = re.compile(r"[^\d\[][^,;\t|]*")  # not a number or a list, and without any delimiter

NumberedRows = Iterator[tuple[int, list[Any]]]


class Table:
    """Rows under a header. `read` yields them all from the start. The `wanted` columns tell the header from a title."""

    records = None  # only JSON has a path to its records

    def __init__(self, read: Callable[[], NumberedRows], wanted: Sequence[str], sheet: str | None = None) -> None:
        self._read, self.sheet = read, sheet
        first = list(islice(read(), MAX_ROWS_TO_HEADER))
        self._line, self._header = max(first, key=lambda row: _header_score(row[1], wanted), default=(0, []))
        below = [row for line, row in first if line > self._line]
        self._names = [str(cell).strip() for cell in self._header]
        for row in below:  # a column that has values and no name goes by its number
            self._names += [""] * (len(row) - len(self._names)) if sheet else []
            for index, cell in enumerate(row[: len(self._names)]):
                if not self._names[index] and not _is_blank([cell]):
                    self._names[index] = f"#{index + 1}"
        self.columns = [name for name in self._names if name]

    def has(self, column: str) -> bool:
        return comparable(column) in map(comparable, self.columns)

    def rows(self, columns: Sequence[str]) -> Rows:
        """Yield these columns of each row, skipping blank rows and repeats of the header."""
        indexes = [(column, self._index_of(column)) for column in columns]
        width, needed = len(self._names), max((index + 1 for _, index in indexes), default=0)
        for line, row in self._read():
            if line <= self._line or row == self._header or _is_blank(row):
                continue
            if self.sheet:  # it leaves out the empty cells at the end of a row
                row += [""] * (needed - len(row))
            if len(row) < needed or (len(row) > width and not _is_blank(row[width:])):
                template = text("the number of cells is {cells} in this row, but {columns} in the header")
                yield BadValue(template, cells=len(row), columns=width).as_record(line)
            else:
                yield line, {column: row[index] for column, index in indexes}

    def _index_of(self, column: str) -> int:
        index, *others = (index for index, name in enumerate(self._names) if comparable(name) == comparable(column))
        if others:
            raise BadLog(text("the header has more than one column named {column}: rename one"), column=quoted(column))
        return index


def _is_blank(cells: list[Any]) -> bool:
    return not any(map(str.strip, map(str, cells)))


def _header_score(row: list[Any], wanted: Sequence[str]) -> tuple[int, int, bool]:
    """Return how much a row looks like the header: by how many `wanted` columns it has, and then by how many names."""
    names = set(map(comparable, row)) - {""}
    found = names & {comparable(name) for column in wanted for name in (column, *column.split(","))}
    has_only_names = all(map(_COLUMN_NAME.fullmatch, names))
    return len(found), len(names) if has_only_names else 0, bool(names)


def open_csv(file: IO[str], wanted: Sequence[str]) -> Table:
    csv.field_size_limit(MAX_RECORD)

    def best_score(delimiter: str) -> tuple[int, int, bool]:
        first = islice(_csv_rows(file, delimiter, strict=False), MAX_ROWS_TO_HEADER)
        return max(_header_score(row, wanted) for _, row in first)

    return Table(partial(_csv_rows, file, max(DELIMITERS, key=best_score), strict=True), wanted)


def _csv_rows(file: IO[str], delimiter: str, *, strict: bool) -> NumberedRows:
    lines = (written for _, written in numbered_lines(file))
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict), 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise BadLog(text("a quotation mark at line {line} is not closed, or text follows it"), line=line) from None


def open_sheet(file: IO[bytes], wanted: Sequence[str], most_bytes: int) -> Table:
    """Open a workbook's first visible sheet of cells, unless the workbook unpacks to more than `most_bytes`."""
    from openpyxl import load_workbook  # few logs need it

    try:
        if sum(part.file_size for part in ZipFile(file).infolist()) > most_bytes:
            raise BadLog(text("this workbook unpacks to far more than any log of its size: save it as CSV"))
        with warnings.catch_warnings(action="ignore"):  # they are about styles and the like
            sheets: list[Any] = load_workbook(file, read_only=True, data_only=True).worksheets
    except BadLog:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise BadLog(DAMAGED, error=quoted(str(error))) from None
    for sheet in sheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # the size that a file states is often wrong
            return Table(partial(_sheet_rows, sheet), wanted, sheet.title)
    raise BadLog(text("this workbook has no visible sheet of cells"))


def _sheet_rows(sheet: Any) -> NumberedRows:
    try:
        for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
            if line > MAX_ROWS or len(row) > MAX_COLUMNS:
                raise BadLog(TOO_LARGE)
            if row:
                yield line, [_cell_value(cell) for cell in row]
    except BadLog:
        raise
    except Exception as error:
        raise BadLog(DAMAGED, error=quoted(str(error))) from None


def _cell_value(cell: object) -> str | Decimal:
    """Return a cell as text. A number stays one, so that its decimal mark is never in doubt."""
    if type(cell) in (int, float):
        return Decimal(str(cell))
    if len(written := "" if cell is None else str(cell)) > MAX_CELL:
        raise BadLog(TOO_LARGE)
    return written
