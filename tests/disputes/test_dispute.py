from decimal import Decimal
from random import Random

import pytest

from tests.support import naive, naive_choices
from tests.support.games import legal_rounds
from tests.support.lengths import long
from tests.support.rounds import hand, pick, player, table


def explaining(ruling):
    return [case["rules"] for case in ruling["what_if"] if case["explains"]]


@pytest.mark.parametrize(
    ("round", "rules"),
    [
        (table("9", player("A K", paid_net=12)), [{"blackjack_pays": "6:5"}]),
        (table("9", player("A K", bet=5, paid_net=7)), [{"chip": 1}]),
        (table("9", player("A K", bet=5, paid_returned=13)), [{"chip": 1, "rounding": "up"}]),
        (table("10 K", player("10 K", paid_returned=0)), [{"dealer_wins_ties": [17, 18, 19, 20, 21]}]),
        (table("10 K", player("2 2 3 3 4", paid_net=10)), [{"charlie_cards": 5}]),
        (table("10 K", player("2 2 3 3 4", paid_net=20)), [{"charlie_cards": 5, "charlie_pays": "2:1"}]),
        (table("10 K", player("2 2 3 3 4", paid_net=15), charlie_pays="3:2"), [{"charlie_cards": 5}]),
        (table("10 7", "9 K | 9 K | 9 K | 9 K | 9 K"), [{"max_hands": 5}]),
        (table("A K", player("6 5 9 doubled", paid_net=-20)), [{"dealer_peeks": "never"}]),
        (table("10 7", player("10 6 surrendered", paid_net=-5)), [{"surrender": "late"}, {"surrender": "early"}]),
        (
            table("A 6 3", player("10 K", paid_net=-10)),
            [{"dealer_hits_soft_17": True, "dealer_wins_ties": [17, 18, 19, 20, 21]}],
        ),
    ],
)
def test_the_unspoken_house_rule_is_found(api, round, rules):
    ruling = api.ok("/dispute", round)
    assert (ruling["verdict"], explaining(ruling)) == ("depends_on_rules", rules)


@pytest.mark.parametrize(
    ("rules", "verdict"),
    [({"decks": 2}, "depends_on_rules"), ({"blackjack_pays": "3:2"}, "money_owed"), ({"preset": "home"}, "money_owed")],
)
def test_a_stated_rule_is_not_in_doubt(api, rules, verdict):
    assert api.ok("/dispute", table("9", player("A K", paid_net=10), **rules))["verdict"] == verdict


def test_what_explains_comes_first_and_a_smaller_override_hides_a_larger(api):
    cases = api.ok("/dispute", table("9", player("A K", bet=Decimal("0.05"), paid_net=Decimal("0.1"))))["what_if"]
    assert pick(cases[0], "rules", "explains") == ({"blackjack_pays": "2:1"}, True)
    assert [case["rules"] for case in cases[1:]] == [
        {"rounding": "up"},
        {"blackjack_pays": "6:5"},
        {"blackjack_pays": "1:1"},
    ]


def test_a_clean_round_still_shows_what_would_change_it(api):
    ruling = api.ok("/dispute", table("A 6", "10 8"))
    assert ruling["verdict"] == "clean"
    assert [pick(case, "rules", "nets", "explains") for case in ruling["what_if"]] == [
        ({"dealer_hits_soft_17": True}, None, False)
    ]


@pytest.mark.parametrize(
    ("round", "summary"),
    [
        (
            table("3 2 2 Q 8", player("10 6", bet=50, paid_net=50)),
            "The player owes 100 to the dealer. The round was settled as a win of 50, but should have been a loss of "
            "50. The dealer had to stand on 17 but drew 8, so the 8 is void. The dealer's 17 beats 16, so the hand "
            "loses 50. Only a rare rule would explain it: the dealer may choose when to stop.",
        ),
        (
            table("10 8", player("10 8", name="kari", paid_net=-10)),
            "It depends on a house rule. If your table plays that the dealer wins all ties, then the round was played "
            "and paid right. If not, the dealer owes 10 to kari. Both have 18, so it is a push and the stake goes "
            "back.",
        ),
        (
            table("10 6 K", player("10 6 K", paid_net=0)),
            "The player owes 10 to the dealer. The round was settled as a push, but should have been a loss of 10. "
            "The hand busts with 26 before the dealer does, so it loses 10. Only a rare rule would explain it: it is "
            "a push when both bust.",
        ),
        (
            table("10 7", player("10 9", paid_net=10), "10 6"),
            "The round was played right, and paid right as far as reported. Player 1 wins 10 and player 2 loses 10.",
        ),
        (
            table("10 3", "10 2", preset="home"),
            "The round is not finished, so nobody is paid yet. The dealer has 13 and must draw another card.",
        ),
        (
            table("10 8", player("10 9", name="eBay"), "10 8"),
            "The round was played right. eBay wins 10 and player 2 breaks even.",
        ),
    ],
)
def test_the_summary_can_be_read_aloud(api, round, summary):
    assert api.ok("/dispute", round)["summary"] == summary


