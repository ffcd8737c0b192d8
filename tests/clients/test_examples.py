"""The examples that test other people's games do what their opening comments say."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from tests.support.server import TJUEEN
from tests.support.service import ROOT


def run_example(file, tmp_path):
    """Run the commands at the top of an example's file in a copy of its folder, and return the last one's result."""
    source = ROOT / "examples" / file
    shutil.copytree(source.parent, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("node_modules"))
    commands = re.findall(r"^(?:// )?((?:npm|tjueen|node|pytest) .*)", source.read_text(encoding="utf-8"), re.MULTILINE)
    env = os.environ | {"PATH": f"{Path(TJUEEN).parent}{os.pathsep}{os.environ['PATH']}"}
    env["NODE_OPTIONS"] = "--test-reporter=tap"
    return subprocess.run(
        " && ".join(commands), shell=True, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8"
    )


def test_blackjack21_passes_all_but_the_topic_that_it_skips(tmp_path):
    result = run_example("blackjack21/test_game.py", tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr
    assert re.search(r"\b4\d\d passed, \d\d skipped", result.stdout)


def test_the_cases_find_that_engine_blackjack_hits_a_hard_17_that_ends_in_an_ace(tmp_path):
    result = run_example("engine-blackjack/game.test.js", tmp_path)
    failed = re.findall(r"^\s*not ok \d+ - (dealer\S+|\S+):", result.stdout, re.MULTILINE)
    assert failed == [f"dealer-hard-17-{aces}-last" for aces in ("1-ace", "2-aces", "3-aces", "4-aces")], result.stderr
    assert re.search(r"# pass [3-9]\d\d", result.stdout)
