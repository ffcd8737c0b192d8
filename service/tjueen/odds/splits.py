"""What a split is worth, in bets, with each hand played as the same cards would be played unsplit.

Only one hand is worked out, as a sum over its steps (see `split_steps`). The others enter through weights (see
`resplits`), which say how many of the split's hands that one stands for. An array of weights has three axes: whether
the hand's second card has the pair's value, how many cards of that value it and the dealer used, and how many in all.

A step, such as standing, changes what the hand nets against each outcome of the dealer. Those outcomes are the columns
of `nets`: first the listed ones, which are all that pay unlike a plain bust, then a plain bust, and last a blackjack.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tjueen.engine.play.legality import is_free_split, why_not_split
from tjueen.engine.table.cards import Card
from tjueen.engine.table.rules import Rules
from tjueen.odds.counting import (
    MAX_USED,
    Floats,
    Ints,
    chance_in_order,
    count_values,
    divide_or_zero,
    ordered_draws,
    share_of_ways_kept,
)
from tjueen.odds.payoffs import DEALER_BLACKJACK, PLAIN_BUST, Choices, SuitChances
from tjueen.odds.resplits import hand_count_chances, hand_weights
from tjueen.odds.split_steps import NO_ROW, Steps, list_steps
from tjueen.odds.values import UpcardOdds


def max_split_hands(card: Card, hands_in_box: int, rules: Rules) -> int:
    """Return how many hands a pair of this card can become, when it is one of `hands_in_box`."""
    other_hands = hands_in_box - 1
    hands = 2
    while not why_not_split((card, card), other_hands + hands, rules):
        hands += 1
    return hands


class SplitHand:
    """One hand of a split pair against an upcard. The shoe of `odds` still holds both cards of the pair."""

    def __init__(self, odds: UpcardOdds, card: Card, steps: Steps, matrix: Floats) -> None:
        self.odds = odds
        self.card = card
        self.pair_index = card.value - 1
        first_card = np.array(count_values([card]))
        self.unseen = odds.shoe - 2 * first_card  # counts by value

        # Steps that this shoe cannot deal are dropped, and the arrays below have an entry for each that is left.
        drawn = odds.tree.counts[steps.hands] - first_card  # (steps, values)
        chance_of_one_order = chance_in_order(drawn, self.unseen)
        possible = chance_of_one_order > 0
        steps = steps.only(possible)
        drawn = drawn[possible]

        # (2, steps): the chance of the step, by whether the second card has the pair's value
        self.chances = steps.orders.T * chance_of_one_order[possible]
        self.drawn_of_value = drawn[:, self.pair_index]
        self.drawn_in_all = drawn.sum(axis=1)
        self.is_first_step = steps.old_rows == NO_ROW
        self.nets = steps.change_in(matrix)  # (steps, dealer outcomes)
        # 1 if the step lets the hand be the one that loses the original bet, -1 if it ends that, and otherwise 0.
        self.loses_original_bet = steps.change_in(odds.payoffs.loses_original_bet.astype(float))

        self.blackjack_chance = np.zeros(len(steps.hands))  # the dealer's
        hole = odds.blackjack_hole  # the index of the value that makes blackjack with the upcard
        if hole is not None:
            cards_left = self.unseen.sum() - self.drawn_in_all
            self.blackjack_chance = divide_or_zero(self.unseen[hole] - drawn[:, hole], cards_left)
        self.gain_over_plain_bust = self._sum_listed_outcomes(steps.hands)

    def value(self, weights: Floats) -> float:
        """Return the expected net of all the hands that the weights count.

        A dealer without blackjack is first taken to bust, and `gain_over_plain_bust` then corrects that.
        """
        step_weights = weights[:, self.drawn_of_value, self.drawn_in_all]  # (2, steps)
        in_all = (self.chances * step_weights).sum(axis=0)  # by step: the weighted chance that the hand takes it
        with_blackjack = self._weigh_blackjack(weights)
        against_bust = (in_all - with_blackjack) @ self.nets[:, PLAIN_BUST]
        against_blackjack = with_blackjack @ self.nets[:, DEALER_BLACKJACK]
        correction = np.vdot(weights, self.gain_over_plain_bust)
        return float(against_bust + against_blackjack + correction)

    def original_bet_loss(self, weights: Floats, max_hands: int, pairing_cards: int) -> float:
        """Return the chance that a dealer blackjack, found after the play, takes the one original bet of the box.

        It does unless every hand is exempt, as a bust hand can be. The chance of that is estimated as if the hands
        were independent.
        """
        hole = self.odds.blackjack_hole
        if hole is None or self.odds.peeked:  # no hole card makes blackjack, or the peek would have found it
            return 0.0
        cards = int(self.unseen.sum())
        with_blackjack = self._weigh_blackjack(weights)
        hands_that_can_lose = with_blackjack @ self.loses_original_bet
        hands_in_all = with_blackjack @ self.is_first_step
        exempt = 1 - divide_or_zero(hands_that_can_lose, hands_in_all)
        all_exempt = sum(
            chance * exempt**hands for hands, chance in hand_count_chances(max_hands, pairing_cards, cards)
        )
        return float(self.unseen[hole] / cards * (1 - all_exempt))

    def _weigh_blackjack(self, weights: Floats) -> Floats:
        """Return, by step, the weighted chance that the hand takes the step and the dealer has blackjack."""
        # The hole card is one more card drawn, and may be one more of the pair's value.
        drawn_of_value = self.drawn_of_value
        if self.odds.blackjack_hole == self.pair_index:
            drawn_of_value = drawn_of_value + 1
        step_weights = weights[:, drawn_of_value, self.drawn_in_all + 1]  # (2, steps)
        chances: Floats = (self.chances * step_weights).sum(axis=0) * self.blackjack_chance
        return chances

    def _sum_listed_outcomes(self, hands: Ints) -> Floats:
        """Return what the hand expects to gain, or lose, because the dealer ends otherwise than in a plain bust.

        It is summed over the steps and the dealer's sets of cards, but kept apart along the axes of the weights.
        `hands` is the hand of the tree at each step.
        """
        sets = self.odds.dealer_sets
        groups = sets.groups_for_split(self.pair_index)  # of sets that agree in size and in cards of the pair's value
        differences = self.nets[:, :PLAIN_BUST] - self.nets[:, [PLAIN_BUST]]  # (steps, listed outcomes)
        steps = np.flatnonzero(differences.any(axis=1))  # the others gain nothing
        of_value = self.drawn_of_value[steps, None]
        in_all = self.drawn_in_all[steps, None]

        by_set = self.odds.ways[hands[steps]]  # (steps, sets): the ways to draw the set in one given order
        by_set *= differences[steps] @ sets.orders.T  # times its number of orders, and what its outcome gains
        gains = by_set @ groups.members  # (steps, groups)
        # The ways were counted with the pair's other card in the shoe. Take it out, and turn the ways into chances.
        left = self.unseen[self.pair_index] + 1 - of_value
        chance_per_way = _chance_per_way(int(self.unseen.sum()))[in_all, groups.sizes]  # (steps, groups)
        gains *= share_of_ways_kept(left, groups.of_value) * chance_per_way

        # Add each gain to the cell for what the hand and the dealer drew together. Flat indexes add up as counts do.
        hand_cells = of_value * MAX_USED + in_all
        dealer_cells = groups.of_value * MAX_USED + groups.sizes
        cells = (hand_cells + dealer_cells).ravel()
        sums = []
        for chances in self.chances:  # first with a second card of another value, and then with one of the pair's
            expected_gains = gains * chances[steps, None]
            sums.append(np.bincount(cells, weights=expected_gains.ravel(), minlength=MAX_USED**2))
        return np.reshape(sums, (2, MAX_USED, MAX_USED))


class Split(NamedTuple):
    """A split pair. Its first hand and the later ones are the same object, unless the house stakes only the later."""

    first: SplitHand
    later: SplitHand
    owes_original_bet: bool  # a dealer blackjack can still take that bet, and neither hand's value has that loss

    @property
    def card(self) -> Card:
        return self.first.card

    def value(self, unseen_of_rank: int, *, hands_in_box: int = 1) -> float:
        """Return the net of all the hands, for the better of never resplitting and resplitting whenever allowed.

        `unseen_of_rank` is how many unseen cards have the pair's rank, which matters if pairs go by rank.
        """
        rules = self.first.odds.rules
        unseen_of_value = int(self.first.unseen[self.first.pair_index])
        pairing_cards = unseen_of_rank if rules.split_on == "rank" else unseen_of_value
        limits = {2, max_split_hands(self.card, hands_in_box, rules)}
        return max(self._value_up_to(max_hands, pairing_cards) for max_hands in limits)

    def _value_up_to(self, max_hands: int, pairing_cards: int) -> float:
        """Return the net of all the hands, for a player who resplits whenever there are fewer than `max_hands`."""
        first, later = self.first, self.later
        of_value = int(first.unseen[first.pair_index])
        cards = int(first.unseen.sum())
        weights = hand_weights(max_hands, pairing_cards, of_value, cards)
        if first is not later:
            first_weights = hand_weights(max_hands, pairing_cards, of_value, cards, only_first=True)
            return first.value(first_weights) + later.value(weights - first_weights)
        if self.owes_original_bet:
            return first.value(weights) - first.original_bet_loss(weights, max_hands, pairing_cards)
        return first.value(weights)


def split_pairs(
    odds: UpcardOdds,
    cards: Sequence[Card],
    suits: SuitChances,
    *,
    owes_original_bet: bool = True,
    already_free: bool = False,
) -> list[Split]:
    """Return the split of a pair of each of the cards, with the free splits last.

    `owes_original_bet` is false if an earlier hand of the box would lose that bet to a dealer blackjack.
    `already_free` is true if the house staked the hand that is being split.
    """

    def play(first_cards: list[Card], choices: Choices | None, *, owes: bool) -> list[SplitHand]:
        """Return a split hand for each of the first cards."""
        if not first_cards or choices is None:
            return []
        matrix = odds.payoff_matrix(suits, owes_original_bet=owes)
        all_steps = list_steps(odds, first_cards, choices, matrix)
        return [SplitHand(odds, card, steps, matrix) for card, steps in zip(first_cards, all_steps, strict=True)]

    payoffs = odds.payoffs
    free_cards = [card for card in cards if is_free_split(card, odds.rules)]
    paid_cards = [card for card in cards if card not in free_cards]

    # Where the player stakes every hand, none is charged with the original bet. `Split` charges it once for them all.
    paid = [Split(hand, hand, owes_original_bet) for hand in play(paid_cards, payoffs.split_choices, owes=False)]

    # In a free split only the first hand can have a bet to lose.
    later_hands = play(free_cards, payoffs.free_choices, owes=False)
    first_hands = later_hands if already_free else play(free_cards, payoffs.split_choices, owes=owes_original_bet)
    free = [Split(first, later, owes_original_bet=False) for first, later in zip(first_hands, later_hands, strict=True)]
    return paid + free


@lru_cache(maxsize=8)
def _chance_per_way(cards: int) -> Floats:
    """Return the chance that particular cards come next in order, as (cards already drawn, cards to come)."""
    cards_left = cards - np.arange(MAX_USED)
    return divide_or_zero(1.0, ordered_draws(cards_left, MAX_USED))
