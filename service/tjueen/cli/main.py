"""Arguments, files and exit codes."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterable
from importlib.metadata import version
from typing import Any, NamedTuple, get_args

from tjueen import api
from tjueen.answers.problem import Refused
from tjueen.cli import audit, odds_reports, reports
from tjueen.cli.output import Exit, give_up, open_or_exit, print_json, print_lines
from tjueen.engine.table.presets import PRESETS
from tjueen.schemas.document import MAX_BYTES
from tjueen.wording.language import Language, Translator, translator


class Command(NamedTuple):
    help: str
    job: Callable[..., Any]
    report: Callable[[Translator, Any], Iterable[str]]


COMMANDS = {
    "evaluate": Command("where a round stands, and what each hand may do", api.evaluate, reports.evaluation),
    "settle": Command("who gets what", api.settle, reports.settlement),
    "dispute": Command("whether a round was played and paid right", api.dispute, reports.ruling),
    "tally": Command("an evening's balances, and who pays whom", api.tally, reports.tally),
    "advise": Command("the best play for a hand", api.advise, odds_reports.advice),
    "analyze": Command("a table's house edge and strategy chart", api.analyze, odds_reports.analysis),
}
EXIT_CODES = (
    "exit codes: 0 answered, 2 bad arguments, or a file that cannot be read or written, "
    "3 a malformed request, 4 a round that the command cannot rule on"
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tjueen", description="The referee for blackjack.", epilog=EXIT_CODES)
    parser.add_argument("--version", action="version", version=f"tjueen {version('tjueen')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    serve = commands.add_parser("serve", help="run the service and its table page", allow_abbrev=False)
    serve.add_argument("--host", help="the address to listen on (default: TJUEEN_HOST, or 127.0.0.1)")
    serve.add_argument("--port", help="the port (default: TJUEEN_PORT, PORT, or 8000)")
    serve.add_argument("--workers", help="how many worker processes (default: TJUEEN_WORKERS, or 2)")
    for name, command in COMMANDS.items():
        sub = commands.add_parser(
            name, help=command.help, description=f"Prints {command.help}.", epilog=EXIT_CODES, allow_abbrev=False
        )
        source = sub.add_mutually_exclusive_group()
        source.add_argument("file", nargs="?", metavar="FILE", help=f"JSON as for POST /{name} (default: stdin)")
        if name == "analyze":
            source.add_argument("--preset", choices=PRESETS, help="analyze a preset, with no file")
        sub.add_argument("--json", action="store_true", help="print the answer as the service would")
        _add_language(sub)
    sub = commands.add_parser(
        "audit",
        help=audit.HELP,
        description=audit.DESCRIPTION,
        epilog=audit.EXIT_CODES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    audit.add_arguments(sub)
    _add_language(sub)
    for sub in commands.choices.values():
        sub.set_defaults(parser=sub)
    return parser


def _add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", choices=get_args(Language), default="en", help="of the messages (default: en)")


def main() -> int:
    args, unknown = _parser().parse_known_args()
    if unknown:  # argparse would show the commands, where this one's flags are wanted
        args.parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    if args.command == "serve":
        return _serve(args)
    if not sys.stdout:
        give_up("there is no standard output to print to")
    return audit.run(args) if args.command == "audit" else _answer(args)


def _answer(args: argparse.Namespace) -> int:
    command, say = COMMANDS[args.command], translator(args.language)
    try:
        answer = command.job(_request(args), language=args.language)
    except Refused as refusal:
        if args.json:
            print_json(refusal.problem)
        else:
            print_lines(reports.problem(say, refusal.problem), sys.stderr)
        return Exit.FAULTY if refusal.problem.status == 422 else Exit.MALFORMED
    if args.json:
        print_json(answer)
    else:
        print_lines(command.report(say, answer), sys.stdout)
    return Exit.ANSWERED


def _serve(args: argparse.Namespace) -> int:
    if sys.platform == "win32":
        give_up("serve needs Linux or macOS, as gunicorn does: on Windows, use WSL or the Docker image")
    # Imported here so that the other commands start without the server.
    from tjueen.cli.welcome import own_addresses, welcome
    from tjueen.web.server import Server
    from tjueen.web.settings import read_settings

    try:
        settings = read_settings(vars(args))
    except ValueError as error:
        give_up(str(error))

    def when_ready() -> None:
        if sys.stdout and sys.stdout.isatty():
            welcome(settings.host, settings.port, own_addresses(), sys.stdout)

    try:
        scratch = tempfile.gettempdir()
    except OSError:
        give_up("serve needs a temporary folder that it can write in: set TMPDIR to one")
    Server(settings, scratch, when_ready).run()
    return Exit.ANSWERED


def _request(args: argparse.Namespace) -> api.Request:
    if preset := getattr(args, "preset", None):
        return {"rules": {"preset": preset}}
    with open_or_exit(args.file) as file:
        return file.read(MAX_BYTES + 1)
