"""The `tjueen audit` command: declares its flags, runs the audit on a file, and prints the answer."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import IO, Any, get_args

from tjueen.answers.audit import audit, faulty_record
from tjueen.answers.problem import Refused
from tjueen.cli import reports, rule_flags
from tjueen.cli.audit_flags import explain_columns
from tjueen.cli.audit_reports import audit_report
from tjueen.cli.output import ExitCode, open_or_exit, print_json, print_lines
from tjueen.engine.rulings.audit import report as audits
from tjueen.engine.rulings.audit.judging import judge
from tjueen.engine.rulings.audit.log import LoggedRound, UnreadableRecord
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import Rules
from tjueen.readers.boxes import BoxReader, ColumnNames
from tjueen.readers.cards import Numbers
from tjueen.readers.errors import BadLog, NoSuchColumn
from tjueen.readers.logs import LogFile
from tjueen.wording import audit as words
from tjueen.wording.language import Translator, capitalised, sentence, text, translator

HELP = "check a whole log, and work out its rules"
DESCRIPTION = """\
Check every round of a log, work out the table's rules, and list the rounds that were wrong.

The log is CSV with a header, JSON Lines or a JSON array, and may be gzipped. Rounds that
are written as for POST /dispute need no flags. In any other log, each record must be one
player's box. Name its columns with the flags, or in JSON its dotted paths:

  tjueen audit hands.csv --dealer dealer_cards --hands player_cards --actions moves --net win"""
EXIT_CODES = "exit codes: 0 no faults, 1 faulty or unreadable records, 2 bad arguments, 3 nothing could be read"
PROGRESS_EVERY = 20_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="the log (default: stdin)")

    def add_column_flag(group: Any, flag: str, help: str) -> None:
        group.add_argument(flag, metavar="COLUMN", help=help)

    add_column_flag(parser, "--dealer", "the dealer's cards, upcard first; write a,b,c if they take several columns")
    add_column_flag(
        parser, "--hands", "the player's cards, with a list for each hand after a split; a,b,c works here too"
    )
    add_column_flag(parser, "--bet", "the original bet (default: every bet is 1)")
    paid, played = parser.add_mutually_exclusive_group(), parser.add_mutually_exclusive_group()
    add_column_flag(paid, "--net", "the player's gain or loss")
    add_column_flag(paid, "--returned", "all the chips handed back, stakes included")
    add_column_flag(paid, "--outcome", "win, lose or push, where the log has no amounts")
    add_column_flag(
        played,
        "--actions",
        "the player's actions, as words or as H (hit), S (stand), D (double), P (split), R (surrender), "
        "I (insurance) and N (no insurance)",
    )
    add_column_flag(played, "--stakes", "each hand's whole stake; a stake above the bet means a double")
    add_column_flag(parser, "--id", "an id to show beside each line number")
    numbers = "how to read numbers as cards: as values (default), 1 and 11 are aces; as ranks, 11-13 are J, Q and K"
    parser.add_argument("--numbers", choices=get_args(Numbers), default="values", help=numbers)
    rule_flags.add_arguments(parser, "check by this preset, and work out no rules", "the rules that you know")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the answer as JSON, as the service would")
    output.add_argument("--each", action="store_true", help="print a JSON line for each faulty or unreadable record")


def run(args: argparse.Namespace) -> int:
    """Run the command, and return its exit code."""
    say = translator(args.language)
    try:
        stated = rule_flags.read_stated_rules(args, say)
        with _open_seekable(args.file) as file:
            return _audit_file(args, file, stated, say)
    except NoSuchColumn as missing:
        print_lines(explain_columns(say, missing, args.file, _column_flags(args)), sys.stderr)
        return ExitCode.USAGE
    except BadLog as bad:
        print_lines([sentence(say(bad.cause.template, **bad.cause.facts))], sys.stderr)
        return ExitCode.MALFORMED
    except Refused as refusal:
        print_lines(reports.problem_report(say, refusal.problem), sys.stderr)
        return ExitCode.USAGE


def _column_flags(args: argparse.Namespace) -> dict[str, Any]:
    """Return the column that each flag names, for the flags that were given."""
    return {flag: getattr(args, flag) for flag in ColumnNames._fields if getattr(args, flag)}


def _box_reader(args: argparse.Namespace) -> BoxReader | None:
    """Return a reader for the columns that the flags name, or None if they name none."""
    columns = _column_flags(args)
    if not columns:
        return None
    # A missing --dealer or --hands becomes an empty name. No log has that, so the user is shown the log's columns.
    cards: dict[str, Any] = {flag: [columns.get(flag, "")] for flag in ("dealer", "hands")}
    return BoxReader(ColumnNames(**columns | cards), args.numbers)


def _audit_file(args: argparse.Namespace, file: IO[bytes], stated: StatedRules, say: Translator) -> int:
    boxes = _box_reader(args)
    source = LogFile(file, boxes)
    log = _with_progress(source, say) if sys.stderr.isatty() else source

    if args.each:
        rules = stated.in_force() if stated.preset else audits.audit(log(), stated).rules
        return _print_each_fault(source, rules, say)
    found = audits.audit(log(), stated)
    answer = audit(say, found, boxes.assumptions() if boxes else ())
    if args.json:
        print_json(answer)
    else:
        print_lines(audit_report(say, answer), sys.stdout)
    return _exit_code(answer.rounds, answer.faulty + answer.unreadable)


def _exit_code(rounds: int, problems: int) -> int:
    if not rounds:
        return ExitCode.MALFORMED
    return ExitCode.FAULTS_FOUND if problems else ExitCode.ANSWERED


def _print_each_fault(log: LogFile, rules: Rules, say: Translator) -> int:
    """Print a line of JSON for each faulty or unreadable record, and return the exit code."""
    rounds = problems = 0
    for record in log():
        rounds += isinstance(record, LoggedRound)
        if problem := judge(record, rules) if isinstance(record, LoggedRound) else record:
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
            yield copy


def _with_progress(log: LogFile, say: Translator) -> Callable[[], Iterator[LoggedRound | UnreadableRecord]]:
    """Return the same log, which now shows on standard error how many rounds have been read."""
    passes = count(1)

    def records() -> Iterator[LoggedRound | UnreadableRecord]:
        template = text("checked {rounds}") if next(passes) == 1 else text("checked {rounds} again, by the log's rules")
        shown = ""
        try:
            for number, record in enumerate(log(), 1):
                if number % PROGRESS_EVERY == 0:
                    shown = capitalised(say(template, rounds=words.count_rounds(say, number)))
                    print(f"\r{shown}", end="", file=sys.stderr, flush=True)
                yield record
        finally:
            if shown:
                print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)

    return records
