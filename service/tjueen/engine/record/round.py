"""A round as it was recorded: the cards as they lie on the table.

These are never changed. Marking them frozen would triple the cost of building them, and tuples are slow to read.
"""

from dataclasses import dataclass, field, replace
from decimal import Decimal

from tjueen.engine.table.cards import Card, Cards
from tjueen.engine.table.money import max_insurance
from tjueen.engine.table.rules import STANDARD, Rules

Stakes = tuple[tuple[str, Decimal], ...]  # by name


@dataclass(slots=True)
class RecordedCards:
    """Somebody's cards, and what the table counted them as."""

    cards: Cards = ()
    total: int | None = field(default=None, kw_only=True)
    blackjack: bool = field(default=False, kw_only=True)

    @property
    def claimed_total(self) -> int:
        """The total that the table counted, or 0."""
        return 21 if self.blackjack else self.total or 0


@dataclass(slots=True)
class Hand(RecordedCards):
    doubled: bool = False
    surrendered: bool = False
    stood: bool = False
    double_amount: Decimal | None = None
    cards_at_double: int | None = None
    cards_at_stand: int | None = None


@dataclass(slots=True)
class Player:
    hands: tuple[Hand, ...] = (Hand(),)
    name: str | None = None
    bet: Decimal | None = None
    insurance: Decimal | None = None
    even_money: bool = False
    declined: bool = False
    paid_net: Decimal | None = None
    paid_returned: Decimal | None = None
    paid_outcome: str | None = None
    insured: bool = False
    side_bets: Stakes = ()
    dealt: Cards = ()
    bankroll: Decimal | None = None
    dead: bool = False
    # A result that the table agreed on, in place of hands.
    result: str | None = None
    net: Decimal | None = None

    @property
    def was_paid(self) -> bool:
        return self.paid_net is not None or self.paid_returned is not None or self.paid_outcome is not None

    @property
    def has_agreed_result(self) -> bool:
        return self.result is not None or self.net is not None

    @property
    def has_dealt_cards(self) -> bool:
        return sum(len(hand.cards) for hand in self.hands) >= 2

    def played_after_peek(self, rules: Rules) -> bool:
        """Whether the record has a hit, a double, a split or a late surrender."""
        if self.dead:
            return False
        hand = self.hands[0]
        late_surrender = hand.surrendered and rules.surrender != "early"
        return len(self.hands) > 1 or len(hand.cards) > 2 or hand.doubled or late_surrender


def fill_in_insurance(players: tuple[Player, ...], rules: Rules) -> tuple[Player, ...]:
    """Whoever insured, and did not say for how much, took the most that the rules allow."""
    for seat, player in enumerate(players):
        if player.insured and player.insurance is None:
            most = max_insurance(player.bet, rules) if player.bet else rules.chip
            players = (*players[:seat], replace(player, insurance=most), *players[seat + 1 :])
    return players


@dataclass(slots=True)
class Dealer(RecordedCards):
    name: str | None = None
    no_blackjack: bool = False


@dataclass(slots=True)
class Round:
    rules: Rules = STANDARD
    dealer: Dealer | None = None
    players: tuple[Player, ...] = ()
    shoe: Cards = ()

    @property
    def dealer_cards(self) -> Cards:
        return self.dealer.cards if self.dealer else ()

    @property
    def upcard(self) -> Card | None:
        return self.dealer.cards[0] if self.dealer and self.dealer.cards else None

    @property
    def cards_on_table(self) -> Cards:
        return self.dealer_cards + tuple(
            card for player in self.players for hand in player.hands for card in hand.cards
        )

    def with_dealer_cards(self, cards: Cards) -> "Round":
        return replace(self, dealer=Dealer(cards, self.dealer.name if self.dealer else None))

    def as_players_see_it(self) -> "Round":
        """The round without the hole card, whatever followed it, and the shoe."""
        return replace(self.with_dealer_cards(self.dealer_cards[:1]), shoe=())
