"""Hands that are remembered by their totals, and cards that are not known."""

import copy
from random import Random

import pytest

from tests.support import naive
from tests.support.games import legal_rounds
from tests.support.lengths import long
from tests.support.rounds import findings, hand, pick, player, settled, table


def told(dealer, *hands, rules=None, **details):
    """Each hand as `"10 ? =19"`, `"=20 doubled"` or `"=blackjack"`."""

    def held(text):
        words = text.split()
        claims = [word[1:] for word in words if word[0] == "="]
        one = hand(" ".join(word for word in words if word[0] != "="))
        if claims and not one["cards"]:
            del one["cards"]
        return one | next(
            ({"blackjack": True} if claim == "blackjack" else {"total": int(claim)} for claim in claims), {}
        )

    return {"rules": rules or {}, "dealer": held(dealer), "players": [player(*map(held, hands), **details)]}


FREE, SPANISH = {"preset": "free_bet"}, {"preset": "spanish_21"}


@pytest.mark.parametrize(
    ("round", "results"),
    [
        (told("=19", "=20"), [("higher_total", 10)]),
        (told("=26", "=25"), [("player_bust", -10)]),
        (told("=21", "=21"), [("equal_total", 0)]),
        (told("=21", "A ? =21"), [("player_blackjack", 15)]),
        (told("=20", "? ? ? =21"), [("higher_total", 10)]),
        (told("=blackjack", "=21"), [("dealer_blackjack", -10)]),
        (told("? ? =21", "=blackjack"), [("both_blackjack", 0)]),
        (told("=blackjack", "=20 doubled"), [("dealer_blackjack", -10)]),
        (told("=blackjack", "=20 doubled", rules={"dealer_peeks": "ace"}), [("dealer_blackjack", -10)]),
        (told("=blackjack", "=20 doubled", rules={"dealer_peeks": "never"}), [("dealer_blackjack", -20)]),
        (told("K ? =21", "=20 doubled", rules={"dealer_peeks": "ace"}), [("dealer_blackjack", -20)]),
        (told("=17", "=18", rules={"dealer_hits_soft_17": True}), [("higher_total", 10)]),
        (told("=17", "=12 doubled", rules={"double_on": "hard_10_to_11"}), [("lower_total", -20)]),
        (
            told("=17", "=16 surrendered", rules={"surrender": "late", "surrender_against_ace": False}),
            [("surrender", -5)],
        ),
        (
            told("=18", "=21", "=17", rules={"blackjack_after_split": True}),
            [("higher_total", 10), ("lower_total", -10)],
        ),
        (told("=18", "A 6", "=21"), [("lower_total", -10), ("higher_total", 10)]),
        (told("=18", "=5", "=20"), [("lower_total", -10), ("higher_total", 10)]),
        (told("=18", "K 9", "X 8", rules={"split_on": "rank"}), [("higher_total", 10), ("equal_total", 0)]),
        (told("=20", "=blackjack", even_money=True), [("even_money", 10)]),
        (told("=20", "=14", rules={"charlie_cards": 5}), [("lower_total", -10)]),
        (told("=20", "2 ? ? ? 3 =14", rules={"charlie_cards": 5}), [("charlie", 10)]),
        (told("=20", "=21", rules=SPANISH), [("player_21", 10)]),
        (told("=20", "? ? 7 =21", rules=SPANISH), [("player_21", 10)]),
        (told("=20", "6S 7S ? =21", rules=SPANISH), [("bonus", 15)]),
        (told("=22", "K ? 4 =19 doubled", rules=FREE), [("dealer_22", 0)]),
        (told("=20", "8 9", "=19", rules=FREE), [("lower_total", -10), ("lower_total", 0)]),
        (told("10 7", "A 9", "=21", rules={"blackjack_after_split": True}), [("higher_total", 10)] * 2),
        (table("10 7", player({"total": 19, "stood": True, "cards_at_stand": 3})), [("higher_total", 10)]),
        (
            table(
                "10 7",
                player({"total": 20, "doubled": True, "cards_at_double": 4}),
                double_after_hit=True,
                charlie_cards=5,
            ),
            [("higher_total", 20)],
        ),
        (told("K ?", "10 6 9"), [("player_bust", -10)]),
        (told("10 7 =17", "A 7 =18"), [("higher_total", 10)]),
    ],
)
def test_a_total_settles_as_legal_play_would(api, round, results):
    assert settled(api, round, "reason", "net") == results


