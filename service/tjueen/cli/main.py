"""Parses the command line, and runs the subcommand. All but `serve`, `cases` and `audit` answer one JSON request."""

import argparse
import sys
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, get_args

from tjueen import __version__, api
from tjueen.answers.problem import Refused
from tjueen.cli import audit, cases, odds_reports, reports, rule_flags, serve
from tjueen.cli.output import ExitCode, exit_with_error, open_or_exit, print_json, print_lines
from tjueen.schemas.document import MAX_BYTES
from tjueen.wording.language import Language, Translator, sentence, translator


class Command(NamedTuple):
    """A subcommand that answers one request. `job` comes from the Python API, and `report` formats its answer."""

    help: str
    job: Callable[..., Any]
    report: Callable[[Translator, Any], Iterable[str]]


COMMANDS = {
    "evaluate": Command(
        "show where a round stands, and what each hand may do", api.evaluate, reports.evaluation_report
    ),
    "settle": Command("work out what each player wins or loses", api.settle, reports.settlement_report),
    "dispute": Command("rule on whether a round was played and paid right", api.dispute, reports.ruling_report),
    "tally": Command("add up an evening's balances, and say who pays whom", api.tally, reports.tally_report),
    "advise": Command("find the best play for a hand", api.advise, odds_reports.advice_report),
    "review": Command("show what each decision of a finished round cost", api.review, odds_reports.review_report),
    "analyze": Command("calculate a table's house edge and strategy chart", api.analyze, odds_reports.analysis_report),
}
EXIT_CODES = (
    "exit codes: 0 answered; 2 bad arguments, or a file that cannot be read or written; "
    "3 a malformed request; 4 a round that the command cannot rule on"
)


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tjueen", description="The referee for blackjack.", epilog=EXIT_CODES)
    parser.add_argument("--version", action="version", version=f"tjueen {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    serve.add_arguments(commands.add_parser("serve", help="run the service and its table page", allow_abbrev=False))
    for name, command in COMMANDS.items():
        subparser = commands.add_parser(
            name, help=command.help, description=sentence(command.help), epilog=EXIT_CODES, allow_abbrev=False
        )
        default = "stdin, or none with --preset or --rules" if name == "analyze" else "stdin"
        subparser.add_argument("file", nargs="?", metavar="FILE", help=f"JSON as for POST /{name} (default: {default})")
        rule_flags.add_arguments(subparser, "use this preset instead of the request's", "rules that beat the request's")
        subparser.add_argument("--json", action="store_true", help="print the answer as JSON, as the service would")
        _add_language(subparser)
    for name, module in (("cases", cases), ("audit", audit)):
        subparser = commands.add_parser(
            name,
            help=module.HELP,
            description=module.DESCRIPTION,
            epilog=module.EPILOG,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_arguments(subparser)
        _add_language(subparser)
    for subparser in commands.choices.values():
        subparser.set_defaults(parser=subparser)
    return parser


def _add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", choices=get_args(Language), default="en", help="the language of the messages (default: en)"
    )


def main() -> int:
    args, unknown = _build_parser().parse_known_args()
    if unknown:  # argparse's own error would show the usage of `tjueen`, and not of the subcommand
        args.parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    if args.command == "serve":
        return serve.run(args)
    if not sys.stdout:
        exit_with_error("there is no standard output to print to")
    return {"cases": cases.run, "audit": audit.run}.get(args.command, _run_command)(args)


def _run_command(args: argparse.Namespace) -> int:
    command, say = COMMANDS[args.command], translator(args.language)
    try:
        answer = command.job(_read_request(args, say), language=args.language)
    except Refused as refusal:
        if args.json:
            print_json(refusal.problem)
        else:
            print_lines(reports.problem_report(say, refusal.problem), sys.stderr)
        return ExitCode.FAULTY_ROUND if refusal.problem.status == 422 else ExitCode.MALFORMED
    if args.json:
        print_json(answer)
    else:
        print_lines(command.report(say, answer), sys.stdout)
    return ExitCode.ANSWERED


def _read_request(args: argparse.Namespace, say: Translator) -> api.Request:
    """Return the request, with the rules of `--preset` and `--rules` in it."""
    rules = rule_flags.read_rules(args, say)
    if args.command == "analyze" and args.file is None and (args.preset or args.rules):
        return rule_flags.add_rules(b"{}", rules)
    with open_or_exit(args.file) as file:
        return rule_flags.add_rules(file.read(MAX_BYTES + 1), rules)
