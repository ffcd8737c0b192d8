import pytest

from tests.support.rounds import evaluated, hand, pick, player, table

PLAY = ["hit", "stand", "double"]


@pytest.mark.parametrize(
    ("round", "status", "legal"),
    [
        (table("6", "8"), "needs_card", []),
        (table("6", "6 5 doubled stood"), "needs_card", []),
        (table("6", "6 5 2 doubled"), "finished", []),
        (table("6", "A 5 5"), "finished", []),
        (table("6", "2 2 2 3 3", charlie_cards=5), "finished", []),
        (table("6", "A A | A 5"), "finished", []),
        (table("6", "A A | A 5", resplit_aces=True, max_hands=2), "finished", []),
        (table("6", "A A | A 5", hit_split_aces=True), "playing", PLAY),
        (table("6", "6 5", double_after_split=False), "playing", PLAY),
        (table("6", player(hand("2 3 4 doubled", cards_at_double=3)), double_after_hit=True), "needs_card", []),
        (table("6 2 3", "10 2"), "finished", []),
        (table("6 2 3", "8 | 8"), "needs_card", []),
        (table("K A", "8 | 8"), "finished", []),
        (table("K A", "6 5 doubled"), "finished", []),
        (table("K A", "8"), "needs_card", []),
        (table("K A", "10 2", dealer_peeks="ace"), "playing", PLAY),
        (table(None, "10 6", surrender="early", surrender_against_ace=False), "playing", [*PLAY, "surrender"]),
    ],
)
def test_when_a_hand_is_finished(api, round, status, legal):
    assert pick(evaluated(api, round), "status", "legal_actions") == (status, legal)


@pytest.mark.parametrize(
    ("round", "legal"),
    [
        (table("A K", "10 6"), [*PLAY, "insurance"]),
        (table("A K", "10 6", surrender="early"), [*PLAY, "surrender", "insurance"]),
        (table("A K", "10 6", surrender="late"), [*PLAY, "surrender", "insurance"]),
        (table("A", "A K", surrender="early"), ["insurance", "even_money"]),
        (table("A", player("A K", insurance=0)), []),
        (table("A", player("A K", even_money=True)), []),
        (table("A", player("10 6", insurance=5), surrender="early"), [*PLAY, "surrender"]),
        (table("A", player("10 6", declined=True), surrender="early"), PLAY),
        (table("A", player("10 6", declined=True), surrender="early", dealer_peeks="never"), [*PLAY, "surrender"]),
        (table("A", player("10 6", bet=1), chip=1), PLAY),
        (table("A", player("A K", bet=1), chip=1), ["even_money"]),
        (table("A", "A K stood"), []),
        (table("A", "10 6", "A K stood"), [*PLAY, "insurance"]),
        (table("A", "10 6", "10 9 stood"), PLAY),
        (table("A", "10 6", "2 3 4"), PLAY),
        (table("A", "10 6", "8 | 8"), PLAY),
        (table("A", "10 6", "6 5 doubled"), PLAY),
        (table("A", "10 6", "10 6 surrendered", surrender="late"), [*PLAY, "surrender"]),
        (table("A", "10 6", "10 6 surrendered", surrender="early"), [*PLAY, "surrender", "insurance"]),
        (table("K", "10 6", "2 3 4", surrender="early"), PLAY),
        (table("9", "10 6", "2 3 4", surrender="early"), [*PLAY, "surrender"]),
        (table("A 2 3", "A K"), []),
        (table("A", "10 6", surrender="late", surrender_against_ace=False), [*PLAY, "insurance"]),
        (table("A", player("10 6", bet=None), chip=1000), [*PLAY, "insurance"]),
    ],
)
def test_which_offers_are_open(api, round, legal):
    assert evaluated(api, round)["legal_actions"] == legal


@pytest.mark.parametrize(
    ("round", "most"),
    [(table("A", "10 6"), 5), (table("A", player("10 6", bet=None)), None), (table("K", "10 6"), None)],
)
def test_max_insurance_needs_an_offer_and_a_bet(api, round, most):
    assert api.ok("/evaluate", round)["players"][0]["max_insurance"] == most


