"""`tjueen audit`: its flags, and its report."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO, Any, get_args

from tjueen import referee
from tjueen.answers.audit import audit, faulty_record
from tjueen.answers.problem import Refused
from tjueen.cli import reports
from tjueen.cli.audit_flags import wrong_flags
from tjueen.cli.audit_reports import report
from tjueen.cli.output import Exit, give_up, open_or_exit, print_json, print_lines
from tjueen.engine.rulings.audit import report as audits
from tjueen.engine.rulings.audit.log import LoggedRound, UnreadableRecord, find_faults
from tjueen.engine.table.presets import PRESETS, StatedRules
from tjueen.engine.table.rules import Rules
from tjueen.readers.boxes import BoxReader, Layout
from tjueen.readers.cards import Numbers
from tjueen.readers.errors import BadLog, NoSuchColumn
from tjueen.readers.logs import LogFile
from tjueen.schemas.document import MAX_BYTES
from tjueen.wording import audit as words
from tjueen.wording.language import Translator, capitalised, sentence, text, translator

HELP = "a whole log's rules and faults"
DESCRIPTION = """\
Checks every round of a log, works out the table's rules, and says which rounds were wrong.
It reads CSV with a header, JSON Lines or a JSON array, also as .gz. Without --hands, the
records are rounds as for POST /dispute. With it, each is one betting box, and the flags
name its columns, or its dotted paths in JSON:

  tjueen audit hands.csv --dealer dealer_cards --hands player_cards --actions moves --net win"""
EXIT_CODES = "exit codes: 0 no faults, 1 faulty or unreadable records, 2 bad arguments, 3 nothing could be read"
PROGRESS_EVERY = 20_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="the log (default: stdin)")

    def column(group: Any, flag: str, help: str) -> None:
        group.add_argument(flag, metavar="COLUMN", help=help)

    column(parser, "--dealer", "the dealer's cards, upcard first; a,b,c joins several columns")
    column(parser, "--hands", "the player's cards, or a list for each split hand; a,b,c joins several columns")
    column(parser, "--bet", "the original bet (default: every bet is 1)")
    paid, played = parser.add_mutually_exclusive_group(), parser.add_mutually_exclusive_group()
    column(paid, "--net", "the gain or loss")
    column(paid, "--returned", "all the chips handed back, stakes included")
    column(paid, "--outcome", "win, lose or push, where the log has no amounts")
    column(played, "--actions", "H, S, D, P, R, I and N or their words, which show doubles, surrender and insurance")
    column(played, "--stakes", "each hand's whole stake; more than the bet is a double")
    column(parser, "--id", "something to show beside the line number")
    numbers = "values: 1 and 11 are aces (default); ranks: 1 is an ace, and 11-13 are J, Q, K"
    parser.add_argument("--numbers", choices=get_args(Numbers), default="values", help=numbers)
    parser.add_argument("--preset", choices=PRESETS, help="the table; states every rule, so that none is worked out")
    parser.add_argument("--rules", metavar="JSON", help="the rules that are known, as JSON or the name of a file")
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--json", action="store_true", help="print the answer as the service would")
    shown.add_argument("--each", action="store_true", help="print a JSON line for each faulty or unreadable record")


def run(args: argparse.Namespace) -> int:
    say = translator(args.language)
    try:
        stated = _stated(args, say)
        with _opened(args.file) as file:
            return _audit(args, file, stated, say)
    except NoSuchColumn as missing:
        print_lines(wrong_flags(say, missing, args.file, _columns(args)), sys.stderr)
        return Exit.USAGE
    except BadLog as bad:
        print_lines([sentence(say(bad.cause.template, **bad.cause.facts))], sys.stderr)
        return Exit.MALFORMED
    except Refused as refusal:
        print_lines(reports.problem(say, refusal.problem), sys.stderr)
        return Exit.USAGE


def _columns(args: argparse.Namespace) -> dict[str, Any]:
    return {flag: getattr(args, flag) for flag in Layout._fields if getattr(args, flag)}


def _audit(args: argparse.Namespace, file: IO[bytes], stated: StatedRules, say: Translator) -> int:
    boxes = None
    if columns := _columns(args):
        # A flag for cards that is left out names nothing, and so gets the list of what is there.
        cards: dict[str, Any] = {flag: [columns.get(flag, "")] for flag in ("dealer", "hands")}
        boxes = BoxReader(Layout(**columns | cards), args.numbers)
    source = LogFile(file, boxes)
    log = _with_progress(source, say) if sys.stderr.isatty() else source

    if args.each:
        return _each(source, stated.in_force() if stated.preset else audits.audit(log, stated).rules, say)
    found = audits.audit(log, stated)
    answer = audit(say, found, boxes.assumed() if boxes else ())
    if args.json:
        print_json(answer)
    else:
        print_lines(report(say, answer), sys.stdout)
    return _exit_code(answer.rounds, answer.faulty + answer.unreadable)


def _exit_code(rounds: int, problems: int) -> int:
    return Exit.MALFORMED if not rounds else Exit.FAULTS_FOUND if problems else Exit.ANSWERED


def _each(log: LogFile, rules: Rules, say: Translator) -> int:
    rounds = problems = 0
    for record in log():
        rounds += isinstance(record, LoggedRound)
        if problem := find_faults(record, rules) if isinstance(record, LoggedRound) else record:
            problems += 1
            print_json(faulty_record(say, problem))
    return _exit_code(rounds, problems)


def _stated(args: argparse.Namespace, say: Translator) -> StatedRules:
    document = args.rules or "{}"
    if not document.lstrip().startswith("{"):
        if not Path(document).exists():
            give_up(f"""--rules takes JSON, such as '{{"decks": 1}}', or a file, and there is no file {document!r}""")
        with open_or_exit(document) as file:
            document = file.read(MAX_BYTES + 1)
    return referee.stated_rules(document, args.preset, say)


@contextmanager
def _opened(name: str | None) -> Iterator[IO[bytes]]:
    """Working out the rules takes more than one reading, so a pipe is kept in a temporary file."""
    with open_or_exit(name) as file:
        if file.seekable() and not file.tell():
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            yield copy


def _with_progress(log: LogFile, say: Translator) -> audits.Log:
    readings = count(1)

    def records() -> Iterator[LoggedRound | UnreadableRecord]:
        template = (
            text("checked {rounds}") if next(readings) == 1 else text("checked {rounds} again, by the log's rules")
        )
        shown = ""
        try:
            for number, record in enumerate(log(), 1):
                if number % PROGRESS_EVERY == 0:
                    shown = capitalised(say(template, rounds=words.rounds(say, number)))
                    print(f"\r{shown}", end="", file=sys.stderr, flush=True)
                yield record
        finally:
            if shown:
                print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)

    return records
