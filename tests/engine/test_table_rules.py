"""Each rule does what its declaration says."""

import pickle
from decimal import Decimal
from functools import cache

import pytest

from tests.support.games import values_of
from tests.support.naive import DEFAULTS
from tests.support.rounds import hand, player, table
from tests.support.service import to_json
from tjueen.engine.table.declaration import RuleGroup
from tjueen.engine.table.declaration import rule as declared
from tjueen.engine.table.pay_tables import FrozenDict
from tjueen.engine.table.rules import RULES, Rules, keep_odds_rules
from tjueen.odds.analysis import analyze
from tjueen.odds.endpoint import ANALYZE
from tjueen.odds.questions import Caveat, build_table_question
from tjueen.schemas.document import parse

SPLIT_THREE = "8 7 10 | 8 3 K doubled | 8 9"

# The rule, its new value, a round, and the net or the refusal before and after.
CHANGES = [
    ("decks", 1, table("10 7", "KS KS"), 10, "too_many_copies"),
    ("dealer_hits_soft_17", True, table("A 6", "10 8", shoe="4"), 10, -10),
    ("blackjack_pays", "6:5", table("9", "A K"), 15, 12),
    ("blackjack_pays", "1:1", table("7 7 7", "A K"), 15, 10),
    ("blackjack_tie", "player", table("A K", "A K"), 0, 15),
    ("blackjack_tie", "dealer", table("A K", "A K"), 0, -10),
    ("dealer_wins_ties", [18], table("10 8", "10 8"), 0, -10),
    ("dealer_wins_ties", [17, 19], table("10 8", "10 8", dealer_wins_ties=[18]), -10, 0),
    ("dealer_peeks", "ace", table("K A", "6 5 9 doubled"), -10, -20),
    ("dealer_peeks", "never", table("A K", "6 5 9 doubled", dealer_peeks="ace"), -10, -20),
    ("dealer_blackjack_takes", "original_bet", table("K A", SPLIT_THREE, dealer_peeks="never"), -40, -10),
    ("dealer_blackjack_takes", "busted_plus_one", table("K A", SPLIT_THREE, dealer_peeks="never"), -40, -20),
    ("dealer_blackjack_takes", "busted_plus_one_per_hand", table("K A", SPLIT_THREE, dealer_peeks="never"), -40, -30),
    ("double_on", "none", table("10 7", "6 5 9 doubled"), 20, "double_not_allowed"),
    ("double_on", "hard_8_to_11", table("10 7", "4 3 A doubled"), 20, "double_not_allowed"),
    ("double_on", "hard_9_to_10", table("10 7", "6 5 9 doubled"), 20, "double_not_allowed"),
    ("double_on", "hard_9_to_11", table("10 7", "5 3 K doubled"), 20, "double_not_allowed"),
    ("double_on", "hard_9_to_15", table("10 7", "A 4 4 doubled"), 20, "double_not_allowed"),
    ("double_on", "hard_10_to_11", table("10 7", "5 4 K doubled"), 20, "double_not_allowed"),
    ("double_after_split", False, table("10 7", "8 3 K doubled | 8 K"), 30, "double_not_allowed"),
    (
        "double_after_hit",
        True,
        table("10 7", player(hand("2 3 6 K doubled", cards_at_double=3))),
        "double_not_allowed",
        20,
    ),
    (
        "double_for_less",
        True,
        table("10 7", player(hand("6 5 K doubled", double_amount=3))),
        "double_amount_not_allowed",
        13,
    ),
    ("split_on", "rank", table("10 7", "K 9 | 10 9"), 20, "split_not_allowed"),
    ("max_hands", 2, table("10 7", "9 9 | 9 K | 9 Q"), 30, "split_not_allowed"),
    ("max_hands", 1, table("10 7", "9 K | 9 Q"), 20, "split_not_allowed"),
    ("resplit_aces", True, table("10 7", "A 9 | A 8 | A 7"), "split_not_allowed", 30),
    ("hit_split_aces", True, table("10 7", "A 2 6 | A 8"), "card_after_finish", 20),
    ("blackjack_after_split", True, table("7 7 7", "K A | K Q"), -10, 5),
    ("surrender", "late", table("10", "10 6 surrendered"), "surrender_not_allowed", -5),
    ("surrender", "early", table("A K", "10 6 surrendered", surrender="late"), -10, -5),
    ("surrender_against_ace", False, table("A", "10 6 surrendered", surrender="late"), -5, "surrender_not_allowed"),
    ("insurance", False, table("A K", player("10 6", insurance=5)), 0, "insurance_not_allowed"),
    ("insurance", False, table("A K", player("A K", even_money=True)), 10, "even_money_not_allowed"),
    ("even_money", False, table("A K", player("A K", even_money=True)), 10, "even_money_not_allowed"),
    ("charlie_cards", 5, table("10 10", "2 2 3 3 4"), -10, 10),
    ("charlie_pays", "3:2", table("10", "2 2 3 3 4", charlie_cards=5), 10, 15),
    ("chip", 5, table("9", player("A K", bet=5)), Decimal("7.5"), 5),
    ("rounding", "up", table("9", player("A K", bet=5), chip=1), 7, 8),
    ("pack", "spanish", table("K 7", "10 9"), 10, "too_many_copies"),
    ("dealer_stands_on", 16, table("10 6", "10 8", shoe="4"), -10, 10),
    ("dealer_stands_on", 18, table("10 7", "10 8", shoe="4"), 10, -10),
    ("dealer_chooses", True, table("10 5", "10 6"), "dealer_must_draw", 10),
    ("dealer_22", "push", table("10 6 6", "10 8"), 10, 0),
    ("dealer_charlie", True, table("2 3 4 4 4", "10 9", charlie_cards=5), 10, -10),
    ("both_bust", "push", table("10 6 K", "10 6 K"), -10, 0),
    ("blackjack_beats_21", False, table("7 7 7", "A K"), 15, 0),
    ("player_21_wins", True, table("7 7 7", "7 7 7"), 0, 10),
    ("hit_on_21", True, table("10 9", "A 5 5 7"), "card_after_finish", -10),
    ("double_on", "hard_7_to_11", table("10 6 K", "4 2 K doubled"), 20, "double_not_allowed"),
    ("double_soft_as_hard", True, table("10 7", "A 8 K doubled", double_on="hard_9_to_11"), "double_not_allowed", 20),
    ("double_rescue", True, table("10 7", "6 5 2 doubled surrendered"), "conflicting_choices", -10),
    ("free_doubles", True, table("10 7", "6 5 2 doubled"), -20, -10),
    ("free_splits", True, table("10 9", "8 K | 8 K"), -20, -10),
    ("bonuses", {"any_777": "5:1"}, table("10 7", "7 7 7"), 10, 50),
    (
        "pay_tables",
        {"perfect_pairs": {"any_pair": "8:1"}},
        table("10 7", player("9S 9H", side_bets={"perfect_pairs": 1})),
        16,
        18,
    ),
    ("min_bet", 11, table("10 7", "10 9"), 10, "bet_below_limit"),
    ("max_bet", 9, table("10 7", "10 9"), 10, "bet_above_limit"),
]
PRESETS = {
    "standard": {},
    "home": {"decks": 1},
    "simple": {"decks": 1, "blackjack_pays": "1:1", "double_on": "none", "max_hands": 1, "insurance": False},
    "european": {"dealer_peeks": "never", "double_on": "hard_9_to_11", "max_hands": 2},
    "atlantic_city": {"decks": 8, "surrender": "late"},
    "vegas_6_to_5": {"dealer_hits_soft_17": True, "blackjack_pays": "6:5", "even_money": False},
    "spanish_21": {
        "pack": "spanish",
        "dealer_hits_soft_17": True,
        "blackjack_tie": "player",
        "player_21_wins": True,
        "double_after_hit": True,
        "double_rescue": True,
        "resplit_aces": True,
        "hit_split_aces": True,
        "surrender": "late",
        "even_money": False,
        "bonuses": dict.fromkeys(["five_card_21", "any_678", "any_777"], "3:2")
        | dict.fromkeys(["six_card_21", "suited_678", "suited_777"], "2:1")
        | dict.fromkeys(["seven_card_21", "spades_678", "spades_777"], "3:1"),
    },
    "free_bet": {
        "dealer_hits_soft_17": True,
        "dealer_22": "push",
        "free_doubles": True,
        "free_splits": True,
        "resplit_aces": True,
    },
}


