"""The cards in a pack, and in a shoe of several packs."""

from collections import Counter
from collections.abc import Mapping
from functools import cache

from tjueen.engine.table.cards import CARDS, SUITS, VALUES

_STANDARD = tuple(CARDS[rank + suit] for rank in VALUES for suit in SUITS)
PACKS = {"standard": _STANDARD, "spanish": tuple(card for card in _STANDARD if card.rank != "10")}


@cache
def full_shoe(pack: str, decks: int) -> Mapping[str, int]:
    """Return how many a full shoe holds of each suited card, such as `KH`, and of each rank, such as `K`."""
    return Counter(name for card in PACKS[pack] * decks for name in (card.text, card.rank))


@cache
def shoe_by_value(pack: str, decks: int) -> Mapping[int, int]:
    """Return how many cards of each value a full shoe holds."""
    return Counter(card.value for card in PACKS[pack] * decks)
