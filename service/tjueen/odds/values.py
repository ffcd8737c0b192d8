"""What standing, hitting and doubling are worth, in bets, for every hand of a tree against one upcard.

Standing is worth the chance of each dealer outcome times the hand's net against it. Hitting is worked out from the
largest hands back to the smallest. The tree has no bust hands, and needs none: what a bust would net is on average the
same before a card is drawn as after. So a draw is worth that net, plus what each surviving hand gains over a bust.

The tree numbers the hands. `tree.after` and `tree.before` are the hands with one card more or fewer of each value, and
`tree.levels` are the hands of each size. `tree.kinds` gives each hand's index into `Choices`, which says what the hand
may do and which row of the payoff matrix then pays it.
"""

from typing import NamedTuple

import numpy as np

from tjueen.engine.play.legality import peeks_under
from tjueen.engine.table.cards import Card
from tjueen.engine.table.moves import Action
from tjueen.odds.counting import (
    MAX_USED,
    TEN_INDEX,
    Bools,
    Floats,
    Ints,
    divide_or_zero,
    ordered_draws,
    share_of_ways_kept,
    ways_in_order,
)
from tjueen.odds.dealer import blackjack_hole_index, listed_sets
from tjueen.odds.payoffs import Choices, Payoffs, SuitChances
from tjueen.odds.tree import NO_HAND, HandTree


class ValuesByHand(NamedTuple):
    """What each play is worth, by hand, with best play afterwards. One that is not allowed is worth minus infinity."""

    stand: Floats
    hit: Floats
    double: Floats
    best_double_rows: Ints  # (hands, values): the payoff row after a double draws the value, rescued if that gains

    @property
    def double_is_best(self) -> Bools:
        return self.double > np.maximum(self.stand, self.hit)

    @property
    def hit_is_best(self) -> Bools:
        best: Bools = (self.hit > self.stand) & ~self.double_is_best
        return best

    def by_action(self) -> dict[Action, Floats]:
        return {Action.HIT: self.hit, Action.STAND: self.stand, Action.DOUBLE: self.double}


def _dot(one: Floats, other: Floats) -> Floats:
    """Return the dot products along the last axis."""
    sums: Floats = np.einsum("...i,...i->...", one, other)
    return sums


