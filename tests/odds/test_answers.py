"""What /advise and /analyze answer: which hand, which fields, the chart, and the approximations that they list."""

from decimal import Decimal

import pytest

from tests.support.recursion import advise_request, seen_but
from tests.support.rounds import pick, player, table


def approximations(answer):
    return [one["code"] for one in answer["approximations"]]


def test_advice_is_for_the_first_hand_that_can_act_best_first(api):
    advice = api.ok("/advise", table("6", "A K", "8 K stood | 8 3"))
    assert pick(advice, "player", "hand", "best") == (1, 1, "double")
    assert [pick(one, "action", "exact") for one in advice["actions"]] == [
        ("double", True),
        ("hit", True),
        ("stand", True),
    ]


def test_insurance_is_valued_while_it_is_on_offer_to_anyone(api):
    advice = api.ok("/advise", table("A", "A K", decks=1))
    assert pick(advice, "best", "actions") == (None, [])
    assert float(advice["insurance_ev"]) == pytest.approx(2 * 15 / 49 - 34 / 49)
    assert api.ok("/advise", table("A", player("10 6", declined=True)))["insurance_ev"] is None


def test_the_hole_card_and_the_shoe_play_no_part(api):
    advice = api.ok("/advise", table("A K 5", "10 6", shoe="5 5 5 5 5", decks=1))
    assert advice | {"message": None} == api.ok("/advise", table("A", "10 6", decks=1))


@pytest.mark.parametrize("cards", ["10 6", "10 9 stood"])
@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "The second, and any after it, are not looked at."), ("nb", "Det andre kortet, og eventuelle senere")],
)
def test_the_advice_says_that_the_dealers_second_card_is_not_looked_at(api, cards, language, words):
    response = api.client.post("/advise", json=table("10 7", cards), headers={"Accept-Language": language})
    assert words in response.json["message"]


def test_other_players_cards_are_out_of_the_shoe(api):
    at_the_table = api.ok("/advise", table("10", "10 6", "5 5", decks=1))["actions"]
    assert at_the_table == api.ok("/advise", table("10", "10 6", seen="5 5", decks=1))["actions"]


def test_seen_cards_are_bounded_by_the_shoe(api):
    assert api.faults("/advise", table("10", "10 6", seen="6 6 6 6", decks=1)) == [("too_many_copies", "/seen/3")]
    few = advise_request({}, "10", [{"cards": ["10", "6"]}], ["9"] * 19)
    assert api.faults("/advise", few) == [("shoe_too_small", "/seen")]


def test_a_shoe_that_may_run_out_is_listed_as_an_approximation(api):
    advice = api.ok("/advise", advise_request({"max_hands": 8}, "2", [{"cards": ["2", "2"]}], ["A"] * 10 + ["2"] * 10))
    assert "shoe_may_run_out" in approximations(advice)
    exact = {one["action"]: one["exact"] for one in advice["actions"]}
    assert pick(exact, "hit", "split") == (False, False)


def test_a_certain_blackjack_cannot_be_assumed_away(api):
    advice = api.ok("/advise", advise_request({}, "A", [{"cards": ["8", "8"]}], ["K"] * 20))
    assert ({one["ev"] for one in advice["actions"]}, advice["given_no_blackjack"]) == ({-1}, False)


def test_only_a_table_without_splits_is_wholly_exact(api):
    assert approximations(api.ok("/analyze", {"rules": {"preset": "simple"}})) == []
    assert approximations(api.ok("/analyze", {})) == ["split_strategy"]


def test_even_money_that_is_worth_taking_is_valued_apart(api):
    answer = api.ok("/analyze", {"rules": {"preset": "simple", "insurance": True}})
    blackjack_under_an_ace, tie = 4 / 52 * 2 * 3 / 51 * 16 / 50, 15 / 49
    assert float(answer["even_money_gain_percent"]) == pytest.approx(100 * blackjack_under_an_ace * tie)
    assert approximations(answer) == ["even_money_declined"]


def test_a_blackjack_tie_moves_the_edge_by_its_chance(api):
    push, lost = (
        api.ok("/analyze", {"rules": {"preset": "simple", "blackjack_tie": tie}}) for tie in ("push", "dealer")
    )
    both = (2 * 4 / 52 * 16 / 51) * (2 * 3 / 50 * 15 / 49)
    assert float(lost["house_edge_percent"] - push["house_edge_percent"]) == pytest.approx(100 * both)


