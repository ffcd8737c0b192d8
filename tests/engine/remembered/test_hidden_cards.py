"""Hands that end in `...`, and what an answer says about cards that it cannot see."""

import pytest

from tests.support.rounds import hand, pick, player, settled, table

SPANISH = {"preset": "spanish_21"}


def against(dealer, total, *players, **rules):
    return table(dealer, *players, **rules) | {"dealer": {"cards": dealer.split(), "total": total}}


def assumed(answer):
    return [pick(one, "code", "pointer") for one in answer["assumptions"] if one["code"] != "total_on_trust"]


@pytest.mark.parametrize(
    ("cards", "total", "rules", "shown", "soft", "net"),
    [
        ("6 ...", 20, {}, "6 ...", False, -10),
        ("6 …", 26, {}, "6 ...", False, 10),
        ("2 ...", 26, {}, "2 ...", False, 10),
        ("...", 19, {}, "...", False, 0),
        ("K Q ...", 20, {}, "K Q", False, -10),
        ("A 6 ...", 17, {}, "A 6", True, 10),
        ("A 6 ...", 17, {"dealer_hits_soft_17": True}, "A 6 ...", False, 10),
        ("? 3 ...", 18, {}, "? 3 ...", False, 10),
        # Four cards with an ace make 17, so nothing proves a Charlie of five.
        ("2 2 2 ...", 17, {"dealer_charlie": True, "charlie_cards": 5}, "2 2 2 ...", True, 10),
        ("2 2 2 ...", 17, {"dealer_hits_soft_17": True}, "2 2 2 ...", False, 10),
    ],
)
def test_a_dealer_who_is_remembered_by_some_cards_and_a_total(api, cards, total, rules, shown, soft, net):
    answer = api.ok("/settle", against(cards, total, "10 9", **rules))
    assert pick(answer["dealer"], "cards", "total", "soft") == (shown.split(), total, soft)
    assert answer["players"][0]["net"] == net
    assert [pick(one, "code", "pointer") for one in answer["assumptions"]] == [("total_on_trust", "/dealer")]


@pytest.mark.parametrize(
    ("recorded", "rules", "expected"),
    [
        (hand("10 ...", total=25), {}, ("player_bust", -10)),
        (hand("A ...", total=21), {}, ("higher_total", 10)),
        (hand("A ? ...", total=21), {}, ("higher_total", 10)),
        (hand("A ...", blackjack=True), {}, ("player_blackjack", 15)),
        (hand("A K ...", total=21), {}, ("player_blackjack", 15)),
        (hand("6 ... doubled", total=20), {}, ("higher_total", 20)),
        (hand("6 7 ...", total=21), SPANISH, ("player_21", 10)),
        (hand("6 7 ?", total=21), SPANISH, ("bonus", 15)),
        (hand("2 2 2 ...", total=21), SPANISH, ("bonus", 15)),  # no one card is worth 15
        (hand("2 2 2 ...", total=17), {"charlie_cards": 5}, ("lower_total", -10)),
        (hand("2 2 2 2 ...", total=17), {"charlie_cards": 5}, ("charlie", 10)),
        (hand("2 ... stood", total=12, cards_at_stand=5), {"charlie_cards": 5}, ("charlie", 10)),
    ],
)
def test_a_hand_is_paid_for_what_its_cards_and_total_prove(api, recorded, rules, expected):
    assert settled(api, table("K 8", player(recorded), **rules), "reason", "net") == [expected]


def test_split_hands_may_each_end_in_dots(api):
    hands = hand("8 ...", total=19), hand("...", total=21), hand("8 K ...", total=18)
    assert settled(api, table("K 8", player(*hands)), "net") == [(10,), (10,), (0,)]


@pytest.mark.parametrize(
    ("recorded", "fault"),
    [
        (hand("6 ..."), ("card_needed", "cards/1")),
        (hand("6 ... 5", total=20), ("card_needed", "cards/1")),
        (hand("K 9 ...", total=15), ("impossible_total", "total")),
        (hand("6 ...", total=6), ("impossible_total", "total")),
        (hand("6 ...", blackjack=True), ("impossible_total", "blackjack")),
        (hand("K Q 5 ...", total=30), ("card_after_finish", "cards/3")),
        (hand("K Q 5 2 ...", total=27), ("card_after_finish", "cards/3")),
    ],
)
def test_dots_that_cannot_be_filled_in(api, recorded, fault):
    assert api.faults("/settle", table("K 8", player(recorded))) == [(fault[0], f"/players/0/hands/0/{fault[1]}")]


