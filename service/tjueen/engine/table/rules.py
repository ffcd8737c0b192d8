"""The table rules, each declared once. The schema, the spec, the docs, the page and the tests follow from here.

`wording.rules` says in words what each one means.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from functools import lru_cache
from operator import attrgetter
from typing import Any

from tjueen.engine.table.cards import PACKS
from tjueen.engine.table.declaration import (
    Amount,
    Choice,
    Flag,
    Odds,
    PayTable,
    PayTables,
    Rule,
    RuleGroup,
    Totals,
    WholeNumber,
    rule,
)
from tjueen.engine.table.pay_tables import BONUSES, SIDE_BET_LINES, FrozenDict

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

_LIMIT = Amount(Decimal("0.01"), MAX_STAKE, optional=True)
_SIDE_BETS = PayTables({name: PayTable(lines) for name, lines in SIDE_BET_LINES.items()})
_NO_CHARLIE = {"charlie_cards": (None,)}
_NO_DOUBLING = {"double_on": ("none",)}
_NO_SPLITTING = {"max_hands": (1,)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """All the rules in force at a table."""

    decks: int = rule(WholeNumber(1, MAX_DECKS), 6, RuleGroup.SHOE, affects_odds=True)
    pack: str = rule(Choice(tuple(PACKS)), "standard", RuleGroup.SHOE, affects_odds=True)

    dealer_hits_soft_17: bool = rule(Flag(), False, RuleGroup.DEALER, affects_odds=True, affects_drawing=True)
    dealer_stands_on: int = rule(WholeNumber(15, 18), 17, RuleGroup.DEALER, affects_odds=True, affects_drawing=True)
    # The odds assume a dealer without a choice. The rule still affects them, as they have to say so.
    dealer_chooses: bool = rule(Flag(), False, RuleGroup.DEALER, affects_odds=True, affects_drawing=True)
    dealer_22: str = rule(Choice(("bust", "push")), "bust", RuleGroup.DEALER, affects_odds=True)
    dealer_charlie: bool = rule(
        Flag(), False, RuleGroup.DEALER, affects_odds=True, affects_drawing=True, irrelevant_when=_NO_CHARLIE
    )

    blackjack_pays: str = rule(Odds(), "3:2", RuleGroup.PAYOUTS, affects_odds=True)
    blackjack_tie: str = rule(Choice(("push", "player", "dealer")), "push", RuleGroup.PAYOUTS, affects_odds=True)
    blackjack_beats_21: bool = rule(Flag(), True, RuleGroup.PAYOUTS, affects_odds=True)
    player_21_wins: bool = rule(Flag(), False, RuleGroup.PAYOUTS, affects_odds=True)
    hit_on_21: bool = rule(Flag(), False, RuleGroup.PAYOUTS, affects_odds=True, affects_drawing=True)
    both_bust: str = rule(Choice(("lose", "push")), "lose", RuleGroup.PAYOUTS, affects_odds=True)
    dealer_wins_ties: tuple[int, ...] = rule(Totals(17, 21), (), RuleGroup.PAYOUTS, affects_odds=True)
    charlie_cards: int | None = rule(
        WholeNumber(5, 8, optional=True), None, RuleGroup.PAYOUTS, affects_odds=True, affects_drawing=True
    )
    charlie_pays: str = rule(Odds(), "1:1", RuleGroup.PAYOUTS, affects_odds=True, irrelevant_when=_NO_CHARLIE)

    dealer_peeks: str = rule(
        Choice(("ace_and_ten", "ace", "never")), "ace_and_ten", RuleGroup.DEALER, affects_odds=True
    )
    dealer_blackjack_takes: str = rule(
        Choice(("all_bets", "original_bet", "busted_plus_one", "busted_plus_one_per_hand")),
        "all_bets",
        RuleGroup.DEALER,
        affects_odds=True,
        irrelevant_when={"dealer_peeks": ("ace_and_ten",), "blackjack_beats_21": (False,)},
    )

    double_on: str = rule(
        Choice(("any", "none", *DOUBLING_TOTALS)), "any", RuleGroup.DOUBLING, affects_odds=True, affects_drawing=True
    )
    double_after_split: bool = rule(
        Flag(),
        True,
        RuleGroup.DOUBLING,
        affects_odds=True,
        affects_drawing=True,
        irrelevant_when=_NO_DOUBLING | _NO_SPLITTING,
    )
    double_after_hit: bool = rule(
        Flag(), False, RuleGroup.DOUBLING, affects_odds=True, affects_drawing=True, irrelevant_when=_NO_DOUBLING
    )
    # A smaller double is never the best play.
    double_for_less: bool = rule(Flag(), False, RuleGroup.DOUBLING, affects_odds=False, irrelevant_when=_NO_DOUBLING)
    double_soft_as_hard: bool = rule(
        Flag(),
        False,
        RuleGroup.DOUBLING,
        affects_odds=True,
        affects_drawing=True,
        irrelevant_when={"double_on": ("any", "none")},
    )
    double_rescue: bool = rule(Flag(), False, RuleGroup.DOUBLING, affects_odds=True, irrelevant_when=_NO_DOUBLING)
    free_doubles: bool = rule(Flag(), False, RuleGroup.DOUBLING, affects_odds=True, irrelevant_when=_NO_DOUBLING)

    split_on: str = rule(
        Choice(("value", "rank")), "value", RuleGroup.SPLITTING, affects_odds=True, irrelevant_when=_NO_SPLITTING
    )
    max_hands: int = rule(WholeNumber(1, MAX_HANDS), 4, RuleGroup.SPLITTING, affects_odds=True)
    resplit_aces: bool = rule(
        Flag(), False, RuleGroup.SPLITTING, affects_odds=True, irrelevant_when={"max_hands": (1, 2)}
    )
    hit_split_aces: bool = rule(
        Flag(), False, RuleGroup.SPLITTING, affects_odds=True, affects_drawing=True, irrelevant_when=_NO_SPLITTING
    )
    blackjack_after_split: bool = rule(
        Flag(), False, RuleGroup.SPLITTING, affects_odds=True, irrelevant_when=_NO_SPLITTING
    )
    free_splits: bool = rule(Flag(), False, RuleGroup.SPLITTING, affects_odds=True, irrelevant_when=_NO_SPLITTING)

    surrender: str = rule(Choice(("none", "late", "early")), "none", RuleGroup.OFFERS, affects_odds=True)
    surrender_against_ace: bool = rule(
        Flag(), True, RuleGroup.OFFERS, affects_odds=True, irrelevant_when={"surrender": ("none",)}
    )
    insurance: bool = rule(Flag(), True, RuleGroup.OFFERS, affects_odds=True)
    even_money: bool = rule(Flag(), True, RuleGroup.OFFERS, affects_odds=True, irrelevant_when={"insurance": (False,)})

    bonuses: Mapping[str, str] = rule(PayTable(BONUSES), FrozenDict(), RuleGroup.BONUSES, affects_odds=True)
    pay_tables: Mapping[str, Mapping[str, str]] = rule(_SIDE_BETS, FrozenDict(), RuleGroup.BONUSES, affects_odds=True)

    # The odds are worked out before any rounding to chips.
    chip: Decimal = rule(Amount(Decimal("0.01"), 1_000_000), Decimal("0.01"), RuleGroup.MONEY, affects_odds=False)
    rounding: str = rule(Choice(("down", "up")), "down", RuleGroup.MONEY, affects_odds=False)
    min_bet: Decimal | None = rule(_LIMIT, None, RuleGroup.MONEY, affects_odds=False)
    max_bet: Decimal | None = rule(_LIMIT, None, RuleGroup.MONEY, affects_odds=False)


RULES: dict[str, Rule] = {field.name: field.metadata[Rule] for field in fields(Rules)}
STANDARD = Rules()
_values_of = attrgetter(*RULES)

Override = tuple[tuple[str, Any], ...]  # rules to change, as (name, value). Unlike a dict, it can be a cache's key.


@lru_cache(maxsize=1024)
def apply_override(rules: Rules, override: Override) -> Rules:
    # This is `dataclasses.replace`, at half its cost. Every request with rules of its own comes here.
    values = dict(zip(RULES, _values_of(rules), strict=True))
    values.update(override)
    return Rules(**values)


def keep_odds_rules(rules: Rules) -> Rules:
    """Reset the rules that do not affect the odds, so that tables with the same odds share a cache."""
    defaults = tuple((name, rule.default) for name, rule in RULES.items() if not rule.affects_odds)
    return apply_override(rules, defaults)
