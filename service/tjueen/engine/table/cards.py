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
    """A playing card. Each exists once, in `CARDS`, so cards are compared and hashed by identity, which is fast."""

    rank: str
    suit: str  # empty where nobody noted it
    value: int  # an ace is 1 here, and `count` decides when it is 11
    text: str  # as answers spell it

    def __reduce__(self) -> tuple[Any, ...]:
        # Unpickling in another process has to give that process's one instance.
        return _find_card, (self.text, self.value)


Cards = tuple[Card, ...]

ANY_TEN = Card("X", "", TEN, "X")  # a 10, jack, queen or king
UNKNOWN = Card("?", "", 0, "?")  # one card that nobody saw
ANY_MORE = Card("?", "", 0, "...")  # any number of unknown cards at the end of a hand, or none
UNLISTED = Card("?", "", 0, "")  # a card of a hand that lists none. It has no text, so answers leave it out.
# A stand-in is a value that is tried in place of an unknown card. It keeps the rank `?`, so it never passes for a card.
STAND_INS = {
    unknown: {value: Card("?", "", value, unknown.text) for value in range(ACE, TEN + 1)}
    for unknown in (UNKNOWN, ANY_MORE, UNLISTED)
}
TEN_RANKS = tuple(rank for rank, value in VALUES.items() if value == TEN)

CARDS = {rank + suit: Card(rank, suit, value, rank + suit) for rank, value in VALUES.items() for suit in ("", *SUITS)}
CARDS |= {"X": ANY_TEN, "?": UNKNOWN, "...": ANY_MORE}
BLACKJACK = (CARDS["A"], CARDS["K"])


def _find_card(text: str, value: int) -> Card:
    card = CARDS.get(text, UNLISTED)
    return card if card.value == value else STAND_INS[card][value]


def cards_of(text: str) -> Cards:
    """Return the cards that are spelt in the text, such as "A 10H"."""
    return tuple(CARDS[word] for word in text.split())


def count_unknown(cards: Cards) -> int:
    """Return how many of the cards nobody saw. Stand-ins count as unknown."""
    return sum(card.rank == UNKNOWN.rank for card in cards)


def has_unknown_length(cards: Cards) -> bool:
    """Return whether the cards end in `...`, or are those of a hand that listed none."""
    return bool(cards) and cards[-1].text in (ANY_MORE.text, UNLISTED.text)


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
    return cards[0].suit if all(card.suit == cards[0].suit for card in cards) else ""


def is_six_seven_eight(cards: Cards) -> bool:
    return sorted(card.value for card in cards) == [6, 7, 8]


def is_three_sevens(cards: Cards) -> bool:
    return [card.value for card in cards] == [7, 7, 7]
