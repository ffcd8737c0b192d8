"""The flags of `tjueen audit` that say how a log is to be read."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tjueen.audits.readers.cards import Numbers

Names = tuple[str, ...]
LIST_FLAGS = ("dealer", "hands", "last_by", "hands_by")  # each takes several columns, as a,b,c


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
    decimal: str | None = None
    outcome_words: tuple[tuple[str, str], ...] = ()  # the log's own words, each with the one of ours that it means

    @property
    def names_both_sides(self) -> bool:
        """Whether the flags name the cards or the total of both the dealer and the player."""
        return bool(self.dealer_columns and (self.hands or self.total))

    @property
    def player_columns(self) -> list[str]:
        """The columns that describe one box."""
        play = list(self.hands) + _named(self.total, self.bet, self.stakes, self.actions)
        return play + _named(self.net, self.returned, self.outcome, self.balance)

    @property
    def dealer_columns(self) -> list[str]:
        return [*self.dealer, *_named(self.dealer_total)]

    @property
    def seat_columns(self) -> list[str]:
        """The columns that are looked up within a seat, if there are seats."""
        return [*self.player_columns, *self.hands_by]

    @property
    def record_columns(self) -> list[str]:
        """The columns that are looked up in the record itself."""
        boxes = [self.seats] if self.seats else self.seat_columns
        conditions = dict(self.where).keys()
        return [*self.dealer_columns, *boxes, *conditions, *self.last_by, *_named(self.id)]

    def filled_in(self, values: Mapping[str, Any]) -> "Flags":
        """Return the flags with these values for those that are not set."""
        new: dict[str, Any] = {}
        for flag, value in values.items():
            if value and getattr(self, flag) == self._field_defaults[flag]:
                new[flag] = (value,) if flag in LIST_FLAGS else value
        return self._replace(**new)

    def split_lists(self, exists: Callable[[str], bool]) -> "Flags":
        """Return the flags with a name like "a,b,c" as three columns, unless one `exists` with that very name."""
        split: dict[str, Any] = {}
        for flag in LIST_FLAGS:
            names = getattr(self, flag)
            if names and "," in names[0] and not exists(names[0]):
                split[flag] = tuple(part.strip() for part in names[0].split(","))
        return self._replace(**split)

    def words_beyond(self, given: "Flags") -> list[str]:
        """Return the command-line words, such as ["--bet", "wager"], for the flags that differ from those `given`."""
        words = []
        for flag, value in self._asdict().items():
            if value != getattr(given, flag):
                words.append("--" + flag.replace("_", "-"))
                words.append(",".join(value) if flag in LIST_FLAGS else value)
        return words


# Those from `dealer` to `id`, which each name a column.
COLUMN_FLAGS = Flags._fields[Flags._fields.index("dealer") : Flags._fields.index("numbers")]


def _named(*columns: str | None) -> list[str]:
    return [column for column in columns if column]
