"""One upcard's column of the strategy chart.

Best play depends on the very cards held, but a row of the chart covers all the hands with one total. So its cell ranks
the plays by their average over those hands, weighted by how often best play reaches each.
"""

from collections.abc import Mapping

import numpy as np

from tjueen.engine.table.moves import Action
from tjueen.odds.best_play import BestPlay
from tjueen.odds.counting import ONE_OF_EACH_VALUE, Floats, Ints, count_values, divide_or_zero
from tjueen.odds.payoffs import Choices
from tjueen.odds.tree import HandTree

CHART_ORDER = [*ONE_OF_EACH_VALUE[1:], ONE_OF_EACH_VALUE[0]]  # 2 to 10, then the ace
# A pair that splits is not played as a total. It keeps a tiny weight, since only 2 2 and A A make their totals.
MIN_WEIGHT = 1e-9

# By whose hands ("any", "free" or a number of cards), the part ("hard", "soft", "pairs" or "rescue"), and the row.
Cells = dict[tuple[str, str, str], list[Action]]


def chart_column(play: BestPlay) -> Cells:
    """Return the upcard's cells in the main chart, and in those by number of cards and for free hands, if any."""
    tree, payoffs = play.odds.tree, play.odds.payoffs
    weights = play.reach * np.maximum(1 - play.split_chance, MIN_WEIGHT)
    fallback = _reach_by_always_hitting(play, payoffs.unsplit_choices)
    cells = _total_cells(tree, ["any"], 0, play.values, weights, fallback) | _pair_cells(play)
    if max_size := payoffs.max_size_that_matters():
        names = [str(size) for size in range(max_size + 1)]
        charted = tree.sizes <= max_size  # larger hands get no weight, and so no cells
        cells |= _total_cells(tree, names, tree.sizes * charted, play.values, weights * charted, fallback * charted)
    if payoffs.free_choices:
        cells |= _free_hand_cells(play, payoffs.free_choices)
    if payoffs.rules.double_rescue:
        cells |= _rescue_cells(play, fallback)
    return cells


def _rescue_cells(play: BestPlay, reach: Floats) -> Cells:
    """Return a cell for each total that a double can be rescued on. `reach` weighs the hands that may double."""
    odds, choices = play.odds, play.odds.payoffs.unsplit_choices
    hands = np.flatnonzero(choices.may_double[odds.tree.kinds])
    # Each of these is by hand that may double, and by the value that it draws.
    kept, rescued = (rows[odds.tree.kinds[hands]] for rows in (choices.double_rows, choices.rescue_rows))
    totals = odds.payoffs.totals_of_own_doubles()[kept] * (rescued != kept)
    matrix = odds.payoff_matrix(play.suits)
    gains = (odds.outcome_chances[odds.tree.after[hands]] * (matrix[rescued] - matrix[kept])).sum(axis=-1)
    gain_by_total = np.bincount(totals.ravel(), (gains * reach[hands, None] * odds.card_chances[hands]).ravel())
    return {
        ("any", "rescue", str(total)): [Action.SURRENDER, Action.STAND] if gain_by_total[total] > 0 else [Action.STAND]
        for total in np.unique(totals[totals > 0]).tolist()
    }


def _pair_cells(play: BestPlay) -> Cells:
    """Return a cell for each pair that the shoe can deal."""
    pairs = [play.odds.tree.find(count_values([card, card])) for card in CHART_ORDER]
    values = {action: by_hand[pairs] for action, by_hand in (play.values | {Action.SPLIT: play.split_values}).items()}
    ranked = _rank_plays(np.arange(len(pairs)), values, play.reach[pairs], play.reach[pairs])
    return {("any", "pairs", CHART_ORDER[row].rank): cell for row, cell in ranked.items()}


def _free_hand_cells(play: BestPlay, choices: Choices) -> Cells:
    """Return the cells for a split hand that the house staked."""
    odds = play.odds
    plays = odds.value_plays(choices, odds.payoff_matrix(play.suits, owes_original_bet=False))
    weights = play.reach_chances(plays.hit_is_best)
    return _total_cells(odds.tree, ["free"], 0, plays.by_action(), weights, _reach_by_always_hitting(play, choices))


def _reach_by_always_hitting(play: BestPlay, choices: Choices) -> Floats:
    """Return, by hand, the chance that a player who hits whenever allowed passes through it."""
    return play.reach_chances(choices.may_hit[play.odds.tree.kinds])


def _total_cells(
    tree: HandTree,
    chart_names: list[str],
    chart_by_hand: Ints | int,
    values: Mapping[Action, Floats],
    weights: Floats,
    fallback_weights: Floats,
) -> Cells:
    """Return a cell for each hard and soft total of each chart. `chart_by_hand` is an index into `chart_names`."""
    shape = len(chart_names), 2, 22  # chart, hard or soft, and total
    rows = np.ravel_multi_index((chart_by_hand, tree.soft.astype(int), tree.totals), shape)
    ranked = _rank_plays(rows, values, weights, fallback_weights)
    charts, softs, totals = (axis.tolist() for axis in np.unravel_index(np.array(list(ranked), dtype=int), shape))
    return {
        (chart_names[chart], "soft" if soft else "hard", str(total)): cell
        for chart, soft, total, cell in zip(charts, softs, totals, ranked.values(), strict=True)
    }


def _rank_plays(
    rows: Ints, values: Mapping[Action, Floats], weights: Floats, fallback_weights: Floats
) -> dict[int, list[Action]]:
    """Return each row's plays in order of preference, down to the better of hit and stand.

    All the arrays are by hand, and `rows` gives each hand's row. A row whose hands have no `weights`, since best play
    never reaches them, goes by `fallback_weights`. A row without either is left out.
    """
    row_has_weight = np.bincount(rows, weights) > 0
    weights = np.where(row_has_weight[rows], weights, fallback_weights)

    def average_gain(action: Action, baseline: Floats) -> Floats:
        """Return, by row, what the action gains over the baseline, among the hands that are allowed it."""
        allowed = np.isfinite(values[action])
        gains = np.subtract(values[action], baseline, out=np.zeros(len(rows)), where=allowed)
        return divide_or_zero(np.bincount(rows, gains * weights), np.bincount(rows, allowed * weights))

    hit, stand = values[Action.HIT], values[Action.STAND]
    row_hits = average_gain(Action.HIT, stand) > 0
    hit_or_stand = np.where(row_hits[rows] & np.isfinite(hit), hit, stand)
    others = [action for action in values if action not in (Action.HIT, Action.STAND)]
    gains_by_action = {action: average_gain(action, hit_or_stand).tolist() for action in others}

    cells = {}
    for row in np.flatnonzero(np.bincount(rows, weights)).tolist():
        better = {action: gains[row] for action, gains in gains_by_action.items() if gains[row] > 0}
        cells[row] = [
            *sorted(better, key=better.__getitem__, reverse=True),
            Action.HIT if row_hits[row] else Action.STAND,
        ]
    return cells
