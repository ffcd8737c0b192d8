"""The `tjueen audit` command: finds out how to read a file, runs the audit on it, and prints the answer."""

import argparse
import gc
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import IO, NamedTuple

from msgspec.structs import asdict

from tjueen.answers.audit import FileAudit, audit, faulty_record
from tjueen.answers.fairness import fairness
from tjueen.answers.problem import Refused
from tjueen.answers.review import ReviewOfLog, review_of_log
from tjueen.cli import audit_flags, reports, rule_flags
from tjueen.cli.audit_reports import audit_report, pin_rules
from tjueen.cli.output import ExitCode, open_or_exit, print_json, print_lines
from tjueen.engine.rulings.audit import report as audits
from tjueen.engine.rulings.audit.log import UnreadableRecord
from tjueen.engine.rulings.fairness import checks
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import Rules
from tjueen.readers.errors import NOT_UTF_8, BadLog, NoSuchColumn
from tjueen.readers.flags import Flags
from tjueen.readers.guessing import guess_flags
from tjueen.readers.json_logs import JsonLog
from tjueen.readers.logs import LogFile, Record, has_own_rounds
from tjueen.readers.rounds import RoundReader, fit_flags
from tjueen.wording import audit as words
from tjueen.wording.language import Translator, capitalised, sentence, translator

HELP = "check a whole log, and work out its rules"
DESCRIPTION = """\
Check every round of a log, work out the table's rules, and list the rounds that were wrong.

The log is CSV with a header, JSON Lines, a JSON array or .xlsx, and may be gzipped. Try it
with no flags first: they are guessed, and printed, if nine in ten rounds then make sense.
Otherwise name the columns, as in the examples below. Rounds that are written as for
POST /dispute need no flags."""
EPILOG = f"""\
{audit_flags.EXAMPLES}

exit codes: 0 no faults, 1 faulty or unreadable records or a suspicious shuffle,
2 bad or missing flags, 3 nothing could be read"""
PROGRESS_EVERY = 20_000


class _Reading(NamedTuple):
    """A way to read one log."""

    records: Callable[[], Iterator[Record]]  # from the start each time
    assumptions: Callable[[], list[str]] = list
    guessed_flags: str | None = None
    through_columns: bool = False


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="the log (default: stdin)")
    audit_flags.add_arguments(parser)
    rule_flags.add_arguments(parser, "check by this preset, and work out no rules", "the rules that you know")
    parser.add_argument("--fairness", action="store_true", help="also look for signs of a rigged shuffle")
    parser.add_argument("--review", action="store_true", help="also show what the players' mistakes cost")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the answer as JSON, as the service would")
    output.add_argument("--each", action="store_true", help="print a JSON line for each faulty or unreadable record")


def run(args: argparse.Namespace) -> int:
    """Run the command, and return its exit code."""
    say = translator(args.language)
    gc.set_threshold(100_000)  # by default, a tenth of the time goes to searching the counted rounds for garbage
    if args.each and (args.fairness or args.review):
        args.parser.error("--each prints only faulty records, so it does not go with --fairness or --review")
    try:
        stated = rule_flags.read_stated_rules(args, say)
        with _open_seekable(args.file) as opened, closing(LogFile(opened)) as file:
            return _audit_file(args, file, stated, say)
    except BadLog as bad:
        print_lines([sentence(say(bad.cause.template, **bad.cause.facts))], sys.stderr)
        return ExitCode.MALFORMED
    except Refused as refusal:
        print_lines(reports.problem_report(say, refusal.problem), sys.stderr)
        return ExitCode.USAGE


