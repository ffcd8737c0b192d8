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
    yield sentence(_best_play(say, answer))
    if answer.actions:
        yield capitalised(say("the average result per 100 bet:"))
    for entry in answer.actions:
        name = action_name(say, entry.action)
        result = say.format_float(100 * entry.ev, "+8.2f")
        yield f"  {name:<10}{result}"
    if answer.insurance_ev is not None:
        result = say.format_float(100 * answer.insurance_ev, "+.2f")
        yield sentence(say("insurance averages {result} per 100 insured", result=result))
    if answer.even_money_gain is not None:
        yield sentence(_even_money_advice(say, answer.even_money_gain))
    if answer.message:
        yield answer.message
    for note in answer.approximations:
        yield note.message
    yield sentence(say(DISCLAIMER))


def _best_play(say: Translator, answer: Advice) -> str:
    if answer.best is None or answer.player is None or answer.hand is None:
        return say("no hand has a play to choose")
    action = action_name(say, answer.best)
    if answer.player == 0 and answer.hand == 0:
        return say("the best play for the first hand is to {action}", action=action)
    template = text("the best play for player {player}, hand {hand}, is to {action}")
    return say(template, player=answer.player + 1, hand=answer.hand + 1, action=action)


def _even_money_advice(say: Translator, gain: float) -> str:
    per_100 = say.format_float(abs(100 * gain), ".2f")
    if gain > 0:
        return say("take even money: it averages {gain} more per 100 bet", gain=per_100)
    return say("decline even money: it averages {gain} less per 100 bet", gain=per_100)
