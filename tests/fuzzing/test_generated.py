import json
from random import Random

import pytest
from hypothesis import given, settings, strategies
from schemathesis import GenerationMode

from tests.support.games import legal_round, random_rules
from tests.support.generated import few, generated
from tests.support.service import SPEC, to_json

SCHEMA = generated("fuzzing")
ROUTES = [(path, method) for path, item in SPEC["paths"].items() for method in item]


def legal_request(path, seed):
    """Return a request that has a legal round in it. Random cards hardly ever make one."""
    rng = Random(seed)
    round = json.loads(to_json(legal_round(rng, random_rules(rng))))
    round["dealer"]["name"] = "Ola"
    for seat, player in enumerate(round["players"]):
        player["name"] = f"Seat {seat}"
    if path in ("/settle/batch", "/tally", "/audit"):
        return {"rounds": [round]}
    if path in ("/analyze", "/cases"):
        return {"rules": round["rules"]}
    return round | {"shoe": []}


@pytest.mark.parametrize(("path", "method"), ROUTES)
def test_random_requests_and_legal_rounds(path, method):
    operation, statuses = SCHEMA[path][method], []

    def with_legal_round(seed):
        return operation.Case(body=legal_request(path, seed), media_type="application/json")

    kinds = [operation.as_strategy()]
    if method == "post":
        kinds += [operation.as_strategy(GenerationMode.NEGATIVE), strategies.integers().map(with_legal_round)]
    for cases in kinds:

        @given(cases)
        @settings(few, max_examples=15, derandomize=True)
        def send(case):
            statuses.append(case.call_and_validate().status_code)

        send()
    assert 200 in statuses


# Each boundary of each rule would cost a whole analysis, and the other routes have the same `Rules`.
@generated("coverage").exclude(path="/analyze").parametrize()
@few
def test_the_boundaries_of_every_field(case):
    case.call_and_validate()
