"""The two final hands, as `pay` sees them. The cards are left out, so that the odds can list every case.

Treat these values as immutable. They are not frozen only because that would triple the cost of building them.
"""

from dataclasses import dataclass
from decimal import Decimal

from tjueen.engine.table.money import ZERO


@dataclass(slots=True, kw_only=True)
class FinalHand:
    """How a player's hand ended, and what is staked on it."""

    total: int
    bet: Decimal
    split: bool
    blackjack: bool = False  # it counts as one in the end, which a split hand may too
    dealt_blackjack: bool = False  # its first two cards were a blackjack, even if it went on to draw
    charlie: bool = False
    bonus: str | None = None  # the best-paying one that it earns
    surrendered: bool = False
    even_money: bool = False
    dead: bool = False
    double_stake: Decimal = ZERO  # what a double added, after any remedy
    free_bet: bool = False  # the house put up the bet, on a free split
    free_double: bool = False

    @property
    def bust(self) -> bool:
        return self.total > 21

    @property
    def doubled(self) -> bool:
        return bool(self.double_stake)

    @property
    def free(self) -> Decimal:
        """The amount that the house staked on the hand."""
        free = self.bet if self.free_bet else ZERO
        if self.free_double:
            free += self.double_stake
        return free


@dataclass(slots=True)
class DealerOutcome:
    """How the dealer's hand ended."""

    total: int
    bust: bool
    blackjack: bool
    charlie: bool
    peeked: bool  # the upcard is one that the dealer peeks under
