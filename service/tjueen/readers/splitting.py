"""Splits a file into lines, CSV rows or the items of a JSON array, each with its line number.

A part that is broken comes as a BadValue, and the parts after it are still read.
"""

import csv
import json
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TextIO

from tjueen.readers.errors import BadValue
from tjueen.wording.language import text

MAX_RECORD = 1024 * 1024  # characters
MAX_SKIPPED_CHUNKS = 64  # of MAX_RECORD characters each, in search of the end of a line that is too long
MAX_LINES_IN_CELL = 20
MAX_INDENT = 80

NOT_JSON = text("this is not JSON, from column {column}")
TOO_LARGE = text("the record is longer than 1 MiB")
NO_END = text("the record is longer than 1 MiB and shows no end, so the rest of the file is not read")
CUT_SHORT = text("the file ends before its list does")

NumberedText = tuple[int, str | BadValue]  # a line number, and the text that starts there or why it is unreadable

# A JSON string, a bracket or a comma.
_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.)*+"|[][{},]')
_DECODER = json.JSONDecoder()
_BETWEEN_ITEMS = re.compile(r"[\s,]*")


def numbered_lines(file: TextIO) -> Iterator[NumberedText]:
    """Yield each line with its number. A line that is too long is skipped without being held in memory."""
    number = 0
    while line := file.readline(MAX_RECORD + 1):
        number += 1
        if len(line) <= MAX_RECORD or line.endswith("\n"):
            yield number, line
            continue
        rest = (file.readline(MAX_RECORD) for _ in range(MAX_SKIPPED_CHUNKS))
        if not any(not part or part.endswith("\n") for part in rest):
            yield number, BadValue(NO_END)
            return
        yield number, BadValue(TOO_LARGE)


def split_cells(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return line.rstrip("\n").split(delimiter)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        raise BadValue(text("a quotation mark is not closed, or stands inside a cell")) from None


def csv_rows(lines: Iterator[NumberedText], delimiter: str, width: int) -> Iterator[tuple[int, list[str] | BadValue]]:
    """Yield each row's line number and cells.

    A quoted cell may run over a few lines, but only if that gives a row of `width` cells. Otherwise one stray quotation
    mark would swallow the rows after it.
    """
    ahead: deque[NumberedText] = deque()
    while entry := ahead.popleft() if ahead else next(lines, None):
        number, line = entry
        if isinstance(line, BadValue):
            yield number, line
            continue
        try:
            yield number, split_cells(line, delimiter)
        except BadValue as unclosed:
            ahead.extend(islice(lines, MAX_LINES_IN_CELL - len(ahead)))
            yield number, _join_continued_row(line, ahead, delimiter, width) or unclosed


def _join_continued_row(line: str, ahead: deque[NumberedText], delimiter: str, width: int) -> list[str] | None:
    """Return the row that `line` makes with the lines up to its closing quotation mark, and take those off `ahead`.

    If they make no row of `width` cells, return None and leave `ahead` as it is.
    """
    for lines_used, (_, next_line) in enumerate(ahead, 1):
        if isinstance(next_line, BadValue) or len(line) + len(next_line) > MAX_RECORD:
            return None
        line += next_line
        if line.count('"') % 2:
            continue
        try:
            row = split_cells(line, delimiter)
        except BadValue:
            return None
        if len(row) != width:
            return None
        for _ in range(lines_used):
            ahead.popleft()
        return row
    return None


def json_array_items(file: TextIO) -> Iterator[NumberedText]:
    """Yield the line number and text of each item in a JSON array, holding only a few MiB of it at a time."""
    buffer, position, line, in_array = "", 0, 1, False
    while True:
        if len(buffer) - position <= MAX_RECORD and (more := file.read(2 * MAX_RECORD)):
            kept = max(position - MAX_INDENT, 0)  # `_end_of_item` looks back at an item's indentation
            buffer, position = buffer[kept:] + more, position - kept
        start = _BETWEEN_ITEMS.match(buffer, position).end()  # type: ignore[union-attr]
        line += buffer.count("\n", position, start)
        if start == len(buffer) and start == position:
            yield line, BadValue(CUT_SHORT)
            return
        if start > position and len(buffer) - start <= MAX_RECORD:
            position = start  # go round again to fill the buffer, which may hold only part of the item
        elif not in_array:
            position, in_array = start + 1, True  # past the opening "["
        elif buffer[start] == "]":
            if (buffer[start + 1 :] + file.read(MAX_RECORD)).strip():
                yield line, BadValue(text("more follows the end of the list, and is not read"))
            return
        elif end := _end_of_item(buffer, start):
            yield line, buffer[start:end]
            line, position = line + buffer.count("\n", start, end), end
        else:
            yield line, BadValue(CUT_SHORT if len(buffer) - start <= MAX_RECORD else NO_END)
            return


def _end_of_item(buffer: str, start: int) -> int | None:
    """Return where the array item at `start` ends, or None if no end is found.

    An item that is not valid JSON ends before the next line that opens an object at the same indentation. It ends where
    its brackets close if there is no such line, or if they close earlier and a comma ends the line there.
    """
    with suppress(ValueError, RecursionError):
        _, end = _DECODER.raw_decode(buffer, start)
        if end <= start + MAX_RECORD:
            return end
    indent = buffer[max(start - MAX_INDENT, 0) : start].rpartition("\n")[2].replace("[", "")
    next_item = -1 if indent.strip() else buffer.find("\n" + indent + "{", start, start + MAX_RECORD)
    closed = _end_by_brackets(buffer, start)
    if next_item <= 0 or (closed and closed < next_item and buffer.startswith(",\n", closed)):
        return closed
    return next_item


def _end_by_brackets(buffer: str, start: int) -> int | None:
    """Return where the brackets of the item at `start` close. An item without any ends at the next comma or bracket."""
    depth = 0
    for token in _TOKEN.finditer(buffer, start, start + MAX_RECORD):
        symbol = token[0]
        if not depth and symbol in ",]}":
            return max(token.start(), start + 1)
        if symbol in "[{":
            depth += 1
        elif symbol in "]}":
            depth -= 1
            if not depth:
                return token.end()
    return None