def _audit_file(args: argparse.Namespace, file: LogFile, stated: StatedRules, say: Translator) -> int:
    flags = audit_flags.read_flags(args)
    try:
        reading = _find_reading(file, flags, stated)
    except NoSuchColumn as missing:
        if not file.starts_as_text:
            raise BadLog(NOT_UTF_8) from None
        fitting = None
        if flags.player_columns or flags.dealer_columns or missing.column:
            with suppress(BadLog):
                fitting = guess_flags(file.open(Flags()), Flags(), stated)
        else:
            no_guess = say(
                "no guess at the columns makes nine in ten rounds right. "
                "Either the log has an unusual shape, or the game has a common fault"
            )
            print_lines([sentence(no_guess)], sys.stderr)
        print_lines(audit_flags.explain_columns(say, missing, args.file, fitting), sys.stderr)
        return ExitCode.USAGE
    if args.review and "no_actions" in reading.assumptions():
        args.parser.error("--review needs --actions: without them, a double looks like a hit")
    if args.each:
        return _print_each_fault(reading, stated, say)
    records, shuffle = _with_progress(reading.records(), say), checks.Fairness(stated)
    if args.fairness:
        records = _passing_through(shuffle.add, records)
    found = audits.audit(records, stated, through_columns=reading.through_columns)
    answer = FileAudit(**asdict(audit(say, found, reading.assumptions(), reading.guessed_flags)))
    if args.fairness:
        answer.fairness = fairness(say, shuffle.checks())
    if args.review:
        answer.review = _review(_with_progress(reading.records(), say), answer.rules, say)
    if args.json:
        print_json(answer)
    else:
        print_lines(audit_report(say, answer), sys.stdout)
    is_suspicious = bool(answer.fairness and answer.fairness.suspicious)
    return _exit_code(answer.rounds, answer.faulty + answer.unreadable + is_suspicious)


def _review(records: Iterator[Record], rules: Rules, say: Translator) -> ReviewOfLog:
    """Review the log. That takes a second reading, since the audit first has to find the rules."""
    from tjueen.odds.habits import LogReview  # only here, since it loads NumPy

    rounds = (record for record in records if not isinstance(record, UnreadableRecord))
    return review_of_log(say, LogReview(rounds, rules))


def _passing_through(add: Callable[[Record], None], records: Iterator[Record]) -> Iterator[Record]:
    for record in records:
        add(record)
        yield record


def _find_reading(file: LogFile, flags: Flags, stated: StatedRules) -> _Reading:
    """Return the reading that the flags give. If they name no cards or payments, it is our own rounds or a guess."""
    log, guessed = file.open(flags), None
    if not (flags.player_columns or flags.dealer_columns):
        own = log if isinstance(log, JsonLog) and not flags.record_columns else None
        if not (own and has_own_rounds(own)):
            guessed = guess_flags(log, flags, stated)
        if guessed:
            flags, log = guessed, file.open(guessed)
        elif own and (has_own_rounds(own) or {"players.hands.cards", "dealer.cards"} <= set(own.columns)):
            return _Reading(lambda: file.with_damage(own.own_rounds()))
    flags = fit_flags(flags, log)
    reader = RoundReader(flags)
    return _Reading(
        lambda: file.with_damage(reader.read(log.rows(flags.record_columns))),
        reader.assumptions,
        guessed.as_text() if guessed else None,
        through_columns=True,
    )


def _exit_code(rounds: int, problems: int) -> int:
    if not rounds:
        return ExitCode.MALFORMED
    return ExitCode.FAULTS_FOUND if problems else ExitCode.ANSWERED


def _print_each_fault(reading: _Reading, stated: StatedRules, say: Translator) -> int:
    """Print a line of JSON for each faulty or unreadable record, and return the exit code.

    What the lines rest on goes to standard error.
    """
    if reading.guessed_flags:
        print_lines([sentence(say(words.NOTES["flags_guessed"], flags=reading.guessed_flags))], sys.stderr)
    rules = stated.in_force()
    if not stated.preset:
        answer = audit(
            say, audits.audit(_with_progress(reading.records(), say), stated, through_columns=reading.through_columns)
        )
        print_lines(pin_rules(say, answer), sys.stderr)
        rules = answer.rules
    rounds = problems = 0
    for problem in audits.check_each(reading.records(), rules):
        rounds += not isinstance(problem, UnreadableRecord)
        if problem:
            problems += 1
            print_json(faulty_record(say, problem))
    return _exit_code(rounds, problems)


@contextmanager
def _open_seekable(name: str | None) -> Iterator[IO[bytes]]:
    """Open the log so that it can be read several times. A pipe is first copied to a temporary file."""
    with open_or_exit(name) as file:
        if file.seekable() and not file.tell():
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            copy.seek(0)
            yield copy


def _with_progress(records: Iterator[Record], say: Translator) -> Iterator[Record]:
    """Yield the records. If standard error is a terminal, show there how many have been read."""
    if not sys.stderr.isatty():
        yield from records
        return
    shown = ""
    try:
        for number, record in enumerate(records, 1):
            if number % PROGRESS_EVERY == 0:
                shown = capitalised(say("checked {rounds}", rounds=words.count_rounds(say, number)))
                print(f"\r{shown}", end="", file=sys.stderr, flush=True)
            yield record
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
