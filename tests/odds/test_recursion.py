"""Against plain recursion on small shoes, for the rules that other analyzers lack."""

from random import Random

import pytest

from tests.support import naive
from tests.support.games import random_rules
from tests.support.recursion import Recursion, request

TAKES = ["all_bets", "original_bet", "busted_plus_one", "busted_plus_one_per_hand"]
LOW = list("AAA22244477799") + ["K"] * 7
HIGH = list("AAA338888899") + ["K"] * 9
TWO_RANKS = list("AAAA77777") + ["10"] * 6 + ["K"] * 6


def compare(api, rules, upcard, cards, unseen, earlier=()):
    hands = [{"cards": hand, "stood": naive.value(hand)[0] < 21} for hand in earlier] + [{"cards": cards}]
    advice = api.ok("/advise", request(rules, upcard, hands, unseen))
    in_force = naive.DEFAULTS | rules
    before_peek = in_force["surrender"] == "early" and naive.may_surrender(cards, len(hands), upcard, in_force)
    done = tuple(naive.final(hand, len(hands), in_force) for hand in earlier)
    expected = Recursion(rules, upcard, after_peek=not before_peek).values(cards, unseen, done)
    assert {one["action"] for one in advice["actions"]} == set(expected)
    estimated = "shared_loss" in [one["code"] for one in advice["approximations"]]
    for one in advice["actions"]:
        error = 0.01 if estimated and not one["exact"] else 1e-9
        assert float(one["ev"]) == pytest.approx(expected[one["action"]], abs=error), (one, rules, upcard, cards)


@pytest.mark.parametrize("seed", range(3))
def test_unsplit_hands_under_random_rules(api, seed):
    rng = Random(seed)
    for _ in range(15):
        rules = random_rules(rng) | {"max_hands": 1, "charlie_cards": rng.choice([None, 5, 6])}
        cards = rng.choice([["10", "6"], ["6", "5"], ["A", "6"], ["2", "3", "5"], ["2", "2", "3", "4"], ["K", "2"]])
        compare(api, rules, rng.choice(["A", "K", "A", "K", "6", "9"]), cards, LOW)


@pytest.mark.parametrize("takes", TAKES)
@pytest.mark.parametrize("earlier", [["8", "9"], ["8", "7", "K"]])
def test_a_hand_already_split_without_a_peek(api, takes, earlier):
    rules = {"dealer_peeks": "never", "dealer_blackjack_takes": takes, "max_hands": 3}
    compare(api, rules, "A", ["8", "4"], LOW, [earlier])
    compare(api, rules, "K", ["8", "8"], HIGH, [earlier])


@pytest.mark.parametrize(
    ("rules", "upcard", "pair"),
    [
        *(({"dealer_peeks": "never", "dealer_blackjack_takes": takes, "max_hands": 3}, "A", "8") for takes in TAKES),
        ({"max_hands": 4, "double_after_split": False, "dealer_wins_ties": [17, 18, 19]}, "K", "8"),
        ({"max_hands": 4, "resplit_aces": True}, "A", "A"),
        ({"max_hands": 3, "resplit_aces": True, "hit_split_aces": True}, "9", "A"),
        ({"max_hands": 2, "blackjack_after_split": True, "blackjack_pays": "2:1"}, "A", "A"),
        ({"max_hands": 3, "blackjack_after_split": True, "blackjack_tie": "player", "dealer_peeks": "ace"}, "K", "A"),
        ({"blackjack_after_split": True, "dealer_peeks": "never", "dealer_blackjack_takes": "original_bet"}, "K", "A"),
        ({"max_hands": 4, "split_on": "rank", "blackjack_after_split": True, "blackjack_pays": "9:1"}, "A", "K"),
        ({"max_hands": 4, "split_on": "value", "blackjack_after_split": True, "blackjack_pays": "9:1"}, "9", "K"),
        ({"max_hands": 2, "charlie_cards": 5, "charlie_pays": "5:1", "double_after_hit": True}, "9", "3"),
        ({"max_hands": 2, "surrender": "early"}, "A", "8"),
    ],
)
def test_splits(api, rules, upcard, pair):
    compare(api, rules, upcard, [pair, pair], TWO_RANKS if pair == "K" else HIGH)
