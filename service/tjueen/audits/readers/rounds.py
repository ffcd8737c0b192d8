"""Reads the rows of another program's log as rounds: the dealer, the box or the seats, and the running balance."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache
from itertools import starmap
from typing import Any, NamedTuple

from tjueen.audits.log import (
    BadValue,
    Columns,
    Id,
    LoggedRound,
    Record,
    UnreadableRecord,
    Wallet,
    bad_value,
    no_such_column,
)
from tjueen.audits.readers.boxes import CARDS_MISSING, BoxReader
from tjueen.audits.readers.cells import comparable, is_empty, parse_literal
from tjueen.audits.readers.files import Log
from tjueen.audits.readers.flags import Flags
from tjueen.audits.readers.json_logs import JsonLog
from tjueen.audits.readers.own import read_own_round
from tjueen.audits.readers.paths import Paths, look_up
from tjueen.audits.readers.steps import Cells, Row, Rows, join_hands, join_neighbours, keep_where
from tjueen.engine.record.round import Player
from tjueen.schemas.requests import MAX_ID, MAX_PLAYERS
from tjueen.wording.language import text

NAME_KEYS = ("name", "player", "player_name", "player_id", "seat")  # what tells the people in the seats apart
PADDING: tuple[Any, ...] = (0, [[]])  # what a log may write as the amounts or hands of an empty seat


class Seat(NamedTuple):
    person: Hashable  # who is the same from round to round
    cells: Cells


class RoundReader:
    """Reads one log by its flags, and keeps account of what it leaves out. It raises `WrongFlags` if they do not fit.

    With no flags for the cards, the records are read as our own rounds.
    """

    def __init__(self, log: Log, flags: Flags) -> None:
        flags = flags.split_lists(exists=lambda name: name in log.columns)
        self.log = log
        self.flags = flags
        self.passed_over = 0
        self._boxes = BoxReader(flags)
        self._balances: dict[Hashable, Decimal] = {}  # by person, after the last round
        _require(flags.record_columns, log)
        self._seat_paths = Paths(self._all_seats)
        _require(flags.seat_columns, self._seat_paths)
        # Where rows of several people take turns, each has a balance of their own.
        self._name_column = ["name"] if flags.balance and not flags.seats and log.has("name") else []

    def _all_seats(self) -> Iterator[Cells]:
        if self.flags.seats:
            yield from seats_in(self.log.rows([self.flags.seats]), self.flags.seats)

    def assumptions(self) -> list[str]:
        """Return the codes of what has been assumed so far, for the audit's notes."""
        flags = self.flags
        has_bets = flags.bet or (flags.stakes and flags.actions)
        has_amounts = flags.net or flags.returned or flags.balance
        applies = {
            "no_bets": has_amounts and not has_bets,
            "no_actions": has_amounts and not flags.actions,
            "float_noise": self._boxes.dropped_noise,
        }
        return [code for code, applied in applies.items() if applied]

    def unread_columns(self) -> list[str]:
        """Return the columns, of those seen so far, that no flag names."""
        flags = self.flags
        unread = list(self.log.around.columns) if isinstance(self.log, JsonLog) else []
        if flags.names_both_sides:
            unread += _unread(self.log, flags.record_columns)
        return unread + [f"{flags.seats}.{path}" for path in _unread(self._seat_paths, flags.seat_columns)]

    def records(self) -> Iterator[Record]:
        """Yield a round, or why there is none, for each row that the steps leave."""
        if isinstance(self.log, JsonLog) and not self.flags.names_both_sides:
            return starmap(read_own_round, self.log.texts())
        return self._read_rows()

    def _read_rows(self) -> Iterator[Record]:
        """Yield the record in each row, starting afresh on the balances and the count of rows passed over."""
        self._balances = {}
        self.passed_over = 0
        for row in self._rows():
            record = row if isinstance(row, UnreadableRecord) else self._read_row(row)
            if isinstance(record, UnreadableRecord):
                self._balances = {}  # the next change would be that of two rounds
            yield record

    def _read_row(self, row: Row) -> Record:
        flags = self.flags
        id = _read_id(row.cells[flags.id]) if flags.id else None
        try:
            dealer = self._boxes.read_dealer(row.cells)
            if flags.seats or flags.balance:
                players, columns = self._read_players(row.cells)
            else:  # the usual case, and much quicker
                box = self._boxes.read_box(row.cells)
                players = (box.player,)
                columns = _columns_of_one_box(box.outcome, box.shows_doubles, bool(flags.actions))
        except BadValue as bad:
            return UnreadableRecord(row.line, id, self._boxes.column, bad.cause)
        shoe, own_rules = (), None  # given by position, which is quicker
        return LoggedRound(row.line, id, dealer, players, shoe, own_rules, columns)

    def _rows(self) -> Rows:
        """Return the rows that --where and --last-by keep, joined into boxes by --hands-by unless the log has seats."""
        flags = self.flags
        rows = self.log.rows(flags.record_columns + self._name_column)
        if flags.where or flags.last_by:
            # Each row is counted on its way in and taken off on its way out, which leaves those that were dropped.
            rows = self._add_to_passed_over(rows, 1)
            rows = keep_where(rows, flags.where, flags.seats)
            rows = join_neighbours(rows, flags.last_by, join=lambda group: group[-1])
            rows = self._add_to_passed_over(rows, -1)
        if flags.hands_by and not flags.seats:
            rows = join_hands(rows, flags)
        return rows

    def _add_to_passed_over(self, rows: Rows, step: int) -> Rows:
        """Yield the rows as they are, and add `step` to `passed_over` for each."""
        for row in rows:
            self.passed_over += step
            yield row

    def _read_players(self, cells: Cells) -> tuple[tuple[Player, ...], Columns]:
        """Return the players of a record that has seats or a balance, and what else it says of them."""
        flags = self.flags
        if flags.seats:
            seats = self._seats_in_play(self._boxes.cell(flags.seats, cells))
        else:
            seats = [Seat(comparable(cells.get("name")), cells)]
        boxes = [self._boxes.read_box(seat.cells) for seat in seats]
        players = tuple(box.player for box in boxes)
        wallets = self._follow_balances(flags.balance, seats, players) if flags.balance else []
        return players, Columns(
            outcomes=tuple(box.outcome for box in boxes) if flags.outcome else (),
            wallets=tuple(wallets),
            shows_doubles=all(box.shows_doubles for box in boxes),
            shows_actions=bool(flags.actions),
        )

    def _seats_in_play(self, value: Any) -> list[Seat]:
        """Return the cells of each box, leaving out the seats where nobody played."""
        flags = self.flags
        seats = _read_seats(value)
        played = []  # as rows, so that they can be joined. A seat's index stands for the line.
        for index, seat in enumerate(seats):
            self._seat_paths.note(seat.cells)
            cells = {path: look_up(seat.cells, path) for path in flags.seat_columns}
            if _has_played(cells, flags):
                played.append(Row(index, cells))
        rows = join_hands(played, flags) if flags.hands_by else played
        found = [Seat(seats[row.line].person, row.cells) for row in rows if isinstance(row, Row)]
        if not found:
            raise BadValue(CARDS_MISSING)
        if len(found) > MAX_PLAYERS:
            template = text("this holds {count} boxes, and can have at most {most}")
            raise BadValue(template, count=len(found), most=MAX_PLAYERS)
        return found

    def _follow_balances(self, column: str, seats: list[Seat], players: tuple[Player, ...]) -> list[Wallet]:
        """Return how each person's balance has changed since the last round, and remember the new balances.

        If a person has one box and the log gives it no amount, the change is set as its `paid_net`, and not returned.
        """
        balances = {}
        seats_of = defaultdict(list)
        for index, seat in enumerate(seats):
            balances[seat.person] = self._boxes.read_amount(self._boxes.cell(column, seat.cells))
            seats_of[seat.person].append(index)
        wallets = []
        for person, balance in balances.items():
            if person not in self._balances:
                continue
            wallet = Wallet(tuple(seats_of[person]), change=balance - self._balances[person])
            player = players[wallet.seats[0]]
            if player.was_paid or len(wallet.seats) > 1:
                wallets.append(wallet)
            else:
                player.paid_net = wallet.change
        if self.flags.seats:  # whoever sat this round out may have bought chips meanwhile
            self._balances.clear()
        self._balances.update(balances)
        return wallets