def test_dots_are_otherwise_like_an_unknown_card(api):
    assert api.faults("/settle", table("K ...", "10 9")) == [("card_needed", "/dealer/cards/1")]
    assert api.faults("/settle", against("6 ...", 15, "10 9")) == [("dealer_must_draw", "/dealer/cards")]
    assert api.faults("/settle", table("K", "10 9", shoe="... 9")) == [("card_needed", "/shoe/0")]
    assert api.faults("/play", table("K", "10 ...", shoe="9")) == [("card_needed", "/players/0/hands/0/cards/1")]
    assert api.faults("/analyze", {"seen": ["..."]}) == [("card_needed", "/seen/0")]
    buster = player("10 9", side_bets={"buster": 1})
    assert api.faults("/settle", against("6 ...", 22, buster)) == [("card_needed", "/dealer/cards")]


@pytest.mark.parametrize(
    ("round", "pointers"),
    [
        (table("K 8", player(hand("A ...", total=21))), ["/players/0/hands/0"]),
        (table("K 8", player({"total": 21})), ["/players/0/hands/0"]),
        (table("K 8", player(hand("A ...", total=21)), blackjack_pays="1:1"), []),
        (table("K 8", player(hand("5 ...", total=21))), []),
        (table("K 8", player(hand("A ? ?", total=21))), []),
        (table("K 8", player({"total": 21, "doubled": True})), []),
        (table("K 8", player(hand("K ...", total=21), "K 9")), []),
        (table("K 8", player(hand("K ...", total=21), "K 9"), blackjack_after_split=True), ["/players/0/hands/0"]),
        (against("K ...", 21, "7 7 7"), ["/dealer"]),
        (against("K ...", 21, "10 9"), []),
        (against("A ...", 21, player("10 9", insurance=5)), ["/dealer"]),
        (against("6 ...", 21, "7 7 7"), []),
    ],
)
def test_a_21_that_may_be_a_blackjack_is_named_where_it_matters(api, round, pointers):
    assert assumed(api.ok("/settle", round)) == [("no_blackjack_assumed", pointer) for pointer in pointers]


@pytest.mark.parametrize(
    ("recorded", "rules", "hides"),
    [
        (hand("5 ...", total=21), SPANISH, True),
        (hand("5 ...", total=20), SPANISH, False),
        (hand("5 ... doubled", total=21), SPANISH, False),
        (hand("K 9 ...", total=21), SPANISH, False),
        (hand("7 ? ?", total=21), SPANISH, True),
        (hand("5 ? ?", total=21), SPANISH, False),
        (hand("6S 7S ?", total=21), SPANISH, True),
        (hand("6S 7H ?", total=21), SPANISH, False),
        (hand("AS ?", total=21), {"bonuses": {"suited_blackjack": "2:1"}}, True),
        (hand("5 ...", total=17), {"charlie_cards": 5}, True),
        (hand("K 5 ...", total=17), {"charlie_cards": 5}, False),
        (hand("5 ? ?", total=17), {"charlie_cards": 5}, False),
        (hand("5 ...", total=22), {"charlie_cards": 5}, False),
        (hand("5 ...", total=21), {}, False),
    ],
)
def test_unknown_cards_that_could_have_made_a_bonus_are_named(api, recorded, rules, hides):
    answer = api.ok("/settle", table("K 8", player(recorded), **rules))
    assert assumed(answer) == [("no_bonus_assumed", "/players/0/hands/0")] * hides


@pytest.mark.parametrize(("paid", "explained"), [(15, True), (30, True), (25, False), (0, False)])
def test_a_debt_says_that_it_rests_on_there_being_no_bonus(api, paid, explained):
    ruling = api.ok("/dispute", table("K 8", player(hand("5 ...", total=21), paid_net=paid), **SPANISH))
    assert "This assumes that the player had no bonus or Charlie." in ruling["summary"]
    assert (ruling["headline"] == "It depends on the unknown cards.") == explained
    assert assumed(ruling) == [("no_bonus_assumed", "/players/0/hands/0")]


def test_a_clean_ruling_keeps_its_assumptions_out_of_the_summary(api):
    ruling = api.ok("/dispute", table("K 8", player({"total": 21}, paid_net=10), **SPANISH))
    assert (ruling["verdict"], "assumes" in ruling["summary"]) == ("clean", False)


def paid_21(paid, cards="A ..."):
    return player(hand(cards, total=21), paid_net=paid)


@pytest.mark.parametrize(
    ("round", "preset", "faulty"),
    [
        (table("K 8", paid_21(15)), "standard", 0),
        (table("K 8", paid_21(10), paid_21(15)), "standard", 0),
        (table("7", paid_21(15)), "standard", 0),
        (against("K ...", 21, paid_21(-10, "5 ...")), "standard", 1),  # a peek would have ended the round
        (against("K ...", 21, paid_21(-10, "5 ...")), "european", 0),
        (against("K ...", 21, paid_21(15)), "standard", 0),
        (table("K 8", paid_21(15, "5 ...")), "standard", 1),
        (table("K 8", paid_21(20)), "standard", 1),
        (table("K 8", paid_21(20, "5 ...")), "spanish_21", 0),
        (table("K 8", paid_21(25, "5 ...")), "spanish_21", 1),
    ],
)
def test_an_audit_accuses_only_where_no_reading_is_right(api, round, preset, faulty):
    assert api.ok("/audit", {"rules": {"preset": preset}, "rounds": [round]})["faulty"] == faulty


