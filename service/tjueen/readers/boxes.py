"""Reads one record of another program's log as a round with one box.

The readers of CSV and JSON find the record's cells, and this module makes sense of them.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from tjueen.engine.record.round import Dealer, Hand, Player
from tjueen.engine.rulings.audit.log import Columns, Id, LoggedRound, UnreadableRecord
from tjueen.engine.table.cards import Cards
from tjueen.engine.table.rules import MAX_HANDS, MAX_STAKE
from tjueen.readers.actions import Choices, read_actions
from tjueen.readers.amounts import read_amount
from tjueen.readers.cards import CardReader, Numbers
from tjueen.readers.errors import BadValue, bad_value
from tjueen.readers.lists import as_lists
from tjueen.schemas.requests import MAX_ID
from tjueen.schemas.seats import MAX_CARDS
from tjueen.wording.language import text

DEFAULT_BET = Decimal(1)
OUTCOME_SIGNS = {"win": 1, "won": 1, "lose": -1, "loss": -1, "lost": -1, "push": 0, "tie": 0, "draw": 0}


class ColumnNames(NamedTuple):
    """The CSV column, or the JSON path, that holds each part of a box. Only cards may take several."""

    dealer: Sequence[str]
    hands: Sequence[str]
    bet: str | None = None
    net: str | None = None
    returned: str | None = None
    outcome: str | None = None
    actions: str | None = None
    stakes: str | None = None
    id: str | None = None

    @property
    def all(self) -> list[str]:
        others = self.bet, self.net, self.returned, self.outcome, self.actions, self.stakes, self.id
        return [*self.dealer, *self.hands, *filter(None, others)]


class BoxReader:
    """Reads the records of one log, and remembers what it had to assume."""

    def __init__(self, names: ColumnNames, numbers: Numbers) -> None:
        self.names, self._card_reader = names, CardReader(numbers)
        self._current_column = ""  # for an error to name
        self._dropped_noise = False

    def assumptions(self) -> list[str]:
        """Return the codes of what has been assumed so far, for the audit's notes."""
        names = self.names
        applies = {
            "no_bets": not names.bet and (names.net or names.returned),
            "no_actions": not (names.actions or names.stakes),
            "float_noise": self._dropped_noise,
        }
        return [code for code, applied in applies.items() if applied]

    def split_column_lists(self, exists: Callable[[str], bool]) -> None:
        """Take a name like "a,b,c" for the cards as three columns, unless a column `exists` with that very name."""

        def split(names: Sequence[str]) -> list[str]:
            return [part.strip() for name in names for part in ([name] if exists(name) else name.split(","))]

        self.names = self.names._replace(dealer=split(self.names.dealer), hands=split(self.names.hands))

    def read(self, line: int, cells: dict[str, Any]) -> LoggedRound | UnreadableRecord:
        """Return the round in a record's cells, which are keyed by column name, or why it cannot be read."""
        names = self.names
        id = _read_id(cells[names.id]) if names.id else None
        try:
            dealer = self._read_cards(names.dealer, cells, max_hands=1)[0]
            cards_by_hand = self._read_cards(names.hands, cells, max_hands=MAX_HANDS)
            bet = self._read_bet(self._cell(names.bet, cells)) if names.bet else DEFAULT_BET
            hands, insured = self._read_hands(cards_by_hand, bet, cells)
            net = self._read_amount(self._cell(names.net, cells)) if names.net else None
            returned = self._read_returned(self._cell(names.returned, cells)) if names.returned else None
            outcome = _read_outcome(self._cell(names.outcome, cells)) if names.outcome else None
        except BadValue as bad:
            return UnreadableRecord(line, id, self._current_column, bad.cause)
        player = Player(hands, bet=bet, paid_net=net, paid_returned=returned, insured=insured)
        shows_all = bool(names.actions)
        columns = Columns(
            () if outcome is None else (outcome,), (), shows_all or bool(names.stakes), shows_all, shows_all
        )
        return LoggedRound(line, id, Dealer(dealer), (player,), columns=columns)

    def _cell(self, column: str, cells: dict[str, Any]) -> Any:
        """Return a column's value, and remember the column in case the value turns out to be bad."""
        self._current_column = column
        return cells[column]

    def _read_cards(self, columns: Sequence[str], cells: dict[str, Any], max_hands: int) -> list[Cards]:
        """Return each hand's cards. One column may hold several hands, but several columns make one hand."""
        if len(columns) == 1:
            hands = self._card_reader.read_hands(self._cell(columns[0], cells))
        else:
            parts = (
                part
                for column in columns
                for part in self._card_reader.read_hands(self._cell(column, cells), single_card=True)
            )
            cards = sum(parts, ())
            hands = [cards] if cards else []
        if not hands:
            self._current_column = columns[0]
            raise BadValue(text("the cards are missing"))
        if len(hands) > max_hands:
            raise BadValue(
                text("this holds {count} hands, and can have at most {most}"), count=len(hands), most=max_hands
            )
        if max(map(len, hands)) > MAX_CARDS:
            raise BadValue(text("a hand can have at most {most} cards"), most=MAX_CARDS)
        return hands

    def _read_hands(
        self, cards_by_hand: list[Cards], bet: Decimal, cells: dict[str, Any]
    ) -> tuple[tuple[Hand, ...], bool]:
        """Return the hands, played as the actions or the stakes show, and whether the box took insurance."""
        if column := self.names.actions:
            choices, insured = read_actions(self._cell(column, cells), tuple(map(len, cards_by_hand)))
            return tuple(map(_hand_from_choices, cards_by_hand, choices)), insured
        if column := self.names.stakes:
            stakes = self._read_stakes(self._cell(column, cells), len(cards_by_hand))
            return tuple(
                _hand_from_stake(cards, stake, bet) for cards, stake in zip(cards_by_hand, stakes, strict=True)
            ), False
        return tuple(map(Hand, cards_by_hand)), False

    def _read_stakes(self, value: Any, hands: int) -> list[Decimal]:
        """Return one stake for each of the hands. Zeros are padding, and are skipped."""
        if hands == 1 and isinstance(value, str) and not value.lstrip().startswith(("[", "(")):
            items = [value]  # not read as a list, where a decimal comma would make two stakes of it
        else:
            items = [word for listed in as_lists(value) for item in listed for word in str(item).split()]
        stakes = [stake for stake in map(self._read_amount, items) if stake]
        if len(stakes) != hands:
            raise BadValue(
                text("the number of stakes is {stakes}, but the number of hands is {hands}"),
                stakes=len(stakes),
                hands=hands,
            )
        return stakes

    def _read_amount(self, value: Any) -> Decimal:
        if type(value) is list and value:  # one for each hand
            return sum(map(self._read_amount, value), Decimal(0))
        amount, noisy = read_amount(value)
        self._dropped_noise |= noisy
        return amount

    def _read_bet(self, value: Any) -> Decimal:
        if type(value) is list or not 0 < (bet := self._read_amount(value)) <= MAX_STAKE:
            raise bad_value(
                text("{value} is not a bet: write one amount, above 0 and at most {most}"), value, most=MAX_STAKE
            )
        return bet

    def _read_returned(self, value: Any) -> Decimal:
        if (amount := self._read_amount(value)) < 0:
            raise bad_value(
                text("{value} cannot be handed back: if this is the gain or loss, name it with --net"), value
            )
        return amount


