"""Two parts that several answers have: the irregular play that was found, and what had to be assumed."""

from collections.abc import Iterable
from typing import Annotated

from tjueen.answers.shape import Answer, Message, Pointer, RuleName, doc, pointer
from tjueen.engine.record.faults import Fault, Path
from tjueen.engine.record.round import Round
from tjueen.engine.remembered.assumptions import Assumed
from tjueen.wording import faults
from tjueen.wording.faults import ASSUMPTIONS, assumption_message
from tjueen.wording.language import Translator, sentence


class Finding(Answer):
    """One irregularity, and what is done about it."""

    code: Annotated[str, doc("What was irregular.", [kind.code for kind in faults.REMEDIES])]
    pointer: Pointer
    rule: RuleName
    message: Message
    remedy: Annotated[str, doc("What is done about it, in plain words.")]


def build_finding(say: Translator, fault: Fault, round: Round) -> Finding:
    return Finding(
        code=fault.kind.code,
        pointer=pointer(fault.path),
        rule=fault.rule,
        message=faults.message(say, fault, round),
        remedy=sentence(faults.remedy(say, fault)),
    )


class Assumption(Answer):
    """Something that the record does not show, and that had to be assumed."""

    code: Annotated[str, doc("The kind of assumption.", ASSUMPTIONS)]
    pointer: Annotated[str, doc("A JSON pointer into the request: to the hand, the dealer or the payment.")]
    message: Message


Assumptions = Annotated[list[Assumption], doc("What had to be assumed.")]


def build_assumptions(say: Translator, found: Iterable[Assumed], round: Round, within: Path = ()) -> list[Assumption]:
    """Return the assumptions in words. `within` is the round's path in the request."""
    assumptions = []
    for assumed in found:
        message = assumption_message(say, assumed, round)
        assumptions.append(Assumption(code=assumed.code, pointer=pointer(within + assumed.path), message=message))
    return assumptions
