"""Parsing a request, given as JSON or as Python values, before any schema sees it. Every number becomes a Decimal."""

import json
from collections.abc import Mapping, Sequence
from decimal import Decimal, InvalidOperation
from enum import Enum
from numbers import Integral, Rational, Real
from typing import Any

import msgspec
from marshmallow import ValidationError

from tjueen.wording.language import FieldError, text

MAX_BYTES = 2 * 1024 * 1024
MAX_QUOTED = 40  # characters of the caller's text in a message
TOO_LARGE = FieldError("body_too_large", text("the request is larger than 2 MiB: send fewer rounds at a time"), {})
TOO_DEEP = text("this JSON is nested far deeper than any round: flatten it")
# The value of a key that was given more than once. Refusing it is left to the schema, which knows the path.
REPEATED = object()


def invalid(code: str, template: str, /, **facts: Any) -> ValidationError:
    """Return the error for a field to raise. It is put into words later, when the language is known."""
    return ValidationError([FieldError(code, template, facts)])


def quoted(value: str) -> str:
    """Return the caller's text in quotes, cut short and made printable, for use in a message."""
    shown = "".join(c if c.isprintable() else ascii(c).strip("'") for c in value[:MAX_QUOTED])
    return f'"{shown}…"' if len(value) > MAX_QUOTED else f'"{shown}"'


def parse(document: bytes | str) -> Any:
    """Return the value of a JSON text. Raise `ValidationError` if it is not JSON."""
    try:
        return json.loads(
            document,
            parse_int=Decimal,
            parse_float=_parse_number,
            parse_constant=Decimal,
            object_pairs_hook=_parse_object,
        )
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise invalid("invalid_json", text("the request is empty: send a JSON object")) from None
        raise invalid(
            "invalid_json",
            text(
                "this is not JSON at line {line}, column {column}, near {near}. Check the quotes and brackets. "
                "Leave out comments, decimal commas, and any comma before a closing bracket"
            ),
            near=quoted(" ".join(error.doc[max(error.pos - 15, 0) : error.pos + 15].split())),
            line=error.lineno,
            column=error.colno,
        ) from None
    except UnicodeError:
        raise invalid("invalid_json", text("this is not Unicode text: save it as UTF-8")) from None
    except RecursionError:
        raise invalid("invalid_json", TOO_DEEP) from None


def _parse_number(digits: str) -> Decimal:
    try:
        return Decimal(digits)
    except InvalidOperation:  # an exponent that no Decimal holds
        return Decimal("NaN")


def _parse_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return an object's members, with `REPEATED` as the value of any key that comes more than once."""
    members = dict(pairs)
    if len(members) < len(pairs):
        members = {}
        for key, value in pairs:
            members[key] = REPEATED if key in members else value
    return members


def parse_any(request: Any) -> Any:
    """Return a request's value, given as JSON text or as Python values. Raise `ValidationError` if it has none."""
    if isinstance(request, (str, bytes)):
        return parse(request)
    try:
        return _as_parsed(request)
    except RecursionError:
        raise invalid("invalid_json", TOO_DEEP) from None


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
    is_float = isinstance(value, Real) and not isinstance(value, Rational)
    if is_float:
        # Use the digits that it prints, so that NumPy's 32-bit 7.1 is not 7.099999904632568.
        return Decimal(str(value))
    try:  # such as the rules of an answer
        return _as_parsed(msgspec.to_builtins(value, builtin_types=[Decimal]))
    except TypeError:
        return value
