"""The schemas of a hand, a box and the dealer. Each has variants, since the requests require different fields."""

from typing import Any, ClassVar

from tjueen.engine.record.round import Dealer, Hand, Player, Stakes
from tjueen.engine.table.money import MAX_AMOUNT
from tjueen.engine.table.rules import MAX_HANDS, MAX_STAKE
from tjueen.engine.wagers.side_bets import SIDE_BETS
from tjueen.schemas.cards import CardsField
from tjueen.schemas.fields import (
    AmountField,
    FlagField,
    ListField,
    NameField,
    NestedField,
    WholeNumberField,
)
from tjueen.schemas.strict import StrictSchema
from tjueen.wording.language import text
from tjueen.wording.side_bets import TITLES

MAX_CARDS = 30
MAX_TOTAL = 99
BY_TOTAL = {"cards": ("total", "blackjack", "bust")}  # any of these may be sent in place of `cards`


def _dealer_cards(least: int) -> ListField:
    description = "The upcard first, then the others in the order drawn. Leave out a hole card that is not known."
    return CardsField(description, least, MAX_CARDS, required=least > 0)


def _hands(least: int) -> ListField:
    description = "One hand, or the split hands in the order played. A split hand starts with its card of the pair."
    return ListField(
        description, NestedField("One hand.", HandSchema()), least, MAX_HANDS, text("hands"), required=least > 0
    )


def _bet(*, required: bool) -> AmountField:
    return AmountField("The original bet, in whole chips.", 0, MAX_STAKE, above=True, required=required)


def _total() -> WholeNumberField:
    return WholeNumberField(
        "The total as it was counted at the table. Give it when `cards` is left out, or has a `?`.", 1, MAX_TOTAL
    )


def _blackjack() -> FlagField:
    return FlagField("The hand was counted as a blackjack at the table. This implies a `total` of 21.")


def _bust() -> FlagField:
    return FlagField("The hand was bust, and nobody remembers its total. Give it in place of `total`.")


class HandSchema(StrictSchema):
    """A hand as it lies on the table. A flag that is false is the same as one left out."""

    cards = CardsField("The cards, in the order dealt.", 0, MAX_CARDS, required=True)
    doubled = FlagField("The hand doubled.")
    surrendered = FlagField("The hand surrendered.")
    stood = FlagField("The hand stood.")
    double_amount = AmountField("The stake that the double added; the bet if absent.", 0, MAX_STAKE, above=True)
    cards_at_double = WholeNumberField("How many cards the hand held when it doubled; 2 if absent.", 2, MAX_CARDS)
    cards_at_stand = WholeNumberField(
        "How many cards the hand held when it stood or surrendered. Later ones are void.", 2, MAX_CARDS
    )
    total = _total()
    blackjack = _blackjack()
    bust = _bust()
    replaced_by = BY_TOTAL

    def make(self, values: dict[str, Any]) -> Hand:
        return Hand(**values)


class DealerSchema(StrictSchema):
    """The dealer, who may have no cards yet."""

    name = NameField("The dealer's name, in any script.")
    cards = _dealer_cards(0)
    total = _total()
    blackjack = _blackjack()
    bust = _bust()
    no_blackjack = FlagField("Set it when the dealer peeked and found no blackjack, and you do not know the hole card.")

    def make(self, values: dict[str, Any]) -> Dealer:
        return Dealer(**values)


class DealerWithUpcardSchema(DealerSchema):
    """The dealer, with at least the upcard or the total."""

    cards = _dealer_cards(1)
    replaced_by = BY_TOTAL


class SideBetsSchema(StrictSchema):
    """The stake on each side bet, in whole chips. `GET /presets` lists what they usually pay."""

    class Meta:
        include = {  # noqa: RUF012
            name: AmountField(f"The stake on {TITLES[name]}.", 0, MAX_STAKE, above=True) for name in SIDE_BETS
        }

    def make(self, values: dict[str, Any]) -> Stakes:
        return tuple((name, values[name]) for name in SIDE_BETS if name in values)


class PlayerSchema(StrictSchema):
    """A betting box, whose bet need not be known."""

    name = NameField("The player's name, in any script.")
    bet = _bet(required=False)
    insurance = AmountField("The insurance stake. 0 declines insurance and even money.", 0, MAX_STAKE)
    insured = FlagField("The player took insurance. The stake is `insurance`, or else the most that the bet allows.")
    even_money = FlagField("The player took even money on a dealt blackjack.")
    declined = FlagField("The player said no to every offer still open.")
    hands = _hands(1)
    side_bets = NestedField("The side bets.", SideBetsSchema())
    dealt = CardsField(
        "The two cards that were first dealt. Side bets need them when the player split more than once.", 2, 2
    )
    bankroll = AmountField("What the player had before staking anything in this round.", 0, MAX_AMOUNT)
    dead = FlagField("The box was called dead: its cards do not count, and all its stakes go back.")
    only_for: ClassVar = {
        "paid_net": ("dispute", "audit"),
        "paid_returned": ("dispute", "audit"),
        "paid_outcome": ("dispute", "audit"),
        "result": ("tally",),
        "net": ("tally",),
    }

    def make(self, values: dict[str, Any]) -> Player:
        return Player(**values)


class BettingPlayerSchema(PlayerSchema):
    """A betting box with its bet."""

    bet = _bet(required=True)


class SeatedPlayerSchema(BettingPlayerSchema):
    """A betting box in a game, which has no `hands` before the deal."""

    hands = _hands(0)

    def make(self, values: dict[str, Any]) -> Player:
        return Player(**{**values, "hands": values.get("hands") or (Hand(),)})
