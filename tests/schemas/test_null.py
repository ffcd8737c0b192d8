"""In a request, null for an optional field is the same as leaving it out."""

import json

import pytest

from tests.support.rounds import player, table
from tests.support.service import SPEC, validator

SCHEMAS = SPEC["components"]["schemas"]
OWN_NULL = {"charlie_cards", "min_bet", "max_bet"}
EXAMPLES = [
    (path, body["schema"]["$ref"], example["value"])
    for path, item in SPEC["paths"].items()
    if "post" in item
    for body in item["post"]["requestBody"]["content"].values()
    for example in body["examples"].values()
]


def with_nulls(value, schema):
    """Return a request, or a part of one, with null for every field that it leaves out."""
    schema = schema.get("anyOf", [schema])[0]
    if "$ref" in schema:
        schema = SCHEMAS[schema["$ref"].rpartition("/")[2]]
    if isinstance(value, list):
        return [with_nulls(item, schema["items"]) for item in value]
    if not isinstance(value, dict):
        return value
    return {name: with_nulls(value.get(name), part) for name, part in schema["properties"].items() if name in value} | {
        name: None for name in schema["properties"] if name not in value and name not in OWN_NULL
    }


@pytest.mark.parametrize(("path", "schema", "request_"), EXAMPLES, ids=[path for path, *_ in EXAMPLES])
def test_nulls_fit_the_spec_and_change_no_answer(api, path, schema, request_):
    padded = with_nulls(request_, {"$ref": schema})
    assert "null" in json.dumps(padded)
    validator(schema).validate(padded)
    assert api.post(path, padded) == api.post(path, request_)


@pytest.mark.parametrize(
    ("recorded", "status"), [({"total": 20}, 200), ({"total": None}, 400), ({"bust": False}, 400), ({}, 400)]
)
def test_null_cards_need_a_total(api, recorded, status):
    round = table("10 9", player({"cards": None, **recorded}))
    assert api.post("/settle", round)[0] == status
    assert validator("#/components/schemas/SettleRequest").is_valid(round) == (status == 200)


def test_a_null_result_is_no_agreed_result(api):
    kari = player("10 9", name="Kari", result=None, net=None)
    evening = {"rounds": [{"dealer": {"name": "Ola"}, "players": [kari]}]}
    assert api.faults("/tally", evening, 400) == [("missing_field", "/rounds/0/dealer/cards")]


def test_null_in_a_pay_table_is_left_out(api):
    rules = {"pay_tables": {"buster": None, "royal_match": {"royal": None}}, "bonuses": {"any_777": None}}
    echoed = api.ok("/evaluate", {"rules": rules})["rules"]
    assert (echoed["pay_tables"], echoed["bonuses"]) == ({"royal_match": {}}, {})


def test_null_states_that_there_is_no_charlie_or_limit(api):
    shared = {"charlie_cards": 5, "min_bet": 1, "max_bet": 50, "decks": 2}
    batch = {"rules": shared, "rounds": [table("10 9", "10 9", **dict.fromkeys(shared))]}
    echoed = api.ok("/settle/batch", batch)["results"][0]["settlement"]["rules"]
    assert [echoed[name] for name in shared] == [None, None, None, 2]


def test_an_unknown_field_is_refused_even_as_null(api):
    assert api.faults("/evaluate", {"deler": None}, 400) == [("unknown_field", "/deler")]