def test_splitting_by_rank_costs_where_tens_are_worth_splitting(api):
    rules = {"blackjack_after_split": True, "blackjack_pays": "10:1", "max_hands": 2}
    by_value, by_rank = (api.ok("/analyze", {"rules": rules | {"split_on": on}}) for on in ("value", "rank"))
    assert by_rank["chart"]["pairs"]["10"]["6"][0] == "split"
    assert by_rank["house_edge_percent"] > by_value["house_edge_percent"] + 1


def test_a_chip_is_checked_and_echoed_though_it_moves_no_odds(api):
    assert api.ok("/analyze", {"rules": {"chip": 5}})["rules"]["chip"] == 5
    assert api.faults("/analyze", {"rules": {"chip": Decimal("0.015")}}) == [("not_whole_chips", "/rules/chip")]


# Basic strategy for six decks, stand on soft 17, double after split and late surrender. Upcards 2 to 10, then ace.
BASIC_STRATEGY = {
    "hard": {
        "8": "HHHHHHHHHH",
        "9": "HDDDDHHHHH",
        "10": "DDDDDDDDHH",
        "11": "DDDDDDDDDH",
        "12": "HHSSSHHHHH",
        "13": "SSSSSHHHHH",
        "15": "SSSSSHHHRH",
        "16": "SSSSSHHRRR",
        "17": "SSSSSSSSSS",
    },
    "soft": {"13": "HHHDDHHHHH", "15": "HHDDDHHHHH", "17": "HDDDDHHHHH", "18": "SDDDDSSHHH", "19": "SSSSSSSSSS"},
    "pairs": {
        "2": "PPPPPPHHHH",
        "4": "HHHPPHHHHH",
        "5": "DDDDDDDDHH",
        "6": "PPPPPHHHHH",
        "8": "PPPPPPPPPP",
        "9": "PPPPPSPPSS",
        "10": "SSSSSSSSSS",
        "A": "PPPPPPPPPP",
    },
}
LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}


def test_the_chart_is_basic_strategy(api):
    chart = api.ok("/analyze", {"rules": {"surrender": "late"}})["chart"]
    for part, rows in BASIC_STRATEGY.items():
        assert {row: "".join(LETTERS[cell[0]] for cell in chart[part][row].values()) for row in rows} == rows
        assert all(cell[-1] in ("hit", "stand") for row in chart[part].values() for cell in row.values())
    assert (chart["soft"]["18"]["6"], chart["hard"]["16"]["10"]) == (["double", "stand"], ["surrender", "hit"])


def test_the_chart_counts_the_risk_of_a_blackjack_that_is_not_yet_ruled_out(api):
    european = api.ok("/analyze", {"rules": {"preset": "european"}})["chart"]
    assert (european["hard"]["11"]["10"], european["pairs"]["8"]["A"]) == (["hit"], ["hit"])
    early = api.ok("/analyze", {"rules": {"decks": 8, "surrender": "early"}})["chart"]
    assert [early["hard"][total]["A"][0] for total in ("7", "8", "12", "17")] == [
        "surrender",
        "hit",
        "surrender",
        "surrender",
    ]


def test_advice_can_be_asked_for_any_hand_that_can_act(api):
    round = table("6", "10 6", "8 K stood | 8 3 | 8 5", "9 2")
    for asked, whose, cards, others in [
        ({"player": 2}, (2, 0), "9 2", "10 6 8 K 8 3 8 5"),
        ({"player": 1}, (1, 1), "8 3", "10 6 8 K 8 5 9 2"),
        ({"player": 1, "hand": 2}, (1, 2), "8 5", "10 6 8 K 8 3 9 2"),
    ]:
        advice, alone = api.ok("/advise", round | asked), api.ok("/advise", table("6", cards, seen=others))
        assert (*pick(advice, "player", "hand"), advice["actions"]) == (*whose, alone["actions"])


@pytest.mark.parametrize("asked", [{"player": 2}, {"player": 0, "hand": 1}])
def test_advice_for_a_hand_that_is_not_there_is_refused(api, asked):
    [(_, pointer)] = api.faults("/advise", table("6", "10 6", "9 2") | asked)
    assert pointer == "/" + list(asked)[-1]


