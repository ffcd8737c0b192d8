"""A whole table: the house edge, the chart, the dealer's chances and the side bets."""

from collections import defaultdict
from functools import cache

import numpy as np

from tjueen.engine.play.dealer import count_dealer
from tjueen.engine.play.legality import why_not_even_money, why_not_split, why_not_surrender
from tjueen.engine.table.cards import BLACKJACK, TEN, Card, Cards
from tjueen.engine.table.moves import Action
from tjueen.odds import chart, splits
from tjueen.odds.counting import BY_VALUE, PIPS, Bools, Floats, Ints, cards_of, chance_in_order, counted
from tjueen.odds.dealer import all_draws
from tjueen.odds.payoffs import Choices, payoffs_at
from tjueen.odds.questions import Caveat, Rows, TableOdds, TableQuestion
from tjueen.odds.side_bets import side_bet_values
from tjueen.odds.suits import RANK_VALUES
from tjueen.odds.tree import everything
from tjueen.odds.values import Plays, UpcardOdds

CHART_ORDER = [*BY_VALUE[1:], BY_VALUE[0]]
# A pair that splits is not played as a total, but 2 2 and A A are the only hands that make theirs.
RARELY = 1e-9
TOTALS = 22

Cells = dict[tuple[str, str, str], list[Action]]  # by whose hands, the part of the chart, and the row


def analyze(question: TableQuestion) -> TableOdds:
    rules, shoe = question.rules, np.array(question.unseen.by_value)
    payoffs = payoffs_at(rules)
    suits = payoffs.suit_chances([()], question.unseen)
    ev = even_money_gain = 0.0
    charts: dict[tuple[str, str], Rows] = defaultdict(lambda: defaultdict(dict))
    dealer, dealer_kinds = {}, np.zeros(len(payoffs.dealer_draws))
    caveats: list[Caveat] = []
    for upcard in CHART_ORDER:
        if not (chance := shoe[upcard.value - 1] / shoe.sum()):
            continue
        odds = UpcardOdds(everything()[0], shoe - counted([upcard]), upcard, payoffs)
        column = _Column(odds, question, suits)
        ev += chance * column.ev
        even_money_gain += chance * column.even_money_gain()
        for (whose, part, row), cell in column.cells().items():
            charts[whose, part][row][upcard.rank] = cell
        kinds = _dealer_kinds(odds)
        dealer_kinds += chance * kinds
        dealer[upcard.rank] = _dealer_chances(odds, kinds)
        caveats += splits.caveats(odds) if rules.max_hands > 1 else ()
    applies = {
        Caveat.EVEN_MONEY_DECLINED: even_money_gain > 0,
        Caveat.SHOE_MAY_RUN_OUT: splits.most_pips(rules.max_hands, rules) > PIPS @ shoe,
        Caveat.DEALER_CHOOSES: rules.dealer_chooses,
        Caveat.SUITS_IGNORED: bool(suits),
    }
    return TableOdds(
        ev=float(ev),
        even_money_gain=float(even_money_gain),
        charts={key: dict(sorted(rows.items(), key=_row_order)) for key, rows in charts.items()},
        dealer=dealer,
        side_bets=side_bet_values(rules, question.unseen, dealer_kinds),
        caveats=tuple(dict.fromkeys(caveats + [caveat for caveat, does in applies.items() if does])),
    )


def _row_order(row: tuple[str, object]) -> int:
    return 11 if row[0] == "A" else int(row[0])


