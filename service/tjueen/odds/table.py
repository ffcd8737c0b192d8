"""A whole table off a fresh shoe: the house edge, the chart and the dealer's chances."""

from typing import NamedTuple

import numpy as np

from tjueen.engine.cards import CARDS, SUITS, TEN, VALUES, Card
from tjueen.engine.legality import Action, why_not_even_money, why_not_split, why_not_surrender
from tjueen.engine.rules import Rules
from tjueen.odds import chart, splits
from tjueen.odds.counting import BY_VALUE, Floats, cards_of, counted
from tjueen.odds.dealer import STANDING_TOTALS
from tjueen.odds.questions import Caveat, Rows, TableOdds
from tjueen.odds.tree import grown_from
from tjueen.odds.values import Duel

PACK = np.array(counted(CARDS[rank] for rank in VALUES)) * len(SUITS)
CHART_ORDER = [*BY_VALUE[1:], BY_VALUE[0]]
BLACKJACK = (BY_VALUE[0], BY_VALUE[-1])
# A pair that splits is not played as a total, but 2 2 and A A are the only hands that make theirs.
RARELY = 1e-9


class Column(NamedTuple):
    """Everything about one upcard."""

    ev: float
    even_money_gain: float
    cells: dict[tuple[str, str], list[Action]]  # by part of the chart and row
    dealer: dict[str, float]
    caveats: tuple[Caveat, ...]


def analyze(rules: Rules) -> TableOdds:
    columns = {upcard: _column(upcard, rules) for upcard in CHART_ORDER}
    chances = {upcard: PACK[upcard.value - 1] / PACK.sum() for upcard in columns}
    parts: dict[str, Rows] = {"hard": {}, "soft": {}, "pairs": {}}
    for upcard, column in columns.items():
        for (part, row), cell in column.cells.items():
            parts[part].setdefault(row, {})[upcard.rank] = cell
    even_money_gain = float(sum(chances[upcard] * column.even_money_gain for upcard, column in columns.items()))
    caveats = [caveat for column in columns.values() for caveat in column.caveats]
    return TableOdds(
        ev=float(sum(chances[upcard] * column.ev for upcard, column in columns.items())),
        even_money_gain=even_money_gain,
        **parts,
        dealer={upcard.rank: column.dealer for upcard, column in columns.items()},
        caveats=tuple(dict.fromkeys(caveats + [Caveat.EVEN_MONEY_DECLINED] * (even_money_gain > 0))),
    )


def _column(upcard: Card, rules: Rules) -> Column:
    tree = grown_from(counted([]))
    duel = Duel(tree, PACK * rules.decks - counted([upcard]), upcard, rules)
    plays, dealt = duel.plays(split=False), tree.levels[2]
    may_surrender = np.zeros(len(tree.sizes), dtype=bool)
    may_surrender[dealt] = [not why_not_surrender(cards_of(hand), 1, upcard, rules) for hand in tree.counts[dealt]]
    values = {
        Action.HIT: plays.hit,
        Action.STAND: plays.stand,
        Action.DOUBLE: plays.double,
        Action.SURRENDER: np.where(may_surrender, duel.surrender(), -np.inf),
    }
    best = np.maximum(plays.best, values[Action.SURRENDER])
    split, splitting, split_gain = _splits(duel, best)

    hits = plays.hits & (best == plays.hit)
    often = chart.how_often(tree, duel.draws, np.where(tree.sizes < 2, 1.0, hits * (1 - splitting)))
    as_total = often * np.maximum(1 - splitting, RARELY) * (tree.sizes >= 2)
    cells = {}
    for part, soft, totals in (("hard", False, chart.HARD_TOTALS), ("soft", True, chart.SOFT_TOTALS)):
        for total in totals:
            hands = np.flatnonzero((tree.totals == total) & (tree.soft == soft))
            cells[part, str(total)] = chart.cell({play: ev[hands] for play, ev in values.items()}, as_total[hands])
    for card in CHART_ORDER:
        pair = [tree.find(counted([card, card]))]
        by_play = {play: ev[pair] for play, ev in (values | {Action.SPLIT: split}).items()}
        cells["pairs", card.rank] = chart.cell(by_play, often[pair])

    blackjack = tree.find(counted(BLACKJACK))
    even_money = 0.0 if why_not_even_money(BLACKJACK, 1, upcard, rules) else max(1 - best[blackjack], 0.0)
    return Column(
        ev=float(often[dealt] @ (best + split_gain)[dealt]),
        even_money_gain=float(often[blackjack] * even_money),
        cells=cells,
        dealer=_dealer_chances(duel),
        caveats=splits.caveats(duel) if rules.max_hands > 1 else (),
    )


def _splits(duel: Duel, unsplit: Floats) -> tuple[Floats, Floats, Floats]:
    """By hand: what a split is worth, how often the hand splits, and what splitting gains on average."""
    value, splitting, gain = np.full(len(unsplit), -np.inf), np.zeros(len(unsplit)), np.zeros(len(unsplit))
    pairs = [card for card in BY_VALUE if not why_not_split((card, card), 1, duel.rules)]
    for split in splits.split_each(duel, pairs) if pairs else ():
        card = split.card
        pair = duel.tree.find(counted([card, card]))
        cases = [(share, split.value(same_rank)) for share, same_rank in _pairings(card, duel)]
        value[pair] = sum(share * ev for share, ev in cases) / sum(share for share, _ in cases)
        splitting[pair] = sum(share for share, ev in cases if ev > unsplit[pair])
        gain[pair] = sum(share * max(ev - unsplit[pair], 0.0) for share, ev in cases)
    return value, splitting, gain


def _pairings(card: Card, duel: Duel) -> list[tuple[float, int]]:
    """The shares of two cards of this value that may split, each with how many more of their rank are unseen."""
    of_value = int(duel.shoe[card.value - 1])
    if card.value != TEN or duel.rules.split_on == "value":
        return [(1.0, of_value - 2)]
    copies = len(SUITS) * duel.rules.decks
    ranks = [copies - (rank == duel.upcard.rank) for rank, value in VALUES.items() if value == TEN]
    return [(ranks.count(n) * n * (n - 1) / (of_value * (of_value - 1)), n - 2) for n in sorted(set(ranks))]


def _dealer_chances(duel: Duel) -> dict[str, float]:
    chances = dict(zip(map(str, STANDING_TOTALS), duel.ends[0].tolist(), strict=True))
    chances["blackjack"] = float(duel.risk[0])
    return chances | {"bust": 1 - sum(chances.values())}
