"""Each answer that the last release gave is part of today's answer to the same request, wording aside.

The only exceptions are those of `changes.py`, which the changelog lists.
"""

import copy
import json
import pickle
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from tests.released.changes import CHANGES, Difference
from tests.released.requests import Requests
from tests.support.server import JSON, TJUEEN, serving
from tests.support.service import ROOT, to_json

GAMES = 240
WORDING = {"message", "remedy", "summary", "detail", "title", "description", "headline", "grounds", "about"}
ODDS = {"ev", "insurance_ev", "house_edge_percent", "even_money_gain_percent", "17", "18", "19", "20", "21"}
ODDS |= {"blackjack", "bust"}


class Exchange(NamedTuple):
    path: str
    body: dict
    language: str
    answer: dict


def differences(old, new, at=()):
    name = at[-1] if at else None
    if isinstance(old, dict) and isinstance(new, dict):
        for key, part in old.items():
            yield from differences(part, new[key], (*at, key)) if key in new else [((*at, key), part, "missing")]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, part in enumerate(old):
            yield from differences(part, new[index], (*at, index))
    elif name in WORDING and old:
        if not (isinstance(new, str) and new):
            yield at, old, new
    elif name in ODDS and isinstance(old, Decimal | float) and type(new) is type(old):
        if abs(old - new) > 1e-9:
            yield at, old, new
    elif (type(old), str(old)) != (type(new), str(new)):  # money keeps its very digits
        yield at, old, new


def assert_kept(compared):
    broken = [
        f"{path} at {at}: was {was}, is {now}, for {to_json(request).decode()}"
        for path, request, old, new in compared
        for at, was, now in differences(old, new)
        if not any(excuses(Difference(path, request, old, new, at)) for excuses in CHANGES.values())
    ]
    assert not broken, f"{len(broken)} differences, such as:\n" + "\n".join(sorted(broken, key=len)[:8])


def reply(server, method, path, body=None, language="en", headers=JSON):
    response = server.request(method, path, body, headers | {"Accept-Language": language})
    told = {name: response.headers[name] for name in ("Content-Type", "Content-Language") if name in response.headers}
    return {"status": response.status, **told, "json": getattr(response, "json", None)}


@pytest.fixture(scope="module")
def old(release):
    with serving((release.tjueen, "serve")) as server:
        yield server


@pytest.fixture(scope="module")
def new():
    with serving() as server:
        yield server


@pytest.fixture(scope="module")
def exchanges(old):
    made, languages = [], cycle(["en", "en", "nb"])

    def ask(path, body):
        language = next(languages)
        answer = reply(old, "POST", path, to_json(body), language)
        made.append(Exchange(path, copy.deepcopy(body), language, answer))
        return answer["json"] if answer["status"] == 200 else None

    Requests(Random(21), old.request("GET", "/openapi.json").json, ask).put_all(GAMES)
    return made


def some_of_each(exchanges, most):
    kinds = defaultdict(list)
    for one in exchanges:
        kinds[one.path, one.answer["status"]].append(one)
    return [one for (path, _), alike in kinds.items() for one in alike[: 2 if path in ("/analyze", "/cases") else most]]


def test_a_changed_or_missing_part_is_noticed_and_an_added_one_is_not():
    old = {"net": Decimal("7.5"), "ok": True, "ev": Decimal("0.5"), "message": "Won.", "hands": [{"total": 20}]}
    assert not list(differences(old, old | {"message": "A win.", "hands": [{"total": 20, "free": 0}], "more": 1}))
    changes = {"net": Decimal("7.50"), "ok": 1, "ev": Decimal("0.50001"), "message": None, "hands": [{"total": 20}] * 2}
    assert [at for at, *_ in differences(old, changes)] == [(name,) for name in old]
    assert len(list(differences(old, {}))) == len(old)


def test_the_changelog_lists_every_change():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert [change for change in CHANGES if f"**{change}**" not in changelog] == []


def test_the_endpoints(exchanges, old, new):
    posted = {path for path, item in old.request("GET", "/openapi.json").json["paths"].items() if "post" in item}
    assert {one.path for one in exchanges if one.answer["status"] == 200} == posted
    assert len(exchanges) > 4000
    assert_kept(
        (path, body, answer, reply(new, "POST", path, to_json(body), language))
        for path, body, language, answer in exchanges
    )


def test_the_other_routes_and_refusals(old, new):
    asked = [("GET", path) for path in ("/presets", "/health", "/metrics", "/openapi.yaml", "/docs", "/docs/", "/")]
    asked += [("GET", path) for path in ("/?lang=nb", "/nothing", "/settle", "/health/", "//health")]
    asked += [("HEAD", "/metrics"), ("POST", "/settle", "{}", "en", {"Content-Type": "text/plain"})]
    bodies = ["", "[]", "{", '{"shoe":[],"shoe":1}', '{"a":1,"a":2,"rules":{"decks":1,"decks":1}}', " " * (2**21 + 1)]
    asked += [("POST", "/settle", body) for body in bodies]
    assert_kept((one[1], one[0], reply(old, *one), reply(new, *one)) for one in asked)


def test_the_python_api(exchanges, release):
    asked = [one for one in some_of_each(exchanges, 60) if one.path != "/settle/batch"]
    calls = pickle.dumps([(one.path[1:], one.body, one.language) for one in asked])
    script = Path(__file__).with_name("use_api.py")
    answers = (
        subprocess.check_output([python, "-P", script], input=calls) for python in (release.python, sys.executable)
    )
    assert_kept((one.path, one.body, *both) for one, *both in zip(asked, *map(json.loads, answers), strict=True))


def test_the_commands(exchanges, release):
    def outcome(program, arguments, body):
        done = subprocess.run([program, *arguments], input=to_json(body), capture_output=True)
        answer = json.loads(done.stdout, parse_float=Decimal) if "--json" in arguments else None
        return {"exit": done.returncode, "prints": bool(done.stdout), "complains": bool(done.stderr), "json": answer}

    def compare(run):
        return f"/{run[0][0]}", run[1], outcome(release.tjueen, *run), outcome(TJUEEN, *run)

    runs = [
        ([one.path[1:], *flags], one.body)
        for one in some_of_each(exchanges, 1)
        for flags in (["--json"], ["-", "--language", one.language])
        if one.path not in ("/play", "/settle/batch", "/audit", "/cases")
    ]
    others = (
        ["--version"],
        ["analyze", "--preset", "simple", "--json"],
        ["settle", "nowhere"],
        ["serve", "--port", "x"],
    )
    with ThreadPoolExecutor(2) as pool:
        assert_kept(pool.map(compare, runs + [(arguments, {}) for arguments in others]))
