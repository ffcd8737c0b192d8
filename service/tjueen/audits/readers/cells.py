"""Reads what any cell may hold, as JSON, Python, NumPy and R write it: nothing, a list, or a list of lists."""

import ast
import json
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from typing import IO, Any

from tjueen.audits.log import MAX_RECORD, TOO_LONG, BadLog, bad_value
from tjueen.wording.language import text

MAX_LENGTH = 20_000  # characters; eight hands of thirty cards fit, even as objects

_TO_PLAIN_BRACKETS = str.maketrans("(){}", "[][]", "'\"")  # and without quotation marks
_FLAT = re.compile(r"\[[^][]*\]|[^][]*")
_INNER = re.compile(r"\[([^][]*)\]")
_NESTED = re.compile(r"\[?[\s,;]*(?:\[[^][]*\][\s,;]*)+\]?")
_SEPARATOR = re.compile("[,;]")
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_NUMPY_SCALAR = re.compile(r"\b(?:np|numpy)\.\w+\('?([^()']*)'?\)")
_NUMPY_ARRAY = re.compile(r"\barray\((\[[^()]*\])[^]()]*\)")
_ZERO_DECIMALS = re.compile(r"(?<=[0-9])\.0+$")
NOTHING = frozenset({"", "None", "null", "NULL", "NA", "<NA>", "nan", "NaN"})


class ForEach(list[Any]):
    """A value from each item of a list that a path went through, or from each row of a split."""


def numbered_lines(file: IO[str]) -> Iterator[tuple[int, str]]:
    """Yield each line from the start, with its number. Raise `BadLog` at one that is too long to hold."""
    file.seek(0)
    number = 0
    while line := file.readline(MAX_RECORD + 1):
        number += 1
        if len(line) > MAX_RECORD:
            raise BadLog(TOO_LONG, line=number)
        yield number, line


def comparable(value: Any) -> str:
    """Return a cell or a name as text in which case, padding, Unicode form and a decimal zero make no difference."""
    if is_empty(value):
        return ""
    plain = unicodedata.normalize("NFC", str(value).strip().casefold())
    return _ZERO_DECIMALS.sub("", plain)


def is_empty(value: Any) -> bool:
    return value is None or value == [] or (type(value) is str and value.strip() in NOTHING)


def without_numpy(written: str) -> str:
    """Return the text with "np.int64(8)" as "8", and "array([8, 6])" as "[8, 6]"."""
    if "(" not in written:
        return written
    without_scalars = _NUMPY_SCALAR.sub(r"\1", written)
    return _NUMPY_ARRAY.sub(r"\1", without_scalars)


def as_words(value: Any) -> list[Any]:
    """Return the items of a list of numbers, however it is nested or parted."""
    words: list[Any] = []
    for item in as_items(value):
        words += item.split() if type(item) is str else [item]
    return [word for word in words if not is_empty(word)]


def as_items(value: Any) -> list[Any]:
    """Return the items of a list, or of all the lists in a list."""
    return list(chain.from_iterable(as_lists(value)))


def as_lists(value: Any) -> list[list[Any]]:
    """Return the value as a list of lists. A single list or a single item becomes the only list.

    >>> as_lists("8, 3 | 8, 9")
    [['8', '3'], ['8', '9']]
    >>> as_lists(7)
    [[7]]
    """
    if isinstance(value, str):
        if len(value) > MAX_LENGTH:
            raise bad_value(text("{value} is too long to be a list of cards or actions"), value)
        value = without_numpy(value)
        lists = None if _needs_parser(value) else _split_lists(value)
        if lists:
            return lists
        value = parse_literal(value)
    if not isinstance(value, list | tuple):
        return [[value]]
    if value and all(isinstance(item, list | tuple) for item in value):
        return [list(item) for item in value]
    return [list(value)]


def _needs_parser(written: str) -> bool:
    """Return whether the text has objects in it, or is a list of texts that have commas of their own."""
    if "{" in written and ":" in written:
        return True
    return written.startswith("[") and any("," in quoted for quoted in _QUOTED.findall(written))


def _split_lists(written: str) -> list[list[Any]] | None:
    """Return the lists in a text whose items need no quotation marks, or None if its brackets are not that simple."""
    plain = written.translate(_TO_PLAIN_BRACKETS).strip()
    if _FLAT.fullmatch(plain):
        lists = plain.strip("[]").split("|")
    elif _NESTED.fullmatch(plain) and plain.count("[") == plain.count("]"):
        lists = _INNER.findall(plain)
    else:
        return None
    return [_split_items(one) for one in lists]


def _split_items(written: str) -> list[str]:
    items = [item.strip() for item in _SEPARATOR.split(written)]
    return [item for item in items if item not in NOTHING]


def parse_literal(written: str) -> Any:
    """Parse a cell that is written in JSON or as Python prints them."""
    try:
        return json.loads(written, parse_float=Decimal) if '"' in written else ast.literal_eval(written.strip())
    except (ValueError, TypeError, SyntaxError, ArithmeticError, RecursionError, MemoryError):
        raise bad_value(text("{value} is not a list, or a list of lists: check its brackets"), written) from None
