"""Every set of cards that the dealer can draw to an upcard and then stop, hole card included.

The sets depend on the rules but not on the shoe, so they are listed once. In any shoe, all orders of a set are equally
likely, so its chance is the chance of one order times the number of orders in which the dealer would draw it.

The tree numbers every hand up to 21, and `tree.after` is the hand that one more card of each value makes. A kind of
hand is all the hands that the rules cannot tell apart.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tjueen.engine.table.cards import Card, count
from tjueen.odds.counting import MAX_USED, ONE_OF_EACH_VALUE, VALUE_INDEXES, Floats, Ints, count_values
from tjueen.odds.payoffs import UNLISTED
from tjueen.odds.tree import NO_HAND, all_hands, all_kinds


class DealerSets(NamedTuple):
    """All the sets for one upcard."""

    drawn: Ints  # (sets, values): the counts, without the upcard
    orders: Floats  # by set: in how many orders the dealer can draw it
    kinds: Ints  # by set: the kind of hand that it makes with the upcard, as numbered in `all_kinds`


class SetGroups(NamedTuple):
    """Sets grouped by all that a split has to know of them: how many cards, and how many of the pair's value."""

    of_value: Ints  # by group
    sizes: Ints  # by group
    members: Floats  # (sets, groups): 1 where the set is in the group, and otherwise 0


def blackjack_hole_index(upcard: Card) -> int | None:
    """Return the index of the value that makes blackjack with the upcard, or None if no hole card does."""
    for index, hole in enumerate(ONE_OF_EACH_VALUE):
        total, _ = count((upcard, hole))
        if total == 21:
            return index
    return None


@lru_cache(maxsize=40)
def dealer_sets(upcard_value: int, draws_by_kind: tuple[bool, ...]) -> DealerSets:
    """Return the sets of a dealer who draws to the kinds of hand that `draws_by_kind` marks."""
    tree = all_hands()
    upcard = count_values([ONE_OF_EACH_VALUE[upcard_value - 1]])
    draws = np.array(draws_by_kind)[tree.kinds]  # by hand
    takes_card = np.outer(draws, np.ones(len(VALUE_INDEXES)))  # (hands, values)
    orders = tree.sum_paths(tree.find(upcard), takes_card)  # by hand
    is_reached = orders > 0
    stands = np.flatnonzero(is_reached & ~draws)

    # The tree has no busts. Each is a hand that draws and a last card, and several of those can make the same set.
    goes_bust = (is_reached & draws)[:, None] & (tree.after == NO_HAND)  # (hands, values)
    hands, last_values = np.nonzero(goes_bust)  # both by way to bust
    last_card = last_values[:, None] == VALUE_INDEXES  # (ways to bust, values): the card as counts
    with_last_card = tree.counts[hands] + last_card
    kind_by_way = all_kinds().after[tree.kinds[hands], last_values]
    busts, first_way_by_set, set_by_way = np.unique(with_last_card, axis=0, return_index=True, return_inverse=True)
    bust_orders = np.bincount(set_by_way.ravel(), orders[hands])
    bust_kinds = kind_by_way[first_way_by_set]

    return DealerSets(
        drawn=np.concatenate([tree.counts[stands], busts]) - upcard,
        orders=np.concatenate([orders[stands], bust_orders]),
        kinds=np.concatenate([tree.kinds[stands], bust_kinds]),
    )


class ListedSets:
    """The sets whose chances have to be worked out: those whose outcome has a listed column in the payoff matrix.

    That leaves out blackjack, and what pays as a plain bust. Most sets are such busts, and their chance is what
    remains after the others.
    """

    def __init__(self, upcard_value: int, draws_by_kind: tuple[bool, ...], column_by_kind: tuple[int, ...]) -> None:
        sets = dealer_sets(upcard_value, draws_by_kind)
        columns = np.array(column_by_kind)[sets.kinds]  # by set
        listed = columns != UNLISTED
        self.drawn = sets.drawn[listed]  # (sets, values)
        self.sizes = self.drawn.sum(axis=1)  # by set: its number of cards
        listed_columns = np.arange(max(column_by_kind) + 1)
        is_own_column = columns[listed, None] == listed_columns
        # (sets, listed columns): the set's number of orders in the column of its outcome, and zero in the others
        self.orders = sets.orders[listed, None] * is_own_column
        self._groups: dict[int, SetGroups] = {}

    def groups_for_split(self, pair_index: int) -> SetGroups:
        """Return the sets grouped for a split of the value at this index."""
        if pair_index not in self._groups:
            # Both counts go into one number, so that `unique` can find the sets that agree in both.
            key_by_set = self.drawn[:, pair_index] * MAX_USED + self.sizes
            key_by_group, group_by_set = np.unique(key_by_set, return_inverse=True)
            of_value, sizes = np.divmod(key_by_group, MAX_USED)
            members = np.eye(len(key_by_group))[group_by_set]
            self._groups[pair_index] = SetGroups(of_value, sizes, members)
        return self._groups[pair_index]


listed_sets = lru_cache(maxsize=20)(ListedSets)
