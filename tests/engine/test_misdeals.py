"""Dead hands, cards after a stand, rare rules, and evenings from agreed results."""

from decimal import Decimal

import pytest

from tests.support.rounds import evaluated, findings, hand, pick, player, table


@pytest.mark.parametrize(
    ("dealer", "box", "staked"),
    [
        ("10", player("10", dead=True), 10),
        ("A", player("A K", dead=True, insurance=9), 19),
        ("A K", player("K Q 5 4 doubled | 2 ?", dead=True, side_bets={"buster": 2}), 32),
    ],
)
def test_a_dead_box_may_hold_anything_and_gets_all_its_stakes_back(api, dealer, box, staked):
    ruling = api.ok("/dispute", table(dealer, box))
    [paid] = ruling["settlement"]["players"]
    assert (ruling["verdict"], paid["net"], paid["returned"]) == ("clean", 0, staked)
    assert [pick(one, "cards", "outcome", "reason") for one in paid["hands"]] == [
        (one["cards"], "push", "dead_hand") for one in box["hands"]
    ]


def test_a_dead_box_has_no_turn_but_its_cards_are_out_of_the_shoe(api):
    round = table("A", player("5 5 5", dead=True), "10 6", decks=1)
    assert {one["code"] for one in evaluated(api, round)["unavailable"]} == {"dead_hand", "not_a_blackjack"}
    assert pick(api.ok("/evaluate", round)["next"], "step", "player") == ("offer", 1)
    assert api.ok("/evaluate", table("9", player("5", dead=True)))["next"]["step"] == "settle"
    assert (
        api.ok("/advise", round)["actions"] == api.ok("/advise", table("A", "10 6", seen="5 5 5", decks=1))["actions"]
    )
    assert api.faults("/settle", table("5 5 7", player("5 5 5", dead=True), decks=1))[0][0] == "too_many_copies"


@pytest.mark.parametrize(
    ("held", "pointer", "message", "remedy"),
    [
        (
            hand("10 8 9 2 stood", cards_at_stand=2),
            2,
            "The player had stopped on 18 and was dealt 9 and 2.",
            "The 9 and 2 are void.",
        ),
        (
            hand("10 5 6 2 3 stood", cards_at_stand=4),
            3,
            "The player had 21 and took 2 and 3, but a hand is finished at 21.",
            "The 2 and 3 are void.",
        ),
    ],
)
def test_cards_after_a_stand_are_void(api, held, pointer, message, remedy):
    assert findings(api, table("10 7", player(held)), "code", "pointer", "message", "remedy") == [
        ("card_after_finish", f"/players/0/hands/0/cards/{pointer}", message, remedy)
    ]


@pytest.mark.parametrize("held", [hand("10 8 2", cards_at_stand=2), hand("10 8 stood", cards_at_stand=3)])
def test_cards_at_stand_needs_a_stand_and_the_cards(api, held):
    assert api.faults("/settle", table("10 7", player(held))) == [
        ("conflicting_choices", "/players/0/hands/0/cards_at_stand")
    ]


@pytest.mark.parametrize(
    ("round", "rules"),
    [
        (table("10 6 K", player("10 5 8", paid_net=0)), [{"both_bust": "push"}]),
        (table("5 10 6", player("A K", paid_net=0)), [{"blackjack_beats_21": False}]),
        (
            table("10 6", player("10 8", paid_net=10)),
            [{"dealer_chooses": True}, {"dealer_stands_on": 16}, {"dealer_stands_on": 15}],
        ),
        (
            table("10 9", player("6 5 2 doubled", paid_net=-10), double_on="any", double_after_hit=False),
            [{"free_doubles": True}],
        ),
        (table("10 9", player("AS KS", paid_net=30)), [{"bonuses": {"suited_blackjack": "3:1"}}]),
        (table("2 3 2 4 7", player("10 10", paid_net=-10)), [{"dealer_charlie": True, "charlie_cards": 5}]),
        (
            table("10 2 K", player("10 9", paid_net=0), player("6 5 2 doubled", paid_returned=10)),
            [{"preset": "free_bet"}],
        ),
        (table("10 2 K", player("10 9", paid_net=0), dealer_22="bust"), []),
        (table("10 8", player("10 8", paid_net=-10)), []),
        (table("10 8", player("10 9", paid_net=10)), []),
    ],
)
def test_rare_rules_are_listed_where_nothing_else_explains(api, round, rules):
    assert [case["rules"] for case in api.ok("/dispute", round)["rare_what_if"]] == rules


