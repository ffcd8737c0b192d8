"""How resplitting weighs on one split hand.

Cards are exchangeable, so one hand and the dealer may be thought of as drawing first. All that the other hands then
add is the chance that their second cards fall so as to make that many hands.
"""

from collections import Counter
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from tjueen.odds.counting import Floats, falling, ratio

MOST_USED = 40  # more cards than one hand and the dealer can hold together


class SplitSequence(NamedTuple):
    """A run of second cards after which no more splitting happens."""

    orders: int
    pairing: int  # second cards that split a hand again
    others: int  # second cards that did not
    waiting: int  # hands still without a second card when the limit was reached

    @property
    def hands(self) -> int:
        return self.others + self.waiting


@lru_cache
def endings(limit: int) -> tuple[SplitSequence, ...]:
    found = []
    open_runs = Counter({(0, 0): 1})
    while open_runs:
        runs, open_runs = open_runs, Counter()
        for (pairing, others), orders in runs.items():
            waiting = 2 + pairing - others
            if waiting == 0 or 2 + pairing == limit:
                found.append(SplitSequence(orders, pairing, others, waiting))
            else:
                open_runs[pairing + 1, others] += orders
                open_runs[pairing, others + 1] += orders
    return tuple(found)


def hands_chances(limit: int, pairing: int, cards: int) -> list[tuple[int, float]]:
    """How many hands a split ends with, and the chance of it."""
    same, other, any_card = falling([pairing, cards - pairing, cards], 2 * limit)
    return [
        (end.hands, end.orders * same[end.pairing] * other[end.others] / any_card[end.pairing + end.others])
        for end in endings(limit)
    ]


@lru_cache(maxsize=128)
def weights(limit: int, pairing: int, of_value: int, cards: int, *, only_first: bool = False) -> Floats:
    """How many times to count a hand, or `only_first` the first hand, given what it and the dealer used.

    Indexed by whether its second card has the pair's value, by how many cards of that value were used, and by how
    many cards in all. Of the `cards` unseen, `of_value` have the pair's value and `pairing` of those would pair: fewer
    only for tens at a table that splits by rank.
    """
    pairing_left = pairing - np.arange(MOST_USED)[:, None]
    cards_left = cards - np.arange(MOST_USED)
    same, other, any_card = (falling(n, 2 * limit) for n in (pairing_left, cards_left - pairing_left, cards_left))

    def chance(pairs: int, others: int) -> Floats:
        return ratio(same[..., pairs] * other[..., others], any_card[..., pairs + others])

    # By pairing cards used: a hand whose second card paired has to be one of those left waiting.
    paired = np.zeros((MOST_USED, MOST_USED))
    unpaired = np.zeros((MOST_USED, MOST_USED))
    for end in endings(limit):
        # The first hand gets the first second card that does not split it again, if the limit leaves any.
        waiting, others = (not end.others, 1) if only_first else (end.waiting, end.others)
        paired += end.orders * waiting * chance(end.pairing, end.others)
        if end.others:
            unpaired += end.orders * others * chance(end.pairing, end.others - 1)
    unpaired += paired

    share = pairing / of_value if of_value else 0.0
    table = np.zeros((2, MOST_USED, MOST_USED))
    table[0] = _pairing_among(pairing, of_value) @ unpaired
    if share > 0:
        table[1, 1:] += share * _pairing_among(pairing - 1, of_value - 1)[:-1, :-1] @ paired[1:]
    if share < 1 and of_value:
        table[1, 1:] += (1 - share) * _pairing_among(pairing, of_value - 1)[:-1] @ unpaired
    return table


@lru_cache(maxsize=64)
def _pairing_among(pairing: int, of_value: int) -> Floats:
    """For each number of cards of the pair's value, the chance that each number of them are pairing cards."""
    if pairing == of_value:
        return np.eye(MOST_USED)
    chances = np.zeros((MOST_USED, MOST_USED))
    for used in range(min(MOST_USED, of_value + 1)):
        for pairs in range(used + 1):
            chances[used, pairs] = comb(pairing, pairs) * comb(of_value - pairing, used - pairs) / comb(of_value, used)
    return chances
