"""Reads a log that is a table: CSV, or a sheet of a workbook."""

import csv
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

from tjueen.audits.log import MAX_RECORD, BadLog, BadValue
from tjueen.audits.readers.cells import comparable, numbered_lines
from tjueen.audits.readers.steps import Row, Rows
from tjueen.schemas.document import quoted
from tjueen.wording.language import text

DELIMITERS = ",;\t|"
MAX_ROWS_TO_HEADER = 50
MAX_ROWS = 1_048_576  # of a sheet
MAX_COLUMNS = 1000
MAX_CELL = 32_767  # characters
TOO_LARGE = text("a sheet can have at most 1,048,576 rows, 1,000 columns, and 32,767 characters in a cell")
DAMAGED = text("this is a damaged workbook, or another kind of zip file: {error}")
_COLUMN_NAME = re.compile(r"[^\d\[][^,;\t|]*")  # not a number or a list, and without any delimiter

NumberedRows = Iterator[tuple[int, list[Any]]]


class Table:
    """Rows under a header. `read` yields them all from the start. The `wanted` columns tell the header from a title."""

    records = None  # only JSON has a path to its records

    def __init__(self, read: Callable[[], NumberedRows], wanted: Sequence[str], sheet: str | None = None) -> None:
        self._read = read
        self.sheet = sheet
        first_rows = dict(islice(read(), MAX_ROWS_TO_HEADER))  # by line
        scores = {line: _header_score(row, wanted) for line, row in first_rows.items()}
        self._header_line = max(scores, key=scores.__getitem__, default=0)
        self._header = first_rows.get(self._header_line, [])
        self._names = [str(cell).strip() for cell in self._header]
        for line, row in first_rows.items():
            if line > self._header_line:
                self._number_unnamed_columns(row)
        self.columns = [name for name in self._names if name]

    def _number_unnamed_columns(self, row: list[Any]) -> None:
        """Name each column by its number, if it has a value in this row and no name."""
        if self.sheet:  # a workbook leaves out the empty cells at the end of the header
            self._names += [""] * (len(row) - len(self._names))
        for index, cell in enumerate(row[: len(self._names)]):
            if not self._names[index] and not _is_blank([cell]):
                self._names[index] = f"#{index + 1}"

    def has(self, column: str) -> bool:
        return comparable(column) in map(comparable, self.columns)

    def rows(self, columns: Sequence[str]) -> Rows:
        """Yield these columns of each row, skipping blank rows and repeats of the header."""
        indexes = [(column, self._index_of(column)) for column in columns]
        width = len(self._names)
        needed = max((index + 1 for _, index in indexes), default=0)
        for line, row in self._read():
            if line <= self._header_line or row == self._header or _is_blank(row):
                continue
            if self.sheet:  # a workbook leaves out the empty cells at the end of a row
                row += [""] * (needed - len(row))
            is_too_long = len(row) > width and not _is_blank(row[width:])
            if is_too_long or len(row) < needed:
                template = text("the number of cells is {cells} in this row, but {columns} in the header")
                yield BadValue(template, cells=len(row), columns=width).as_record(line)
            else:
                yield Row(line, {column: row[index] for column, index in indexes})

    def _index_of(self, column: str) -> int:
        index, *others = (index for index, name in enumerate(self._names) if comparable(name) == comparable(column))
        if others:
            raise BadLog(text("the header has more than one column named {column}: rename one"), column=quoted(column))
        return index


def _is_blank(cells: list[Any]) -> bool:
    for cell in cells:  # noqa: SIM110 (it runs for every row, and `any` is slower)
        if str(cell).strip():
            return False
    return True


class _HeaderScore(NamedTuple):
    """How much a row looks like the header. The first field counts most."""

    wanted_columns: int
    names: int  # 0 if any cell is a number or a list
    has_cells: bool


def _header_score(row: list[Any], wanted: Sequence[str]) -> _HeaderScore:
    """Return how much a row looks like the header of a log that should have the `wanted` columns."""
    names = {comparable(cell) for cell in row} - {""}
    wanted_names: set[str] = set()
    for column in wanted:  # a,b,c may be one column or three
        wanted_names.update(comparable(name) for name in (column, *column.split(",")))
    has_only_names = all(_COLUMN_NAME.fullmatch(name) for name in names)
    return _HeaderScore(len(names & wanted_names), len(names) if has_only_names else 0, bool(names))


def open_csv(file: IO[str], wanted: Sequence[str]) -> Table:
    """Open a CSV file, by the delimiter that gives the likeliest header."""
    csv.field_size_limit(MAX_RECORD)

    def best_score(delimiter: str) -> _HeaderScore:
        first = islice(_csv_rows(file, delimiter, strict=False), MAX_ROWS_TO_HEADER)
        return max(_header_score(row, wanted) for _, row in first)

    delimiter = max(DELIMITERS, key=best_score)
    return Table(partial(_csv_rows, file, delimiter, strict=True), wanted)


def _csv_rows(file: IO[str], delimiter: str, *, strict: bool) -> NumberedRows:
    lines = (written for _, written in numbered_lines(file))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1  # where the next row starts, as a row may take several lines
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
    written = "" if cell is None else str(cell)
    if len(written) > MAX_CELL:
        raise BadLog(TOO_LARGE)
    return written
