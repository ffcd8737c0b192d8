"""Which requests a worker answers itself, and which it sets aside."""

from collections.abc import Callable
from functools import cache
from typing import Any

from tjueen import routes
from tjueen.answers.problem import Problem, Refused
from tjueen.answers.shape import encode
from tjueen.odds.questions import HandQuestion, TableQuestion
from tjueen.referee import OddsService, calculate
from tjueen.web.aside import Aside
from tjueen.wording.language import Language, Translator, translator

Job = Callable[[bytes, Translator], Any]

# How many may be running or waiting. An analysis takes about a hundred times as long as a hand.
ANALYSES = 2
HANDS = 32
LONG_REQUESTS = 8
# A request's size bounds its cost. Some routes try many rules or rounds, so a byte costs far more there,
# and an audit of three rounds can try thousands of pairs of rules.
SHORT = 16 * 1024
SHORTER = dict.fromkeys(["/dispute", "/settle/batch", "/tally"], 2048) | {"/audit": 0}


def _answer(job: Job, body: bytes, language: Language) -> tuple[int, bytes]:
    try:
        answer = job(body, translator(language))
    except Refused as refusal:
        answer = refusal.problem
    return answer.status if type(answer) is Problem else 200, encode(answer)


@cache
def _jobs_here() -> dict[str, Job]:
    return {post.path: post.job for post in routes.posts(OddsService())}


def answer_here(path: str, body: bytes, language: Language) -> tuple[int, bytes]:
    """The status and the body."""
    return _answer(_jobs_here()[path], body, language)


class Jobs:
    """Answers like `answer_here`. The odds have a child of their own, so that no batch keeps a hand waiting."""

    def __init__(self, seconds: int) -> None:
        odds = Aside(seconds)
        self._odds = {TableQuestion: odds.queue(ANALYSES), HandQuestion: odds.queue(HANDS)}
        self._long = Aside(seconds).queue(LONG_REQUESTS)
        self._jobs = {post.path: post.job for post in routes.posts(OddsService(self._calculate))}

    def __call__(self, path: str, body: bytes, language: Language) -> tuple[int, bytes]:
        if len(body) <= SHORTER.get(path, SHORT):
            return _answer(self._jobs[path], body, language)
        answered: tuple[int, bytes] = self._long(answer_here, path, body, language)
        return answered

    def _calculate(self, question: HandQuestion | TableQuestion) -> Any:
        return self._odds[type(question)](calculate, question)
