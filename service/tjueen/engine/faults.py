"""What can be wrong with a round that is well formed."""

from collections.abc import Iterable, Mapping
from enum import Enum
from types import MappingProxyType
from typing import Any, NamedTuple

from tjueen.engine.legality import Why

Path = tuple[str | int, ...]


class Flaw(Enum):
    """A kind of fault. Several kinds share a code where clients need not tell them apart, but a sentence must."""

    # Cannot have happened
    TOO_MANY_OF_RANK = "too_many_copies", "rank"
    TOO_MANY_OF_CARD = "too_many_copies", "card"
    NOT_WHOLE_CHIPS = "not_whole_chips", "chips"
    NOT_WHOLE_CENTS = "not_whole_chips", "cents"
    BOTH_CHOICES = "conflicting_choices", "both"
    CHOICE_MISSING = "conflicting_choices", "missing"
    CHOICE_TOO_EARLY = "conflicting_choices", "early"
    DOUBLE_BEYOND_CARDS = "conflicting_choices", "beyond"
    AMOUNT_WITHOUT_STAKE = "conflicting_choices", "amount"
    # Irregular play
    SPLIT_NOT_ALLOWED = "split_not_allowed", ""
    SURRENDER_NOT_ALLOWED = "surrender_not_allowed", ""
    DOUBLE_NOT_ALLOWED = "double_not_allowed", ""
    DOUBLE_TOO_LARGE = "double_amount_not_allowed", "large"
    DOUBLE_TOO_SMALL = "double_amount_not_allowed", "small"
    CARD_AFTER_FINISH = "card_after_finish", ""
    CARD_AFTER_DOUBLE = "card_after_finish", "double"
    INSURANCE_NOT_ALLOWED = "insurance_not_allowed", ""
    INSURANCE_TOO_LARGE = "insurance_too_large", ""
    EVEN_MONEY_NOT_ALLOWED = "even_money_not_allowed", ""
    DEALER_OVERDREW = "dealer_overdrew", ""
    DEALER_DREW_ON_BUST = "dealer_overdrew", "bust"
    MISSED_PEEK = "missed_peek", ""
    HAND_UNFINISHED = "hand_unfinished", ""
    DEALER_MUST_DRAW = "dealer_must_draw", ""
    DEALER_MUST_SHOW = "dealer_must_draw", "hole"
    # Particular to one job
    ILLEGAL_ACTION = "illegal_action", ""
    SPLIT_WITHOUT_CARD = "conflicting_choices", "split"
    DOUBLE_OF_NOTHING = "double_amount_not_allowed", "zero"
    SHOE_EMPTY = "shoe_empty", ""
    SHOE_TOO_SMALL = "shoe_too_small", ""
    BLANK_NAME = "blank_name", ""

    def __init__(self, code: str, _variant: str) -> None:
        self.code = code


UNFINISHED = (Flaw.HAND_UNFINISHED, Flaw.DEALER_MUST_DRAW, Flaw.DEALER_MUST_SHOW)


class Fault(NamedTuple):
    flaw: Flaw
    path: Path  # to the offending field or card
    facts: Mapping[str, Any] = MappingProxyType({})  # what a sentence about it needs
    why: Why | None = None
    rule: str | None = None

    def under(self, *prefix: str | int) -> "Fault":
        return self._replace(path=(*prefix, *self.path))


class FaultyRound(Exception):
    """The round gets no answer. `disputable` says that a dispute would rule on it."""

    def __init__(self, faults: Iterable[Fault], *, disputable: bool = False) -> None:
        self.faults = tuple(faults)
        self.disputable = disputable
