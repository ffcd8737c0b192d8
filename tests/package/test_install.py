"""Installed the way users install it, and run far from the checkout."""

import subprocess
import sys
import venv

import pytest

from tests.support.rounds import table
from tests.support.server import serving
from tests.support.service import ROOT


def wheel(folder):
    # By way of a source distribution, which has to be whole too.
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"  # what is committed


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_serves_everything(source, tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    subprocess.run([tmp_path / "venv/bin/pip", "install", "--quiet", source(tmp_path)], check=True)
    with serving((tmp_path / "venv/bin/tjueen", "serve")) as server:
        for path in ("/", "/?lang=nb", "/static/js/main.js", "/docs", "/docs/swagger-ui-bundle.js", "/openapi.json"):
            assert server.request("GET", path).status == 200, path
        assert server.request("GET", "/openapi.yaml").body == (ROOT / "openapi.yaml").read_bytes()
        assert server.request("POST", "/settle", table("9", "A K")).json["players"][0]["net"] == 15
        assert server.request("POST", "/advise", table("6", "6 5")).json["best"] == "double"


def test_a_type_checker_catches_a_misspelt_field(tmp_path):
    program = """
import tjueen

hand: tjueen.Hand = {"cards": ["A", "K"]}
good: tjueen.SettleRequest = {"dealer": {"cards": ["9"]}, "players": [{"bet": 7.5, "hands": [hand]}]}
total: int = tjueen.hand_value(tjueen.settle(good).players[0].hands[0].cards).total
game = tjueen.Game({"rules": tjueen.presets().presets[0].rules})
game.act(game.actions[0], player=game.next.player)
print(tjueen.__version__, [event.message for event in game.events])
bad: tjueen.EvaluateRequest = {"dealr": {}}
worse: tjueen.Rules = {"surrender": "lat"}
"""
    command = [sys.executable, "-m", "mypy", "--strict", "-c", program]
    errors = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert [line.split(":")[1] for line in errors.splitlines() if ": error" in line] == ["10", "11"], errors
