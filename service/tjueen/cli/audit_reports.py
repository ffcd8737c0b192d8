"""Formats an audit's answer as lines for a terminal."""

import shlex
from collections.abc import Iterable, Iterator

from tjueen.answers.shape import encode
from tjueen.audits import wording as words
from tjueen.audits.answer import Audit, FaultGroup, FileAudit, ReviewOfLog
from tjueen.audits.fairness.answer import Fairness
from tjueen.audits.judging.inference import changed_rules
from tjueen.odds.wording import count_mistakes, state_cost
from tjueen.scenarios.topics import Topic
from tjueen.scenarios.wording import TOPICS
from tjueen.schemas.document import quoted
from tjueen.wording.language import Plural, Translator, capitalised, sentence, sentences

FAULTY = Plural("{number} is faulty", "{number} are faulty")
UNCHECKED = Plural("the payment of {number} round was not checked", "the payments of {number} rounds were not checked")
ASSUMED = Plural(
    "{number} round is right only if a move was made that the log does not show",
    "{number} rounds are right only if a move was made that the log does not show",
)
UNREADABLE = Plural("{number} more record cannot be read", "{number} more records cannot be read")
PASSED = Plural("{number} record was passed over", "{number} records were passed over")


def audit_report(say: Translator, answer: FileAudit) -> Iterator[str]:
    """Yield the inferred rules, each kind of fault with two examples, the notes, and a summary."""
    warnings = [note.message for note in answer.notes if note.code == "probably_misread"]
    notes = [note.message for note in answer.notes if note.code != "probably_misread"]
    yield from _section(warnings)
    yield from _section(_inferred(say, answer))
    for group in answer.faults:
        yield from _section(_fault_group(say, group))
    yield from _section([*notes, *_not_seen(say, answer)])
    if answer.rounds and answer.fairness:
        yield from _section(_fairness(say, answer.fairness))
    if answer.rounds and answer.review:
        yield from _section(_review(say, answer.review, answer.not_seen))
    yield from summary(say, answer)


def _section(lines: Iterable[str]) -> list[str]:
    """Return the lines with a blank one after them, or nothing if there are none."""
    section = list(lines)
    return [*section, ""] if section else []


def _inferred(say: Translator, answer: Audit) -> Iterator[str]:
    if answer.inferred:
        yield capitalised(say("the log follows these rules. If you did not intend one, it is a bug:"))
    for rule in answer.inferred:
        yield f"  {rule.message.removesuffix('.')} ({words.count_rounds(say, rule.rounds)})."


def _fault_group(say: Translator, group: FaultGroup) -> Iterator[str]:
    yield f"{say.format_count(group.count)} × {group.message}"
    for example in group.examples[:2]:
        where = capitalised(say("line {number}", number=example.line))
        if example.id is not None:
            where += f" ({example.id})"
        yield f"  {where}: {example.message}"


def _not_seen(say: Translator, answer: Audit) -> Iterator[str]:
    if answer.rounds and answer.not_seen:
        topics = say.one_of([say(TOPICS[Topic(topic)]) for topic in answer.not_seen])
        yield sentence(say("the log shows no round with {topics}. `tjueen cases` tests those", topics=topics))


def _fairness(say: Translator, fairness: Fairness) -> Iterator[str]:
    yield capitalised(say("the shuffle:"))
    for check in fairness.checks:
        yield f"  {say('SUSPICIOUS:')} {check.message}" if check.suspicious else f"  {check.message}"
    if fairness.suspicious:
        assumed = say("this assumes that rounds and cards are in the order played, and that none is logged twice")
        yield f"  {sentence(assumed)}"


def _fairness_verdict(say: Translator, fairness: Fairness) -> str:
    checked = [check.checked for check in fairness.checks]
    if fairness.suspicious:
        return say("the shuffle is suspicious")
    if all(checked):
        return say("these checks show no sign of rigging")
    if any(checked):
        return say("the log lacks the cards for some checks of the shuffle, and the others show no sign of rigging")
    return say("the log lacks the cards to check the shuffle")


def _review(say: Translator, review: ReviewOfLog, not_seen: list[str]) -> Iterator[str]:
    cost = state_cost(say, review.cost / (review.boxes or 1))
    yield sentences([count_mistakes(say, review.decisions, review.mistakes), cost])
    yield from (f"  {say.format_count(habit.count)} × {habit.message}" for habit in review.costliest)
    if Topic.DOUBLING in not_seen or Topic.SPLITTING in not_seen:
        yield sentence(
            say("this assumes that the game has doubles and splits. If not, say so with --preset or --rules")
        )
    if review.passed_over:
        template = Plural(
            "{number} box is not reviewed, as its play is irregular or not all known",
            "{number} boxes are not reviewed, as their play is irregular or not all known",
        )
        yield sentence(_counted(say, template, review.passed_over))


def summary(say: Translator, answer: FileAudit) -> Iterator[str]:
    """Yield what of the file was not read, and then the last line, which has all that the verdict rests on."""
    if answer.sheet:
        yield sentence(say("only the sheet {sheet} was read", sheet=quoted(answer.sheet)))
    if answer.unread_columns:
        yield sentence(say("these columns were not read: {columns}", columns=list(map(quoted, answer.unread_columns))))
    last_line = sentences(_findings(say, answer) if answer.rounds else [say("no round could be read")])
    if answer.inferred:
        rules = encode(changed_rules(answer.rules)).decode()
        flags = f"--preset standard --rules {shlex.quote(rules)}"
        last_line += " " + say("This holds only under rules that nobody stated. To state them: {flags}", flags=flags)
    yield last_line


def _findings(say: Translator, answer: FileAudit) -> Iterator[str]:
    """Yield the clauses of the last line."""
    result = _counted(say, FAULTY, answer.faulty) if answer.faulty else say("no faults")
    yield say("{rounds} checked: {result}", rounds=words.count_rounds(say, answer.rounds), result=result)
    if answer.verdict == "probably_misread":
        yield say("the log is probably misread")
    elif answer.owed:
        yield words.debt(say, answer.owed)
    if answer.payments_unchecked == answer.rounds:
        yield say("the payments were not checked")
    elif answer.payments_unchecked:
        yield _counted(say, UNCHECKED, answer.payments_unchecked)
    for template, count in (ASSUMED, answer.assumed), (UNREADABLE, answer.unreadable), (PASSED, answer.passed_over):
        if count:
            yield _counted(say, template, count)
    if answer.fairness:
        yield _fairness_verdict(say, answer.fairness)


def _counted(say: Translator, template: Plural, count: int) -> str:
    return say(template, count=count, number=say.format_count(count))
