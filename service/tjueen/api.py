"""The Python API. Each function takes what its endpoint takes, as a dict or as JSON text.

It returns the endpoint's answer as an object, and raises `Refused` where the endpoint refuses.
"""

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
from tjueen.readers.own import read_own_rounds, save_for_replay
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
    """Return the request as JSON text, which is what the referee reads."""
    try:
        return request if isinstance(request, str | bytes) else as_json(request)
    except UnicodeEncodeError:
        raise Refused(request_problem(say, 400, [HALF_A_CHARACTER])) from None


def _ask(job: Callable[[referee.Document, Translator], T], request: Request, language: Language) -> T:
    """Put a request to one of the referee's functions, in the given language and with exact decimals."""
    say = _translator(language)
    with localcontext(_EXACT):
        return job(_document(request, say), say)


def evaluate(request: Request, *, language: Language = "en") -> Evaluation:
    """Return where a round stands: hand values, legal actions, and what happens next.

    >>> hand = evaluate({"players": [{"hands": [{"cards": ["A", "6"]}]}]}).players[0].hands[0]
    >>> hand.total, hand.soft, hand.legal_actions
    (17, True, ['hit', 'stand', 'double'])
    """
    return _ask(referee.evaluate, request, language)


def settle(request: Request, *, language: Language = "en") -> Settlement:
    """Return who gets what in a round that was played by the rules.

    >>> kari = {"bet": 10, "hands": [{"cards": ["A", "K"]}]}
    >>> settle({"dealer": {"cards": ["9", "8"]}, "players": [kari]}).players[0].net
    Decimal('15')
    """
    return _ask(referee.settle, request, language)


def dispute(request: Request, *, language: Language = "en") -> Ruling:
    """Return whether a round was played and paid right, and who owes whom.

    >>> kari = {"bet": 10, "hands": [{"cards": ["K", "Q"]}], "paid_net": 0}
    >>> ruling = dispute({"dealer": {"cards": ["9", "8"]}, "players": [kari]})
    >>> ruling.verdict, ruling.corrections[0].owed
    ('money_owed', Decimal('10'))
    """
    return _ask(referee.dispute, request, language)


def tally(request: Request, *, language: Language = "en") -> Tally:
    """Return each person's balance after an evening, and who pays whom.

    >>> round = {"dealer": {"name": "Ola"}, "players": [{"name": "Kari", "bet": 10, "result": "win"}]}
    >>> tally({"rounds": [round, round]}).transfers
    [Transfer(payer='Ola', payee='Kari', amount=Decimal('20'))]
    """
    return _ask(referee.tally, request, language)


def play(request: Request, *, language: Language = "en") -> Turn:
    """Deal from the caller's shoe up to the next decision, after applying the request's action if it has one.

    >>> turn = play({"players": [{"bet": 10}], "shoe": ["K", "9", "Q", "8"]})
    >>> turn.actions
    ['hit', 'stand', 'double', 'split']
    >>> play(turn.round | {"action": "stand"}).settlement.players[0].net
    Decimal('10')
    """
    return _ask(referee.play, request, language)


def advise(request: Request, *, language: Language = "en") -> Advice:
    """Return the expected value of each legal play, for the first hand that can act.

    >>> advise({"dealer": {"cards": ["6"]}, "players": [{"hands": [{"cards": ["6", "5"]}]}]}).best
    'double'
    """
    return _ask(_odds_service.advise, request, language)


def analyze(request: Request, *, language: Language = "en") -> Analysis:
    """Return a table's house edge, its strategy chart and the dealer's chances.

    >>> analyze({"rules": {"preset": "simple"}}).chart.hard["16"]["6"]
    ['stand']
    """
    return _ask(_odds_service.analyze, request, language)


def audit(
    rounds: Iterable[Request] | Request, *, rules: dict[str, Any] | None = None, language: Language = "en"
) -> Audit:
    """Return the rules and the faults of a whole log. It takes any number of rounds, or the endpoint's request.

    >>> kari = {"bet": 10, "hands": [{"cards": ["A", "K"]}], "paid_net": 12}
    >>> audit([{"dealer": {"cards": ["9", "8"]}, "players": [kari]}] * 3).rules.blackjack_pays
    '6:5'
    """
    if isinstance(rounds, dict | str | bytes):
        if rules is not None:
            raise TypeError("a request has its own `rules`: give the rounds alone, or leave `rules` out")
        return _ask(referee.audit, rounds, language)
    say = _translator(language)
    with localcontext(_EXACT), tempfile.TemporaryFile() as kept:
        stated = referee.stated_rules(_document(rules or {}, say), None, say)
        log = partial(read_own_rounds, rounds) if stated.preset else save_for_replay(read_own_rounds(rounds), kept)
        return audit_answers.audit(say, audits.audit(log, stated))


def to_json(answer: object) -> str:
    """Return an answer, or any part of one, as the JSON that the service would send. Amounts stay exact.

    >>> to_json(evaluate({}).next)
    '{"step":"dealer_draw","player":null,"hand":null}'
    """
    return encode(answer).decode()
