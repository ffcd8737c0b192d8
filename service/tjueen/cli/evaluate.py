"""`tjueen evaluate`: shows where a round stands, and what each hand may do."""

import argparse
from collections.abc import Iterator

from tjueen.answers.evaluation import Evaluation
from tjueen.api import evaluate
from tjueen.cli import one_request, round_flags
from tjueen.cli.reports import dealer_line, describe_hand
from tjueen.engine.table.moves import Action
from tjueen.wording.language import Translator, capitalised, sentence, text
from tjueen.wording.moves import ACTIONS
from tjueen.wording.people import name_or_seat

NEXT_STEPS = {
    "deal": text("next: {player} gets a card"),
    "offer": text("next: {player} answers an offer"),
    "act": text("next: {player} acts"),
    "dealer_draw": text("next: the dealer draws"),
    "settle": text("next: the round is settled"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    one_request.add_arguments(parser, 'tjueen evaluate --hand "A 6"')
    round_flags.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return one_request.answer_round(args, evaluate, evaluation_report)


def evaluation_report(say: Translator, answer: Evaluation) -> Iterator[str]:
    names = [name_or_seat(say, player.name, seat, len(answer.players)) for seat, player in enumerate(answer.players)]
    if answer.dealer:
        yield dealer_line(say, answer.dealer)
    for name, player in zip(names, answer.players, strict=True):
        for hand in player.hands:
            yield f"{capitalised(name)}: {describe_hand(say, hand)}"
            if actions := [say(ACTIONS[Action(action)]) for action in hand.legal_actions]:
                yield "  " + sentence(say("may {actions}", actions=say.one_of(actions)))
        if player.max_insurance:
            yield "  " + sentence(say("insurance is at most {amount}", amount=player.max_insurance))
        if player.chips_left is not None:
            yield "  " + sentence(say("{staked} staked, and {left} left", staked=player.staked, left=player.chips_left))
    next_player = "" if answer.next.player is None else names[answer.next.player]
    yield sentence(say(NEXT_STEPS[answer.next.step], player=next_player))
