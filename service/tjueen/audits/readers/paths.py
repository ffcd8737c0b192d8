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
        may_hold_more = path.count(".") < MAX_LISTED_DEPTH
        if may_hold_more and _is_group(value, path):
            for key, member in value.items():
                self.note(member, f"{path}.{key}" if path else str(key))
        elif may_hold_more and isinstance(value, list) and (groups := [one for one in value if _is_group(one, path)]):
            for group in groups:
                self.note(group, path)
        elif path and path not in self.columns and len(self.columns) < MAX_COLUMNS:
            self.columns.append(path)

    def has(self, column: str) -> bool:
        if comparable(column) in map(comparable, self.columns):
            return True
        return any(look_up(one, column) is not None for one in islice(self._objects(), OBJECTS_TO_SEARCH))


def _is_group(value: Any, path: str) -> bool:
    return isinstance(value, dict) and bool(value) and not (path and is_card_object(value))


def look_up(value: Any, path: str) -> Any:
    """Return the value at a dotted path such as "hands.0.cards", or None if there is none.

    Keys match in any case. In a list, a number picks one item, and any other step is looked up in every item.
    """
    if isinstance(value, list):
        step, _, rest = path.partition(".")
        if not (step.isascii() and step.isdigit()):
            found = ForEach(look_up(item, path) for item in value if isinstance(item, dict))
            return found if any(item is not None for item in found) else None
        value = value[int(step)] if int(step) < len(value) else None
        return look_up(value, rest) if rest else value
    if not isinstance(value, dict):
        return None
    if path in value:
        return value[path]
    step, _, rest = path.partition(".")
    if step in value:
        return look_up(value[step], rest)
    members = {comparable(key): member for key, member in value.items()}
    if comparable(path) in members:
        return members[comparable(path)]
    return look_up(members.get(comparable(step)), rest) if rest else None