@pytest.mark.parametrize(
    ("round", "certain"),
    [
        (table("7", "A K", "10 9"), ["player 1: blackjack wins 15 at 3:2"]),
        (table("K", "A K", "10 9"), []),
        (table("K", "A K", "10 9") | {"dealer": {"cards": ["K"], "no_blackjack": True}}, ["player 1: blackjack wins"]),
        (table("K 5", "8 K 9 | 8 K"), ["the player (hand 1): the hand busts with 27 and loses 10"]),
        (table("K", "10 6 surrendered", "10 9", surrender="late"), []),
        (table("9", "10 6 surrendered", "10 9", surrender="late"), ["player 1: "]),
        (table("K 5", "8 K 9", both_bust="push"), []),
        (table("K 5", "6 7 8", "K 9", **SPANISH), []),
    ],
)
def test_an_unfinished_round_says_what_is_certain(api, round, certain):
    told = api.ok("/dispute", round)["summary"].split("This is already certain for ")[1:]
    assert [one[: len(start)] for one, start in zip(told, certain, strict=True)] == certain


@pytest.mark.parametrize(
    ("path", "round", "disputable"),
    [
        ("/settle", table("K 7 2", "10 9"), True),
        ("/settle", table("K 7 2", player(hand("? ?", total=20), side_bets={"perfect_pairs": 1})), False),
        ("/settle", table("K 7 2", "6 7 8", **SPANISH), False),
        ("/evaluate", table("K 7 2", player("10 9", bet=None)), False),
        ("/evaluate", table(None, "K Q 5 5"), False),
    ],
)
def test_a_refusal_is_disputable_only_if_a_dispute_takes_the_round(api, path, round, disputable):
    assert api.post(path, round)[1]["disputable"] == disputable
    assert (api.post("/dispute", round)[0] == 200) == disputable


def test_stand_ins_never_make_a_dealt_blackjack(api):
    round = table("A K", player(hand("A ? ?", total=19)), hit_on_21=True)
    assert settled(api, round, "reason", "net") == [("dealer_blackjack", -10)]


def test_an_unknown_pair_is_one_that_makes_a_double_after_the_split_legal(api):
    hands = {"total": 17}, {"total": 20, "doubled": True}
    assert settled(api, table("K 6 7", player(*hands), preset="european"), "net") == [(10,), (20,)]


def five_times(cards, total):
    tens = ["K Q", "K Q", "J 10", "J 10", "K Q"]
    return table("9 9", *(player(hand(f"{pair} {cards}", total=total)) for pair in tens), decks=1)


def test_only_a_card_that_the_total_forces_is_taken_out_of_the_shoe(api):
    assert api.faults("/settle", five_times("?", 21)) == [("impossible_total", "/players/4/hands/0/total")]
    assert api.post("/settle", five_times("? ...", 21))[0] == 200
    two_aces = [player(hand(f"{ten} 2 ? ?", total=14)) for ten in "KQJ"]
    assert api.post("/settle", table("9 9", *two_aces, decks=1))[0] == 200


@pytest.mark.parametrize(
    ("dealer", "shown"),
    [
        ({"cards": ["K", "?"]}, (["K"], 10, False)),
        ({"cards": ["A", "..."], "blackjack": True}, (["A", "?"], 21, True)),
        ({"cards": ["A", "..."], "total": 21}, (["A", "..."], 21, False)),
    ],
)
def test_how_a_dealers_unknown_cards_are_shown(api, dealer, shown):
    assert pick(api.ok("/evaluate", {"dealer": dealer})["dealer"], "cards", "total", "blackjack") == shown


@pytest.mark.parametrize(
    ("recorded", "shown"),
    [
        (hand("6 ... doubled", total=20), ("6 ? ?", False)),
        (hand("A 5 ...", total=20), ("A 5 ...", False)),
        (hand("A ...", total=21), ("A ...", False)),
        (hand("A ? ...", total=21), ("A ? ...", False)),
        (hand("A K ...", total=21), ("A K", True)),
        (hand("K Q ...", total=21), ("K Q ...", False)),
    ],
)
def test_how_a_hands_unknown_cards_are_shown(api, recorded, shown):
    assert settled(api, table("K 8", player(recorded)), "cards", "soft") == [(shown[0].split(), shown[1])]


