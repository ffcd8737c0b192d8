"""One upcard's column of the strategy chart.

Best play depends on the very cards held, but a row of the chart covers all the hands with one total. So its cell ranks
the plays by their average over those hands, weighted by how often best play reaches each.

An array "by hand" has an entry for every hand up to 21, as the tree numbers them. `tree.kinds` gives each hand's index
into `Choices`, which says what the hand may do and which row of the payoff matrix then pays it.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tjueen.engine.table.moves import Action
from tjueen.odds.best_play import BestPlay
from tjueen.odds.counting import ONE_OF_EACH_VALUE, Floats, Ints, count_values, divide_or_zero
from tjueen.odds.payoffs import Choices
from tjueen.odds.questions import ChartPart
from tjueen.odds.tree import HandTree

CHART_ORDER = [*ONE_OF_EACH_VALUE[1:], ONE_OF_EACH_VALUE[0]]  # 2 to 10, then the ace
# A pair that splits is not played as a total. It keeps a tiny weight, since only 2 2 and A A make their totals.
MIN_WEIGHT = 1e-9
FIRST_SOFT_ROW = 22  # rows are numbered by their totals, with the soft ones after the hard
EVERY_HAND = slice(None)


class Cell(NamedTuple):
    """What the chart says for one row, against the column's upcard."""

    part: ChartPart
    row: str  # a total, or the pair's card
    plays: list[Action]  # best first


class _Weights(NamedTuple):
    """How much each hand counts in the average of its row. Both are by hand."""

    usual: Floats
    fallback: Floats  # for a row whose hands have no usual weight, since best play never reaches them


def chart_column(play: BestPlay) -> list[Cell]:
    """Return the upcard's cells in the main chart, and in those by number of cards and for free hands, if any."""
    tree = play.odds.tree
    payoffs = play.odds.payoffs
    unsplit_chance = np.maximum(1 - play.splits.chance, MIN_WEIGHT)
    weights = _Weights(play.reach * unsplit_chance, _reach_by_always_hitting(play, payoffs.unsplit_choices))
    cells = _total_cells(tree, "any", play.values, weights) + _pair_cells(play)
    for size in range(2, payoffs.max_size_that_matters() + 1):
        cells += _total_cells(tree, str(size), play.values, weights, tree.levels[size])
    if payoffs.free_choices:
        cells += _free_hand_cells(play, payoffs.free_choices)
    if payoffs.rules.double_rescue:
        cells += _rescue_cells(play, weights.fallback)
    return cells


def _total_cells(
    tree: HandTree, whose: str, values: Mapping[Action, Floats], weights: _Weights, hands: slice = EVERY_HAND
) -> list[Cell]:
    """Return a cell for each hard and soft total among the `hands` of the tree. `whose` names the chart it is in."""
    rows = np.where(tree.soft, FIRST_SOFT_ROW + tree.totals, tree.totals)  # by hand
    hard = ChartPart(whose, "hard")
    soft = ChartPart(whose, "soft")
    cells = []
    for row, plays in _rank_plays(hands, rows[hands], values, weights).items():
        if row < FIRST_SOFT_ROW:
            cells.append(Cell(hard, str(row), plays))
        else:
            cells.append(Cell(soft, str(row - FIRST_SOFT_ROW), plays))
    return cells


def _pair_cells(play: BestPlay) -> list[Cell]:
    """Return a cell for each pair that the shoe can deal."""
    pairs = [play.odds.tree.find(count_values([card, card])) for card in CHART_ORDER]
    values = play.values | {Action.SPLIT: play.splits.value}
    rows = np.arange(len(pairs))  # each pair has a row to itself
    ranked = _rank_plays(pairs, rows, values, _Weights(play.reach, play.reach))
    part = ChartPart("any", "pairs")
    return [Cell(part, CHART_ORDER[row].rank, plays) for row, plays in ranked.items()]


