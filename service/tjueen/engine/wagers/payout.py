"""The result of one wager, and the arithmetic of odds that all wagers share."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import Rules

Outcome = Literal["win", "lose", "push"]
SIGNS = {"win": 1, "lose": -1, "push": 0}  # the sign of the net for each outcome
EVEN_ODDS = "1:1"


@dataclass(slots=True)
class Payout:
    """What one wager won or lost, and why."""

    outcome: Outcome
    reason: str
    rule: str | None  # the table rule that set the amount
    net: Decimal = ZERO
    pays: str | None = None  # the odds of a win
    rounded: bool = False  # the net had to be rounded to whole chips
    line: str | None = None  # the bonus, or the side bet's line, that set the odds
    lost_original_bet: bool = False  # a dealer blackjack took the box's one bet from this hand


def parse_odds(pays: str) -> tuple[int, int]:
    """Return odds such as "3:2" as the two numbers: what is won, and what is staked."""
    won, _, staked = pays.partition(":")
    return int(won), int(staked)


@lru_cache(maxsize=256)
def odds_ratio(pays: str) -> Fraction:
    return Fraction(*parse_odds(pays))


def best_paying(made: Container[str], pay_table: Mapping[str, str], order: Iterable[str]) -> str | None:
    """Return the best-paying line of the pay table among those `made`, or None. A tie goes to the first in `order`."""
    paying = [line for line in order if line in made and line in pay_table]
    return max(paying, key=lambda line: odds_ratio(pay_table[line]), default=None)


def winnings(stake: Decimal, pays: str, rules: Rules) -> tuple[Decimal, bool]:
    """Return what a stake wins at the odds `pays`, in whole chips, and whether that had to be rounded."""
    won, staked = parse_odds(pays)
    chips, rest = divmod(int(stake // rules.chip) * won, staked)
    if rest and rules.rounding == "up":
        chips += 1
    return chips * rules.chip, bool(rest)


def win(stake: Decimal, reason: str, rule: str | None = None) -> Payout:
    """Return a win at 1:1."""
    return Payout("win", reason, rule, stake, EVEN_ODDS)


def win_at(
    pays: str, stake: Decimal, rules: Rules, reason: str, rule: str | None = None, line: str | None = None
) -> Payout:
    """Return a win at the odds `pays`, rounded to whole chips."""
    net, rounded = winnings(stake, pays, rules)
    return Payout("win", reason, rule, net=net, pays=pays, rounded=rounded, line=line)


def lose(stake: Decimal, reason: str, rule: str | None = None) -> Payout:
    return Payout("lose", reason, rule, -stake)


def push(reason: str, rule: str | None = None) -> Payout:
    return Payout("push", reason, rule)
