"""The manual stays true."""

import doctest
import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.support.server import TJUEEN, serving
from tests.support.service import ROOT
from tjueen.engine.record.faults import FaultKind
from tjueen.web.problems import HTTP_ERRORS
from tjueen.web.settings import PREFIX, Settings
from tools.rule_tables import with_fresh_tables

PAGES = {page.name: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
URL = "http://127.0.0.1:8000"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)


def post_curl(api, command):
    _, _, url, _, header, _, body = shlex.split(command)
    return api.ok(url.removeprefix(URL), body, content_type=header.removeprefix("Content-Type: "))


def cut_to(shown, answer):
    """Return the answer with only the fields that the page shows."""
    if isinstance(shown, dict):
        return {name: cut_to(shown[name], answer[name]) for name in shown}
    if isinstance(shown, list):
        return [cut_to(*pair) for pair in zip(shown, answer, strict=True)]
    return answer


def run_in_shell(command):
    env = os.environ | {"PATH": f"{Path(TJUEEN).parent}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(["sh", "-c", command], cwd=ROOT, env=env, capture_output=True, encoding="utf-8")


def test_the_readmes_curl_gets_the_answer_shown(api):
    answer = post_curl(api, blocks("README.md", "sh")[2])
    del answer["rules"]
    assert answer == json.loads(blocks("README.md", "json")[0])
    assert (answer["players"][0]["net"], answer["players"][0]["returned"]) == (20, 40)


def test_the_guides_curl_gets_the_answer_shown(api):
    shown = json.loads(blocks("guide.md", "json")[0])
    assert cut_to(shown, post_curl(api, blocks("guide.md", "sh")[0])) == shown


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


@pytest.mark.parametrize("page", ["README.md", "guide.md"])
def test_the_python_examples_print_what_is_shown(server, page):
    examples = doctest.DocTestParser().get_doctest(PAGES[page].replace(URL, server.url), {}, page, page, 0)
    results = doctest.DocTestRunner(verbose=False).run(examples)
    assert (results.failed, results.attempted) == (0, PAGES[page].count(">>> "))


def test_the_guides_commands_print_what_is_shown():
    session = "".join(blocks("guide.md", "console"))
    commands = re.findall(r"^\$ (.*)", session, re.MULTILINE)
    assert "".join(f"$ {command}\n{run_in_shell(command).stdout}" for command in commands) == session


def test_the_guides_case_is_one_that_its_command_prints():
    shown, command = json.loads(blocks("guide.md", "json")[1]), blocks("guide.md", "sh")[1]
    cases = map(json.loads, run_in_shell(command.partition(" > ")[0]).stdout.splitlines())
    case = next(one for one in cases if one["id"] == shown["id"])
    assert cut_to(shown, case | {"shoe": case["shoe"][: len(shown["shoe"])]}) == shown


def test_the_guides_audit_for_ci_fails_on_the_two_wrong_payments():
    command = blocks("guide.md", "sh")[-1]
    result = run_in_shell(f"{command.strip()} --json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["faulty"], report["inferred"]) == (1, 2, [])


def test_the_api_pages_examples_run(api):
    remembered, evening, problem = blocks("api.md", "json")
    assert api.ok("/settle", remembered)["players"][0]["net"] == 10
    assert api.ok("/tally", evening)["transfers"] == [{"payer": "Ola", "payee": "Kari", "amount": 5}]
    assert api.post("/evaluate", {"rules": {"deck": 1}}) == (400, json.loads(problem))


def test_the_odds_pages_example_stands_on_16_once_two_fives_are_gone(api):
    request = json.loads(blocks("odds.md", "json")[0])
    assert api.ok("/advise", request)["best"] == "stand"
    assert api.ok("/advise", request | {"seen": []})["best"] == "hit"


def test_the_wagers_page_is_true(api):
    assert api.ok("/settle", blocks("wagers.md", "json")[0])["players"][0]["bankroll"] == 110
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*%) \|$", PAGES["wagers.md"], re.MULTILINE))
    tables = api.client.get("/presets").json["pay_tables"]
    assert {name: dict(re.findall(r"`(\w+)` (\d+:\d+)", row)) for name, row in rows.items()} == tables
    for bet in api.ok("/analyze", {})["side_bets"]:
        assert rows[bet["name"]].endswith(f" {bet['house_edge_percent']:.2f}%")
    spanish = api.ok("/analyze", {"rules": {"preset": "spanish_21"}})["side_bets"]
    one, other = (bet["name"] for bet in spanish if bet["house_edge_percent"] < 0)
    assert f"`{one}` and\n`{other}` favour the player" in PAGES["wagers.md"]


def test_the_tables_of_rules_are_fresh():
    assert with_fresh_tables(PAGES["rules.md"]) == PAGES["rules.md"], "run `make spec`"


def test_every_code_and_setting_is_listed():
    for code in [kind.code for kind in FaultKind] + [code for code, _ in HTTP_ERRORS.values()]:
        assert f"`{code}`" in PAGES["api.md"] + PAGES["rules.md"]
    listed = dict(re.findall(rf"^\| `{PREFIX}(\w+)` \| (\S+)", PAGES["operating.md"], re.MULTILINE))
    defaults = {name.upper(): getattr(Settings(), name) for name in Settings.__struct_fields__}
    defaults["CORS_ORIGINS"] = None
    assert listed == {name: f"`{value}`" if value else "none" for name, value in defaults.items()}


def list_anchors(file):
    headings = re.findall(r"^#+ (.+)", file.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    broken = []
    for link in re.findall(r"\]\((?!http)([^)]+)", PAGES[page]):
        path, _, anchor = link.partition("#")
        file = folder / (path or page)
        if not file.exists() or (anchor and anchor not in list_anchors(file)):
            broken.append(link)
    assert broken == []
