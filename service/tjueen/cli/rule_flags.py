"""The flags `--preset` and `--rules`, which every command that takes rules has.

They are written into the request's JSON. The rest of it must reach the referee as it came, so numbers are kept as
text here, and an object is a tuple of its (key, value) pairs, in which a repeated key survives to be refused.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from tjueen import referee
from tjueen.answers.problem import Refused
from tjueen.cli import reports
from tjueen.cli.output import ExitCode, exit_with_error, open_or_exit, print_lines
from tjueen.engine.table.presets import PRESETS, StatedRules
from tjueen.schemas.document import MAX_BYTES
from tjueen.wording.language import Translator

Pairs = tuple[tuple[str, Any], ...]


class Number(str):
    """A JSON number, as it was written."""


def add_arguments(parser: argparse.ArgumentParser, preset_help: str, rules_help: str) -> None:
    parser.add_argument("--preset", choices=PRESETS, help=preset_help)
    parser.add_argument("--rules", metavar="JSON", help=f"{rules_help}, as JSON or a file name")


def read_stated_rules(args: argparse.Namespace, say: Translator) -> StatedRules:
    """Return the rules that the flags state, for a command that has no request. Raise `Refused` if they are wrong."""
    return referee.stated_rules(_read_document(args), args.preset, say)


def read_rules(args: argparse.Namespace, say: Translator) -> dict[str, Any]:
    """Return the rules that the flags state, for `add_rules`. If they are malformed, exit with a message."""
    document = _read_document(args)
    try:
        referee.stated_rules(document, args.preset, say)
    except Refused as refusal:
        if refusal.problem.status != 422:  # rules that clash on their own may fit the request's
            print_lines(reports.problem_report(say, refusal.problem), sys.stderr)
            sys.exit(ExitCode.USAGE)
    return dict(_parse(document)) | ({"preset": args.preset} if args.preset else {})


def _read_document(args: argparse.Namespace) -> bytes | str:
    given: str = args.rules or "{}"
    if given.lstrip().startswith("{"):
        return given
    if not Path(given).exists():
        exit_with_error(f"""--rules takes JSON, such as '{{"decks": 1}}', or a file, and there is no file {given!r}""")
    with open_or_exit(given) as file:
        return file.read(MAX_BYTES + 1)


def add_rules(document: bytes, rules: dict[str, Any]) -> bytes | str:
    """Return the request with these rules in place of its own of the same names, and of those of its rounds.

    A request that cannot be read is returned as it is, for the referee to refuse in its own words.
    """
    if not rules or len(document) > MAX_BYTES:
        return document
    try:
        request = _parse(document)
        if not isinstance(request, tuple):
            return document
        if "rules" not in dict(request):
            request += (("rules", ()),)
        return _write(tuple((key, _override_field(key, value, rules)) for key, value in request))
    except (ValueError, RecursionError):
        return document


def _override_field(key: str, value: Any, rules: dict[str, Any]) -> Any:
    if key == "rules":
        return _override(() if value is None else value, rules)
    if key == "rounds" and isinstance(value, list):
        return [_override_round(round, rules) if isinstance(round, tuple) else round for round in value]
    return value


def _override_round(round: Pairs, rules: dict[str, Any]) -> Pairs:
    own = dict(round).get("rules")
    if not isinstance(own, tuple):
        return round
    if "preset" not in dict(own):  # it builds on the shared rules, and a preset here would cut it off from them
        rules = {name: value for name, value in rules.items() if name != "preset"}
    return tuple((key, _override(value, rules) if key == "rules" else value) for key, value in round)


def _override(own: Any, rules: dict[str, Any]) -> Any:
    if not isinstance(own, tuple):
        return own
    added = [(name, value) for name, value in rules.items() if name not in dict(own)]
    return (*((name, rules.get(name, value)) for name, value in own), *added)


def _parse(document: bytes | str) -> Any:
    return json.loads(document, parse_int=Number, parse_float=Number, parse_constant=Number, object_pairs_hook=tuple)


def _write(value: Any) -> str:
    if isinstance(value, tuple):
        return "{" + ",".join(f"{_write(key)}:{_write(member)}" for key, member in value) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_write, value)) + "]"
    return value if isinstance(value, Number) else json.dumps(value, ensure_ascii=False)
