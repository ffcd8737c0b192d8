"""A round as it was recorded: the cards as they lie on the table. The fields are those of a request.

Treat these values as immutable. They are not frozen only because that would triple the cost of building them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from operator import attrgetter

from tjueen.engine.record.faults import Path
from tjueen.engine.table.cards import Card, Cards
from tjueen.engine.table.money import max_insurance
from tjueen.engine.table.rules import STANDARD, Rules

Stakes = tuple[tuple[str, Decimal], ...]  # each side bet's name and stake


@dataclass(slots=True)
class RecordedCards:
    """The cards of a hand or of the dealer, and what the record claims that they were counted as."""

    cards: Cards = ()
    total: int | None = field(default=None, kw_only=True)
    blackjack: bool = field(default=False, kw_only=True)
    bust: bool = field(default=False, kw_only=True)

    @property
    def has_claim(self) -> bool:
        return bool(self.total or self.blackjack or self.bust)

    @property
    def claimed_total(self) -> int:
        """The total that the record claims, or 0 if it claims none."""
        if self.blackjack:
            return 21
        return self.total or 0


@dataclass(slots=True, unsafe_hash=True)
class Hand(RecordedCards):
    doubled: bool = False
    surrendered: bool = False
    stood: bool = False
    double_amount: Decimal | None = None
    cards_at_double: int | None = None
    cards_at_stand: int | None = None

    def with_cards(self, cards: Cards) -> "Hand":
        """Return the hand with other cards, and no claimed total. It is several times as fast as `replace`."""
        return Hand(
            cards,
            self.doubled,
            self.surrendered,
            self.stood,
            self.double_amount,
            self.cards_at_double,
            self.cards_at_stand,
        )


@dataclass(slots=True)
class Player:
    """One betting box: its stakes, its hands and what it was paid."""

    hands: tuple[Hand, ...] = (Hand(),)
    name: str | None = None
    bet: Decimal | None = None
    insurance: Decimal | None = None
    even_money: bool = False
    declined: bool = False  # said no to every offer
    paid_net: Decimal | None = None
    paid_returned: Decimal | None = None
    paid_outcome: str | None = None
    insured: bool = False  # took insurance, perhaps without saying how much
    side_bets: Stakes = ()
    dealt: Cards = ()  # the first two cards, which the hands no longer show after a resplit
    bankroll: Decimal | None = None
    dead: bool = False  # the box was called a misdeal
    # A result that the table agreed on, in place of hands.
    result: str | None = None
    net: Decimal | None = None

    def with_hands(self, hands: tuple[Hand, ...]) -> "Player":
        """Return the player with other hands. It is several times as fast as `replace`."""
        return Player(hands, *_all_but_hands(self))

    @property
    def was_paid(self) -> bool:
        """Whether the record says anything about what the player was paid."""
        return self.paid_net is not None or self.paid_returned is not None or self.paid_outcome is not None

    @property
    def has_agreed_result(self) -> bool:
        return self.result is not None or self.net is not None

    @property
    def has_dealt_cards(self) -> bool:
        """Whether the player has been dealt both of the first two cards."""
        return sum(len(hand.cards) for hand in self.hands) >= 2

    def played_after_peek(self, rules: Rules) -> bool:
        """Return whether the player did what only comes after the peek: hit, double, split or surrender late."""
        if self.dead:
            return False
        hand = self.hands[0]
        late_surrender = hand.surrendered and rules.surrender != "early"
        return len(self.hands) > 1 or len(hand.cards) > 2 or hand.doubled or late_surrender


_all_but_hands = attrgetter(*(one.name for one in fields(Player)[1:]))


def fill_in_insurance(players: tuple[Player, ...], rules: Rules) -> tuple[Player, ...]:
    """Return the players, with the largest allowed stake for each who insured without saying how much."""
    filled = []
    for player in players:
        if player.insured and player.insurance is None:
            most = max_insurance(player.bet, rules) if player.bet else rules.chip
            player = replace(player, insurance=most)
        filled.append(player)
    return tuple(filled)


@dataclass(slots=True)
class Dealer(RecordedCards):
    name: str | None = None
    no_blackjack: bool = False  # the hole card is not given, but is known to make no blackjack


@dataclass(slots=True)
class Round:
    rules: Rules = STANDARD
    dealer: Dealer | None = None
    players: tuple[Player, ...] = ()
    shoe: Cards = ()  # the next cards, top first

    @property
    def dealer_cards(self) -> Cards:
        return self.dealer.cards if self.dealer else ()

    @property
    def upcard(self) -> Card | None:
        return self.dealer.cards[0] if self.dealer and self.dealer.cards else None

    @property
    def cards_on_table(self) -> Cards:
        cards = self.dealer_cards
        for player in self.players:
            for hand in player.hands:
                cards += hand.cards
        return cards

    def holders(self) -> Iterator[tuple[Path, RecordedCards]]:
        """Yield the dealer and each hand, with its path."""
        if self.dealer:
            yield ("dealer",), self.dealer
        for seat, player in enumerate(self.players):
            for index, hand in enumerate(player.hands):
                yield ("players", seat, "hands", index), hand

    def as_players_see_it(self) -> "Round":
        """Return the round with only the dealer's upcard, and without the shoe."""
        return Round(self.rules, Dealer(self.dealer_cards[:1], self.dealer.name if self.dealer else None), self.players)
