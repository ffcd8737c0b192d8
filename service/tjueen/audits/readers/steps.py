"""The steps that pick and join a log's rows before they are read as rounds. Each takes rows and yields rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from tjueen.audits.log import UnreadableRecord
from tjueen.audits.readers.cells import ForEach, comparable, is_empty
from tjueen.audits.readers.errors import WrongFlags
from tjueen.audits.readers.flags import Flags
from tjueen.audits.readers.paths import look_up
from tjueen.engine.table.rules import MAX_HANDS
from tjueen.schemas.document import quoted
from tjueen.wording.language import OneOf, text

Cells = dict[str, Any]  # by the name of the column
Row = tuple[int, Cells]  # with its line in the file
Rows = Iterable[Row | UnreadableRecord]


def keep_where(rows: Rows, conditions: Sequence[tuple[str, str]], seats: str | None) -> Rows:
    """Yield the rows that have these values. A column that is named twice may have either.

    A path through the list of `seats` keeps only the seats that have the value. Raise `WrongFlags` at the end if a
    value was never found, as it is then likely to be mistyped.
    """
    allowed = {(column, comparable(value)): f"{column}={value}" for column, value in conditions}
    not_found = dict(allowed)

    def is_allowed(column: str, value: Any) -> bool:
        not_found.pop((column, comparable(value)), None)
        return (column, comparable(value)) in allowed

    for row in rows:
        if isinstance(row, UnreadableRecord):
            yield row
            continue
        (line, cells), is_kept = row, True
        for column in dict(conditions):
            if seats and type(cells[column]) is ForEach and column.casefold().startswith(f"{seats}.".casefold()):
                path = column[len(seats) + 1 :]
                cells[seats] = [seat for seat in cells[seats] if is_allowed(column, look_up(seat, path))]
                is_kept &= bool(cells[seats])
            else:
                is_kept &= is_allowed(column, cells[column])
        if is_kept:
            yield line, cells
    if not_found:
        raise WrongFlags(text("no record has {values}"), values=OneOf([quoted(one) for one in not_found.values()]))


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
        group[MAX_HANDS:] = [row]  # a long run keeps its last row, and enough to be refused as a split
        group_key = key
    if group:
        yield join(group)
