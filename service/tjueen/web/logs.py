"""Logs: one JSON object a line on standard error. Nothing that a caller wrote goes in, apart from a request id."""

import logging
import os
import select
import sys
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from gevent.monkey import get_original

from tjueen.answers.shape import encode

MAX_WAITING = 5000  # lines
PAUSE = 0.05  # between writes: waking for every line would cost more than the line
LAST_WAIT = 1.0

logger = logging.getLogger("tjueen")
# gevent's versions would stop the whole worker along with a write.
_start_thread, _sleep = get_original("_thread", "start_new_thread"), get_original("time", "sleep")


class Outlet:
    """A thread does the writing, so a reader that stalls or a disk that fills costs lines and never an answer."""

    def __init__(self) -> None:
        self.on_loss: Callable[[int], None] = lambda _: None
        self._lines: deque[bytes] = deque()
        self._process: int | None = None

    def put(self, line: bytes) -> None:
        if self._process != os.getpid():  # a forked worker has its master's lines, but not its thread
            self._process, self._lines = os.getpid(), deque()
            _start_thread(self._write_on, ())
        if len(self._lines) < MAX_WAITING:
            self._lines.append(line + b"\n")
        else:
            self.on_loss(1)

    def finish(self) -> None:
        for _ in range(int(LAST_WAIT / PAUSE)):
            if self._lines and self._process == os.getpid():
                _sleep(PAUSE)

    def _write_on(self) -> None:
        while True:
            while self._lines:
                self._write_some()
            _sleep(PAUSE)

    def _write_some(self) -> None:
        # A pipe keeps a write of this size apart from other workers'.
        text, count = self._lines[0], 1
        while count < len(self._lines) and len(text) + len(self._lines[count]) <= select.PIPE_BUF:
            text, count = text + self._lines[count], count + 1
        with suppress(OSError):
            while text and sys.__stderr__:
                text = text[os.write(sys.__stderr__.fileno(), text) :]
        if text:
            self.on_loss(text.count(b"\n"))
        for _ in range(count):
            self._lines.popleft()


outlet = Outlet()


def _line(level: str, event: str, fields: dict[str, Any]) -> bytes:
    return encode({"time": datetime.now(UTC), "level": level, "event": event, **fields})


def log_request(**fields: Any) -> None:
    # Put directly: building a LogRecord would cost as much as settling the round.
    if logger.isEnabledFor(logging.INFO):
        outlet.put(_line("info", "request", fields))


def failure_fields(error: BaseException) -> dict[str, Any]:
    """The exception's own text is left out, since it may quote the request."""
    frames = traceback.extract_tb(error.__traceback__)
    return {
        "exception": type(error).__name__,
        "trace": [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames],
    }


class FailedElsewhereError(Exception):
    """Its one argument is the `failure_fields` of an error in another process."""


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields: dict[str, Any] = {"pid": record.process}
        if request_id := getattr(record, "request_id", None):
            fields["request_id"] = request_id
        if error := record.exc_info and record.exc_info[1]:
            fields |= error.args[0] if isinstance(error, FailedElsewhereError) else failure_fields(error)
        return _line(record.levelname.lower(), record.getMessage(), fields).decode()


class ToOutlet(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        outlet.put(self.format(record).encode())


def configuration(level: str) -> dict[str, Any]:
    return {
        "formatters": {"json": {"()": JsonLines}},
        "handlers": {"outlet": {"()": ToOutlet, "formatter": "json"}},
        "root": {"level": level.upper(), "handlers": ["outlet"]},
        "loggers": {"gunicorn.error": {"level": level.upper(), "propagate": True}},
        "version": 1,
        "disable_existing_loggers": False,
    }
