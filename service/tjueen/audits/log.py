"""The records of a log, as the readers make them and the audit takes them, and the errors in reading them."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from tjueen.engine.play.dealer import could_have_blackjack
from tjueen.engine.play.legality import peeks_under
from tjueen.engine.record.round import Dealer, Hand, Player, Round, fill_in_insurance
from tjueen.engine.remembered.unknown_cards import UNKNOWN
from tjueen.engine.table.cards import Cards
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import Rules
from tjueen.schemas.document import quoted
from tjueen.wording.language import FieldError, text

MAX_RECORD = 1024 * 1024  # characters
TOO_LONG = text("the record at line {line} is longer than 1 MiB")

Id = str | int | None


class Wallet(NamedTuple):
    """How one person's balance changed in a round, and the seats of that person's boxes."""

    seats: tuple[int, ...]
    change: Decimal


class Columns(NamedTuple):
    """What another program's log says beside the round, and what it has no column for."""

    outcomes: tuple[int | None, ...] = ()  # for each seat: 1 for a win, 0 for a push, -1 for a loss
    wallets: tuple[Wallet, ...] = ()
    shows_doubles: bool = True  # if not, a hand that drew may have doubled
    shows_actions: bool = True  # if not, a box may have surrendered or insured

    def outcome_of(self, seat: int) -> int | None:
        return self.outcomes[seat] if self.outcomes else None

    def has_wallet(self, seat: int) -> bool:
        return any(seat in wallet.seats for wallet in self.wallets)

    def with_all_moves_shown(self) -> "Columns":
        return Columns(self.outcomes, self.wallets)


class LoggedRound(NamedTuple):
    """A round as a log gives it, before it is known which rules apply."""

    line: int
    id: Id
    dealer: Dealer
    players: tuple[Player, ...]
    shoe: Cards = ()
    rules: StatedRules | None = None  # those that the round itself states
    columns: Columns | None = None  # None for our own rounds, which mean what they say

    @property
    def is_from_other_program(self) -> bool:
        return self.columns is not None

    @property
    def has_only_upcard(self) -> bool:
        """Whether nothing is known of the dealer's hand but its first card: no total, and no shoe to draw from."""
        if self.shoe or self.dealer.has_claim:
            return False
        return len(self.dealer.cards) == 1 or self.dealer.cards[1:] == (UNKNOWN,)

    @property
    def hands(self) -> list[Hand]:
        """The hands of all the players."""
        hands: list[Hand] = []
        for player in self.players:
            hands += player.hands
        return hands

    def hides_hole_card(self, rules: Rules) -> bool:
        """Return whether the log leaves out the dealer's hole card, and it is assumed to have made no blackjack."""
        if not self.has_only_upcard:
            return False
        upcard = self.dealer.cards[0]
        if self.is_from_other_program:  # many leave out a hole card that did not matter, peek or no peek
            return could_have_blackjack((upcard,))
        return peeks_under(upcard, rules)  # the round was played out, so the peek found no blackjack

    def to_round(self, rules: Rules) -> Round:
        """Return the round under these rules. Any that the round itself states take precedence."""
        dealer = self.dealer
        if self.rules:
            rules = self.rules.in_force(rules)
        if self.hides_hole_card(rules):
            dealer = replace(dealer, no_blackjack=True)
        return Round(rules, dealer, fill_in_insurance(self.players, rules), self.shoe)


class UnreadableRecord(NamedTuple):
    """A record that could not be read as a round, or that lacks what it takes to check it."""

    line: int
    id: Id
    column: str | None
    cause: Any  # the reader's error, which the engine only passes on, or the `Fault` that says what is lacking


Record = LoggedRound | UnreadableRecord


class ReadError(Exception):
    """`cause` holds the message, which is translated later."""

    def __init__(self, template: str, /, **facts: Any) -> None:
        self.cause = FieldError("unreadable", template, facts)


class BadValue(ReadError):
    """One record cannot be read. The others are still checked."""

    def as_record(self, line: int) -> UnreadableRecord:
        return UnreadableRecord(line, None, None, self.cause)


class BadLog(ReadError):
    """The file is damaged, or is no log. It gets no verdict."""


class WrongFlags(ReadError):
    """The flags name something that the log does not have."""


def bad_value(template: str, value: object, **facts: Any) -> BadValue:
    """Return the error for a value that cannot be read. The message quotes it as `{value}`."""
    return BadValue(template, value=quoted(str(value)), **facts)


def no_such_column(column: str, available: Iterable[str]) -> WrongFlags:
    template = text("the log has nothing called {column}. It has {columns}")
    return WrongFlags(template, column=quoted(column), columns=[quoted(name) for name in available])
