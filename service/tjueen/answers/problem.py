"""Refusals: the RFC 9457 problem details that a bad request gets, and the exception that carries them."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import UNSET, UnsetType

from tjueen.answers.evaluation import Evaluation
from tjueen.answers.shape import Answer, Message, Pointer, doc, pointer
from tjueen.engine.record.faults import Fault, FaultyRound
from tjueen.engine.record.round import Round
from tjueen.wording import faults
from tjueen.wording.language import MAX_ERRORS, FieldError, Plural, Translator, capitalised, sentence, text

# By status, the end of the problem's `type`, and its title.
KINDS = {
    400: ("malformed", text("the request is not well formed")),
    404: ("not-found", text("not found")),
    405: ("method-not-allowed", text("method not allowed")),
    408: ("too-slow", text("the request came too slowly")),
    413: ("too-large", text("the request is too large")),
    415: ("not-plain-json", text("the request is not sent as plain JSON")),
    422: ("faulty-round", text("the round cannot be ruled on")),
    500: ("internal-error", text("internal error")),
    503: ("busy", text("busy")),
}


class ProblemError(Answer):
    """One thing that is wrong with a request."""

    code: Annotated[str, doc("What is wrong, for programs. It is the same in every language; more codes may come.")]
    pointer: Pointer
    message: Message


class Problem(Answer):
    """Why a request was refused (RFC 9457)."""

    type: Annotated[str, doc("The kind of problem, as a URI that is the same in every language.")]
    title: Annotated[str, doc("The kind of problem.")]
    status: Annotated[int, doc("The HTTP status.")]
    detail: Annotated[str, doc("The first fault, and what to do about it.")]
    errors: Annotated[
        list[ProblemError],
        doc(
            "What is wrong, up to 100 faults. The checks run in stages, "
            "and only the faults of the first stage that fails are listed."
        ),
    ]
    disputable: Annotated[bool, doc("Whether /dispute would rule on the round that is refused here.")]
    remedied: Annotated[
        Evaluation | UnsetType,
        doc("Where the round would stand after the remedies. Only /evaluate gives it, for irregular play."),
    ] = UNSET


class Refused(ValueError):
    """The request got no answer. `problem` says why, and where."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        return "\n".join(f"{error.pointer}: {error.message}".removeprefix(": ") for error in self.problem.errors)


def request_problem(say: Translator, status: int, field_errors: Sequence[FieldError]) -> Problem:
    """Build the problem for a request that could not be read or served."""
    errors = []
    for error in field_errors[:MAX_ERRORS]:
        message = sentence(say(error.template, **error.facts))
        errors.append(ProblemError(code=error.code, pointer=pointer(error.path), message=message))
    return _problem(say, status, errors)


def fault_problem(say: Translator, refusal: FaultyRound, round_of: Callable[[Fault], Round]) -> Problem:
    """Build the problem for a round that the engine refused. `round_of` finds the round that a fault is in."""
    errors = []
    for fault in refusal.faults[:MAX_ERRORS]:
        message = faults.refusal_message(say, fault, round_of(fault))
        errors.append(ProblemError(code=fault.kind.code, pointer=pointer(fault.path), message=message))
    return _problem(say, 422, errors, disputable=refusal.disputable)


def _problem(say: Translator, status: int, errors: list[ProblemError], *, disputable: bool = False) -> Problem:
    detail = [errors[0].message]
    if more := len(errors) - 1:
        template = Plural("`errors` lists {count} more fault", "`errors` lists {count} more faults")
        detail.append(sentence(say(template, count=more)))
    if disputable:
        detail.append(sentence(say("for a ruling on a round that was played this way, send it to /dispute")))
    kind, title = KINDS.get(status, KINDS[400])
    return Problem(
        type=f"urn:tjueen:problem:{kind}",
        title=capitalised(say(title)),
        status=status,
        detail=" ".join(detail),
        errors=errors,
        disputable=disputable,
    )
