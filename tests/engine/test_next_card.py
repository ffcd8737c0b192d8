"""What a client needs to follow a real table without knowing the game."""

import pytest

from tests.support.rounds import hand, player, table

FIRST, SECOND, DEALER = "/players/0/hands/0", "/players/1/hands/0", "/dealer"


@pytest.mark.parametrize(
    ("dealer", "players", "taker"),
    [
        ("", ["", ""], FIRST),
        ("", ["5", ""], SECOND),
        ("", ["5", "6"], DEALER),
        ("9", ["5", "6"], FIRST),
        ("9", ["5 5", "6"], SECOND),
        ("9", ["5 5", "6 6"], FIRST),
        ("9", ["5 6 K", "6 6"], SECOND),
        ("A", ["A K", "6 6"], SECOND),
        ("A", ["A K", "A Q"], DEALER),
        ("9", ["8 3 K | 8", "6 6"], "/players/0/hands/1"),
        ("9", ["5 6 K", "6 6 K"], DEALER),
        ("9 8", ["5 6 K", "6 6 K"], None),
        ("9", ["K 6 K", "6 6 K"], None),
        ("A K", ["5 5", "6 6"], FIRST),
        ("K A", ["5 5", "6 6"], None),
    ],
)
def test_the_next_card_follows_the_deal_and_the_turn(api, dealer, players, taker):
    assert api.ok("/evaluate", table(dealer, *players))["next_card"] == taker


@pytest.mark.parametrize(("said", "staked"), [({}, 7), ({"insurance": 3}, 3)])
def test_insured_is_the_most_that_whole_chips_allow_unless_an_amount_is_given(api, said, staked):
    round = table("A K", player(hand("10 9"), bet=15, insured=True, **said), chip=1)
    assert api.ok("/settle", round)["players"][0]["insurance"]["staked"] == staked


def test_insured_answers_the_offer_before_the_bet_is_known(api):
    round = {"dealer": {"cards": ["A"]}, "players": [{"insured": True, "hands": [hand("10 9")]}]}
    assert api.ok("/evaluate", round)["next"]["step"] == "act"
