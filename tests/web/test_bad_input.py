import re

import pytest
from marshmallow import ValidationError, fields, validate, validates_schema

from tests.support.rounds import pick, player, table
from tests.support.service import SPEC, to_json
from tjueen import referee
from tjueen.schemas.cards import SPELLINGS
from tjueen.schemas.fields import FlagField, ListField, WholeNumberField
from tjueen.schemas.seats import HandSchema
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
        (bet("null"), "wrong_type", BET, "leave the field out"),
        (bet("7,5"), "invalid_json", "", "decimal commas"),
        (bet('10,"paid_net":5'), "unknown_field", "/players/0/paid_net", "only `dispute`"),
        ('{"preset":"home",' + GOOD[1:], "unknown_field", "/preset", "inside `rules`"),
        (rule('"dealer_wins_ties":true'), "wrong_type", "/rules/dealer_wins_ties", "[17]"),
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
        (rule('"surrender":[]'), "wrong_type", "/rules/surrender", '"late"'),
        (rule(r'"blackjack_pays":"3:2\n"'), "invalid_value", "/rules/blackjack_pays", '"3:2"'),
        (rule('"blackjack_pays":"101:1"'), "invalid_value", "/rules/blackjack_pays", "1 to 100"),
        (rule('"dealer_wins_ties":[16,17,18,19,20,21]'), "out_of_range", "/rules/dealer_wins_ties", "17 to 21"),
        (rule('"dealer_wins_ties":[16]'), "out_of_range", "/rules/dealer_wins_ties/0", "17 to 21"),
        (with_('"7"', "7"), "wrong_type", CARD, "in quotes"),
        *((with_('"7"', f'"{card}"'), "invalid_card", CARD, "rank") for card in (
            "", "0", "1", "11", "♠7", "7 S", "7\u017f", "\u212a", r"\ud800", "{card}", "Z" * 100_000
        )),
        (with_('["10","7"]', '"10 7"'), "wrong_type", "/dealer/cards", "list"),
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
    inner = fields.List(fields.Nested(HandSchema))

    @validates_schema
    def not_two(self, data, **_):
        if data.get("count") == 2:
            raise ValidationError("Anything but two.")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('{"count": 4}', ("invalid_value", "/count", "Must be less than or equal to 3.")),
        ('{"count": 2}', ("invalid_value", "", "Anything but two.")),
        ('{"totals": [17, 19]}', ("invalid_value", "/totals/1", "Invalid input.")),
        ('{"on": 1}', ("wrong_type", "/on", "Write true or false here, without quotes.")),
        ('{"inner": [{}]}', ("missing_field", "/inner/0/cards", "`cards` is missing: add it.")),
    ],
)
def test_stock_fields_validators_and_hooks_give_ordinary_problems(api, monkeypatch, body, expected):
    monkeypatch.setattr(referee, "EVALUATE", StockSchema())
    assert [pick(error, "code", "pointer", "message") for error in api.errors("/evaluate", body, 400)] == [expected]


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
    signs = ["", *"0123456789AaTtJjQqKkNnEeDdSsHhCcXx?♠♥♦♣♤♡♢♧\ufe0e\ufe0f"]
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
