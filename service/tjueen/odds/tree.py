"""The hands that can grow from some first cards, laid out level by level for NumPy."""

from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tjueen.engine.cards import Cards, count
from tjueen.engine.legality import Why, why_not_double, why_not_hit
from tjueen.engine.rules import Rules
from tjueen.odds.counting import COLUMNS, PIPS, Bools, Ints, cards_of


class Tree(NamedTuple):
    """Hands up to 21, by number of cards. In `after` and `before`, -1 stands for a hand that is not here."""

    counts: Ints  # (hands, values)
    sizes: Ints
    totals: Ints
    soft: Bools
    kinds: Ints  # hands of one kind share size, total and softness, which is all that the rules look at
    after: Ints  # (hands, values): the hand after one more card
    before: Ints  # (hands, values): the hand without one such card
    levels: list[slice]

    def find(self, counts: tuple[int, ...]) -> int:
        node = 0
        for column, copies in enumerate(counts - self.counts[0]):
            for _ in range(copies):
                node = int(self.after[node, column])
        return node


class Allowed(NamedTuple):
    """By kind of hand."""

    hit: Bools
    double: Bools
    charlie: Bools
    blackjack: Bools


def _levels(sizes: Ints) -> list[slice]:
    starts = np.flatnonzero(np.diff(sizes, prepend=-1, append=-1))
    return [slice(start, stop) for start, stop in pairwise(starts.tolist())]


@cache
def _everything() -> tuple[Tree, list[Cards]]:
    """All hands from the empty one, and an example of each kind."""
    hands = [(0,) * len(PIPS)]
    places = {hands[0]: 0}
    examples: dict[tuple[int, int, bool], Cards] = {}
    values, after = [], []
    for hand in hands:
        cards = cards_of(hand)
        values.append((len(cards), *count(cards)))
        examples.setdefault(values[-1], cards)
        room = 21 - sum(card.value for card in cards)
        grown = [(*hand[:column], hand[column] + 1, *hand[column + 1 :]) for column in range(min(room, len(PIPS)))]
        for child in grown:
            if places.setdefault(child, len(hands)) == len(hands):
                hands.append(child)
        after.append([places[child] for child in grown] + [-1] * (len(PIPS) - len(grown)))
    kinds = {value: kind for kind, value in enumerate(examples)}
    sizes, totals, soft = np.array(values).T
    children = np.array(after)
    parents = np.full((len(hands) + 1, len(PIPS)), -1)
    parents[children, COLUMNS] = np.arange(len(hands))[:, None]
    by_kind = np.array([kinds[value] for value in values])
    everything = Tree(np.array(hands), sizes, totals, soft > 0, by_kind, children, parents[:-1], _levels(sizes))
    return everything, list(examples.values())


@lru_cache(maxsize=128)
def grown_from(root: tuple[int, ...]) -> Tree:
    every, _ = _everything()
    kept = np.flatnonzero((every.counts >= root).all(axis=1))
    places = np.full(len(every.sizes) + 1, -1)
    places[kept] = np.arange(len(kept))
    sizes = every.sizes[kept]
    return Tree(
        every.counts[kept],
        sizes,
        every.totals[kept],
        every.soft[kept],
        every.kinds[kept],
        places[every.after[kept]],
        places[every.before[kept]],
        _levels(sizes),
    )


@lru_cache(maxsize=128)
def allowed(rules: Rules, split: bool) -> Allowed:
    """What the referee lets each kind of hand do. A split ace that gets one card is the caller's to see to."""
    rules, hands = replace(rules, hit_split_aces=True), 2 if split else 1
    _, examples = _everything()
    finishes = [why_not_hit(cards, hands, rules) for cards in examples]
    return Allowed(
        hit=np.array([why is None for why in finishes]),
        double=np.array([len(cards) >= 2 and not why_not_double(cards, hands, rules) for cards in examples]),
        charlie=np.array([why is Why.CHARLIE for why in finishes]),
        blackjack=np.array([why is Why.BLACKJACK for why in finishes]),
    )
