import gc
import json
import shlex
import sys
from decimal import Decimal

import pytest

from tests.support.service import Service
from tjueen.cli.main import main

gc.set_threshold(100_000)  # by default, the collector spends much of a run rereading schemas and strategies


@pytest.fixture(scope="session")
def api():
    return Service()


@pytest.fixture
def audit(tmp_path, monkeypatch, capsys):
    """Run `tjueen audit` on a file with this content, and return the exit code and the answer or all that it said."""

    def run(content, flags="--dealer dealer --hands hands --actions actions --bet bet --net net"):
        (tmp_path / "log").write_bytes(content if isinstance(content, bytes) else content.encode())
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["tjueen", "audit", "log", *shlex.split(flags)])
        try:
            code = main()
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        return code, json.loads(out, parse_float=Decimal) if "--json" in flags and out else out + err

    return run