@pytest.mark.parametrize(
    ("round", "action", "code", "rule"),
    [
        (table("6", "6 5"), "split", "not_a_pair", None),
        (table("6", "K 10", split_on="rank"), "split", "not_a_pair", "split_on"),
        (table("6", "8 8 | 8", max_hands=2), "split", "too_many_hands", "max_hands"),
        (table("6", "A A | A"), "split", "no_resplit_aces", "resplit_aces"),
        (table("6", "A 5 | A"), "hit", "split_ace", "hit_split_aces"),
        (table("6", "2 3 4"), "double", "no_double_after_hit", "double_after_hit"),
        (table("6", "10 6"), "surrender", "no_surrender", "surrender"),
        (table("6", "10 6"), "insurance", "no_ace_up", None),
        (table("A", "A K", even_money=False), "even_money", "no_even_money", "even_money"),
        (table("6", "10 6 K"), "hit", "bust", None),
        (table("6", "10 6 6"), "hit", "bust", None),
        (table("6", "10 6 6 doubled"), "surrender", "bust", None),
        (table("6", "8"), "hit", "needs_card", None),
        (table("6", "A K"), "hit", "blackjack", None),
        (table("6", "K A | K"), "hit", "twenty_one", None),
        (table("6", "K A | K", blackjack_after_split=True), "hit", "blackjack", None),
        (table("6", "7 7 7"), "hit", "twenty_one", None),
        (table("6", "7 7 7 stood"), "hit", "twenty_one", None),
        (table("6", "6 5 K doubled"), "hit", "twenty_one", None),
        (table("6", "6 5 2 doubled"), "hit", "doubled", None),
        (table("6", "6 5 2 doubled stood"), "surrender", "doubled", None),
        (table("6", "6 5 2 doubled", double_rescue=True), "hit", "doubled", None),
        (table("6", "A K doubled", hit_on_21=True), "hit", "needs_card", None),
        (table("6", "2 2 2 3 3", charlie_cards=5), "hit", "charlie", "charlie_cards"),
        (table("6", "10 6 stood"), "hit", "stood", None),
        (table("6", "10 6 surrendered", surrender="late"), "hit", "surrendered", None),
        (table("A", player("A K", even_money=True), hit_on_21=True), "hit", "took_even_money", None),
        (table("6 2 3", "10 6"), "hit", "dealer_has_drawn", None),
        (table("6 2 3", "A 5 | A 5"), "split", "split_ace", "hit_split_aces"),
        (table("6 2 3", "A A | A 5", resplit_aces=True), "split", "dealer_has_drawn", None),
        (
            table("6 2 3", "A 5 2 doubled | A 5", hit_split_aces=True, double_rescue=True),
            "hit",
            "dealer_has_drawn",
            None,
        ),
        (
            table("6 2 3", "A 8 2 doubled", double_on="hard_9_to_11", double_soft_as_hard=True, double_rescue=True),
            "surrender",
            "dealer_has_drawn",
            None,
        ),
        (table("K A", "10 6"), "hit", "dealer_blackjack", None),
        (table("K A", "7 7 7"), "hit", "dealer_blackjack", None),
        (table("K A", "A K"), "hit", "blackjack", None),
        (table("K A", "8"), "hit", "needs_card", None),
        (table("6", "6 5", double_on="none"), "double", "no_doubling", "double_on"),
        (table("6", "6 2", double_on="hard_9_to_11"), "double", "no_double_on_total", "double_on"),
        (table("6", "6 5 | 6", double_after_split=False), "double", "no_double_after_split", "double_after_split"),
        (table("6", "8 8", max_hands=1), "split", "no_splitting", "max_hands"),
        (table("6", "2 2 2"), "split", "already_hit", None),
        (table("6", "8 9 | 8"), "surrender", "already_split", None),
        (
            table("A", "10 6", surrender="early", surrender_against_ace=False),
            "surrender",
            "no_surrender_against_ace",
            "surrender_against_ace",
        ),
        (table("K", "10 6 surrendered", surrender="early"), "surrender", "surrendered", None),
        (table("K", "8 9 | 8", surrender="early"), "surrender", "already_split", None),
        (table("K", player("10 6", declined=True), surrender="early"), "surrender", "offer_answered", None),
        (table("A", "10 6", insurance=False), "insurance", "no_insurance", "insurance"),
        (table("A", player("10 6", bet=1), chip=1), "insurance", "bet_too_small", "chip"),
        (table("A", "10"), "insurance", "needs_card", None),
        (table("A", "10 6 stood"), "insurance", "offer_closed", None),
        (table("A", player("10 6", insurance=0)), "insurance", "offer_answered", None),
        (table("A", "10 6"), "even_money", "not_a_blackjack", None),
        (table("A", "A K | A", blackjack_after_split=True), "even_money", "not_a_blackjack", None),
    ],
)
def test_an_unavailable_action_says_why_and_names_its_rule(api, round, action, code, rule):
    why = next(one for one in evaluated(api, round)["unavailable"] if one["action"] == action)
    assert pick(why, "code", "rule") == (code, rule)