@pytest.mark.parametrize(
    ("round", "summary"),
    [
        (
            table("10 2 K", "10 8", player("K 9", paid_net=0)),
            "The dealer owes 10 to player 2. The round was settled as a push, but should have been a win of 10. The "
            "dealer busts with 22, so 19 wins 10 at 1:1. Only a rare rule would explain it: the dealer's 22 pushes.",
        ),
        (
            table("J 4", player("K 6 surrendered", paid_net=-5)),
            "It depends on a house rule. If your table plays that late surrender is allowed, then the round was played "
            "and paid right. If not, the player surrendered, but this table has no surrender. The surrender does "
            "not count. The dealer has 14 and must draw another card.",
        ),
        (
            table("J 4", player("K 6", paid_net=-10), preset="home"),
            "The dealer has 14 and must draw another card. Without that card, the payment cannot be checked.",
        ),
    ],
)
def test_a_round_that_was_paid_is_over(api, round, summary):
    assert api.ok("/dispute", round)["summary"] == summary


def evening(*boxes, dealer=None, **details):
    return {"rounds": [{"dealer": {"name": "Ola"} | (dealer or {}), "players": list(boxes)}], **details}


def test_agreed_results_are_paid_by_the_rules_in_force(api):
    boxes = [{"name": result, "bet": 7, "result": result} for result in ("win", "lose", "push", "blackjack")]
    boxes += [{"name": "net", "net": Decimal("-2.5")}, {"name": "much", "bet": 20, "result": "win"}]
    answer = api.ok("/tally", evening(*boxes, rules={"blackjack_pays": "6:5", "chip": Decimal("0.5"), "max_bet": 10}))
    assert answer["rounds"] == [{"dealer_net": Decimal("-15.5"), "nets": [7, -7, 0, 8, Decimal("-2.5"), 10]}]
    assert [one["code"] for one in answer["findings"]] == ["bet_above_limit"]


def test_the_dealer_needs_cards_only_against_a_hand(api):
    boxes = {"name": "Per", "net": 5}, player("10 9", name="Kari")
    assert api.faults("/tally", evening(*boxes), 400) == [("missing_field", "/rounds/0/dealer/cards")]
    assert api.ok("/tally", evening(*boxes, dealer={"total": 20}))["rounds"][0]["nets"] == [5, -10]
    assert api.ok("/tally", evening(boxes[0], dealer={"cards": ["A"]}))["rounds"][0]["nets"] == [5]


@pytest.mark.parametrize(
    ("box", "status", "fault"),
    [
        ({"result": "win"}, 400, ("missing_field", "bet")),
        ({"bet": 5, "result": "won"}, 400, ("invalid_value", "result")),
        ({"bet": 5, "result": "win", "net": 0}, 422, ("conflicting_choices", "result")),
        (player("10 9", net=5), 422, ("conflicting_choices", "net")),
        ({"bet": 5, "result": "lose", "insurance": 2}, 422, ("conflicting_choices", "result")),
        ({"net": 1, "dead": True}, 422, ("conflicting_choices", "net")),
        ({"net": Decimal("0.005")}, 422, ("not_whole_chips", "net")),
    ],
)
def test_a_result_is_agreed_in_one_way(api, box, status, fault):
    assert api.faults("/tally", evening(box | {"name": "Per"}), status) == [
        (fault[0], f"/rounds/0/players/0/{fault[1]}")
    ]


def test_buy_ins_add_up_and_change_only_the_chips(api):
    buy_ins = [{"name": name, "amount": 20} for name in ("kari  berg", " Kari Berg", "Åse")]
    balances = api.ok("/tally", evening({"name": "Kari Berg", "net": 5}, buy_ins=buy_ins))["balances"]
    assert [pick(one, "name", "net", "chips") for one in balances] == [
        ("Ola", -5, None),
        ("Kari Berg", 5, 45),
        ("Åse", 0, 20),
    ]
    bad = {"rounds": [], "buy_ins": [{"name": " ", "amount": Decimal("0.001")}]}
    assert api.faults("/tally", bad) == [("blank_name", "/buy_ins/0/name"), ("not_whole_chips", "/buy_ins/0/amount")]
