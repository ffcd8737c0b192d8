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
from tjueen.referee import Request, read_request
from tjueen.schemas.document import MAX_BYTES, REPEATED, parse
from tjueen.schemas.requests import RULES_SCHEMA
from tjueen.wording.language import Translator


def add_arguments(parser: argparse.ArgumentParser, preset_help: str, rules_help: str) -> None:
    parser.add_argument("--preset", choices=PRESETS, help=preset_help)
    about = f"{rules_help}, as JSON or a file name; may be repeated"
    parser.add_argument("--rules", action="append", default=[], metavar="JSON", help=about)


def read_rules(args: argparse.Namespace, say: Translator) -> dict[str, Any]:
    """Return the rules that the flags state, as a request has them. If they are malformed, exit with a message."""
    rules: dict[str, Any] = {}
    for given in args.rules:
        for name, value in _read_one(given, say).items():
            # For most rules a null says nothing. For a few, such as `max_bet`, it says that the table has none.
            if value is None and not RULES_SCHEMA.fields[name].allow_none:
                continue
            # Bonuses and pay tables add to the earlier ones too, unless `{}` says that there are none.
            if isinstance(value, dict) and value:
                value = rules.get(name, {}) | value
            rules[name] = value
    if args.preset:
        rules["preset"] = args.preset
    return rules


def _read_one(given: str, say: Translator) -> dict[str, Any]:
    """Return the rules of one --rules, which is JSON or the name of a file."""
    document: bytes | str = given
    if not given.lstrip().startswith("{"):
        if not Path(given).exists():
            example = """'{"decks": 1}'"""
            exit_with_error(f"--rules takes JSON, such as {example}, or a file, and there is no file {given!r}")
        with open_or_exit(given) as file:
            document = file.read(MAX_BYTES + 1)
    try:
        read_request(RULES_SCHEMA, document, say)
    except Refused as refusal:
        print_lines(reports.problem_report(say, refusal.problem, _name_rule), sys.stderr)
        sys.exit(ExitCode.USAGE)
    return dict(parse(document))


def _name_rule(pointer: str) -> str:
    return "--rules" + pointer.replace("/", " ")


def add_rules(document: bytes, rules: dict[str, Any]) -> Request:
    """Return the request with these rules in place of its own of the same names, and of those of its rounds.

    Whatever is malformed is left as it is, for the referee to refuse in its own words.
    """
    if not rules or len(document) > MAX_BYTES:
        return document
    try:
        request = parse(document)
    except ValidationError:
        return document
    if not isinstance(request, dict):
        return document
    if request.get("rules") is None:
        request["rules"] = {}
    _override(request["rules"], rules)
    if isinstance(request.get("rounds"), list):
        for round in request["rounds"]:
            _override_in_round(round, rules)
    return request


def _override_in_round(round: Any, rules: dict[str, Any]) -> None:
    if not (isinstance(round, dict) and isinstance(round.get("rules"), dict)):
        return
    if not round["rules"].get("preset"):  # its rules build on the shared ones, and a preset would cut them off
        rules = {name: value for name, value in rules.items() if name != "preset"}
    _override(round["rules"], rules)


def _override(own: Any, rules: dict[str, Any]) -> None:
    if isinstance(own, dict):
        own |= {name: value for name, value in rules.items() if own.get(name) is not REPEATED}
