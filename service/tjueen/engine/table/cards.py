"""Cards, what they add up to, and how many of each a shoe holds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

ACE = 1
TEN = 10
VALUES = {"A": ACE, **{str(pips): pips for pips in range(2, 11)}, "J": TEN, "Q": TEN, "K": TEN}
SUITS = ("S", "H", "D", "C")
RED = ("H", "D")


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """A playing card. Each exists once, from `make_card`, so cards are compared by identity, which is fast."""

    rank: str
    suit: str  # empty where nobody noted it
    value: int  # an ace is 1 here, and `count` decides when it is 11
    text: str  # as answers spell it

    def __reduce__(self) -> tuple[Any, ...]:
        # Unpickling in another process has to give that process's one instance.
        return make_card, (self.rank, self.suit, self.value, self.text)

    @property
    def is_known(self) -> bool:
        """Whether anybody saw the card. One that nobody did has the rank `?`."""
        return self.rank != "?"

    @property
    def may_be_ace(self) -> bool:
        return self.rank == "A" or not self.is_known


Cards = tuple[Card, ...]


@cache
def make_card(rank: str, suit: str, value: int, text: str) -> Card:
    return Card(rank, suit, value, text)


ANY_TEN = make_card("X", "", TEN, "X")  # a 10, jack, queen or king
TEN_RANKS = tuple(rank for rank, value in VALUES.items() if value == TEN)

CARDS = {
    rank + suit: make_card(rank, suit, value, rank + suit) for rank, value in VALUES.items() for suit in ("", *SUITS)
}
CARDS["X"] = ANY_TEN
BLACKJACK = (CARDS["A"], CARDS["K"])
_STANDARD = tuple(CARDS[rank + suit] for rank in VALUES for suit in SUITS)
PACKS = {"standard": _STANDARD, "spanish": tuple(card for card in _STANDARD if card.rank != "10")}


def cards_of(text: str) -> Cards:
    """Return the cards that are spelt in the text, such as "A 10H"."""
    return tuple(CARDS[word] for word in text.split())


def count(cards: Cards) -> tuple[int, bool]:
    """Return the best total of the cards, and whether it is soft: whether an ace counts 11 in it.

    >>> count(cards_of("A 6"))
    (17, True)
    >>> count(cards_of("A 6 K"))
    (17, False)
    """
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
    """Return the total with every ace as 1."""
    return sum(card.value for card in cards)


def common_suit(cards: Cards) -> str:
    """Return the suit that all the cards are known to have, or "" if there is none."""
    suits = {card.suit for card in cards}
    return suits.pop() if len(suits) == 1 else ""


def is_six_seven_eight(cards: Cards) -> bool:
    return sorted(card.value for card in cards) == [6, 7, 8]


def is_three_sevens(cards: Cards) -> bool:
    return [card.value for card in cards] == [7, 7, 7]


@cache
def full_shoe(pack: str, decks: int) -> Mapping[str, int]:
    """Return how many a full shoe holds of each suited card, such as `KH`, and of each rank, such as `K`."""
    copies: Counter[str] = Counter()
    for card in PACKS[pack]:
        copies[card.text] += decks
        copies[card.rank] += decks
    return copies


@cache
def shoe_by_value(pack: str, decks: int) -> Mapping[int, int]:
    """Return how many cards of each value a full shoe holds."""
    return Counter(card.value for card in PACKS[pack] * decks)
