"""Who pays whom at the end of an evening."""

from decimal import Decimal

import pytest

from tests.support.rounds import dealt_by, pick, player, table

WIN, PUSH, LOSE = "10 9", "10 8", "10 7"


def evening(**seats):
    """One round that Ola deals, with each player's cards and bet."""
    players = [player(cards, bet=bet, name=name) for name, (cards, bet) in seats.items()]
    return dealt_by("Ola", table("10 8", *players))


@pytest.mark.parametrize(
    ("round", "transfers"),
    [
        (
            evening(Anne=(LOSE, 30), Bo=(LOSE, 10), Dag=(WIN, 35), Eli=(WIN, 5)),
            [("Anne", "Dag", 30), ("Bo", "Dag", 5), ("Bo", "Eli", 5)],
        ),
        (evening(Anne=(PUSH, 10), Bo=(WIN, Decimal("0.5"))), [("Ola", "Bo", Decimal("0.5"))]),
    ],
)
def test_large_debts_go_to_large_claims_and_those_who_are_square_stay_out(api, round, transfers):
    answer = api.ok("/tally", {"rounds": [round]})
    assert [pick(one, "payer", "payee", "amount") for one in answer["transfers"]] == transfers


def test_the_faults_of_every_round_are_listed(api):
    rounds = [evening(**{" ": (WIN, 10)}), dealt_by(" ", evening(Bo=(WIN, 10)))]
    message = "A name of only spaces or invisible characters cannot be told from another: write a name."
    assert api.errors("/tally", {"rounds": rounds}) == [
        {"code": "blank_name", "pointer": pointer, "message": message}
        for pointer in ("/rounds/0/players/0/name", "/rounds/1/dealer/name")
    ]
