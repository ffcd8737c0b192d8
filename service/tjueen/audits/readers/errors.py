"""The errors that the readers raise: for one bad record, a log that cannot be read, or flags that do not fit it."""

from collections.abc import Iterable
from typing import Any

from tjueen.audits.log import UnreadableRecord
from tjueen.schemas.document import quoted
from tjueen.wording.language import FieldError, text

MAX_RECORD = 1024 * 1024  # characters
TOO_LONG = text("the record at line {line} is longer than 1 MiB")


class ReadError(Exception):
    """`cause` holds the message, which is translated later."""

    def __init__(self, template: str, /, **facts: Any) -> None:
        self.cause = FieldError("unreadable", template, facts)


class BadValue(ReadError):
    """One record cannot be read. The others are still checked."""

    def as_record(self, line: int) -> UnreadableRecord:
        return UnreadableRecord(line, None, None, self.cause)


class BadLog(ReadError):
    """The file is damaged, or is no log. It gets no verdict."""


class WrongFlags(ReadError):
    """The flags name something that the log does not have."""


def bad_value(template: str, value: object, **facts: Any) -> BadValue:
    return BadValue(template, value=quoted(str(value)), **facts)


def no_such_column(column: str, available: Iterable[str]) -> WrongFlags:
    template = text("the log has nothing called {column}. It has {columns}")
    return WrongFlags(template, column=quoted(column), columns=[quoted(name) for name in available])
