"""Turning a request that was built in Python into JSON, so that it is read just as one sent over HTTP."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Integral, Rational, Real
from typing import Any

import msgspec

from tjueen.schemas.document import invalid
from tjueen.wording.language import text

# It takes the place of whatever JSON cannot hold. Every field refuses it, so the error points to the right one.
NOT_JSON = msgspec.Raw(b"NaN")
_encode = msgspec.json.Encoder(decimal_format="number", enc_hook=lambda _: NOT_JSON).encode


def as_json(request: Any) -> bytes:
    """Return the request as JSON. Raise `ValidationError` if it cannot be written at all."""
    try:
        return _encode(_to_json_types(request))
    except UnicodeEncodeError:
        raise invalid("invalid_json", text("the request holds half a character (a lone surrogate)")) from None
    except (TypeError, ValueError, RecursionError):
        raise invalid("invalid_json", text("the request holds a value that cannot be written as JSON")) from None


def _to_json_types(value: Any) -> Any:
    """Return `value` with mappings as dicts, sequences as lists, and numbers, NumPy's too, as ints or Decimals."""
    if value is None or isinstance(value, (str, bool)):
        return value
    if isinstance(value, (dict, Mapping)):  # the test for a dict is much the faster
        return {key if isinstance(key, str) else str(key): _to_json_types(member) for key, member in value.items()}
    if isinstance(value, (list, Sequence)) and not isinstance(value, (bytes, bytearray)):
        return [item if type(item) is str else _to_json_types(item) for item in value]
    if isinstance(value, (int, Integral)):
        return int(value)
    if isinstance(value, Decimal):
        return value if value.is_finite() else NOT_JSON
    if isinstance(value, Real) and not isinstance(value, Rational):
        # Use the digits that it prints, so that NumPy's 32-bit 7.1 is not 7.099999904632568.
        return Decimal(str(value)) if math.isfinite(value) else NOT_JSON
    return value
