import json
import re
from decimal import Decimal

import pytest
from marshmallow import fields, post_load, pre_load, validate, validates, validates_schema

from tests.support.rounds import pick, player, table
from tests.support.service import SPEC, to_json
from tjueen import routes
from tjueen.engine.table.rules import RULES
from tjueen.schemas.cards import SPELLINGS
from tjueen.schemas.fields import FlagField, ListField, WholeNumberField
from tjueen.schemas.requests import RoundSchema, RoundsSchema
from tjueen.schemas.seats import PlayerSchema
from tjueen.schemas.strict import StrictSchema

GOOD = to_json(table("10 7", player("10 9", name="Kari"), decks=6)).decode()
BET, DECKS, CARD = "/players/0/bet", "/rules/decks", "/dealer/cards/1"


def with_(old, new):
    assert old in GOOD
    return GOOD.replace(old, new, 1)


def bet(text):
    return with_('"bet":10', f'"bet":{text}')


def decks(text):
    return with_('"decks":6', f'"decks":{text}')


def rule(text):
    return with_('"decks":6', text)


@pytest.mark.parametrize(
    ("body", "code", "pointer", "advice"),
    [
        ("", "invalid_json", "", "empty"),
        (" \r\n", "invalid_json", "", "empty"),
        (GOOD[:-1], "invalid_json", "", "line 1"),
        ("{'dealer': 1}", "invalid_json", "", "column 2"),
        (b'{"name": "\xe5se"}', "invalid_json", "", "UTF-8"),
        ("[" * 200_000, "invalid_json", "", "nested"),
        ("[]", "wrong_type", "", "`dealer`, `players`"),
        ("null", "wrong_type", "", "object"),
        (bet('"10"'), "wrong_type", BET, "without quotes"),
        (bet("true"), "wrong_type", BET, "number"),
        (bet("null"), "wrong_type", BET, "write a value."),
        (bet('10,"side_bets":{"buster":0}'), "out_of_range", "/players/0/side_bets/buster", "leave the field out"),
        (bet("7,5"), "invalid_json", "", "decimal commas"),
        (bet('10,"paid_net":5'), "unknown_field", "/players/0/paid_net", "only for `dispute`"),
        ('{"preset":"home",' + GOOD[1:], "unknown_field", "/preset", 'as in `{"rules": {"preset": ...}}`'),
        ('{"cards":["A"],' + GOOD[1:], "unknown_field", "/cards", 'as in `{"players": [{"hands": [{"cards": ...}]}]}`'),
        (rule('"dealer_wins_ties":true'), "wrong_type", "/rules/dealer_wins_ties", "[17, 18, 19, 20, 21]"),
        *((bet(number), "out_of_range", BET, "above 0 and at most 1000000000") for number in (
            "0", "-0.0", "NaN", "-Infinity", "1e300000", "1e99999999999999999999", "9" * 100_000, "1000000000.01"
        )),
        (bet('10,"bet":20'), "duplicate_key", BET, "keep one"),
        *((decks(number), "out_of_range", DECKS, "from 1 to 8") for number in (
            "6.5", "9", "1e300000", "1e-300000", "NaN"
        )),
        (decks("true"), "wrong_type", DECKS, "whole number"),
        (rule('"insurance":1'), "wrong_type", "/rules/insurance", "true or false"),
        (rule('"dealer_hit_soft17":true'), "unknown_field", "/rules/dealer_hit_soft17", "`dealer_hits_soft_17`"),
        (rule('"Decks":2'), "unknown_field", "/rules/Decks", "`decks`"),
        (rule('"a/b~":2'), "unknown_field", "/rules/a~1b~0", "the fields are"),
        (rule(r'"\ud800":2'), "unknown_field", r"/rules/\ud800", "the fields are"),
        (rule('"preset":"Atlantic City"'), "invalid_value", "/rules/preset", '"atlantic_city"'),
        (rule('"surrender":true'), "wrong_type", "/rules/surrender", '"late"'),
        (rule('"surrender":{}'), "wrong_type", "/rules/surrender", '"late"'),
        (rule(r'"blackjack_pays":"3:2\n"'), "invalid_value", "/rules/blackjack_pays", '"3:2"'),
        (rule('"blackjack_pays":"101:1"'), "invalid_value", "/rules/blackjack_pays", "1 to 100"),
        (rule('"dealer_wins_ties":[17,18,19,20,21,22]'), "out_of_range", "/rules/dealer_wins_ties", "17 to 21"),
        (rule('"dealer_wins_ties":[16]'), "out_of_range", "/rules/dealer_wins_ties/0", "17 to 21"),
        (with_('"7"', "7"), "wrong_type", CARD, "in quotes"),
        *((with_('"7"', f'"{card}"'), "invalid_card", CARD, "rank") for card in (
            "", "0", "1", "11", "♠7", "7 S", "7\u017f", "\u212a", r"\ud800", "{card}", "Z" * 100_000
        )),
        (with_('["10","7"]', '"10 7"'), "wrong_type", "/dealer/cards", '["10", "7"]'),
        (with_('["10","7"]', '"ten seven"'), "wrong_type", "/dealer/cards", "list"),
        (rule('"no_jokers":true'), "unknown_field", "/rules/no_jokers", "the fields are"),
        (rule('"peek":"never"'), "unknown_field", "/rules/peek", "`dealer_peeks`"),
        (with_('["10","7"]', "[]"), "out_of_range", "/dealer/cards", "Too few cards: the list has 0"),
        (with_('"Kari"', r'"K\udc00"'), "invalid_value", "/players/0/name", "surrogate"),
        (with_('"Kari"', f'"{"å" * 65}"'), "out_of_range", "/players/0/name", "64"),
        (with_('"bet":10,', ""), "missing_field", BET, "`bet` is missing"),
    ],
    ids=lambda value: ascii(value)[-24:],
)  # fmt: skip
def test_bad_input_gets_a_pointer_and_advice(api, body, code, pointer, advice):
    [error] = api.errors("/settle", body, 400)
    assert (error["code"], error["pointer"]) == (code, pointer)
    assert advice in error["message"]
    assert len(error["message"]) < 800
    [in_norwegian] = api.errors("/settle", body, 400, language="nb")
    assert (in_norwegian["code"], in_norwegian["message"] == error["message"]) == (code, False)


