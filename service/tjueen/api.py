"""The Python API. Each function takes what its endpoint takes, and raises `Refused` where the endpoint refuses."""

import tempfile
from collections.abc import Callable, Iterable
from decimal import Context, InvalidOperation, localcontext
from functools import partial
from typing import Any, TypeVar, get_args

from tjueen import referee
from tjueen.answers import audit as audit_answers
from tjueen.answers.audit import Audit
from tjueen.answers.evaluation import Evaluation
from tjueen.answers.evening import Tally
from tjueen.answers.odds import Advice, Analysis
from tjueen.answers.problem import Refused, request_problem
from tjueen.answers.ruling import Ruling
from tjueen.answers.settlement import Settlement
from tjueen.answers.shape import encode
from tjueen.answers.turn import Turn
from tjueen.engine.rulings.audit import report as audits
from tjueen.readers.own import own_rounds, replayed
from tjueen.schemas.python_values import as_json
from tjueen.wording.language import FieldError, Language, Translator, text, translator

T = TypeVar("T")
Request = dict[str, Any] | str | bytes

# The caller's own decimal precision or rounding must not reach the money.
_EXACT = Context(prec=28, rounding="ROUND_HALF_EVEN", traps=[InvalidOperation])
HALF_A_CHARACTER = FieldError("invalid_json", text("the request holds half a character (a lone surrogate)"), {})
_odds_service = referee.OddsService()


def _translator(language: Language) -> Translator:
    if language not in get_args(Language):
        raise ValueError(f"language must be 'en' or 'nb', not {language!r}")
    return translator(language)


def _document(request: Request, say: Translator) -> referee.Document:
    try:
        return request if isinstance(request, str | bytes) else as_json(request)
    except UnicodeEncodeError:
        raise Refused(request_problem(say, 400, [HALF_A_CHARACTER])) from None


def _ask(job: Callable[[referee.Document, Translator], T], request: Request, language: Language) -> T:
    say = _translator(language)
    with localcontext(_EXACT):
        return job(_document(request, say), say)


def evaluate(request: Request, *, language: Language = "en") -> Evaluation:
    """Where a round stands: hand values, legal actions, and what happens next."""
    return _ask(referee.evaluate, request, language)


def settle(request: Request, *, language: Language = "en") -> Settlement:
    """Who gets what in a round that was played by the rules."""
    return _ask(referee.settle, request, language)


def dispute(request: Request, *, language: Language = "en") -> Ruling:
    """Whether a round was played and paid right, and who owes whom."""
    return _ask(referee.dispute, request, language)


def tally(request: Request, *, language: Language = "en") -> Tally:
    """An evening's balances, and who pays whom."""
    return _ask(referee.tally, request, language)


def play(request: Request, *, language: Language = "en") -> Turn:
    """Deal from the caller's shoe, and apply an action if there is one."""
    return _ask(referee.play, request, language)


def advise(request: Request, *, language: Language = "en") -> Advice:
    """The expected value of each play for the first hand that can act."""
    return _ask(_odds_service.advise, request, language)


def analyze(request: Request, *, language: Language = "en") -> Analysis:
    """A table's house edge, strategy chart and dealer's chances."""
    return _ask(_odds_service.analyze, request, language)


def audit(
    rounds: Iterable[Request] | Request, *, rules: dict[str, Any] | None = None, language: Language = "en"
) -> Audit:
    """A whole log's rules and faults. It takes any number of rounds, or the endpoint's request."""
    if isinstance(rounds, dict | str | bytes):
        if rules is not None:
            raise TypeError("a request has its own `rules`: give the rounds alone, or leave `rules` out")
        return _ask(referee.audit, rounds, language)
    say = _translator(language)
    with localcontext(_EXACT), tempfile.TemporaryFile() as kept:
        stated = referee.stated_rules(_document(rules or {}, say), None, say)
        log = partial(own_rounds, rounds) if stated.preset else replayed(own_rounds(rounds), kept)
        return audit_answers.audit(say, audits.audit(log, stated))


def to_json(answer: object) -> str:
    """An answer, or any part of one, as the service writes it: with exact amounts."""
    return encode(answer).decode()
