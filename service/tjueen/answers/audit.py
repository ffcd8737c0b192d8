"""The answer to /audit."""

from collections.abc import Collection
from decimal import Decimal
from typing import Annotated, Any

from tjueen.answers.shape import Answer, Message, RoundId, RulesInForce, doc, pointer
from tjueen.engine.rulings.audit.log import FaultyRecord, UnreadableRecord
from tjueen.engine.rulings.audit.report import UNREADABLE, WRONG_PAYMENT, Group, Report, kinds_of
from tjueen.engine.table.money import tidy
from tjueen.wording import audit as words
from tjueen.wording.language import Translator, sentence
from tjueen.wording.rules import phrase

Line = Annotated[int, doc("Counted from 1: in the file, or in `rounds`.")]
Owed = Annotated[Decimal | None, doc("Above zero, the dealer owes this. Null where no amount is known.")]


class InferredRule(Answer):
    """A rule that nobody stated, and that the log shows. It may be a bug."""

    rule: Annotated[str, doc("Its name.")]
    value: Annotated[Any, doc("Its value, as in `rules`.")]
    rounds: Annotated[int, doc("How many rounds it clears.")]
    message: Message


class Note(Answer):
    """Something that was assumed, or is suggested."""

    code: Annotated[str, doc("Which.", words.NOTES)]
    message: Message


class FaultExample(Answer):
    """One record to look at."""

    line: Line
    id: RoundId
    message: Message


class FaultGroup(Answer):
    """The records with one kind of fault."""

    code: Annotated[str, doc("The kind.", [*words.KINDS, WRONG_PAYMENT])]
    reason: Annotated[str | None, doc("For a wrong payment, the hand's `reason`. Null after a split, and otherwise.")]
    count: Annotated[int, doc("How many records have it.")]
    owed: Owed
    message: Message
    examples: Annotated[list[FaultExample], doc("The first three.")]


class Audit(Answer):
    """A whole log, checked."""

    rounds: Annotated[int, doc("The records that were read.")]
    faulty: Annotated[int, doc("Those with a finding, a wrong payment, or something that cannot have happened.")]
    unreadable: Annotated[int, doc("The records that could not be read. They are not among `rounds`.")]
    owed: Owed
    inferred: Annotated[list[InferredRule], doc("The rules that were worked out. None are if a preset is named.")]
    notes: Annotated[list[Note], doc("What was assumed, or is suggested.")]
    faults: Annotated[list[FaultGroup], doc("Each kind of fault, commonest first.")]
    rules: RulesInForce


class FaultyRecordLine(Answer):
    """A line of `tjueen audit --each`."""

    line: Line
    id: RoundId
    codes: list[str]
    owed: Owed
    message: Message


def _messages(say: Translator, record: FaultyRecord | UnreadableRecord) -> dict[tuple[str, str | None], str]:
    if isinstance(record, UnreadableRecord):
        return {(UNREADABLE, None): words.unreadable_message(say, record, pointer(record.cause.path))}
    return words.trouble_messages(say, record)


def faulty_record(say: Translator, record: FaultyRecord | UnreadableRecord) -> FaultyRecordLine:
    messages, source = _messages(say, record), record if isinstance(record, UnreadableRecord) else record.logged
    owed = [] if isinstance(record, UnreadableRecord) else [one for one in kinds_of(record).values() if one is not None]
    return FaultyRecordLine(
        line=source.line,
        id=source.id,
        codes=list(dict.fromkeys(code for code, _ in messages)),
        owed=tidy(sum(owed, Decimal(0))) if owed else None,
        message=" ".join(messages.values()),
    )


def _group(say: Translator, kind: tuple[str, str | None], group: Group) -> FaultGroup:
    examples = []
    for record in group.examples:
        source = record if isinstance(record, UnreadableRecord) else record.logged
        examples.append(FaultExample(line=source.line, id=source.id, message=_messages(say, record)[kind]))
    return FaultGroup(
        code=kind[0],
        reason=kind[1],
        count=group.count,
        owed=None if group.owed is None else tidy(group.owed),
        message=words.kind_message(say, *kind, group.owed),
        examples=examples,
    )


def audit(say: Translator, report: Report, assumed: Collection[str] = ()) -> Audit:
    """`assumed` are the codes of what the reading of a file took for granted."""
    wrong_payments = sum(group.count for (code, _), group in report.groups.items() if code == WRONG_PAYMENT)
    applies = {
        "stakes_counted_in": 2 * report.stakes_counted_in > max(wrong_payments, report.rounds),
        "dealer_chooses": report.dealer_may_choose,
        "no_blackjack": report.hole_cards_hidden,
        # These are worth a line only where they may be the cause of a fault.
        "no_bets": "no_bets" in assumed and report.faulty,
        "no_actions": "no_actions" in assumed and report.faulty,
        "float_noise": "float_noise" in assumed,
        "no_payments": report.rounds and report.owed is None,
    }
    return Audit(
        rounds=report.rounds,
        faulty=report.faulty,
        unreadable=report.unreadable,
        owed=None if report.owed is None else tidy(report.owed),
        inferred=[
            InferredRule(rule=name, value=value, rounds=rounds, message=sentence(phrase(say, name, value)))
            for name, rounds in report.inferred.most_common()
            for value in [getattr(report.rules, name)]
        ],
        notes=[Note(code=code, message=sentence(say(words.NOTES[code]))) for code, does in applies.items() if does],
        faults=[_group(say, *one) for one in sorted(report.groups.items(), key=lambda one: -one[1].count)],
        rules=report.rules,
    )
