"""Reads amounts as programs and spreadsheets write them, such as -7.5, (7.50), $1,250.50 and 1 250,5 kr."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from types import NoneType
from typing import NamedTuple

from tjueen.audits.log import BadValue, bad_value
from tjueen.audits.readers.cells import NOTHING, without_numpy
from tjueen.engine.table.money import MAX_AMOUNT, ZERO, tidy
from tjueen.wording.language import text

NINTH_DECIMAL = Decimal("1e-9")
MAX_LENGTH = 60

_CURRENCY = re.compile(r"^([-+(]?)(?:kr\.?|nok|usd|eur|gbp)|(?:kr\.?|nok|usd|eur|gbp|,-)(\)?)$")
# By decimal mark: a plain number, and one with a separator between its thousands, which is captured.
_PLAIN = {mark: re.compile(rf"([0-9]+[{mark}]?[0-9]*|[{mark}][0-9]+)(e[-+]?[0-9]{{1,3}})?") for mark in ".,"}
_GROUPED = {
    mark: re.compile(rf"[1-9][0-9]{{0,2}}([{other}' ])[0-9]{{3}}(\1[0-9]{{3}})*([{mark}][0-9]+)?")
    for mark, other in (".,", ",.")
}
# Typographic minus signs, spaces and apostrophes.
_TO_ASCII = str.maketrans("\u2212\u2013\u00a0\u202f\u2019", "--  '")


class LoggedAmount(NamedTuple):
    amount: Decimal
    was_rounded: bool = False


def read_amount(value: object, decimal_mark: str | None = None) -> LoggedAmount:
    """Return the amount, rounded to nine decimals.

    The rounding drops the noise that binary floats leave, as in 0.30000000000000004.
    """
    written = "" if value is None else str(value)
    if type(value) not in (str, int, float, Decimal, NoneType) or len(written) > MAX_LENGTH:
        raise bad_value(text("{value} is not an amount"), value)
    if type(value) is not str:
        return _read(written, marks=".")
    return _read(written, marks=decimal_mark or ".,")


@lru_cache(maxsize=4096)
def _read(written: str, marks: str) -> LoggedAmount:
    """Return the amount in a text whose decimal mark is one of `marks`."""
    bare = without_numpy(written).strip()
    plain = _without_currency(bare)
    if not plain or bare in NOTHING:
        raise BadValue(text("the amount is missing"))
    if plain == "-" and written != "-":  # an accountant's zero, which has a currency or padding
        return LoggedAmount(ZERO)
    if plain.startswith("(") and plain.endswith(")"):  # an accountant's minus
        plain = "-" + plain[1:-1]
    digits = plain[1:].strip() if plain.startswith(("+", "-")) else plain
    readings = _readings(digits, marks)
    if not readings:
        raise bad_value(text("{value} is not an amount"), written)
    if len(readings) > 1:
        template = text("{value} may have thousands or decimals: say which with `--decimal .` or `--decimal ,`")
        raise bad_value(template, written)
    exact = readings.pop()
    if exact > MAX_AMOUNT:
        raise bad_value(text("{value} is more than the largest amount, {most}"), written, most=MAX_AMOUNT)
    amount = exact.quantize(NINTH_DECIMAL)
    signed = -amount if plain.startswith("-") else amount
    return LoggedAmount(tidy(signed), was_rounded=amount != exact)


def _readings(digits: str, marks: str) -> set[Decimal]:
    """Return what the digits come to with each of these decimal marks. 1.000 may be one, or a thousand."""
    readings = set()
    for mark in marks:
        if grouped := _GROUPED[mark].fullmatch(digits):
            thousands_separator = grouped[1]
            readings.add(Decimal(digits.replace(thousands_separator, "").replace(mark, ".")))
        elif _PLAIN[mark].fullmatch(digits):
            readings.add(Decimal(digits.replace(mark, ".")))
    return readings


def _without_currency(written: str) -> str:
    """Return the text in lower case, without a currency's symbol or code."""
    no_symbols = "".join(character for character in written if unicodedata.category(character) != "Sc")
    plain = no_symbols.translate(_TO_ASCII).strip().lower()
    return _CURRENCY.sub(r"\1\2", plain).strip()
