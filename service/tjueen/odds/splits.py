"""What a split is worth, with each hand played as the same cards would be played unsplit."""

from typing import NamedTuple

import numpy as np

from tjueen.engine.cards import Card
from tjueen.engine.legality import Why, why_not_hit, why_not_split
from tjueen.engine.rules import Rules
from tjueen.odds.counting import COLUMNS, Floats, Ints, chance_in_order, counted, falling, ratio
from tjueen.odds.questions import Caveat
from tjueen.odds.resplits import MOST_USED, hands_chances, weights
from tjueen.odds.tree import Tree, allowed
from tjueen.odds.values import Duel, Plays

# The rows of `Paths.orders`
STARTED, STOOD, DOUBLED, DREW_TO_DOUBLE = range(4)


class Paths(NamedTuple):
    """The hands that a split hand passes through and ends on. A bust is whatever is missing from the ends."""

    hands: Ints
    orders: Floats  # (event, whether the second card has the pair's value, hands): the draw orders that get there


def most_hands(card: Card, hands: int, rules: Rules) -> int:
    """Into how many hands one of a player's `hands` can be split."""
    most = 2
    while not why_not_split((card, card), hands + most - 1, rules):
        most += 1
    return most


def shares_loss(duel: Duel) -> bool:
    """Whether a dealer blackjack takes one bet from split hands, unless every one of them is out of its way."""
    if duel.peeked or duel.hole is None:
        return False
    return duel.takes == "busted_plus_one" or (duel.takes == "original_bet" and duel.rules.blackjack_after_split)


def caveats(duel: Duel, *, bears_bet: bool = True) -> tuple[Caveat, ...]:
    return (Caveat.SPLIT_STRATEGY, Caveat.SHARED_LOSS) if bears_bet and shares_loss(duel) else (Caveat.SPLIT_STRATEGY,)


def _paths(tree: Tree, plays: Plays, card: Card, rules: Rules) -> Paths:
    plays_on = why_not_hit((card, card), 2, rules) is not Why.SPLIT_ACE
    hits, doubles = plays.hits & plays_on, plays.doubles & plays_on
    size = len(tree.sizes) + 1  # the last column swallows busts
    hands = tree.after[tree.find(counted([card]))]
    orders = np.array([card.value - 1 != COLUMNS, card.value - 1 == COLUMNS], dtype=np.float64)
    events = np.zeros((4, 2, size))
    events[STARTED][:, hands] = orders

    def one_more(hands: Ints, orders: Floats) -> Floats:
        children = (tree.after[hands] % size).ravel()
        return np.array([np.bincount(children, row.repeat(len(COLUMNS)), size) for row in orders], dtype=np.float64)

    while len(hands):
        hitting, doubling = hits[hands], doubles[hands]
        events[STOOD][:, hands] = orders * ~(hitting | doubling)
        events[DOUBLED][:, hands] = orders * doubling
        reached = one_more(hands[hitting], orders[:, hitting])[:, :-1]
        hands = np.flatnonzero(reached[0] + reached[1])
        orders = reached[:, hands]
    doubled = np.flatnonzero(events[DOUBLED].any(axis=0))
    events[DREW_TO_DOUBLE] = one_more(doubled, events[DOUBLED][:, doubled])
    hands = np.flatnonzero(events[:, :, :-1].any(axis=(0, 1)))
    return Paths(hands, events[:, :, hands])


def strategy(duel: Duel) -> Plays:
    """How split hands play. Each takes it that another bears the one lost bet, so its own bust is a loss on top."""
    return duel.plays(split=True, bears_bet=False)


