"""The errors that the readers raise, for one bad record or for a log that cannot be read at all."""

from typing import Any

from tjueen.engine.rulings.audit.log import UnreadableRecord
from tjueen.schemas.document import quoted
from tjueen.wording.language import FieldError, text

REPLACEMENT_CHARACTER = "\ufffd"  # what a byte that is not UTF-8 is read as
NOT_UTF_8 = text("this is not UTF-8 text: save it as CSV or JSON Lines, in UTF-8")


class BadValue(Exception):
    """One record cannot be read. `cause` holds the message, which is translated later."""

    def __init__(self, template: str, /, **facts: Any) -> None:
        self.cause = FieldError("unreadable", template, facts)

    def as_record(self, line: int) -> UnreadableRecord:
        return UnreadableRecord(line, None, None, self.cause)


class BadLog(BadValue):
    """Nothing in the file can be read."""


class NoSuchColumn(Exception):
    """The log lacks a column that is needed. `available` lists those that it has.

    `column` is the name that was asked for. It is None if no flag names the player's cards, or none the dealer's.
    """

    def __init__(self, column: str | None, available: list[str]) -> None:
        self.column, self.available = column, available


def bad_value(template: str, value: object, **facts: Any) -> BadValue:
    """Return an error that quotes `value`. If the value has bytes that are not UTF-8, it says only that."""
    if REPLACEMENT_CHARACTER in str(value):
        return BadValue(NOT_UTF_8)
    return BadValue(template, value=quoted(str(value)), **facts)
