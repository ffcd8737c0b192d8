"""`tjueen audit --review` against the audit alone, and whether the costs that it finds predict what is lost."""

import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path
from random import Random

import tjueen
from benchmarks.audit import FLAGS, STATED, TABLE
from benchmarks.measure import in_turns, report
from tests.support import naive
from tests.support.logs import HEADER, csv_row, logged_round
from tests.support.server import TJUEEN

ROUNDS = 100_000


def write_log(log, rounds, splits_tens):
    """Write rounds of poor play, each from a fresh shoe, and return their nets in bets."""
    rng, rules, nets = Random(21), naive.DEFAULTS | TABLE, []
    with log.open("w") as file:
        print(HEADER, file=file)
        for number in range(rounds):
            round, actions = logged_round(rng, rules, splits_tens=splits_tens)
            print(csv_row(number, round, actions), file=file)
            nets.append(float(round["players"][0]["paid_net"] / round["players"][0]["bet"]))
    return nets


def run():
    last = {}

    def audited(*options):
        with subprocess.Popen([TJUEEN, "audit", log, *FLAGS, *options, "--json"], stdout=subprocess.PIPE) as process:
            last["answer"] = json.load(process.stdout)
            _, _, usage = os.wait4(process.pid, 0)
        last["peak"] = usage.ru_maxrss * 1024 / 1e6
        return usage.ru_utime + usage.ru_stime

    edge = tjueen.analyze({"rules": TABLE}).house_edge_percent
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log.csv")
        for splits_tens, who in ((False, "a poor player"), (True, "one who also splits tens")):
            nets = write_log(log, ROUNDS, splits_tens)
            for rules, given in ((STATED, "given"), ([], "worked out")):
                taken = in_turns(3, plain=lambda r=rules: audited(*r), reviewed=lambda r=rules: audited(*r, "--review"))
                figures = f"{taken['reviewed', 'plain']:.1f}, {last['peak']:.0f} MB"
                report(f"{who}, rules {given}: against the audit", figures, "4 or less, under 300 MB")
            predicted = edge + 100 * last["answer"]["review"]["cost"] / ROUNDS
            lost, error = -100 * statistics.fmean(nets), 100 * statistics.stdev(nets) / ROUNDS**0.5
            report(f"{who}: edge plus cost, and the loss", f"{predicted:.2f}%, {lost:.2f}% ± {error:.2f}")
