"""The table rules. Their names, values and defaults stand here alone; the schema, spec, docs and page follow."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, NewType, get_args, get_origin, get_type_hints

Odds = NewType("Odds", str)  # winnings to stake, as in "3:2"


class Between(NamedTuple):
    least: int | Decimal
    most: int


@dataclass(frozen=True, slots=True)
class Rules:
    decks: Annotated[int, Between(1, 8)] = 6
    dealer_hits_soft_17: bool = False
    blackjack_pays: Odds = Odds("3:2")
    blackjack_tie: Literal["push", "player", "dealer"] = "push"
    dealer_wins_ties: Annotated[tuple[int, ...], Between(17, 21)] = ()
    dealer_peeks: Literal["ace_and_ten", "ace", "never"] = "ace_and_ten"
    dealer_blackjack_takes: Literal["all_bets", "original_bet", "busted_plus_one", "busted_plus_one_per_hand"] = (
        "all_bets"
    )
    double_on: Literal[
        "any", "none", "hard_8_to_11", "hard_9_to_10", "hard_9_to_11", "hard_9_to_15", "hard_10_to_11"
    ] = "any"
    double_after_split: bool = True
    double_after_hit: bool = False
    double_for_less: bool = False
    split_on: Literal["value", "rank"] = "value"
    max_hands: Annotated[int, Between(1, 8)] = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    blackjack_after_split: bool = False
    surrender: Literal["none", "late", "early"] = "none"
    surrender_against_ace: bool = True
    insurance: bool = True
    even_money: bool = True
    charlie_cards: Annotated[int | None, Between(5, 8)] = None
    charlie_pays: Odds = Odds("1:1")
    chip: Annotated[Decimal, Between(Decimal("0.01"), 1_000_000)] = Decimal("0.01")
    rounding: Literal["down", "up"] = "down"


PRESETS = {
    "standard": Rules(),
    "home": Rules(decks=1),
    "simple": Rules(decks=1, blackjack_pays=Odds("1:1"), double_on="none", max_hands=1, insurance=False),
    "european": Rules(dealer_peeks="never", double_on="hard_9_to_11", max_hands=2),
    "atlantic_city": Rules(decks=8, surrender="late"),
    "vegas_6_to_5": Rules(dealer_hits_soft_17=True, blackjack_pays=Odds("6:5"), even_money=False),
}
STANDARD = PRESETS["standard"]

Kind = Literal["flag", "choice", "whole", "optional_whole", "totals", "odds", "amount"]


class Rule(NamedTuple):
    """One rule of `Rules`, described for the code that treats them all alike."""

    kind: Kind
    choices: tuple[Any, ...] = ()
    bounds: Between = Between(0, 0)


def _describe(hint: Any) -> Rule:
    if get_origin(hint) is Literal:
        return Rule("choice", get_args(hint))
    if get_origin(hint) is Annotated:
        kinds: dict[Any, Kind] = {
            int: "whole",
            int | None: "optional_whole",
            tuple[int, ...]: "totals",
            Decimal: "amount",
        }
        base, bounds = get_args(hint)
        return Rule(kinds[base], bounds=bounds)
    return Rule("odds") if hint is Odds else Rule("flag", (False, True))


RULES = {name: _describe(hint) for name, hint in get_type_hints(Rules, include_extras=True).items()}

Override = tuple[tuple[str, Any], ...]


@lru_cache(maxsize=1024)
def overridden(rules: Rules, override: Override) -> Rules:
    return replace(rules, **dict(override))


class StatedRules(NamedTuple):
    """The rules as a table gave them: perhaps a preset, and the rules that it named one by one."""

    preset: str | None = None
    override: Override = ()

    def in_force(self, shared: Rules = STANDARD) -> Rules:
        base = shared if self.preset is None else PRESETS[self.preset]
        return overridden(base, self.override) if self.override else base

    def names(self) -> frozenset[str]:
        return frozenset(dict(self.override) if self.preset is None else RULES)
