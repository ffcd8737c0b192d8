"""The released commits, which later ones must not break."""

import subprocess

from tests.support.service import ROOT

RELEASES = ["a6577c0", "bc2b18c"]


def released_file(commit, path):
    return subprocess.check_output(["git", "show", f"{commit}:{path}"], cwd=ROOT)
