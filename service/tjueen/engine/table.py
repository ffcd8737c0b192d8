"""A round as the referee sees it: after the remedies, with every hand counted.

These are built for every round and never changed. They are not marked frozen, which would triple the cost of that.
"""

from dataclasses import dataclass
from decimal import Decimal

from tjueen.engine.cards import Cards
from tjueen.engine.faults import Fault
from tjueen.engine.legality import Why
from tjueen.engine.round import Player, Round


@dataclass(slots=True)
class CountedHand:
    cards: Cards  # without void cards
    total: int
    soft: bool
    blackjack: bool
    charlie: bool
    surrendered: bool
    doubled: bool
    needs_card: bool
    double_stake: Decimal  # the added stake that plays

    @property
    def bust(self) -> bool:
        return self.total > 21

    @property
    def live(self) -> bool:
        """Whether the hand still has to be compared with the dealer's total."""
        return not (self.bust or self.surrendered or self.blackjack or self.charlie)

    @property
    def closed_by(self) -> Why | None:
        """What, apart from the cards and a stand, leaves the hand no choice."""
        if self.needs_card:
            return Why.NEEDS_CARD
        if self.surrendered:
            return Why.SURRENDERED
        return Why.DOUBLED if self.doubled else None


@dataclass(slots=True)
class Box:
    """One player's betting box."""

    player: Player
    hands: list[CountedHand]
    bet: Decimal  # a stand-in where the record has none, for asking whether a net would change
    insurance: Decimal  # the stake that plays
    even_money: bool


@dataclass(slots=True)
class DealerHand:
    cards: Cards  # without void cards, with those drawn
    total: int
    soft: bool
    blackjack: bool
    drawn: Cards = ()
    owes_card: bool = False

    @property
    def bust(self) -> bool:
        return self.total > 21


@dataclass(slots=True)
class Table:
    round: Round
    dealer: DealerHand
    boxes: list[Box]
    findings: list[Fault]  # in the order of play
    finished: bool
