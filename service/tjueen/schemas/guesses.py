"""Guesses at what the writer of a refused value meant, so that an error can say exactly what to write.

A guess is only ever advice. The request is refused all the same, and `strict.py` drops a guess that its schema refuses.
"""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from tjueen.engine.table.rules import MAX_HANDS
from tjueen.engine.wagers.side_bets import SIDE_BETS

MAX_LENGTH = 100  # of a value that is worth a guess
USUAL_MAX_HANDS = 4
YES = {"true", "yes", "ja", "on", "1", "all", "always"}
NO = {"false", "no", "nei", "off", "0", "none", "never", ""}

# What yes and no mean, for fields that sound like flags and are not.
MEANT_BY_YES: dict[str, list[Any]] = {
    "charlie_cards": [5],
    "dealer_22": ["push"],
    "dealer_peeks": ["ace_and_ten"],
    "dealer_wins_ties": [[17, 18, 19, 20, 21]],
    "double_on": ["any"],
    "max_hands": [USUAL_MAX_HANDS],
    "surrender": ["late", "early"],
}
MEANT_BY_NO: dict[str, Any] = {
    "charlie_cards": None,
    "dealer_22": "bust",
    "dealer_peeks": "never",
    "dealer_wins_ties": [],
    "double_on": "none",
    "max_hands": 1,
    "surrender": "none",
    "min_bet": None,
    "max_bet": None,
    "insurance": 0,
    **{name: {} for name in ("bonuses", "side_bets", *SIDE_BETS)},
}

# Odds as 2, 1.5, 3/2, 3-2 or 3 to 2.
ODDS = re.compile(r"(?P<won>[0-9]+([.,][0-9]{1,2})?)(( ?([:/-]|to|til) ?| )(?P<staked>[1-9][0-9]*))?")
RANGE = re.compile("([0-9]{1,2}) ?(?:-|to|til) ?([0-9]{1,2})")
SPLITS = re.compile("(?:(?:max|num|allow|can)_)?(?P<again>re)?splits?(?:_allowed)?")


def guess(key: str, value: Any, json_schema: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield each key and value that may have been meant. `json_schema` says what the field `key` accepts.

    >>> list(guess("surrender", True, {}))
    [('surrender', 'late'), ('surrender', 'early')]
    """
    written = _as_text(value)
    if written is None:
        return
    word = written.lower()
    takes_odds = "pattern" in json_schema
    if word in YES and key == "insurance":
        yield "insured", True
    elif word in YES and key in MEANT_BY_YES:
        yield from ((key, meant) for meant in MEANT_BY_YES[key])
    elif word in NO and key in MEANT_BY_NO:
        yield key, MEANT_BY_NO[key]
    elif key == "rules":
        yield key, {"preset": word}
    elif key == "dealer_wins_ties" and (numbers := _numbers(word)):
        yield key, sorted({max(total, 17) for total in numbers})  # 17 covers lower totals too
    elif json_schema.get("type") == "array" and type(value) is str:
        yield key, written.replace(",", " ").split()
    elif takes_odds and (odds := ODDS.fullmatch(word)):
        ratio = Fraction(odds["won"].replace(",", ".")) / int(odds["staked"] or 1)
        yield key, f"{ratio.numerator}:{ratio.denominator}"
    elif numbers := _numbers(word):  # such as "9-11" for "hard_9_to_11"
        ending = f"_{numbers[0]}_to_{numbers[-1]}"
        yield from ((key, choice) for choice in json_schema.get("enum", ()) if choice.endswith(ending))


def opposite_key(key: str) -> str | None:
    """Return all or part of the key that says the opposite, such as `insurance` for `no_insurance`, or None."""
    if key.startswith("no_"):
        return key.removeprefix("no_").replace("hole_card", "peeks")  # without a hole card, nobody peeks
    return "hits_soft_17" if re.search("stand.*soft", key) else None


def hands_meant(key: str, value: Any) -> int | None:
    """Return the `max_hands` that a key about the number of splits means, or None if that is not clear.

    >>> hands_meant("max_splits", Decimal(3)), hands_meant("resplit", False)
    (4, 2)
    """
    splits = SPLITS.fullmatch(key)
    if not splits:
        return None
    word = (_as_text(value) or "").lower()
    hands_if_forbidden = 2 if splits["again"] else 1
    if word.isdecimal():
        return hands_if_forbidden + int(word)
    if value is None:  # no limit
        return MAX_HANDS
    return {"false": hands_if_forbidden, "true": USUAL_MAX_HANDS}.get(word)


def _as_text(value: Any) -> str | None:
    """Return a short value, or a short list of them, as words with one space between. Return None for the rest."""
    parts = value if type(value) is list else [value]
    if len(parts) > MAX_LENGTH or not all(type(part) in (str, bool, Decimal) for part in parts):
        return None
    written = " ".join(map(str, parts))
    return " ".join(written.split()) if len(written) <= MAX_LENGTH else None


def _numbers(word: str) -> list[int]:
    """Return the whole numbers in a text, with a range such as "9-11" written out."""
    if ends := RANGE.search(word):
        return list(range(int(ends[1]), int(ends[2]) + 1))
    return [int(digits) for digits in re.findall("[0-9]+", word)]
