import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.server import serving_mounted


@pytest.fixture(scope="session")
def url():
    with serving_mounted() as server:
        yield server.url


@pytest.fixture(scope="session")
def node_modules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("node")
    for name in ("package.json", "package-lock.json"):
        shutil.copy(Path(__file__).with_name(name), folder)
    subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=folder, check=True)
    return folder / "node_modules"
