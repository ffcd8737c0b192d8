"""The test cases agree with the naive rules, and tell any other table from their own."""

from decimal import Decimal
from functools import cache
from itertools import combinations_with_replacement
from random import Random

import msgspec
import pytest

import tjueen
from tests.support import games, naive, naive_cards, naive_game
from tests.support.lengths import long_after
from tjueen.engine.table.rules import RULES
from tjueen.scenarios.topics import Topic

PRESETS = {
    preset.name: msgspec.to_builtins(preset.rules, builtin_types=[Decimal]) for preset in tjueen.presets().presets
}
RANDOM_TABLES = {f"random-{seed}": games.random_rules(Random(seed)) for seed in range(12)}
TABLES = {name: rules | {"dealer_wins_ties": list(rules["dealer_wins_ties"])} for name, rules in PRESETS.items()}
TABLES |= RANDOM_TABLES
TABLE_NAMES = [*long_after(1, PRESETS), *long_after(1, RANDOM_TABLES)]
NOT_PROMISED = {
    "decks",
    "pack",
    "min_bet",
    "max_bet",
    "chip",
    "rounding",
    "dealer_chooses",
    "double_for_less",
    "pay_tables",
}


def cases_for(**request):
    return msgspec.to_builtins(tjueen.cases(request).cases, builtin_types=[Decimal])


@cache
def cases_at(table):
    return cases_for(rules=TABLES[table])


def usual_deal(rules):
    return "PDP" if rules["dealer_peeks"] == "never" else "PDPD"


def assert_agrees(case, rules, deal, split_deal="in_turn"):
    held, box, dealer = naive_game.play_case(case, rules, deal, split_deal)
    assert [(step["cards"], step["total"], step["soft"]) for step in case["steps"]] == held
    paid = naive.hands_paid(box, dealer, rules)
    hands = [
        (
            hand["cards"],
            naive.doubled_total(hand["cards"], rules) if hand.get("doubled") else naive.value(hand["cards"])[0],
            net,
        )
        for hand, (net, *_) in zip(box["hands"], paid, strict=True)
    ]
    assert [(hand["cards"], hand["total"], hand["net"]) for hand in case["hands"]] == hands
    owed = case["dealer"]["cards"]
    assert (owed, case["dealer"]["total"]) == (dealer[: len(owed)], naive.value(owed)[0])
    assert case["net"] == naive.net(box, dealer, rules)
    assert all(case["shoe"].count(card) <= rules["decks"] for card in case["shoe"])
    assert set(case["shoe"]) <= set(naive_cards.pack(rules))
    assert len(case["shoe"]) >= sum(len(hand["cards"]) for hand in case["hands"]) + len(owed) + 4


@pytest.mark.parametrize("table", TABLE_NAMES)
def test_every_case_agrees_with_the_naive_rules(table):
    cases = cases_at(table)
    assert 200 < len(cases) == len({case["id"] for case in cases}) <= 1000
    for case in cases:
        assert_agrees(case, TABLES[table], usual_deal(TABLES[table]))
        assert case["about"].count(". ") == 0


@pytest.mark.parametrize(
    ("table", "deal", "split_deal"),
    [("spanish_21", "PPDD", "both"), ("european", "PDPD", "both"), ("european", "DPP", "in_turn")],
)
def test_the_shoe_follows_the_order_of_dealing(table, deal, split_deal):
    for case in cases_for(rules=TABLES[table], deal=deal, split_deal=split_deal):
        assert_agrees(case, TABLES[table], deal, split_deal)


def other_values(name, rules):
    value = rules[name]
    if name == "dealer_wins_ties":
        return [sorted(set(value) ^ {total}) for total in range(17, 22)]
    if name == "bonuses":
        changed = [value | {line: "100:1"} for line in RULES[name].kind.lines]
        return [
            one
            for one in changed + [{line: value[line] for line in value if line != gone} for gone in value]
            if one != value
        ]
    return [other for other in games.values_of(RULES[name]) if other != value]


def can_matter(name, rules, other):
    """Whether some round can tell the two tables apart. They differ in the rule `name`.

    It errs towards true in odd corners that these tables do not reach, such as a blackjack that pays less than 1:1.
    """
    if any(rules[rule] in values for rule, values in RULES[name].irrelevant_when.items()):
        return False
    match name:
        case "dealer_hits_soft_17":
            return rules["dealer_stands_on"] <= 17
        case "dealer_wins_ties":
            [total] = set(rules[name]) ^ set(other[name])
            return (total > 17 or rules["dealer_stands_on"] <= 17) and (total < 21 or not rules["player_21_wins"])
        case "blackjack_beats_21":
            always_wins = rules["player_21_wins"] and naive.odds(rules["blackjack_pays"]) >= 1
            return not (always_wins and rules["dealer_peeks"] == "ace_and_ten")
        case "max_hands":
            return min(rules[name], other[name]) < 4 or rules["decks"] > 1 or rules["split_on"] == "value"
        case "bonuses":
            return any(best_odds(cards, rules) != best_odds(cards, other) for cards in hands_of_21(rules))
    return True


def hands_of_21(rules):
    hands = ["AH KH", "6H 7C 8H", "6H 7H 8H", "6S 7S 8S", "7H 7C 7D", *["7H 7H 7H", "7S 7S 7S"] * (rules["decks"] >= 3)]
    hands += ["2 3 4 5 7", "2 2 3 3 5 6", "2 2 2 2 3 4 6", "2 2 2 2 3 A A 8"]
    return [hand.split() for hand in hands if len(hand.split()) <= (rules["charlie_cards"] or 8)]


