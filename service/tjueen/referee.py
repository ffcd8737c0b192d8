"""The steps that every endpoint takes around its own work: choosing the language, reading the request, and refusing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import localcontext
from typing import Any, get_args

from marshmallow import ValidationError

from tjueen.answers.problem import Problem, Refused, fault_problem, request_problem
from tjueen.engine.record.faults import Fault, FaultyRound, Path
from tjueen.engine.record.impossible import check_rules
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.round_check import can_be_disputed
from tjueen.engine.table.money import EXACT
from tjueen.engine.table.presets import StatedRules
from tjueen.schemas.document import MAX_BYTES, TOO_LARGE, parse_any
from tjueen.schemas.requests import RULES_SCHEMA
from tjueen.schemas.strict import StrictSchema, errors_in
from tjueen.wording.language import Language, Translator, translator

Request = Mapping[str, Any] | bytes | str  # as Python values, or as JSON text
LANGUAGES = get_args(Language)


@contextmanager
def answering(language: Language) -> Iterator[Translator]:
    """Give the translator for the language, and keep the money exact whatever decimal context the caller has."""
    if language not in LANGUAGES:
        raise ValueError(f"language must be 'en' or 'nb', not {language!r}")
    with localcontext(EXACT):
        yield translator(language)


def read_request(schema: StrictSchema, request: Request, say: Translator) -> Any:
    """Return the request as the engine's values. Raise `Refused` if it is too large or does not match the schema."""
    if isinstance(request, (bytes, str)) and len(request) > MAX_BYTES:
        raise Refused(request_problem(say, 413, [TOO_LARGE]))
    try:
        return schema.read(parse_any(request))
    except ValidationError as error:
        raise Refused(request_problem(say, 400, list(errors_in(error.messages)))) from None


def read_stated_rules(rules: Request, say: Translator) -> StatedRules:
    """Read rules that are given on their own, as for a log file."""
    stated: StatedRules = read_request(RULES_SCHEMA, rules, say)
    refuse_if_any(check_rules(stated.in_force()), say)
    return stated


@contextmanager
def refusing_faults(round: Round, say: Translator) -> Iterator[None]:
    """Turn the engine's `FaultyRound` for this round into `Refused`, which has the faults in words."""
    try:
        yield
    except FaultyRound as refusal:
        raise Refused(round_problem(say, refusal, round)) from None


def round_problem(say: Translator, refusal: FaultyRound, round: Round, within: Path = ()) -> Problem:
    """Return the problem of a faulty round. `within` is the round's path in the request."""
    faults = [fault.under(*within) for fault in refusal.faults]
    disputable = refusal.disputable and can_be_disputed(round)
    return fault_problem(say, FaultyRound(faults, disputable=disputable), lambda _: round)


def refuse_if_any(faults: list[Fault], say: Translator) -> None:
    """Raise `Refused` if there are any faults. It is for those that belong to no round, such as in shared rules."""
    if faults:
        raise Refused(fault_problem(say, FaultyRound(faults), lambda _: Round()))
