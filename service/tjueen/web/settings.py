"""The service's settings, which come from the flags of `tjueen serve` and from TJUEEN_* environment variables."""

import os
from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec

PREFIX = "TJUEEN_"
MAX_HEAD_BYTES = 24 * 1024  # a request's first line and headers; gunicorn alone would keep 800 kB for each connection
# For a Service named tjueen, Kubernetes sets TJUEEN_PORT to the Service's address, which is no setting of ours.
SERVICE_ADDRESS = ("tcp://", "udp://", "sctp://")
Seconds = Annotated[int, msgspec.Meta(ge=1, le=3600)]


class Settings(msgspec.Struct, frozen=True):
    host: str = "127.0.0.1"
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] = 8000
    workers: Annotated[int, msgspec.Meta(ge=1, le=256)] = 2
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    idle_seconds: Seconds = 5
    body_seconds: Seconds = 10
    job_seconds: Seconds = 30
    shutdown_seconds: Seconds = 30


def read_settings(flags: Mapping[str, str | None] | None = None) -> Settings:
    """Return the settings, each from its flag, or else its environment variable, or else its default.

    An invalid value raises a ValueError that names the flag or the variable.
    """
    values = {}
    for setting in msgspec.structs.fields(Settings):
        source, written = _look_up(setting.name, flags or {})
        if not written:
            continue
        value = written.lower() if setting.name == "log_level" else written
        try:
            values[setting.name] = msgspec.convert(value, setting.type, strict=False)
        except msgspec.ValidationError as error:
            raise ValueError(f"{source} cannot be {written!r}: {error}") from None
    return Settings(**values)


def read_cors_origins() -> str:
    """Return the one setting that belongs to the application, and so holds under any server."""
    return os.environ.get(PREFIX + "CORS_ORIGINS", "")


def _look_up(name: str, flags: Mapping[str, str | None]) -> tuple[str, str]:
    """Return the flag or variable that gives a setting, and its value, which is empty if it is not set."""
    if flag := (flags.get(name) or "").strip():
        return f"--{name}", flag
    variables = [PREFIX + "PORT", "PORT"] if name == "port" else [PREFIX + name.upper()]  # hosting platforms set PORT
    for variable in variables:
        value = os.environ.get(variable, "").strip()
        if value and not value.startswith(SERVICE_ADDRESS):
            return variable, value
    return "", ""
