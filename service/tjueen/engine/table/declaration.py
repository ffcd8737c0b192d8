"""The parts from which `rules` declares each table rule: the kind of value that it takes, and what it affects.

The request schema, the spec and the page's form are built from these. A kind's `name` is what the page calls it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum, auto
from typing import Any, ClassVar, NamedTuple


class RuleGroup(StrEnum):
    """The heading under which the docs and the page show a rule."""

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
    """A rule that is on or off."""

    name: ClassVar = "flag"
    values: ClassVar = (False, True)


@dataclass(frozen=True)
class Choice:
    """A rule that takes one of some words."""

    name: ClassVar = "choice"
    values: tuple[str, ...]


@dataclass(frozen=True)
class WholeNumber:
    """A rule that takes a whole number in a range, or None if it is optional."""

    name: ClassVar = "whole"
    least: int
    most: int
    optional: bool = False

    @property
    def values(self) -> tuple[int | None, ...]:
        numbers = tuple(range(self.least, self.most + 1))
        return (None, *numbers) if self.optional else numbers


@dataclass(frozen=True)
class Totals:
    """A rule that takes a list of hand totals."""

    name: ClassVar = "totals"
    least: int
    most: int


@dataclass(frozen=True)
class Odds:
    """A rule that takes odds, as winnings to stake: "3:2"."""

    name: ClassVar = "odds"
    most_won: int = 100
    most_staked: int = 100


@dataclass(frozen=True)
class Amount:
    """A rule that takes an amount of money, or None if it is optional."""

    name: ClassVar = "amount"
    least: Decimal
    most: int
    optional: bool = False


@dataclass(frozen=True)
class PayTable:
    """A rule that takes odds for any of these lines."""

    name: ClassVar = "pay_table"
    odds: ClassVar = Odds(most_won=10_000)
    lines: tuple[str, ...]


@dataclass(frozen=True)
class PayTables:
    """A rule that takes a pay table for any of these bets."""

    name: ClassVar = "pay_tables"
    bets: Mapping[str, PayTable]


RuleKind = Flag | Choice | WholeNumber | Totals | Odds | Amount | PayTable | PayTables


class Rule(NamedTuple):
    """All that is declared about one table rule."""

    kind: RuleKind
    default: Any
    group: RuleGroup
    affects_odds: bool
    affects_drawing: bool  # whether it can decide that a hand or the dealer takes a card
    irrelevant_when: Mapping[str, tuple[Any, ...]]  # by other rule, the values that leave this one without meaning


def rule(
    kind: RuleKind,
    default: Any,
    group: RuleGroup,
    *,
    affects_odds: bool,
    affects_drawing: bool = False,
    irrelevant_when: Mapping[str, tuple[Any, ...]] | None = None,
) -> Any:
    """Return a dataclass field for `Rules` that carries the rule's declaration in its metadata."""
    if not isinstance(kind, RuleKind):
        raise TypeError(f"{kind!r} is no kind of rule")
    declared = Rule(kind, default, group, affects_odds, affects_drawing, irrelevant_when or {})
    return field(default=default, metadata={Rule: declared})
