"""The `tjueen audit` command: finds out how to read a file, runs the audit on it, and prints the answer."""

import argparse
import gc
import sys
from collections.abc import Iterator
from tempfile import TemporaryFile

from msgspec.structs import asdict

from tjueen.answers.problem import Refused
from tjueen.audits import wording as words
from tjueen.audits.answer import FileAudit, build_audit, build_record_line, build_review_of_log
from tjueen.audits.fairness.answer import build_fairness
from tjueen.audits.fairness.checks import ShuffleCounts
from tjueen.audits.judging.report import audit_log, judge_record
from tjueen.audits.log import BadLog, Record, UnreadableRecord, WrongFlags
from tjueen.audits.readers.cells import comparable
from tjueen.audits.readers.files import Log, open_log
from tjueen.audits.readers.flags import Flags
from tjueen.audits.readers.json_logs import JsonLog
from tjueen.audits.readers.own import has_own_rounds
from tjueen.audits.readers.proposal import LABELS, flags_by_name
from tjueen.audits.readers.rounds import RoundReader
from tjueen.cli import audit_flags, reports, rule_flags
from tjueen.cli.audit_reports import audit_report, summary
from tjueen.cli.output import ExitCode, add_example, add_language, open_input, print_json, print_lines
from tjueen.engine.table.presets import StatedRules
from tjueen.referee import read_stated_rules
from tjueen.wording.language import Translator, capitalised, sentence, text, translator

DESCRIPTION = """\
Check every round of a log, work out the table's rules, and list the rounds that were wrong.

The log is CSV with a header, JSON Lines, a JSON array or .xlsx, and may be gzipped. Flags
say what its columns hold. It needs none if they are named as the flags are, or if its rounds
are written as for POST /dispute. Run it with no flags, and it proposes a command."""
EPILOG = f"""\
{audit_flags.EXAMPLES}

exit codes: 0 right under the stated or default rules, 1 faulty or unreadable records or a
suspicious shuffle, 2 bad or missing flags, 3 nothing could be read, 4 right only under rules
that nobody stated"""
EXIT_CODES = {"clean": 0, "faulty": 1, "probably_misread": 1, "depends_on_rules": 4}
PROGRESS_EVERY = 20_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = DESCRIPTION
    add_example(parser, "tjueen audit hands.csv --dealer dealer --hands cards --bet bet --net win", EPILOG)
    parser.add_argument("file", nargs="?", metavar="FILE", help="the log (default: stdin)")
    audit_flags.add_arguments(parser)
    rule_flags.add_arguments(parser, "check by this preset, and work out no rules", "the rules that you know")
    parser.add_argument("--fairness", action="store_true", help="also look for signs of a rigged shuffle")
    parser.add_argument("--review", action="store_true", help="also show what the players' mistakes cost")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the answer as JSON, as the service would")
    output.add_argument("--each", action="store_true", help="print a JSON line for each faulty or unreadable record")
    add_language(parser)


def run(args: argparse.Namespace) -> int:
    """Run the command, and return its exit code."""
    say = translator(args.language)
    gc.set_threshold(100_000)  # by default, a tenth of the time goes to searching the counted rounds for garbage
    if args.each and (args.fairness or args.review):
        args.parser.error("--each prints only faulty records, so it does not go with --fairness or --review")
    try:
        stated = read_stated_rules(rule_flags.read_rules(args, say), say)
        flags = audit_flags.read_flags(args)
        with open_input(args) as file, open_log(file, flags) as log:
            return _audit_log(args, log, flags, stated, say)
    except (BadLog, WrongFlags) as error:
        print_lines([sentence(say(error.cause.template, **error.cause.facts))], sys.stderr)
        return ExitCode.MALFORMED if isinstance(error, BadLog) else ExitCode.USAGE
    except Refused as refusal:
        print_lines(reports.problem_report(say, refusal.problem), sys.stderr)
        return ExitCode.USAGE


def _audit_log(args: argparse.Namespace, log: Log, flags: Flags, stated: StatedRules, say: Translator) -> int:
    """Audit an open log and print the answer, or propose flags for it. Return the exit code."""
    reader = _find_reader(log, flags)
    if not reader:
        return _propose_flags(log, flags, say)
    answer = _audit(args, reader, stated, say)
    is_read_by_names = reader.flags.names_both_sides and not flags.names_both_sides
    # JSON has no header, so a column that nothing accounts for may come to light only now.
    if is_read_by_names and not _reads_all(reader):
        return _propose_flags(log, flags, say)
    if args.each:
        for record in reader.records():
            if judgement := judge_record(record, answer.rules):
                print_json(build_record_line(say, judgement))
        print_lines(summary(say, answer), sys.stderr)
    elif args.json:
        print_json(answer)
    else:
        print_lines(audit_report(say, answer), sys.stdout)
    return _exit_code(answer)


def _propose_flags(log: Log, flags: Flags, say: Translator) -> int:
    print_lines(audit_flags.proposal(say, log, flags), sys.stderr)
    return ExitCode.USAGE


def _exit_code(answer: FileAudit) -> int:
    if not answer.rounds:
        return ExitCode.MALFORMED
    if answer.fairness and answer.fairness.suspicious:
        return ExitCode.FAULTS_FOUND
    return EXIT_CODES[answer.verdict]


def _find_reader(log: Log, flags: Flags) -> RoundReader | None:
    """Return the reader that the flags state, or that the log itself does. Return None if neither does."""
    if isinstance(log, JsonLog) and not flags.record_columns and has_own_rounds(log):
        if any(path.startswith("rules") for path in log.around.columns):
            raise BadLog(text("a log holds only rounds: take `rules` out of the file, and give them with --rules"))
        return RoundReader(log, flags)
    if log.records and not flags.records:
        return None
    if flags.names_both_sides:
        return RoundReader(log, flags)
    if isinstance(log, JsonLog) and log.is_one_object:  # it may as well be a table that is written by columns
        return None
    reader = RoundReader(log, flags_by_name(flags, log))
    return reader if reader.flags.names_both_sides and _reads_all(reader) else None


def _reads_all(reader: RoundReader) -> bool:
    return all(comparable(column) in LABELS for column in reader.unread_columns())


def _audit(args: argparse.Namespace, reader: RoundReader, stated: StatedRules, say: Translator) -> FileAudit:
    through_columns = reader.flags.names_both_sides
    if args.review and through_columns and not reader.flags.actions:
        args.parser.error("--review needs --actions: without them, a double looks like a hit")
    with TemporaryFile() as overflow:
        found = audit_log(_with_progress(reader, say), stated, overflow, through_columns=through_columns)
    answer = FileAudit(
        sheet=reader.log.sheet,
        unread_columns=reader.unread_columns(),
        passed_over=reader.passed_over,
        **asdict(build_audit(say, found, reader.assumptions())),
    )
    if args.fairness:
        shuffle = ShuffleCounts(stated)
        for record in _with_progress(reader, say):
            shuffle.add(record)
        answer.fairness = build_fairness(say, shuffle.checks())
    if args.review:
        from tjueen.audits.habits import LogReview  # it loads NumPy

        rounds = (record for record in _with_progress(reader, say) if not isinstance(record, UnreadableRecord))
        answer.review = build_review_of_log(say, LogReview(rounds, answer.rules))
    return answer


def _with_progress(reader: RoundReader, say: Translator) -> Iterator[Record]:
    """Yield the records from the start. If standard error is a terminal, show there how many have been read."""
    records = reader.records()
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