def best_odds(cards, rules):
    return naive.results([naive.final(cards, 0, 1, rules)], "9", 21, rules)[0][0]


@pytest.mark.parametrize("table", TABLE_NAMES)
def test_a_game_that_differs_in_one_rule_fails_a_case(table):
    rules, cases, missed = TABLES[table], list(cases_at(table)), []
    for name in RULES.keys() - NOT_PROMISED:
        for value in other_values(name, rules):
            if can_matter(name, rules, other := rules | {name: value}):
                failed = next((case for case in cases if not naive_game.passes(case, other, usual_deal(rules))), None)
                if failed:
                    cases.insert(0, failed)  # it is likely to catch the next value too
                else:
                    missed.append((name, rules[name], value))
    assert missed == []


def test_the_closest_odds_are_told_apart():
    rules = naive.DEFAULTS | {"blackjack_pays": "98:99", "chip": 1}
    other = rules | {"blackjack_pays": "99:100"}
    assert not all(naive_game.passes(case, other, "PDPD") for case in cases_for(rules=rules))


def test_a_bet_of_one_chip_is_raised_where_it_is_to_be_insured():
    insured = {case["id"]: case["bet"] for case in cases_for(rules={"chip": 25}) if case["topic"] == "insurance"}
    assert insured == {case["id"]: 75 for case in cases_at("standard") if case["topic"] == "insurance"}


def test_every_dealt_pair_and_every_total_of_the_dealers_is_there():
    cases = cases_at("standard")
    dealt = {tuple(sorted(naive.pips(card) for card in case["shoe"][0:3:2])) for case in cases}
    assert dealt == set(combinations_with_replacement(range(1, 11), 2))
    held = [case["dealer"]["cards"][:size] for case in cases for size in range(2, len(case["dealer"]["cards"]) + 1)]
    totals = {(*naive.value(cards), sum(naive.pips(card) == 1 for card in cards)) for cards in held}
    for aces in range(1, 5):
        # An ace and a 2 are the least, and the other cards cannot add up to 1.
        soft = {total for total in range(10 + max(aces, 2), 22) if total != 11 + aces}
        assert {(total, True, aces) for total in soft} | {(total, False, aces) for total in range(13, 22)} <= totals
    assert {(total, False, 0) for total in range(4, 27)} <= totals


@pytest.mark.long
def test_the_presets_cover_every_topic_between_them():
    assert {case["topic"] for name in PRESETS for case in cases_at(name)} == set(Topic)


def test_the_same_request_gives_the_same_cases_and_the_same_rounds_in_norwegian(api):
    english, norwegian = (api.ok("/cases", {}, language=language)["cases"] for language in ("en", "nb"))
    assert english == cases_at("standard")
    assert all(one["about"] != other["about"] for one, other in zip(english, norwegian, strict=True))
    assert [case | {"about": ""} for case in english] == [case | {"about": ""} for case in norwegian]


@pytest.mark.parametrize(
    ("table", "id", "about"),
    [
        ("standard", "dealer-hard-17-1-ace-last", "The dealer must stand on 6-K-A, which is hard 17."),
        ("vegas_6_to_5", "dealer-soft-17-3-aces-first", "The dealer must draw on A-A-A-4, which is soft 17."),
        (
            "standard",
            "drawn-ace-on-20",
            "K-Q-A is hard 21, and has no choice to make; against 9-Q, the player wins 10.",
        ),
        (
            "european",
            "double-on-8",
            "With 5-3 against the dealer's 9, the player may not double, "
            "since this table doubles only on a hard total from 9 to 11; against 9-Q, the player loses 10.",
        ),
        (
            "standard",
            "split-bust-and-20-against-bust",
            "With split hands against J-4-Q, 9-5-K loses 10 and 9-A wins 10.",
        ),
        (
            "vegas_6_to_5",
            "odd-bet-blackjack-against-19",
            "With A-K against 9-Q on a bet of 11, blackjack wins 13.20 at 6:5.",
        ),
    ],
)
def test_about_says_what_should_happen_at_that_table(table, id, about):
    assert next(case["about"] for case in cases_at(table) if case["id"] == id) == about


@pytest.mark.parametrize(
    ("request_", "bets"),
    [
        ({"bet": 25}, {25, 27, 101}),
        ({"rules": {"chip": 25}}, {25, 75, 250_025}),
        ({"rules": {"chip": 3, "max_bet": 30}}, {9, 15, 27}),
        ({"rules": {"min_bet": 50, "max_bet": 50}}, {50}),
        ({"rules": {"max_bet": 4}}, {4, 3}),
    ],
)
def test_the_bets_fit_the_table(request_, bets):
    assert {case["bet"] for case in cases_for(**request_)} == bets


@pytest.mark.parametrize(
    ("request_", "code", "pointer"),
    [
        ({"bet": 7, "rules": {"chip": 5}}, "not_whole_chips", "/bet"),
        ({"bet": 7, "rules": {"min_bet": 10}}, "conflicting_choices", "/bet"),
        ({"rules": {"min_bet": 10, "max_bet": 5}}, "conflicting_choices", "/rules/min_bet"),
        ({"deal": "PDP"}, "conflicting_choices", "/deal"),
    ],
)
def test_a_request_that_does_not_fit_the_table_is_refused(api, request_, code, pointer):
    assert api.faults("/cases", request_) == [(code, pointer)]
