"""Cards, and what they add up to."""

from dataclasses import dataclass
from typing import Any

ACE = 1
TEN = 10
VALUES = {"A": ACE, **{str(pips): pips for pips in range(2, 11)}, "J": TEN, "Q": TEN, "K": TEN}
SUITS = ("S", "H", "D", "C")
RED = ("H", "D")


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """Each card exists once, so that comparing and hashing cost nothing."""

    rank: str
    suit: str  # empty where nobody noted it
    value: int  # an ace is 1 here; `count` raises it
    text: str

    def __reduce__(self) -> tuple[Any, ...]:
        return _card, (self.text, self.value)


Cards = tuple[Card, ...]

ANY_TEN = Card("X", "", TEN, "X")
UNKNOWN = Card("?", "", 0, "?")
# By value: what is put in place of a `?`, or in a hand of which only the total is known.
STAND_INS = tuple(Card("?", "", value, "?") for value in range(ACE, TEN + 1))
UNLISTED_STAND_INS = tuple(Card("?", "", value, "") for value in range(ACE, TEN + 1))
TEN_RANKS = tuple(rank for rank, value in VALUES.items() if value == TEN)

CARDS = {rank + suit: Card(rank, suit, value, rank + suit) for rank, value in VALUES.items() for suit in ("", *SUITS)}
CARDS |= {"X": ANY_TEN, "?": UNKNOWN}
BLACKJACK = (CARDS["A"], CARDS["K"])
_EVERY = {(card.text, card.value): card for card in (*CARDS.values(), *STAND_INS, *UNLISTED_STAND_INS)}


def _card(text: str, value: int) -> Card:
    return _EVERY[text, value]


def count_unknown(cards: Cards) -> int:
    """How many of the cards nobody saw."""
    return sum(card.rank == UNKNOWN.rank for card in cards)


def count(cards: Cards) -> tuple[int, bool]:
    """The best total, and whether an ace counts 11 in it."""
    total = 0
    ace = False
    for card in cards:
        total += card.value
        if card.value == ACE:
            ace = True
    if ace and total <= 11:
        return total + 10, True
    return total, False


def low_total(cards: Cards) -> int:
    """With every ace as 1."""
    return sum(card.value for card in cards)


def common_suit(cards: Cards) -> str:
    """The suit that all the cards are known to have, if any."""
    return cards[0].suit if all(card.suit == cards[0].suit for card in cards) else ""


def is_six_seven_eight(cards: Cards) -> bool:
    return sorted(card.value for card in cards) == [6, 7, 8]


def is_three_sevens(cards: Cards) -> bool:
    return [card.value for card in cards] == [7, 7, 7]
