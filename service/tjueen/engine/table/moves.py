"""The actions that a player can take, and the reasons why one may not be allowed. `legality` decides which applies."""

from enum import Enum, StrEnum, auto


class Action(StrEnum):
    HIT = auto()
    STAND = auto()
    DOUBLE = auto()
    SPLIT = auto()
    SURRENDER = auto()
    INSURANCE = auto()
    EVEN_MONEY = auto()
    DECLINE = auto()


PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)


class Restriction(Enum):
    """Why a move is not allowed."""

    NEEDS_CARD = auto()
    BLACKJACK = auto()
    TWENTY_ONE = auto()
    BUST = auto()
    CHARLIE = auto()
    SPLIT_ACE = auto()
    STOOD = auto()
    DOUBLED = auto()
    SURRENDERED = auto()
    TOOK_EVEN_MONEY = auto()
    DEAD_HAND = auto()
    DEALER_HAS_DRAWN = auto()
    DEALER_BLACKJACK = auto()
    ALREADY_HIT = auto()
    ALREADY_SPLIT = auto()
    NO_DOUBLING = auto()
    NO_DOUBLE_ON_TOTAL = auto()
    NO_DOUBLE_AFTER_HIT = auto()
    NO_DOUBLE_AFTER_SPLIT = auto()
    NOT_A_PAIR = auto()
    RANKS_DIFFER = auto()
    NO_SPLITTING = auto()
    TOO_MANY_HANDS = auto()
    NO_RESPLIT_ACES = auto()
    NO_SURRENDER = auto()
    NO_SURRENDER_AGAINST_ACE = auto()
    NO_ACE_UP = auto()
    NO_INSURANCE = auto()
    BET_TOO_SMALL = auto()
    CANNOT_AFFORD = auto()
    NOT_A_BLACKJACK = auto()
    NO_EVEN_MONEY = auto()
    OFFER_ANSWERED = auto()
    OFFER_CLOSED = auto()
    OFFERS_FIRST = auto()
    NO_OFFER = auto()
    NOBODY_TO_ACT = auto()

    @property
    def code(self) -> str:
        return _CODES.get(self) or self.name.lower()

    @property
    def rule(self) -> str | None:
        """The name of the table rule that causes this restriction, if any."""
        return _RULES.get(self)


# The API has one code for these two, but their messages differ.
_CODES = {Restriction.RANKS_DIFFER: "not_a_pair"}
_RULES = {
    Restriction.CHARLIE: "charlie_cards",
    Restriction.SPLIT_ACE: "hit_split_aces",
    Restriction.NO_DOUBLING: "double_on",
    Restriction.NO_DOUBLE_ON_TOTAL: "double_on",
    Restriction.NO_DOUBLE_AFTER_HIT: "double_after_hit",
    Restriction.NO_DOUBLE_AFTER_SPLIT: "double_after_split",
    Restriction.RANKS_DIFFER: "split_on",
    Restriction.NO_SPLITTING: "max_hands",
    Restriction.TOO_MANY_HANDS: "max_hands",
    Restriction.NO_RESPLIT_ACES: "resplit_aces",
    Restriction.NO_SURRENDER: "surrender",
    Restriction.NO_SURRENDER_AGAINST_ACE: "surrender_against_ace",
    Restriction.NO_INSURANCE: "insurance",
    Restriction.BET_TOO_SMALL: "chip",
    Restriction.NO_EVEN_MONEY: "even_money",
}
