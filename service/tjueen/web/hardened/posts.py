"""Answers a POST without letting it hold up the worker.

The body is read against a clock and a memory budget, and a job that may take long goes to a background process.
"""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, NoReturn
from wsgiref.types import WSGIEnvironment

import gevent
from flask import request
from gevent.lock import Semaphore
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, RequestTimeout

from tjueen.odds.decisions import ReviewQuestion
from tjueen.odds.endpoint import OddsService, Question, calculate
from tjueen.odds.questions import HandQuestion, TableQuestion
from tjueen.schemas.document import MAX_BYTES
from tjueen.web.hardened.background_process import BackgroundProcess
from tjueen.web.hardened.byte_budget import UNCOUNTED_BYTES, ByteBudget
from tjueen.web.posts import JOBS, answer_body, check_headers, run_job
from tjueen.web.settings import Settings
from tjueen.wording.language import Language

# How many may be running or waiting. An analysis takes about a hundred times as long as advice on a hand.
MAX_QUEUED_ODDS = {TableQuestion: 2, ReviewQuestion: 8, HandQuestion: 32}
MAX_QUEUED_LONG_REQUESTS = 8
# A request's size limits its cost, so only small ones are answered inline. The limit is lower on routes that try
# many rules or rounds. Test cases are never inline. Nor is an audit, as three rounds can make it try many rules.
MAX_INLINE_BYTES = 16 * 1024
MAX_INLINE_BYTES_BY_PATH = dict.fromkeys(["/dispute", "/settle/batch", "/tally"], 2048) | {"/audit": 0, "/cases": 0}


class Dispatcher:
    """Answers a POST as `answer_in_request` does, but sends large requests and the odds to background processes.

    The odds have a process of their own, so that advice on a hand never waits behind a batch.
    """

    def __init__(self, settings: Settings) -> None:
        self._body_seconds = settings.body_seconds
        self._budget = ByteBudget()
        self._odds_process = BackgroundProcess(settings.job_seconds)
        self._long_process = BackgroundProcess(settings.job_seconds)
        self._odds_places = {kind: Semaphore(count) for kind, count in MAX_QUEUED_ODDS.items()}
        self._long_places = Semaphore(MAX_QUEUED_LONG_REQUESTS)
        odds = OddsService(self._calculate)
        self._jobs = JOBS | {"/advise": odds.advise, "/analyze": odds.analyze, "/review": odds.review}

    def __call__(self, path: str, language: Language) -> tuple[int, bytes]:
        environ = request.environ
        with ExitStack() as reservations:  # the body's memory counts against the budget until the answer is ready
            body = _read_body(environ, self._body_seconds, lambda size: reservations.push(self._budget.reserve(size)))
            if len(body) <= MAX_INLINE_BYTES_BY_PATH.get(path, MAX_INLINE_BYTES):
                return run_job(self._jobs[path], body, language)
            caller = environ["gunicorn.socket"]
            return self._long_process.run(caller, self._long_places, answer_body, path, body, language)

    def _calculate(self, question: Question) -> Any:
        """Work out the odds in their background process, for the request that is being answered."""
        caller = request.environ["gunicorn.socket"]
        return self._odds_process.run(caller, self._odds_places[type(question)], calculate, question)


def _read_body(environ: WSGIEnvironment, timeout: int, reserve: Callable[[int], object]) -> bytes:
    """Return the body of a JSON request, or raise the HTTP error that refuses it.

    Before a body of more than `UNCOUNTED_BYTES` is read, `reserve` is called with the most bytes that it can have.
    """
    length = check_headers(environ)
    if length and length > UNCOUNTED_BYTES:
        reserve(length)
    stream = environ["wsgi.input"]
    try:
        with gevent.Timeout(timeout, TimeoutError):
            body: bytes = stream.read(length or UNCOUNTED_BYTES + 1)
            # A chunked body states no length, so read one byte past each limit to see whether it is over.
            if length is None and len(body) > UNCOUNTED_BYTES:
                reserve(MAX_BYTES)
                body += stream.read(MAX_BYTES - UNCOUNTED_BYTES)
    except TimeoutError:
        _refuse_and_disconnect(environ, RequestTimeout)
    except (OSError, ParseException):  # the connection broke, or a chunk is malformed
        _refuse_and_disconnect(environ, BadRequest)
    if len(body) < (length or 0):
        _refuse_and_disconnect(environ, BadRequest)
    if len(body) > MAX_BYTES:
        raise RequestEntityTooLarge
    return body


def _refuse_and_disconnect(environ: WSGIEnvironment, refusal: type[Exception]) -> NoReturn:
    """Raise `refusal`, and have the connection closed once it is sent.

    After half a body, there is no telling where the next request begins. A `Connection: close` header would not do,
    since gunicorn ignores one from the application.
    """
    environ["gunicorn.socket"].request.force_close()
    raise refusal from None
