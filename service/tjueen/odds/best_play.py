"""The best play of every hand against one upcard, from the deal on, and what a round so played is worth.

It adds surrender, splits and the peek to the plays that `values` knows. `analysis` averages it over the upcards, and
`chart` sums it up by total.
"""

from collections import defaultdict
from functools import cache

import numpy as np

from tjueen.engine.play.legality import why_not_even_money, why_not_split, why_not_surrender
from tjueen.engine.table.cards import BLACKJACK, TEN, Card, Cards
from tjueen.engine.table.moves import Action
from tjueen.odds.counting import ONE_OF_EACH_VALUE, Bools, Floats, cards_from_counts, count_values
from tjueen.odds.payoffs import SuitChances
from tjueen.odds.questions import Unseen
from tjueen.odds.splits import split_pairs
from tjueen.odds.suits import RANK_VALUES
from tjueen.odds.tree import all_hands
from tjueen.odds.values import UpcardOdds


class BestPlay:
    """Best play against the upcard of `odds`, whose tree is that of all hands. Every array here is by hand.

    Values are in bets, and minus infinity for a play that is not allowed. `unseen` is the shoe before the upcard.
    """

    def __init__(self, odds: UpcardOdds, unseen: Unseen, suits: SuitChances) -> None:
        self.odds, self.unseen, self.suits = odds, unseen, suits
        tree, payoffs = odds.tree, odds.payoffs
        dealt = tree.levels[2]  # the hands of two cards
        self._matrix = odds.payoff_matrix(suits)
        self._net_at_peek = odds.net_at_peek(payoffs.unsplit_choices.stand_rows[tree.kinds])
        plays = odds.value_plays(payoffs.unsplit_choices, self._matrix)

        may_surrender = np.zeros(len(tree.sizes), dtype=bool)
        may_surrender[dealt] = [not why_not_surrender(cards, 1, odds.upcard, odds.rules) for cards in _two_card_hands()]
        self.values = {action: value + self._net_at_peek for action, value in plays.by_action().items()}
        self.values[Action.SURRENDER] = np.where(may_surrender, self._value_row(payoffs.surrender_row), -np.inf)
        self._best_unsplit = np.maximum.reduce(list(self.values.values()))
        self.split_values, self.split_chance, split_gain = self._value_splits()

        hit_is_best = plays.hit_is_best & (self._best_unsplit == self.values[Action.HIT])  # better than surrender too
        self.reach = self.reach_chances(hit_is_best * (1 - self.split_chance))
        # The expected net of a round with this upcard.
        self.ev = float(self.reach[dealt] @ (self._best_unsplit + split_gain)[dealt])

    def reach_chances(self, hit_chance: Floats | Bools) -> Floats:
        """Return the chance that a round passes through each hand of two cards or more, given how often each hits."""
        tree = self.odds.tree
        takes_card = np.where(tree.sizes < 2, 1.0, hit_chance)
        return tree.sum_paths(0, takes_card[:, None] * self.odds.card_chances) * (tree.sizes >= 2)

    def even_money_gain(self) -> float:
        """Return what `ev` would gain if a blackjack took even money whenever that is worth more than declining."""
        odds = self.odds
        if why_not_even_money(BLACKJACK, 1, odds.upcard, odds.rules):
            return 0.0
        blackjack = odds.tree.find(count_values(BLACKJACK))
        gain = self._value_row(odds.payoffs.even_money_row)[blackjack] - self._best_unsplit[blackjack]
        return float(self.reach[blackjack] * max(gain, 0.0))

    def _value_row(self, row: int) -> Floats:
        """Return what each hand is worth if it takes no card and this row of the payoff matrix pays it."""
        values: Floats = self.odds.outcome_chances @ self._matrix[row] + self.odds.net_at_peek(row)
        return values

    def _value_splits(self) -> tuple[Floats, Floats, Floats]:
        """Return what a split is worth, the chance that the hand splits, and its average gain over not splitting.

        The chance is 0 or 1, except for two tens at a table that splits by rank.
        """
        odds, unsplit = self.odds, self._best_unsplit
        values, chances, gains = np.full(len(unsplit), -np.inf), np.zeros(len(unsplit)), np.zeros(len(unsplit))
        allowed = [card for card in ONE_OF_EACH_VALUE if not why_not_split((card, card), 1, odds.rules)]
        pair_chances = {card: self._pair_chances(card) for card in allowed}
        for split in split_pairs(odds, [card for card in allowed if pair_chances[card]], self.suits):
            pair = odds.tree.find(count_values([split.card] * 2))
            cases = [
                (chance, split.value(unseen_of_rank) + self._net_at_peek[pair])
                for unseen_of_rank, chance in pair_chances[split.card].items()
            ]
            values[pair] = sum(chance * ev for chance, ev in cases) / sum(chance for chance, _ in cases)
            chances[pair] = sum(chance for chance, ev in cases if ev > unsplit[pair])
            gains[pair] = sum(chance * max(ev - unsplit[pair], 0.0) for chance, ev in cases)
        return values, chances, gains

    def _pair_chances(self, card: Card) -> dict[int, float]:
        """Return the chance that two cards of this value are a pair, by how many unseen cards would then pair too."""
        of_value = int(self.odds.shoe[card.value - 1])
        if of_value < 2:
            return {}
        if card.value == TEN and self.odds.rules.split_on != "value":
            return self._same_rank_chances(of_value)
        return {of_value - 2: 1.0}

    def _same_rank_chances(self, unseen_tens: int) -> dict[int, float]:
        """Return the chance that two ten-value cards have the same rank, by how many of that rank are then unseen."""
        copies_by_rank = np.array(self.unseen.ranks)[RANK_VALUES == TEN]
        # A card seen as X is gone from no rank in particular. So it is counted in here, and then thins all ranks alike.
        tens = unseen_tens + self.unseen.tens_seen_as_x
        chances: dict[int, float] = defaultdict(float)
        for copies in copies_by_rank.tolist():
            upcard_has_rank = copies / copies_by_rank.sum() if self.odds.upcard.value == TEN else 0.0
            for left, chance in ((copies, 1 - upcard_has_rank), (copies - 1, upcard_has_rank)):
                if chance and left >= 2:
                    unseen_of_rank = round((left - 2) * (unseen_tens - 2) / max(tens - 2, 1))
                    chances[unseen_of_rank] += chance * left * (left - 1) / (tens * (tens - 1))
        return chances


@cache
def _two_card_hands() -> list[Cards]:
    tree = all_hands()
    return [cards_from_counts(counts) for counts in tree.counts[tree.levels[2]]]