def _free_hand_cells(play: BestPlay, choices: Choices) -> list[Cell]:
    """Return the cells for a split hand that the house staked."""
    odds = play.odds
    plays = odds.value_plays(choices, odds.payoff_matrix(play.suits, owes_original_bet=False))
    weights = _Weights(play.reach_chances(plays.hit_is_best), _reach_by_always_hitting(play, choices))
    return _total_cells(odds.tree, "free", plays.by_action(), weights)


def _rescue_cells(play: BestPlay, reach: Floats) -> list[Cell]:
    """Return a cell for each total on which a doubled hand may be rescued, that is surrendered.

    It says to rescue if that gains on average. `reach` weighs the hands that may double.
    """
    odds = play.odds
    choices = odds.payoffs.unsplit_choices
    matrix = odds.payoff_matrix(play.suits)
    hands = np.flatnonzero(choices.may_double[odds.tree.kinds])
    kinds = odds.tree.kinds[hands]

    # These are (hands that may double, values drawn). The total is 0 if the double is free or cannot be rescued.
    kept_rows = choices.double_rows[kinds]
    rescue_rows = choices.rescue_rows[kinds]
    totals = np.where(rescue_rows != kept_rows, odds.payoffs.totals_of_own_doubles()[kept_rows], 0)
    outcome_chances = odds.outcome_chances[odds.tree.after[hands]]  # with a last axis for the dealer's outcome
    gains = (outcome_chances * (matrix[rescue_rows] - matrix[kept_rows])).sum(axis=-1)
    weighted_gains = gains * reach[hands, None] * odds.card_chances[hands]

    gain_by_total = np.bincount(totals.ravel(), weights=weighted_gains.ravel())
    cells = []
    for total in np.unique(totals[totals > 0]).tolist():
        plays = [Action.SURRENDER, Action.STAND] if gain_by_total[total] > 0 else [Action.STAND]
        cells.append(Cell(ChartPart("any", "rescue"), str(total), plays))
    return cells


def _reach_by_always_hitting(play: BestPlay, choices: Choices) -> Floats:
    """Return, by hand, the chance that a player who hits whenever allowed passes through it."""
    return play.reach_chances(choices.may_hit[play.odds.tree.kinds])


def _rank_plays(
    hands: slice | list[int], rows: Ints, values: Mapping[Action, Floats], all_weights: _Weights
) -> dict[int, list[Action]]:
    """Return each row's plays in order of preference, down to the better of hit and stand.

    Only the `hands` of the tree count, and `rows` has the row of each. A row without any weight is left out.
    """
    usual = all_weights.usual[hands]
    row_is_reached = np.bincount(rows, usual) > 0
    weights = np.where(row_is_reached[rows], usual, all_weights.fallback[hands])

    def average_gain(action: Action, baseline: Floats) -> Floats:
        """Return, by row, what the action gains over the baseline, among the hands that are allowed it."""
        worth = values[action][hands]
        allowed = np.isfinite(worth)
        gains = np.subtract(worth, baseline, out=np.zeros(len(rows)), where=allowed)
        allowed_weights = np.where(allowed, weights, 0.0)
        return divide_or_zero(np.bincount(rows, gains * weights), np.bincount(rows, allowed_weights))

    hit = values[Action.HIT][hands]
    stand = values[Action.STAND][hands]
    row_hits = average_gain(Action.HIT, stand) > 0
    hit_or_stand = np.where(row_hits[rows] & np.isfinite(hit), hit, stand)  # by hand: the value of its row's choice
    others: list[Action] = [action for action in values if action not in (Action.HIT, Action.STAND)]
    gains_by_action = {action: average_gain(action, hit_or_stand).tolist() for action in others}

    plays_by_row = {}
    weight_by_row = np.bincount(rows, weights)
    for row in np.flatnonzero(weight_by_row).tolist():
        better = {action: gains[row] for action, gains in gains_by_action.items() if gains[row] > 0}
        plays = sorted(better, key=better.__getitem__, reverse=True)
        plays.append(Action.HIT if row_hits[row] else Action.STAND)
        plays_by_row[row] = plays
    return plays_by_row
