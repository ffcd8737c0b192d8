"""The odds against plain recursion on small shoes, for the rules that other analyzers lack."""

from collections import Counter
from random import Random

import pytest

from tests.support import naive, naive_cards, naive_choices
from tests.support.games import random_rules
from tests.support.lengths import long, long_after
from tests.support.recursion import Recursion, advise_request, next_cards, seen_but
from tests.support.rounds import table

BLACKJACK_TAKES = ["all_bets", "original_bet", "busted_plus_one", "busted_plus_one_per_hand"]
# Unseen cards, few enough for the recursion.
LOW = list("AAA22244477799") + ["K"] * 7
HIGH = list("AAA338888899") + ["K"] * 9
TWO_RANKS = list("AAAA77777") + ["10"] * 6 + ["K"] * 6
SEVENS = list("AA66677777888") + ["K"] * 8
SMALL = list("AA22233355") + ["9"] * 3 + ["K"] * 8
NO_PEEK = {"dealer_peeks": "never"}
FREE = {"free_splits": True, "free_doubles": True}
UNSPLIT = ["Q 6", "6 5", "A 6", "2 3 5", "2 2 3 4", "K 2", "A K", "A 8", "7 7", "6 8", "5 4", "A 2 3 5", "A A 4"]


def check_advice(api, rules, upcard, cards, unseen, earlier=(), *, doubled=False):
    """Assert that /advise values each play of `cards` as the recursion does. `earlier` are finished split hands."""
    hands = [{"cards": hand, "stood": naive.value(hand)[0] <= 21} for hand in earlier] + [{"cards": cards}]
    if doubled:
        hands[-1] |= {"doubled": True, "cards_at_double": len(cards) - 1}
    advice = api.ok("/advise", advise_request(rules, upcard, hands, unseen))
    in_force = naive.DEFAULTS | rules
    before_peek = in_force["surrender"] == "early" and naive_choices.may_surrender(cards, len(hands), upcard, in_force)
    done = tuple(naive.final(hand, place, len(hands), in_force) for place, hand in enumerate(earlier))
    expected = Recursion(rules, upcard, after_peek=not before_peek).play_values(cards, unseen, done, doubled=doubled)
    assert {one["action"] for one in advice["actions"]} == set(expected)
    estimated = "shared_loss" in [one["code"] for one in advice["approximations"]]
    for one in advice["actions"]:
        error = 0.01 if estimated and not one["exact"] else 1e-9
        assert float(one["ev"]) == pytest.approx(expected[one["action"]], abs=error), (one, rules, upcard, cards)


def check_random_unsplit_hand(api, rng):
    rules = random_rules(rng, max_hands=1, charlie_cards=rng.choice([None, 5, 6]))
    upcard, cards = rng.choice(["A", "K", "A", "K", "6", "9"]), rng.choice(UNSPLIT).split()
    check_advice(api, rules, upcard, cards, LOW)
    if "double" in naive_choices.plays(cards, 1, rules):
        held = [*cards, rng.choice("A25")]
        if naive_choices.may_rescue(held, rules):
            check_advice(api, rules, upcard, held, LOW, doubled=True)


@pytest.mark.parametrize("seed", long_after(1, range(3)))
def test_unsplit_hands_under_random_rules(api, seed):
    rng = Random(seed)
    for _ in range(14):
        check_random_unsplit_hand(api, rng)


@pytest.mark.parametrize("takes", BLACKJACK_TAKES)
@pytest.mark.parametrize("earlier", [["8", "9"], ["8", "7", "K"]])
def test_a_hand_already_split_without_a_peek(api, takes, earlier):
    rules = {"dealer_peeks": "never", "dealer_blackjack_takes": takes, "max_hands": 3}
    check_advice(api, rules, "A", ["8", "4"], LOW, [earlier])
    check_advice(api, rules, "K", ["8", "8"], HIGH, [earlier])


