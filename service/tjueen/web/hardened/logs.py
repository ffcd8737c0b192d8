"""Formats the service's own log, as one JSON object a line.

Nothing that a caller wrote goes into it, apart from a request id.
"""

import logging
import traceback
from datetime import UTC, datetime
from typing import Any

from tjueen.answers.shape import encode
from tjueen.web.hardened.log_writer import log_writer

logger = logging.getLogger("tjueen")


def _json_line(level: str, event: str, fields: dict[str, Any]) -> bytes:
    return encode({"time": datetime.now(UTC), "level": level, "event": event, **fields})


def log_request(**fields: Any) -> None:
    # This bypasses `logging`: building a LogRecord would cost as much as settling the round.
    if logger.isEnabledFor(logging.INFO):
        log_writer.put(_json_line("info", "request", fields))


def failure_fields(error: BaseException) -> dict[str, Any]:
    """Return an exception's type and traceback as log fields, without its text, which may quote the request."""
    frames = traceback.extract_tb(error.__traceback__)
    return {
        "exception": type(error).__name__,
        "trace": [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames],
    }


class BackgroundJobError(Exception):
    """A job failed in a background process. The one argument is the `failure_fields` of its exception."""


class JsonLines(logging.Formatter):
    """Formats a log record as one line of JSON."""

    def format(self, record: logging.LogRecord) -> str:
        fields: dict[str, Any] = {"pid": record.process}
        if request_id := getattr(record, "request_id", None):
            fields["request_id"] = request_id
        _, error, _ = record.exc_info or (None, None, None)
        if error:
            fields |= error.args[0] if isinstance(error, BackgroundJobError) else failure_fields(error)
        return _json_line(record.levelname.lower(), record.getMessage(), fields).decode()


class LogWriterHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log_writer.put(self.format(record).encode())


def logging_config(level: str) -> dict[str, Any]:
    """Return the `dictConfig` that sends our log and gunicorn's to the log writer."""
    return {
        "formatters": {"json": {"()": JsonLines}},
        "handlers": {"writer": {"()": LogWriterHandler, "formatter": "json"}},
        "root": {"level": level.upper(), "handlers": ["writer"]},
        "loggers": {"gunicorn.error": {"level": level.upper(), "propagate": True}},
        "version": 1,
        "disable_existing_loggers": False,
    }
