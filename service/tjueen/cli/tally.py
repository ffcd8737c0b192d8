"""`tjueen tally`: prints an evening's balances, and who pays whom."""

import argparse
from collections.abc import Iterator

from tjueen.cli import one_request
from tjueen.evenings.answer import Tally
from tjueen.evenings.endpoint import tally
from tjueen.wording.language import Translator, Verbatim, capitalised, sentence
from tjueen.wording.payouts import net_result
from tjueen.wording.people import name_or_dealer

EXAMPLE = (
    """echo '{"rounds": [{"dealer": {"name": "Ola"}, "players": [{"name": "Kari", "net": 10}]}]}' | tjueen tally"""
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    one_request.add_arguments(parser, EXAMPLE)


def run(args: argparse.Namespace) -> int:
    return one_request.answer(args, tally, tally_report)


def tally_report(say: Translator, answer: Tally) -> Iterator[str]:
    for finding in answer.findings:
        number = int(finding.pointer.split("/")[2]) + 1  # the pointer starts with /rounds/<index>
        round = capitalised(say("round {number}", number=number))
        yield f"{round}: {finding.message} {finding.remedy}"
    if answer.findings:
        yield ""
    for balance in answer.balances:
        result = net_result(say, name_or_dealer(say, balance.name), balance.net)
        if balance.chips is not None:
            result = say("{result} and ends on {chips}", result=result, chips=balance.chips)
        yield sentence(result)
    yield ""
    for transfer in answer.transfers:
        payer = Verbatim(transfer.payer)
        yield sentence(
            say("{payer} pays {amount} to {payee}", payer=payer, payee=transfer.payee, amount=transfer.amount)
        )
    if not answer.transfers:
        yield sentence(say("nobody owes anything"))
