from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from tests.support import naive
from tests.support.games import legal_rounds
from tests.support.rounds import pick, player, table


def dealt_by(name, round):
    return round | {"dealer": round["dealer"] | {"name": name}}


def test_an_evening_with_a_changing_dealer(api):
    rounds = [
        dealt_by("Ola", table("10 7", player("A K", name="Kari"), player("10 6", name="Per"))),
        dealt_by("Kari", table("10 7 9", player("10 6", name="Per"), player("10 7", name="Ola"))),
    ]
    answer = api.ok("/tally", {"rounds": rounds, "starting_chips": 100})
    balances = [pick(one, "name", "net", "chips") for one in answer["balances"]]
    assert balances == [("Ola", -5, 95), ("Kari", 25, 125), ("Per", -20, 80)]
    assert [pick(one, "payer", "payee", "amount") for one in answer["transfers"]] == [
        ("Per", "Kari", 20),
        ("Ola", "Kari", 5),
    ]
    assert [pick(one, "code", "pointer") for one in answer["findings"]] == [
        ("dealer_overdrew", "/rounds/1/dealer/cards/2")
    ]


def test_names_match_ignoring_case_spaces_and_unicode_form(api):
    seats = [player("10 9", name=name) for name in ("Åse", " åSE ", "A\u030ase", "Ase", "Straße", "STRASSE")]
    balances = api.ok("/tally", {"rounds": [dealt_by("李", table("10 7", *seats))]})["balances"]
    assert [pick(one, "name", "net", "chips") for one in balances] == [
        ("李", -60, None),
        ("Åse", 30, None),
        ("Ase", 10, None),
        ("Straße", 20, None),
    ]


def test_a_fault_names_its_round(api):
    good = dealt_by("Ola", table("10 7", player("10 9", name="Kari")))
    for bad, status, fault in [
        (dealt_by("Ola", table("10 6", player("10 9", name="Kari"))), 422, ("dealer_must_draw", "/dealer/cards")),
        (
            dealt_by("Ola", table("10 7", player("9 stood", name="Kari"))),
            422,
            ("conflicting_choices", "/players/0/hands/0/stood"),
        ),
        (dealt_by("  ", good), 422, ("blank_name", "/dealer/name")),
        (dealt_by("Ola", table("10 7", "10 9")), 400, ("missing_field", "/players/0/name")),
    ]:
        assert api.faults("/tally", {"rounds": [good, bad]}, status) == [(fault[0], "/rounds/1" + fault[1])]


def test_an_empty_evening_adds_up_to_nothing(api):
    assert pick(api.ok("/tally", {"rounds": []}), "balances", "transfers") == ([], [])


@pytest.mark.slow
def test_transfers_square_everyone_with_fewer_payments_than_people(api):
    rng = Random(6)
    for _ in range(30):
        rounds, due = list(legal_rounds(rng, rng.randint(1, 12))), Counter()
        for round in rounds:
            dealer, *names = rng.sample("ABCDEFGHIJ", 8)
            round["dealer"]["name"] = dealer
            for name, seat in zip(names, round["players"], strict=False):
                seat["name"] = name
                net = naive.net(seat, round["dealer"]["cards"], round["rules"])
                due.update({name: net, dealer: -net})
        answer = api.ok("/tally", {"rounds": rounds})
        assert {one["name"]: Fraction(one["net"]) for one in answer["balances"]} == due
        assert len(answer["transfers"]) < len(due)
        for one in answer["transfers"]:
            assert one["amount"] > 0
            due.update({one["payer"]: Fraction(one["amount"]), one["payee"]: -Fraction(one["amount"])})
        assert not any(due.values())


def test_a_balance_lists_the_spellings_that_it_counts(api):
    rounds = [{"dealer": {"name": "Ola"}, "players": [{"name": name, "net": 1}]} for name in ("Kari", " KARI", "Kari")]
    balances = api.ok("/tally", {"rounds": rounds})["balances"]
    assert [one["spellings"] for one in balances] == [["Ola"], ["Kari", "KARI"]]


def won_from_ola(*names):
    return {"rounds": [{"dealer": {"name": "Ola"}, "players": [{"name": name, "net": 1} for name in names]}]}


def test_names_match_across_apostrophes_and_invisible_characters(api):
    balances = api.ok("/tally", won_from_ola("O'Neil", "o\u2019neil", "\ufeffO\u02bcNe\u00adil\u200b\x00", "O Neil"))[
        "balances"
    ]
    assert [(one["name"], one["net"]) for one in balances] == [("Ola", -4), ("O'Neil", 3), ("O Neil", 1)]


def test_a_name_with_nothing_to_see_is_blank(api):
    assert api.faults("/tally", won_from_ola("\u200b \u2060\x07")) == [("blank_name", "/rounds/0/players/0/name")]
    buy_ins = {"buy_ins": [{"name": "\u200e", "amount": 1}]}
    assert api.faults("/tally", won_from_ola("Kari") | buy_ins) == [("blank_name", "/buy_ins/0/name")]
