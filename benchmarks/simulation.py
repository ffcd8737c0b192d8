"""The advice, played through the referee for many rounds, against the computed edge."""

from concurrent.futures import ProcessPoolExecutor

from benchmarks.measure import report
from tests.support.simulation import HOME_TABLE, simulate
from tjueen.engine.rules import STANDARD
from tjueen.odds.table import analyze

ROUNDS = 500_000
TABLES = {"the standard table": STANDARD, "the unusual home table": HOME_TABLE}


def run():
    with ProcessPoolExecutor(len(TABLES)) as pool:
        runs = {name: pool.submit(simulate, rules, ROUNDS, seed=21) for name, rules in TABLES.items()}
    for name, rules in TABLES.items():
        played, error = runs[name].result()
        report(f"{name}: edge computed, and played", f"{-100 * analyze(rules).ev:.3f}%, {played:.3f}% ± {error:.3f}")
