"""All that can happen to one hand of a split when it is played as the same cards would be unsplit.

The tree has no bust hands, so the hand's net is written as a sum of steps. With its second card it is credited with
the net of a bust. Each later step, such as standing, trades one row of the payoff matrix for another. The steps that
a hand takes add up to the row that pays it, and `splits` weighs each step by its chance.

The tree numbers every hand up to 21. `tree.after` is the hand that one more card of each value makes, or NO_HAND for
a bust. `tree.kinds` gives each hand's index into `choices`, which has the payoff row for each way to finish.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tjueen.engine.play.legality import why_not_hit
from tjueen.engine.table.cards import Card
from tjueen.engine.table.moves import Restriction
from tjueen.odds.counting import TEN_INDEX, VALUE_INDEXES, Bools, Floats, Ints, count_values
from tjueen.odds.payoffs import Choices
from tjueen.odds.tree import NO_HAND, HandTree
from tjueen.odds.values import UpcardOdds

NO_ROW = -1


class Steps(NamedTuple):
    """The steps that a split hand can take. Each array has one entry for each step."""

    hands: Ints  # the hand of the tree that is held at the step
    # (steps, 2): how many orders of drawing lead there. Column 1 counts those whose second card has the pair's value,
    # and column 0 the others.
    orders: Floats
    new_rows: Ints  # the payoff row that the step adds
    old_rows: Ints  # the payoff row that it takes away, or NO_ROW at the second card

    def only(self, kept: Bools) -> "Steps":
        """Return the steps that are marked as kept."""
        return Steps(self.hands[kept], self.orders[kept], self.new_rows[kept], self.old_rows[kept])

    def change_in(self, by_row: Floats) -> Floats:
        """Return, for each step, its new row's entry in `by_row` less its old row's."""
        taken_away = by_row[self.old_rows]
        taken_away[self.old_rows == NO_ROW] = 0.0
        change: Floats = by_row[self.new_rows] - taken_away
        return change


def list_steps(odds: UpcardOdds, cards: Sequence[Card], choices: Choices, matrix: Floats) -> list[Steps]:
    """Return the steps of a split hand that starts with each of the cards."""
    tree = odds.tree
    plays = odds.value_plays(choices, matrix)
    may_draw = np.array([why_not_hit((card, card), 2, odds.rules) is not Restriction.SPLIT_ACE for card in cards])
    starts = [_first_steps(tree, card, choices) for card in cards]
    stopping = _count_orders_to_stop(tree, starts, plays.hit_is_best, may_draw)
    double_is_best = plays.double_is_best

    steps = []
    for index, start in enumerate(starts):
        doubles = double_is_best & may_draw[index]  # by hand
        later = _last_steps(tree, stopping[:, index], doubles, choices, plays.best_double_rows)
        steps.append(_join([start, *later]))
    return steps


def _join(parts: list[Steps]) -> Steps:
    return Steps(
        hands=np.concatenate([part.hands for part in parts]),
        orders=np.concatenate([part.orders for part in parts]),
        new_rows=np.concatenate([part.new_rows for part in parts]),
        old_rows=np.concatenate([part.old_rows for part in parts]),
    )


def _first_steps(tree: HandTree, card: Card, choices: Choices) -> Steps:
    """Return a step for each value that the second card can have."""
    has_pair_value = np.equal(VALUE_INDEXES, card.value - 1)
    return Steps(
        hands=tree.after[tree.find(count_values([card]))],
        orders=np.column_stack([~has_pair_value, has_pair_value]).astype(float),
        new_rows=np.full(len(VALUE_INDEXES), choices.bust_row),
        old_rows=np.full(len(VALUE_INDEXES), NO_ROW),
    )


def _count_orders_to_stop(tree: HandTree, starts: list[Steps], hit_is_best: Bools, may_draw: Bools) -> Floats:
    """Return in how many orders each start reaches each hand and stops hitting there, as (hands + 1, starts, 2).

    The last axis is that of `Steps.orders`, and the spare hand is for NO_HAND. All starts go through the tree
    together, which is far quicker than one by one.
    """
    wants_card = np.append(hit_is_best, False)  # by hand, with the spare
    hits = wants_card[:, None, None] & may_draw[:, None]  # (hands + 1, starts, 1)
    reaching = np.zeros((len(tree.sizes) + 1, len(starts), 2))
    for index, start in enumerate(starts):
        reaching[start.hands, index] = start.orders
    hitting = reaching * hits
    for level in tree.levels:
        if tree.sizes[level.start] <= 2:  # a level is all the hands of one size, and hitting starts at the third card
            continue
        # A hand is reached by a hit from any of the hands that are one card smaller.
        smaller = tree.before[level].T  # (values, hands of the level)
        reaching[level] = hitting[smaller].sum(axis=0)
        hitting[level] = reaching[level] * hits[level]
        if not hitting[level].any():
            break
    stopping: Floats = reaching - hitting
    return stopping


def _last_steps(
    tree: HandTree, orders: Floats, doubles: Bools, choices: Choices, best_double_rows: Ints
) -> list[Steps]:
    """Return the steps that end a hand: standing, doubling, and surviving the double's card.

    By hand, `orders` counts the orders of drawing that stop hitting there, and `doubles` says whether it then doubles.
    A double is first paid as if it drew a ten, which busts if any card does. A card that it survives trades that row
    for the one in `best_double_rows`, where the hand is surrendered if that is allowed and worth more.
    """
    stops = np.flatnonzero(orders[:, 0] + orders[:, 1])  # the hands at which any order stops

    stood = stops[~doubles[stops]]
    stand_rows = choices.stand_rows[tree.kinds[stood]]
    standing = Steps(stood, orders[stood], stand_rows, old_rows=np.full(len(stood), choices.bust_row))

    doubled = stops[doubles[stops]]
    rows_with_ten = choices.double_rows[tree.kinds[doubled], TEN_INDEX]
    doubling = Steps(doubled, orders[doubled], rows_with_ten, old_rows=np.full(len(doubled), choices.bust_row))

    # One entry for each doubled hand and each value that it survives.
    which_double, drawn = np.nonzero(tree.after[doubled] != NO_HAND)
    before = doubled[which_double]
    surviving = Steps(
        hands=tree.after[before, drawn],
        orders=orders[before],
        new_rows=best_double_rows[before, drawn],
        old_rows=rows_with_ten[which_double],
    )
    return [standing, doubling, surviving]
