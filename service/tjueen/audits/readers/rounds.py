"""Reads the rows of another program's log as rounds: the dealer, the box or the seats, and the running balance."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache
from itertools import starmap
from typing import Any

from tjueen.audits.log import Columns, Id, LoggedRound, Record, UnreadableRecord, Wallet
from tjueen.audits.readers.boxes import CARDS_MISSING, Box, BoxReader
from tjueen.audits.readers.cells import comparable, is_empty, parse_literal
from tjueen.audits.readers.errors import BadValue, bad_value, no_such_column
from tjueen.audits.readers.files import Log
from tjueen.audits.readers.flags import Flags
from tjueen.audits.readers.json_logs import JsonLog
from tjueen.audits.readers.own import read_own_round
from tjueen.audits.readers.paths import Paths, look_up
from tjueen.audits.readers.steps import Cells, Rows, join_hands, join_neighbours, keep_where
from tjueen.schemas.requests import MAX_ID, MAX_PLAYERS
from tjueen.wording.language import text

NAME_KEYS = ("name", "player", "player_name", "player_id", "seat")  # what tells the people in the seats apart

Seats = list[tuple[Hashable, Cells]]  # each with its person, who is the same from round to round


class RoundReader:
    """Reads one log by its flags, and keeps account of what it leaves out. It raises `WrongFlags` if they do not fit.

    With no flags for the cards, the records are read as our own rounds.
    """

    def __init__(self, log: Log, flags: Flags) -> None:
        self.log = log
        self.flags = flags = flags.split_lists(lambda name: name in log.columns)
        self._boxes = BoxReader(flags)
        _require(flags.record_columns, log)
        self._seat_paths = Paths(lambda: seats_in(log.rows([flags.seats]), flags.seats) if flags.seats else ())
        _require(flags.seat_columns, self._seat_paths)
        # Where rows of several people take turns, each has a balance of their own.
        self._name_column = ["name"] if flags.balance and not flags.seats and log.has("name") else []
        self._balances: dict[Hashable, Decimal] = {}
        self.passed_over = 0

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
        flags, self._balances, self.passed_over = self.flags, {}, 0
        read_round = self._read_seats if flags.seats or flags.balance else self._read_one_box
        for row in self._rows():
            if isinstance(row, UnreadableRecord):
                record: Record = row
            else:
                line, cells = row
                id = _read_id(cells[flags.id]) if flags.id else None
                try:
                    yield read_round(line, id, cells)
                    continue
                except BadValue as bad:
                    record = UnreadableRecord(line, id, self._boxes.column, bad.cause)
            self._balances = {}  # the next change would be that of two rounds
            yield record

    def _rows(self) -> Rows:
        """Return the rows after the steps that the flags ask for. With seats, hands are joined within each record."""
        flags = self.flags
        rows = self.log.rows(flags.record_columns + self._name_column)
        if flags.where or flags.last_by:
            rows = self._count(rows, 1)
            rows = keep_where(rows, flags.where, flags.seats)
            rows = join_neighbours(rows, flags.last_by, lambda group: group[-1])
            rows = self._count(rows, -1)
        return join_hands(rows, flags) if flags.hands_by and not flags.seats else rows

    def _count(self, rows: Rows, step: int) -> Rows:
        """Pass the rows on. Those that go into the steps and never come out are the ones `passed_over`."""
        for row in rows:
            self.passed_over += step
            yield row

    def _read_one_box(self, line: int, id: Id, cells: Cells) -> LoggedRound:
        dealer = self._boxes.read_dealer(cells)
        player, sign, shows_doubles = self._boxes.read_box(cells)
        columns = _columns_of_one_box(sign, shows_doubles, bool(self.flags.actions))
        return LoggedRound(line, id, dealer, (player,), (), None, columns)

    def _read_seats(self, line: int, id: Id, cells: Cells) -> LoggedRound:
        flags, dealer = self.flags, self._boxes.read_dealer(cells)
        seats: Seats = [(comparable(cells.get("name")), cells)]
        if flags.seats:
            seats = self._seats_in_play(self._boxes.cell(flags.seats, cells))
        boxes = [self._boxes.read_box(one) for _, one in seats]
        wallets = self._follow_balances(flags.balance, seats, boxes) if flags.balance else []
        players, signs, shows_doubles = zip(*boxes, strict=True)
        columns = Columns(signs if flags.outcome else (), tuple(wallets), all(shows_doubles), bool(flags.actions))
        return LoggedRound(line, id, dealer, players, columns=columns)

    def _seats_in_play(self, value: Any) -> Seats:
        """Return the cells of each box, leaving out the seats where nobody played."""
        flags, seats = self.flags, _read_seats(value)
        played = []
        for index, (_, seat) in enumerate(seats):
            self._seat_paths.note(seat)
            cells = {path: look_up(seat, path) for path in flags.seat_columns}
            if _has_played(cells, flags):
                played.append((index, cells))
        rows = join_hands(played, flags) if flags.hands_by else played
        found = [(seats[row[0]][0], row[1]) for row in rows if not isinstance(row, UnreadableRecord)]
        if not found:
            raise BadValue(CARDS_MISSING)
        if len(found) > MAX_PLAYERS:
            template = text("this holds {count} boxes, and can have at most {most}")
            raise BadValue(template, count=len(found), most=MAX_PLAYERS)
        return found

    def _follow_balances(self, column: str, seats: Seats, boxes: list[Box]) -> list[Wallet]:
        """Return how each person's balance has changed. For one box with no other amount, that is its net instead."""
        before, now, held = self._balances, {}, defaultdict(list)
        for seat, (person, cells) in enumerate(seats):
            now[person] = self._boxes.read_amount(self._boxes.cell(column, cells))
            held[person].append(seat)
        wallets = []
        for person in (person for person in now if person in before):
            wallet = Wallet(tuple(held[person]), now[person] - before[person])
            player, _, _ = boxes[wallet.seats[0]]
            if player.was_paid or len(wallet.seats) > 1:
                wallets.append(wallet)
            else:
                player.paid_net = wallet.change
        if self.flags.seats:  # whoever sat this round out may have bought chips meanwhile
            before.clear()
        before.update(now)
        return wallets


