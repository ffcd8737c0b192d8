"""Reads a log in JSON. Each record is a round as the API takes it, or a box with fields named by dotted paths."""

import json
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import Any, TextIO

import msgspec

from tjueen.engine.rulings.audit.log import LoggedRound, UnreadableRecord
from tjueen.readers import splitting
from tjueen.readers.boxes import BoxReader
from tjueen.readers.errors import BadLog, BadValue, NoSuchColumn
from tjueen.readers.own import read_own_round
from tjueen.schemas.document import MAX_BYTES
from tjueen.wording.language import text

RECORDS_TO_LIST = 50  # the paths in this many records are listed as what the log has
RECORDS_TO_SEARCH = 20_000  # a path that is in none of this many records is taken for a mistake
MAX_LISTED_DEPTH = 6

Texts = Iterable[splitting.NumberedText]


def json_records(
    file: TextIO, cut: Callable[[TextIO], Texts], box_reader: BoxReader | None
) -> Iterator[LoggedRound | UnreadableRecord]:
    """Yield a record for each text that `cut` finds in the file. Without a `box_reader`, each is a round."""

    def texts() -> Texts:
        file.seek(0)
        return cut(file)

    def first_objects(count: int) -> Iterator[dict[str, Any]]:
        values = (_parse_object(record) for _, record in islice(texts(), count))
        return (value for value in values if isinstance(value, dict))

    available = list(dict.fromkeys(path for value in first_objects(RECORDS_TO_LIST) for path in _paths_in(value)))
    if box_reader is None:
        if available and "players" not in available:
            raise NoSuchColumn(None, available)
        for line, record in texts():
            yield record.as_record(line) if isinstance(record, BadValue) else read_own_round(line, record)
        return

    def is_listed(path: str) -> bool:
        return path.casefold() in map(str.casefold, available)

    def is_found(path: str) -> bool:
        return bool(path) and any(_look_up(value, path) is not None for value in first_objects(RECORDS_TO_SEARCH))

    box_reader.split_column_lists(is_listed)
    paths = box_reader.names.all
    for path in paths:
        if available and not is_listed(path) and not is_found(path):
            raise NoSuchColumn(path, available)
    for line, record in texts():
        if isinstance(value := _parse_object(record), BadValue):
            yield value.as_record(line)
        else:
            yield box_reader.read(line, {path: _look_up(value, path) for path in paths})


def split_json_lines(file: TextIO) -> Texts:
    """Return the text of each record in a file of JSON Lines.

    The whole file may instead be one object, over any number of lines: a single record, or a request for /audit, whose
    `rounds` are the records.
    """
    document = file.read(MAX_BYTES + 1)
    file.seek(0)
    if not isinstance(value := _parse_object(document), dict):
        lines = splitting.numbered_lines(file)
        return ((number, line) for number, line in lines if isinstance(line, BadValue) or line.strip())
    if not isinstance(rounds := value.get("rounds"), list):
        return [(1, document)]
    if "rules" in value:
        raise BadLog(text("a log holds only rounds: take `rules` out of the file, and give them with --rules"))
    return [(number, _write_round(round)) for number, round in enumerate(rounds, 1)]


def _write_round(round: Any) -> str | BadValue:
    try:
        return msgspec.json.Encoder(decimal_format="number").encode(round).decode()
    except (ValueError, RecursionError):
        return BadValue(text("the request holds half a character (a lone surrogate)"))


def _parse_object(record: str | BadValue) -> Any:
    """Return the record as a dict, or else a BadValue that says why it is not one."""
    if isinstance(record, BadValue):
        return record
    try:
        value = json.loads(record.rstrip(), parse_float=Decimal)
    except json.JSONDecodeError as error:
        return BadValue(splitting.NOT_JSON, column=error.colno)
    except (ValueError, ArithmeticError, RecursionError):
        return BadValue(text("this JSON is nested too deep, or has too large a number"))
    return value if isinstance(value, dict) else BadValue(text("a record is an object, in curly brackets"))


def _look_up(value: Any, path: str) -> Any:
    """Return the value at a dotted path such as "hands.0.cards", or None if there is none.

    Keys match in any case. In a list, a number picks one item, and any other step is looked up in every item.
    """
    if isinstance(value, list):
        step, _, rest = path.partition(".")
        if not (step.isascii() and step.isdigit()):
            found = [_look_up(item, path) for item in value if isinstance(item, dict)]
            return found if any(item is not None for item in found) else None
        value = value[int(step)] if int(step) < len(value) else None
        return _look_up(value, rest) if rest else value
    if not isinstance(value, dict):
        return None
    if path in value:
        return value[path]
    members = {key.casefold(): member for key, member in value.items()}
    path = path.casefold()
    if path in members:
        return members[path]
    step, _, rest = path.partition(".")
    return _look_up(members.get(step), rest) if rest else None


def _paths_in(value: Any, prefix: str = "") -> Iterator[str]:
    """Yield the dotted path of each value in a record.

    A list of objects is usually a list of cards, so of its items' members only those that are lists get a path.
    """
    if not isinstance(value, dict) or not value or prefix.count(".") >= MAX_LISTED_DEPTH:
        if prefix:
            yield prefix
        if isinstance(value, list) and value and isinstance(first := value[0], dict):
            yield from (f"{prefix}.{key}" for key, member in first.items() if isinstance(member, list))
        return
    for key, member in value.items():
        yield from _paths_in(member, f"{prefix}.{key}" if prefix else key)
