"""Reads a log in JSON: JSON Lines, an array, or one object that holds the records."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, TextIO

import msgspec

from tjueen.engine.rulings.audit.log import LoggedRound, UnreadableRecord
from tjueen.readers import splitting
from tjueen.readers.cells import ForEach
from tjueen.readers.errors import BadLog, BadValue, NoSuchColumn
from tjueen.readers.own import read_own_round
from tjueen.readers.paths import Paths, look_up, paths_in
from tjueen.readers.steps import Rows
from tjueen.wording.language import text

MAX_DOCUMENT = 128 * 1024 * 1024  # characters in a file that is one object, since that is held in memory
NOT_RECORDS = text('this is not a list of records. From pandas, write it with to_json(orient="records")')
NOT_AN_OBJECT = text("a record is an object, in curly brackets")

_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=lambda word: None if word == "NaN" else word)


class JsonLog(Paths):
    """The records of a JSON file. `records` yields each from the start, with its line, as text or as an object.

    `document` is the whole file, if that is one object and is taken for a single record.
    """

    def __init__(
        self, records: Callable[[], Iterable[tuple[int, Any]]], document: dict[str, Any] | None = None
    ) -> None:
        self._records, self.document = records, document
        super().__init__(lambda: (value for _, value in self._parsed() if isinstance(value, dict)))

    def _parsed(self) -> Iterator[tuple[int, Any]]:
        return ((line, _parse_object(record)) for line, record in self._records())

    def rows(self, columns: Sequence[str]) -> Rows:
        for line, value in self._parsed():
            if isinstance(value, BadValue):
                yield value.as_record(line)
            else:
                yield line, {path: look_up(value, path) for path in columns}

    def own_rounds(self) -> Iterator[LoggedRound | UnreadableRecord]:
        """Yield each record as a round in the format that the API takes."""
        for line, record in self._records():
            written = record if isinstance(record, str | BadValue) else _write_round(record)
            yield written.as_record(line) if isinstance(written, BadValue) else read_own_round(line, written)

    def within(self, path: str) -> "JsonLog":
        """Return the log of the records in the list at this path. Each one's line is its place in the list."""
        found = look_up(self.document, path)
        if type(found) is ForEach and all(isinstance(one, list) for one in found):
            found = [record for one in found for record in one]
        if self.document and found is None:
            raise NoSuchColumn(path, self.columns)
        if not isinstance(found, list):
            raise BadLog(text("--records names a list, in a file that is one JSON object"))
        records = [one if isinstance(one, dict) else BadValue(NOT_AN_OBJECT) for one in found]
        return JsonLog(lambda: enumerate(records, 1))

    def lists_of_objects(self) -> list[str]:
        """Return the paths that `within` could take, with the longest list first."""
        found = {path: look_up(self.document, path) for path in paths_in(self.document)}
        lists = (path for path, value in found.items() if type(value) is list and value and type(value[0]) is dict)
        return sorted(lists, key=lambda path: -len(found[path]))


def open_array(file: TextIO, *, is_one_line: bool) -> JsonLog:
    """Open a JSON array. If it is all on one line, each record's place in it stands for its line."""

    def items() -> Iterator[splitting.NumberedText]:
        file.seek(0)
        numbered = splitting.json_array_items(file)
        return enumerate((item for _, item in numbered), 1) if is_one_line else numbered

    return JsonLog(items)


def open_objects(file: TextIO, *, holds_records: bool) -> JsonLog:
    """Open a file of JSON Lines, or one that is a single object over any number of lines.

    Unless the user says that the object `holds_records`, it is one record, or a request for /audit with `rounds`.
    """

    def lines() -> Iterator[splitting.NumberedText]:
        file.seek(0)
        return (one for one in splitting.numbered_lines(file) if isinstance(one[1], BadValue) or one[1].strip())

    written = _read_if_one_value(file)
    if not isinstance(document := _parse_object(written), dict):
        return JsonLog(lines)
    log = JsonLog(lambda: [(1, written if len(written) <= splitting.MAX_RECORD else document)], document)
    if holds_records:
        return log
    if isinstance(document.get("rounds"), list):
        if "rules" in document and look_up(document, "rounds.players"):
            raise BadLog(text("a log holds only rounds: take `rules` out of the file, and give them with --rules"))
        return log.within("rounds")
    if _is_data_frame(document):
        raise BadLog(NOT_RECORDS)
    return log


def _read_if_one_value(file: TextIO) -> str:
    """Return the file's text, or only its opening if that shows that the file is not one JSON value."""
    opening = file.read(2 * splitting.MAX_RECORD)
    try:
        _DECODER.raw_decode(opening.lstrip())
    except json.JSONDecodeError as error:
        if error.pos > splitting.MAX_RECORD:  # the value is sound until the opening cuts it off
            opening += file.read(MAX_DOCUMENT)
            if file.read(1):
                raise BadLog(text("one JSON object can be at most 128 MiB: write the records as JSON Lines")) from None
    except (ValueError, ArithmeticError, RecursionError):
        pass
    return opening


def _is_data_frame(document: dict[str, Any]) -> bool:
    """Return whether the object holds many records by column or by index, as pandas writes them unless told not to."""
    values = list(document.values())
    if document.keys() >= {"columns", "data"} or document.keys() == {"schema", "data"}:
        return True
    if values and all(isinstance(value, dict) and value and value.keys() == values[0].keys() for value in values):
        return len(values) > 2 or all(map(str.isdigit, document)) or all(map(str.isdigit, values[0]))
    if len(values) > 1 and all(isinstance(value, list) and len(value) == len(values[0]) > 1 for value in values):
        return len(values) > 2 or all(isinstance(value[0], list) or " " in str(value[0]) for value in values)
    return False


def _write_round(round: Any) -> str | BadValue:
    try:
        return msgspec.json.Encoder(decimal_format="number").encode(round).decode()
    except (ValueError, RecursionError):
        return BadValue(text("the request holds half a character (a lone surrogate)"))


def _parse_object(record: Any) -> Any:
    """Return the record as a dict, or else a BadValue that says why it is not one."""
    if not isinstance(record, str):
        return record
    try:
        value = _DECODER.decode(record.rstrip())
    except json.JSONDecodeError as error:
        return BadValue(splitting.NOT_JSON, column=error.colno)
    except (ValueError, ArithmeticError, RecursionError):
        return BadValue(text("this JSON is nested too deep, or has too large a number"))
    return value if isinstance(value, dict) else BadValue(NOT_AN_OBJECT)
