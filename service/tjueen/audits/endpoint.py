"""/audit and `tjueen.audit`: the way from a request, or from any number of rounds, to the answer."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from tempfile import TemporaryFile
from typing import Any

from tjueen.audits.answer import Audit, build_audit
from tjueen.audits.judging.report import audit_log
from tjueen.audits.readers.own import read_own_rounds, to_logged_round
from tjueen.audits.request import AuditRequestSchema
from tjueen.engine.record.impossible import check_rules
from tjueen.referee import Request, answering, read_request, read_stated_rules, refuse_if_any
from tjueen.schemas.requests import RoundsRequest
from tjueen.wording.language import Language

AUDIT = AuditRequestSchema()


def audit(
    rounds: Iterable[Request] | Request, *, rules: Mapping[str, Any] | None = None, language: Language = "en"
) -> Audit:
    """Return the rules and the faults of a whole log. It takes any number of rounds, or the endpoint's request.

    >>> kari = {"bet": 10, "hands": [{"cards": ["A", "K"]}], "paid_net": 12}
    >>> audit([{"dealer": {"cards": ["9", "8"]}, "players": [kari]}] * 3).rules.blackjack_pays
    '6:5'
    """
    if isinstance(rounds, Mapping | str | bytes) or not isinstance(rounds, Iterable):
        if rules is not None:
            raise TypeError("a request has its own `rules`: give the rounds alone, or leave `rules` out")
        return _audit_request(rounds, language)
    with answering(language) as say, TemporaryFile() as overflow:
        stated = read_stated_rules(rules or {}, say)
        report = audit_log(read_own_rounds(rounds), stated, overflow)
        return build_audit(say, report)


def _audit_request(request: Request, language: Language) -> Audit:
    with answering(language) as say:
        asked: RoundsRequest = read_request(AUDIT, request, say)
        refuse_if_any(check_rules(asked.rules.in_force()), say)
        log = [to_logged_round(line, round) for line, round in enumerate(asked.rounds, 1)]
        report = audit_log(log, asked.rules, overflow=BytesIO())  # so that nothing is written to disk
        return build_audit(say, report)
