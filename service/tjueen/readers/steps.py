"""The steps that pick and join a log's rows before they are read as rounds. Each takes rows and yields rows."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from tjueen.engine.rulings.audit.log import UnreadableRecord
from tjueen.engine.table.rules import MAX_HANDS
from tjueen.readers.cells import ForEach, is_empty
from tjueen.readers.errors import BadLog
from tjueen.readers.flags import Flags
from tjueen.readers.paths import look_up
from tjueen.schemas.document import quoted
from tjueen.wording.language import text

Cells = dict[str, Any]  # by the name of the column
Row = tuple[int, Cells]  # with its line in the file
Rows = Iterable[Row | UnreadableRecord]

_ZERO_DECIMALS = re.compile(r"(?<=[0-9])\.0+$")


def apply_steps(rows: Rows, flags: Flags) -> Rows:
    """Return the rows after the steps that the flags ask for. With seats, hands are joined within each record."""
    if flags.where:
        rows = keep_where(rows, flags.where, flags.seats)
    if flags.last_by:
        rows = join_neighbours(rows, flags.last_by, lambda group: group[-1])
    return join_hands(rows, flags) if flags.hands_by and not flags.seats else rows


def keep_where(rows: Rows, conditions: Sequence[tuple[str, str]], seats: str | None) -> Rows:
    """Yield the rows that have these values. A column that is named twice may have either.

    A path through the list of `seats` keeps only the seats that have the value.
    """
    allowed = {
        column: {comparable(value) for name, value in conditions if name == column} for column in dict(conditions)
    }
    found = False
    for row in rows:
        if kept := row if isinstance(row, UnreadableRecord) else _keep(row, allowed, seats):
            found = True
            yield kept
    if not found:
        values = quoted(" ".join(map("=".join, conditions)))
        raise BadLog(text("no record has {values}"), values=values)


def _keep(row: Row, allowed: dict[str, set[str]], seats: str | None) -> Row | None:
    line, cells = row
    for column, values in allowed.items():
        if seats and type(cells[column]) is ForEach and column.casefold().startswith(f"{seats}.".casefold()):
            path = column[len(seats) + 1 :]
            cells = cells | {seats: [seat for seat in cells[seats] if comparable(look_up(seat, path)) in values]}
            if not cells[seats]:
                return None
        elif comparable(cells[column]) not in values:
            return None
    return line, cells


def join_hands(rows: Rows, flags: Flags) -> Rows:
    """Yield one row for the neighbouring rows of each box, with a value for each hand in the player's columns."""
    by_hand = [column for column in flags.player_columns if column != flags.balance]

    def join(group: list[Row]) -> Row:
        # The dealer's cards and the balance may be written on every row, or only on one.
        line, first = group[0]
        latest = {column: value for _, cells in group for column, value in cells.items() if not is_empty(value)}
        return line, first | latest | {column: ForEach(cells[column] for _, cells in group) for column in by_hand}

    return join_neighbours(rows, flags.hands_by, join)


def join_neighbours(
    rows: Rows, columns: Sequence[str], join: Callable[[list[Row]], Row]
) -> Iterator[Row | UnreadableRecord]:
    """Yield what `join` makes of each run of rows that agree in the columns. Rows with nothing in them never agree."""
    group: list[Row] = []
    group_key = None
    for row in rows:
        if isinstance(row, UnreadableRecord):
            yield row
            continue
        key = [comparable(row[1][column]) for column in columns]
        if group and (key != group_key or not any(key)):
            yield join(group)
            group = []
        group[MAX_HANDS:], group_key = [row], key  # a long run keeps its last row, and enough to be refused as a split
    if group:
        yield join(group)


def comparable(value: Any) -> str:
    """Return a cell as text in which case, padding and a decimal zero make no difference."""
    return "" if is_empty(value) else _ZERO_DECIMALS.sub("", str(value).strip().casefold())
