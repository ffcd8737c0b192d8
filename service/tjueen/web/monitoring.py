"""Gives every request an id, a count in the metrics and, under `tjueen serve`, a line in the log."""

import os
import re
from collections.abc import Callable, Iterable
from itertools import count
from time import perf_counter, time_ns
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from tjueen.web.metrics import Metrics

REQUEST_ID_KEY = "tjueen.request_id"  # in the WSGI environment
VALID_REQUEST_ID = re.compile(r"[A-Za-z0-9._:=-]{1,128}")
METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})

_STARTED = f"{time_ns():x}"
_request_numbers = count(1)


def new_request_id() -> str:
    return f"{_STARTED}-{os.getpid():x}-{next(_request_numbers)}"


def monitor(app: WSGIApplication, metrics: Metrics, log_request: Callable[..., None] | None) -> WSGIApplication:
    """Return the application, wrapped so that its requests are counted, and logged if there is a `log_request`.

    A caller's own X-Request-Id is kept if it is valid. An unknown path or method is recorded as "other", so that the
    caller's text stays out of the log and the metrics.
    """

    def monitored_app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID", "")
        if not VALID_REQUEST_ID.fullmatch(request_id):
            request_id = new_request_id()
        environ[REQUEST_ID_KEY] = request_id
        method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in METHODS else "other"
        path = "/" + environ.get("PATH_INFO", "").lstrip("/").removesuffix("/")  # as Flask matches it
        route = path if path in metrics.routes else "other"

        def log_and_start_response(status_line: str, headers: Any, exc_info: Any = None) -> Any:
            seconds = perf_counter() - started
            status = int(status_line[:3])
            metrics.count_request(route, status, seconds)
            if log_request:
                ms = round(seconds * 1000, 2)
                log_request(request_id=request_id, method=method, route=route, status=status, ms=ms)
            return start_response(status_line, [*headers, ("X-Request-Id", request_id)], exc_info)

        return app(environ, log_and_start_response)

    return monitored_app
