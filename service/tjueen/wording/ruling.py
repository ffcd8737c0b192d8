"""A dispute's ruling, in words to read aloud."""

from decimal import Decimal

from tjueen.engine.record.faults import UNFINISHED, Fault, Path
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.dispute import RuledDispute, WhatIf
from tjueen.engine.rulings.round_check import Correction
from tjueen.engine.rulings.settlement import SettledRound
from tjueen.wording import faults, payouts, rules
from tjueen.wording.language import Translator, Verbatim, sentence
from tjueen.wording.people import dealer_name, player_name
from tjueen.wording.side_bets import side_bet_result

TOLD = 2  # irregularities that a summary has room for


def net_result(say: Translator, who: str, net: Decimal) -> str:
    if net > 0:
        return say("{who} wins {amount}", who=who, amount=net)
    if net < 0:
        return say("{who} loses {amount}", who=who, amount=-net)
    return say("{who} breaks even", who=who)


def _results(say: Translator, round: Round, nets: list[Decimal]) -> str:
    return say.all_of([net_result(say, player_name(say, round, seat), net) for seat, net in enumerate(nets)])


def _debt(say: Translator, correction: Correction, round: Round) -> str:
    payer, payee = dealer_name(say, round), player_name(say, round, correction.player)
    if correction.owed < 0:
        payer, payee = payee, payer
    return say("{payer} owes {amount} to {payee}", payer=payer, payee=payee, amount=abs(correction.owed))


def _as_paid(say: Translator, net: Decimal) -> str:
    if net > 0:
        return say("a win of {amount}", amount=net)
    return say("a loss of {amount}", amount=-net) if net else say("a push")


def correction_message(say: Translator, correction: Correction, round: Round) -> str:
    return say(
        "{debt}, as {due} was settled as {paid}",
        debt=_debt(say, correction, round),
        paid=_as_paid(say, correction.paid_net),
        due=_as_paid(say, correction.due_net),
    )


def what_if_message(say: Translator, case: WhatIf, round: Round) -> str:
    house_rules = [rules.phrase(say, rule, value) for rule, value in case.override]
    if case.nets is None:
        return say("if your table plays that {rules}, then the round is not finished", rules=house_rules)
    if not case.explains:
        results = _results(say, round, case.nets)
        return say("if your table plays that {rules}, then {results}", rules=house_rules, results=results)
    return say(
        "if your table plays that {rules}, then the round was {right}", rules=house_rules, right=_right(say, round)
    )


def _right(say: Translator, round: Round) -> str:
    """Claims nothing about a payment that nobody reported."""
    reported = [player.was_paid for player in round.players]
    if all(reported):
        return say("played and paid right")
    return say("played right, and paid right as far as reported") if any(reported) else say("played right")


class Summary:
    """A dispute in two sentences. `told` are the paths, in the answer, of the messages that they repeat."""

    def __init__(self, say: Translator, ruled: RuledDispute) -> None:
        self._say, self._ruled = say, ruled
        self.told: list[Path] = []
        headline, grounds = self._clauses()
        if ruled.rare_what_if:
            rare = [rules.phrase(say, rule, value) for rule, value in ruled.rare_what_if[0].override]
            grounds = _joined([grounds, say("only a rare rule would explain it: {rules}", rules=rare)])
        self.headline, self.grounds = sentence(headline), sentence(grounds)

    def _clauses(self) -> tuple[str, str]:
        say, by_unstated_rules = self._say, self._ruled.by_unstated_rules
        examined, settled, corrections = self._ruled.check
        round, findings = examined.round, examined.findings
        if settled is None:
            # A remedy can be what leaves the round unfinished, so the first finding is told too.
            missing = next(fault for fault in findings if fault.kind in UNFINISHED)
            causes = [_cause(say, findings[0], round)] if findings[0] is not missing else []
            lacking = faults.what_happened(say, missing, round)
            if by_unstated_rules:
                return _depends(say, by_unstated_rules, round), say(
                    "if not, {ruling}", ruling=_joined([*causes, lacking])
                )
            if any(player.was_paid for player in round.players):
                return lacking, _joined([*causes, say("without that card, the payment cannot be checked")])
            return say("the round is not finished, so nobody is paid yet"), _joined([*causes, lacking])
        debts = say.all_of([_debt(say, correction, round) for correction in corrections])
        if by_unstated_rules:
            remedies = dict.fromkeys(faults.remedy(say, fault) for fault in findings[:TOLD])
            otherwise = [*remedies, self._result(settled, None), *filter(None, [debts])]
            return _depends(say, by_unstated_rules, round), say("if not, {ruling}", ruling=_joined(otherwise))
        if len(corrections) == 1:
            self.told.append(("corrections", 0))
            return correction_message(say, corrections[0], round), self._grounds(settled, corrections[0].player)
        if corrections:
            return debts, self._grounds(settled, None)
        if findings:
            return _causes(say, findings, round), self._result(settled, None)
        return say("the round was {right}", right=_right(say, round)), self._result(settled, None)

    def _grounds(self, settled: SettledRound, seat: int | None) -> str:
        """What was irregular and the result, for one seat or for the whole table."""
        examined = settled.examined
        findings = [one for one in examined.findings if seat is None or one.path[0] != "players" or one.path[1] == seat]
        causes = [_causes(self._say, findings, examined.round)] if findings else []
        return _joined([*causes, self._result(settled, seat)])

    def _result(self, settled: SettledRound, seat: int | None) -> str:
        say, examined = self._say, settled.examined
        if seat is None and len(settled.boxes) > 1:
            return _results(say, examined.round, [account.net for account in settled.boxes])
        seat = seat or 0
        account, box = settled.boxes[seat], examined.boxes[seat]
        overall = say("{result} overall", result=net_result(say, player_name(say, examined.round, seat), account.net))
        if len(box.hands) > 1:
            return overall
        staked = box.staked_on_hands[0]
        result = payouts.hand_result(
            say, account.payouts[0], box.hands[0], staked, examined.dealer, examined.round.rules
        )
        self.told.append(("settlement", "players", seat, "hands", 0))
        others = []
        if account.insurance:
            others.append(payouts.insurance_result(say, account.insurance))
            self.told.append(("settlement", "players", seat, "insurance"))
        for place, (name, _) in enumerate(box.player.side_bets):
            if name in account.side_bets:
                others.append(side_bet_result(say, name, account.side_bets[name]))
                self.told.append(("settlement", "players", seat, "side_bets", place))
        return _joined([result, *others, overall]) if others else result


def _depends(say: Translator, by_unstated_rules: WhatIf, round: Round) -> str:
    return say("it depends on a house rule: {what_if}", what_if=what_if_message(say, by_unstated_rules, round))


def _joined(clauses: list[str]) -> str:
    joined = "; ".join(clauses)
    return Verbatim(joined) if isinstance(clauses[0], Verbatim) else joined


def _cause(say: Translator, fault: Fault, round: Round) -> str:
    return say("{cause}, so {remedy}", cause=faults.what_happened(say, fault, round), remedy=faults.remedy(say, fault))


def _causes(say: Translator, findings: list[Fault], round: Round) -> str:
    more = [say("there was more irregular play too")] if len(findings) > TOLD else []
    return _joined([_cause(say, fault, round) for fault in findings[:TOLD]] + more)
