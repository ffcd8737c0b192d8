"""Working out a table's rules from its log."""

import tempfile
from collections import Counter
from decimal import Decimal
from random import Random

import pytest

import tjueen
from tests.support import naive
from tests.support.lengths import long_after
from tests.support.logs import logged_round
from tests.support.rounds import hand, pick, player, table
from tjueen.audits.judging import counting, inference

# Rules that a thousand rounds are sure to show.
FREQUENT = {
    "dealer_hits_soft_17": [True],
    "blackjack_pays": ["6:5", "1:1", "2:1"],
    "dealer_wins_ties": [[17], [17, 18, 19], [17, 18, 19, 20, 21]],
    "surrender": ["late"],
    "double_after_hit": [True],
    "charlie_cards": [5],
    "dealer_22": ["push"],
    "both_bust": ["push"],
    "free_doubles": [True],
    "dealer_stands_on": [16, 18],
}


def log_of(rng, rules, count, faults):
    """With wrong payments that no rule could explain, on these lines."""
    rounds = [logged_round(rng, naive.DEFAULTS | rules)[0] for _ in range(count)]
    planted = sorted(rng.sample(range(1, count + 1), faults))
    for line in planted:
        rounds[line - 1]["players"][0]["paid_net"] += Decimal("777.77")
    return rounds, planted


@pytest.mark.parametrize("seed", long_after(1, range(5)))
def test_a_generated_log_gives_back_rules_under_which_just_the_planted_rounds_are_faulty(seed):
    rng = Random(seed)
    rules = {name: rng.choice(FREQUENT[name]) for name in rng.sample(list(FREQUENT), 3)}
    rounds, planted = log_of(rng, rules, 1000, 3)
    answer = tjueen.audit(iter(rounds))
    lines = sorted(example.line for group in answer.faults for example in group.examples)
    assert (answer.rounds, answer.faulty, lines, answer.owed) == (1000, 3, planted, Decimal("-2333.31")), rules
    assert {one.rule for one in answer.inferred} <= set(rules)


def blackjacks(*paid, bet=10):
    return [table("9 9", player("A K", bet=bet, paid_net=net)) for net in paid]


def inferred(api, rounds, **rules):
    answer = api.ok("/audit", {"rules": rules, "rounds": rounds})
    return {one["rule"]: pick(one, "value", "rounds") for one in answer["inferred"]}, answer["faulty"]


SIX_TO_FIVE = {"blackjack_pays": ("6:5", 3)}
PUSH_ON_22 = table("10 2 K", player("10 9", paid_net=0))
FREE_DOUBLE = table("10 9", player("6 5 2 doubled", paid_net=-10))


@pytest.mark.parametrize(
    ("rounds", "rules", "expected"),
    [
        (blackjacks(12, 12), {}, ({}, 2)),
        (blackjacks(12, 12, 12), {}, (SIX_TO_FIVE, 0)),
        (blackjacks(*[12] * 9, 15), {}, ({}, 9)),
        (blackjacks(*[12] * 10, 15), {}, ({"blackjack_pays": ("6:5", 10)}, 1)),
        (blackjacks(12, 12, 12, 15, 15, 15), {}, ({}, 3)),
        (blackjacks(12, 12, 12, 20, 20, 20, 20), {}, ({"blackjack_pays": ("2:1", 4)}, 3)),
        (blackjacks(12, 12, 12), {"blackjack_pays": "3:2"}, ({}, 3)),
        (blackjacks(12, 12, 12), {"preset": "standard"}, ({}, 3)),
        (blackjacks(14, 14, 14), {}, ({"blackjack_pays": ("7:5", 3)}, 0)),
        (blackjacks(37, 37, 37, bet=25), {}, ({"chip": (1, 3)}, 0)),
        (blackjacks(7, 7, 7, bet=5) + blackjacks(14, 14, 14), {}, ({"blackjack_pays": ("7:5", 6)}, 0)),
        (blackjacks(8, 8, 8, bet=7), {}, ({"blackjack_pays": ("6:5", 3), "chip": (1, 3)}, 0)),
        (blackjacks(7, 7, 7, bet=5) + blackjacks(15), {}, ({"chip": (1, 3)}, 0)),
        (blackjacks(1, 1, 1, bet=1), {}, ({"blackjack_pays": ("1:1", 3)}, 0)),
        (blackjacks(8, 8, 8, bet=7) + blackjacks(*[12] * 4), {}, ({"blackjack_pays": ("6:5", 7), "chip": (1, 3)}, 0)),
        ([table("10 7", player("10 6 surrendered", paid_net=-5))] * 3, {}, ({"surrender": ("late", 3)}, 0)),
        ([table("KS KS", player("KS KS", paid_net=0), "KS KS", "KS 9")] * 3, {}, ({"decks": (7, 3)}, 0)),
        ([table("10 7", " | ".join(["9 K"] * hands)) for hands in (5, 5, 5, 8)], {}, ({"max_hands": (8, 4)}, 0)),
        (
            [*[table("10 7", " | ".join(["9 K"] * 5))] * 3, table("10 7", player(" | ".join(["9 K"] * 8), paid_net=1))],
            {},
            ({"max_hands": (5, 3)}, 1),
        ),
        (
            [PUSH_ON_22, FREE_DOUBLE] * 3,
            {"double_on": "any"},
            ({"dealer_22": ("push", 3), "free_doubles": (True, 3)}, 0),
        ),
        ([table("10 9", player("6S 7H 8D", paid_net=15))] * 3, {}, ({"bonuses": ({"any_678": "3:2"}, 3)}, 0)),
    ],
)
def test_a_rule_is_adopted_if_it_clears_three_rounds_and_spoils_at_most_a_tenth_as_many(api, rounds, rules, expected):
    assert inferred(api, rounds, **rules) == expected