@pytest.mark.parametrize(
    ("round", "expected"),
    [
        ({}, ("dealer_draw", None, None)),
        (table(None, "5", ""), ("deal", 1, 0)),
        (table("A", "5 6", "7", "8"), ("deal", 1, 0)),
        (table("A", player("5 6", declined=True), "7 8"), ("offer", 1, 0)),
        (table("6", "8 K stood | 8", "7 8"), ("deal", 0, 1)),
        (table("6", "10 9 stood", "7 8"), ("act", 1, 0)),
        (table("6", "10 9 stood"), ("dealer_draw", None, None)),
        (table(None, "10 9 stood", shoe="K K"), ("dealer_draw", None, None)),
        (table("K A", "10 9"), ("settle", None, None)),
    ],
)
def test_what_is_next(api, round, expected):
    assert pick(api.ok("/evaluate", round)["next"], "step", "player", "hand") == expected


@pytest.mark.parametrize(
    ("round", "action"),
    [
        (table("", "10 6 K"), "draw"),
        (table("10", "10 6 K"), "stand"),
        (table("6", "A K"), "stand"),
        (table("10", "A K"), "draw"),
        (table("10 2", "A K"), "stand"),
        (table("10 2 3", "A K"), "stand"),
        (table("A", player("A K", even_money=True)), "stand"),
        (table("A", player("10 6 K", insurance=5)), "draw"),
        (table("10", "2 2 3 3 4", charlie_cards=5), "stand"),
        (table("10", "2 2 3 3 4", charlie_cards=5, dealer_peeks="never"), "draw"),
        (table("10", "10 6 surrendered", surrender="late", dealer_peeks="never"), "draw"),
        (table("10", player("10 6 surrendered", bet=None), surrender="late", dealer_peeks="never"), "draw"),
        (table("10", player("10 6 surrendered", bet=1), surrender="late", dealer_peeks="never", chip=1), "stand"),
        (table("10", "10 6 surrendered", surrender="early", dealer_peeks="never"), "stand"),
        (table("10", "10 2 K doubled", dealer_peeks="never"), "stand"),
        (table("10", "10 2 K doubled", dealer_peeks="never", dealer_blackjack_takes="original_bet"), "draw"),
        (table("A K", "10 6"), "wait"),
    ],
)
def test_what_the_dealer_owes(api, round, action):
    assert api.ok("/evaluate", round)["dealer"]["action"] == action


def test_the_shoe_is_left_alone_while_the_dealer_waits(api):
    dealer = api.ok("/evaluate", table("6", "10 6", shoe="K K"))["dealer"]
    assert pick(dealer, "cards", "drawn") == (["6"], [])


def test_the_dealer_draws_only_what_is_owed_and_only_that_counts_as_on_the_table(api):
    dealer = api.ok("/evaluate", table("10", "A KS", shoe="2 KS KS", decks=1))["dealer"]
    assert pick(dealer, "cards", "drawn", "action") == (["10", "2"], ["2"], "stand")
    assert api.faults("/evaluate", table("10", "A KS", shoe="KS", decks=1)) == [("too_many_copies", "/shoe/0")]


def test_a_double_needs_no_bet_to_be_evaluated(api):
    round = table("6", player(hand("6 5 K doubled", double_amount=500), bet=None))
    assert evaluated(api, round)["status"] == "finished"


def test_a_refusal_of_irregular_play_shows_the_round_remedied(api):
    status, problem = api.post("/evaluate", table("10 7 8", "10 5 6 9"))
    assert (status, "/dispute" in problem["detail"]) == (422, True)
    assert problem["remedied"]["dealer"]["total"] == 17
    assert problem["remedied"]["players"][0]["hands"][0]["cards"] == ["10", "5", "6"]
