"""What a split is worth, with each hand played as the same cards would be played unsplit."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from tjueen.engine.cards import Card
from tjueen.engine.legality import Why, why_not_hit, why_not_split
from tjueen.engine.rules import Rules
from tjueen.odds.counting import COLUMNS, Floats, Ints, chance_in_order, counted, falling, ratio
from tjueen.odds.dealer import stands
from tjueen.odds.questions import Caveat
from tjueen.odds.resplits import MOST_USED, hands_chances, weights
from tjueen.odds.tree import allowed
from tjueen.odds.values import Duel

# What can happen to a split hand. A bust is whatever is missing from the ends.
STARTED, STOOD, DOUBLED, DREW_TO_DOUBLE = range(4)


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


def split_each(duel: Duel, cards: Sequence[Card]) -> list["Split"]:
    """A pair of each of these cards, split. Their paths are walked together, which is far quicker than one by one."""
    # Each hand takes it that another bears the one lost bet, so that its own bust is a loss on top.
    tree, plays = duel.tree, duel.plays(split=True, bears_bet=False)
    plays_on = np.array([why_not_hit((card, card), 2, duel.rules) is not Why.SPLIT_ACE for card in cards])[:, None]
    hits, doubles = (np.append(choice, False)[:, None, None] & plays_on for choice in (plays.hits, plays.doubles))

    started = np.zeros((len(tree.sizes) + 1, len(cards), 2))  # the last row is for hands that are not in the tree
    for place, card in enumerate(cards):
        started[tree.after[tree.find(counted([card]))], place, np.equal(COLUMNS, card.value - 1).astype(int)] = 1
    reached, hitting = started.copy(), started * hits
    for level in tree.levels:
        if tree.sizes[level.start] > 2:
            reached[level] = hitting[tree.before[level].T].sum(axis=0)
            hitting[level] = reached[level] * hits[level]
            if not hitting[level].any():
                break
    doubled, drew = reached * doubles, np.zeros_like(started)
    doubling = np.flatnonzero(plays.doubles)
    for column in COLUMNS:
        drew[tree.after[doubling, column]] += doubled[doubling]

    events, visited = (started, reached - hitting - doubled, doubled, drew), (reached + drew)[:-1]
    splits = []
    for place, card in enumerate(cards):
        hands = np.flatnonzero(visited[:, place, 0] + visited[:, place, 1])
        splits.append(Split(duel, card, hands, np.array([event[hands, place].T for event in events])))
    return splits


class Split:
    """One pair split against a duel's upcard. The duel's shoe holds the pair."""

    def __init__(self, duel: Duel, card: Card, hands: Ints, orders: Floats) -> None:
        """`orders` counts draw orders by event, by whether the second card has the pair's value, and by hand."""
        self.duel, self.card, self.column = duel, card, card.value - 1
        tree, one = duel.tree, np.array(counted([card]))
        self.unseen = duel.shoe - 2 * one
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
        self.shortfalls = self._against_standing_dealer()

    def _against_standing_dealer(self) -> Floats:
        """How far short of winning the stakes fall against standing totals, laid out as a table of weights is."""
        duel = self.duel
        stakes = (self.reach[STOOD] + 2 * self.reach[DREW_TO_DOUBLE]) * (self.sure_win == 0)
        ends = np.flatnonzero(stakes[0] + stakes[1])
        hands, used_of_value, used = self.hands[ends], self.used_of_value[ends, None], self.used[ends, None]
        of_value, sizes, groups = _dealer_groups(duel.upcard.value, duel.rules.dealer_hits_soft_17, self.column)
        costs = duel.ways[hands]
        costs *= duel.costs[duel.tree.totals[hands]]
        costs = costs @ groups
        # The duel's rows still have the other card of the pair in the shoe.
        left = self.unseen[self.column] + 1 - used_of_value
        costs *= ratio(np.maximum(left - of_value, 0), left) * _per_order(int(self.unseen.sum()))[used, sizes]
        places = ((used_of_value + of_value) * MOST_USED + used + sizes).ravel()
        tables = [np.bincount(places, (costs * row[ends, None]).ravel(), MOST_USED**2) for row in stakes]
        return np.reshape(tables, (2, MOST_USED, MOST_USED))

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

        def by_event(weight: Floats) -> Floats:
            totals: Floats = self.reach.reshape(len(self.reach), -1) @ weight.ravel()
            return totals

        stakes = np.array([1, 2])
        value = by_event(won)[[STOOD, DREW_TO_DOUBLE]] @ stakes - _busts(by_event(safe)) @ stakes
        value += np.vdot(table, self.shortfalls)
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


@cache
def _dealer_groups(upcard_value: int, hits_soft_17: bool, column: int) -> tuple[Ints, Ints, Floats]:
    """The dealer's sets, grouped by all that a split sees of them: cards of the pair's value, and cards in all."""
    drawn, sizes, _ = stands(upcard_value, hits_soft_17)
    keys, groups = np.unique(drawn[:, column] * MOST_USED + sizes, return_inverse=True)
    return keys // MOST_USED, keys % MOST_USED, np.eye(len(keys))[groups]


@lru_cache(maxsize=8)
def _per_order(cards: int) -> Floats:
    """By cards already used and cards to come, the chance of one order of particular cards."""
    return ratio(1.0, falling(cards - np.arange(MOST_USED), MOST_USED))