@pytest.mark.parametrize(("right", "wrong", "is_adopted"), [(0, 3, True), (0, 4, False), (31, 4, True), (30, 4, False)])
def test_no_rule_is_adopted_if_over_a_tenth_of_the_records_and_over_three_stay_wrong(api, right, wrong, is_adopted):
    others = [table("10 8", player("10 9", paid_net=net)) for net in [10] * right + [3] * wrong]
    found, answer = notes(api, blackjacks(*[12] * 5) + others)
    assert (answer["verdict"], bool(answer["inferred"])) == ("faulty", is_adopted)
    assert found == ([] if is_adopted else [("possible_rule", "blackjack_pays", "6:5")])


@pytest.mark.parametrize(
    ("rounds", "verdict"),
    [
        (blackjacks(15), "clean"),
        (blackjacks(12, 12, 12), "depends_on_rules"),
        (blackjacks(12, 15), "faulty"),
        ([], "probably_misread"),
    ],
)
def test_the_verdict(api, rounds, verdict):
    assert api.ok("/audit", {"rounds": rounds})["verdict"] == verdict


def test_the_search_for_rules_has_a_limit_and_says_where_it_stopped(api, monkeypatch):
    monkeypatch.setattr(inference, "MAX_CHECKS", 500)
    answer = api.ok("/audit", {"rounds": [table("10 7", *[player(*[{"total": 21}] * 8, paid_net=3)] * 7)] * 2})
    [note] = answer["notes"]
    assert (answer["faulty"], note["code"], "at line 1" in note["message"]) == (2, "search_stopped", True)


