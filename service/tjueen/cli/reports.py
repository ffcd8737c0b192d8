"""Formats the answers of `evaluate`, `settle`, `dispute` and `tally`, and refusals, as lines for a terminal."""

from collections.abc import Iterator

from tjueen.answers.evaluation import EvaluatedDealer, EvaluatedHand, Evaluation
from tjueen.answers.evening import Tally
from tjueen.answers.problem import Problem
from tjueen.answers.ruling import Ruling
from tjueen.answers.settlement import SettledDealer, SettledHand, Settlement
from tjueen.engine.table.cards import CARDS
from tjueen.engine.table.moves import Action
from tjueen.wording.language import Translator, capitalised, sentence, text
from tjueen.wording.moves import ACTIONS
from tjueen.wording.people import name_or_dealer, name_or_seat
from tjueen.wording.ruling import net_result

NEXT_STEPS = {
    "deal": text("next: {player} gets a card"),
    "offer": text("next: {player} answers an offer"),
    "act": text("next: {player} acts"),
    "dealer_draw": text("next: the dealer draws"),
    "settle": text("next: the round is settled"),
}


def _describe_hand(say: Translator, hand: EvaluatedHand | EvaluatedDealer | SettledHand | SettledDealer) -> str:
    """Return a hand's cards and total, such as "A 6 (soft 17)"."""
    if not hand.total:
        if hand.bust:
            return say("bust")
        return say("not known") if hand.cards else say("no cards")
    if hand.blackjack:
        value = say("blackjack")
    elif hand.bust:
        value = say("{total}, bust", total=hand.total)
    else:
        value = say("soft {total}", total=hand.total) if hand.soft else str(hand.total)
    return f"{' '.join(say.spell(CARDS[card]) for card in hand.cards)} ({value})".lstrip()


def _dealer_line(say: Translator, dealer: EvaluatedDealer | SettledDealer) -> str:
    who = say("{name}, dealing", name=name_or_dealer(say, dealer.name)) if dealer.name else say("the dealer")
    return f"{capitalised(who)}: {_describe_hand(say, dealer)}"


def evaluation_report(say: Translator, answer: Evaluation) -> Iterator[str]:
    names = [name_or_seat(say, player.name, seat, len(answer.players)) for seat, player in enumerate(answer.players)]
    if answer.dealer:
        yield _dealer_line(say, answer.dealer)
    for name, player in zip(names, answer.players, strict=True):
        for hand in player.hands:
            yield f"{capitalised(name)}: {_describe_hand(say, hand)}"
            if actions := [say(ACTIONS[Action(action)]) for action in hand.legal_actions]:
                yield "  " + sentence(say("may {actions}", actions=say.one_of(actions)))
        if player.max_insurance:
            yield "  " + sentence(say("insurance is at most {amount}", amount=player.max_insurance))
        if player.chips_left is not None:
            yield "  " + sentence(say("{staked} staked, and {left} left", staked=player.staked, left=player.chips_left))
    next_player = "" if answer.next.player is None else names[answer.next.player]
    yield sentence(say(NEXT_STEPS[answer.next.step], player=next_player))


def settlement_report(say: Translator, answer: Settlement) -> Iterator[str]:
    yield _dealer_line(say, answer.dealer)
    for seat, player in enumerate(answer.players):
        result = net_result(say, name_or_seat(say, player.name, seat, len(answer.players)), player.net)
        template = text("{result}: {staked} staked, {returned} handed back")
        yield sentence(say(template, result=result, staked=player.staked, returned=player.returned))
        for hand in player.hands:
            yield f"  {_describe_hand(say, hand)}: {hand.message}"
        for wager in (player.insurance, *player.side_bets):
            if wager:
                yield f"  {wager.message}"
        if player.bankroll is not None:
            yield "  " + sentence(say("the bankroll is now {amount}", amount=player.bankroll))
    yield from (assumption.message for assumption in answer.assumptions)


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
        yield (
            say("{payer} pays {amount} to {payee}", payer=transfer.payer, payee=transfer.payee, amount=transfer.amount)
            + "."
        )
    if not answer.transfers:
        yield sentence(say("nobody owes anything"))


def problem_report(say: Translator, answer: Problem) -> Iterator[str]:
    yield f"{answer.title}:"
    for error in answer.errors:
        yield f"  {error.pointer}: {error.message}" if error.pointer else f"  {error.message}"
    if answer.disputable:
        yield sentence(say("for a ruling on a round that was played this way, run `tjueen dispute`"))
