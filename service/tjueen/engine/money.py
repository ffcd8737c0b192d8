"""Exact amounts, paid in whole chips."""

from decimal import Decimal

from tjueen.engine.rules import Rules

ZERO = Decimal(0)
CENT = Decimal("0.01")
MAX_STAKE = 1_000_000_000
MAX_AMOUNT = MAX_STAKE * 1_000_000


def in_cents(amount: Decimal) -> bool:
    return amount == amount.quantize(CENT)


def in_chips(amount: Decimal, chip: Decimal) -> bool:
    # Cents first: the remainder of a tiny number underflows to zero.
    return in_cents(amount) and not amount % chip


def tidy(amount: Decimal) -> Decimal:
    """An amount in cents as people write it: never 15.0, 1E+2 or -0."""
    whole = int(amount)
    return Decimal(whole) if whole == amount else amount.normalize()


def odds(text: str) -> tuple[int, int]:
    won, _, staked = text.partition(":")
    return int(won), int(staked)


def winnings(stake: Decimal, pays: str, rules: Rules) -> tuple[Decimal, bool]:
    """What a stake wins at the odds `pays`, and whether that had to be rounded to the chip."""
    won, staked = odds(pays)
    chips, rest = divmod(int(stake // rules.chip) * won, staked)
    if rest and rules.rounding == "up":
        chips += 1
    return chips * rules.chip, bool(rest)


def surrender_loss(bet: Decimal, rules: Rules) -> tuple[Decimal, bool]:
    """What a surrender costs, and whether that had to be rounded to the chip."""
    refund, rounded = winnings(bet, "1:2", rules)
    return max(bet - refund, rules.chip), rounded


def max_insurance(bet: Decimal, rules: Rules) -> Decimal:
    return bet // (2 * rules.chip) * rules.chip
