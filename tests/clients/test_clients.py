"""Clients generated from openapi.yaml call a live server: a settlement, a preset, a typed error and a game."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.releases import released_file
from tests.support.service import ROOT

HERE = Path(__file__).parent
PROGRAMS = ["call.py", "call.ts"]
EXPECTED = ["8.4", "6:5", "dealer_overdrew", "10"]


def run(folder, *command):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.check_output(command, cwd=folder, env=os.environ | {"PATH": path, "NO_COLOR": "1"}, text=True)


@pytest.fixture(params=["today", "released"])
def folder(request, tmp_path):
    """A program and the spec that its client comes from. The last release's client works with today's service."""
    for path in ["openapi.yaml", *(f"tests/clients/{name}" for name in PROGRAMS)]:
        content = (ROOT / path).read_bytes() if request.param == "today" else released_file(path)
        (tmp_path / Path(path).name).write_bytes(content)
    return tmp_path


def test_redocly_finds_no_error(node_modules):
    quiet = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}
    subprocess.run([node_modules / ".bin/redocly", "lint", ROOT / "openapi.yaml"], env=os.environ | quiet, check=True)


def test_python(url, folder):
    run(folder, "openapi-python-client", "generate", "--path", "openapi.yaml", "--fail-on-warning")
    shutil.copy(folder / "call.py", folder / "tjueen-client")
    assert run(folder / "tjueen-client", sys.executable, "call.py", url).split() == EXPECTED


def test_typescript(url, folder, node_modules):
    shutil.copy(HERE / "package.json", folder)
    (folder / "node_modules").symlink_to(node_modules)
    run(folder, "npx", "openapi-typescript", "openapi.yaml", "-o", "tjueen.d.ts")
    run(folder, "npx", "tsc", "--strict", "--module", "nodenext", "--target", "es2022", "call.ts")
    assert run(folder, "node", "call.js", url).split() == EXPECTED