def result(api, round):
    status, answer = api.post("/settle", round)
    return answer["players"][0]["net"] if status == 200 else answer["errors"][0]["code"]


@pytest.mark.parametrize(("rule", "value", "round", "before", "after"), CHANGES, ids=[case[0] for case in CHANGES])
def test_changing_a_rule_changes_the_answer(api, rule, value, round, before, after):
    assert result(api, round) == before
    assert result(api, round | {"rules": round.get("rules", {}) | {rule: value}}) == after


def test_every_rule_has_such_a_round(api):
    assert {rule for rule, *_ in CHANGES} == set(api.ok("/evaluate", {})["rules"])


# Without doubling, a rescued double is refused either way, but `double_rescue` decides with which code.
DEPENDENT = [case[:3] for case in CHANGES if RULES[case[0]].irrelevant_when and case[0] != "double_rescue"]


@pytest.mark.parametrize(("rule", "value", "round"), DEPENDENT)
def test_a_rule_changes_nothing_without_those_that_it_depends_on(api, rule, value, round):
    for other, values in RULES[rule].irrelevant_when.items():
        for idle in values:
            rules = round.get("rules", {}) | {other: idle}
            assert result(api, round | {"rules": rules}) == result(api, round | {"rules": rules | {rule: value}})


# Between them, these give every rule something to bite on.
TABLES = [
    {"max_hands": 1, "blackjack_pays": "1:1", "surrender": "late", "charlie_cards": 5, "dealer_peeks": "never"},
    {"blackjack_pays": "10:1", "blackjack_after_split": True},
    {"max_hands": 1, "double_on": "hard_9_to_11", "double_after_hit": True, "charlie_cards": 5},
]
# The odds that are compared name the side bets on offer, but not what each is worth.
WORTH_TRYING = {"pay_tables": {"buster": {}}}


