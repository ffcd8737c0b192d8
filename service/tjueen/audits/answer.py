"""The answer to /audit, and the lines that `tjueen audit --each` prints."""

from collections.abc import Collection
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import UNSET, UnsetType

from tjueen.answers.shape import (
    Answer,
    EchoedRules,
    Message,
    RoundId,
    doc,
    pointer,
)
from tjueen.audits import wording as words
from tjueen.audits.fairness.answer import Fairness
from tjueen.audits.judging.inference import DEALER_CHOOSES, Score
from tjueen.audits.judging.records import UNREADABLE, WRONG_PAYMENT, FaultType, FaultyRecord
from tjueen.audits.judging.report import Report, Verdict, judge_record
from tjueen.audits.log import Record, UnreadableRecord
from tjueen.engine.table.money import tidy
from tjueen.odds.wording import habit_message
from tjueen.scenarios.stacking import has_topic
from tjueen.scenarios.topics import Topic
from tjueen.wording.language import Translator, sentence
from tjueen.wording.rules import state_rule

if TYPE_CHECKING:  # it loads NumPy
    from tjueen.audits.habits import LogReview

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
    rule: Annotated[str | None, doc("The rule that is contested or possible, or null.")]
    value: Annotated[Any, doc("That rule's value, as in `rules`, or null.")]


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


class Audit(Answer, kw_only=True):
    """A whole log, checked."""

    verdict: Annotated[Verdict, doc("Only `clean` means that the log is right under the stated or default rules.")]
    rounds: Annotated[int, doc("The records that were read.")]
    faulty: Annotated[int, doc("The rounds with a finding, a wrong payment, or something that cannot have happened.")]
    unreadable: Annotated[int, doc("The records that could not be read. They are not among `rounds`.")]
    assumed: Annotated[int, doc("The rounds that are right only if a move was made that the log does not show.")]
    payments_unchecked: Annotated[int, doc("The rounds in which a box has neither an amount nor a result.")]
    owed: Owed
    inferred: Annotated[list[InferredRule], doc("The rules worked out from the log. Empty if a preset is named.")]
    notes: Annotated[list[Note], doc("What was assumed, or is suggested.")]
    faults: Annotated[list[FaultGroup], doc("Each kind of fault, commonest first.")]
    not_seen: Annotated[
        list[str], doc("The topics of /cases that the table has, and that no round of the log shows.", Topic)
    ]
    rules: EchoedRules


MAX_HABITS = 10


class CostlyHabit(Answer):
    hand: str
    upcard: str
    action: str
    best: str
    count: int
    cost: float
    message: str


class ReviewOfLog(Answer):
    boxes: int
    passed_over: int
    decisions: int
    mistakes: int
    cost: float
    costliest: list[CostlyHabit]


class FileAudit(Audit):
    """The answer of `tjueen audit`: it also accounts for the file, and has the parts that only flags ask for."""

    sheet: str | None
    unread_columns: list[str]
    passed_over: int
    fairness: Fairness | UnsetType = UNSET
    review: ReviewOfLog | UnsetType = UNSET


class FaultyRecordLine(Answer):
    """A line of `tjueen audit --each`."""

    line: Line
    id: RoundId
    codes: list[str]
    owed: Owed
    message: Message


def _messages(say: Translator, record: FaultyRecord | UnreadableRecord) -> dict[FaultType, str]:
    if isinstance(record, UnreadableRecord):
        return {FaultType(UNREADABLE): words.unreadable_message(say, record, pointer(record.cause.path))}
    return words.fault_messages(say, record)


def build_record_line(say: Translator, record: FaultyRecord | UnreadableRecord) -> FaultyRecordLine:
    messages = _messages(say, record)
    source = record.logged if isinstance(record, FaultyRecord) else record
    return FaultyRecordLine(
        line=source.line,
        id=source.id,
        codes=list(dict.fromkeys(type.code for type in messages)),
        owed=_owed_for(record) if isinstance(record, FaultyRecord) else None,
        message=" ".join(messages.values()),
    )


def _owed_for(record: FaultyRecord) -> Decimal | None:
    amounts = [amount for amount in record.owed_by_type().values() if amount is not None]
    return tidy(sum(amounts, Decimal(0))) if amounts else None


def _example(say: Translator, report: Report, type: FaultType, record: Record) -> FaultExample:
    """Judge again a record that the report has under this type of fault, to put that fault in words."""
    judgement = judge_record(record, report.rules)
    assert judgement
    return FaultExample(line=record.line, id=record.id, message=_messages(say, judgement)[type])


