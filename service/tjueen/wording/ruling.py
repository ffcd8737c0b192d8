"""A dispute's ruling, in words to read aloud."""

from decimal import Decimal

from tjueen.engine.dispute import Correction, Ruled, WhatIf
from tjueen.engine.faults import UNFINISHED, Fault
from tjueen.engine.round import Round
from tjueen.engine.settlement import Settled, put_down
from tjueen.wording import faults, payouts, rules
from tjueen.wording.language import Say, sentence
from tjueen.wording.people import dealer_name, player_name


def net_result(say: Say, who: str, net: Decimal) -> str:
    if net > 0:
        return say("{who} wins {amount}", who=who, amount=net)
    if net < 0:
        return say("{who} loses {amount}", who=who, amount=-net)
    return say("{who} breaks even", who=who)


def _results(say: Say, round: Round, nets: list[Decimal]) -> str:
    return say.all_of([net_result(say, player_name(say, round, seat), net) for seat, net in enumerate(nets)])


def _debt(say: Say, correction: Correction, round: Round) -> str:
    payer, payee = dealer_name(say, round), player_name(say, round, correction.player)
    if correction.owed < 0:
        payer, payee = payee, payer
    return say("{payer} owes {payee} {amount}", payer=payer, payee=payee, amount=abs(correction.owed))


def _as_paid(say: Say, net: Decimal) -> str:
    if net > 0:
        return say("a win of {amount}", amount=net)
    return say("a loss of {amount}", amount=-net) if net else say("a push")


def correction_message(say: Say, correction: Correction, round: Round) -> str:
    return say(
        "{debt}: the round was paid as {paid}, but it is {due}",
        debt=_debt(say, correction, round),
        paid=_as_paid(say, correction.paid_net),
        due=_as_paid(say, correction.due_net),
    )


def what_if_message(say: Say, case: WhatIf, round: Round) -> str:
    if case.nets is None:
        outcome = say("the round is not finished")
    elif case.explains:
        outcome = _all_right(say, round)
    else:
        outcome = _results(say, round, case.nets)
    house_rules = [rules.phrase(say, rule, value) for rule, value in case.override]
    return say("if your table plays that {rules}, then {outcome}", rules=house_rules, outcome=outcome)


def _all_right(say: Say, round: Round) -> str:
    """Claims nothing about a payment that nobody reported."""
    if any(player.paid_net is not None or player.paid_returned is not None for player in round.players):
        return say("the round was played and paid right")
    return say("the round was played right")


def summary(say: Say, ruled: Ruled) -> str:
    return " ".join(sentence(clause) for clause in _summary(say, ruled))


def _summary(say: Say, ruled: Ruled) -> tuple[str, str]:
    table, settled, corrections = ruled.hearing
    round, findings = table.round, table.findings
    if settled is None:
        missing = next(fault for fault in findings if fault.flaw in UNFINISHED)
        return say("the round is not finished, so nobody is paid yet"), faults.what_happened(say, missing, round)
    debts = say.all_of([_debt(say, correction, round) for correction in corrections])
    if ruled.verdict == "depends_on_rules":
        case = next(case for case in ruled.what_if if case.explains and case.unstated)
        otherwise = debts or _grounds(say, settled, None)
        return (
            say("it depends on a house rule: {what_if}", what_if=what_if_message(say, case, round)),
            say("if not, {ruling}", ruling=otherwise),
        )
    if corrections:
        return debts, _grounds(say, settled, corrections[0].player if len(corrections) == 1 else None)
    if findings:
        return faults.what_happened(say, findings[0], round), _grounds(say, settled, None)
    return _all_right(say, round), _grounds(say, settled, None)


def _grounds(say: Say, settled: Settled, seat: int | None) -> str:
    """The remedies and the result, for one seat or for the whole table."""
    table = settled.table
    if len(settled.accounts) == 1:
        seat = 0
    if seat is None:
        result = _results(say, table.round, [account.net for account in settled.accounts])
    else:
        result = _seat_result(say, settled, seat)
    remedies = list(dict.fromkeys(faults.remedy(say, fault) for fault in table.findings if _concerns(fault, seat)))
    if len(remedies) > 2:
        remedies = [say("the irregular play is put right")]
    return "; ".join([*remedies, result]) if remedies else result


def _concerns(fault: Fault, seat: int | None) -> bool:
    return seat is None or fault.path[0] != "players" or fault.path[1] == seat


def _seat_result(say: Say, settled: Settled, seat: int) -> str:
    table, account = settled.table, settled.accounts[seat]
    box = account.box
    in_all = say("{result} in all", result=net_result(say, player_name(say, table.round, seat), account.net))
    if len(box.hands) > 1:
        return in_all
    staked = put_down(box.player.hands[0], box.bet)
    result = payouts.hand_result(say, account.payouts[0], box.hands[0], staked, table.dealer, table.round.rules)
    if not box.insurance:
        return result
    if account.insurance_net > 0:
        insurance = say("insurance wins {amount} at 2:1", amount=account.insurance_net)
    else:
        insurance = say("insurance loses {amount}", amount=-account.insurance_net)
    return f"{result}; {insurance}; {in_all}"