def test_no_card_is_invented_and_what_is_trusted_is_said(api):
    answer = api.ok("/settle", told("Q ? 7 =23") | {"players": [player({"total": 17}), player("9 9")]})
    assert pick(answer["dealer"], "cards", "total") == (["Q", "?", "7"], 23)
    assert pick(answer["players"][0]["hands"][0], "cards", "total", "soft") == ([], 17, False)
    assert [pick(one, "code", "pointer", "message") for one in answer["assumptions"]] == [
        (
            "total_on_trust",
            "/dealer",
            "Not all the cards are known. It is assumed that the dealer had 23 and played by the rules.",
        ),
        (
            "total_on_trust",
            "/players/0/hands/0",
            "Not all the cards are known. It is assumed that player 1 had 17 and played by the rules.",
        ),
    ]


def test_a_ruling_and_a_batch_say_it_too(api):
    round = told("=19", "10 10")
    assert [one["pointer"] for one in api.ok("/dispute", round)["assumptions"]] == ["/dealer"]
    [result] = api.ok("/settle/batch", {"rounds": [round | {"id": 7}]})["results"]
    assert (result["id"], result["settlement"]["assumptions"][0]["pointer"]) == (7, "/rounds/0/dealer")


def test_without_an_upcard_insurance_is_taken_as_offered(api):
    assert api.ok("/settle", told("=blackjack", "=18", insurance=5))["players"][0]["net"] == 0
    assert findings(api, told("K ? =20", "=18", insurance=5), "code") == [("insurance_not_allowed",)]


def test_a_remembered_hand_is_finished_and_a_remembered_dealer_has_played(api):
    assert api.ok("/evaluate", told("6", "=12"))["next"]["step"] == "dealer_draw"
    assert api.ok("/evaluate", told("=19", "10 2"))["next"]["step"] == "settle"


@pytest.mark.parametrize(
    ("round", "code", "pointer"),
    [
        (told("=19", "10 ?"), "card_needed", "/players/0/hands/0/cards/1"),
        (told("?", "10 9"), "card_needed", "/dealer/cards/0"),
        (told("10 6", "10 9") | {"shoe": ["?", "4"]}, "card_needed", "/shoe/0"),
        (told("? ? 2 =27", "10 9"), "impossible_total", "/dealer/total"),
        (told("? ? 9 =28", "10 9"), "card_needed", "/dealer/cards/0"),
        (told("10 8", "5 6 ? ? =20 doubled"), "card_needed", "/players/0/hands/0/cards/2"),
        (
            told("10 8", "? ? ? ? =20 doubled", rules={"double_on": "hard_9_to_11"}),
            "card_needed",
            "/players/0/hands/0/cards/0",
        ),
        (table("9 9", *[player({"blackjack": True})] * 5, decks=1), "impossible_total", "/players/4/hands/0/blackjack"),
        (told("=27", "10 9"), "impossible_total", "/dealer/total"),
        (told("=19", "=3"), "impossible_total", "/players/0/hands/0/total"),
        (told("=19", "=31"), "impossible_total", "/players/0/hands/0/total"),
        (told("=19", "9 ? =blackjack"), "impossible_total", "/players/0/hands/0/blackjack"),
        (told("=19", "A ? ? =blackjack"), "impossible_total", "/players/0/hands/0/blackjack"),
        (told("A A A A 3", "K ? =21", rules={"decks": 1}), "impossible_total", "/players/0/hands/0/total"),
        (told("=19", "=20 doubled", rules=FREE), "card_needed", "/players/0/hands/0/cards/0"),
        (told("=19", "5 ? 9 =20 doubled", rules=FREE), "card_needed", "/players/0/hands/0/cards/1"),
        (told("=19", "=20", "=18", rules=FREE), "card_needed", "/players/0/hands/0/cards/0"),
        (told("=19", "=20", side_bets={"perfect_pairs": 1}), "card_needed", "/players/0/hands/0/cards/0"),
        (told("=19", "KS X", side_bets={"perfect_pairs": 1}), "card_needed", "/players/0/hands/0/cards/1"),
        (told("=19", "KS QS", side_bets={"twenty_one_plus_three": 1}), "card_needed", "/dealer/cards/0"),
        (told("=19", "KS X", side_bets={"lucky_ladies": 1}), "card_needed", "/players/0/hands/0/cards/1"),
        (told("=23", "10 9", side_bets={"buster": 1}), "card_needed", "/dealer/cards"),
        (told("=19", "=20") | {"dealer": {"blackjack": True, "total": 20}}, "conflicting_choices", "/dealer/blackjack"),
        (
            table("10 9", player({"blackjack": True, "total": 20})),
            "conflicting_choices",
            "/players/0/hands/0/blackjack",
        ),
    ],
)
def test_what_a_total_cannot_show_is_refused(api, round, code, pointer):
    assert api.faults("/settle", round) == [(code, pointer)]


