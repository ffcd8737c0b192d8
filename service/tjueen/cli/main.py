"""Parses the command line, and runs the subcommand. All but `serve` and `audit` answer one JSON request."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterable
from importlib.metadata import version
from typing import Any, NamedTuple, get_args

from tjueen import api
from tjueen.answers.problem import Refused
from tjueen.cli import audit, odds_reports, reports
from tjueen.cli.output import ExitCode, exit_with_error, open_or_exit, print_json, print_lines
from tjueen.engine.table.presets import PRESETS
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
    "analyze": Command("calculate a table's house edge and strategy chart", api.analyze, odds_reports.analysis_report),
}
EXIT_CODES = (
    "exit codes: 0 answered; 2 bad arguments, or a file that cannot be read or written; "
    "3 a malformed request; 4 a round that the command cannot rule on"
)


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tjueen", description="The referee for blackjack.", epilog=EXIT_CODES)
    parser.add_argument("--version", action="version", version=f"tjueen {version('tjueen')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    serve = commands.add_parser("serve", help="run the service and its table page", allow_abbrev=False)
    serve.add_argument("--host", help="the address to listen on (default: TJUEEN_HOST, or 127.0.0.1)")
    serve.add_argument("--port", help="the port (default: TJUEEN_PORT, PORT, or 8000)")
    serve.add_argument("--workers", help="how many worker processes (default: TJUEEN_WORKERS, or 2)")
    for name, command in COMMANDS.items():
        subparser = commands.add_parser(
            name, help=command.help, description=sentence(command.help), epilog=EXIT_CODES, allow_abbrev=False
        )
        source = subparser.add_mutually_exclusive_group()
        source.add_argument("file", nargs="?", metavar="FILE", help=f"JSON as for POST /{name} (default: stdin)")
        if name == "analyze":
            source.add_argument("--preset", choices=PRESETS, help="analyze this preset instead of a file")
        subparser.add_argument("--json", action="store_true", help="print the answer as JSON, as the service would")
        _add_language(subparser)
    subparser = commands.add_parser(
        "audit",
        help=audit.HELP,
        description=audit.DESCRIPTION,
        epilog=audit.EXIT_CODES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    audit.add_arguments(subparser)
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
        return _serve(args)
    if not sys.stdout:
        exit_with_error("there is no standard output to print to")
    return audit.run(args) if args.command == "audit" else _run_command(args)


def _run_command(args: argparse.Namespace) -> int:
    command, say = COMMANDS[args.command], translator(args.language)
    try:
        answer = command.job(_read_request(args), language=args.language)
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


def _serve(args: argparse.Namespace) -> int:
    if sys.platform == "win32":
        exit_with_error("serve needs Linux or macOS, as gunicorn does: on Windows, use WSL or the Docker image")
    # Imported here so that the other commands start without the server.
    from tjueen.cli.welcome import own_addresses, welcome
    from tjueen.web.server import Server
    from tjueen.web.settings import read_settings

    try:
        settings = read_settings(vars(args))
    except ValueError as error:
        exit_with_error(str(error))

    def when_ready() -> None:
        if sys.stdout and sys.stdout.isatty():
            welcome(settings.host, settings.port, own_addresses(), sys.stdout)

    try:
        temp_dir = tempfile.gettempdir()
    except OSError:
        exit_with_error("serve needs a temporary folder that it can write in: set TMPDIR to one")
    Server(settings, temp_dir, when_ready).run()
    return ExitCode.ANSWERED


def _read_request(args: argparse.Namespace) -> api.Request:
    if preset := getattr(args, "preset", None):
        return {"rules": {"preset": preset}}
    with open_or_exit(args.file) as file:
        return file.read(MAX_BYTES + 1)
