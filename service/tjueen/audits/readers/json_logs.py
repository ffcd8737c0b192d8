"""Reads a log in JSON, one record at a time: JSON Lines, an array, or a list inside one object."""

import json
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import IO, Any, NamedTuple

from tjueen.audits.log import MAX_RECORD, BadLog, BadValue, no_such_column
from tjueen.audits.readers.cells import comparable, numbered_lines
from tjueen.audits.readers.paths import Paths, look_up
from tjueen.audits.readers.steps import Row, Rows
from tjueen.wording.language import text

NOT_JSON = text("this is not JSON, from column {column}")
NOT_AN_OBJECT = text('a record is an object, in curly brackets. From pandas, write JSON with orient="records"')
DAMAGED = text("at line {line}, the JSON is damaged or cut short, or has a record of more than 1 MiB")
MAX_PARTS = 10_000  # that are searched for a list of records
MAX_DEPTH = 20  # of the objects around a list of records

_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=lambda word: None if word == "NaN" else word)
_END_OF_FILE = ""
_SPACES = re.compile(r"\s+")


class JsonLog(Paths):
    """The records of a JSON file: its lines, its items, or the items of the list at the path `records`.

    A file that `is_one_object` is taken for one record.
    """

    sheet = None  # only a workbook has one

    def __init__(self, file: IO[str], records: str | None) -> None:
        self._file = file
        self.records = records or ""
        self.around = Paths(list)  # empty at first: the paths beside the list of records are noted as they are met
        self._is_list = bool(records) or _start_of(file).startswith("[")
        self.is_one_object = not records and _is_one_object(file)
        super().__init__(self._readable_records)

    def texts(self) -> Iterator[tuple[int, str]]:
        """Yield each record as it is written, with its line."""
        if self._is_list:
            return self._items()
        if self.is_one_object:
            return _Stream(self._file).whole()
        return ((line, written) for line, written in numbered_lines(self._file) if written.strip())

    def _items(self) -> Iterator[tuple[int, str]]:
        """Yield each item of the list of records, with its line.

        If the list is inside an object, or all on one line, the items are numbered from 1 instead.
        """
        has_lines = not self.records and "\n" in _start_of(self._file)
        place = 0
        for part in _Stream(self._file).parts():
            if part.is_item and comparable(part.path) == comparable(self.records):
                place += 1
                line = part.line if has_lines else place
                yield line, part.written
            else:
                self.around.note(value=None, path=part.path)
        if self.records and not place:
            raise no_such_column(self.records, self.around.columns)

    def _readable_records(self) -> Iterator[dict[str, Any]]:
        for _, written in self.texts():
            record = _parse_record(written)
            if not isinstance(record, BadValue):
                yield record

    def rows(self, columns: Sequence[str]) -> Rows:
        """Yield the values at these paths in each record."""
        for line, written in self.texts():
            record = _parse_record(written)
            if isinstance(record, BadValue):
                yield record.as_record(line)
            else:
                self.note(record)
                yield Row(line, {path: look_up(record, path) for path in columns})


def _start_of(file: IO[str]) -> str:
    file.seek(0)
    return file.read(MAX_RECORD).strip()


def _is_one_object(file: IO[str]) -> bool:
    """Return whether the file is one JSON object, and not a list or an object on each line."""
    first_line, _, rest = _start_of(file).partition("\n")
    is_json_lines = bool(rest) and first_line.rstrip().endswith("}")
    return first_line.startswith("{") and not is_json_lines


def find_records(file: IO[str]) -> str | None:
    """Return the path of the first list of objects, if the file is one object. A round's `players` are no records."""
    if not _is_one_object(file):
        return None
    for part in islice(_Stream(file).parts(), MAX_PARTS):
        if part.is_item and part.written.startswith("{") and part.path != "players":
            return part.path
    return None


def _parse_record(written: str) -> dict[str, Any] | BadValue:
    try:
        record = _DECODER.decode(written.rstrip())
    except json.JSONDecodeError as error:
        return BadValue(NOT_JSON, column=error.colno)
    except (ValueError, ArithmeticError, RecursionError):
        return BadValue(text("this JSON is nested too deep, or has too large a number"))
    return record if isinstance(record, dict) else BadValue(NOT_AN_OBJECT)


class _Part(NamedTuple):
    path: str
    line: int
    written: str
    is_item: bool  # of a list


class _Stream:
    """A JSON file that is read one value at a time, since `json` alone would hold all of it."""

    def __init__(self, file: IO[str]) -> None:
        file.seek(0)
        self._file = file
        self._buffer = ""
        self._at = 0  # in the buffer
        self._line = 1

    def whole(self) -> Iterator[tuple[int, str]]:
        """Yield the file's one value as it is written, with its line."""
        yield 1, self._take_value()
        self._take(_END_OF_FILE)

    def parts(self, *keys: str) -> Iterator[_Part]:
        """Yield each list item and each plain value in the next value, going down through objects but not lists.

        `keys` are the path to that value. There are none for the whole file.
        """
        opening = self._peek()
        if opening == "[":
            for _ in self._members("[", "]"):
                yield _Part(".".join(keys), self._line, self._take_value(), is_item=True)
        elif opening == "{" and len(keys) < MAX_DEPTH:
            for _ in self._members("{", "}"):
                key = str(_DECODER.decode(self._take_value()))
                self._take(":")
                yield from self.parts(*keys, key)
        else:
            yield _Part(".".join(keys), self._line, self._take_value(), is_item=False)
        if not keys:
            self._take(_END_OF_FILE)

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        """Take the brackets and commas of a list or an object, and yield wherever the caller is to take a member."""
        self._take(opening)
        while self._peek() != closing:
            yield
            if self._peek() != closing:
                self._take(",")
        self._take(closing)

    def _peek(self) -> str:
        """Return the next character that is no space, or `_END_OF_FILE`. It fills the buffer to hold a whole record."""
        self._skip_spaces()
        while len(self._buffer) - self._at <= MAX_RECORD:
            more = self._file.read(MAX_RECORD)
            if not more:
                break
            self._buffer = self._buffer[self._at :] + more
            self._at = 0
            self._skip_spaces()
        return self._buffer[self._at : self._at + 1]

    def _skip_spaces(self) -> None:
        if spaces := _SPACES.match(self._buffer, self._at):
            self._advance_to(spaces.end())

    def _take(self, symbol: str) -> None:
        if self._peek() != symbol:
            raise BadLog(DAMAGED, line=self._line)
        self._at += len(symbol)

    def _take_value(self) -> str:
        """Move past the next JSON value, and return it as it is written."""
        self._peek()
        try:
            _, end = _DECODER.raw_decode(self._buffer, self._at)
        except (ValueError, ArithmeticError, RecursionError):
            raise BadLog(DAMAGED, line=self._line) from None
        return self._advance_to(end)

    def _advance_to(self, end: int) -> str:
        """Move on to `end`, and return the text that is passed."""
        passed = self._buffer[self._at : end]
        self._at = end
        self._line += passed.count("\n")
        return passed