def _group(say: Translator, report: Report, type: FaultType) -> FaultGroup:
    group = report.groups[type]
    owed_to_tell = None if report.verdict == "probably_misread" else group.owed
    return FaultGroup(
        code=type.code,
        reason=type.reason,
        count=group.count,
        owed=None if group.owed is None else tidy(group.owed),
        message=words.kind_message(say, type, owed_to_tell),
        examples=[_example(say, report, type, record) for record in group.examples],
    )


def _inferred_rule(say: Translator, report: Report, name: str) -> InferredRule:
    value = getattr(report.rules, name)
    message = sentence(state_rule(say, name, value))
    return InferredRule(rule=name, value=value, rounds=report.inferred[name], message=message)


def _note(say: Translator, code: str, **facts: Any) -> Note:
    return Note(code=code, message=sentence(say(words.NOTES[code], **facts)), rule=None, value=None)


def _rule_note(say: Translator, score: Score) -> Note:
    """Return the note that suggests a change of rules. Its `rule` is the first of those that change."""
    if score.change == DEALER_CHOOSES:
        return _note(say, "dealer_chooses")
    note = _note(
        say,
        "contested_rule" if score.spoiled else "possible_rule",
        rules=words.state_change(say, score.change),
        cleared=words.count_rounds(say, score.cleared),
        spoiled=words.count_rounds(say, score.spoiled),
    )
    note.rule, note.value = score.change[0]
    return note


def _notes(say: Translator, report: Report, assumed: Collection[str]) -> list[Note]:
    """Return the notes that apply, and then the suggested rules. `assumed` is what the file's reader had to assume."""
    applies = {
        "probably_misread": report.verdict == "probably_misread" and report.groups,
        "stakes_counted_in": report.overpaid_by_stake > report.rounds / 2,
        "no_blackjack": report.hides_hole_cards,
        "no_bets": "no_bets" in assumed and report.faulty,  # it is worth a line only where it may be the cause
        "no_actions": "no_actions" in assumed and report.rounds,
        "float_noise": "float_noise" in assumed,
        "no_payments": report.rounds and report.owed is None,
        "search_stopped": report.stopped_at,
    }
    notes = [_note(say, code, line=report.stopped_at) for code in applies if applies[code]]
    return notes + [_rule_note(say, score) for score in report.suggestions]


def build_audit(say: Translator, report: Report, assumed: Collection[str] = ()) -> Audit:
    """Build the answer. `assumed` holds the codes of the notes for what the reader of a file had to assume."""
    groups = report.groups
    commonest_first = sorted(groups, key=lambda type: (-groups[type].count, groups[type].examples[0].line))
    inferred = sorted(report.inferred, key=lambda name: -report.inferred[name])
    return Audit(
        verdict=report.verdict,
        rounds=report.rounds,
        faulty=report.faulty,
        unreadable=report.unreadable,
        assumed=report.assumed,
        payments_unchecked=report.payments_unchecked,
        owed=None if report.owed is None else tidy(report.owed),
        inferred=[_inferred_rule(say, report, name) for name in inferred],
        notes=_notes(say, report, assumed),
        faults=[_group(say, report, type) for type in commonest_first],
        rules=report.rules,
        not_seen=[str(topic) for topic in report.not_seen if has_topic(report.rules, topic)],
    )


def build_review_of_log(say: Translator, log: "LogReview") -> ReviewOfLog:
    # Rounded first, since the order of the log moves the last digits of a sum.
    costs = {habit: round(mistakes.cost, 6) for habit, mistakes in log.habits.items()}
    costliest = sorted(costs, key=lambda habit: (-costs[habit], habit))[:MAX_HABITS]
    return ReviewOfLog(
        boxes=log.boxes,
        passed_over=log.passed_over,
        decisions=log.decisions.count,
        mistakes=sum(mistakes.count for mistakes in log.habits.values()),
        cost=round(log.decisions.cost, 6),
        costliest=[
            CostlyHabit(
                hand=f"{habit.hand} {habit.total}".strip(),
                upcard=habit.upcard,
                action=str(habit.action),
                best=str(habit.best),
                count=log.habits[habit].count,
                cost=costs[habit],
                message=habit_message(say, habit, costs[habit]),
            )
            for habit in costliest
        ],
    )
