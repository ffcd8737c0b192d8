"""Reads a list, or a list of lists, from a JSON value or from the text of one cell. Cards and actions come so."""

import ast
import json
import re
from decimal import Decimal
from typing import Any

from tjueen.readers.errors import bad_value
from tjueen.wording.language import text

MAX_LENGTH = 20_000  # characters; eight hands of thirty cards fit, even as objects

_TO_PLAIN_BRACKETS = str.maketrans("(){}", "[][]", "'\"")  # and without quotation marks
_FLAT = re.compile(r"\[[^][]*\]|[^][]*")
_INNER = re.compile(r"\[([^][]*)\]")
_NESTED = re.compile(r"\[?[\s,;]*(?:\[[^][]*\][\s,;]*)+\]?")
_SEPARATOR = re.compile("[,;]")
_EMPTY_ITEMS = ("", "None", "null")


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
        if "{" not in value or ":" not in value:
            return _parse_lists(value)
        value = _parse_literal(value)
    if not isinstance(value, list | tuple):
        return [[value]]
    if value and all(isinstance(item, list | tuple) for item in value):
        return [list(item) for item in value]
    return [list(value)]


def _parse_lists(written: str) -> list[list[Any]]:
    plain = written.translate(_TO_PLAIN_BRACKETS).strip()
    if _FLAT.fullmatch(plain):
        lists = plain.strip("[]").split("|")
    elif _NESTED.fullmatch(plain) and plain.count("[") == plain.count("]"):
        lists = _INNER.findall(plain)
    else:
        raise bad_value(text("{value} is not a list, or a list of lists: check its brackets"), written)
    return [[item for item in map(str.strip, _SEPARATOR.split(items)) if item not in _EMPTY_ITEMS] for items in lists]


def _parse_literal(written: str) -> Any:
    """Parse a cell that has objects in it, written in JSON or as Python prints them."""
    try:
        return json.loads(written, parse_float=Decimal) if '"' in written else ast.literal_eval(written.strip())
    except (ValueError, TypeError, SyntaxError, ArithmeticError, RecursionError, MemoryError):
        raise bad_value(text("{value} is not a list, or a list of lists: check its brackets"), written) from None
