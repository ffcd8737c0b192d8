"""What it takes to declare a table rule."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum, auto
from typing import Any, ClassVar, NamedTuple


class Group(StrEnum):
    SHOE = auto()
    DEALER = auto()
    PAYOUTS = auto()
    DOUBLING = auto()
    SPLITTING = auto()
    OFFERS = auto()
    BONUSES = auto()
    MONEY = auto()


@dataclass(frozen=True)
class Flag:
    name: ClassVar = "flag"
    values: ClassVar = (False, True)


@dataclass(frozen=True)
class Choice:
    name: ClassVar = "choice"
    values: tuple[str, ...]


@dataclass(frozen=True)
class WholeNumber:
    name: ClassVar = "whole"
    least: int
    most: int
    optional: bool = False

    @property
    def values(self) -> tuple[int | None, ...]:
        return (None,) * self.optional + tuple(range(self.least, self.most + 1))


@dataclass(frozen=True)
class Totals:
    name: ClassVar = "totals"
    least: int
    most: int


@dataclass(frozen=True)
class Odds:
    """Winnings to stake, as in "3:2"."""

    name: ClassVar = "odds"
    most_won: int = 100
    most_staked: int = 100


@dataclass(frozen=True)
class Amount:
    name: ClassVar = "amount"
    least: Decimal
    most: int
    optional: bool = False


@dataclass(frozen=True)
class PayTable:
    """Odds for any of some lines."""

    name: ClassVar = "pay_table"
    odds: ClassVar = Odds(most_won=10_000)
    lines: tuple[str, ...]


@dataclass(frozen=True)
class PayTables:
    """A pay table for any of some bets."""

    name: ClassVar = "pay_tables"
    bets: Mapping[str, PayTable]


RuleKind = Flag | Choice | WholeNumber | Totals | Odds | Amount | PayTable | PayTables


class Along(NamedTuple):
    """A value that is tried together with values of other rules."""

    value: Any
    others: Mapping[str, Any]


HANDS_PLAYED = object()  # a value to try: as many hands as anyone has in the round


class Rule(NamedTuple):
    kind: RuleKind
    default: Any
    group: Group
    affects_odds: bool
    affects_drawing: bool  # whether it bears on who may take a card, which is all that the search for a total asks
    irrelevant_when: Mapping[
        str, tuple[Any, ...]
    ]  # values of other rules, any one of which leaves this one without meaning
    what_if: tuple[Any, ...]  # the values that a dispute tries
    rare_what_if: tuple[Any, ...]  # and those that it mentions only where nothing else explains a round


def rule(
    kind: RuleKind,
    default: Any,
    group: Group,
    *,
    affects_odds: bool,
    affects_drawing: bool = False,
    irrelevant_when: Mapping[str, tuple[Any, ...]] | None = None,
    what_if: tuple[Any, ...] = (),
    rare_what_if: tuple[Any, ...] = (),
) -> Any:
    """A field of `Rules`."""
    if not isinstance(kind, RuleKind):
        raise TypeError(f"{kind!r} is no kind of rule")
    declared = Rule(kind, default, group, affects_odds, affects_drawing, irrelevant_when or {}, what_if, rare_what_if)
    return field(default=default, metadata={Rule: declared})
