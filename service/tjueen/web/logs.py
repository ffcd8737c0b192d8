"""Logs: one JSON object a line on standard error. Nothing that a caller wrote goes in, apart from a request id."""

import logging
import sys
import traceback
from datetime import UTC, datetime
from typing import Any

from tjueen.answers.shape import encode

logger = logging.getLogger("tjueen")


def _line(level: str, event: str, fields: dict[str, Any]) -> str:
    return encode({"time": datetime.now(UTC), "level": level, "event": event, **fields}).decode()


def log_request(**fields: Any) -> None:
    # Written directly: building a LogRecord would cost as much as settling the round.
    if logger.isEnabledFor(logging.INFO):
        sys.stderr.write(_line("info", "request", fields) + "\n")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields: dict[str, Any] = {"pid": record.process}
        if request_id := getattr(record, "request_id", None):
            fields["request_id"] = request_id
        if record.exc_info and record.exc_info[0]:
            # The exception's own text is left out, since it may quote the request.
            frames = traceback.extract_tb(record.exc_info[2])
            fields["exception"] = record.exc_info[0].__name__
            fields["trace"] = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
        return _line(record.levelname.lower(), record.getMessage(), fields)


def configuration(level: str) -> dict[str, Any]:
    return {
        "formatters": {"json": {"()": JsonLines}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"level": level.upper(), "handlers": ["stderr"]},
        "loggers": {"gunicorn.error": {"level": level.upper(), "propagate": True}},
        "version": 1,
        "disable_existing_loggers": False,
    }