def test_even_money_is_valued_only_while_it_is_on_offer(api):
    assert float(api.ok("/advise", table("A", "A K", decks=1))["even_money_gain"]) == pytest.approx(1 - 1.5 * 34 / 49)
    for round in (
        table("K", "A K"),
        table("A", "10 6"),
        table("A", "A K", even_money=False),
        table("A", player("A K", declined=True)),
    ):
        assert api.ok("/advise", round)["even_money_gain"] is None


def test_a_dealer_who_chooses_is_taken_to_draw_by_the_rules(api):
    bound, free = (api.ok("/advise", table("6", "10 6", dealer_chooses=chooses)) for chooses in (False, True))
    assert (approximations(bound), approximations(free)) == ([], ["dealer_chooses"])
    assert [one["ev"] for one in free["actions"]] == [one["ev"] for one in bound["actions"]]
    assert approximations(api.ok("/analyze", {"rules": {"preset": "simple", "dealer_chooses": True}})) == [
        "dealer_chooses"
    ]


@pytest.mark.parametrize(("bonus", "listed"), [("any_678", False), ("suited_678", True)])
def test_an_analysis_says_when_it_ignores_suits(api, bonus, listed):
    rules = {"preset": "simple", "bonuses": {bonus: "5:1"}}
    assert ("suits_ignored" in approximations(api.ok("/analyze", {"rules": rules}))) == listed


@pytest.mark.parametrize(
    ("cards", "bonus", "listed"),
    [
        ("7S 7S", "suited_678", True),
        ("7S 7S", "any_678", False),
        ("8S 8S", "suited_777", False),
        ("AS AS", "suited_blackjack", False),
        ("6S 7S", "suited_678", False),
    ],
)
def test_advice_ignores_suits_only_in_the_play_of_split_hands(api, cards, bonus, listed):
    assert ("suits_ignored" in approximations(api.ok("/advise", table("6", cards, bonuses={bonus: "5:1"})))) == listed


@pytest.mark.parametrize(("bankroll", "listed"), [(20, True), (1000, False)])
def test_advice_says_when_the_bankroll_may_not_cover_later_stakes(api, bankroll, listed):
    assert (
        "bankroll_ignored" in approximations(api.ok("/advise", table("6", player("8 8", bankroll=bankroll))))
    ) == listed


def test_an_action_that_cannot_be_afforded_is_not_advised(api):
    advice = api.ok("/advise", table("6", player("8 3", bankroll=10)))
    assert [one["action"] for one in advice["actions"]] == ["hit", "stand"]


def test_the_chart_goes_by_the_number_of_cards_where_that_matters(api):
    chart = api.ok("/analyze", {"rules": {"charlie_cards": 5}})["chart"]
    two, four = pick(chart["by_cards"], "2", "4")
    assert (two["soft"]["19"]["10"], four["soft"]["20"]["10"]) == (["stand"], ["hit"])
    assert chart["free_hands"] is None
    chart = api.ok("/analyze", {"rules": {"bonuses": {"five_card_21": "20:1"}}})["chart"]
    assert [chart["by_cards"][held]["hard"]["17"]["6"] for held in "24"] == [["stand"], ["hit"]]
    assert pick(api.ok("/analyze", {})["chart"], "by_cards", "free_hands") == (None, None)


def test_the_chart_for_a_hand_that_the_house_staked(api):
    # A push is worth no more to it than a loss, so it draws to a 17 that a hand of one's own stands on.
    chart = api.ok("/analyze", {"rules": {"preset": "free_bet"}})["chart"]
    assert (chart["hard"]["17"]["7"], chart["free_hands"]["hard"]["17"]["7"]) == (["stand"], ["hit"])
    assert chart["by_cards"] is None


@pytest.mark.parametrize("ranks", ["A", "2", "K", "A K", "A 2", "6 7 8"])
@pytest.mark.parametrize("preset", ["standard", "spanish_21", "free_bet"])
def test_a_shoe_with_whole_ranks_gone_has_a_figure_for_everything(api, preset, ranks):
    rules = {"preset": preset, "decks": 8, "pack": "spanish"}
    answer = api.ok("/analyze", {"rules": rules, "seen": seen_but(rules, ranks.split() * 24)})
    edges = [answer["house_edge_percent"], *(bet["house_edge_percent"] for bet in answer["side_bets"])]
    assert (len(edges), all(Decimal(edge).is_finite() for edge in edges)) == (7, True)
    for upcard in ranks.replace("K", "10").split():
        assert float(sum(answer["dealer"][upcard].values())) == pytest.approx(1)
