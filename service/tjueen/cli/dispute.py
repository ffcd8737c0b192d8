"""`tjueen dispute`: prints the ruling on a round."""

import argparse
from collections.abc import Iterator

from tjueen.cli import one_request
from tjueen.cli.settle import settlement_report
from tjueen.disputes.answer import Ruling
from tjueen.disputes.endpoint import dispute
from tjueen.wording.language import Translator, capitalised


def add_arguments(parser: argparse.ArgumentParser) -> None:
    one_request.add_arguments(parser, "dispute")


def run(args: argparse.Namespace) -> int:
    return one_request.answer(args, dispute, ruling_report)


def ruling_report(say: Translator, answer: Ruling) -> Iterator[str]:
    yield answer.summary
    sections = {
        say("irregular play"): [f"{finding.message} {finding.remedy}" for finding in answer.findings],
        say("payments to correct"): [correction.message for correction in answer.corrections],
        say("by the rules"): list(settlement_report(say, answer.settlement)) if answer.settlement else [],
        say("other house rules"): [case.message for case in (*answer.rare_what_if, *answer.what_if)],
    }
    for title, lines in sections.items():
        if lines:
            yield from ("", f"{capitalised(title)}:", *(f"  {line}" for line in lines))
