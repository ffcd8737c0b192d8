"""Parses the command line, and runs the command. Each is a module here, with `add_arguments` and `run`."""

import argparse
import re
import sys
from importlib import import_module

from tjueen import __version__
from tjueen.cli.output import EXIT_CODES, add_example, exit_with_error
from tjueen.wording.language import sentence

COMMANDS = {
    "serve": "run the service and its table page",
    "evaluate": "show where a round stands, and what each hand may do",
    "settle": "work out what each player wins or loses",
    "dispute": "rule on whether a round was played and paid right",
    "tally": "add up an evening's balances, and say who pays whom",
    "advise": "find the best play for a hand",
    "review": "show what each decision of a finished round cost",
    "analyze": "calculate a table's house edge and strategy chart",
    "cases": "write test cases for a game of your own",
    "audit": "check a whole log, and work out its rules",
}


def _build_parser(words: list[str]) -> argparse.ArgumentParser:
    """Return the parser for these words of a command line. Only a command that they name is loaded."""
    parser = argparse.ArgumentParser(prog="tjueen", description="The referee for blackjack.")
    add_example(parser, 'tjueen settle --hand "A K" --dealer "9 8" --bet 10', EXIT_CODES)
    parser.add_argument("--version", action="version", version=f"tjueen {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=sentence(summary), allow_abbrev=False)
        if name in words:
            command = import_module(f"tjueen.cli.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run, parser=subparser)
    return parser


def _join_negative_amounts(words: list[str]) -> list[str]:
    """Return the words with `--paid -7,50` as `--paid=-7,50`. argparse would take that amount for a flag."""
    joined: list[str] = []
    for word in words:
        if joined[-1:] == ["--paid"] and re.match("-[0-9]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def main() -> int:
    words = _join_negative_amounts(sys.argv[1:])
    args, unknown = _build_parser(words).parse_known_args(words)
    if unknown:  # argparse's own error would show the usage of `tjueen`, and not of the command
        args.parser.error(f"unrecognized arguments: {' '.join(unknown)}. An example: {args.example}")
    if args.command != "serve" and not sys.stdout:
        exit_with_error("there is no standard output to print to")
    exit_code: int = args.run(args)
    return exit_code
