"""`tjueen audit` on 100,000 and a million rounds, against blackjack21 playing the README's round."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from random import Random
from timeit import timeit

from benchmarks.engine import theirs
from benchmarks.measure import in_turns, report
from tests.support import naive
from tests.support.logs import HEADER, csv_row, logged_round
from tests.support.server import TJUEEN

LONG, SHORT = 1_000_000, 100_000
PLAYED = 50_000
FLAGS = "--dealer dealer --hands hands --actions actions --bet bet --net net --id round".split()  # noqa: SIM905
TABLE = {"dealer_hits_soft_17": True, "blackjack_pays": "6:5", "surrender": "late", "resplit_aces": True}
STATED = ["--preset", "vegas_6_to_5", "--rules", '{"surrender": "late", "resplit_aces": true}']


def write_logs(long, short):
    rng, rules = Random(21), naive.DEFAULTS | TABLE
    with long.open("w") as million, short.open("w") as tenth:
        for number in range(LONG + 1):
            row = csv_row(number, *logged_round(rng, rules)) if number else HEADER
            for file in (million, tenth) if number <= SHORT else (million,):
                print(row, file=file)


def run():
    peaks = {}

    def audited(log, rounds, *options):
        """Processor time a round."""
        with subprocess.Popen([TJUEEN, "audit", log, *FLAGS, *options], stdout=subprocess.PIPE, text=True) as process:
            summary = process.stdout.read().splitlines()[-1]
            _, _, usage = os.wait4(process.pid, 0)
        assert summary.startswith(f"{rounds:,} rounds checked: no faults."), summary
        peaks[rounds, bool(options)] = usage.ru_maxrss * 1024 / 1e6
        return (usage.ru_utime + usage.ru_stime) / rounds

    with tempfile.TemporaryDirectory() as folder:
        long, short = Path(folder, "long.csv"), Path(folder, "short.csv")
        write_logs(long, short)
        taken = in_turns(
            5,
            theirs=lambda: timeit(theirs, number=PLAYED, timer=time.process_time) / PLAYED,
            given=lambda: audited(short, SHORT, *STATED),
            inferred=lambda: audited(short, SHORT),
        )
        given, inferred = audited(long, LONG, *STATED), audited(long, LONG)
    report("blackjack21 and the audit, rounds a second", f"{1 / taken['theirs']:,.0f}, {1 / taken['given']:,.0f}")
    report(
        "100,000 with the rules given, against blackjack21", f"{taken['theirs', 'given']:.2f}", "0.6 or more; aim at 1"
    )
    report("working the rules out, against that", f"{taken['inferred', 'given']:.1f}", "2 or less")
    ratios = f"{given / taken['given']:.2f}, {inferred / taken['inferred']:.2f}"
    report("time a round, a million against 100,000: given, worked out", ratios, "1 or less")
    for is_given, what in ((True, "given"), (False, "worked out")):
        memory = f"{peaks[SHORT, is_given]:.0f}, {peaks[LONG, is_given]:.0f}"
        report(f"peak MB at 100,000 and a million, rules {what}", memory, "under 100")