class UpcardOdds:
    """The chances that each hand of a tree faces against one upcard: of its next card, and of the dealer's outcome.

    `shoe` is counts by value, without the upcard. It still holds the cards of the tree's hands, the first one's too.
    """

    def __init__(self, tree: HandTree, shoe: Ints, upcard: Card, payoffs: Payoffs) -> None:
        self.tree = tree
        self.shoe = shoe
        self.upcard = upcard
        self.payoffs = payoffs
        self.rules = payoffs.rules
        self.peeked = peeks_under(upcard, self.rules)
        self.dealer_sets = listed_sets(upcard.value, payoffs.dealer_draws_by_kind, payoffs.column_by_kind)
        self.blackjack_hole = blackjack_hole_index(upcard)

        left_of_value = np.maximum(shoe - tree.counts, 0)  # (hands, values)
        left_in_all = shoe.sum() - tree.sizes  # by hand
        # (hands, values): the chance that the next card has the value
        self.card_chances = divide_or_zero(left_of_value, left_in_all[:, None])
        # By hand: the chance that the dealer has blackjack, before any peek.
        self.blackjack_chance = np.zeros(len(tree.sizes))
        if self.blackjack_hole is not None:
            self.blackjack_chance = self.card_chances[:, self.blackjack_hole]
        # (hands, dealer's sets): the ways to draw the set, in one given order, from the cards that the hand leaves
        self.ways, listed = self._count_dealer_draws()
        any_listed = listed @ np.ones(listed.shape[1])  # `@` is quicker than `sum` here
        plain_bust = 1 - self.blackjack_chance - any_listed
        # (hands, columns of the payoff matrix): the chance of each dealer outcome, if the hand takes no more cards
        self.outcome_chances = np.column_stack([listed, plain_bust, self.blackjack_chance])

    def _count_dealer_draws(self) -> tuple[Floats, Floats]:
        """Return, by hand, the ways for the dealer to draw each set of cards, and the chance of each listed outcome.

        The listed outcomes are all but a plain bust and a blackjack. Only the first hand's ways are counted in full.
        Each other hand is a smaller one plus a card, and has a share of that hand's ways.
        """
        tree = self.tree
        sets = self.dealer_sets
        max_drawn = int(sets.sizes.max())

        # By hand: a value that can have been its last card, the hand before that card, and that hand's copies of it.
        hands = np.arange(len(tree.sizes))
        added = (tree.before != NO_HAND).argmax(axis=1)
        smaller = tree.before[hands, added]
        already_held = np.maximum(tree.counts[hands, added] - 1, 0)

        # Many hands end in the same draw: the same value, with as many of it already held.
        draw_keys = added * MAX_USED + already_held
        _, hand_by_draw, draw_by_hand = np.unique(draw_keys, return_index=True, return_inverse=True)
        value_by_draw = added[hand_by_draw]
        left = self.shoe[value_by_draw] - already_held[hand_by_draw]  # by draw: the cards of its value, before it
        needed = sets.drawn.T[value_by_draw]  # (draws, sets): the set's cards of that value
        share_kept = share_of_ways_kept(left[:, None], needed)  # (draws, sets)

        cards_left = self.shoe.sum() - tree.sizes[0] - np.arange(len(tree.levels))  # by level
        chance_per_way = divide_or_zero(1.0, ordered_draws(cards_left, max_drawn))  # (levels, cards drawn)

        ways = np.empty((len(hands), len(sets.drawn)))
        chances = np.empty((len(hands), sets.orders.shape[1]))
        ways[0] = ways_in_order(sets.drawn, self.shoe - tree.counts[0], max_drawn)
        for depth, level in enumerate(tree.levels):
            if depth > 0:
                np.multiply(ways[smaller[level]], share_kept[draw_by_hand[level]], out=ways[level])
            column_chance_per_way = sets.orders * chance_per_way[depth, sets.sizes, None]  # (sets, listed columns)
            chances[level] = ways[level] @ column_chance_per_way
        return ways, chances

    def payoff_matrix(self, suits: SuitChances, *, owes_original_bet: bool = True) -> Floats:
        """Return the net of each finished hand (a row) against each dealer outcome (a column), under this upcard."""
        return self.payoffs.matrix(suits, peeked=self.peeked, owes_original_bet=owes_original_bet)

    def net_at_peek(self, rows: Ints | int) -> Floats:
        """Return, by hand, the part of its value that comes from a blackjack found by the peek.

        `rows` are the payoff rows of the hands as they were dealt. All other values here leave this part out.
        """
        if not self.peeked:
            return np.zeros(len(self.tree.sizes))
        part: Floats = self.blackjack_chance * self.payoffs.peeked_blackjack_nets[rows]
        return part

    def value_plays(self, choices: Choices, matrix: Floats) -> ValuesByHand:
        """Return what each play is worth to hands that have these choices and are paid by this payoff matrix."""
        stand_nets = matrix[choices.stand_rows[self.tree.kinds]]  # (hands, columns)
        stand = _dot(self.outcome_chances, stand_nets)
        bust = self.outcome_chances @ matrix[choices.bust_row]
        double, best_double_rows = self._value_doubles(choices, matrix)
        hit = self._value_hits(choices, np.maximum(stand, double), bust)
        return ValuesByHand(stand, hit, double, best_double_rows)

    def _value_doubles(self, choices: Choices, matrix: Floats) -> tuple[Floats, Ints]:
        """Return what doubling is worth by hand, and the payoff row that it ends in with each value drawn.

        A double is valued as if it drew a ten, which busts if any card does, plus what each surviving card gains.
        """
        tree = self.tree
        hands = np.flatnonzero(choices.may_double[tree.kinds])  # "hands" below are only these
        kinds = tree.kinds[hands]
        after = tree.after[hands]  # (hands, values)
        rows = choices.double_rows[kinds]  # (hands, values)
        nets_with_ten = matrix[rows[:, TEN_INDEX]]  # (hands, columns)
        outcome_chances = self.outcome_chances[after]  # (hands, values, columns)
        if self.rules.double_rescue:  # the doubled hand may be surrendered
            rescue_rows = choices.rescue_rows[kinds]
            rescue_gains = _dot(outcome_chances, matrix[rescue_rows] - matrix[rows])
            rows = np.where(rescue_gains > 0, rescue_rows, rows)
        gains_over_ten = _dot(outcome_chances, matrix[rows] - nets_with_ten[:, None])  # (hands, values)
        gains_over_ten[after == NO_HAND] = 0.0
        value_with_ten = _dot(self.outcome_chances[hands], nets_with_ten)

        double = np.full(len(tree.sizes), -np.inf)
        double[hands] = value_with_ten + _dot(self.card_chances[hands], gains_over_ten)
        best_double_rows = np.zeros_like(tree.after)
        best_double_rows[hands] = rows
        return double, best_double_rows

    def _value_hits(self, choices: Choices, stand_or_double: Floats, bust: Floats) -> Floats:
        """Return what hitting is worth by hand, given the better of the other two plays and what a bust would net."""
        tree = self.tree
        may_hit = choices.may_hit[tree.kinds] & (tree.sizes < self.shoe.sum())
        # Both are gains over a bust, so the spare entry for NO_HAND is zero.
        hit_gain = np.where(may_hit, 0.0, -np.inf)
        best_gain = np.append(stand_or_double - bust, 0.0)
        for level in reversed(tree.levels):
            gain_after_card = best_gain[tree.after[level]]  # (hands of the level, values)
            hit_gain[level] += _dot(self.card_chances[level], gain_after_card)
            np.maximum(best_gain[level], hit_gain[level], out=best_gain[level])
        return hit_gain + bust
