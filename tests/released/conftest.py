import subprocess
import venv
from typing import NamedTuple

import pytest

from tests.support.releases import RELEASE, released_file
from tests.support.service import ROOT


class Install(NamedTuple):
    python: str
    tjueen: str


@pytest.fixture(scope="session")
def release():
    """The last release, installed from git with the libraries that it pinned. It is kept for the next run."""
    folder = ROOT / ".venv/released" / RELEASE
    if not (folder / "bin/tjueen").exists():
        venv.create(folder, with_pip=True, clear=True)
        (folder / "pins.txt").write_bytes(released_file("requirements/run.txt"))
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder / "source"], check=True)
        subprocess.run(["git", "checkout", "--quiet", RELEASE], cwd=folder / "source", check=True)
        for what in (["--require-hashes", "-r", folder / "pins.txt"], ["--no-deps", folder / "source"]):
            subprocess.run([folder / "bin/pip", "install", "--quiet", *what], check=True)
    return Install(str(folder / "bin/python"), str(folder / "bin/tjueen"))
