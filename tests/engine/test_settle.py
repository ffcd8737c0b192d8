from decimal import Decimal

import pytest

from tests.support.rounds import hand, pick, player, table
from tests.support.service import to_json
from tjueen.engine.play.counted import count_hand
from tjueen.engine.table.cards import CARDS
from tjueen.engine.table.rules import Rules

UNPEEKED = {"dealer_peeks": "never"}


@pytest.mark.parametrize(
    ("round", "hands"),
    [
        (table("K A", "8 7 K | 8 3 K doubled"), [("dealer_blackjack", -10), ("stake_returned", 0)]),
        (
            table("K A", "A K | A Q", blackjack_after_split=True),
            [("dealer_blackjack", -10), ("stake_returned", 0)],
        ),
        (table("K", "6 5 K doubled", shoe="A"), [("dealer_blackjack", -10)]),
        (table("K A", "2 2 3 3 4", charlie_cards=5, **UNPEEKED), [("dealer_blackjack", -10)]),
        (
            table("K A", "10 2 K doubled", dealer_blackjack_takes="original_bet", **UNPEEKED),
            [("dealer_blackjack", -10)],
        ),
        (
            table("K A", "8 9 | 8 7 K", dealer_blackjack_takes="original_bet", **UNPEEKED),
            [("dealer_blackjack", -10), ("stake_returned", 0)],
        ),
        (
            table("K A", "A K | A 9", blackjack_after_split=True, dealer_blackjack_takes="original_bet", **UNPEEKED),
            [("both_blackjack", 0), ("dealer_blackjack", -10)],
        ),
        (
            table("9", player(hand("2 2 3 3 4 doubled", cards_at_double=4)), charlie_cards=5, double_after_hit=True),
            [("charlie", 20)],
        ),
        (table("10 6 K", "10 6 K | 10 2"), [("player_bust", -10), ("dealer_bust", 10)]),
    ],
)
def test_reasons_and_nets(api, round, hands):
    assert [pick(one, "reason", "net") for one in api.ok("/settle", round)["players"][0]["hands"]] == hands


@pytest.mark.parametrize(
    ("bet", "rounding", "net"), [(5, "down", -3), (5, "up", -2), (1, "down", -1), (1, "up", -1), (4, "up", -2)]
)
def test_a_surrender_refund_is_rounded_and_always_costs_a_chip(api, bet, rounding, net):
    round = table("9", player("10 6 surrendered", bet=bet), surrender="late", chip=1, rounding=rounding)
    assert api.ok("/settle", round)["players"][0]["net"] == net


def test_a_win_that_rounds_to_nothing_is_still_a_win(api):
    round = table("9", player("A K", bet=1), blackjack_pays="1:2", chip=1)
    assert pick(api.ok("/settle", round)["players"][0]["hands"][0], "outcome", "net") == ("win", 0)


@pytest.mark.parametrize(
    ("round", "rule", "message"),
    [
        (table("6 10 8", "6 5 K doubled"), None, "The dealer busts with 24, so 21 wins 20 at 1:1."),
        (
            table("9", player("A K", bet=5), chip=1),
            "blackjack_pays",
            "Blackjack wins 7 at 3:2. The win is rounded down to whole chips of 1.",
        ),
        (
            table("10 8", "9 9", dealer_wins_ties=[18]),
            "dealer_wins_ties",
            "The dealer wins a tie on 18 at this table, so the hand loses 10.",
        ),
        (
            table("K A", "6 5 K doubled"),
            "dealer_peeks",
            "The dealer has blackjack, so the hand loses its bet of 10. The 10 added for the double goes back.",
        ),
    ],
)
def test_a_hand_names_its_rule_and_says_why(api, round, rule, message):
    assert pick(api.ok("/settle", round)["players"][0]["hands"][0], "rule", "message") == (rule, message)


def test_insurance_has_figures_of_its_own(api):
    insured, declined = api.ok("/settle", table("A K", player("9 9", insurance=4), player("9 9", insurance=0)))[
        "players"
    ]
    assert pick(insured["insurance"], "staked", "net", "returned") == (4, 8, 12)
    assert pick(insured, "staked", "net", "returned") == (14, -2, 12)
    assert declined["insurance"] is None


@pytest.mark.parametrize(
    ("bet", "pays", "written"),
    [
        ("1E+2", "3:2", b'"staked":100,"net":150,"returned":250'),
        ("7.50", "1:1", b'"staked":7.5,"net":7.5,"returned":15,'),
        ("0.07", "100:1", b'"staked":0.07,"net":7,"returned":7.07'),
        ("999999999.99", "100:3", b'"staked":999999999.99,"net":33333333333,"returned":34333333332.99'),
    ],
)
def test_amounts_are_written_exactly_and_plainly(api, bet, pays, written):
    round = table("9", player("A K", bet=Decimal(bet)), blackjack_pays=pays)
    assert written in api.client.post("/settle", data=to_json(round), content_type="application/json").data


def test_a_push_is_never_minus_zero(api):
    assert b"-0" not in api.client.post("/settle", json=table("10 8", "10 8")).data


def test_a_hand_that_the_odds_count_by_its_cards_alone_has_made_no_choices():
    bust = count_hand(tuple(CARDS[rank] for rank in "23458"), Decimal(10), Rules(charlie_cards=5), split=False)
    assert (bust.total, bust.free) == (22, 0)
    assert not any([bust.surrendered, bust.even_money, bust.needs_card, bust.charlie])


class TestBatch:
    def test_a_faulty_round_costs_the_others_nothing(self, api):
        rounds = [
            table("10 7", "10 8"),
            table("10 7 4", "10 8"),
            table("10 7", player("10 8", bet=0.001)),
            table("9", "A K"),
        ]
        first, irregular, impossible, last = api.ok("/settle/batch", {"rounds": rounds})["results"]
        assert [one["settlement"]["players"][0]["net"] for one in (first, last)] == [10, 15]
        assert [first["problem"], irregular["settlement"], impossible["settlement"]] == [None] * 3
        assert irregular["problem"]["errors"][0]["pointer"] == "/rounds/1/dealer/cards/2"
        assert impossible["problem"]["errors"][0]["code"] == "not_whole_chips"

    def test_own_rules_override_the_shared_ones_and_a_preset_replaces_them(self, api):
        rounds = [table("9", "A K"), table("9", "A K", decks=2), table("9", "A K", preset="home")]
        answer = api.ok("/settle/batch", {"rules": {"blackjack_pays": "6:5"}, "rounds": rounds})
        settlements = [result["settlement"] for result in answer["results"]]
        assert [one["players"][0]["net"] for one in settlements] == [12, 12, 15]
        assert [one.get("rules", {}).get("decks") for one in settlements] == [None, 2, 1]

    def test_a_thousand_rounds_is_the_limit(self, api):
        rounds = [table("9", "A K")] * 1001
        assert len(api.ok("/settle/batch", {"rounds": rounds[1:]})["results"]) == 1000
        assert api.faults("/settle/batch", {"rounds": rounds}, 400) == [("out_of_range", "/rounds")]
