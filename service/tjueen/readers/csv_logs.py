"""Reads a log in CSV, as programs and spreadsheets save it. Each row below the header is one box."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, TextIO

from tjueen.engine.rulings.audit.log import LoggedRound, UnreadableRecord
from tjueen.readers import splitting
from tjueen.readers.boxes import BoxReader
from tjueen.readers.errors import BadLog, BadValue, NoSuchColumn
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


def csv_records(file: TextIO, boxes: BoxReader | None) -> Iterator[LoggedRound | UnreadableRecord]:
    """Yield a record for each row.

    Without `boxes` no column is named, so this raises NoSuchColumn, with the columns that the log has.
    """
    csv.field_size_limit(splitting.MAX_RECORD)
    lines = splitting.numbered_lines(file)
    first_lines = list(islice(lines, MAX_LINES_TO_HEADER))
    header = _find_header(first_lines, boxes.names.all if boxes else ())
    _, first_line = first_lines[0]
    if isinstance(first_line, BadValue) and not header.names:
        raise BadLog(first_line.cause.template)
    if boxes is None:
        raise NoSuchColumn(None, header.names)
    boxes.split_column_lists(lambda column: _normalised(column) in map(_normalised, header.cells))
    yield from _read_rows(chain(first_lines[header.line :], lines), header, boxes)


def _read_rows(
    lines: Iterator[splitting.NumberedText], header: _Header, boxes: BoxReader
) -> Iterator[LoggedRound | UnreadableRecord]:
    """Yield a record for each row, skipping blank rows and repeats of the header."""
    indexes = {column: _column_index(header, column) for column in boxes.names.all}
    width, min_width = len(header.cells), max(indexes.values()) + 1
    for line, row in splitting.csv_rows(lines, header.delimiter, width):
        if isinstance(row, BadValue):
            yield row.as_record(line)
        elif row == header.cells or _is_blank(row):
            continue
        elif len(row) < min_width or (len(row) > width and not _is_blank(row[width:])):
            template = text("the number of cells is {cells} in this row, but {columns} in the header")
            yield BadValue(template, cells=len(row), columns=width).as_record(line)
        else:
            yield boxes.read(line, {column: row[index] for column, index in indexes.items()})


def _column_index(header: _Header, column: str) -> int:
    name, names = _normalised(column), [_normalised(cell) for cell in header.cells]
    if not name or name not in names:
        raise NoSuchColumn(column, header.names)
    if names.count(name) > 1:
        raise BadLog(text("the header has more than one column named {column}: rename one"), column=quoted(column))
    return names.index(name)


def _is_blank(cells: list[str]) -> bool:
    return not "".join(cells).strip()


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
