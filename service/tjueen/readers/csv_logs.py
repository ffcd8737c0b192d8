"""A log in CSV, as programs and spreadsheets save it."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import TextIO

from tjueen.engine.rulings.audit.log import LoggedRound, UnreadableRecord
from tjueen.readers import records
from tjueen.readers.boxes import BoxReader
from tjueen.readers.errors import BadLog, BadValue, NoSuchColumn
from tjueen.schemas.document import quoted
from tjueen.wording.language import text

DELIMITERS = ",;\t|"
LINES_BEFORE_HEADER = 50
_NAME = re.compile(r"[^\d\[][^,;\t|]*")


def csv_records(file: TextIO, boxes: BoxReader | None) -> Iterator[LoggedRound | UnreadableRecord]:
    csv.field_size_limit(records.MAX_RECORD)
    lines = records.lines(file)
    head = list(islice(lines, LINES_BEFORE_HEADER))
    wanted = [part for column in (boxes.layout.columns if boxes else ()) for part in (column, *column.split(","))]
    at, delimiter, header = _header([line if isinstance(line, str) else "" for _, line in head], wanted)
    names, there = list(map(_plain, header)), [name.strip() for name in header if name.strip()]
    if isinstance(head[0][1], BadValue) and not there:
        raise BadLog(head[0][1].cause.template)
    if boxes is None:
        raise NoSuchColumn(None, there)
    boxes.spread(lambda column: _plain(column) in names)
    for column in boxes.layout.columns:
        if not _plain(column) or _plain(column) not in names:
            raise NoSuchColumn(column, there)
        if names.count(_plain(column)) > 1:
            raise BadLog(text("the header has more than one column named {column}: rename one"), column=quoted(column))

    places = [(column, names.index(_plain(column))) for column in boxes.layout.columns]
    width, least = len(header), max(place for _, place in places) + 1
    for line, row in records.rows(chain(head[at + 1 :], lines), delimiter, width):
        if isinstance(row, BadValue):
            yield row.at(line)
        elif row == header or not "".join(row).strip():
            continue
        elif len(row) < least or (len(row) > width and "".join(row[width:]).strip()):
            template = text("the row does not match the header: it has {cells} cells against {columns}")
            yield BadValue(template, cells=len(row), columns=width).at(line)
        else:
            yield boxes.read(line, {column: row[place] for column, place in places})


def _plain(name: str) -> str:
    return name.strip().casefold()


def _header(lines: Sequence[str], wanted: Sequence[str]) -> tuple[int, str, list[str]]:
    """Its place, its delimiter and its names: the first line with most of the `wanted`, or else of only names."""
    names = set(map(_plain, wanted)) - {""}
    best: tuple[tuple[int, int], tuple[int, str, list[str]]] = (0, 0), (0, DELIMITERS[0], [])
    for place, line in enumerate(lines):
        for delimiter in DELIMITERS:
            try:
                row = records.cells(line, delimiter)
            except BadValue:
                continue
            found = set(map(_plain, row)) - {""}
            score = len(found & names), len(found) * all(map(_NAME.fullmatch, found))
            if score > best[0]:
                best = score, (place, delimiter, row)
    return best[1]