def _hand_from_choices(cards: Cards, choices: Choices) -> Hand:
    at_double, surrendered, at_stand = choices
    return Hand(
        cards,
        doubled=at_double is not None,
        surrendered=surrendered,
        stood=at_stand is not None,
        cards_at_double=None if at_double == 2 else at_double,  # two cards go without saying
        cards_at_stand=at_stand,
    )


def _hand_from_stake(cards: Cards, stake: Decimal, bet: Decimal) -> Hand:
    """Return the hand. If its stake is more than the bet, it doubled for its last card."""
    if stake < bet:
        raise BadValue(text("a stake of {stake} is less than the bet of {bet}"), stake=stake, bet=bet)
    if stake == bet:
        return Hand(cards)
    return Hand(cards, doubled=True, double_amount=stake - bet, cards_at_double=max(len(cards) - 1, 2))


def _read_outcome(value: Any) -> int:
    """Return 1 for a win, 0 for a push and -1 for a loss."""
    if (sign := OUTCOME_SIGNS.get(str(value).strip().lower())) is None:
        template = text("{value} is not an outcome: write win, lose or push, or name an amount with --net")
        raise bad_value(template, value)
    return sign


def _read_id(value: Any) -> Id:
    """Return the value as an id that JSON can carry: a 64-bit integer, short valid text, or None."""
    if type(value) is int and abs(value) < 2**63:
        return value
    written = "" if value is None else str(value).strip()[:MAX_ID]
    return written.encode(errors="backslashreplace").decode() or None
