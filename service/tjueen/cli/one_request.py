"""What the commands that answer one request share: their flags, reading the request, and printing the answer."""

import argparse
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from tjueen.answers.problem import Refused
from tjueen.answers.shape import encode
from tjueen.cli import reports, round_flags, rule_flags
from tjueen.cli.output import EXIT_CODES, ExitCode, add_example, add_language, open_input, print_json, print_lines
from tjueen.schemas.document import MAX_BYTES
from tjueen.wording.language import Translator, translator

Job = Callable[..., Any]  # a function of the Python API
Report = Callable[[Translator, Any], Iterable[str]]  # gives the lines to print for its answer


def add_arguments(parser: argparse.ArgumentParser, example: str, default: str = "stdin") -> None:
    add_example(parser, example, EXIT_CODES)
    route = parser.prog.split()[-1]
    parser.add_argument("file", nargs="?", metavar="FILE", help=f"JSON as for POST /{route} (default: {default})")
    rule_flags.add_arguments(parser, "use this preset instead of the request's", "rules that beat the request's")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON, as the service would")
    add_language(parser)


def answer_round(args: argparse.Namespace, job: Job, report: Report) -> int:
    """Answer the round that the flags give, or else the FILE."""
    request = round_flags.read_round(args)
    if request is None:
        return answer(args, job, report)
    return answer(args, job, report, request, name_place=partial(round_flags.name_flag, args))


def answer(
    args: argparse.Namespace,
    job: Job,
    report: Report,
    request: dict[str, Any] | None = None,
    name_place: Callable[[str], str] = str,
) -> int:
    """Put the request, or else the FILE, to the job. Print its answer or refusal, and return the exit code.

    `name_place` gives what a refusal calls the place at a JSON pointer.
    """
    say = translator(args.language)
    rules = rule_flags.read_rules(args, say)
    document = _read_file(args) if request is None else encode(request)
    try:
        answered = job(rule_flags.add_rules(document, rules), language=args.language)
    except Refused as refusal:
        if args.json:
            print_json(refusal.problem)
        else:
            print_lines(reports.problem_report(say, refusal.problem, name_place), sys.stderr)
        return ExitCode.FAULTY_ROUND if refusal.problem.status == 422 else ExitCode.MALFORMED
    if args.json:
        print_json(answered)
    else:
        print_lines(report(say, answered), sys.stdout)
    return ExitCode.ANSWERED


def _read_file(args: argparse.Namespace) -> bytes:
    with open_input(args) as file:
        return file.read(MAX_BYTES + 1)  # the extra byte gets a longer file refused