@pytest.mark.parametrize(
    ("rules", "upcard", "pair"),
    [
        *(
            ({"dealer_peeks": "never", "dealer_blackjack_takes": takes, "max_hands": 3}, "A", "8")
            for takes in BLACKJACK_TAKES
        ),
        long({"max_hands": 4, "double_after_split": False, "dealer_wins_ties": [17, 18, 19]}, "K", "8"),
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
    check_advice(api, rules, upcard, [pair, pair], TWO_RANKS if pair == "K" else HIGH)


@pytest.mark.parametrize(
    ("rules", "upcard", "pair", "unseen"),
    [
        ({"free_splits": True}, "9", "8", HIGH),
        long(FREE | {"max_hands": 4, "dealer_22": "push"}, "K", "8", HIGH),
        (FREE | {"max_hands": 3, "resplit_aces": True}, "9", "A", HIGH),
        (FREE | {"max_hands": 3}, "7", "K", TWO_RANKS),
        *(
            (FREE | NO_PEEK | {"dealer_blackjack_takes": takes, "max_hands": 3}, "A", "8", HIGH)
            for takes in BLACKJACK_TAKES
        ),
        (FREE | NO_PEEK | {"blackjack_after_split": True, "blackjack_tie": "dealer"}, "K", "A", HIGH),
        (FREE | NO_PEEK | {"dealer_blackjack_takes": "busted_plus_one", "hit_split_aces": True}, "K", "A", HIGH),
        (FREE | {"double_rescue": True}, "K", "8", HIGH),
        ({"both_bust": "push", "max_hands": 3}, "3", "8", HIGH),
        ({"dealer_22": "push", "dealer_stands_on": 16}, "3", "9", HIGH),
        long({"double_rescue": True}, "9", "7", SMALL),
        *(
            (NO_PEEK | {"double_rescue": True, "dealer_blackjack_takes": takes}, "K", "8", SMALL)
            for takes in BLACKJACK_TAKES
        ),
        long({"dealer_charlie": True, "charlie_cards": 5}, "2", "9", SMALL),
        ({"double_soft_as_hard": True, "double_on": "hard_9_to_11", "hit_split_aces": True}, "6", "A", HIGH),
        ({"bonuses": {"any_678": "3:1", "any_777": "5:1", "spades_678": "50:1"}, "max_hands": 3}, "K", "7", SEVENS),
        ({"bonuses": {"five_card_21": "4:1"}, "player_21_wins": True}, "K", "9", SMALL),
        ({"hit_on_21": True, "hit_split_aces": True, "charlie_cards": 5, "charlie_pays": "9:1"}, "9", "A", HIGH),
        (NO_PEEK | {"blackjack_beats_21": False, "max_hands": 3}, "A", "8", HIGH),
        (NO_PEEK | {"blackjack_beats_21": False, "blackjack_after_split": True}, "K", "A", HIGH),
    ],
)
def test_splits_under_home_rules(api, rules, upcard, pair, unseen):
    check_advice(api, {"max_hands": 2} | rules, upcard, [pair, pair], unseen)


@pytest.mark.parametrize("takes", BLACKJACK_TAKES)
def test_a_hand_that_the_house_staked(api, takes):
    rules = FREE | NO_PEEK | {"dealer_blackjack_takes": takes, "max_hands": 3, "double_rescue": True}
    for cards in ("8 4", "8 3", "8 A", "8 8"):
        check_advice(api, rules, "K", cards.split(), HIGH, [["8", "7", "K"]])
    check_advice(api, rules, "K", ["8", "3", "4"], HIGH, [["8", "9"]], doubled=True)


SUITED_BONUSES = {"any_678": "3:2", "suited_678": "4:1", "spades_678": "9:1", "suited_777": "5:1", "spades_777": "20:1"}
SUITED = "6S 6H 7S 7S 7H 7D 8S 8S 8S 8H 8C 9D 9D AC".split() + ["KC"] * 7  # noqa: SIM905


@pytest.mark.parametrize("cards", ["6S 7S", "6H 7H", "6S 7H", "6D 7D", "7S 7S", "7H 7H", "8S 6S"])
def test_suited_bonuses_go_by_the_suits_held_and_seen(api, cards):
    check_advice(api, {"bonuses": SUITED_BONUSES, "max_hands": 1}, "9C", cards.split(), SUITED)


@pytest.mark.parametrize(("cards", "seen"), [("6 7", ""), ("6S 7", "8S"), ("6S 7S", "8 8H"), ("7S 7", "7S 7 7H")])
def test_cards_without_a_suit_earn_a_suited_bonus_by_its_chance(api, cards, seen):
    def value(bonuses):
        advice = api.ok("/advise", table("9", cards, seen=seen, decks=3, bonuses=bonuses))
        return next(float(one["ev"]) for one in advice["actions"] if one["action"] == "hit")

    held, gone = cards.split(), seen.split()
    # Every such hand is a sure win at both tables, so they differ only by what the suits add.
    plain = {"any_678": "3:2", "any_777": "3:2"}
    suited, third = plain | SUITED_BONUSES, str(21 - naive.value(held)[0])
    chance = (12 - [*map(naive.rank, held + gone)].count(third)) / (156 - 3 - len(gone))
    paid = sum(
        share * naive.odds(suited[naive.best_line(naive.bonuses_made(way[:3], split=False), suited)])
        for way, share in naive_cards.completions([*held, third, *gone], 3)
    )
    assert value(suited) - value(plain) == pytest.approx(chance * (paid - 1.5), abs=1e-9)


def check_even_money(api, rng):
    rules = random_rules(rng, insurance=True, even_money=True)
    advice = api.ok("/advise", advise_request(rules, "A", [{"cards": ["A", "K"]}], HIGH))
    declined = Recursion(rules, "A", after_peek=True).dealt_value(["A", "K"], HIGH)
    assert float(advice["even_money_gain"]) == pytest.approx(1 - declined, abs=1e-9), rules


def test_what_even_money_gains_under_random_rules(api):
    rng = Random(4)
    for _ in range(15):
        check_even_money(api, rng)


def check_edge(api, rules, shoe):
    """Assert that the house edge of this shoe is the recursion's average over every deal."""
    rules, worth = rules | {"decks": 8}, 0.0
    for upcard, chance, rest in next_cards(tuple(sorted(shoe))):
        recursion, deals = Recursion(rules, upcard, after_peek=True), Counter()
        for first, one, after in next_cards(rest):
            for second, other, unseen in next_cards(after):
                deals[tuple(sorted((first, second))), unseen] += one * other
        worth += chance * sum(share * recursion.dealt_value(*deal) for deal, share in deals.items())
    answer = api.ok("/analyze", {"rules": rules, "seen": seen_but(rules, shoe)})
    assert float(answer["house_edge_percent"]) == pytest.approx(-100 * worth, abs=1e-7), (rules, shoe)


@pytest.mark.parametrize("seed", long_after(1, range(4)))
def test_the_edge_of_a_small_shoe_under_random_rules(api, seed):
    rules = random_rules(Random(seed), max_hands=1)
    check_edge(api, rules, list("AAA5556667778") + ["K"] * 11)


def test_the_edge_of_a_small_shoe_with_free_splits(api):
    check_edge(api, FREE | {"max_hands": 2, "dealer_22": "push"}, list("AA6666999999") + ["K"] * 12)


@pytest.mark.parametrize("ranks", ["K", "9", "A K", "7 8", "A 9"])
def test_the_edge_of_a_shoe_with_whole_ranks_gone(api, ranks):
    for rules in ({}, NO_PEEK | {"surrender": "early", "bonuses": SUITED_BONUSES}):
        check_edge(api, rules | {"max_hands": 1}, ranks.split() * 24)
