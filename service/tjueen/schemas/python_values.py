"""Turning a request that was built in Python into JSON, so that it is read just as one sent over HTTP."""

import math
from decimal import Decimal
from numbers import Integral, Rational, Real
from typing import Any

import msgspec

_encode = msgspec.json.Encoder(decimal_format="number").encode
# The schema refuses NaN at the right field. msgspec would write null, which could pass for "no limit".
NOT_FINITE = msgspec.Raw(b"NaN")


def as_json(request: Any) -> bytes:
    return _encode(_to_json_types(request))


def _to_json_types(value: Any) -> Any:
    """Return `value` with every number, NumPy's too, as an int or a Decimal. Unknown types are left as they are."""
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, dict):
        return {key: _to_json_types(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [_to_json_types(item) for item in value]
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Decimal):
        return value if value.is_finite() else NOT_FINITE
    if isinstance(value, Real) and not isinstance(value, Rational):
        # Use the digits that it prints, so that NumPy's 32-bit 7.1 is not 7.099999904632568.
        return Decimal(str(value)) if math.isfinite(value) else NOT_FINITE
    return value
