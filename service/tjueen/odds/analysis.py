"""The odds of a whole table, behind /analyze: the house edge, the chart, the dealer's chances and the side bets.

Each upcard is worked out by itself, and counts by the chance that it is dealt. A kind of hand is all the hands that
the rules cannot tell apart, and `all_kinds` numbers them.
"""

from collections import defaultdict

import numpy as np

from tjueen.engine.play.dealer import count_dealer
from tjueen.odds.best_play import BestPlay
from tjueen.odds.caveats import split_caveats, table_caveats
from tjueen.odds.chart import CHART_ORDER, chart_column
from tjueen.odds.counting import Floats, chance_in_order, count_values
from tjueen.odds.dealer import dealer_sets
from tjueen.odds.payoffs import payoffs_for
from tjueen.odds.questions import Caveat, ChartPart, ChartRows, TableOdds, TableQuestion
from tjueen.odds.side_bets import side_bet_values
from tjueen.odds.tree import all_hands, all_kinds
from tjueen.odds.values import UpcardOdds


def analyze(question: TableQuestion) -> TableOdds:
    """Return the odds of one round, dealt from the question's unseen cards and played best."""
    rules, unseen = question
    shoe = np.array(unseen.by_value)
    payoffs = payoffs_for(rules)
    suits = payoffs.suit_chances([()], unseen)  # no card is held yet

    ev = 0.0
    even_money_gain = 0.0
    charts: dict[ChartPart, ChartRows] = defaultdict(dict)
    dealer_by_upcard = {}
    dealer_by_kind = np.zeros(len(all_kinds().examples))  # over all upcards
    caveats: list[Caveat] = []
    for upcard in CHART_ORDER:
        upcard_chance = shoe[upcard.value - 1] / shoe.sum()
        if not upcard_chance:
            continue
        odds = UpcardOdds(all_hands(), shoe - count_values([upcard]), upcard, payoffs)
        play = BestPlay(odds, unseen, suits)
        ev += upcard_chance * play.ev
        even_money_gain += upcard_chance * play.even_money_gain()
        for cell in chart_column(play):
            row = charts[cell.part].setdefault(cell.row, {})
            row[upcard.rank] = cell.plays
        by_kind = _dealer_chances_by_kind(odds)
        dealer_by_kind += upcard_chance * by_kind
        dealer_by_upcard[upcard.rank] = _dealer_chances_by_result(odds, by_kind)
        if rules.max_hands > 1:
            caveats += split_caveats(odds)
    caveats += table_caveats(question, even_money_gain=even_money_gain, suits_matter=bool(suits))

    return TableOdds(
        ev=float(ev),
        even_money_gain=float(even_money_gain),
        charts={part: _sort_rows(rows) for part, rows in charts.items()},
        dealer=dealer_by_upcard,
        side_bets=side_bet_values(rules, unseen, dealer_by_kind),
        caveats=tuple(dict.fromkeys(caveats)),
    )


def _sort_rows(rows: ChartRows) -> ChartRows:
    """Return the rows by rising total or card, with aces after tens."""
    return {name: rows[name] for name in sorted(rows, key=_row_number)}


def _row_number(name: str) -> int:
    return 11 if name == "A" else int(name)


def _dealer_chances_by_kind(odds: UpcardOdds) -> Floats:
    """Return the chance that the dealer ends on each kind of hand, when only the upcard is gone from the shoe."""
    sets = dealer_sets(odds.upcard.value, odds.payoffs.dealer_draws_by_kind)  # of cards that the dealer can draw
    chances = sets.orders * chance_in_order(sets.drawn, odds.shoe)  # a set's number of orders, times the chance of one
    return np.bincount(sets.kinds, weights=chances, minlength=len(all_kinds().examples)).astype(float)


def _dealer_chances_by_result(odds: UpcardOdds, by_kind: Floats) -> dict[str, float]:
    """Return the dealer's chances of each total, "charlie", "blackjack" and "bust". The bust takes what remains."""
    standing: defaultdict[str, float] = defaultdict(float)
    sets = dealer_sets(odds.upcard.value, odds.payoffs.dealer_draws_by_kind)
    for kind in np.unique(sets.kinds):
        dealer = count_dealer(all_kinds().examples[kind], odds.rules)
        if not (dealer.bust or dealer.blackjack):
            result = "charlie" if dealer.charlie else str(dealer.total)
            standing[result] += float(by_kind[kind])
    chances = dict(sorted(standing.items()))
    chances["blackjack"] = float(odds.blackjack_chance[0])  # hand 0 has no cards
    chances["bust"] = 1 - sum(chances.values())
    return chances
