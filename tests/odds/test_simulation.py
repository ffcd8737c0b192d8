from dataclasses import replace

from tests.support.simulation import HOME_TABLE, simulate
from tjueen.odds.table import analyze


def test_playing_the_advice_lands_on_the_computed_edge():
    played, error = simulate(HOME_TABLE, rounds=4000, seed=21)
    assert abs(played + 100 * analyze(HOME_TABLE).ev) < 3 * error
    # The run is long enough to notice if one of the larger rules were left out.
    assert abs(analyze(HOME_TABLE).ev - analyze(replace(HOME_TABLE, charlie_cards=None)).ev) * 100 > 4 * error