@pytest.mark.parametrize(
    ("box", "rules", "codes"),
    [
        (player(hand("A 5 ...", total=20), "A 9"), {}, ["card_after_finish"]),
        (player({"total": 20, "doubled": True}), {"double_on": "none"}, ["double_not_allowed"]),
        (player(hand("K 9 ? doubled", total=25)), {"double_on": "hard_9_to_11"}, ["double_not_allowed"]),
        (player(hand("K Q 5 ?", total=20)), {}, ["card_after_finish", "miscounted"]),
        (player(hand("K Q 5 ?", total=30)), {}, ["card_after_finish"]),
        (player(hand("8 K", total=19), hand("8 ?", total=17)), {}, ["miscounted"]),
        (player(hand("A K ?"), even_money=True), {"hit_on_21": True}, ["card_after_finish"]),
        (player(hand("9 2 doubled", cards_at_double=2)), {}, ["hand_unfinished"]),
    ],
)
def test_irregular_play_among_unknown_cards(api, box, rules, codes):
    assert [code for code, _ in api.faults("/settle", table("A 8", box, **rules))] == codes


def test_dots_after_a_void_card_add_no_void_card_that_the_total_does_not_need(api):
    [finding] = api.ok("/dispute", table("K 8", player(hand("K Q 5 2 ...", total=27))))["findings"]
    assert finding["remedy"] == "The 2 is void."


def test_a_dealer_draws_from_the_shoe_against_a_remembered_hand(api):
    assert settled(api, table("K", player({"total": 19}), shoe="8"), "net") == [(10,)]


def test_an_impossible_total_is_listed_with_the_other_faults_but_not_with_those_that_follow_from_it(api):
    round = table("K 8", player({"total": 40, "doubled": True}, bet=3), chip=5)
    assert [code for code, _ in api.faults("/settle", round)] == ["impossible_total", "not_whole_chips"]


def test_a_double_cannot_hide_a_charlie(api):
    assert assumed(api.ok("/settle", table("K 8", player({"total": 17, "doubled": True}), charlie_cards=5))) == []


def test_a_missing_suit_is_asked_for_in_the_name_of_its_bet(api):
    [error] = api.errors("/settle", table("K 8", player("9 9", side_bets={"perfect_pairs": 1})))
    assert "decides what Perfect Pairs pays" in error["message"]


@pytest.mark.parametrize(("cards", "status"), [("A ? ...", 422), ("A K ...", 200)])
def test_dots_stand_only_for_cards_that_the_shoe_has_left(api, cards, status):
    low_cards = player("2 3 4 5 " * 4, "6 7 8 9 " * 4, dead=True)
    assert api.post("/settle", against(cards, 21, low_cards, decks=1))[0] == status


def test_an_illegal_double_of_unknown_cards_does_not_make_its_split_illegal_too(api):
    round = table("K 8", player("8 K", {"total": 20, "doubled": True}), double_on="none")
    assert api.faults("/settle", round) == [("double_not_allowed", "/players/0/hands/1/doubled")]


def test_a_total_that_no_void_card_can_explain_is_a_miscount(api):
    faults = api.faults("/settle", table("K 8", player(hand("A K ?", total=11))))
    assert [code for code, _ in faults] == ["card_after_finish", "miscounted"]


@pytest.mark.parametrize("dealer", ["?", "? ?", "...", "6 ...", "K ? ?"])
def test_a_dealer_whom_nobody_remembers_is_not_needed_against_bust_and_dead_hands(api, dealer):
    round = table(dealer, "10 6 K", player({"bust": True}), player("K", dead=True))
    answer = api.ok("/dispute", round)
    assert answer["verdict"] == "clean"
    assert [box["net"] for box in answer["settlement"]["players"]] == [-10, -10, 0]


@pytest.mark.parametrize(
    ("box", "rules"),
    [
        ("10 9", {}),
        ("A K", {}),
        ("10 6 K", {"both_bust": "push"}),
        (player("10 6 K", insured=True), {}),
        (player("10 6 K", side_bets={"buster": 5}), {}),
        ("10 2 K doubled", {"dealer_peeks": "ace", "dealer_blackjack_takes": "original_bet"}),
    ],
)
def test_a_dealer_whom_nobody_remembers_is_needed_where_the_money_depends_on_it(api, box, rules):
    assert api.faults("/dispute", table("?", box, **rules)) == [("card_needed", "/dealer/cards/0")]


def test_a_forgotten_dealer_is_told_what_would_be_enough(api):
    round = table("?", "A K")
    assert "`no_blackjack`" in api.errors("/settle", round)[0]["message"]
    assert api.ok("/settle", round | {"dealer": {"cards": ["?"], "no_blackjack": True}})["players"][0]["net"] == 15
    assert "`...`" in api.errors("/settle", round | {"dealer": {"cards": ["?"], "bust": True}})[0]["message"]
