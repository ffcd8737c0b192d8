"""Cards as counts, and the arithmetic of drawing them without replacement, which all of the odds build on.

Only values matter, so a hand or a shoe is ten counts: aces first, tens last. A card's index there is its value less 1.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tjueen.engine.table.cards import ACE, CARDS, TEN, Card

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

ONE_OF_EACH_VALUE = [CARDS["A" if value == ACE else str(value)] for value in range(ACE, TEN + 1)]
CARD_VALUES = np.arange(ACE, TEN + 1)
VALUE_INDEXES = np.arange(len(CARD_VALUES))
TEN_INDEX = TEN - 1
MAX_USED = 40  # more cards than one hand and the dealer can hold together


def count_values(cards: Iterable[Card]) -> tuple[int, ...]:
    """Return how many of the cards have each value: A A 3 gives (2, 0, 1, 0, 0, 0, 0, 0, 0, 0)."""
    counts = [0] * len(CARD_VALUES)
    for card in cards:
        counts[card.value - 1] += 1
    return tuple(counts)


def cards_from_counts(counts: Iterable[int]) -> tuple[Card, ...]:
    """Return cards with these counts, without suits and aces first."""
    cards: list[Card] = []
    for card, copies in zip(ONE_OF_EACH_VALUE, counts, strict=True):
        cards += [card] * copies
    return tuple(cards)


def ordered_draws(available: Any, max_drawn: int) -> Floats:
    """Return in how many ways 0, 1, ... `max_drawn` cards can be drawn in order from the `available` number of cards.

    These are falling factorials: 4 available gives 1, 4, 4×3, 4×3×2 and so on. An array gains a last axis for them.
    """
    at_start = np.asarray(available, dtype=np.float64)[..., None]
    already_drawn = np.arange(-1, max_drawn)  # the -1 only holds a place for drawing nothing
    left_at_each_draw = np.maximum(at_start - already_drawn, 0.0)
    left_at_each_draw[..., 0] = 1.0  # there is one way to draw nothing
    return left_at_each_draw.cumprod(axis=-1)


def divide_or_zero(part: Any, whole: Any) -> Floats:
    """Return `part / whole`, but zero wherever `whole` is zero or less, as when no card is left to draw."""
    shares: Floats = part / np.where(whole > 0, whole, np.inf)
    return shares


def chance_in_order(drawn: Ints, shoe: Ints) -> Floats:
    """Return, for each row of counts in `drawn`, the chance that those values come next, in one given order."""
    sizes = drawn.sum(axis=1)
    max_drawn = int(sizes.max(initial=0))
    ways_of_any_cards = ordered_draws(shoe.sum(), max_drawn)[sizes]
    return divide_or_zero(ways_in_order(drawn, shoe, max_drawn), ways_of_any_cards)


def ways_in_order(drawn: Ints, shoe: Ints, max_drawn: int) -> Floats:
    """Return, for each row of counts in `drawn`, in how many ways the shoe can deal those values in one given order."""
    ways_by_number = ordered_draws(shoe, max_drawn)  # (values, cards drawn of the value)
    ways_by_value = ways_by_number[VALUE_INDEXES, drawn]  # (rows, values)
    ways: Floats = ways_by_value.prod(axis=1)
    return ways


def share_of_ways_kept(left: Ints, needed: Ints) -> Floats:
    """Return what share of the ways to draw `needed` cards of a value remain, once one of the `left` is taken away."""
    return divide_or_zero(np.maximum(left - needed, 0), left)
