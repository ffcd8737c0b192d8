"""Turns a request that was built in Python into what parsing its JSON would give, so that one schema reads both."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from enum import Enum
from numbers import Integral, Rational, Real
from typing import Any

import msgspec

from tjueen.schemas.document import invalid, parse
from tjueen.wording.language import text


def parse_any(request: Any) -> Any:
    """Return a request's value, given as JSON text or as Python values. Raise `ValidationError` if it has none."""
    if isinstance(request, (str, bytes)):
        return parse(request)
    try:
        return _as_parsed(request)
    except RecursionError:
        raise invalid("invalid_json", text("this JSON is nested far deeper than any round: flatten it")) from None


def _as_parsed(value: Any) -> Any:
    """Return `value` with mappings as dicts, sequences as lists, and numbers, NumPy's too, as Decimals.

    What JSON cannot hold is left as it is. Every field refuses that, so the error points to the right one.
    """
    if value is None or type(value) in (str, bool, Decimal):
        return value
    if isinstance(value, (dict, Mapping)):  # the test for a dict is much the faster
        return {str(key): _as_parsed(member) for key, member in value.items()}
    if isinstance(value, Enum):
        return _as_parsed(value.value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, (list, Sequence)) and not isinstance(value, (bytes, bytearray)):
        return [item if type(item) is str else _as_parsed(item) for item in value]
    if isinstance(value, (int, Integral)):
        return Decimal(int(value))
    if isinstance(value, Real) and not isinstance(value, Rational):
        # Use the digits that it prints, so that NumPy's 32-bit 7.1 is not 7.099999904632568.
        return Decimal(str(value))
    try:  # such as the rules of an answer
        return _as_parsed(msgspec.to_builtins(value, builtin_types=[Decimal]))
    except TypeError:
        return value
