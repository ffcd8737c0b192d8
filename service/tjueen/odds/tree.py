"""Every hand up to 21, numbered and linked to the hands that are one card larger and smaller.

A hand is its counts by value, whatever the order of its cards, and its number indexes every "by hand" array of the
odds. Hands that the rules cannot tell apart are of one kind, so that the engine is asked only once for each kind.
"""

from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tjueen.engine.table.cards import Cards, count
from tjueen.odds.counting import (
    CARD_VALUES,
    ONE_OF_EACH_VALUE,
    VALUE_INDEXES,
    Bools,
    Floats,
    Ints,
    cards_from_counts,
    count_values,
)

# In place of a hand that is bust or otherwise outside the tree. As an index it picks the last entry, so an array by
# hand can be given one spare entry for all such hands.
NO_HAND = -1


class HandTree(NamedTuple):
    """The hands that can grow from hand 0, sorted by their number of cards."""

    counts: Ints  # (hands, values)
    sizes: Ints  # by hand: its number of cards
    totals: Ints  # by hand
    soft: Bools  # by hand
    kinds: Ints  # by hand: the number of its kind
    after: Ints  # (hands, values): the hand with one more card of the value, or NO_HAND
    before: Ints  # (hands, values): the hand with one card fewer of the value, or NO_HAND
    levels: list[slice]  # the hands of each size, smallest first, which NumPy can work on in one go

    def find(self, counts: tuple[int, ...]) -> int:
        """Return the number of the hand with these counts, which has to be in the tree."""
        hand = 0
        for value_index, copies in enumerate(counts - self.counts[0]):
            for _ in range(copies):
                hand = int(self.after[hand, value_index])
        return hand

    def sum_paths(self, start: int, weights: Floats) -> Floats:
        """Return, by hand, the sum over all orders of drawing that lead there from `start` of their weights' product.

        `weights` is (hands, values), for drawing each value to each hand. If they are chances, the sum is the chance
        of reaching the hand. If they are ones and zeros, it is the number of orders.
        """
        reached = np.zeros(len(self.sizes) + 1)
        reached[start] = 1.0
        for level in self.levels:
            passed_on = reached[level, None] * weights[level]  # (hands of the level, values)
            next_hands = self.after[level] % len(reached)  # bincount takes no -1, so NO_HAND becomes the spare entry
            reached += np.bincount(next_hands.ravel(), weights=passed_on.ravel(), minlength=len(reached))
        return reached[:-1]


class Kinds(NamedTuple):
    """The kinds of hand, numbered. Those up to 21 come first, and then the busts, which are in no tree."""

    examples: list[Cards]  # by kind: one hand of it
    after: Ints  # (kinds up to 21, values): the kind with one more card of the value

    @property
    def examples_up_to_21(self) -> list[Cards]:
        return self.examples[: len(self.after)]


class _Kind(NamedTuple):
    """All that the rules can tell about a hand."""

    size: int
    total: int
    soft: bool
    counts: tuple[int, ...] | None  # only for a 21 of three cards, since a bonus such as 6-7-8 names its cards


def _kind_of(cards: Cards) -> _Kind:
    total, soft = count(cards)
    counts = count_values(cards) if total == 21 and len(cards) == 3 else None
    return _Kind(len(cards), total, soft, counts)


def all_hands() -> HandTree:
    """Return the tree that grows from no cards at all."""
    tree, _ = _build_tree_and_kinds()
    return tree


def all_kinds() -> Kinds:
    _, kinds = _build_tree_and_kinds()
    return kinds


@lru_cache(maxsize=128)
def hands_grown_from(root: tuple[int, ...]) -> HandTree:
    """Return the tree of the hands that hold at least the counts in `root`, numbered afresh."""
    whole = all_hands()
    holds_root = (whole.counts >= root).all(axis=1)
    kept = np.flatnonzero(holds_root)
    new_numbers = np.full(len(whole.sizes) + 1, NO_HAND)  # by old number, with a spare entry for NO_HAND
    new_numbers[kept] = np.arange(len(kept))
    return HandTree(
        counts=whole.counts[kept],
        sizes=whole.sizes[kept],
        totals=whole.totals[kept],
        soft=whole.soft[kept],
        kinds=whole.kinds[kept],
        after=new_numbers[whole.after[kept]],
        before=new_numbers[whole.before[kept]],
        levels=_slice_by_size(whole.sizes[kept]),
    )


@cache
def _build_tree_and_kinds() -> tuple[HandTree, Kinds]:
    counts, after = _list_hands()
    before = np.full((len(counts) + 1, len(CARD_VALUES)), NO_HAND)  # the spare row takes what is written for busts
    hand_numbers = np.arange(len(counts))
    before[after, VALUE_INDEXES] = hand_numbers[:, None]  # each link of `after`, turned around

    hands = [cards_from_counts(hand) for hand in counts]
    kind_by_hand = [_kind_of(cards) for cards in hands]
    kinds, numbers = _number_kinds(hands, kind_by_hand)
    sizes = np.array([kind.size for kind in kind_by_hand])
    tree = HandTree(
        counts=np.array(counts),
        sizes=sizes,
        totals=np.array([kind.total for kind in kind_by_hand]),
        soft=np.array([kind.soft for kind in kind_by_hand], dtype=bool),
        kinds=np.array([numbers[kind] for kind in kind_by_hand]),
        after=after,
        before=before[:-1],
        levels=_slice_by_size(sizes),
    )
    return tree, kinds


def _list_hands() -> tuple[list[tuple[int, ...]], Ints]:
    """Return the counts of every hand up to 21, smallest first, and the `after` matrix that links them."""
    values = CARD_VALUES.tolist()
    hands = [count_values(())]
    numbers = {hands[0]: 0}
    after = []
    for hand in hands:  # the list grows while it is read, which makes this a breadth-first search
        points_left = 21 - sum(copies * value for copies, value in zip(hand, values, strict=True))
        next_hands = [NO_HAND] * len(values)
        for index in range(min(points_left, len(values))):  # the values that do not bust it
            larger = (*hand[:index], hand[index] + 1, *hand[index + 1 :])
            if larger not in numbers:
                numbers[larger] = len(hands)
                hands.append(larger)
            next_hands[index] = numbers[larger]
        after.append(next_hands)
    return hands, np.array(after)


def _number_kinds(hands: list[Cards], kind_by_hand: list[_Kind]) -> tuple[Kinds, dict[_Kind, int]]:
    """Return the kinds of these hands and of the busts that one more card makes, and the number given to each kind."""
    examples: dict[_Kind, Cards] = {}
    for kind, cards in zip(kind_by_hand, hands, strict=True):
        examples.setdefault(kind, cards)
    numbers = {kind: number for number, kind in enumerate(examples)}
    up_to_21 = list(examples.values())
    after = np.zeros((len(up_to_21), len(CARD_VALUES)), dtype=np.intp)
    for number, cards in enumerate(up_to_21):
        for index, card in enumerate(ONE_OF_EACH_VALUE):
            larger = (*cards, card)
            kind = _kind_of(larger)
            if kind not in numbers:  # a new kind of bust
                numbers[kind] = len(numbers)
                examples[kind] = larger
            after[number, index] = numbers[kind]
    return Kinds(list(examples.values()), after), numbers


def _slice_by_size(sizes: Ints) -> list[slice]:
    """Return a slice for each run of equal sizes."""
    changes = np.diff(sizes, prepend=-1, append=-1)  # no hand has size -1, so both ends count as changes
    boundaries = np.flatnonzero(changes).tolist()
    return [slice(start, stop) for start, stop in pairwise(boundaries)]