def test_a_blackjack_that_is_false_stands_in_for_nothing(api):
    round = table("9", player({"blackjack": False})) | {"dealer": {"blackjack": False}}
    assert api.faults("/advise", round, 400) == [
        ("missing_field", "/players/0/hands/0/cards"),
        ("missing_field", "/dealer/cards"),
    ]


def test_an_x_counts_against_all_the_tens(api):
    twelve = ["X X", "K Q", "J X", "X X", "X X", "X X"]
    assert api.post("/settle", table("9 9", *twelve, decks=1, pack="spanish"))[0] == 200
    assert api.faults("/settle", table("9 K", *twelve, decks=1, pack="spanish")) == [
        ("too_many_copies", "/players/5/hands/0/cards/1")
    ]


@pytest.mark.parametrize(
    ("round", "net"),
    [
        (told("=19", "5H X 5", side_bets={"perfect_pairs": 1}), 9),
        (told("=19", "5H ? 5 =20", side_bets={"lucky_ladies": 1}), 9),
        (told("=19", "10 10", side_bets={"buster": 1}), 9),
        (told("2 ? ? ? 9 =24", "10 10", side_bets={"buster": 1}), 14),
    ],
)
def test_a_side_bet_that_no_unknown_card_could_change_is_paid(api, round, net):
    assert api.ok("/settle", round)["players"][0]["net"] == net


@pytest.mark.parametrize(
    ("round", "code", "pointer", "message"),
    [
        (
            told("10 9", "9 6 7 =21"),
            "miscounted",
            "/players/0/hands/0/total",
            "The count was 21, but the total of 9, 6 and 7 is 22.",
        ),
        (
            told("A 7 =8", "10 9"),
            "miscounted",
            "/dealer/total",
            "The count was 8, but the total of A and 7 is soft 18.",
        ),
        (
            told("10 9", "7 7 7 =blackjack"),
            "miscounted",
            "/players/0/hands/0/blackjack",
            "The count was a blackjack, but there is none in 7, 7 and 7.",
        ),
        (
            told("10 ? 2 =21", "10 10"),
            "dealer_overdrew",
            "/dealer/cards/2",
            "The dealer had to stand on 19 but drew 2.",
        ),
        (
            told("10 9", "K K 5 ? =30"),
            "card_after_finish",
            "/players/0/hands/0/cards/3",
            "The player had 25 and took ?, but a bust",
        ),
        (
            told("10 9", "8 K", "? 9 =19"),
            "split_not_allowed",
            "/players/0/hands/1/cards/0",
            "The player split 8 and ?, but only a pair",
        ),
        (
            told("A ? =17", "10 9", rules={"dealer_hits_soft_17": True}),
            "dealer_must_draw",
            "/dealer/cards",
            "The dealer has soft 17",
        ),
    ],
)
def test_known_cards_overrule_what_is_remembered(api, round, code, pointer, message):
    [finding] = api.ok("/dispute", round)["findings"]
    assert (finding["code"], finding["pointer"], finding["message"][: len(message)]) == (code, pointer, message)


