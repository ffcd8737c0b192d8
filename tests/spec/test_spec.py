import json
from decimal import Decimal

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from tests.support.generated import few, generated
from tests.support.service import ROOT, SPEC, validator
from tjueen.spec.document import as_yaml

SCHEMAS = SPEC["components"]["schemas"]
OPERATIONS = [(path, method, operation) for path, item in SPEC["paths"].items() for method, operation in item.items()]


def nodes(tree):
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes(branch)


def test_the_committed_spec_is_fresh():
    assert (ROOT / "openapi.yaml").read_text(encoding="utf-8") == as_yaml(), "run `make spec`"


def test_the_spec_is_valid():
    assert [error.message for error in OpenAPIV31SpecValidator(SPEC).iter_errors()] == []


def test_every_field_is_described_and_none_has_a_default():
    for name, schema in SCHEMAS.items():
        assert all(part.get("description") for part in (schema, *schema.get("properties", {}).values())), name
    assert not any("default" in node for node in nodes(SCHEMAS))


def test_answers_are_open_to_new_fields():
    waiting, answers = (
        [[operation["responses"] for *_, operation in OPERATIONS], SPEC["components"]["responses"]],
        set(),
    )
    while waiting:
        names = {node["$ref"].split("/")[-1] for node in nodes(waiting.pop()) if "/schemas/" in node.get("$ref", "")}
        names -= {"PlayRequest", "Rules"}  # which are there to be posted back
        waiting += [SCHEMAS[name] for name in names - answers]
        answers |= names
    objects = [name for name in answers if SCHEMAS[name]["type"] == "object"]
    assert {"Settlement", "ProblemError"} <= set(objects)
    assert all(SCHEMAS[name]["additionalProperties"] is True for name in objects)


def test_complete_sets_are_named_enums_and_the_others_are_strings():
    fields = [field for schema in SCHEMAS.values() for field in schema.get("properties", {}).items()]
    assert [name for name, field in fields if any("enum" in node for node in nodes(field))] == []
    for name, field in fields:
        refers = any("$ref" in node for node in nodes(field))
        if name in ("action", "actions", "legal_actions", "best", "step", "verdict", "surrender"):
            assert refers, name
        if name in ("reason", "code", "rule"):
            assert not refers, name


def test_the_rules_come_last():
    answers = [operation["responses"] for *_, operation in OPERATIONS]
    with_rules = [node for node in nodes(answers) if "rules" in node]
    assert len(with_rules) > 20
    assert {list(node)[-1] for node in with_rules} == {"rules"}


def test_no_rule_that_came_after_2_0_is_echoed_at_its_default(api):
    # A client that was generated before the rule may refuse it, since `Rules` is closed.
    turn = api.ok("/play", {"players": [{"bet": 10}], "shoe": []})
    assert len(turn["table"]["rules"]) == len(turn["round"]["rules"]) == 41


@pytest.mark.parametrize(
    ("path", "method", "operation"), OPERATIONS, ids=[one["operationId"] for *_, one in OPERATIONS]
)
def test_the_examples_are_what_the_service_answers(api, path, method, operation):
    def examples(part):
        return {
            name: one["value"]
            for kind in part.get("content", {}).values()
            for name, one in kind.get("examples", {}).items()
        }

    answers = {
        name: (int(status), value)
        for status, part in operation["responses"].items()
        for name, value in examples(part).items()
    }
    assert answers
    if method == "get":
        [(_, expected)], response = answers.values(), api.client.get(path)
        assert response.json == expected if response.is_json else response.text.startswith(expected)
        return
    body = operation["requestBody"]
    assert set(examples(body)) == set(answers)
    for name, request in examples(body).items():
        validator(body["content"]["application/json"]["schema"]["$ref"]).validate(request)
        response = api.client.post(path, json=request)
        answer = json.loads(response.data, parse_float=lambda digits: float(round(Decimal(digits), 6)))
        if path == "/cases":
            del answer["cases"][2:]
        assert (response.status_code, answer) == answers[name]


@generated("examples", "fuzzing").parametrize()
@few
def test_schemathesis_with_all_checks(case):
    case.call_and_validate()
