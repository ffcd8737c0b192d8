"""Parting a file into records, so that a bad one costs the others nothing. Each comes with its line."""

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
MAX_SKIPPED = 64  # times that, in search of the end of one record
LINES_IN_A_CELL = 20
DEEPEST_INDENT = 80

NOT_JSON = text("this is not JSON, from column {column}")
TOO_LARGE = text("the record is longer than 1 MiB")
ENDLESS = text("the record is longer than 1 MiB and shows no end, so the rest of the file is not read")

_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.)*+"|[][{},]')
_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s,]*")


def lines(file: TextIO) -> Iterator[tuple[int, str | BadValue]]:
    number = 0
    while line := file.readline(MAX_RECORD + 1):
        number += 1
        if len(line) <= MAX_RECORD or line.endswith("\n"):
            yield number, line
            continue
        rest = (file.readline(MAX_RECORD) for _ in range(MAX_SKIPPED))
        if not any(not part or part.endswith("\n") for part in rest):
            yield number, BadValue(ENDLESS)
            return
        yield number, BadValue(TOO_LARGE)


def cells(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return line.rstrip("\n").split(delimiter)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        raise BadValue(text("a quotation mark is not closed, or stands inside a cell")) from None


def rows(
    numbered: Iterator[tuple[int, str | BadValue]], delimiter: str, width: int
) -> Iterator[tuple[int, list[str] | BadValue]]:
    """A quoted cell may run over a few lines. One stray quotation mark must not swallow the rows after it."""
    ahead: deque[tuple[int, str | BadValue]] = deque()
    while entry := ahead.popleft() if ahead else next(numbered, None):
        number, line = entry
        if isinstance(line, BadValue):
            yield number, line
            continue
        try:
            yield number, cells(line, delimiter)
        except BadValue as unclosed:
            ahead.extend(islice(numbered, LINES_IN_A_CELL - len(ahead)))
            yield number, _continued(line, ahead, delimiter, width) or unclosed


def _continued(line: str, ahead: deque[tuple[int, str | BadValue]], delimiter: str, width: int) -> list[str] | None:
    for taken, (_, more) in enumerate(ahead, 1):
        if isinstance(more, BadValue) or len(line := line + more) > MAX_RECORD:
            break
        if line.count('"') % 2 == 0:
            with suppress(BadValue):
                if len(row := cells(line, delimiter)) == width:
                    for _ in range(taken):
                        ahead.popleft()
                    return row
            break
    return None


def array_items(file: TextIO) -> Iterator[tuple[int, str | BadValue]]:
    """The text of each item of a JSON array, of any length."""
    buffer, at, line, opened = "", 0, 1, False
    while True:
        if len(buffer) - at <= MAX_RECORD and (more := file.read(2 * MAX_RECORD)):
            kept = max(at - DEEPEST_INDENT, 0)
            buffer, at = buffer[kept:] + more, at - kept
        start = _BETWEEN.match(buffer, at).end()  # type: ignore[union-attr]
        line += buffer.count("\n", at, start)
        if start == len(buffer) and start == at:
            yield line, BadValue(text("the file ends before its list does"))
            return
        if start > at and len(buffer) - start <= MAX_RECORD:
            at = start
        elif not opened:
            at, opened = start + 1, True
        elif buffer[start] == "]":
            if (buffer[start + 1 :] + file.read(MAX_RECORD)).strip():
                yield line, BadValue(text("more follows the end of the list, and is not read"))
            return
        elif end := _end_of_item(buffer, start):
            yield line, buffer[start:end]
            line, at = line + buffer.count("\n", start, end), end
        else:
            whole = len(buffer) - start <= MAX_RECORD
            yield line, BadValue(text("the file ends before its list does") if whole else ENDLESS)
            return


def _end_of_item(buffer: str, start: int) -> int | None:
    """One that is not JSON ends before the next line that opens as it did, or else where its brackets close."""
    with suppress(ValueError, RecursionError):
        if (whole := _DECODER.raw_decode(buffer, start)[1]) <= start + MAX_RECORD:
            return whole
    before = buffer[max(start - DEEPEST_INDENT, 0) : start].rpartition("\n")[2].replace("[", "")
    next_item = -1 if before.strip() else buffer.find("\n" + before + "{", start, start + MAX_RECORD)
    end = _end_by_brackets(buffer, start)
    return next_item if next_item > 0 and not (end and end < next_item and buffer.startswith(",\n", end)) else end


def _end_by_brackets(buffer: str, start: int) -> int | None:
    depth = 0
    for token in _TOKEN.finditer(buffer, start, start + MAX_RECORD):
        sign = token[0]
        if not depth and sign in ",]}":
            return max(token.start(), start + 1)
        depth += (sign in "[{") - (sign in "]}")
        if not depth and sign in "]}":
            return token.end()
    return None