def advised(error):
    """The first field and value that an error says to write, or None."""
    advice = re.search(r": write (.+?)( or .+)? if that is what you meant", error["message"])
    if not advice:
        return None
    key = error["pointer"].rpartition("/")[2]
    member = advice[1].strip("`") if advice[1].startswith("`") else f'"{key}": {advice[1]}'
    return json.loads(f"{{{member}}}")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *(({"dealer_wins_ties": ties}, {"dealer_wins_ties": [17, 18, 19, 20, 21]}) for ties in (
            True, "all", [16, 17, 18, 19, 20, 21]
        )),
        *(({"dealer_wins_ties": ties}, {"dealer_wins_ties": [17, 18, 19]}) for ties in ("17-19", "17, 18, 19")),
        ({"dealer_wins_ties": False}, {"dealer_wins_ties": []}),
        ({"dealer_wins_ties": 18}, {"dealer_wins_ties": [18]}),
        *(({"charlie_pays": odds}, {"charlie_pays": "3:2"}) for odds in (
            Decimal("1.5"), "1.5", "1,5", "3/2", "3 to 2", "3-2", "3 : 2", "1.5:1", [3, 2]
        )),
        ({"blackjack_pays": 2}, {"blackjack_pays": "2:1"}),
        ({"surrender": True}, {"surrender": "late"}),
        ({"surrender": False}, {"surrender": "none"}),
        ({"dealer_peeks": True}, {"dealer_peeks": "ace_and_ten"}),
        ({"dealer_peeks": False}, {"dealer_peeks": "never"}),
        ({"charlie_cards": True}, {"charlie_cards": 5}),
        ({"charlie_cards": 0}, {"charlie_cards": None}),
        ({"double_on": "9-11"}, {"double_on": "hard_9_to_11"}),
        ({"double_on": [10, 11]}, {"double_on": "hard_10_to_11"}),
        ({"double_on": "no"}, {"double_on": "none"}),
        ({"max_hands": 0}, {"max_hands": 1}),
        ({"max_splits": 3}, {"max_hands": 4}),
        ({"max_splits": None}, {"max_hands": 8}),
        ({"max_resplits": 1}, {"max_hands": 3}),
        ({"split": False}, {"max_hands": 1}),
        ({"allow_split": True}, {"max_hands": 4}),
        ({"resplit": False}, {"max_hands": 2}),
        ({"max_bet": 0}, {"max_bet": None}),
        ({"bonuses": False}, {"bonuses": {}}),
        ({"no_insurance": True}, {"insurance": False}),
        ({"no_surrender": True}, {"surrender": "none"}),
        ({"no_hole_card": True}, {"dealer_peeks": "never"}),
        ({"dealer_stands_on_soft_17": False}, {"dealer_hits_soft_17": True}),
    ],
    ids=str,
)  # fmt: skip
def test_following_the_advice_gives_the_rule_that_was_meant(api, written, meant):
    [error] = api.errors("/evaluate", {"rules": written}, 400)
    assert advised(error) == meant
    assert api.ok("/evaluate", {"rules": advised(error)})["rules"].items() >= meant.items()


