"""What a split is worth, with each hand played as the same cards would be played unsplit."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tjueen.engine.play.legality import is_free_split, why_not_hit, why_not_split
from tjueen.engine.table.cards import TEN, Card
from tjueen.engine.table.moves import Restriction
from tjueen.engine.table.rules import Rules
from tjueen.odds.counting import COLUMNS, Floats, Ints, chance_in_order, counted, falling, ratio
from tjueen.odds.payoffs import DEALER_BLACKJACK, REST, Choices
from tjueen.odds.questions import Caveat
from tjueen.odds.resplits import MOST_USED, hands_chances, weights
from tjueen.odds.values import UpcardOdds


def most_hands(card: Card, hands: int, rules: Rules) -> int:
    """Into how many hands one of a player's `hands` can be split."""
    most = 2
    while not why_not_split((card, card), hands + most - 1, rules):
        most += 1
    return most


def most_pips(hands: int, rules: Rules) -> int:
    """That so many hands and the dealer can hold: a ten drawn to the highest total on which each may draw."""
    return hands * (20 + rules.hit_on_21 + TEN) + rules.dealer_stands_on - 1 + TEN


def shares_loss(odds: UpcardOdds) -> bool:
    """Whether a dealer blackjack takes one bet from split hands, unless every one of them is out of its way."""
    choices = odds.payoffs.split
    bears = odds.payoffs.owes_original_bet[[*choices.stood, choices.bust]]
    return bool(odds.hole is not None and not odds.peeked and bears.any() and not bears.all())


def caveats(odds: UpcardOdds, *, owes_original_bet: bool = True) -> tuple[Caveat, ...]:
    return (
        (Caveat.SPLIT_STRATEGY, Caveat.SHARED_LOSS)
        if owes_original_bet and shares_loss(odds)
        else (Caveat.SPLIT_STRATEGY,)
    )


class Steps(NamedTuple):
    """All that can happen to a split hand. It starts out as if bust, and each step trades one payoff for another."""

    hands: Ints
    orders: Floats  # (steps, 2): the draw orders that lead there, by whether the second card has the pair's value
    gained: Ints  # rows of the payoffs
    given_up: Ints  # -1 for none


def _walk(odds: UpcardOdds, cards: Sequence[Card], choices: Choices, table: Floats) -> list[Steps]:
    """For a pair of each of these cards. Their paths are walked together, which is far quicker than one by one."""
    tree, plays = odds.tree, odds.plays(choices, table)
    plays_on = np.array([why_not_hit((card, card), 2, odds.rules) is not Restriction.SPLIT_ACE for card in cards])
    hits = np.append(plays.hits, False)[:, None, None] & plays_on[:, None]

    starts = [tree.after[tree.find(counted([card]))] for card in cards]
    seconds = [np.eye(2)[np.equal(COLUMNS, card.value - 1).astype(int)] for card in cards]
    reached = np.zeros((len(tree.sizes) + 1, len(cards), 2))  # the last row is for hands that are not in the tree
    for place in range(len(cards)):
        reached[starts[place], place] = seconds[place]
    hitting = reached * hits
    for level in tree.levels:
        if tree.sizes[level.start] > 2:
            reached[level] = hitting[tree.before[level].T].sum(axis=0)
            hitting[level] = reached[level] * hits[level]
            if not hitting[level].any():
                break
    stopped, doubles = reached - hitting, plays.doubles

    walks = []
    for place in range(len(cards)):
        orders = stopped[:, place]
        stops = np.flatnonzero(orders[:, 0] + orders[:, 1])
        doubling = doubles[stops] & plays_on[place]
        stood, doubled = stops[~doubling], stops[doubling]
        after, rows, with_a_ten = (
            tree.after[doubled],
            plays.after_double[doubled],
            choices.doubled[tree.kinds[doubled], -1],
        )
        source, card = np.nonzero(after >= 0)
        steps = (
            (starts[place], seconds[place], np.full(len(COLUMNS), choices.bust), np.full(len(COLUMNS), -1)),
            (stood, orders[stood], choices.stood[tree.kinds[stood]], np.full(len(stood), choices.bust)),
            (doubled, orders[doubled], with_a_ten, np.full(len(doubled), choices.bust)),
            (after[source, card], orders[doubled[source]], rows[source, card], with_a_ten[source]),
        )
        walks.append(Steps(*map(np.concatenate, zip(*steps, strict=True))))
    return walks


def split_each(
    odds: UpcardOdds,
    cards: Sequence[Card],
    suits: dict[int, Floats],
    *,
    owes_original_bet: bool = True,
    free_already: bool = False,
) -> list["Split"]:
    """`free_already`: the hand that splits is itself staked by the house."""

    def hands(cards: list[Card], choices: Choices | None, *, bears: bool) -> list[SplitHand]:
        if not (cards and choices):
            return []
        table = odds.table(suits, owes_original_bet=bears)
        return [SplitHand(odds, *walk, table) for walk in zip(cards, _walk(odds, cards, choices, table), strict=True)]

    payoffs = odds.payoffs
    free = [card for card in cards if is_free_split(card, odds.rules)]
    # Among equal stakes, each hand takes it that another bears the one lost bet, so that its own bust is a loss on top.
    own = hands([card for card in cards if card not in free], payoffs.split, bears=False)
    later = hands(free, payoffs.free, bears=False)
    first = later if free_already else hands(free, payoffs.split, bears=owes_original_bet)
    return [Split(hand, hand, owes_original_bet) for hand in own] + [
        Split(*both, False) for both in zip(first, later, strict=True)
    ]