@pytest.mark.parametrize(
    ("round", "totals"),
    [
        (table("10 8", player(hand("10 9 ? stood", cards_at_stand=2))), (18, 19)),
        (table("10 8", player(hand("10 9 ? stood", cards_at_stand=2, total=19))), (18, 19)),
        (table("10 8", player(hand("10 ? ? stood", cards_at_stand=2, total=19))), (18, 19)),
        (table("10 8", player(hand("10 ? 9 stood", cards_at_stand=2, total=25))), (18, 16)),
        (told("10 8", "5 6 ? 4 =20 doubled"), (18, 16)),
        (told("10 8", "5 6 9 ? doubled"), (18, 20)),
        (told("10 8 ?", "10 9"), (18, 19)),
        (told("10 8 ? =22", "10 9"), (18, 19)),
    ],
)
def test_a_void_card_need_not_be_known(api, round, totals):
    ruling = api.ok("/dispute", round)
    settlement = ruling["settlement"]
    assert (len(ruling["findings"]), settlement["dealer"]["total"], settlement["players"][0]["hands"][0]["total"]) == (
        1,
        *totals,
    )


def test_no_blackjack_stands_in_for_the_hole_card(api):
    round = table("A", player("A K", insurance=5))
    [error] = api.errors("/settle", round)
    assert (error["code"], "`no_blackjack`" in error["message"]) == ("dealer_must_draw", True)
    round["dealer"]["no_blackjack"] = True
    answer = api.ok("/settle", round)
    assert (answer["players"][0]["net"], answer["assumptions"][0]["code"]) == (10, "no_blackjack_on_trust")
    assert api.faults("/settle", round | {"players": [player("10 9")]}) == [("dealer_must_draw", "/dealer/cards")]
    for blackjack in (
        {"shoe": ["K"], "players": [player("10 9")]},
        {"dealer": round["dealer"] | {"cards": ["A", "K"]}},
    ):
        assert api.faults("/settle", round | blackjack) == [("conflicting_choices", "/dealer/no_blackjack")]


@pytest.mark.parametrize(
    ("path", "round", "pointer"),
    [
        ("/play", told("9", "=12") | {"shoe": []}, "/players/0/hands/0/total"),
        ("/play", table("9", "X 2", shoe=""), "/players/0/hands/0/cards/0"),
        ("/play", table("9", "K 2", shoe="5 ?"), "/shoe/1"),
        ("/play", table("9", player("K 2", dead=True), shoe=""), "/players/0/dead"),
        ("/advise", table("9", "? 2"), "/players/0/hands/0/cards/0"),
        ("/advise", told("=19", "10 2"), "/dealer/total"),
    ],
)
def test_play_and_odds_need_the_cards_themselves(api, path, round, pointer):
    assert api.faults(path, round) == [("card_needed", pointer)]


def test_an_x_is_a_ten_to_the_odds(api):
    with_x, with_kings = (api.ok("/advise", table(ten, f"{ten} {ten}", seen=ten, decks=1)) for ten in "XK")
    assert with_x == with_kings
    # Of sixteen tens one is gone, so two of a rank are left in 3 x 12 + 6 orders, whichever rank it was.
    rules = {"decks": 1, "max_hands": 1, "pay_tables": {"perfect_pairs": {"any_pair": "1:1"}}}
    pair = (9 * 12 + 3 * 12 + 6) / (51 * 50)
    edge = api.ok("/analyze", {"rules": rules, "seen": ["X"]})["side_bets"][0]["house_edge_percent"]
    assert float(edge) == pytest.approx(100 * (1 - 2 * pair))


def as_remembered(rng, held, total, blackjack, suffices):
    """Only the total where that suffices, or else with one card forgotten."""
    if suffices and rng.random() < 0.6:
        return {name: one for name, one in held.items() if name != "cards"} | (
            {"blackjack": True} if blackjack else {"total": total}
        )
    cards = list(held["cards"])
    cards[rng.randrange(1, len(cards))] = "?"
    return held | {"cards": cards, "total": total}