def _require(columns: list[str], place: Log | Paths) -> None:
    """Raise `WrongFlags` if the log or its seats lack one of the columns, unless they have none at all."""
    for column in columns:
        if place.columns and not place.has(column):
            raise no_such_column(column, place.columns)


def _unread(place: Log | Paths, read: list[str]) -> list[str]:
    """Return the columns of a log, or of its seats, that are not among those `read`."""
    names = [comparable(column) for column in read]
    if not isinstance(place, Paths):
        return [column for column in place.columns if comparable(column) not in names]
    unread = []
    for path in place.columns:
        is_within_read_path = any(f"{comparable(path)}.".startswith(f"{name}.") for name in names)
        is_parent = any(other.startswith(f"{path}.") for other in place.columns)  # listed where it was empty
        if not (is_within_read_path or is_parent):
            unread.append(path)
    return unread


@cache
def _columns_of_one_box(outcome: int | None, shows_doubles: bool, shows_actions: bool) -> Columns:
    """Return the `Columns` of a round with one box and no balance. There are few, so the rounds share them."""
    outcomes = () if outcome is None else (outcome,)
    return Columns(outcomes, shows_doubles=shows_doubles, shows_actions=shows_actions)


def _has_played(cells: Cells, flags: Flags) -> bool:
    """Return whether a seat has cards, or was paid without any."""
    for column in (*flags.hands, flags.total, flags.net, flags.returned):
        if column and not is_empty(cells[column]) and cells[column] not in PADDING:
            return True
    return False


def _read_seats(value: Any) -> list[Seat]:
    """Return the seats in a list or an object. A seat's person is its name, or else its key or its place."""
    seats = parse_literal(value) if type(value) is str and not is_empty(value) else value
    if is_empty(seats):
        return []
    if isinstance(seats, list):  # where players come and go, a place means nothing in a list of another length
        seats = {(index, len(seats)): seat for index, seat in enumerate(seats)}
    if not isinstance(seats, dict) or not all(isinstance(seat, dict | None) for seat in seats.values()):
        raise bad_value(text("{value} is not a list of seats, each in curly brackets"), value)
    return [Seat(_name_in(cells) or place, cells) for place, cells in seats.items() if cells]


def _name_in(seat: Cells) -> str | None:
    for key in NAME_KEYS:
        if type(seat.get(key)) in (str, int):
            return comparable(seat[key])
    return None


def seats_in(rows: Rows, column: str) -> Iterator[Cells]:
    """Yield every seat in this column of the rows, passing over what cannot be read."""
    for row in rows:
        if isinstance(row, Row):
            with suppress(BadValue):
                yield from (seat.cells for seat in _read_seats(row.cells[column]))


def _read_id(value: Any) -> Id:
    """Return the value as an id that JSON can carry: a 64-bit integer, short valid text, or None."""
    if type(value) is int and abs(value) < 2**63:
        return value
    written = "" if value is None else str(value).strip()[:MAX_ID]
    return written.encode(errors="backslashreplace").decode() or None