@cache
def edges(rules):
    # Not through the service, which takes the declaration's word for it.
    table = ANALYZE.read(parse(rules)).round()
    odds = analyze(build_table_question(table)._replace(rules=table.rules))
    return (
        round(odds.ev, 12),
        round(odds.even_money_gain, 12),
        odds.side_bets.keys(),
        Caveat.DEALER_CHOOSES in odds.caveats,
    )


@pytest.mark.parametrize("name", RULES)
@pytest.mark.slow
def test_a_rule_moves_the_odds_or_is_declared_not_to(name):
    def moves(rules):
        value = next(one for one in reversed(values_of(RULES[name])) if one != (DEFAULTS | rules)[name])
        value = WORTH_TRYING.get(name, value)
        return edges(to_json({"rules": rules})) != edges(to_json({"rules": rules | {name: value}}))

    assert any(map(moves, TABLES)) == RULES[name].affects_odds


def test_a_rule_of_an_unknown_kind_is_an_error():
    with pytest.raises(TypeError, match="no kind of rule"):
        declared(bool, False, RuleGroup.DEALER, affects_odds=True)


def test_the_presets_are_listed_with_their_rules(api):
    listed = {preset["name"]: preset["rules"] for preset in api.client.get("/presets").json["presets"]}
    assert listed == {name: DEFAULTS | changes | {"chip": 0.01} for name, changes in PRESETS.items()}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_echo_is_the_preset_with_its_overrides_and_is_itself_valid(api, preset):
    echo = api.ok("/evaluate", {"rules": {"decks": 3, "preset": preset}})["rules"]
    assert echo == DEFAULTS | PRESETS[preset] | {"decks": 3}
    assert api.ok("/evaluate", {"rules": echo})["rules"] == echo


def test_tables_that_differ_only_in_money_share_their_odds():
    assert keep_odds_rules(Rules(decks=2, chip=Decimal(5), rounding="up", max_bet=Decimal(50))) == Rules(decks=2)


def test_shared_rules_cannot_be_changed_and_can_be_sent_to_another_process():
    rules = Rules(bonuses=FrozenDict(any_777="2:1"))
    with pytest.raises(TypeError, match=r"^the rules in force cannot be changed: copy them with dict\(\)$"):
        rules.bonuses["any_777"] = "3:1"
    assert {rules: "found"}[pickle.loads(pickle.dumps(rules))] == "found"


@pytest.mark.parametrize(
    ("name", "taken", "refused"),
    [
        ("decks", [1, 8], [0, 9]),
        ("max_hands", [1, 8], [0, 9]),
        ("dealer_stands_on", [15, 18], [14, 19]),
        ("charlie_cards", [None, 5, 8], [4, 9]),
        ("dealer_wins_ties", [[17, 21]], [[16], [22]]),
        ("blackjack_pays", ["100:100"], ["101:1", "1:101"]),
        ("bonuses", [{"any_777": "10000:100"}], [{"any_777": "10001:1"}, {"any_777": "1:101"}]),
        ("chip", [Decimal("0.01"), 1_000_000], [0, 1_000_001]),
        ("max_bet", [Decimal("0.01"), 1_000_000_000, None], [0, 1_000_000_001]),
    ],
)
def test_the_range_of_a_rule(api, name, taken, refused):
    statuses = [api.post("/evaluate", {"rules": {name: value}})[0] for value in taken + refused]
    assert statuses == [200] * len(taken) + [400] * len(refused)
