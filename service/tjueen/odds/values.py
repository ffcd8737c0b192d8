"""What standing, hitting and doubling are worth, for every hand of a tree against one upcard.

Values always include the risk of a dealer blackjack. A peek only limits what that blackjack takes, so the value after
a peek follows by taking that part out again.
"""

from typing import NamedTuple

import numpy as np

from tjueen.engine.cards import Card
from tjueen.engine.legality import peeked
from tjueen.engine.money import odds
from tjueen.engine.rules import Rules
from tjueen.odds.counting import COLUMNS, Bools, Floats, Ints, falling, ratio
from tjueen.odds.dealer import STANDING_TOTALS, blackjack_column, stands
from tjueen.odds.tree import Allowed, Tree, allowed


class Exposure(NamedTuple):
    """What a hand loses to a dealer blackjack, in bets: undoubled, then doubled."""

    standing: tuple[int, int]
    bust: tuple[int, int]


class Plays(NamedTuple):
    """By hand. A play that is not allowed is worth minus infinity."""

    stand: Floats
    hit: Floats
    double: Floats
    best: Floats

    @property
    def doubles(self) -> Bools:
        return self.double > np.maximum(self.stand, self.hit)

    @property
    def hits(self) -> Bools:
        hits: Bools = (self.hit > self.stand) & ~self.doubles
        return hits


def pays(text: str) -> float:
    won, staked = odds(text)
    return won / staked


def _row_sums(rows: Floats) -> Floats:
    return rows @ np.ones(rows.shape[1])  # several times quicker than `sum` on short rows


class Duel:
    """The hands of a tree against one upcard. `shoe` still holds the tree's own cards."""

    def __init__(self, tree: Tree, shoe: Ints, upcard: Card, rules: Rules) -> None:
        self.tree, self.shoe, self.upcard, self.rules = tree, shoe, upcard, rules
        self.peeked = peeked(upcard, rules)
        self.takes = "original_bet" if self.peeked else rules.dealer_blackjack_takes
        self.stands = stands(upcard.value, rules.dealer_hits_soft_17)
        self.hole = blackjack_column(upcard)

        left = np.maximum(shoe - tree.counts, 0)
        cards_left = shoe.sum() - tree.sizes
        self.draws = ratio(left, cards_left[:, None])  # (hands, values): the chance of each next card
        self.risk = np.zeros(len(left))  # the chance of a dealer blackjack
        self.risk_after = np.zeros_like(self.draws)  # the same after each next card
        if self.hole is not None:
            self.risk = self.draws[:, self.hole]
            self.risk_after = ratio(left[:, [self.hole]] - (self.hole == COLUMNS), cards_left[:, None] - 1)
        self.ways, self.ends = self._dealer_draws()

        totals = np.arange(22)[:, None]
        result = np.sign(totals - STANDING_TOTALS) - (totals == STANDING_TOTALS) * np.isin(
            totals, rules.dealer_wins_ties
        )
        self.shortfall = result - 1.0  # (player totals, standing totals): how far short of a win the hand falls
        self.costs = self.shortfall @ self.stands.totals.T  # the same by the dealer's set, times its draw orders

    def _dealer_draws(self) -> tuple[Floats, Floats]:
        """For each hand: the ways to pick each of the dealer's sets from what is left, and the chance of each total."""
        tree, shoe, (drawn, sizes, totals) = self.tree, self.shoe, self.stands
        most = int(sizes.max())
        # Taking one more card of a value scales a hand's row by one row of this table.
        left = shoe[:, None] - np.arange(tree.counts.max())
        scales = ratio(np.maximum(left[:, :, None] - drawn.T[:, None, :], 0), left[:, :, None])
        added = (tree.before >= 0).argmax(axis=1)
        hands = np.arange(len(added))
        parents, held = tree.before[hands, added], tree.counts[hands, added] - 1
        per_order = ratio(1.0, falling(shoe.sum() - tree.sizes[0] - np.arange(len(tree.levels)), most))

        ways = np.empty((len(hands), len(drawn)))
        ends = np.empty((len(hands), len(STANDING_TOTALS)))
        ways[0] = falling(shoe - tree.counts[0], most)[COLUMNS, drawn].prod(axis=1)
        for depth, level in enumerate(tree.levels):
            if depth:
                np.multiply(ways[parents[level]], scales[added[level], held[level]], out=ways[level])
            ends[level] = ways[level] @ (totals * per_order[depth, sizes, None])
        return ways, ends

    def exposure(self, *, bears_bet: bool) -> Exposure:
        """`bears_bet`: whether the hand is the one to lose the bet, where only one does."""
        bet = int(bears_bet)
        return {
            "all_bets": Exposure((1, 2), (1, 2)),
            "original_bet": Exposure((bet, bet), (bet, bet)),
            "busted_plus_one": Exposure((bet, bet), (1, 2)),
            "busted_plus_one_per_hand": Exposure((1, 1), (1, 2)),
        }[self.takes]

    def sure_win(self, may: Allowed) -> Floats:
        """By hand, what a blackjack or a Charlie wins unless the dealer has blackjack. Zero for other hands."""
        by_kind = may.blackjack * pays(self.rules.blackjack_pays) + may.charlie * pays(self.rules.charlie_pays)
        wins: Floats = by_kind[self.tree.kinds]
        return wins

    def blackjack_tie(self) -> float:
        return {"push": 0.0, "player": pays(self.rules.blackjack_pays), "dealer": -1.0}[self.rules.blackjack_tie]

    def surrender(self) -> Floats:
        return -0.5 - 0.5 * self.risk * (self.rules.surrender == "late")

    def plays(self, *, split: bool, bears_bet: bool = True) -> Plays:
        tree, may, lost = self.tree, allowed(self.rules, split), self.exposure(bears_bet=bears_bet)
        safe, sure_win = 1 - self.risk, self.sure_win(may)
        compared = safe + _row_sums(self.ends * self.shortfall[tree.totals])
        won = np.where(sure_win > 0, sure_win * safe, compared)
        stand = won + self.risk * np.where(may.blackjack[tree.kinds], self.blackjack_tie(), -lost.standing[0])

        busting = self.draws * (tree.after < 0)
        busts, busts_to_blackjack = _row_sums(busting), _row_sums(busting * self.risk_after)
        doubled = np.append(2 * won - self.risk * lost.standing[1], 0.0)
        double = _row_sums(self.draws * doubled[tree.after]) - 2 * busts + (2 - lost.bust[1]) * busts_to_blackjack
        double[~may.double[tree.kinds]] = -np.inf

        hit = np.where(may.hit[tree.kinds], (1 - lost.bust[0]) * busts_to_blackjack - busts, -np.inf)
        hit[tree.sizes >= self.shoe.sum()] = -np.inf  # the shoe is empty
        best = np.append(np.maximum(stand, double), 0.0)
        for level in reversed(tree.levels):
            hit[level] += _row_sums(self.draws[level] * best[tree.after[level]])
            np.maximum(best[level], hit[level], out=best[level])
        return Plays(stand, hit, double, best[:-1])
