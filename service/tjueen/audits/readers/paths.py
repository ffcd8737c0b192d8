"""Finds the values in JSON objects by dotted paths, and lists the paths that there are."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from tjueen.audits.readers.cards import is_card_object
from tjueen.audits.readers.cells import ForEach, comparable

OBJECTS_TO_LIST = 50  # the paths in this many objects are listed before the log is read
OBJECTS_TO_SEARCH = 20_000  # a path that is in none of this many objects is taken for a mistake
MAX_LISTED_DEPTH = 6
MAX_COLUMNS = 200


class Paths:
    """The paths in a log's records, or in their seats. `objects` yields those from the start each time."""

    def __init__(self, objects: Callable[[], Iterable[dict[str, Any]]]) -> None:
        self._objects = objects
        self.columns: list[str] = []
        for one in islice(objects(), OBJECTS_TO_LIST):
            self.note(one)

    def note(self, value: Any, path: str = "") -> None:
        """Add to `columns` the path of each value in this one. A card is one value, and so is a list of cards."""
        objects = _objects_in(value, path) if path.count(".") < MAX_LISTED_DEPTH else []
        for one in objects:
            for key, member in one.items():
                self.note(member, f"{path}.{key}" if path else str(key))
        if not objects and path and path not in self.columns and len(self.columns) < MAX_COLUMNS:
            self.columns.append(path)

    def has(self, column: str) -> bool:
        """Return whether the path is among those listed, or else leads to a value in one of many more objects."""
        if comparable(column) in map(comparable, self.columns):
            return True
        return any(look_up(one, column) is not None for one in islice(self._objects(), OBJECTS_TO_SEARCH))


def _objects_in(value: Any, path: str) -> list[dict[Any, Any]]:
    """Return the objects that the value is or lists, but not empty ones, nor cards below the top level."""
    objects = []
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict) and item and not (path and is_card_object(item)):
            objects.append(item)
    return objects


def look_up(value: Any, path: str) -> Any:
    """Return the value at a dotted path such as "hands.0.cards", or None if there is none.

    Keys match in any case. In a list, a number picks one item, and any other step is looked up in every item.
    """
    if isinstance(value, dict):
        return value[path] if path in value else _look_up_in_object(value, path)
    if isinstance(value, list):
        return _look_up_in_list(value, path)
    return None


def _look_up_in_object(members: dict[Any, Any], path: str) -> Any:
    """Return the value at the path. An exact first step comes first, then the whole path or that step in any case."""
    step, _, rest = path.partition(".")
    if step in members:
        return look_up(members[step], rest)
    in_any_case = {comparable(key): member for key, member in members.items()}
    if comparable(path) in in_any_case:
        return in_any_case[comparable(path)]
    return look_up(in_any_case.get(comparable(step)), rest) if rest else None


def _look_up_in_list(items: list[Any], path: str) -> Any:
    """Return the value in the item that the path's first step numbers, or else a `ForEach` of that in every item."""
    step, _, rest = path.partition(".")
    if step.isascii() and step.isdigit():
        item = items[int(step)] if int(step) < len(items) else None
        return look_up(item, rest) if rest else item
    found = ForEach(look_up(item, path) for item in items if isinstance(item, dict))
    return found if any(value is not None for value in found) else None
