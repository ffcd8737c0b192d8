"""Formats an audit's answer as lines for a terminal."""

from collections.abc import Iterator

from tjueen.answers.audit import Audit, FaultExample
from tjueen.wording import audit as words
from tjueen.wording.language import Plural, Translator, capitalised, sentence


def audit_report(say: Translator, answer: Audit) -> Iterator[str]:
    """Yield the inferred rules, each kind of fault with two examples, the notes, and a summary."""
    if answer.inferred:
        yield capitalised(say("the log shows these rules; one that you did not intend is a bug:"))
        yield from (f"  {rule.message[:-1]} ({words.rounds(say, rule.rounds)})." for rule in answer.inferred)
        yield ""
    for group in answer.faults:
        yield f"{say.whole(group.count)} × {group.message}"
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
    parts = [say(faulty, count=answer.faulty, number=say.whole(answer.faulty)) if answer.faulty else say("no faults")]
    if answer.owed:
        parts.append(words.debt(say, answer.owed))
    if answer.unreadable:
        more = Plural("{number} more record cannot be read", "{number} more records cannot be read")
        parts.append(say(more, count=answer.unreadable, number=say.whole(answer.unreadable)))
    return sentence(say("{rounds} checked: {result}", rounds=words.rounds(say, answer.rounds), result="; ".join(parts)))
