"""`tjueen advise`: shows the best play for a hand."""

import argparse
from collections.abc import Iterator

from tjueen.cli import one_request, round_flags
from tjueen.cli.reports import action_name
from tjueen.odds.answer import Advice
from tjueen.odds.endpoint import advise
from tjueen.odds.wording import DISCLAIMER
from tjueen.wording.language import Translator, capitalised, sentence, text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    one_request.add_arguments(parser, 'tjueen advise --hand "10 6" --dealer 10')
    round_flags.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return one_request.answer_round(args, advise, advice_report)


def advice_report(say: Translator, answer: Advice) -> Iterator[str]:
    if answer.best is None or answer.player is None or answer.hand is None:
        yield sentence(say("no hand has a play to choose"))
    elif answer.player == answer.hand == 0:
        yield sentence(say("the best play for the first hand is to {action}", action=action_name(say, answer.best)))
    else:
        template = text("the best play for player {player}, hand {hand}, is to {action}")
        yield sentence(
            say(template, player=answer.player + 1, hand=answer.hand + 1, action=action_name(say, answer.best))
        )
    values = [(action_name(say, entry.action), entry.ev) for entry in answer.actions]
    if values:
        yield capitalised(say("the average result per 100 bet:"))
    for name, ev in values:
        yield f"  {name:<10}{say.format_float(100 * ev, '+8.2f')}"
    if answer.insurance_ev is not None:
        template = text("insurance averages {result} per 100 insured")
        yield sentence(say(template, result=say.format_float(100 * answer.insurance_ev, "+.2f")))
    if answer.even_money_gain is not None:
        gain = say.format_float(abs(100 * answer.even_money_gain), ".2f")
        if answer.even_money_gain > 0:
            yield sentence(say("take even money: it averages {gain} more per 100 bet", gain=gain))
        else:
            yield sentence(say("decline even money: it averages {gain} less per 100 bet", gain=gain))
    if answer.message:
        yield answer.message
    yield from (note.message for note in answer.approximations)
    yield sentence(say(DISCLAIMER))