@pytest.mark.slow
@pytest.mark.parametrize("count", [80, long(500)])
def test_a_legal_round_told_as_totals_settles_the_same(api, count):
    rng, plain = Random(21), {"bonuses": {}, "free_doubles": False, "free_splits": False}
    for round in legal_rounds(rng, count, **plain):
        rules, cards = round["rules"], round["dealer"]["cards"]
        for box in round["players"]:
            for detail in ("side_bets", "dealt"):
                box.pop(detail, None)
        retold = copy.deepcopy(round)
        blackjack = naive.is_blackjack(cards)
        # A total does not show a Charlie, or under which upcard a blackjack was peeked at.
        suffices = len(cards) != rules["charlie_cards"] and not (blackjack and rules["dealer_peeks"] == "ace")
        retold["dealer"] = as_remembered(rng, round["dealer"], naive.value(cards)[0], blackjack, suffices)
        for box in retold["players"]:
            for index, held in enumerate(box["hands"]):
                cards = held["cards"]
                total = naive.doubled_total(cards, rules) if held.get("doubled") else naive.value(cards)[0]
                blackjack = naive.is_blackjack(cards) and (len(box["hands"]) == 1 or rules["blackjack_after_split"])
                box["hands"][index] = as_remembered(rng, held, total, blackjack, len(cards) != rules["charlie_cards"])
        nets = [naive.net(box, round["dealer"]["cards"], rules) for box in round["players"]]
        assert [one["net"] for one in api.ok("/settle", retold)["players"]] == nets, (round, retold)


def test_a_stated_blackjack_is_taken_as_one_and_not_as_21(api):
    round = {"dealer": {"total": 21}, "players": [{"bet": 10, "hands": [{"blackjack": True}]}]}
    dealer, player, _ = (one["message"] for one in api.ok("/settle", round)["assumptions"])
    assert ("had 21" in dealer, "had blackjack" in player) == (True, True)


@pytest.mark.parametrize("bust", [{"bust": True}, hand("10 ...", bust=True), hand("10 2 ?", bust=True)])
def test_a_hand_that_is_remembered_only_as_bust_gets_no_number(api, bust):
    answer = api.ok("/settle", table("10 8", player(bust)))
    assert pick(answer["players"][0]["hands"][0], "total", "bust", "net", "message") == (
        0,
        True,
        -10,
        "The hand busts with more than 21 and loses 10.",
    )
    assert "had more than 21" in answer["assumptions"][0]["message"]


@pytest.mark.parametrize("dealer_22", ["bust", "push"])
@pytest.mark.parametrize("cards", [[], ["6", "..."], ["10", "2", "..."]])
def test_a_dealer_who_is_remembered_only_as_bust_pays(api, dealer_22, cards):
    dealer = {"bust": True} | ({"cards": cards} if cards else {})
    answer = api.ok("/settle", table("", "10 5", dealer_22=dealer_22) | {"dealer": dealer})
    assert pick(answer["dealer"], "total", "bust", "net") == (0, True, -10)
    assert answer["players"][0]["hands"][0]["message"] == "The dealer busts with more than 21, so 15 wins 10 at 1:1."


def test_bust_is_checked_against_known_cards_and_rules_out_a_total(api):
    assert settled(api, table("10 8", player(hand("10 6 9", bust=True))), "total") == [(25,)]
    assert api.faults("/settle", table("10 8", player(hand("10 9", bust=True)))) == [
        ("miscounted", "/players/0/hands/0/bust")
    ]
    both = table("10 8", player({"bust": True, "total": 18}))
    assert api.faults("/settle", both) == [("conflicting_choices", "/players/0/hands/0/bust")]
    dealer = table("", "10 8") | {"dealer": {"bust": True, "blackjack": True}}
    assert api.faults("/settle", dealer) == [("conflicting_choices", "/dealer/bust")]


@pytest.mark.parametrize("cards", [["K", "?", "6"], ["?", "Q", "2", "?", "10"], ["K", "6", "K", "..."]])
def test_a_bust_dealer_pays_whichever_total_the_cards_could_legally_make(api, cards):
    answer = api.ok("/settle", table("", "10 5") | {"dealer": {"cards": cards, "bust": True}})
    assert pick(answer["dealer"], "bust", "net") == (True, -10)


def test_bust_does_not_say_which_cards_of_an_overdrawn_hand_count(api):
    overdrawn = table("10 8", player(hand("? K Q A", bust=True)))
    assert api.faults("/dispute", overdrawn) == [("card_needed", "/players/0/hands/0/cards/0")]


def test_a_bust_that_only_a_void_card_can_have_made_does_not_count(api):
    stood = hand("10 9 ?", bust=True, stood=True, cards_at_stand=2)
    assert api.ok("/dispute", table("10 8", player(stood)))["settlement"]["players"][0]["net"] == 10
