"""Gives every request an id, a line in the service's log, and a count in the metrics."""

import os
import re
from collections.abc import Iterable
from itertools import count
from time import perf_counter, time_ns
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from tjueen.web.logs import log_request
from tjueen.web.metrics import Metrics

REQUEST_ID_KEY = "tjueen.request_id"  # in the WSGI environment
VALID_REQUEST_ID = re.compile(r"[A-Za-z0-9._:=-]{1,128}")
METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})

_STARTED, _request_numbers = f"{time_ns():x}", count(1)


def new_request_id() -> str:
    return f"{_STARTED}-{os.getpid():x}-{next(_request_numbers)}"


class MonitoringMiddleware:
    """Wraps a WSGI application to log and count its requests.

    A caller's own X-Request-Id is kept if it is valid. An unknown path or method is recorded as "other", so that the
    caller's text stays out of the log and the metrics.
    """

    def __init__(self, app: WSGIApplication, routes: Iterable[str], metrics: Metrics) -> None:
        self._app, self._routes, self._metrics = app, frozenset(routes), metrics

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID")
        if not (request_id and VALID_REQUEST_ID.fullmatch(request_id)):
            request_id = new_request_id()
        environ[REQUEST_ID_KEY] = request_id

        def log_and_start_response(status_line: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            seconds = perf_counter() - started
            status = int(status_line[:3])
            method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in METHODS else "other"
            route = environ["PATH_INFO"] if environ["PATH_INFO"] in self._routes else "other"
            self._metrics.count_request(route, status, seconds)
            log_request(request_id=request_id, method=method, route=route, status=status, ms=round(seconds * 1000, 2))
            return start_response(status_line, [*headers, ("X-Request-Id", request_id)], exc_info)

        return self._app(environ, log_and_start_response)
