"""Clients generated from openapi.yaml call a live server: a settlement, a preset, a typed error and a game."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.releases import RELEASES, released_file
from tests.support.service import ROOT

HERE = Path(__file__).parent
PROGRAMS = ["call.py", "call.ts"]
EXPECTED = ["8.4", "6:5", "dealer_overdrew", "10"]


def run(folder, *command):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.check_output(command, cwd=folder, env=os.environ | {"PATH": path, "NO_COLOR": "1"}, text=True)


@pytest.fixture(
    params=[("today", "today"), *((old, spec) for old in RELEASES for spec in (old, "today"))], ids="-".join
)
def folder(request, tmp_path):
    """A program and the spec that its client comes from. A released program works with either spec."""
    program, spec = request.param
    for version, path in [(spec, "openapi.yaml"), *((program, f"tests/clients/{name}") for name in PROGRAMS)]:
        content = (ROOT / path).read_bytes() if version == "today" else released_file(version, path)
        (tmp_path / Path(path).name).write_bytes(content)
    return tmp_path


def test_python(url, folder):
    run(folder, "openapi-python-client", "generate", "--path", "openapi.yaml", "--meta", "none", "--fail-on-warning")
    assert run(folder, sys.executable, "call.py", url).split() == EXPECTED


def test_typescript(url, folder, node_modules):
    shutil.copy(HERE / "package.json", folder)
    (folder / "node_modules").symlink_to(node_modules)
    run(folder, "npx", "openapi-typescript", "openapi.yaml", "-o", "tjueen.d.ts")
    run(folder, "npx", "tsc", "--strict", "--module", "nodenext", "--target", "es2022", "call.ts")
    assert run(folder, "node", "call.js", url).split() == EXPECTED
