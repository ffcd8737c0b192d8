"""Reads a log in CSV, as programs and spreadsheets save it."""

import csv
import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, TextIO

from tjueen.readers import splitting
from tjueen.readers.errors import BadLog, BadValue, NoSuchColumn
from tjueen.readers.steps import Rows
from tjueen.schemas.document import quoted
from tjueen.wording.language import text

DELIMITERS = ",;\t|"
MAX_LINES_TO_HEADER = 50
_COLUMN_NAME = re.compile(r"[^\d\[][^,;\t|]*")  # not a number or a list, and without any delimiter


class _Header(NamedTuple):
    line: int
    delimiter: str
    cells: list[str]

    @property
    def names(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]


class CsvLog:
    """A CSV file. The `wanted` columns help to tell its header from a title."""

    def __init__(self, file: TextIO, wanted: Sequence[str]) -> None:
        csv.field_size_limit(splitting.MAX_RECORD)
        first_lines = list(islice(splitting.numbered_lines(file), MAX_LINES_TO_HEADER))
        self._file, self._header = file, _find_header(first_lines, wanted)
        self.columns = self._header.names
        _, first_line = first_lines[0]
        if isinstance(first_line, BadValue) and not self.columns:
            raise BadLog(first_line.cause.template)

    def has(self, column: str) -> bool:
        return _normalised(column) in map(_normalised, self.columns)

    def rows(self, columns: Sequence[str]) -> Rows:
        """Yield these columns of each row, skipping blank rows and repeats of the header."""
        header = self._header
        indexes = [(column, _column_index(header, column)) for column in columns]
        width, min_width = len(header.cells), max(index for _, index in indexes) + 1
        self._file.seek(0)
        lines = islice(splitting.numbered_lines(self._file), header.line, None)
        for line, row in splitting.csv_rows(lines, header.delimiter, width):
            if isinstance(row, BadValue):
                yield row.as_record(line)
            elif row == header.cells or not "".join(row).strip():
                continue
            elif len(row) < min_width or (len(row) > width and "".join(row[width:]).strip()):
                template = text("the number of cells is {cells} in this row, but {columns} in the header")
                yield BadValue(template, cells=len(row), columns=width).as_record(line)
            else:
                yield line, {column: row[index] for column, index in indexes}


def _column_index(header: _Header, column: str) -> int:
    name, names = _normalised(column), [_normalised(cell) for cell in header.cells]
    if not name or name not in names:
        raise NoSuchColumn(column, header.names)
    if names.count(name) > 1:
        raise BadLog(text("the header has more than one column named {column}: rename one"), column=quoted(column))
    return names.index(name)


def _normalised(name: str) -> str:
    return name.strip().casefold()


def _find_header(lines: Sequence[splitting.NumberedText], columns: Sequence[str]) -> _Header:
    """Return the line, and its delimiter, that looks most like a header.

    That is the one with most of the `columns`. A tie goes to the widest line that holds only names, then to the first.
    """
    wanted = {_normalised(name) for column in columns for name in (column, *column.split(","))}
    best, best_score = _Header(1, DELIMITERS[0], []), (0, 0)
    for number, line in lines:
        if isinstance(line, BadValue):
            continue
        for delimiter in DELIMITERS:
            try:
                cells = splitting.split_cells(line, delimiter)
            except BadValue:
                continue
            names = set(map(_normalised, cells)) - {""}
            only_names = all(map(_COLUMN_NAME.fullmatch, names))
            score = len(names & wanted), len(names) if only_names else 0
            if score > best_score:
                best, best_score = _Header(number, delimiter, cells), score
    return best
