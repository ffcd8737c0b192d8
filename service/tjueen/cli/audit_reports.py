"""Formats an audit's answer as lines for a terminal."""

from collections.abc import Iterator

from tjueen.answers.audit import Audit, FaultExample
from tjueen.wording import audit as words
from tjueen.wording.language import Plural, Translator, capitalised, sentence, sentences


def audit_report(say: Translator, answer: Audit) -> Iterator[str]:
    """Yield the inferred rules, each kind of fault with two examples, the notes, and a summary."""
    if answer.inferred:
        yield capitalised(say("the log follows these rules. If you did not intend one, it is a bug:"))
        yield from (f"  {rule.message[:-1]} ({words.count_rounds(say, rule.rounds)})." for rule in answer.inferred)
        yield ""
    for group in answer.faults:
        yield f"{say.format_count(group.count)} × {group.message}"
        yield from (f"  {_location(say, example)}: {example.message}" for example in group.examples[:2])
        yield ""
    if answer.notes:
        yield from (note.message for note in answer.notes)
        yield ""
    yield _summary(say, answer)


def _location(say: Translator, example: FaultExample) -> str:
    line = capitalised(say("line {number}", number=example.line))
    return line if example.id is None else f"{line} ({example.id})"


def _summary(say: Translator, answer: Audit) -> str:
    if not answer.rounds:
        return sentence(say("no round could be read"))
    faulty = Plural("{number} is faulty", "{number} are faulty")
    found = (
        say(faulty, count=answer.faulty, number=say.format_count(answer.faulty)) if answer.faulty else say("no faults")
    )
    clauses = [say("{rounds} checked: {result}", rounds=words.count_rounds(say, answer.rounds), result=found)]
    if answer.owed:
        clauses.append(words.debt(say, answer.owed))
    if answer.unreadable:
        more = Plural("{number} more record cannot be read", "{number} more records cannot be read")
        clauses.append(say(more, count=answer.unreadable, number=say.format_count(answer.unreadable)))
    return sentences(clauses)
