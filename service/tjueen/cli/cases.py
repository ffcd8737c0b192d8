"""The `tjueen cases` command: prints the test cases for a table, one on each line."""

import argparse
import sys
from collections.abc import Iterator

from tjueen.answers.problem import Refused
from tjueen.cli import reports, rule_flags
from tjueen.cli.output import ExitCode, add_example, add_language, print_json, print_lines
from tjueen.cli.round_flags import read_amount
from tjueen.engine.table.rules import Rules
from tjueen.scenarios.endpoint import cases
from tjueen.scenarios.stacking import DEALS, SPLIT_DEALS, spell_deal
from tjueen.wording.language import Translator, sentence, sentences, text, translator

DESCRIPTION = """\
Print stacked rounds with their right answers, as one line of JSON each. Commit the file.
In your game's tests, deal each case's `shoe` from the top, bet its `bet`, and take the
`action` of each of its `steps`. Compare what your game offers with the step's `actions`,
and what it pays with the case's `net`. On a failure, show the case's `about`."""
EXAMPLE = """tjueen cases --preset standard --rules '{"surrender": "late"}' > cases.jsonl"""


RECEIVERS = {"P": text("the player"), "D": text("the upcard"), "H": text("the hole card")}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = DESCRIPTION
    add_example(parser, EXAMPLE, "exit codes: 0 printed, 2 bad flags")
    rule_flags.add_arguments(parser, "the table's preset (default: standard)", "the rules that differ from the preset")
    parser.add_argument("--bet", type=read_amount, help="the bet (default: 10, or the nearest that the table allows)")
    parser.add_argument(
        "--deal",
        type=str.upper,
        choices=DEALS,
        metavar="ORDER",
        help="the order of the first cards, such as PHPD: P is to the player, D the upcard and H the hole card "
        "(default: PDPH, or PDP if the dealer never peeks)",
    )
    parser.add_argument(
        "--split-deal",
        choices=SPLIT_DEALS,
        help="whether a split hand gets its second card when its turn comes (the default), or both get theirs at once",
    )
    add_language(parser)


def run(args: argparse.Namespace) -> int:
    say = translator(args.language)
    flags = {
        "rules": rule_flags.read_rules(args, say),
        "bet": args.bet,
        "deal": args.deal,
        "split_deal": args.split_deal,
    }
    try:
        answer = cases({name: value for name, value in flags.items() if value is not None}, language=args.language)
    except Refused as refusal:
        print_lines(reports.problem_report(say, refusal.problem, _name_flag), sys.stderr)
        return ExitCode.USAGE
    print_lines(_how_it_deals(say, args, answer.rules), sys.stderr)
    for case in answer.cases:
        print_json(case)
    return ExitCode.ANSWERED


def _how_it_deals(say: Translator, args: argparse.Namespace, rules: Rules) -> Iterator[str]:
    """Yield the order of the cards in each shoe, since a game that deals otherwise fails nearly every case."""
    deal = spell_deal(args.deal, rules)
    order = ", ".join(say(RECEIVERS[letter]) for letter in deal)
    clauses = [say("each shoe is dealt {deal}: {order}", deal=deal, order=order)]
    if "H" not in deal:
        clauses.append(say("there is no hole card"))
    clauses.append(say("if your game deals otherwise, say so with --deal, as in PDPH, PPDH or PHPD"))
    yield sentences(clauses)
    if rules.max_hands > 1 and not args.split_deal:
        yield sentence(
            say("a split hand gets its second card in its turn. If both get theirs at once, add --split-deal both")
        )


def _name_flag(pointer: str) -> str:
    """Return the flag for a place in the request, such as --split-deal for /split_deal."""
    return "--" + pointer.split("/")[1].replace("_", "-")
