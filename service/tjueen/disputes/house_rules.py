"""The house rules that a dispute or an audit tries, in the order that it tries them.

The order decides which rule a ruling names first, so the plainest come first: one named value, then numbers and odds,
then named values together.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from tjueen.engine.table.pay_tables import BONUSES, FrozenDict
from tjueen.engine.table.rules import Override, Rules

HouseRule = dict[str, Any]  # values for one table rule, or for two that go together

HANDS_PLAYED = object()  # stands for as many hands as any player has in the round

_TAKES = ("all_bets", "original_bet", "busted_plus_one", "busted_plus_one_per_hand")
_BONUS_ODDS = ("3:2", "2:1", "3:1")
_COMMON_BONUSES = ("any_777", "any_678")


def _each(name: str, *values: Any) -> list[HouseRule]:
    return [{name: value} for value in values]


def _charlies(cards: int) -> list[HouseRule]:
    """Return a Charlie of this many cards: at the odds in force, and then at each of the usual ones."""
    at_odds = [{"charlie_cards": cards, "charlie_pays": pays} for pays in ("1:1", *_BONUS_ODDS)]
    return [{"charlie_cards": cards}, *at_odds]


def _bonuses(*names: str) -> list[HouseRule]:
    return [{"bonuses": FrozenDict({name: pays})} for name in names for pays in _BONUS_ODDS]


# These decide verdicts: a table may play by any of them, and still call its game plain blackjack. They are the usual
# differences between casinos, and the payouts that home games often agree on.
COMMON: list[HouseRule] = [
    *_each("dealer_hits_soft_17", False, True),
    *_each("blackjack_tie", "push", "player", "dealer"),
    *_each("dealer_peeks", "ace_and_ten", "ace", "never"),
    *_each("dealer_blackjack_takes", *_TAKES),
    *_each("double_on", "any", "none", "hard_8_to_11", "hard_9_to_10", "hard_9_to_11", "hard_9_to_15", "hard_10_to_11"),
    *_each("double_after_split", False, True),
    *_each("double_after_hit", False, True),
    *_each("double_for_less", False, True),
    *_each("split_on", "value", "rank"),
    *_each("resplit_aces", False, True),
    *_each("hit_split_aces", False, True),
    *_each("blackjack_after_split", False, True),
    *_each("surrender", "none", "late", "early"),
    *_each("surrender_against_ace", False, True),
    *_each("insurance", False, True),
    *_each("even_money", False, True),
    *_each("rounding", "down", "up"),
    *_each("blackjack_pays", "3:2", "6:5", "1:1", "2:1"),
    *_each("dealer_wins_ties", (), (17, 18, 19, 20, 21), (17, 18, 19), (17,)),
    *_charlies(5),
    *_charlies(6),
    *_charlies(7),
    {"charlie_cards": None},
    *_bonuses(*_COMMON_BONUSES),
    {"max_hands": HANDS_PLAYED},
    *({"chip": Decimal(chip), "rounding": way} for chip in ("1", "0.5") for way in ("down", "up")),
    *({"dealer_peeks": "never", "dealer_blackjack_takes": takes} for takes in _TAKES),
]

# These belong to other games, or would excuse the very slips that a dispute is about, such as a dealer who draws on 17.
# A dispute mentions them only where no common rule explains the round, and they change no verdict.
RARE: list[HouseRule] = [
    {"dealer_chooses": True},
    {"dealer_22": "push"},
    {"dealer_charlie": True},
    {"blackjack_beats_21": False},
    {"player_21_wins": True},
    {"hit_on_21": True},
    {"both_bust": "push"},
    {"double_on": "hard_7_to_11"},
    {"double_soft_as_hard": True},
    {"double_rescue": True},
    {"free_doubles": True},
    {"free_splits": True},
    *_each("dealer_stands_on", 16, 15, 18),
    *_bonuses(*(name for name in BONUSES if name not in _COMMON_BONUSES)),
    *({"dealer_charlie": True, "charlie_cards": cards} for cards in (5, 6, 7)),
]


def as_overrides(house_rules: Iterable[HouseRule], rules: Rules, hands_played: int) -> Iterator[Override]:
    """Yield each house rule as a change to `rules`, without the values already in force.

    One that changes nothing is left out. A bonus is added to those that the table has.
    """
    for house_rule in house_rules:
        override = []
        for name, value in house_rule.items():
            in_force = getattr(rules, name)
            if value is HANDS_PLAYED:
                value = max(in_force, hands_played)
            elif isinstance(value, FrozenDict):
                value = FrozenDict(in_force | value)
            if value != in_force:
                override.append((name, value))
        if override:
            yield tuple(override)
