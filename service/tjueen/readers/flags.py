"""The flags of `tjueen audit` that say how a log is to be read."""

import shlex
from collections.abc import Callable
from typing import NamedTuple

from tjueen.readers.cards import Numbers

Names = tuple[str, ...]


class Flags(NamedTuple):
    """The columns, or JSON paths, that each flag names. The fields are in the order in which they are printed."""

    records: str | None = None
    where: tuple[tuple[str, str], ...] = ()  # columns, each with a value
    last_by: Names = ()
    seats: str | None = None
    hands_by: Names = ()
    dealer: Names = ()
    dealer_total: str | None = None
    hands: Names = ()
    total: str | None = None
    bet: str | None = None
    stakes: str | None = None
    actions: str | None = None
    net: str | None = None
    returned: str | None = None
    outcome: str | None = None
    balance: str | None = None
    id: str | None = None
    numbers: Numbers = "values"

    @property
    def payment_columns(self) -> list[str]:
        return [name for name in (self.net, self.returned, self.outcome, self.balance) if name]

    @property
    def player_columns(self) -> list[str]:
        """The columns that describe one box."""
        return [*self.hands, *filter(None, (self.total, self.bet, self.stakes, self.actions)), *self.payment_columns]

    @property
    def dealer_columns(self) -> list[str]:
        return [*self.dealer, *filter(None, [self.dealer_total])]

    @property
    def seat_columns(self) -> list[str]:
        """The columns that are looked up within a seat, if there are seats."""
        return [*self.player_columns, *self.hands_by]

    @property
    def record_columns(self) -> list[str]:
        """The columns that are looked up in the record itself."""
        boxes = [self.seats] if self.seats else self.seat_columns
        return [*self.dealer_columns, *boxes, *dict(self.where), *self.last_by, *filter(None, [self.id])]

    def split_lists(self, exists: Callable[[str], bool]) -> "Flags":
        """Return the flags with a name like "a,b,c" as three columns, unless one `exists` with that very name."""

        def split(names: Names) -> Names:
            return tuple(part.strip() for name in names for part in ([name] if exists(name) else name.split(",")))

        return self._replace(
            dealer=split(self.dealer),
            hands=split(self.hands),
            last_by=split(self.last_by),
            hands_by=split(self.hands_by),
        )

    def as_text(self) -> str:
        """Return the flags as they are typed in a shell."""
        words = []
        for name, value in self._asdict().items():
            if name == "where":
                words += [word for pair in self.where for word in ("--where", "=".join(pair))]
            elif value != self._field_defaults[name]:
                words += [f"--{name.replace('_', '-')}", value if isinstance(value, str) else ",".join(value)]
        return shlex.join(words).encode(errors="backslashreplace").decode()
