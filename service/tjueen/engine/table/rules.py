"""The table rules, each declared once. The schema, the spec, the docs, the page and the tests follow from here.

`what_if` is closed: a rule that joined it would change the verdict on old disputes. So would another order of the rules
that are in it. Newer rules are tried in `rare_what_if`, which changes no verdict.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

from tjueen.engine.table.declaration import (
    HANDS_PLAYED,
    Along,
    Amount,
    Choice,
    Flag,
    Group,
    Odds,
    PayTable,
    PayTables,
    Rule,
    Totals,
    WholeNumber,
    rule,
)
from tjueen.engine.table.pack import PACKS
from tjueen.engine.table.pay_tables import BONUSES, STANDARD_PAY_TABLES, FrozenDict

DOUBLING_TOTALS = {
    "hard_7_to_11": range(7, 12),
    "hard_8_to_11": range(8, 12),
    "hard_9_to_10": range(9, 11),
    "hard_9_to_11": range(9, 12),
    "hard_9_to_15": range(9, 16),
    "hard_10_to_11": range(10, 12),
}
MAX_DECKS = 8
MAX_HANDS = 8
MAX_STAKE = 1_000_000_000

_BOTH = (False, True)
_TIES = ("push", "player", "dealer")
_PEEKS = ("ace_and_ten", "ace", "never")
_TAKES = ("all_bets", "original_bet", "busted_plus_one", "busted_plus_one_per_hand")
_SURRENDERS = ("none", "late", "early")
_LIMIT = Amount(Decimal("0.01"), MAX_STAKE, optional=True)
_SIDE_BETS = PayTables({name: PayTable(tuple(table)) for name, table in STANDARD_PAY_TABLES.items()})
_RARE_ODDS = ("3:2", "2:1", "3:1")
_NO_CHARLIE = {"charlie_cards": (None,)}
_NO_DOUBLING = {"double_on": ("none",)}
_NO_SPLITTING = {"max_hands": (1,)}


def _charlies(cards: int) -> tuple[Any, ...]:
    return cards, Along(cards, {"charlie_pays": "1:1"}), Along(cards, {"charlie_pays": "2:1"})


def _rounded_each_way(chip: str) -> tuple[Along, ...]:
    return tuple(Along(Decimal(chip), {"rounding": way}) for way in ("down", "up"))


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    decks: int = rule(WholeNumber(1, MAX_DECKS), 6, Group.SHOE, affects_odds=True)
    pack: str = rule(Choice(tuple(PACKS)), "standard", Group.SHOE, affects_odds=True)

    dealer_hits_soft_17: bool = rule(
        Flag(), False, Group.DEALER, affects_odds=True, affects_drawing=True, what_if=_BOTH
    )
    dealer_stands_on: int = rule(
        WholeNumber(15, 18), 17, Group.DEALER, affects_odds=True, affects_drawing=True, rare_what_if=(16, 15, 18)
    )
    # The odds cannot count a choice, but have to say so.
    dealer_chooses: bool = rule(
        Flag(), False, Group.DEALER, affects_odds=True, affects_drawing=True, rare_what_if=(True,)
    )
    dealer_22: str = rule(Choice(("bust", "push")), "bust", Group.DEALER, affects_odds=True, rare_what_if=("push",))
    dealer_charlie: bool = rule(
        Flag(),
        False,
        Group.DEALER,
        affects_odds=True,
        affects_drawing=True,
        irrelevant_when=_NO_CHARLIE,
        rare_what_if=(True, *(Along(True, {"charlie_cards": cards}) for cards in (5, 6, 7))),
    )

    blackjack_pays: str = rule(Odds(), "3:2", Group.PAYOUTS, affects_odds=True, what_if=("3:2", "6:5", "1:1", "2:1"))
    blackjack_tie: str = rule(Choice(_TIES), "push", Group.PAYOUTS, affects_odds=True, what_if=_TIES)
    blackjack_beats_21: bool = rule(Flag(), True, Group.PAYOUTS, affects_odds=True, rare_what_if=(False,))
    player_21_wins: bool = rule(Flag(), False, Group.PAYOUTS, affects_odds=True, rare_what_if=(True,))
    hit_on_21: bool = rule(Flag(), False, Group.PAYOUTS, affects_odds=True, affects_drawing=True, rare_what_if=(True,))
    both_bust: str = rule(Choice(("lose", "push")), "lose", Group.PAYOUTS, affects_odds=True, rare_what_if=("push",))
    dealer_wins_ties: tuple[int, ...] = rule(
        Totals(17, 21), (), Group.PAYOUTS, affects_odds=True, what_if=((), (17, 18, 19, 20, 21), (17, 18, 19), (17,))
    )
    charlie_cards: int | None = rule(
        WholeNumber(5, 8, optional=True),
        None,
        Group.PAYOUTS,
        affects_odds=True,
        affects_drawing=True,
        what_if=(*_charlies(5), *_charlies(6), *_charlies(7), None),
        rare_what_if=tuple(Along(cards, {"charlie_pays": pays}) for cards in (5, 6, 7) for pays in _RARE_ODDS),
    )
    charlie_pays: str = rule(Odds(), "1:1", Group.PAYOUTS, affects_odds=True, irrelevant_when=_NO_CHARLIE)

    dealer_peeks: str = rule(Choice(_PEEKS), "ace_and_ten", Group.DEALER, affects_odds=True, what_if=_PEEKS)
    dealer_blackjack_takes: str = rule(
        Choice(_TAKES),
        "all_bets",
        Group.DEALER,
        affects_odds=True,
        irrelevant_when={"dealer_peeks": ("ace_and_ten",), "blackjack_beats_21": (False,)},
        what_if=(*_TAKES, *(Along(takes, {"dealer_peeks": "never"}) for takes in _TAKES)),
    )

    double_on: str = rule(
        Choice(("any", "none", *DOUBLING_TOTALS)),
        "any",
        Group.DOUBLING,
        affects_odds=True,
        affects_drawing=True,
        what_if=("any", "none", "hard_8_to_11", "hard_9_to_10", "hard_9_to_11", "hard_9_to_15", "hard_10_to_11"),
        rare_what_if=("hard_7_to_11",),
    )
    double_after_split: bool = rule(
        Flag(),
        True,
        Group.DOUBLING,
        affects_odds=True,
        affects_drawing=True,
        irrelevant_when=_NO_DOUBLING | _NO_SPLITTING,
        what_if=_BOTH,
    )
    double_after_hit: bool = rule(
        Flag(),
        False,
        Group.DOUBLING,
        affects_odds=True,
        affects_drawing=True,
        irrelevant_when=_NO_DOUBLING,
        what_if=_BOTH,
    )
    # A smaller double is never the best play.
    double_for_less: bool = rule(
        Flag(), False, Group.DOUBLING, affects_odds=False, irrelevant_when=_NO_DOUBLING, what_if=_BOTH
    )
    double_soft_as_hard: bool = rule(
        Flag(),
        False,
        Group.DOUBLING,
        affects_odds=True,
        affects_drawing=True,
        irrelevant_when={"double_on": ("any", "none")},
        rare_what_if=(True,),
    )
    double_rescue: bool = rule(
        Flag(), False, Group.DOUBLING, affects_odds=True, irrelevant_when=_NO_DOUBLING, rare_what_if=(True,)
    )
    free_doubles: bool = rule(
        Flag(), False, Group.DOUBLING, affects_odds=True, irrelevant_when=_NO_DOUBLING, rare_what_if=(True,)
    )

    split_on: str = rule(
        Choice(("value", "rank")),
        "value",
        Group.SPLITTING,
        affects_odds=True,
        irrelevant_when=_NO_SPLITTING,
        what_if=("value", "rank"),
    )
    max_hands: int = rule(WholeNumber(1, MAX_HANDS), 4, Group.SPLITTING, affects_odds=True, what_if=(HANDS_PLAYED,))
    resplit_aces: bool = rule(
        Flag(), False, Group.SPLITTING, affects_odds=True, irrelevant_when={"max_hands": (1, 2)}, what_if=_BOTH
    )
    hit_split_aces: bool = rule(
        Flag(),
        False,
        Group.SPLITTING,
        affects_odds=True,
        affects_drawing=True,
        irrelevant_when=_NO_SPLITTING,
        what_if=_BOTH,
    )
    blackjack_after_split: bool = rule(
        Flag(), False, Group.SPLITTING, affects_odds=True, irrelevant_when=_NO_SPLITTING, what_if=_BOTH
    )
    free_splits: bool = rule(
        Flag(), False, Group.SPLITTING, affects_odds=True, irrelevant_when=_NO_SPLITTING, rare_what_if=(True,)
    )

    surrender: str = rule(Choice(_SURRENDERS), "none", Group.OFFERS, affects_odds=True, what_if=_SURRENDERS)
    surrender_against_ace: bool = rule(
        Flag(), True, Group.OFFERS, affects_odds=True, irrelevant_when={"surrender": ("none",)}, what_if=_BOTH
    )
    insurance: bool = rule(Flag(), True, Group.OFFERS, affects_odds=True, what_if=_BOTH)
    even_money: bool = rule(
        Flag(), True, Group.OFFERS, affects_odds=True, irrelevant_when={"insurance": (False,)}, what_if=_BOTH
    )

    bonuses: Mapping[str, str] = rule(
        PayTable(BONUSES),
        FrozenDict(),
        Group.BONUSES,
        affects_odds=True,
        rare_what_if=tuple(FrozenDict({bonus: pays}) for bonus in BONUSES for pays in _RARE_ODDS),
    )
    pay_tables: Mapping[str, Mapping[str, str]] = rule(_SIDE_BETS, FrozenDict(), Group.BONUSES, affects_odds=True)

    # Odds are before rounding to chips.
    chip: Decimal = rule(
        Amount(Decimal("0.01"), 1_000_000),
        Decimal("0.01"),
        Group.MONEY,
        affects_odds=False,
        what_if=(*_rounded_each_way("1"), *_rounded_each_way("0.5")),
    )
    rounding: str = rule(Choice(("down", "up")), "down", Group.MONEY, affects_odds=False, what_if=("down", "up"))
    min_bet: Decimal | None = rule(_LIMIT, None, Group.MONEY, affects_odds=False)
    max_bet: Decimal | None = rule(_LIMIT, None, Group.MONEY, affects_odds=False)


RULES: dict[str, Rule] = {field.name: field.metadata[Rule] for field in fields(Rules)}
STANDARD = Rules()

Override = tuple[tuple[str, Any], ...]


@lru_cache(maxsize=1024)
def apply_override(rules: Rules, override: Override) -> Rules:
    return replace(rules, **dict(override))


def keep_odds_rules(rules: Rules) -> Rules:
    """With the rules that move no odds at their defaults, so that tables which differ only there share the work."""
    return apply_override(rules, tuple((name, rule.default) for name, rule in RULES.items() if not rule.affects_odds))


@lru_cache(maxsize=1024)
def keep_drawing_rules(rules: Rules) -> Rules:
    """Likewise, with only the rules that bear on who may take a card."""
    return apply_override(
        STANDARD, tuple((name, getattr(rules, name)) for name, rule in RULES.items() if rule.affects_drawing)
    )
