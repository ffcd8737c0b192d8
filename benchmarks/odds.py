"""What the odds cost on one core."""

import statistics
import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from random import Random

import tjueen
from benchmarks.costliest import SLOWEST_RULES
from benchmarks.measure import ROUND, in_turns, post, report, seconds
from tests.support.naive import RANKS
from tests.support.rounds import table
from tests.support.server import children, megabytes, serving
from tests.support.service import to_json
from tjueen.engine.record.round import Round
from tjueen.engine.table.presets import PRESETS
from tjueen.engine.table.rules import STANDARD
from tjueen.odds.analysis import analyze
from tjueen.odds.payoffs import payoffs_for
from tjueen.odds.questions import build_table_question


def time_analysis(rules):
    """Return the CPU seconds of an analysis whose payoffs are not cached."""
    payoffs_for.cache_clear()
    return seconds(lambda: analyze(build_table_question(Round(rules))), time.process_time)


def measure_analyses():
    slowest = replace(STANDARD, **SLOWEST_RULES | {"dealer_wins_ties": tuple(SLOWEST_RULES["dealer_wins_ties"])})
    report(
        "the first analysis, set-up included, CPU", f"{seconds(lambda: tjueen.analyze({}), time.process_time):.2f} s"
    )
    taken = in_turns(
        7,
        standard=lambda: time_analysis(STANDARD),
        **{name: partial(time_analysis, PRESETS[name]) for name in ("spanish_21", "free_bet")},
        slowest=lambda: time_analysis(slowest),
    )
    report("a six-deck table with resplits, CPU", f"{taken['standard']:.2f} s")
    for name in ("spanish_21", "free_bet"):
        report(
            f"{name}, CPU, and against that table", f"{taken[name]:.2f} s, {taken[name, 'standard']:.1f}", "3 or less"
        )
    report("the slowest rules, CPU", f"{taken['slowest']:.2f} s")


def measure_advice():
    """Report the time of /advise on a real server, and the memory that it takes after the costliest analyses."""
    rng, advice, settlements = Random(1), [], []
    with serving() as server, closing(server.connection()) as connection:

        def ask(path, body):
            assert post(connection, path, body) == 200

        for rules in (SLOWEST_RULES, {"preset": "spanish_21"}, {"preset": "free_bet"}):
            ask("/analyze", to_json({"rules": rules}))
        for _ in range(2000):
            upcard, *cards = rng.choices(RANKS, k=3)
            advice.append(seconds(partial(ask, "/advise", to_json(table(upcard, " ".join(cards))))))
            settlements.append(seconds(partial(ask, "/settle", to_json(ROUND))))
        [worker] = server.workers()
        memory = sum(megabytes(pid, "VmHWM") for pid in (worker, *children(worker)))
    median = statistics.median(advice)
    report("/advise on dealt hands, median and slowest", f"{median * 1000:.1f} ms, {max(advice) * 1000:.0f} ms")
    report("/advise against /settle, medians", f"{median / statistics.median(settlements):.1f}", "10 or less")
    report("peak memory of the worker and its odds process", f"{memory:.0f} MB", "under 250")


def run():
    measure_analyses()
    measure_advice()