@pytest.mark.parametrize(
    ("round", "net"),
    [
        (table("9", player({"cards": "A K"})), 15),
        (table("9", player({"cards": "A♠, k"})), 15),
        (table("9", "A K") | {"rules": "Vegas_6_to_5"}, 12),
        (table("A K", player("10 9", insurance=True)), 0),
        (table("A K", player("10 9", insurance=False)), -10),
        (table("9", "6 7 8", bonuses={"any_678": 2}), 20),
    ],
)
def test_following_the_advice_settles_the_round_that_was_meant(api, round, net):
    [error] = api.errors("/settle", round, 400)
    *steps, key = error["pointer"].split("/")[1:]
    part = round
    for step in steps:
        part = part[int(step) if step.isdigit() else step]
    del part[key]
    part |= advised(error)
    assert api.ok("/settle", round)["players"][0]["net"] == net


def test_no_rule_is_advised_a_value_that_it_refuses(api):
    for value in (True, False, 0, 2, 22, Decimal("1.5"), "", "yes", "9-11", "1/0", "9" * 90, [1, 2], [[]]):
        errors = api.errors("/evaluate", {"rules": dict.fromkeys(RULES, value)}, 400)
        for rules in filter(None, map(advised, errors)):
            assert api.post("/evaluate", {"rules": rules})[0] == 200, (value, rules)


def test_a_limit_is_written_as_json_takes_it_in_norwegian_too(api):
    assert "fra 0.01 til" in api.errors("/evaluate", {"rules": {"chip": 0}}, 400, language="nb")[0]["message"]


@pytest.mark.parametrize(
    ("round", "advice"),
    [
        (table("10 7", player("10 9", paid_outcome="win")), "it is only for `dispute` and `audit`."),
        (table("10 7", player("10 9", net=10)), "it is only for `tally`."),
        (table("10 7", "10 9", seen="2"), "it is only for `advise`, `review` and `analyze`."),
        (table("10 7", "10 9") | {"action": "hit"}, "it is only for `play`."),
        (table("10 7", "10 9") | {"player": []}, "write `players` if that is what you meant."),
        (table("10 7", player("10 9", hand={})), "write `hands` if that is what you meant."),
    ],
)
def test_a_field_of_another_job_is_told_which_jobs_take_it(api, round, advice):
    [error] = api.errors("/settle", round, 400)
    assert error["message"].endswith(advice)


@pytest.mark.parametrize("kind", [RoundSchema, RoundsSchema, PlayerSchema])
def test_the_advice_names_just_the_routes_that_take_a_field(kind):
    def parts(schema):
        yield schema
        for field in schema.fields.values():
            inner = getattr(field, "inner", field)
            if isinstance(inner, fields.Nested):
                yield from parts(inner.schema)

    keys = {
        post.path[1:]: set(part.fields)
        for post in routes.POSTS
        for part in parts(post.request)
        if isinstance(part, kind)
    }
    some_take = set.union(*keys.values()) - set.intersection(*keys.values())
    expected = {key: {route for route in keys if key in keys[route]} for key in some_take}
    assert {key: set(takers) for key, takers in kind.only_for.items()} == expected


@pytest.mark.parametrize(
    "body",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.replace(",", ",\r\n\t"),
        decks("6.0"),
        bet("1.000e1"),
        with_('"7"', r'" 7\u00a0"'),
        with_('"10"', '"t"'),
    ],
    ids=range(7),
)
def test_input_as_people_save_it_gives_the_same_answer(api, body):
    assert api.ok("/settle", body) == api.ok("/settle", GOOD)


