"""What standing, hitting and doubling are worth, for every hand of a tree against one upcard.

Bust hands are in no tree, and need not be. What a bust would net is on average the same before a card is drawn as
after, so a draw is worth that, plus what each hand that survives it gains over a bust.
"""

from typing import NamedTuple

import numpy as np

from tjueen.engine.play.legality import peeks_under
from tjueen.engine.table.cards import Card
from tjueen.odds.counting import COLUMNS, Bools, Floats, Ints, falling, ratio
from tjueen.odds.dealer import blackjack_column, listed_draws
from tjueen.odds.payoffs import Choices, Payoffs
from tjueen.odds.tree import Tree


class Plays(NamedTuple):
    """By hand. A play that is not allowed is worth minus infinity."""

    stand: Floats
    hit: Floats
    double: Floats
    after_double: Ints  # (hands, values): the row that pays it, rescued where that is worth more

    @property
    def doubles(self) -> Bools:
        return self.double > np.maximum(self.stand, self.hit)

    @property
    def hits(self) -> Bools:
        hits: Bools = (self.hit > self.stand) & ~self.doubles
        return hits


def _dot(one: Floats, other: Floats) -> Floats:
    """Along the last axis."""
    sums: Floats = np.einsum("...i,...i->...", one, other)
    return sums


class UpcardOdds:
    """The hands of a tree against one upcard. `shoe` still holds the tree's own cards."""

    def __init__(self, tree: Tree, shoe: Ints, upcard: Card, payoffs: Payoffs) -> None:
        self.tree, self.shoe, self.upcard, self.payoffs, self.rules = tree, shoe, upcard, payoffs, payoffs.rules
        self.peeked = peeks_under(upcard, self.rules)
        self.dealer = listed_draws(upcard.value, payoffs.dealer_draws, payoffs.column_of)
        self.hole = blackjack_column(upcard)

        # (hands, values): the chance of each next card
        self.draws = ratio(np.maximum(shoe - tree.counts, 0), (shoe.sum() - tree.sizes)[:, None])
        self.risk = np.zeros(len(tree.sizes)) if self.hole is None else self.draws[:, self.hole]
        self.ways, listed = self._dealer_draws()
        # (hands, the payoffs' columns): the chance of each
        self.ends = np.column_stack([listed, 1 - self.risk - listed @ np.ones(listed.shape[1]), self.risk])

    def _dealer_draws(self) -> tuple[Floats, Floats]:
        """For each hand: the ways to pick each of the dealer's sets from what is left, and each column's chance."""
        tree, shoe, dealer = self.tree, self.shoe, self.dealer
        most = int(dealer.sizes.max())
        # Taking one more card of a value scales a hand's row by one row of this table.
        left = shoe[:, None] - np.arange(tree.counts.max())
        scales = ratio(np.maximum(left[:, :, None] - dealer.drawn.T[:, None, :], 0), left[:, :, None])
        added = (tree.before >= 0).argmax(axis=1)
        hands = np.arange(len(added))
        parents, held = tree.before[hands, added], tree.counts[hands, added] - 1
        per_order = ratio(1.0, falling(shoe.sum() - tree.sizes[0] - np.arange(len(tree.levels)), most))

        ways = np.empty((len(hands), len(dealer.drawn)))
        ends = np.empty((len(hands), dealer.orders.shape[1]))
        ways[0] = falling(shoe - tree.counts[0], most)[COLUMNS, dealer.drawn].prod(axis=1)
        for depth, level in enumerate(tree.levels):
            if depth:
                np.multiply(ways[parents[level]], scales[added[level], held[level]], out=ways[level])
            ends[level] = ways[level] @ (dealer.orders * per_order[depth, dealer.sizes, None])
        return ways, ends

    def table(self, suits: dict[int, Floats], *, owes_original_bet: bool = True) -> Floats:
        return self.payoffs.table(suits, peeked=self.peeked, owes_original_bet=owes_original_bet)

    def lost_to_peek(self, rows: Ints | int) -> Floats:
        """By hand, the part of its value that comes of a blackjack which the peek shows. The rest leaves that out."""
        part: Floats = self.risk * self.payoffs.after_peek[rows] * self.peeked
        return part

    def plays(self, choices: Choices, table: Floats) -> Plays:
        tree, kinds = self.tree, self.tree.kinds
        stand, bust = _dot(self.ends, table[choices.stood[kinds]]), self.ends @ table[choices.bust]

        double = np.full(len(kinds), -np.inf)
        hands = np.flatnonzero(choices.may_double[kinds])
        after, rows, rescued = tree.after[hands], choices.doubled[kinds[hands]], choices.rescued[kinds[hands]]
        with_a_ten = table[rows[:, -1]]  # a bust, if any card can bust the hand
        ends = self.ends[after]
        after_double = np.zeros_like(tree.after)
        if self.rules.double_rescue:
            rows = np.where(_dot(ends, table[rescued] - table[rows]) > 0, rescued, rows)
        after_double[hands] = rows
        gains = _dot(ends, table[rows] - with_a_ten[:, None]) * (after >= 0)
        double[hands] = _dot(self.ends[hands], with_a_ten) + _dot(self.draws[hands], gains)

        hit = np.where(choices.may_hit[kinds] & (tree.sizes < self.shoe.sum()), 0.0, -np.inf)
        gain = np.append(np.maximum(stand, double) - bust, 0.0)
        for level in reversed(tree.levels):
            hit[level] += _dot(self.draws[level], gain[tree.after[level]])
            np.maximum(gain[level], hit[level], out=gain[level])
        return Plays(stand, hit + bust, double, after_double)
