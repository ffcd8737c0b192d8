"""`tjueen dispute`: prints the ruling on a round."""

import argparse
from collections.abc import Iterator
from typing import TypeVar

from tjueen.cli import one_request, round_flags
from tjueen.cli.reports import describe_hand
from tjueen.disputes.answer import Ruling
from tjueen.disputes.endpoint import dispute
from tjueen.wording.language import Translator, capitalised
from tjueen.wording.people import name_or_seat

T = TypeVar("T")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    one_request.add_arguments(parser, 'tjueen dispute --hand "10 8" --dealer "A 6 2" --bet 50 --paid lose')
    round_flags.add_arguments(parser, takes_payment=True)


def run(args: argparse.Namespace) -> int:
    return one_request.answer_round(args, dispute, ruling_report)


def ruling_report(say: Translator, answer: Ruling) -> Iterator[str]:
    """Yield the summary, and then only what it has not told."""
    yield answer.headline
    yield answer.grounds
    for assumption in _untold(answer, "/assumptions", answer.assumptions):
        yield assumption.message
    findings = _untold(answer, "/findings", answer.findings)
    rare_rules = _untold(answer, "/rare_what_if", answer.rare_what_if)
    common_rules = _untold(answer, "/what_if", answer.what_if)
    sections = {
        say("more irregular play"): [f"{finding.message} {finding.remedy}" for finding in findings],
        say("each hand"): list(_untold_results(say, answer)),
        say("other house rules"): [case.message for case in rare_rules + common_rules],
    }
    for title, lines in sections.items():
        if lines:
            yield ""
            yield f"{capitalised(title)}:"
            yield from (f"  {line}" for line in lines)


def _untold(answer: Ruling, pointer: str, parts: list[T]) -> list[T]:
    """Return those of the parts, which are the list at `pointer`, that the summary does not tell."""
    return [part for index, part in enumerate(parts) if f"{pointer}/{index}" not in answer.told]


def _untold_results(say: Translator, answer: Ruling) -> Iterator[str]:
    players = answer.settlement.players if answer.settlement else []
    for seat, player in enumerate(players):
        who = capitalised(name_or_seat(say, player.name, seat, len(players)))
        at = f"/settlement/players/{seat}"
        for hand in _untold(answer, f"{at}/hands", player.hands):
            yield f"{who}, {describe_hand(say, hand)}: {hand.message}"
        if player.insurance and f"{at}/insurance" not in answer.told:
            yield f"{who}: {player.insurance.message}"
        for side_bet in _untold(answer, f"{at}/side_bets", player.side_bets):
            yield f"{who}: {side_bet.message}"
