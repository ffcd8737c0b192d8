"""A log in JSON, whose records are our own rounds, or boxes that the flags give dotted paths into."""

import json
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import Any, TextIO

from tjueen.engine.rulings.audit.log import LoggedRound, UnreadableRecord
from tjueen.readers import records
from tjueen.readers.boxes import BoxReader
from tjueen.readers.errors import BadLog, BadValue, NoSuchColumn
from tjueen.readers.own import as_text, own_round
from tjueen.schemas.document import MAX_BYTES
from tjueen.wording.language import text

LISTED_FROM = 50  # records, to say what a log has
SOUGHT_IN = 20_000  # records, before a flag is said to name nothing
DEEPEST = 6

Texts = Iterable[tuple[int, str | BadValue]]


def json_records(
    file: TextIO, parted: Callable[[TextIO], Texts], boxes: BoxReader | None
) -> Iterator[LoggedRound | UnreadableRecord]:
    def texts() -> Texts:
        file.seek(0)
        return parted(file)

    def objects(most: int) -> Iterator[dict[str, Any]]:
        return (value for _, one in islice(texts(), most) if isinstance(value := _parsed(one), dict))

    there = list(dict.fromkeys(path for one in objects(LISTED_FROM) for path in _paths_in(one)))
    if boxes is None:
        if there and "players" not in there:
            raise NoSuchColumn(None, there)
        for line, one in texts():
            yield one.at(line) if isinstance(one, BadValue) else own_round(line, one)
        return

    boxes.spread(lambda path: path.casefold() in map(str.casefold, there))
    paths = boxes.layout.columns
    for path in paths if there else ():
        listed = path.casefold() in map(str.casefold, there)
        if not listed and not (path and any(_look_up(one, path) is not None for one in objects(SOUGHT_IN))):
            raise NoSuchColumn(path, there)
    for line, one in texts():
        if isinstance(value := _parsed(one), BadValue):
            yield value.at(line)
        else:
            yield boxes.read(line, {path: _look_up(value, path) for path in paths})


def json_lines(file: TextIO) -> Texts:
    """Or else one object over however many lines: a round, or a request for /audit with its rounds."""
    document = file.read(MAX_BYTES + 1)
    file.seek(0)
    if not isinstance(value := _parsed(document), dict):
        return ((line, one) for line, one in records.lines(file) if isinstance(one, BadValue) or one.strip())
    if not isinstance(rounds := value.get("rounds"), list):
        return [(1, document)]
    if "rules" in value:
        raise BadLog(text("a log holds only rounds: take `rules` out of the file, and give them with --rules"))
    return [(place, as_text(round)) for place, round in enumerate(rounds, 1)]


def _parsed(record: str | BadValue) -> Any:
    if isinstance(record, BadValue):
        return record
    try:
        value = json.loads(record.rstrip(), parse_float=Decimal)
    except json.JSONDecodeError as error:
        return BadValue(records.NOT_JSON, column=error.colno)
    except (ValueError, ArithmeticError, RecursionError):
        return BadValue(text("this JSON is nested too deep, or has too large a number"))
    return value if isinstance(value, dict) else BadValue(text("a record is an object, in curly brackets"))


def _look_up(value: Any, path: str) -> Any:
    """None where there is nothing. A path goes through a list by an index, or else through each of its items."""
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
    step, _, rest = (path := path.casefold()).partition(".")
    return members[path] if path in members else _look_up(members.get(step), rest) if rest else None


def _paths_in(value: Any, within: str = "") -> Iterator[str]:
    """Of a list of objects, which is mostly of cards, only the lists within are named."""
    if not isinstance(value, dict) or not value or within.count(".") >= DEEPEST:
        if within:
            yield within
        if isinstance(value, list) and value and isinstance(first := value[0], dict):
            yield from (f"{within}.{key}" for key, member in first.items() if isinstance(member, list))
        return
    for key, member in value.items():
        yield from _paths_in(member, f"{within}.{key}" if within else key)
