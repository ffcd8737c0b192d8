"""The faults that a round can have, although its request is well formed. `wording.faults` has their messages."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from types import MappingProxyType
from typing import Any, NamedTuple

from tjueen.engine.table.moves import Restriction

Path = tuple[str | int, ...]  # a place in a request, such as ("players", 0, "bet")


class FaultKind(Enum):
    """What is wrong. Each kind has a message of its own, and a `code` for the API."""

    # Cannot have happened
    TOO_MANY_OF_RANK = auto()
    TOO_MANY_OF_CARD = auto()
    TOO_MANY_TENS = auto()
    NOT_IN_PACK = auto()
    NOT_WHOLE_CHIPS = auto()
    NOT_WHOLE_CENTS = auto()
    BOTH_CHOICES = auto()
    CHOICE_MISSING = auto()
    CHOICE_TOO_EARLY = auto()
    DOUBLE_BEYOND_CARDS = auto()
    AMOUNT_WITHOUT_STAKE = auto()
    HAND_WITHOUT_PLAYER = auto()
    STAND_MISSING = auto()
    STAND_BEYOND_CARDS = auto()
    HAS_BLACKJACK = auto()
    IMPOSSIBLE_TOTAL = auto()
    DEALT_CARDS_DIFFER = auto()
    LIMITS_CROSS = auto()
    BEYOND_BANKROLL = auto()
    # The record lacks something that the answer depends on
    CARD_NEEDED = auto()
    CARD_NEEDED_FOR_PLAY = auto()
    CARD_NEEDED_FOR_STAKE = auto()
    CARD_NEEDED_FOR_BET = auto()
    CARD_NEEDED_FOR_TOTAL = auto()
    DOTS_NOT_LAST = auto()
    SUIT_NEEDED = auto()
    DEALT_CARDS_NEEDED = auto()
    # Irregular play
    BET_BELOW_LIMIT = auto()
    BET_ABOVE_LIMIT = auto()
    SIDE_BET_NOT_ALLOWED = auto()
    SPLIT_NOT_ALLOWED = auto()
    SURRENDER_NOT_ALLOWED = auto()
    DOUBLE_NOT_ALLOWED = auto()
    DOUBLE_TOO_LARGE = auto()
    DOUBLE_TOO_SMALL = auto()
    FREE_DOUBLE_SIZED = auto()
    CARD_AFTER_FINISH = auto()
    CARD_AFTER_DOUBLE = auto()
    CARD_AFTER_STAND = auto()
    MISCOUNTED = auto()
    NO_BLACKJACK = auto()
    INSURANCE_NOT_ALLOWED = auto()
    INSURANCE_TOO_LARGE = auto()
    EVEN_MONEY_NOT_ALLOWED = auto()
    DEALER_OVERDREW = auto()
    DEALER_DREW_ON_BUST = auto()
    DEALER_DREW_ON_CHARLIE = auto()
    MISSED_PEEK = auto()
    HAND_UNFINISHED = auto()
    DEALER_MUST_DRAW = auto()
    DEALER_MUST_SHOW = auto()
    DEALER_MUST_CHECK = auto()
    # Found by only one endpoint
    ILLEGAL_ACTION = auto()
    PLAYER_NEEDED = auto()
    OTHER_PLAYERS_TURN = auto()
    OTHER_HANDS_TURN = auto()
    NOBODYS_TURN = auto()
    SPLIT_WITHOUT_CARD = auto()
    DOUBLE_OF_NOTHING = auto()
    TAKES_ONLY_CARDS = auto()
    SHOE_WITHOUT_SUITS = auto()
    SHOE_EMPTY = auto()
    SHOE_TOO_SMALL = auto()
    NO_SUCH_HAND = auto()
    BLANK_NAME = auto()
    BET_OUTSIDE_LIMITS = auto()
    NO_CARD_TO_PEEK_AT = auto()

    @property
    def code(self) -> str:
        return _CODES.get(self) or self.name.lower()


# Several kinds share a code where clients need not tell them apart, but a sentence must.
_SHARED_CODES = {
    "card_after_finish": (FaultKind.CARD_AFTER_STAND, FaultKind.CARD_AFTER_DOUBLE),
    "card_needed": (
        FaultKind.CARD_NEEDED_FOR_PLAY,
        FaultKind.CARD_NEEDED_FOR_STAKE,
        FaultKind.CARD_NEEDED_FOR_BET,
        FaultKind.TAKES_ONLY_CARDS,
        FaultKind.CARD_NEEDED_FOR_TOTAL,
        FaultKind.DOTS_NOT_LAST,
    ),
    "conflicting_choices": (
        FaultKind.STAND_MISSING,
        FaultKind.STAND_BEYOND_CARDS,
        FaultKind.HAS_BLACKJACK,
        FaultKind.BOTH_CHOICES,
        FaultKind.CHOICE_MISSING,
        FaultKind.CHOICE_TOO_EARLY,
        FaultKind.DOUBLE_BEYOND_CARDS,
        FaultKind.AMOUNT_WITHOUT_STAKE,
        FaultKind.HAND_WITHOUT_PLAYER,
        FaultKind.SPLIT_WITHOUT_CARD,
        FaultKind.DEALT_CARDS_DIFFER,
        FaultKind.LIMITS_CROSS,
        FaultKind.BET_OUTSIDE_LIMITS,
        FaultKind.NO_CARD_TO_PEEK_AT,
    ),
    "dealer_must_draw": (FaultKind.DEALER_MUST_CHECK, FaultKind.DEALER_MUST_SHOW),
    "dealer_overdrew": (FaultKind.DEALER_DREW_ON_BUST, FaultKind.DEALER_DREW_ON_CHARLIE),
    "double_amount_not_allowed": (
        FaultKind.FREE_DOUBLE_SIZED,
        FaultKind.DOUBLE_TOO_LARGE,
        FaultKind.DOUBLE_TOO_SMALL,
        FaultKind.DOUBLE_OF_NOTHING,
    ),
    "miscounted": (FaultKind.NO_BLACKJACK,),
    "not_whole_chips": (FaultKind.NOT_WHOLE_CENTS,),
    "not_your_turn": (FaultKind.OTHER_PLAYERS_TURN, FaultKind.OTHER_HANDS_TURN, FaultKind.NOBODYS_TURN),
    "suit_needed": (FaultKind.SHOE_WITHOUT_SUITS,),
    "too_many_copies": (
        FaultKind.NOT_IN_PACK,
        FaultKind.TOO_MANY_TENS,
        FaultKind.TOO_MANY_OF_RANK,
        FaultKind.TOO_MANY_OF_CARD,
    ),
}
_CODES = {kind: code for code, kinds in _SHARED_CODES.items() for kind in kinds}
# These mean only that the round has not been dealt to its end.
UNFINISHED = (
    FaultKind.HAND_UNFINISHED,
    FaultKind.DEALER_MUST_DRAW,
    FaultKind.DEALER_MUST_SHOW,
    FaultKind.DEALER_MUST_CHECK,
)


class Fault(NamedTuple):
    """One thing that is wrong with a round, and where."""

    kind: FaultKind
    path: Path  # to the offending field or card
    facts: Mapping[str, Any] = MappingProxyType({})  # the values that its message names
    restriction: Restriction | None = None  # why the move was not allowed
    rule: str | None = None  # the table rule that was broken

    def under(self, *prefix: str | int) -> "Fault":
        """Return the fault with a prefix on its path, for a round that is one of many in a request."""
        return self._replace(path=(*prefix, *self.path))


class FaultyRound(Exception):
    """Raised where a round gets no answer. `disputable` is true if a dispute would rule on it."""

    def __init__(self, faults: Iterable[Fault], *, disputable: bool = False) -> None:
        self.faults = tuple(faults)
        self.disputable = disputable
