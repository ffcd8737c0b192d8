"""The last release, which the checkout must not break."""

import subprocess

from tests.support.service import ROOT

RELEASE = "f4f3b54"


def released_file(path):
    return subprocess.check_output(["git", "show", f"{RELEASE}:{path}"], cwd=ROOT)
