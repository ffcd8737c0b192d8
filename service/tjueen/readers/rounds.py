"""Reads the rows of another program's log as rounds: the dealer, the box or the seats, and the running balance."""

from collections import Counter
from collections.abc import Hashable, Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from tjueen.engine.rulings.audit.log import Columns, Id, LoggedRound, UnreadableRecord
from tjueen.readers.boxes import CARDS_MISSING, Box, BoxReader
from tjueen.readers.cells import is_empty, parse_literal
from tjueen.readers.errors import BadValue, NoSuchColumn, bad_value
from tjueen.readers.flags import Flags
from tjueen.readers.logs import Log, Record
from tjueen.readers.paths import Paths, look_up
from tjueen.readers.steps import Cells, Rows, apply_steps, join_hands
from tjueen.schemas.requests import MAX_ID, MAX_PLAYERS
from tjueen.wording.language import text

NAME_KEYS = ("name", "player", "player_name", "player_id", "seat")  # what tells the seats in a list apart

Balances = dict[Hashable, Decimal]  # by seat


def fit_flags(flags: Flags, log: Log) -> Flags:
    """Return the flags with their lists of columns split. Raise NoSuchColumn if the log lacks what they name."""
    flags = flags.split_lists(lambda name: name.casefold() in map(str.casefold, log.columns))
    _require(flags.record_columns, log)
    if not (flags.dealer or flags.dealer_total) or not (flags.hands or flags.total):
        raise NoSuchColumn(None, log.columns)
    if seats := flags.seats:
        _require(flags.seat_columns, Paths(lambda: seats_in(log.rows([seats]), seats)))
    return flags


def _require(columns: list[str], place: Log | Paths) -> None:
    is_empty_json = isinstance(place, Paths) and not place.columns
    for column in columns:
        if not is_empty_json and not place.has(column):
            raise NoSuchColumn(column, place.columns)


class RoundReader:
    """Reads the rows of one log by its flags, and remembers what it had to assume."""

    def __init__(self, flags: Flags) -> None:
        self._flags, self._boxes = flags, BoxReader(flags)
        self._balances: Balances = {}

    def assumptions(self) -> list[str]:
        """Return the codes of what has been assumed so far, for the audit's notes."""
        flags = self._flags
        has_bets = flags.bet or (flags.stakes and flags.actions)
        applies = {
            "no_bets": not has_bets and (flags.net or flags.returned or flags.balance),
            "no_actions": not flags.actions,
            "float_noise": self._boxes.dropped_noise,
        }
        return [code for code, applied in applies.items() if applied]

    def read(self, rows: Rows) -> Iterator[Record]:
        """Yield a round, or why there is none, for each row that the steps leave."""
        flags, self._balances = self._flags, {}
        read_round = self._read_seats if flags.seats or flags.balance else self._read_one_box
        for row in apply_steps(rows, flags):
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

    def _read_one_box(self, line: int, id: Id, cells: Cells) -> LoggedRound:
        dealer = self._boxes.read_dealer(cells)
        player, sign, shows_doubles = self._boxes.read_box(cells)
        columns = _columns_of_one_box(sign, shows_doubles, bool(self._flags.actions))
        return LoggedRound(line, id, dealer, (player,), (), None, columns)

    def _read_seats(self, line: int, id: Id, cells: Cells) -> LoggedRound:
        flags, dealer = self._flags, self._boxes.read_dealer(cells)
        seats: dict[Hashable, Cells] = {None: cells}
        if flags.seats:
            seats = self._seat_cells(self._boxes.cell(flags.seats, cells))
        boxes = [self._boxes.read_box(one) for one in seats.values()]
        changes = self._follow_balances(flags.balance, seats, boxes) if flags.balance else ()
        players, signs, shows_doubles = zip(*boxes, strict=True)
        has_actions = bool(flags.actions)
        columns = Columns(signs if flags.outcome else (), changes, all(shows_doubles), has_actions, has_actions)
        return LoggedRound(line, id, dealer, players, columns=columns)

    def _seat_cells(self, value: Any) -> dict[Hashable, Cells]:
        """Return the cells of each box by its seat, leaving out the seats where nobody played."""
        flags, seats = self._flags, read_seats(value)
        keys = list(seats)
        rows: Rows = (
            (index, cells)
            for index, seat in enumerate(seats.values())
            if _has_played(cells := {path: look_up(seat, path) for path in flags.seat_columns}, flags)
        )
        if flags.hands_by:
            rows = join_hands(rows, flags)
        found = {keys[row[0]]: row[1] for row in rows if not isinstance(row, UnreadableRecord)}
        if not found:
            raise BadValue(CARDS_MISSING)
        if len(found) > MAX_PLAYERS:
            template = text("this holds {count} boxes, and can have at most {most}")
            raise BadValue(template, count=len(found), most=MAX_PLAYERS)
        return found

    def _follow_balances(
        self, column: str, seats: dict[Hashable, Cells], boxes: list[Box]
    ) -> tuple[Decimal | None, ...]:
        """Return how each seat's balance has changed. With no other amount, the changes are the nets instead."""
        before = self._balances
        self._balances = {key: self._boxes.read_amount(self._boxes.cell(column, one)) for key, one in seats.items()}
        changes = tuple(now - before[key] if key in before else None for key, now in self._balances.items())
        if self._flags.net or self._flags.returned:
            return changes
        for (player, *_), change in zip(boxes, changes, strict=True):
            player.paid_net = change
        return ()


@cache
def _columns_of_one_box(sign: int | None, shows_doubles: bool, has_actions: bool) -> Columns:
    return Columns(() if sign is None else (sign,), (), shows_doubles, has_actions, has_actions)


def _has_played(cells: Cells, flags: Flags) -> bool:
    """Return whether a seat has cards, or was paid without any."""
    columns = (*flags.hands, flags.total, flags.net, flags.returned)
    return any(not is_empty(cells[column]) and cells[column] not in (0, [[]]) for column in columns if column)


def read_seats(value: Any) -> dict[Hashable, dict[str, Any]]:
    """Return the seats in a list or an object, each by a key that is the same from round to round."""
    seats = parse_literal(value) if type(value) is str and not is_empty(value) else value
    if isinstance(seats, dict) and all(seat is None or isinstance(seat, dict) for seat in seats.values()):
        return {key: seat for key, seat in seats.items() if seat}
    if is_empty(seats):
        return {}
    if not isinstance(seats, list) or not all(seat is None or isinstance(seat, dict) for seat in seats):
        raise bad_value(text("{value} is not a list of seats, each in curly brackets"), value)
    found: dict[Hashable, dict[str, Any]] = {}
    seen = Counter[str]()
    for index, seat in enumerate(seats):
        if seat:
            # Where players come and go, a place in the list is not a seat.
            name = next((str(seat[key]) for key in NAME_KEYS if type(seat.get(key)) in (str, int)), None)
            seen[name or ""] += 1
            found[(name, seen[name]) if name else (index, len(seats))] = seat
    return found


def seats_in(rows: Rows, column: str) -> Iterator[dict[str, Any]]:
    """Yield every seat in this column of the rows, passing over what cannot be read."""
    for row in rows:
        try:
            yield from () if isinstance(row, UnreadableRecord) else read_seats(row[1][column]).values()
        except BadValue:
            continue


def _read_id(value: Any) -> Id:
    """Return the value as an id that JSON can carry: a 64-bit integer, short valid text, or None."""
    if type(value) is int and abs(value) < 2**63:
        return value
    written = "" if value is None else str(value).strip()[:MAX_ID]
    return written.encode(errors="backslashreplace").decode() or None