def _require(columns: list[str], place: Log | Paths) -> None:
    for column in columns:
        if place.columns and not place.has(column):
            raise no_such_column(column, place.columns)


def _unread(place: Log | Paths, read: list[str]) -> list[str]:
    if not isinstance(place, Paths):
        return [name for name in place.columns if comparable(name) not in map(comparable, read)]
    # A path is read along with all that lies under it. One that led on to others was only empty somewhere.
    starts = tuple(f"{comparable(path)}." for path in read)
    unread = [path for path in place.columns if not f"{comparable(path)}.".startswith(starts)]
    return [path for path in unread if not any(other.startswith(f"{path}.") for other in place.columns)]


@cache
def _columns_of_one_box(sign: int | None, shows_doubles: bool, has_actions: bool) -> Columns:
    return Columns(() if sign is None else (sign,), (), shows_doubles, has_actions)


def _has_played(cells: Cells, flags: Flags) -> bool:
    """Return whether a seat has cards, or was paid without any."""
    columns = (*flags.hands, flags.total, flags.net, flags.returned)
    return any(not is_empty(cells[column]) and cells[column] not in (0, [[]]) for column in columns if column)


def _read_seats(value: Any) -> Seats:
    """Return the seats in a list or an object. A seat's person is its name, or else its key or its place."""
    seats = parse_literal(value) if type(value) is str and not is_empty(value) else value
    if is_empty(seats):
        return []
    if isinstance(seats, list):  # where players come and go, a place means nothing in a list of another length
        seats = {(index, len(seats)): seat for index, seat in enumerate(seats)}
    if not isinstance(seats, dict) or not all(seat is None or isinstance(seat, dict) for seat in seats.values()):
        raise bad_value(text("{value} is not a list of seats, each in curly brackets"), value)
    return [(_name_in(seat) or place, seat) for place, seat in seats.items() if seat]


def _name_in(seat: Cells) -> str | None:
    return next((comparable(seat[key]) for key in NAME_KEYS if type(seat.get(key)) in (str, int)), None)


def seats_in(rows: Rows, column: str) -> Iterator[dict[str, Any]]:
    """Yield every seat in this column of the rows, passing over what cannot be read."""
    for row in rows:
        if not isinstance(row, UnreadableRecord):
            with suppress(BadValue):
                yield from (seat for _, seat in _read_seats(row[1][column]))


def _read_id(value: Any) -> Id:
    """Return the value as an id that JSON can carry: a 64-bit integer, short valid text, or None."""
    if type(value) is int and abs(value) < 2**63:
        return value
    written = "" if value is None else str(value).strip()[:MAX_ID]
    return written.encode(errors="backslashreplace").decode() or None
