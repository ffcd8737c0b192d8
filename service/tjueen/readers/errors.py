"""The ways in which reading fails."""

from typing import Any

from tjueen.engine.rulings.audit.log import UnreadableRecord
from tjueen.schemas.document import quoted
from tjueen.wording.language import FieldError, text

REPLACED = "\ufffd"  # what a byte that is no UTF-8 is read as


class BadValue(Exception):
    """One record cannot be read."""

    def __init__(self, template: str, /, **facts: Any) -> None:
        self.cause = FieldError("unreadable", template, facts)

    def at(self, line: int) -> UnreadableRecord:
        return UnreadableRecord(line, None, None, self.cause)


class BadLog(BadValue):
    """The file, or what the flags say of it, leaves nothing to read."""


class NoSuchColumn(Exception):
    """`column` is empty where the flags name none, and the log does not hold our own rounds."""

    def __init__(self, column: str | None, there: list[str]) -> None:
        self.column, self.there = column, there


def bad_value(template: str, value: object, **facts: Any) -> BadValue:
    if REPLACED in str(value):
        template = text("{value} holds bytes that are not UTF-8: save the file as UTF-8")
    return BadValue(template, value=quoted(str(value)), **facts)
