"""Amounts of money. They are exact Decimals, and every stake and payout is a whole number of chips."""

from decimal import Context, Decimal, InvalidOperation

from tjueen.engine.table.rules import MAX_STAKE, Rules

ZERO = Decimal(0)
CENT = Decimal("0.01")
MAX_AMOUNT = MAX_STAKE * 1_000_000
# Every entry point computes in this context, so that the calling program's precision or rounding cannot reach money.
EXACT = Context(prec=28, rounding="ROUND_HALF_EVEN", traps=[InvalidOperation])


def is_whole_cents(amount: Decimal) -> bool:
    return amount == amount.quantize(CENT)


def is_whole_chips(amount: Decimal, chip: Decimal) -> bool:
    return is_whole_cents(amount) and not amount % chip


def tidy(amount: Decimal) -> Decimal:
    """Return the same amount as people write it: 15, 100 and 0, never 15.0, 1E+2 or -0."""
    whole = int(amount)
    return Decimal(whole) if whole == amount else amount.normalize()


def round_down_to_chips(amount: Decimal, rules: Rules) -> Decimal:
    return amount // rules.chip * rules.chip


def max_insurance(bet: Decimal, rules: Rules) -> Decimal:
    """Return half the bet, rounded down to whole chips."""
    return bet // (2 * rules.chip) * rules.chip
