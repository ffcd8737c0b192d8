"""The result of one wager, in whole chips."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import Rules

Outcome = Literal["win", "lose", "push"]
SIGNS = {"win": 1, "lose": -1, "push": 0}
EVEN = "1:1"


@dataclass(slots=True)
class Payout:
    outcome: Outcome
    reason: str
    rule: str | None  # the table rule that set the amount
    net: Decimal = ZERO
    pays: str | None = None  # the odds of a win
    rounded: bool = False
    line: str | None = None  # the bonus, or the side bet's line, that set the odds
    lost_original_bet: bool = False  # a dealer blackjack took the box's one bet from this hand


def odds(pays: str) -> tuple[int, int]:
    won, _, staked = pays.partition(":")
    return int(won), int(staked)


def worth(pays: str) -> Fraction:
    return Fraction(*odds(pays))


def best_paying(made: Container[str], table: Mapping[str, str], order: Iterable[str]) -> str | None:
    """Among equals, the first in `order`."""
    paying = [line for line in order if line in made and line in table]
    return max(paying, key=lambda line: worth(table[line]), default=None)


def winnings(stake: Decimal, pays: str, rules: Rules) -> tuple[Decimal, bool]:
    """What a stake wins at the odds `pays`, and whether that had to be rounded to the chip."""
    won, staked = odds(pays)
    chips, rest = divmod(int(stake // rules.chip) * won, staked)
    if rest and rules.rounding == "up":
        chips += 1
    return chips * rules.chip, bool(rest)


def win(stake: Decimal, reason: str, rule: str | None = None) -> Payout:
    return Payout("win", reason, rule, stake, EVEN)


def win_at(
    pays: str, stake: Decimal, rules: Rules, reason: str, rule: str | None = None, line: str | None = None
) -> Payout:
    net, rounded = winnings(stake, pays, rules)
    return Payout("win", reason, rule, net=net, pays=pays, rounded=rounded, line=line)


def lose(stake: Decimal, reason: str, rule: str | None = None) -> Payout:
    return Payout("lose", reason, rule, -stake)


def push(reason: str, rule: str | None = None) -> Payout:
    return Payout("push", reason, rule)
