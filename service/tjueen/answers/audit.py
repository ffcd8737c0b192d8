"""The answer to /audit, and the lines that `tjueen audit --each` prints."""

from collections.abc import Collection
from decimal import Decimal
from typing import Annotated, Any

from tjueen.answers.shape import Answer, Message, RoundId, RulesInForce, doc, pointer
from tjueen.engine.rulings.audit.log import FaultyRecord, LoggedRound, UnreadableRecord
from tjueen.engine.rulings.audit.report import UNREADABLE, WRONG_PAYMENT, Group, Report, owed_by_kind
from tjueen.engine.table.money import tidy
from tjueen.wording import audit as words
from tjueen.wording.language import Translator, sentence
from tjueen.wording.rules import state_rule

Line = Annotated[int, doc("The record's line in the file, or its place in `rounds`, counted from 1.")]
Owed = Annotated[Decimal | None, doc("What the dealer owes, or is owed if below zero. Null if no amount is known.")]


class InferredRule(Answer):
    """A rule that nobody stated, but that the log follows. If it was not intended, it is a bug in the game."""

    rule: Annotated[str, doc("Its name.")]
    value: Annotated[Any, doc("Its value, as in `rules`.")]
    rounds: Annotated[int, doc("How many rounds would be faulty without it.")]
    message: Message


class Note(Answer):
    """Something that was assumed, or is suggested."""

    code: Annotated[str, doc("The kind of note.", words.NOTES)]
    message: Message


class FaultExample(Answer):
    """One record to look at."""

    line: Line
    id: RoundId
    message: Message


class FaultGroup(Answer):
    """The records with one kind of fault."""

    code: Annotated[str, doc("The kind.", [*words.KINDS, WRONG_PAYMENT])]
    reason: Annotated[
        str | None, doc("The `reason` of a wrongly paid hand. Null for split hands, and for other faults.")
    ]
    count: Annotated[int, doc("How many records have it.")]
    owed: Owed
    message: Message
    examples: Annotated[list[FaultExample], doc("The first three.")]


class Audit(Answer):
    """A whole log, checked."""

    rounds: Annotated[int, doc("The records that were read.")]
    faulty: Annotated[int, doc("The rounds with a finding, a wrong payment, or something that cannot have happened.")]
    unreadable: Annotated[int, doc("The records that could not be read. They are not among `rounds`.")]
    owed: Owed
    inferred: Annotated[list[InferredRule], doc("The rules worked out from the log. Empty if a preset is named.")]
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
    return words.fault_messages(say, record)


def _source(record: FaultyRecord | UnreadableRecord) -> LoggedRound | UnreadableRecord:
    """Return the part of the record that has its `line` and `id`."""
    return record if isinstance(record, UnreadableRecord) else record.logged


def faulty_record(say: Translator, record: FaultyRecord | UnreadableRecord) -> FaultyRecordLine:
    messages, source = _messages(say, record), _source(record)
    owed = (
        []
        if isinstance(record, UnreadableRecord)
        else [one for one in owed_by_kind(record).values() if one is not None]
    )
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
        source = _source(record)
        examples.append(FaultExample(line=source.line, id=source.id, message=_messages(say, record)[kind]))
    return FaultGroup(
        code=kind[0],
        reason=kind[1],
        count=group.count,
        owed=None if group.owed is None else tidy(group.owed),
        message=words.kind_message(say, *kind, group.owed),
        examples=examples,
    )


def _inferred_rule(say: Translator, report: Report, name: str, rounds: int) -> InferredRule:
    value = getattr(report.rules, name)
    return InferredRule(rule=name, value=value, rounds=rounds, message=sentence(state_rule(say, name, value)))


def _notes(say: Translator, report: Report, assumed: Collection[str]) -> list[Note]:
    wrong_payments = sum(group.count for (code, _), group in report.groups.items() if code == WRONG_PAYMENT)
    applies = {
        "stakes_counted_in": 2 * report.overpaid_by_stake > max(wrong_payments, report.rounds),
        "dealer_chooses": report.dealer_may_choose,
        "no_blackjack": report.hole_cards_hidden,
        # These are worth a line only where they may be the cause of a fault.
        "no_bets": "no_bets" in assumed and report.faulty,
        "no_actions": "no_actions" in assumed and report.faulty,
        "float_noise": "float_noise" in assumed,
        "no_payments": report.rounds and report.owed is None,
    }
    return [Note(code=code, message=sentence(say(words.NOTES[code]))) for code in applies if applies[code]]


def audit(say: Translator, report: Report, assumed: Collection[str] = ()) -> Audit:
    """Build the answer. `assumed` holds the codes of the notes for what the reader of a file had to assume."""
    commonest_first = sorted(report.groups.items(), key=lambda item: -item[1].count)
    return Audit(
        rounds=report.rounds,
        faulty=report.faulty,
        unreadable=report.unreadable,
        owed=None if report.owed is None else tidy(report.owed),
        inferred=[_inferred_rule(say, report, name, rounds) for name, rounds in report.inferred.most_common()],
        notes=_notes(say, report, assumed),
        faults=[_group(say, kind, group) for kind, group in commonest_first],
        rules=report.rules,
    )
