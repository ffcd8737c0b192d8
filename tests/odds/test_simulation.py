from tests.support.simulation import HOME_TABLE, simulate
from tjueen.engine.rules import Rules
from tjueen.odds.table import analyze


def test_playing_the_advice_lands_on_the_computed_edge():
    played, error = simulate(HOME_TABLE, rounds=4000, seed=21)
    assert abs(played + 100 * analyze(HOME_TABLE).ev) < 3 * error
    # The run is long enough to tell these rules from the standard ones.
    assert abs(played + 100 * analyze(Rules(decks=1)).ev) > 3 * error