class Split(NamedTuple):
    first: "SplitHand"
    later: "SplitHand"
    shares_a_bet: bool

    @property
    def card(self) -> Card:
        return self.first.card

    def value(self, same_rank: int, *, hands: int = 1) -> float:
        """The better of resplitting whenever allowed, and never. `same_rank` counts the pair's unseen rank."""
        rules = self.first.odds.rules
        pairing = same_rank if rules.split_on == "rank" else int(self.first.unseen[self.first.column])
        return max(self._value(limit, pairing) for limit in {2, most_hands(self.card, hands, rules)})

    def _value(self, limit: int, pairing: int) -> float:
        first, later = self.first, self.later
        shoe = pairing, int(first.unseen[first.column]), int(first.unseen.sum())
        every = weights(limit, *shoe)
        if first is not later:
            only_first = weights(limit, *shoe, only_first=True)
            return first.value(only_first) + later.value(every - only_first)
        return first.value(every) - (first.shared_loss(every, limit, pairing) if self.shares_a_bet else 0.0)


class SplitHand:
    """One hand of a split pair, against an upcard. The shoe of `odds` holds the pair."""

    def __init__(self, odds: UpcardOdds, card: Card, steps: Steps, table: Floats) -> None:
        self.odds, self.card, self.column = odds, card, card.value - 1
        one = np.array(counted([card]))
        self.unseen = odds.shoe - 2 * one
        drawn = odds.tree.counts[steps.hands] - one
        chance = chance_in_order(drawn, self.unseen)
        possible = chance > 0
        hands, gained, given_up = steps.hands[possible], steps.gained[possible], steps.given_up[possible]
        drawn, trades = drawn[possible], given_up >= 0
        self.reach = steps.orders[possible].T * chance[possible]
        self.used_of_value, self.used = drawn[:, self.column], drawn.sum(axis=1)
        self.nets = table[gained] - table[given_up] * trades[:, None]
        self.starts = ~trades
        self.owes_original_bet = (
            odds.payoffs.owes_original_bet[gained] - 1.0 * odds.payoffs.owes_original_bet[given_up] * trades
        )

        self.risk = np.zeros(len(hands))
        if odds.hole is not None:
            self.risk = ratio(self.unseen[odds.hole] - drawn[:, odds.hole], self.unseen.sum() - self.used)
        self.listed = self._against_listed_draws(hands)

    def _against_listed_draws(self, hands: Ints) -> Floats:
        """What the dealer's listed sets make the hand net beyond the rest, laid out as a table of weights is."""
        odds = self.odds
        beyond = self.nets[:, :REST] - self.nets[:, [REST]]
        steps = np.flatnonzero(beyond.any(axis=1))
        used_of_value, used = self.used_of_value[steps, None], self.used[steps, None]
        of_value, sizes, groups = odds.dealer.grouped(self.column)
        nets = odds.ways[hands[steps]]
        nets *= beyond[steps] @ odds.dealer.orders.T
        nets = nets @ groups
        # Those ways still have the other card of the pair in the shoe.
        left = self.unseen[self.column] + 1 - used_of_value
        nets *= ratio(np.maximum(left - of_value, 0), left) * _per_order(int(self.unseen.sum()))[used, sizes]
        places = ((used_of_value + of_value) * MOST_USED + used + sizes).ravel()
        tables = [np.bincount(places, (nets * row[steps, None]).ravel(), MOST_USED**2) for row in self.reach]
        return np.reshape(tables, (2, MOST_USED, MOST_USED))

    def _against_blackjack(self, weights: Floats) -> Floats:
        """Each step's weight where the dealer has blackjack."""
        with_hole = weights[:, self.used_of_value + (self.odds.hole == self.column), self.used + 1]
        risky: Floats = (self.reach * with_hole).sum(axis=0) * self.risk
        return risky

    def value(self, weights: Floats) -> float:
        risky = self._against_blackjack(weights)
        safe = (self.reach * weights[:, self.used_of_value, self.used]).sum(axis=0) - risky
        return float(safe @ self.nets[:, REST] + risky @ self.nets[:, DEALER_BLACKJACK] + np.vdot(weights, self.listed))

    def shared_loss(self, weights: Floats, limit: int, pairing: int) -> float:
        """One hand loses the bet unless all are out of the way, which is estimated as if they were independent."""
        odds, cards = self.odds, int(self.unseen.sum())
        if odds.hole is None or odds.peeked:
            return 0.0
        risky = self._against_blackjack(weights)
        away = 1 - ratio(risky @ self.owes_original_bet, risky @ self.starts)
        all_away = sum(chance * away**hands for hands, chance in hands_chances(limit, pairing, cards))
        return float(self.unseen[odds.hole] / cards * (1 - all_away))


@lru_cache(maxsize=8)
def _per_order(cards: int) -> Floats:
    """By cards already used and cards to come, the chance of one order of particular cards."""
    return ratio(1.0, falling(cards - np.arange(MOST_USED), MOST_USED))
