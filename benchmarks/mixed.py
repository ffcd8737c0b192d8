"""A million generated requests, good and bad, over all endpoints. Every answer is held to the spec."""

import json
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from decimal import Decimal
from http.client import HTTPConnection
from random import Random

from benchmarks.measure import report
from tests.released.requests import Requests
from tests.support.games import legal_rounds, random_rules
from tests.support.server import JSON, PATIENCE, serving
from tests.support.service import SPEC, to_json, validator

REQUESTS = 1_000_000
CLIENTS = 2
# The share of the costly ones that is sent.
SENT = {"/analyze": 0.03, "/cases": 0.03, "/advise": 0.04, "/review": 0.04, "/dispute": 0.25, "/audit": 0.2}
POSTS = [path for path, item in SPEC["paths"].items() if "post" in item]
GETS = [path for path, item in SPEC["paths"].items() if "get" in item]


def _schema(path, method, status):
    answer = SPEC["paths"][path][method]["responses"][str(status)]  # a status that the spec lacks fails here
    if status != 200:
        return "#/components/schemas/Problem"
    return answer["content"].get("application/json", {}).get("schema", {}).get("$ref")


class Client(Requests):
    def __init__(self, seed, connection):
        super().__init__(Random(seed), SPEC, self.sometimes)
        self.connection, self.answers = connection, Counter()

    def table(self):
        share = self.rng.choice([0, 0.1, 0.4, 1])
        return {name: value for name, value in random_rules(self.rng).items() if self.rng.random() < share}

    def send(self, method, path, body=None, headers=JSON):
        self.connection.request(
            method.upper(), path, body, headers | {"Accept-Language": self.rng.choice(["en", "nb"])}
        )
        with self.connection.getresponse() as response:
            status, content = response.status, response.read()
        self.answers[path, status] += 1
        assert status < 500 or b'"busy"' in content, (path, body)
        if schema := _schema(path, method, status):
            assert validator(schema).is_valid(json.loads(content)), (path, body, content)
        return content if status == 200 else None

    def sometimes(self, path, request):
        if self.rng.random() < SENT.get(path, 1) and (content := self.send("post", path, to_json(request))):
            return json.loads(content, parse_float=Decimal)
        return None

    def remembered(self, round):
        """With totals in place of some hands."""
        players = [
            one | {"hands": [self.rng.choice([{"total": self.rng.randint(12, 26)}] * 5 + [{"bust": True}])]}
            if self.rng.random() < 0.5
            else one
            for one in round["players"]
        ]
        return round | {"players": players}

    def broken(self, request):
        """A few bytes changed or cut, as in transit."""
        rng, body = self.rng, bytearray(to_json(request))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(body) + 1)
            body[at : at + rng.choice([0, 1, 1, 9])] = rng.choice([b"", b"0", b"-", b"e9", b"?", rng.randbytes(1)])
        return bytes(body)

    def turn(self):
        rng = self.rng
        self.put_all(10)
        rounds = list(legal_rounds(rng, 25))
        for round in rounds:
            for record in (round, self.remembered(round), self.misplayed(round | {"shoe": []}), self.malformed(round)):
                self.sometimes(rng.choice(["/evaluate", "/settle", "/settle", "/play", "/dispute", "/review"]), record)
            for _ in range(5):
                self.send("post", rng.choice(["/evaluate", "/settle"] * 2 + POSTS[2:-2]), self.broken(round))
        self.sometimes("/audit", {"rounds": [one | {"rules": {}} for one in rounds[:4]]})
        self.sometimes("/cases", {"rules": self.table()})
        self.sometimes("/settle/batch", {"rounds": [*rounds[:5], self.remembered(rounds[0])]})
        self.send("post", rng.choice(POSTS), to_json(rounds[0]), {"Content-Type": "text/plain"})
        self.send("get", rng.choice(GETS))


def _client(seed, port):
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        client = Client(seed, connection)
        while client.answers.total() < REQUESTS / CLIENTS:
            client.turn()
    return client.answers


def run():
    started = time.monotonic()
    with serving(workers=CLIENTS, log_level="warning", idle_seconds=60) as server, ProcessPoolExecutor(CLIENTS) as pool:
        answers = sum(pool.map(_client, range(CLIENTS), [server.port] * CLIENTS), Counter())
        assert server.events() == []
    for path in [*POSTS, *GETS]:
        report(path, {status: count for (one, status), count in sorted(answers.items()) if one == path})
    report("answers that fit the spec, and minutes", f"{answers.total():,}, {(time.monotonic() - started) / 60:.0f}")
