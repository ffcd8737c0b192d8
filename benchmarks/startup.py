"""How long a short command takes, beside importing Flask, and how many of our modules counting a hand loads."""

import os
import subprocess
import sys

from benchmarks.measure import ROUND, in_turns, report, seconds
from tests.support.server import TJUEEN
from tests.support.service import to_json

COUNT_MODULES = "import sys, tjueen; tjueen.hand_value('A 6'); print(sum(m.startswith('tjueen') for m in sys.modules))"


def output_of(*command):
    compiled_once = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.check_output(command, input=to_json(ROUND), env=compiled_once)


def run():
    taken = in_turns(
        21,
        evaluate=lambda: seconds(lambda: output_of(TJUEEN, "evaluate")),
        flask=lambda: seconds(lambda: output_of(sys.executable, "-c", "import flask")),
    )
    report("seconds for `tjueen evaluate`", f"{taken['evaluate']:.2f}")
    report("as a share of `python -c 'import flask'`", f"{taken['evaluate', 'flask']:.2f}", "1")
    report("modules that `hand_value` loads", int(output_of(sys.executable, "-c", COUNT_MODULES)), "at most 70")
