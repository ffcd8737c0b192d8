"""What the commands that answer one JSON request share: their flags, reading the request, and printing the answer."""

import argparse
import sys
from collections.abc import Callable, Iterable
from typing import Any

from tjueen.answers.problem import Refused
from tjueen.answers.shape import encode
from tjueen.cli import reports, rule_flags
from tjueen.cli.output import EXIT_CODES, ExitCode, add_language, open_or_exit, print_json, print_lines
from tjueen.schemas.document import MAX_BYTES
from tjueen.wording.language import Translator, translator


def add_arguments(parser: argparse.ArgumentParser, route: str, default: str = "stdin") -> None:
    parser.epilog = EXIT_CODES
    parser.add_argument("file", nargs="?", metavar="FILE", help=f"JSON as for POST /{route} (default: {default})")
    rule_flags.add_arguments(parser, "use this preset instead of the request's", "rules that beat the request's")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON, as the service would")
    add_language(parser)


def answer(
    args: argparse.Namespace,
    job: Callable[..., Any],
    report: Callable[[Translator, Any], Iterable[str]],
    request: dict[str, Any] | None = None,
) -> int:
    """Put the request, or else the FILE, to `job`. Print its answer with `report`, and return the exit code."""
    say = translator(args.language)
    rules = rule_flags.read_rules(args, say)
    document = _read_file(args.file) if request is None else encode(request)
    try:
        answered = job(rule_flags.add_rules(document, rules), language=args.language)
    except Refused as refusal:
        if args.json:
            print_json(refusal.problem)
        else:
            print_lines(reports.problem_report(say, refusal.problem), sys.stderr)
        return ExitCode.FAULTY_ROUND if refusal.problem.status == 422 else ExitCode.MALFORMED
    if args.json:
        print_json(answered)
    else:
        print_lines(report(say, answered), sys.stdout)
    return ExitCode.ANSWERED


def _read_file(name: str | None) -> bytes:
    with open_or_exit(name) as file:
        return file.read(MAX_BYTES + 1)  # the extra byte gets a longer file refused