@pytest.mark.parametrize("name", ["Åse", "李小龍", "محمد", "🂡" * 64, "<b>{amount}</b>", "a\x00\nb"])
def test_a_name_comes_back_as_it_was_given(api, name):
    ruling = api.ok("/dispute", table("10 7", player("10 9", name=name, paid_net=0), preset="home"))
    assert ruling["settlement"]["players"][0]["name"] == name
    assert name in ruling["summary"]


class StockSchema(StrictSchema):
    """What a newcomer who knows marshmallow would write."""

    count = fields.Integer(validate=validate.Range(max=3))
    flag = FlagField("A flag.", load_default=True, data_key="on")
    totals = ListField("Totals.", WholeNumberField("A total.", 17, 21, validate=validate.NoneOf([19])), 0, 5, "totals")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('{"count": 4}', ("invalid_value", "/count", "Must be less than or equal to 3.")),
        ('{"totals": [17, 19]}', ("invalid_value", "/totals/1", "Invalid input.")),
        ('{"on": 1}', ("wrong_type", "/on", "Write true or false here, without quotes.")),
    ],
)
def test_stock_fields_and_validators_give_ordinary_problems(api, monkeypatch, body, expected):
    monkeypatch.setattr("tjueen.api.EVALUATE", StockSchema())
    assert [pick(error, "code", "pointer", "message") for error in api.errors("/evaluate", body, 400)] == [expected]


@pytest.mark.parametrize("hook", [validates_schema, pre_load, post_load, validates("count")])
def test_a_schema_with_a_hook_that_would_never_run_cannot_be_declared(hook):
    with pytest.raises(TypeError, match="HookedSchema declares a hook"):
        type("HookedSchema", (StockSchema,), {"check": hook(lambda self, data, **_: data)})


def test_a_load_default_is_filled_in():
    assert StockSchema().read({}) == {"flag": True}


def test_errors_come_in_the_order_sent_and_missing_fields_last(api):
    assert api.faults("/settle", '{"shoe": [null], "_schema": 1, "rules": {"decks": 1, "decks": 1}}', 400) == [
        ("wrong_type", "/shoe/0"),
        ("unknown_field", "/_schema"),
        ("duplicate_key", "/rules/decks"),
        ("missing_field", "/dealer"),
        ("missing_field", "/players"),
    ]


def test_the_spec_and_the_service_know_the_same_cards():
    pattern = re.compile(SPEC["components"]["schemas"]["Card"]["pattern"])
    signs = ["", *"0123456789AaTtJjQqKkNnEeDdSsHhCcXx?.…♠♥♦♣♤♡♢♧\ufe0e\ufe0f"]
    written = {a + b + c for a in signs for b in signs for c in signs}
    written |= {text + selector for text in written for selector in "\ufe0e\ufe0f"}
    assert {text for text in written if pattern.fullmatch(text)} == set(SPELLINGS)


@pytest.mark.parametrize("content_type", [None, "text/plain", "application/x-www-form-urlencoded"])
def test_a_wrong_content_type_is_told_which_header_to_send(api, content_type):
    assert "Content-Type: application/json" in api.errors("/settle", GOOD, 415, content_type=content_type)[0]["message"]


def test_a_charset_does_no_harm(api):
    assert api.ok("/settle", GOOD, content_type="Application/JSON; charset=utf-8") == api.ok("/settle", GOOD)


def test_two_mebibytes_is_the_limit(api):
    assert api.post("/settle", GOOD.ljust(2 * 1024 * 1024))[0] == 200
    assert api.faults("/settle", GOOD.ljust(2 * 1024 * 1024 + 1), 413) == [("body_too_large", "")]


def test_at_most_a_hundred_faults_are_listed(api):
    assert len(api.errors("/settle", {f"field{number}": 1 for number in range(50_000)}, 400)) == 100
    assert len(api.errors("/settle/batch", {"rounds": [table("9", "A K", shoe="Z " * 400)] * 1000}, 400)) == 100
    assert (
        len(
            api.errors(
                "/tally",
                {"rounds": [table("9", player("9 9", name="B")) | {"dealer": {"name": "A", "cards": ["9"]}}] * 150},
            )
        )
        == 100
    )
