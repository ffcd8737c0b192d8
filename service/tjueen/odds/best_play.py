"""The best play of every hand against one upcard, from the deal on, and what a round so played is worth.

It adds surrender, splits and the peek to the plays that `values` knows. `analysis` averages it over the upcards, and
`chart` sums it up by total. An array "by hand" has an entry for every hand up to 21, as `odds.tree` numbers them.
"""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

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


class SplitValues(NamedTuple):
    """What splitting means to each hand. Every array is by hand."""

    value: Floats  # minus infinity for a hand that may not split
    chance: Floats  # that best play splits it: 0 or 1, except for two tens at a table that splits by rank
    gain: Floats  # of best play over never splitting, on average


class BestPlay:
    """Best play against the upcard of `odds`, whose tree is that of all hands. Every array here is by hand.

    Values are in bets, and minus infinity for a play that is not allowed. `unseen` is the shoe before the upcard.
    """

    def __init__(self, odds: UpcardOdds, unseen: Unseen, suits: SuitChances) -> None:
        self.odds = odds
        self.unseen = unseen
        self.suits = suits
        choices = odds.payoffs.unsplit_choices  # what an unsplit hand may do, and which row of the matrix pays it
        self._matrix = odds.payoff_matrix(suits)
        # The matrix leaves out a dealer blackjack that the peek finds, so this part is added to every play's value.
        self._net_at_peek = odds.net_at_peek(choices.stand_rows[odds.tree.kinds])

        plays = odds.value_plays(choices, self._matrix)
        self.values = {action: value + self._net_at_peek for action, value in plays.by_action().items()}
        self.values[Action.SURRENDER] = self._value_surrenders()
        self._best_unsplit = np.maximum.reduce(list(self.values.values()))
        self.splits = self._value_splits()

        hit_is_best = plays.hit_is_best & (self._best_unsplit == self.values[Action.HIT])  # better than surrender too
        hit_chance = np.where(hit_is_best, 1 - self.splits.chance, 0.0)
        self.reach = self.reach_chances(hit_chance)
        best = self._best_unsplit + self.splits.gain
        dealt = odds.tree.levels[2]  # the hands of two cards
        self.ev = float(self.reach[dealt] @ best[dealt])  # the expected net of a round with this upcard

    def reach_chances(self, hit_chance: Floats | Bools) -> Floats:
        """Return the chance that a round passes through each hand of two cards or more, given how often each hits."""
        tree = self.odds.tree
        is_being_dealt = tree.sizes < 2
        takes_card = np.where(is_being_dealt, 1.0, hit_chance)
        draw_chances = takes_card[:, None] * self.odds.card_chances  # (hands, values)
        return np.where(is_being_dealt, 0.0, tree.sum_paths(0, draw_chances))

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

    def _value_surrenders(self) -> Floats:
        """Return what surrendering is worth to each hand."""
        odds = self.odds
        may_surrender = np.zeros(len(odds.tree.sizes), dtype=bool)
        dealt = odds.tree.levels[2]  # the hands of two cards
        may_surrender[dealt] = [not why_not_surrender(cards, 1, odds.upcard, odds.rules) for cards in _two_card_hands()]
        return np.where(may_surrender, self._value_row(odds.payoffs.surrender_row), -np.inf)

    def _value_splits(self) -> SplitValues:
        """Return what splitting is worth to each pair, and how often and by how much that beats its other plays."""
        odds = self.odds
        hands = len(odds.tree.sizes)
        splits = SplitValues(value=np.full(hands, -np.inf), chance=np.zeros(hands), gain=np.zeros(hands))
        allowed = [card for card in ONE_OF_EACH_VALUE if not why_not_split((card, card), 1, odds.rules)]
        pair_chances = {card: self._pair_chances(card) for card in allowed}
        possible = [card for card in allowed if pair_chances[card]]
        for split in split_pairs(odds, possible, self.suits):
            pair = odds.tree.find(count_values([split.card, split.card]))
            unsplit = self._best_unsplit[pair]
            chances = pair_chances[split.card]
            weighted_value = 0.0
            for unseen_of_rank, chance in chances.items():
                value = split.value(unseen_of_rank) + self._net_at_peek[pair]
                weighted_value += chance * value
                if value > unsplit:
                    splits.chance[pair] += chance
                    splits.gain[pair] += chance * (value - unsplit)
            splits.value[pair] = weighted_value / sum(chances.values())
        return splits

    def _pair_chances(self, card: Card) -> dict[int, float]:
        """Return the chance that two cards of this value may be split, by how many more of their rank are unseen.

        All tens count as one rank, unless the table splits by rank.
        """
        of_value = int(self.odds.shoe[card.value - 1])
        if of_value < 2:
            return {}
        if card.value == TEN and self.odds.rules.split_on != "value":
            return self._same_rank_chances(of_value)
        return {of_value - 2: 1.0}

    def _same_rank_chances(self, unseen_tens: int) -> dict[int, float]:
        """Return the chance that two ten-value cards have the same rank, by how many of that rank are then unseen."""
        copies_by_rank = np.array(self.unseen.ranks)[RANK_VALUES == TEN]
        # A card seen as X, a ten of unknown rank, is still among those copies. So it is counted in here too, and
        # `unseen_of_rank` is then scaled down to the tens that are truly left.
        tens = unseen_tens + self.unseen.tens_seen_as_x
        chances: dict[int, float] = defaultdict(float)
        for copies in copies_by_rank.tolist():
            upcard_has_rank = copies / copies_by_rank.sum() if self.odds.upcard.value == TEN else 0.0
            chance_by_copies_left = {copies: 1 - upcard_has_rank, copies - 1: upcard_has_rank}
            for left, chance in chance_by_copies_left.items():
                if chance and left >= 2:
                    unseen_of_rank = round((left - 2) * (unseen_tens - 2) / max(tens - 2, 1))
                    chances[unseen_of_rank] += chance * left * (left - 1) / (tens * (tens - 1))
        return chances


@cache
def _two_card_hands() -> list[Cards]:
    tree = all_hands()
    return [cards_from_counts(counts) for counts in tree.counts[tree.levels[2]]]
