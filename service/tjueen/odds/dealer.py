"""Every way in which the dealer can come to stand. Bust is what remains."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np

from tjueen.engine.cards import Card, Cards, count
from tjueen.engine.dealer import draws_on
from tjueen.engine.rules import Rules
from tjueen.odds.counting import BY_VALUE, Floats, Ints, counted

STANDING_TOTALS = np.arange(17, 22)


class Stands(NamedTuple):
    """The sets of cards that bring one upcard to a standing total, blackjack aside."""

    drawn: Ints  # (sets, values)
    sizes: Ints
    totals: Floats  # (sets, standing totals): in how many orders the set is drawn, under the total that it makes


def blackjack_column(upcard: Card) -> int | None:
    """The value that gives the dealer blackjack, as an index into counts."""
    return next((column for column, hole in enumerate(BY_VALUE) if count((upcard, hole))[0] == 21), None)


@cache
def stands(upcard_value: int, hits_soft_17: bool) -> Stands:
    rules, upcard = Rules(dealer_hits_soft_17=hits_soft_17), BY_VALUE[upcard_value - 1]
    found: list[tuple[Cards, int, int]] = []
    drawing: Counter[Cards] = Counter({(): 1})
    while drawing:
        reached: Counter[Cards] = Counter()
        for drawn, orders in drawing.items():
            for card in BY_VALUE:
                reached[tuple(sorted((*drawn, card)))] += orders
        drawing = Counter()
        for drawn, orders in reached.items():
            total, soft = count((upcard, *drawn))
            if draws_on(total, soft, rules):
                drawing[drawn] = orders
            elif total < 21 or (total == 21 and len(drawn) > 1):
                found.append((drawn, total, orders))
    counts = np.array([counted(drawn) for drawn, _, _ in found])
    totals = np.array([orders * (total == STANDING_TOTALS) for _, total, orders in found], dtype=np.float64)
    return Stands(counts, counts.sum(axis=1), totals)
