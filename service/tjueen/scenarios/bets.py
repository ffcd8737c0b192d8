"""Chooses the bets of the test cases, within a table's chip and limits."""

from decimal import Decimal

from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.record.impossible import check_stake
from tjueen.engine.table.rules import MAX_STAKE, Rules

USUAL_BET = Decimal(10)
LARGE_BET = 10_000  # chips. On so many, no two odds that a blackjack or a Charlie can have pay the same.


def choose_bets(rules: Rules, bet: Decimal | None) -> dict[str, Decimal]:
    """Return the "usual", the "odd" and the "large" bet. Raise `FaultyRound` if the table does not take `bet`.

    >>> [int(bet) for bet in choose_bets(Rules(), None).values()]
    [10, 11, 101]
    """
    least, most = rules.min_bet or rules.chip, rules.max_bet or MAX_STAKE // rules.chip * rules.chip
    if bet is None:
        bet = min(max(round(USUAL_BET / rules.chip) * rules.chip, least), most)
    if faults := check_stake(bet, rules, "bet"):
        raise FaultyRound(faults)
    if not least <= bet <= most:
        raise FaultyRound([Fault(FaultKind.BET_OUTSIDE_LIMITS, ("bet",), {"least": least, "most": most})])

    def odd_bet_above(amount: Decimal) -> Decimal:
        # Games slip on whole numbers, as in `bet // 2`. So the bet is one, if the chips can make it.
        unit = rules.chip if 1 % rules.chip else Decimal(1)
        above = ((amount // unit + 1) // 2 * 2 + 1) * unit
        highest = ((most // unit - 1) // 2 * 2 + 1) * unit
        odd = min(above, highest)
        return odd if least <= odd <= most else most

    return {"usual": bet, "odd": odd_bet_above(bet), "large": odd_bet_above(max(bet, LARGE_BET * rules.chip))}