def test_chips_handed_back_are_not_winnings(api):
    round = table("10 7", player("6 5 9 doubled", paid_net=20), player("6 5 9 doubled", paid_returned=20))
    corrections = api.ok("/dispute", round)["corrections"]
    assert [pick(one, "player", "paid_net", "due_net", "owed") for one in corrections] == [(1, 0, 20, 20)]


def test_a_payment_is_given_once_and_in_cents(api):
    round = table("10 7", player("10 9", paid_net=Decimal("0.001"), paid_returned=20))
    expected = [("not_whole_chips", "/players/0/paid_net"), ("conflicting_choices", "/players/0/paid_returned")]
    assert api.faults("/dispute", round) == expected


@pytest.mark.slow
@pytest.mark.parametrize("count", [12, long(120)])
def test_legal_rounds_rightly_paid_are_clean(api, count):
    for round in legal_rounds(Random(5), count):
        for one in round["players"]:
            net = naive.net(one, round["dealer"]["cards"], round["rules"])
            one["paid_net"] = Decimal(net.numerator) / net.denominator
        ruling = api.ok("/dispute", round)
        assert pick(ruling, "verdict", "findings", "corrections") == ("clean", [], []), round
        assert explaining(ruling) == []


def plant(code, round):
    """Put one fault into the first seat or the dealer's hand, if this round has room for it."""
    rules, dealer, seat = round["rules"], round["dealer"]["cards"], round["players"][0]
    hands, hand = seat["hands"], seat["hands"][0]
    cards, doubled, surrendered = hand["cards"], hand.get("doubled"), hand.get("surrendered")
    seat.pop("bankroll", None)  # a planted stake may be beyond it
    if naive.peeks(dealer[0], rules) and naive.is_blackjack(dealer):
        if code != "missed_peek" or surrendered or naive.is_blackjack(cards):
            return False
        cards.append("2")
        return True
    live = naive.value(cards)[0] < 21 and not surrendered and not naive.is_charlie(cards, rules)
    match code:
        case "split_not_allowed" if len(hands) > 1:
            rules["max_hands"] = len(hands) - 1
        case "surrender_not_allowed" if len(cards) > 2 and not doubled:
            hand |= {"surrendered": True, "stood": False}
        case "double_not_allowed" if doubled and not surrendered and sum(one.get("doubled", 0) for one in hands) == 1:
            rules["double_on"] = "none"
        case "double_amount_not_allowed" if doubled:
            hand["double_amount"] = seat["bet"] + rules["chip"]
        case "card_after_finish" if doubled or not naive_choices.plays(cards, len(hands), rules):
            cards.append("9")
        case "insurance_not_allowed" if naive.rank(dealer[0]) != "A":
            seat["insurance"] = rules["chip"]
        case "insurance_too_large" if seat.get("insurance"):
            seat["insurance"] = seat["bet"]
        case "even_money_not_allowed" if len(cards) > 2 and not seat.get("insurance"):
            seat["even_money"] = True
        case "dealer_overdrew" if not (rules["dealer_chooses"] and naive.dealer_may_draw(dealer, rules)):
            dealer.append("9")
        case "hand_unfinished" if doubled and not surrendered:
            cards.pop()
        case "dealer_must_draw" if live and (len(dealer) == 2 or not rules["dealer_chooses"]):
            dealer.pop()
        case _:
            return False
    return True


@pytest.mark.parametrize(
    "code",
    [
        "split_not_allowed",
        "surrender_not_allowed",
        "double_not_allowed",
        "double_amount_not_allowed",
        "card_after_finish",
        "insurance_not_allowed",
        "insurance_too_large",
        "even_money_not_allowed",
        "dealer_overdrew",
        "missed_peek",
        "hand_unfinished",
        "dealer_must_draw",
    ],
)
@pytest.mark.slow
@pytest.mark.parametrize("count", [2, long(20)])
def test_a_planted_fault_is_found_and_nothing_else(api, code, count):
    rounds = (round | {"players": round["players"][:1]} for round in legal_rounds(Random(code), 5000, decks=4))
    planted = (round for round in rounds if plant(code, round))
    for turn in range(count):
        round = next(planted)
        ruling = api.ok("/dispute", round, language=("en", "nb")[turn % 2])
        assert [finding["code"] for finding in ruling["findings"]] == [code], round
        for rules in explaining(ruling):
            assert api.ok("/dispute", round | {"rules": round["rules"] | rules})["verdict"] == "clean"


@pytest.mark.parametrize(
    ("round", "told"),
    [
        (table("10 7", "10 9"), ["/settlement/players/0/hands/0"]),
        (table("10 7", "10 9", "10 8"), []),
        (table("10 7", "8 K | 8 Q"), []),
        (table("10 6", "10 9"), ["/findings/0", "/rare_what_if/0"]),
        (table("A 6 2", "10 8"), ["/findings/0", "/settlement/players/0/hands/0", "/what_if/0"]),
        (
            table("A 7", "10 8", player("10 9", insurance=5, paid_net=0), preset="home"),
            ["/corrections/0", "/settlement/players/1/hands/0", "/settlement/players/1/insurance"],
        ),
    ],
)
def test_the_summary_comes_in_parts_and_says_what_it_repeats(api, round, told):
    ruling = api.ok("/dispute", round)
    assert (ruling["summary"], ruling["told"]) == (f"{ruling['headline']} {ruling['grounds']}", told)
    for pointer in told:
        part = ruling
        for step in pointer.split("/")[1:]:
            part = part[int(step) if step.isdigit() else step]
        if not pointer.startswith(("/findings", "/rare_what_if")):  # the summary has those in shorter words
            assert part["message"][1:-1] in ruling["summary"]


