"""Clients generated from openapi.yaml call a live server: a settlement, a preset, a typed error and a game."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import serving
from tests.support.service import ROOT

HERE = Path(__file__).parent
SPEC = ROOT / "openapi.yaml"
EXPECTED = ["8.4", "6:5", "dealer_overdrew", "10"]


@pytest.fixture(scope="module")
def url():
    with serving() as server:
        yield server.url


def run(folder, *command):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.check_output(command, cwd=folder, env=os.environ | {"PATH": path, "NO_COLOR": "1"}, text=True)


def test_python(url, tmp_path):
    run(tmp_path, "openapi-python-client", "generate", "--path", SPEC, "--meta", "none", "--fail-on-warning")
    shutil.copy(HERE / "call.py", tmp_path)
    assert run(tmp_path, sys.executable, "call.py", url).split() == EXPECTED


def test_typescript(url, tmp_path):
    for name in ("package.json", "package-lock.json", "call.ts"):
        shutil.copy(HERE / name, tmp_path)
    run(tmp_path, "npm", "ci", "--no-audit", "--no-fund")
    run(tmp_path, "npx", "openapi-typescript", SPEC, "-o", "tjueen.d.ts")
    run(tmp_path, "npx", "tsc", "--strict", "--module", "nodenext", "--target", "es2022", "call.ts")
    assert run(tmp_path, "node", "call.js", url).split() == EXPECTED