class _Column:
    """Everything about one upcard."""

    def __init__(self, odds: UpcardOdds, question: TableQuestion, suits: dict[int, Floats]) -> None:
        self.odds, self.question, self.suits = odds, question, suits
        tree, payoffs = odds.tree, odds.payoffs
        self.table, dealt = odds.table(suits), tree.levels[2]
        plays = odds.plays(payoffs.unsplit, self.table)
        self.to_peek = odds.lost_to_peek(payoffs.unsplit.stood[tree.kinds])

        may_surrender = np.zeros(len(tree.sizes), dtype=bool)
        may_surrender[dealt] = [not why_not_surrender(cards, 1, odds.upcard, odds.rules) for cards in _dealt_hands()]
        self.values = {action: value + self.to_peek for action, value in _by_action(plays).items()}
        self.values[Action.SURRENDER] = np.where(may_surrender, self.worth(payoffs.surrendered), -np.inf)
        self.best = np.maximum.reduce(list(self.values.values()))
        self.split, self.splitting, split_gain = self.splits()
        self.often = self.reached(plays.hits * (self.best == self.values[Action.HIT]) * (1 - self.splitting))
        self.ev = float(self.often[dealt] @ (self.best + split_gain)[dealt])

    def worth(self, row: int) -> Floats:
        values: Floats = self.odds.ends @ self.table[row] + self.odds.lost_to_peek(row)
        return values

    def reached(self, hitting: Floats | Bools) -> Floats:
        """The chance that a round passes through each hand, given how often each takes a card."""
        tree = self.odds.tree
        return tree.flow(0, np.where(tree.sizes < 2, 1.0, hitting)[:, None] * self.odds.draws) * (tree.sizes >= 2)

    def even_money_gain(self) -> float:
        odds = self.odds
        if why_not_even_money(BLACKJACK, 1, odds.upcard, odds.rules):
            return 0.0
        blackjack = odds.tree.find(counted(BLACKJACK))
        return float(self.often[blackjack] * max((self.worth(odds.payoffs.even_money) - self.best)[blackjack], 0.0))

    def splits(self) -> tuple[Floats, Floats, Floats]:
        """By hand: what a split is worth, how often the hand splits, and what splitting gains on average."""
        odds, unsplit = self.odds, self.best
        value, splitting, gain = np.full(len(unsplit), -np.inf), np.zeros(len(unsplit)), np.zeros(len(unsplit))
        pairings = {card: self.pairings(card) for card in BY_VALUE if not why_not_split((card, card), 1, odds.rules)}
        for split in splits.split_each(odds, [card for card in pairings if pairings[card]], self.suits):
            pair = odds.tree.find(counted([split.card] * 2))
            cases = [(share, split.value(rank) + self.to_peek[pair]) for rank, share in pairings[split.card].items()]
            value[pair] = sum(share * ev for share, ev in cases) / sum(share for share, _ in cases)
            splitting[pair] = sum(share for share, ev in cases if ev > unsplit[pair])
            gain[pair] = sum(share * max(ev - unsplit[pair], 0.0) for share, ev in cases)
        return value, splitting, gain

    def pairings(self, card: Card) -> dict[int, float]:
        """The shares of two cards of this value that may split, by how many more of their rank are then unseen."""
        odds = self.odds
        of_value = int(odds.shoe[card.value - 1])
        if of_value < 2:
            return {}
        if card.value != TEN or odds.rules.split_on == "value":
            return {of_value - 2: 1.0}
        ranks = np.array(self.question.unseen.ranks)[RANK_VALUES == TEN]
        tens = of_value + self.question.unseen.some_tens
        shares: dict[int, float] = defaultdict(float)
        for copies in ranks.tolist():
            is_upcard = copies / ranks.sum() * (odds.upcard.value == TEN)
            for left, chance in ((copies, 1 - is_upcard), (copies - 1, is_upcard)):
                if chance and left >= 2:
                    pairing = round((left - 2) * (of_value - 2) / max(tens - 2, 1))  # less those seen as X
                    shares[pairing] += chance * left * (left - 1) / (tens * (tens - 1))
        return shares

    def cells(self) -> Cells:
        tree, payoffs = self.odds.tree, self.odds.payoffs
        possible = self.possible(payoffs.unsplit)
        as_total = self.often * np.maximum(1 - self.splitting, RARELY)
        cells = self.by_total(["any"], 0, self.values, as_total, possible)

        pairs = [tree.find(counted([card, card])) for card in CHART_ORDER]
        by_play = {play: ev[pairs] for play, ev in (self.values | {Action.SPLIT: self.split}).items()}
        for row, cell in chart.cells(np.arange(len(pairs)), by_play, self.often[pairs], self.often[pairs]).items():
            cells["any", "pairs", CHART_ORDER[row].rank] = cell

        if most := payoffs.most_cards_that_matter():
            names, counts = [str(size) for size in range(most + 1)], tree.sizes <= most
            cells |= self.by_total(names, tree.sizes * counts, self.values, as_total * counts, possible * counts)
        if payoffs.free:
            plays = self.odds.plays(payoffs.free, self.odds.table(self.suits, owes_original_bet=False))
            often = self.reached(plays.hits)
            cells |= self.by_total(["free"], 0, _by_action(plays), often, self.possible(payoffs.free))
        return cells

    def possible(self, choices: Choices) -> Floats:
        return self.reached(choices.may_hit[self.odds.tree.kinds])

    def by_total(
        self, names: list[str], chart_of: Ints | int, values: dict[Action, Floats], often: Floats, possible: Floats
    ) -> Cells:
        """`chart_of` gives each hand its place in `names`."""
        tree = self.odds.tree
        rows = (chart_of * 2 + tree.soft) * TOTALS + tree.totals
        return {
            (names[row // TOTALS // 2], "soft" if row // TOTALS % 2 else "hard", str(row % TOTALS)): cell
            for row, cell in chart.cells(rows, values, often, possible).items()
        }


@cache
def _dealt_hands() -> list[Cards]:
    tree, _ = everything()
    return [cards_of(hand) for hand in tree.counts[tree.levels[2]]]


def _by_action(plays: Plays) -> dict[Action, Floats]:
    return {Action.HIT: plays.hit, Action.STAND: plays.stand, Action.DOUBLE: plays.double}


def _dealer_kinds(odds: UpcardOdds) -> Floats:
    drawn, orders, kinds = all_draws(odds.upcard.value, odds.payoffs.dealer_draws)
    return np.bincount(kinds, orders * chance_in_order(drawn, odds.shoe), len(odds.payoffs.dealer_draws)).astype(float)


def _dealer_chances(odds: UpcardOdds, by_kind: Floats) -> dict[str, float]:
    chances: defaultdict[str, float] = defaultdict(float)
    for kind in np.unique(all_draws(odds.upcard.value, odds.payoffs.dealer_draws).kinds):
        dealer = count_dealer(everything()[1].examples[kind], odds.rules)
        if not (dealer.bust or dealer.blackjack):
            chances["charlie" if dealer.charlie else str(dealer.total)] += float(by_kind[kind])
    ends = dict(sorted(chances.items())) | {"blackjack": float(odds.risk[0])}
    return ends | {"bust": 1 - sum(ends.values())}