def test_a_refusal_says_whether_a_dispute_would_rule(api):
    rounds = table("10 7 4", "10 9"), table("KS KS", "10 9", decks=1), {}
    assert [api.post("/settle", round)[1]["disputable"] for round in rounds] == [True, False, False]


@pytest.mark.parametrize(
    ("dealer", "cards", "more", "called", "owed"),
    [
        ("9 9", hand("A K"), {}, "win", None),
        ("9 9", hand("10 6", surrendered=True), {}, "lose", None),
        ("A K", hand("10 9"), {"insured": True}, "lose", None),
        ("A K", hand("10 9"), {"insured": True}, "push", None),
        ("10 8", hand("10 8"), {}, "lose", 50),
        ("10 8", hand("10 9"), {}, "push", 50),
        ("10 8", hand("6 4 2", doubled=True), {}, "win", -200),
        ("A 8", hand("10 8"), {"insured": True}, "win", -100),
    ],
)
def test_an_outcome_alone_is_wrong_only_in_its_sign(api, dealer, cards, more, called, owed):
    round = table(dealer, player(cards, bet=50, paid_outcome=called, **more), surrender="late")
    answer = api.ok("/dispute", round)
    assert [one["owed"] for one in answer["corrections"]] == ([owed] if owed else [])
    assumed = [("payment_on_trust", "/players/0/paid_outcome")] if owed and called != "push" else []
    assumed += [("amount_on_trust", "/players/0/paid_outcome")] if dealer == "9 9" else []
    assumed += [("other_wagers_on_trust", "/players/0/paid_outcome")] if more and not owed else []
    assert [(one["code"], one["pointer"]) for one in answer["assumptions"]] == assumed


def test_a_loss_on_a_box_whose_insurance_won_says_what_it_assumed(api):
    ruling = api.ok("/dispute", table("A K", player("10 9", insurance=5, paid_outcome="lose")))
    assert [one["code"] for one in ruling["assumptions"]] == ["other_wagers_on_trust"]
    assert ruling["summary"].endswith("This assumes that the player was paid right for insurance and side bets.")


def test_an_outcome_and_an_amount_rule_each_other_out(api):
    round = table("10 8", player(hand("10 9"), paid_outcome="win", paid_net=10))
    assert api.faults("/dispute", round) == [("conflicting_choices", "/players/0/paid_outcome")]


@pytest.mark.parametrize(
    ("box", "rules", "due"),
    [
        (player("A K", paid_outcome="win"), {}, "a win of 15"),
        (player("6 5 K doubled", paid_outcome="win"), {}, "a win of 20"),
        (player("6 5 2 doubled", paid_outcome="lose"), {}, "a loss of 20"),
        (player("8 K | 8 A", paid_outcome="win"), {}, "a win of 20"),
        (player("7 7 7", paid_outcome="win"), {"bonuses": {"any_777": "3:1"}}, "a win of 30"),
        (player("A K", paid_outcome="win"), {"blackjack_pays": "1:1"}, None),
        (player("K K", paid_outcome="win"), {}, None),
        (player("6 5 6 doubled", paid_outcome="push"), {}, None),
    ],
)
def test_a_right_result_is_paid_right_only_if_the_amount_is_just_the_bet(api, box, rules, due):
    answer = api.ok("/dispute", table("9 8", box, **rules))
    assert [one["code"] for one in answer["assumptions"]] == (["amount_on_trust"] if due else [])
    assert ("paid right" in answer["summary"], f"what was due: {due}." in answer["summary"]) == (not due, bool(due))


def test_a_house_rule_does_not_vouch_for_an_amount_that_nobody_gave(api):
    answer = api.ok("/dispute", table("A 6 2", player("6 5 7 doubled", paid_outcome="lose")))
    assert answer["verdict"] == "depends_on_rules"
    assert "paid right" not in answer["summary"]


@pytest.mark.parametrize(
    ("cards", "paid", "rules"),
    [
        ("2 3 4 2 5", 15, {"charlie_cards": 5, "charlie_pays": "3:2"}),
        ("2 3 4 2 3 2", 30, {"charlie_cards": 6, "charlie_pays": "3:1"}),
        ("6S 7H 8D", 20, {"bonuses": {"any_678": "2:1"}}),
        ("7 7 7", 30, {"bonuses": {"any_777": "3:1"}}),
    ],
)
def test_the_payouts_of_home_games_depend_on_the_rules(api, cards, paid, rules):
    answer = api.ok("/dispute", table("10 10", player(cards, paid_net=paid)))
    assert (answer["verdict"], answer["what_if"][0]["rules"]) == ("depends_on_rules", rules)
