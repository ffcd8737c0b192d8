"""The parts of the game. Test cases are grouped by them, and an audit says which of them a log does not show."""

from enum import StrEnum, auto


class Topic(StrEnum):
    DEALT_HANDS = auto()
    HITTING = auto()
    DEALER_DRAWS = auto()
    DEALER_SOFT_17 = auto()
    CLOSE_TOTALS = auto()
    BLACKJACK = auto()
    DEALER_BLACKJACK = auto()
    DOUBLING = auto()
    RESCUE = auto()
    SPLITTING = auto()
    RESPLITTING = auto()
    SPLIT_ACES = auto()
    INSURANCE = auto()
    EVEN_MONEY = auto()
    SURRENDER = auto()
    LONG_HANDS = auto()
    BONUSES = auto()
    ODD_BETS = auto()
