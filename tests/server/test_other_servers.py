"""`create_app()` under servers that know nothing of it."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.rounds import table
from tests.support.server import JSON, code, serving, serving_mounted
from tests.support.service import SPEC

COMMANDS = {
    "flask": "flask --app tjueen run --port {port}",
    "gunicorn": "gunicorn --bind 127.0.0.1:{port} tjueen:create_app()",
    "waitress": "waitress --listen 127.0.0.1:{port} --call tjueen:create_app",
}


@pytest.fixture(scope="module", params=[*COMMANDS, "mounted"])
def server(request):
    command = COMMANDS.get(request.param)
    with serving([sys.executable, "-m", *command.split()]) if command else serving_mounted() as running:
        yield running


def test_every_route_answers(server, api):
    for path, item in SPEC["paths"].items():
        if "post" in item:
            examples = item["post"]["requestBody"]["content"]["application/json"]["examples"]
            body = next(iter(examples.values()))["value"]
            assert server.request("POST", path, body).json == api.ok(path, body)
    paths = ["/", "/docs", "/health", "/metrics", "/openapi.json", "/openapi.yaml", "/presets", "/static/icon.svg"]
    assert [server.request("GET", path).status for path in paths] == [200] * len(paths)


def test_a_chunked_body_is_read(server):
    chunks = iter([json.dumps(table("10 9", "A K")).encode(), b" " * 20_000])
    assert server.request("POST", "/settle", chunks).json["players"][0]["net"] == 15


def test_a_chunked_body_over_the_limit_is_refused(server):
    chunks = iter([b"{}", b" " * (2**21 - 1)])
    assert code(server.request("POST", "/evaluate", chunks)) == (413, "body_too_large")


def test_refusals_are_problems(server):
    assert code(server.request("GET", "/nothing")) == (404, "not_found")
    compressed = JSON | {"Content-Encoding": "gzip"}
    assert code(server.request("POST", "/settle", "{}", compressed)) == (415, "unsupported_encoding")


def test_requests_side_by_side_get_their_own_odds(server, api):
    rounds = [table(upcard, "8 8", preset="free_bet") for upcard in "2345679A"]
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda round: server.request("POST", "/advise", round).json, rounds)
    assert list(answers) == [api.ok("/advise", round) for round in rounds]
