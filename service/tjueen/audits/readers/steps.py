"""The steps that pick and join a log's rows before they are read as rounds. Each takes rows and yields rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tjueen.audits.log import UnreadableRecord, WrongFlags
from tjueen.audits.readers.cells import ForEach, comparable, is_empty
from tjueen.audits.readers.flags import Flags
from tjueen.audits.readers.paths import look_up
from tjueen.engine.table.rules import MAX_HANDS
from tjueen.schemas.document import quoted
from tjueen.wording.language import OneOf, text

Cells = dict[str, Any]  # by the name of the column


@dataclass(slots=True)
class Row:
    line: int  # in the file
    cells: Cells


Rows = Iterable[Row | UnreadableRecord]


def keep_where(rows: Rows, conditions: Sequence[tuple[str, str]], seats_column: str | None) -> Rows:
    """Yield the rows that meet the `conditions`, each a column and its value. A column named twice may have either.

    If `seats_column` is `players`, a condition such as `players.name=Kari` keeps only Kari's seat in each row. Raise
    `WrongFlags` at the end if a value was never found, as it is then likely to be mistyped.
    """
    allowed = {(column, comparable(value)): f"{column}={value}" for column, value in conditions}
    not_found = dict(allowed)

    def is_allowed(column: str, value: Any) -> bool:
        condition = column, comparable(value)
        not_found.pop(condition, None)
        return condition in allowed

    def apply_condition(column: str, cells: Cells) -> bool:
        """Drop the seats that lack the value, and return whether the row is to be kept."""
        prefix = f"{seats_column}."
        has_a_value_per_item = type(cells[column]) is ForEach
        is_about_a_seat = has_a_value_per_item and column.casefold().startswith(prefix.casefold())
        if not (seats_column and is_about_a_seat):
            return is_allowed(column, cells[column])
        path_in_seat = column[len(prefix) :]
        kept_seats = [seat for seat in cells[seats_column] if is_allowed(column, look_up(seat, path_in_seat))]
        cells[seats_column] = kept_seats
        return bool(kept_seats)

    for row in rows:
        if isinstance(row, UnreadableRecord):
            yield row
            continue
        # No condition is skipped, or its value could be reported as never found.
        passed = [apply_condition(column, row.cells) for column in dict(conditions)]
        if all(passed):
            yield row
    if not_found:
        raise WrongFlags(text("no record has {values}"), values=OneOf([quoted(one) for one in not_found.values()]))


def join_hands(rows: Rows, flags: Flags) -> Rows:
    """Yield one row for the neighbouring rows of each box, with a value for each hand in the player's columns."""
    by_hand = [column for column in flags.player_columns if column != flags.balance]

    def join(group: list[Row]) -> Row:
        cells = dict(group[0].cells)
        for row in group:  # the dealer's cards and the balance may be written on every row, or only on one
            cells |= {column: value for column, value in row.cells.items() if not is_empty(value)}
        for column in by_hand:
            cells[column] = ForEach(row.cells[column] for row in group)
        return Row(group[0].line, cells)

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
        key = [comparable(row.cells[column]) for column in columns]
        if group and (key != group_key or not any(key)):
            yield join(group)
            group = []
        # This bounds the memory. A long run still has its last row, and too many rows to pass as a split.
        del group[MAX_HANDS:]
        group.append(row)
        group_key = key
    if group:
        yield join(group)
