"""Finds the values in JSON objects by dotted paths, and lists the paths that there are."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from tjueen.readers.cards import is_card_object
from tjueen.readers.cells import ForEach

OBJECTS_TO_LIST = 50  # the paths in this many objects are listed as what the log has
OBJECTS_TO_SEARCH = 20_000  # a path that is in none of this many objects is taken for a mistake
MAX_LISTED_DEPTH = 6


class Paths:
    """The paths in a log's records, or in their seats. `objects` yields those from the start each time."""

    def __init__(self, objects: Callable[[], Iterable[dict[str, Any]]]) -> None:
        self._objects = objects
        self.columns = list(dict.fromkeys(path for one in islice(objects(), OBJECTS_TO_LIST) for path in paths_in(one)))

    def has(self, column: str) -> bool:
        if column.casefold() in map(str.casefold, self.columns):
            return True
        return any(look_up(one, column) is not None for one in islice(self._objects(), OBJECTS_TO_SEARCH))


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
    members = {str(key).casefold(): member for key, member in value.items()}
    path = path.casefold()
    if path in members:
        return members[path]
    step, _, rest = path.partition(".")
    return look_up(members.get(step), rest) if rest else None


def paths_in(value: Any, prefix: str = "") -> Iterator[str]:
    """Yield the dotted path of each value in an object, and in the first item of each list. A card is one value."""
    is_deep = prefix.count(".") >= MAX_LISTED_DEPTH
    if isinstance(value, dict) and value and not is_deep and not (prefix and is_card_object(value)):
        for key, member in value.items():
            yield from paths_in(member, f"{prefix}.{key}" if prefix else str(key))
    elif prefix:
        yield prefix
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield from paths_in(value[0], prefix)
