"""All that a wager may know of the two hands. The cards are left out, so that the odds can list every case.

These are built for every round, and not changed afterwards. Marking them frozen would triple the cost.
"""

from dataclasses import dataclass
from decimal import Decimal

from tjueen.engine.table.money import ZERO


@dataclass(slots=True, kw_only=True)
class FinalHand:
    """How a player's hand ended, and what rides on it."""

    total: int
    bet: Decimal
    split: bool
    blackjack: bool = False
    dealt_blackjack: bool = False  # whatever it did after
    charlie: bool = False
    bonus: str | None = None  # the best that it makes
    surrendered: bool = False
    even_money: bool = False
    dead: bool = False
    double_stake: Decimal = ZERO  # the added stake that plays
    free_bet: bool = False  # the house staked it
    free_double: bool = False

    @property
    def bust(self) -> bool:
        return self.total > 21

    @property
    def doubled(self) -> bool:
        return bool(self.double_stake)

    @property
    def free(self) -> Decimal:
        return self.bet * self.free_bet + self.double_stake * self.free_double


@dataclass(slots=True)
class DealerOutcome:
    """How the dealer ended."""

    total: int
    bust: bool
    blackjack: bool
    charlie: bool
    peeked: bool  # the upcard is one that the dealer peeks under
