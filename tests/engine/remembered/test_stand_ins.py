"""The search over unknown cards, against trying every value by the plain rules."""

from functools import cache
from itertools import product
from random import Random

import pytest

from tests.support import naive
from tjueen.engine.remembered.stand_ins import DrawnBy, WantedHand, find_stand_ins
from tjueen.engine.table.rules import Rules
from tjueen.schemas.cards import SPELLINGS

RANKS = naive.RANKS[:10]
TABLES = [
    {},
    {"hit_on_21": True, "dealer_hits_soft_17": True, "hit_split_aces": True},
    {"charlie_cards": 5, "dealer_stands_on": 15, "double_after_hit": True, "double_after_split": False},
    {"double_on": "hard_9_to_11", "double_soft_as_hard": True, "double_after_hit": True},
]


def may_take_a_card(cards, size, drawn_by, split, rules):
    if drawn_by is DrawnBy.ANY_MEANS:
        return True
    if drawn_by is DrawnBy.DEALER:
        return naive.dealer_draws(cards, rules)
    total = naive.value(cards)[0]
    is_over = total > 21 or (total == 21 and not rules["hit_on_21"]) or len(cards) == rules["charlie_cards"]
    if is_over or (split and cards[0] == "A" and not rules["hit_split_aces"]):
        return False
    if drawn_by is DrawnBy.HITS or len(cards) < size - 1:
        return True
    in_range = rules["double_on"] == "any" or 9 <= sum(map(naive.pips, cards)) <= 11
    return in_range and (len(cards) == 2 or rules["double_after_hit"]) and (not split or rules["double_after_split"])


def value_as_played(cards, drawn_by, rules):
    if drawn_by is DrawnBy.HITS_AND_DOUBLE and rules["double_on"] != "any":
        low = sum(map(naive.pips, cards))
        return (low + 10, True) if cards[-1] == "A" and low <= 11 else (low, False)
    return naive.value(cards)


@cache
def cases():
    """Patterns, each with every legal filling by its total and softness."""
    rng, made = Random(5), []
    for _ in range(160):
        drawn_by, changes, split = rng.choice(list(DrawnBy)), rng.choice(TABLES), rng.random() < 0.3
        pattern = rng.choices(["A", "A", "2", "3", "5", "9"], k=rng.randint(3, 6))
        for index in rng.sample(range(len(pattern)), rng.randint(1, 2)):
            pattern[index] = "?"
        values = rng.choice([range(10, 0, -1), range(10, 0, -1), (9, 6, 2, 1)])
        first = rng.choice([None, None, 1, 8])
        options = [[RANKS[value - 1] for value in values] if card == "?" else [card] for card in pattern]
        if first and pattern[0] == "?":
            options[0] = [RANKS[first - 1]]
        rules, fillings = naive.DEFAULTS | changes, {}
        for cards in product(*options):
            if all(may_take_a_card(cards[:held], len(cards), drawn_by, split, rules) for held in range(2, len(cards))):
                fillings.setdefault(value_as_played(cards, drawn_by, rules), []).append([*map(naive.pips, cards)])
        made.append(
            (
                WantedHand((), drawn_by, (tuple(SPELLINGS[card] for card in pattern),), tuple(values), split, first),
                changes,
                fillings,
            )
        )
    return made


@pytest.mark.parametrize("part", range(4))
def test_a_filling_is_found_just_where_one_exists_and_is_hard_if_it_can_be(part):
    for wanted, changes, fillings in cases()[part::4]:
        for total in range(5, 36):
            found = find_stand_ins(wanted._replace(totals=(total,)), Rules(**changes))
            right = fillings.get((total, False)) or fillings.get((total, True)) or [None]
            assert (found and [card.value for card in found]) in right, (wanted, changes, total)
