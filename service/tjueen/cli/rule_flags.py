"""The flags `--preset` and `--rules`, which every command that takes rules has."""

import argparse
import sys
from pathlib import Path
from typing import Any

from marshmallow import ValidationError

from tjueen.answers.problem import Refused
from tjueen.cli import reports
from tjueen.cli.output import ExitCode, exit_with_error, open_or_exit, print_lines
from tjueen.engine.table.presets import PRESETS
from tjueen.referee import Request, read_stated_rules
from tjueen.schemas.document import MAX_BYTES, REPEATED, parse
from tjueen.schemas.requests import RULES_SCHEMA
from tjueen.wording.language import Translator


def add_arguments(parser: argparse.ArgumentParser, preset_help: str, rules_help: str) -> None:
    parser.add_argument("--preset", choices=PRESETS, help=preset_help)
    parser.add_argument("--rules", metavar="JSON", help=f"{rules_help}, as JSON or a file name")


def read_rules(args: argparse.Namespace, say: Translator) -> dict[str, Any]:
    """Return the rules that the flags state, for `add_rules`. If they are malformed, exit with a message."""
    document = read_document(args)
    try:
        read_stated_rules(document, args.preset, say)
    except Refused as refusal:
        if refusal.problem.status != 422:  # rules that clash on their own may fit the request's
            print_lines(reports.problem_report(say, refusal.problem), sys.stderr)
            sys.exit(ExitCode.USAGE)
    fields = RULES_SCHEMA.fields
    rules = {name: value for name, value in parse(document).items() if value is not None or fields[name].allow_none}
    if args.preset:
        rules["preset"] = args.preset
    return rules


def read_document(args: argparse.Namespace) -> bytes | str:
    given: str = args.rules or "{}"
    if given.lstrip().startswith("{"):
        return given
    if not Path(given).exists():
        exit_with_error(f"""--rules takes JSON, such as '{{"decks": 1}}', or a file, and there is no file {given!r}""")
    with open_or_exit(given) as file:
        return file.read(MAX_BYTES + 1)


def add_rules(document: bytes, rules: dict[str, Any]) -> Request:
    """Return the request with these rules in place of its own of the same names, and of those of its rounds.

    Whatever is malformed is left as it is, for the referee to refuse in its own words.
    """
    try:
        request = parse(document) if rules and len(document) <= MAX_BYTES else None
    except ValidationError:
        return document
    if not isinstance(request, dict):
        return document
    if request.get("rules") is None:
        request["rules"] = {}
    _override(request["rules"], rules)
    rounds = request.get("rounds")
    for round in rounds if isinstance(rounds, list) else ():
        if isinstance(round, dict) and isinstance(own := round.get("rules"), dict):
            # Rules without a preset build on the shared ones, and a preset here would cut them off from those.
            _override(own, {name: value for name, value in rules.items() if name != "preset" or own.get(name)})
    return request


def _override(own: Any, rules: dict[str, Any]) -> None:
    if isinstance(own, dict):
        own |= {name: value for name, value in rules.items() if own.get(name) is not REPEATED}
