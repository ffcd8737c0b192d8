"""Refusals, as RFC 9457 problem details."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import UNSET, UnsetType

from tjueen.answers.evaluation import Evaluation
from tjueen.answers.shape import Answer, Message, Pointer, doc
from tjueen.engine.faults import Fault, FaultyRound, Path
from tjueen.engine.round import Round
from tjueen.wording import faults
from tjueen.wording.language import MAX_COMPLAINTS, Complaint, Say, capitalised, sentence, text

TITLES = {
    400: text("the request is not well formed"),
    404: text("not found"),
    405: text("method not allowed"),
    408: text("the request came too slowly"),
    413: text("the request is too large"),
    415: text("the request is not marked as JSON"),
    422: text("the round cannot be ruled on"),
    500: text("internal error"),
    503: text("busy"),
}


class ProblemError(Answer):
    """One thing that is wrong with a request."""

    code: Annotated[str, doc("What is wrong, for programs. It is the same in every language; more codes may come.")]
    pointer: Pointer
    message: Message


class Problem(Answer):
    """Why a request was refused (RFC 9457)."""

    title: Annotated[str, doc("The kind of problem.")]
    status: Annotated[int, doc("The HTTP status.")]
    detail: Annotated[str, doc("The first fault, and what to do about it.")]
    errors: Annotated[list[ProblemError], doc("All the faults of the first class that has any, up to 100.")]
    remedied: Annotated[
        Evaluation | UnsetType,
        doc("Only where /evaluate refuses irregular play: where the round would stand after the remedies."),
    ] = UNSET


class Refused(ValueError):
    """The request got no answer. `problem` says why, and where."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        return "\n".join(f"{error.pointer}: {error.message}".removeprefix(": ") for error in self.problem.errors)


def pointer(path: Path) -> str:
    steps = "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)
    return steps.encode(errors="backslashreplace").decode()  # an unknown key may hold a lone surrogate


def complaint_problem(say: Say, status: int, complaints: Sequence[Complaint]) -> Problem:
    errors = [
        ProblemError(code=one.code, pointer=pointer(one.path), message=sentence(say(one.template, **one.facts)))
        for one in complaints[:MAX_COMPLAINTS]
    ]
    return _problem(say, status, errors)


def fault_problem(say: Say, refusal: FaultyRound, round_of: Callable[[Fault], Round]) -> Problem:
    errors = [
        ProblemError(code=one.flaw.code, pointer=pointer(one.path), message=faults.message(say, one, round_of(one)))
        for one in refusal.faults[:MAX_COMPLAINTS]
    ]
    advice = (
        [say("for a ruling on a round that was played this way, send it to /dispute")] if refusal.disputable else []
    )
    return _problem(say, 422, errors, *advice)


def _problem(say: Say, status: int, errors: list[ProblemError], *advice: str) -> Problem:
    more = [say("`errors` lists {count} faults", count=len(errors))] if len(errors) > 1 else []
    detail = " ".join([errors[0].message, *map(sentence, [*more, *advice])])
    return Problem(title=capitalised(say(TITLES.get(status, TITLES[400]))), status=status, detail=detail, errors=errors)