def test_the_endpoint_writes_nothing_to_disk(api, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    monkeypatch.setattr(counting, "MAX_IN_MEMORY", 1)
    assert api.ok("/audit", {"rounds": blackjacks(15, 12, 11, 10)})["faulty"] == 3


def test_a_dealer_who_chooses_is_only_suggested(api):
    answer = api.ok("/audit", {"rounds": [table("10 3", player("10 9", paid_net=10))] * 3})
    assert (answer["inferred"], answer["faulty"], answer["notes"][0]["code"]) == ([], 3, "dealer_chooses")


def test_faults_are_grouped_commonest_first_with_three_examples(api):
    split, overdrawn = table("10 7", player("8 K | 8 Q", paid_net=25)), table("10 8 2", player("10 9", paid_net=-10))
    rounds = [split, overdrawn | {"id": "x"}, table("10 7", "KS KS", decks=1), *blackjacks(0, 1, 2, 3)]
    answer = api.ok("/audit", {"rules": {"preset": "standard"}, "rounds": rounds})
    assert pick(answer, "rounds", "faulty", "unreadable", "owed") == (7, 7, 0, 69)
    assert [
        (*pick(one, "code", "reason", "count", "owed"), [e["line"] for e in one["examples"]])
        for one in answer["faults"]
    ] == [
        ("wrong_payment", "player_blackjack", 4, 54, [4, 5, 6]),
        ("wrong_payment", None, 1, -5, [1]),
        ("dealer_overdrew", None, 1, None, [2]),
        ("wrong_payment", "higher_total", 1, 20, [2]),
        ("too_many_copies", None, 1, None, [3]),
    ]
    assert answer["faults"][0]["message"] == "A wrong payment for a blackjack. The dealer owes 54 in all."
    assert answer["faults"][2]["examples"] == [
        {"line": 2, "id": "x", "message": "The dealer had to stand on 18 but drew 2."}
    ]


def test_a_logged_round_is_over_so_a_peek_found_nothing(api):
    rounds = [table("K", player("A Q", paid_net=15))]
    answer = api.ok("/audit", {"rounds": rounds})
    assert (answer["faulty"], [note["code"] for note in answer["notes"]]) == (0, ["no_blackjack"])
    assert api.ok("/audit", {"rules": {"dealer_peeks": "ace"}, "rounds": rounds})["faulty"] == 1


def test_without_amounts_only_the_play_is_checked(api):
    answer = api.ok("/audit", {"rounds": [table("10 8", "10 9")]})
    assert (answer["owed"], [note["code"] for note in answer["notes"]]) == (None, ["no_payments"])


def test_python_takes_a_request_or_any_iterable_and_a_bad_round_costs_the_others_nothing():
    rounds = blackjacks(12, 12, 12)
    assert tjueen.audit({"rounds": rounds}) == tjueen.audit(map(tjueen.to_json, rounds))
    answer = tjueen.audit([*rounds, {"id": "r", "players": 1}, "\n", {"x": object()}], rules={"preset": "vegas_6_to_5"})
    assert (answer.rounds, answer.faulty, answer.unreadable) == (3, 0, 2)
    assert [(one.line, one.id) for one in answer.faults[0].examples] == [(4, "r"), (6, None)]
    with pytest.raises(tjueen.Refused, match="decks"):
        tjueen.audit(rounds, rules={"deck": 1})


def notes(api, rounds):
    answer = api.ok("/audit", {"rounds": rounds})
    return [pick(note, "code", "rule", "value") for note in answer["notes"]], answer


def test_a_rule_that_spoils_too_many_is_contested_with_both_counts(api):
    found, answer = notes(api, blackjacks(10, 10, 10, 15, 15))
    assert (found, answer["owed"]) == ([("contested_rule", "blackjack_pays", "1:1")], 15)
    assert "explain 3 rounds, but make 2 rounds wrong" in answer["notes"][0]["message"]


def test_a_rule_that_clears_too_few_is_possible(api):
    found, _ = notes(api, [*blackjacks(12), table("10 8", player("10 9", paid_net=3))])
    assert found == [("possible_rule", "blackjack_pays", "6:5")]


def test_one_wrong_payment_among_right_ones_suggests_no_rule(api):
    assert notes(api, blackjacks(12, 15, 15))[0] == []


@pytest.mark.parametrize(
    ("round", "rule"),
    [(table("10 9", player({"total": 17}, paid_net=10)), "charlie_cards"), (blackjacks(20)[0], "bonuses")],
)
def test_unknown_cards_and_suits_are_no_evidence_for_a_bonus(api, round, rule):
    fair = [table("10 9", player({"total": 17}, paid_net=-10)), *blackjacks(15)]
    found, answer = notes(api, [round, *fair] * 5)
    assert (answer["inferred"], answer["faulty"]) == ([], 5)
    assert ("possible_rule", rule) in [note[:2] for note in found]


UNKNOWN_FIRST, LONG_21 = hand("? 5", total=13), hand("A A 10 8 ...", total=21)
SUITED = {"decks": 1, "bonuses": {"suited_blackjack": "2:1"}}


@pytest.mark.parametrize(
    ("one", "other", "rules"),
    [
        (("10 7", player(UNKNOWN_FIRST, "8 10", paid_net=0)), ("10 7", player(UNKNOWN_FIRST, "9 9", paid_net=0)), {}),
        (
            ("10 7", player("8 10 | A 5 3 doubled", paid_net=30)),
            ("10 7", player("8 10 | 5 A 3 doubled", paid_net=30)),
            {},
        ),
        (("10 2 A A 3", player(LONG_21, paid_net=10)), ("6 2 2 4 3", player(LONG_21, paid_net=10)), {"decks": 1}),
        (("KH 7C", player("AH K", paid_net=20)), ("KD 7C", player("AH K", paid_net=20)), SUITED),
    ],
)
def test_rounds_that_only_look_alike_are_judged_apart(api, one, other, rules):
    def counts(*rounds):
        answer = api.ok("/audit", {"rules": {"preset": "standard"} | rules, "rounds": [table(*one) for one in rounds]})
        return Counter({pick(group, "code", "reason"): group["count"] for group in answer["faults"]})

    assert counts(one) != counts(other)
    assert counts(one, other) == counts(other, one) == counts(one) + counts(other)


def test_our_own_rounds_are_never_called_misread():
    assert [note.code for note in tjueen.audit([{"x": 1}]).notes] == []
