"""Decides where a POST is answered: inline, by the worker itself, or in a background process if it may take long."""

from collections.abc import Callable
from typing import Any

from flask import request
from gevent.lock import Semaphore

from tjueen import routes
from tjueen.answers.problem import Problem, Refused
from tjueen.answers.shape import encode
from tjueen.odds.decisions import ReviewQuestion
from tjueen.odds.questions import HandQuestion, TableQuestion
from tjueen.referee import OddsService, Question, calculate
from tjueen.web.background_process import BackgroundProcess
from tjueen.wording.language import Language, Translator, translator

# How many may be running or waiting. An analysis takes about a hundred times as long as advice on a hand.
MAX_QUEUED_ODDS = {TableQuestion: 2, ReviewQuestion: 8, HandQuestion: 32}
MAX_QUEUED_LONG_REQUESTS = 8
# A request's size limits its cost, so only small ones are answered inline. The limit is lower on routes that try
# many rules or rounds. Test cases are never inline. Nor is an audit, as three rounds can make it try many rules.
MAX_INLINE_BYTES = 16 * 1024
MAX_INLINE_BYTES_BY_PATH = dict.fromkeys(["/dispute", "/settle/batch", "/tally"], 2048) | {"/audit": 0, "/cases": 0}

_INLINE_JOBS = {post.path: post.job for post in routes.posts(OddsService())}


def _run_job(job: Callable[[bytes, Translator], Any], body: bytes, language: Language) -> tuple[int, bytes]:
    try:
        answer = job(body, translator(language))
    except Refused as refusal:
        answer = refusal.problem
    status = answer.status if type(answer) is Problem else 200
    return status, encode(answer)


def answer_inline(path: str, body: bytes, language: Language) -> tuple[int, bytes]:
    """Answer a POST wholly in this process, and return the status and the body."""
    return _run_job(_INLINE_JOBS[path], body, language)


class Dispatcher:
    """Answers a POST as `answer_inline` does, but sends large requests and the odds to background processes.

    The odds have a process of their own, so that advice on a hand never waits behind a batch.
    """

    def __init__(self, timeout: int) -> None:
        self._odds_process, self._long_process = BackgroundProcess(timeout), BackgroundProcess(timeout)
        self._odds_places = {kind: Semaphore(count) for kind, count in MAX_QUEUED_ODDS.items()}
        self._long_places = Semaphore(MAX_QUEUED_LONG_REQUESTS)
        self._jobs = {post.path: post.job for post in routes.posts(OddsService(self._calculate))}

    def __call__(self, path: str, body: bytes, language: Language) -> tuple[int, bytes]:
        if len(body) <= MAX_INLINE_BYTES_BY_PATH.get(path, MAX_INLINE_BYTES):
            return _run_job(self._jobs[path], body, language)
        caller = request.environ["gunicorn.socket"]
        return self._long_process.run(caller, self._long_places, answer_inline, path, body, language)

    def _calculate(self, question: Question) -> Any:
        caller = request.environ["gunicorn.socket"]
        return self._odds_process.run(caller, self._odds_places[type(question)], calculate, question)