class Split:
    """One pair split against a duel's upcard, and played by `strategy`. The duel's shoe holds the pair."""

    def __init__(self, duel: Duel, plays: Plays, card: Card) -> None:
        self.duel, self.card, self.column = duel, card, card.value - 1
        tree, one = duel.tree, np.array(counted([card]))
        self.unseen = duel.shoe - 2 * one
        hands, orders = _paths(tree, plays, card, duel.rules)
        drawn = tree.counts[hands] - one
        chance = chance_in_order(drawn, self.unseen)
        possible = chance > 0
        self.hands, drawn = hands[possible], drawn[possible]
        self.reach = orders[:, :, possible] * chance[possible]
        self.used_of_value, self.used = drawn[:, self.column], drawn.sum(axis=1)

        may = allowed(duel.rules, True)
        self.blackjack = may.blackjack[tree.kinds[self.hands]]
        self.sure_win = duel.sure_win(may)[self.hands]
        self.risk = np.zeros(len(self.hands))
        if duel.hole is not None:
            self.risk = ratio(self.unseen[duel.hole] - drawn[:, duel.hole], self.unseen.sum() - self.used)
        self.shortfalls, self.with_dealer = self._against_standing_dealer()

    def _against_standing_dealer(self) -> tuple[Floats, Ints]:
        """What standing totals cost each hand, summed over the dealer's sets that use up the same cards.

        Also returns, for each such sum, the place in a table of weights of what the hand and the dealer used together.
        """
        duel, (drawn, sizes, totals) = self.duel, self.duel.stands
        keys, groups = np.unique(drawn[:, self.column] * MOST_USED + sizes, return_inverse=True)
        of_value, sizes = np.divmod(keys, MOST_USED)
        costs = (duel.shortfall @ totals.T)[duel.tree.totals[self.hands]]
        costs *= duel.ways[self.hands]
        shortfalls = costs @ (groups[:, None] == np.arange(len(keys)))
        # The duel's rows still have the other card of the pair in the shoe.
        left = (self.unseen[self.column] + 1 - self.used_of_value)[:, None]
        shortfalls *= ratio(np.maximum(left - of_value, 0), left)
        shortfalls *= ratio(1.0, falling(self.unseen.sum() - np.arange(MOST_USED), int(sizes.max())))[:, sizes][
            self.used
        ]
        shortfalls[self.sure_win > 0] = 0
        return shortfalls, (self.used_of_value * MOST_USED + self.used)[:, None] + keys

    def value(self, same_rank: int, *, hands: int = 1, bears_bet: bool = True) -> float:
        """The better of resplitting whenever allowed, and never. `same_rank` counts the pair's unseen rank."""
        rules = self.duel.rules
        pairing = same_rank if rules.split_on == "rank" else int(self.unseen[self.column])
        return max(self._value(limit, pairing, bears_bet) for limit in {2, most_hands(self.card, hands, rules)})

    def _value(self, limit: int, pairing: int, bears_bet: bool) -> float:
        duel, cards = self.duel, int(self.unseen.sum())
        table = weights(limit, pairing, int(self.unseen[self.column]), cards)
        # Each hand's weight where the dealer has blackjack, and where the dealer has not.
        risky = table[:, self.used_of_value + (duel.hole == self.column), self.used + 1] * self.risk
        safe = table[:, self.used_of_value, self.used] - risky
        won = safe * np.where(self.sure_win > 0, self.sure_win, 1.0)
        won += (table.reshape(2, -1)[:, self.with_dealer] * self.shortfalls).sum(axis=2)

        def by_event(weight: Floats) -> Floats:
            totals: Floats = (self.reach * weight).sum(axis=(1, 2))
            return totals

        stakes = np.array([1, 2])
        value = by_event(won)[[STOOD, DREW_TO_DOUBLE]] @ stakes - _busts(by_event(safe)) @ stakes
        risk = float(self.unseen[duel.hole] / cards) if duel.hole is not None else 0.0
        if duel.peeked or not risk:
            return float(value - risk)

        lost, events = duel.exposure(bears_bet=False), by_event(risky)
        busts, blackjacks = _busts(events), by_event(risky * self.blackjack)[STOOD]
        standing = events[[STOOD, DREW_TO_DOUBLE]] - (blackjacks, 0)
        value += blackjacks * duel.blackjack_tie() - standing @ lost.standing - busts @ lost.bust
        if bears_bet and duel.takes in ("original_bet", "busted_plus_one"):
            # One hand loses the bet unless all are out of the way, which is estimated as if they were independent.
            away = (blackjacks + busts.sum() * (duel.takes == "busted_plus_one")) / events[STARTED]
            value -= risk * (1 - sum(chance * away**hands for hands, chance in hands_chances(limit, pairing, cards)))
        return float(value)


def _busts(events: Floats) -> Floats:
    """Undoubled and doubled: what set out, less what arrived."""
    return np.array([events[STARTED] - events[STOOD] - events[DOUBLED], events[DOUBLED] - events[DREW_TO_DOUBLE]])
