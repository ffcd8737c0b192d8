"""`tjueen settle`: shows what each player wins or loses."""

import argparse
from collections.abc import Iterator

from tjueen.answers.settlement import Settlement
from tjueen.api import settle
from tjueen.cli import one_request, round_flags
from tjueen.cli.reports import dealer_line, describe_hand
from tjueen.wording.language import Translator, sentence, text
from tjueen.wording.payouts import net_result
from tjueen.wording.people import name_or_seat


def add_arguments(parser: argparse.ArgumentParser) -> None:
    one_request.add_arguments(parser, 'tjueen settle --hand "8 3 K double" --hand "8 9" --dealer "10 8" --bet 7,50')
    round_flags.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return one_request.answer_round(args, settle, settlement_report)


def settlement_report(say: Translator, answer: Settlement) -> Iterator[str]:
    yield dealer_line(say, answer.dealer)
    for seat, player in enumerate(answer.players):
        result = net_result(say, name_or_seat(say, player.name, seat, len(answer.players)), player.net)
        template = text("{result}: {staked} staked, {returned} handed back")
        yield sentence(say(template, result=result, staked=player.staked, returned=player.returned))
        for hand in player.hands:
            yield f"  {describe_hand(say, hand)}: {hand.message}"
        for wager in (player.insurance, *player.side_bets):
            if wager:
                yield f"  {wager.message}"
        if player.bankroll is not None:
            yield "  " + sentence(say("the bankroll is now {amount}", amount=player.bankroll))
    yield from (assumption.message for assumption in answer.assumptions)
