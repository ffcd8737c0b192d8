"""`tjueen review`: shows what each decision of a round cost."""

import argparse
from collections.abc import Iterator

from tjueen.cli import one_request, round_flags
from tjueen.odds.endpoint import review
from tjueen.odds.review_answer import Review
from tjueen.odds.wording import count_mistakes, state_cost
from tjueen.schemas.cards import SPELLINGS
from tjueen.wording.language import Translator, capitalised, sentences
from tjueen.wording.people import name_or_seat


def add_arguments(parser: argparse.ArgumentParser) -> None:
    one_request.add_arguments(parser, 'tjueen review --hand "10 6" --dealer "7 K"')
    round_flags.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return one_request.answer_round(args, review, review_report)


def review_report(say: Translator, answer: Review) -> Iterator[str]:
    for seat, player in enumerate(answer.players):
        name = capitalised(name_or_seat(say, player.name, seat, len(answer.players)))
        summary = [count_mistakes(say, player.decisions, player.mistakes)]
        if player.decisions:
            summary.append(state_cost(say, player.cost))
        yield f"{name}: {sentences(summary)}"
        for decision in answer.decisions:
            if decision.player == seat:
                cards = " ".join(say.spell(SPELLINGS[card]) for card in decision.cards)
                yield f"  {cards}: {decision.message}"
    for assumed in answer.assumptions:
        yield assumed.message
    for note in answer.approximations:
        yield note.message
