"""The whole `tjueen cases` command, for each preset and for random tables."""

import subprocess
from random import Random

import tjueen
from benchmarks.measure import report, seconds
from tests.support.games import random_rules
from tests.support.server import TJUEEN
from tests.support.service import to_json


def run():
    tables = [{"preset": preset.name} for preset in tjueen.presets().presets]
    tables += [random_rules(Random(seed)) for seed in range(20)]
    counts = []

    def write(rules):
        command = [TJUEEN, "cases", "--rules", to_json(rules)]
        counts.append(subprocess.run(command, capture_output=True, check=True).stdout.count(b"\n"))

    taken = [seconds(lambda rules=rules: write(rules)) for rules in tables]
    report("cases at one table", f"{min(counts)} to {max(counts)}", "at most 1,000")
    report("seconds, with the start of the command", f"{min(taken):.2f} to {max(taken):.2f}", "under 2")
