"""The sentences of a ruling: its summary, who owes what, and what other house rules would change."""

from decimal import Decimal

from tjueen.disputes.ruling import Alternative, RuledDispute, find_certain_payout
from tjueen.engine.record.faults import UNFINISHED, Fault, FaultKind, Path
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.round_check import WrongPayment
from tjueen.engine.rulings.settlement import SettledRound
from tjueen.wording import faults, payouts, rules
from tjueen.wording.language import Translator, sentence, sentences, text
from tjueen.wording.payouts import correction_clauses, net_result, who_owes, win_or_loss
from tjueen.wording.people import hand_name, owner_name, player_name
from tjueen.wording.side_bets import side_bet_result

MAX_FINDINGS_IN_SUMMARY = 2
RESTS_ON = {
    "other_wagers_on_trust": text("this assumes that {who} was paid right for insurance and side bets"),
    "no_blackjack_assumed": text("this assumes that {who} had no blackjack"),
    "no_bonus_assumed": text("this assumes that {who} had no bonus or Charlie"),
}


def _everyones_result(say: Translator, round: Round, nets: list[Decimal]) -> str:
    return say.all_of([net_result(say, player_name(say, round, seat), net) for seat, net in enumerate(nets)])


def what_if_clause(say: Translator, case: Alternative, round: Round) -> str:
    """Return what the round would come to under other house rules."""
    house_rules = _house_rules(say, case)
    if case.nets is None:
        return say("if your table plays that {rules}, then the round is not finished", rules=house_rules)
    if not case.explains:
        results = _everyones_result(say, round, case.nets)
        return say("if your table plays that {rules}, then {results}", rules=house_rules, results=results)
    right = _what_was_right(say, round, case.has_amounts_on_trust)
    return say("if your table plays that {rules}, then the round was {right}", rules=house_rules, right=right)


def _house_rules(say: Translator, case: Alternative) -> list[str]:
    return [rules.state_rule(say, rule, value) for rule, value in case.override]


def _what_was_right(say: Translator, round: Round, has_amounts_on_trust: bool) -> str:
    """Return "played right", and add "paid right" only for the payments that were checked."""
    if has_amounts_on_trust:
        return say("played right, but not every amount could be checked")
    reported = [player.was_paid for player in round.players]
    if all(reported):
        return say("played and paid right")
    return say("played right, and paid right as far as reported") if any(reported) else say("played right")


class Summary:
    """A ruling in a few short sentences, to read aloud.

    `headline` is the first sentence, and `grounds` is the rest. `told` lists the paths, in the answer, of the parts
    that the summary already tells.
    """

    def __init__(self, say: Translator, ruled: RuledDispute) -> None:
        self._say = say
        self._ruled = ruled
        self._round = ruled.check.examined.round
        self._findings = ruled.check.examined.findings
        self._corrections = ruled.check.corrections
        self.told: list[Path] = []
        if ruled.check.settled:
            clauses = self._tell_settled(ruled.check.settled)
            clauses = self._add_doubt_of_bonus(clauses) + self._tell_assumptions()
        else:
            clauses = self._tell_unfinished() + self._tell_certain()
        if ruled.rare_what_if:
            self.told.append(("rare_what_if", 0))
            rare = _house_rules(say, ruled.rare_what_if[0])
            clauses.append(say("only a rare rule would explain it: {rules}", rules=rare))
        self.headline = sentence(clauses[0])
        self.grounds = sentences(clauses[1:])

    # Each `_tell_` method returns clauses, one for each sentence.

    def _tell_unfinished(self) -> list[str]:
        """Tell which card is missing, and what follows from that."""
        say = self._say
        first = self._findings[0]
        unfinished = next(fault for fault in self._findings if fault.kind in UNFINISHED)
        missing_card = faults.what_happened(say, unfinished, self._round)
        self._note_told(unfinished)
        # A remedy can be what leaves the round unfinished, so the first finding is told too.
        cause = [] if first is unfinished else self._tell_findings([first])
        if self._ruled.by_unstated_rules:
            return self._tell_house_rule(self._ruled.by_unstated_rules, [*cause, missing_card])
        if any(player.was_paid for player in self._round.players):
            return [missing_card, say("without that card, the payment cannot be checked"), *cause]
        return [say("the round is not finished, so nobody is paid yet"), *cause, missing_card]

    def _tell_certain(self) -> list[str]:
        """Tell the results that the missing cards cannot change."""
        say, examined = self._say, self._ruled.check.examined
        clauses = []
        for seat, box in enumerate(examined.boxes):
            for index, hand in enumerate(box.hands):
                if payout := find_certain_payout(examined, seat, index):
                    who = hand_name(say, self._round, seat, index if hand.split else None)
                    staked = box.staked_on_hands[index]
                    result, *_ = payouts.hand_clauses(say, payout, hand, staked, examined.dealer, self._round.rules)
                    clauses.append(say("this is already certain for {who}: {result}", who=who, result=result))
        return clauses

    def _add_doubt_of_bonus(self, ruling: list[str]) -> list[str]:
        """Make a ruling of wrong payments conditional, if a bonus among unknown cards would make them all right."""
        say = self._say
        if self._ruled.by_unstated_rules or not self._corrections:
            return ruling
        if not all(self._ruled.check.is_explained_by_bonus(one) for one in self._corrections):
            return ruling
        depends = say("it depends on the unknown cards")
        explained = say("the payment was right if they made a bonus or a Charlie")
        return [depends, explained, say("if not, {ruling}", ruling=ruling[0]), *ruling[1:]]

    def _tell_assumptions(self) -> list[str]:
        """Tell what the ruling rests on: that unknown cards won nothing extra, or that amounts were right."""
        say, check, round = self._say, self._ruled.check, self._round
        wrongly_paid = [("players", correction.player) for correction in self._corrections]
        clauses = []
        for index, assumed in enumerate(check.assumptions()):
            who = owner_name(say, round, assumed.path)
            decides_a_debt = assumed.path[:2] in wrongly_paid or (wrongly_paid and assumed.path == ("dealer",))
            if assumed.code == "amount_on_trust":
                seat = int(assumed.path[1])
                due = win_or_loss(say, check.amounts_on_trust()[seat])
                clauses.append(say("this assumes that {who} got what was due: {due}", who=who, due=due))
            elif assumed.code == "other_wagers_on_trust" or (assumed.code in RESTS_ON and decides_a_debt):
                clauses.append(say(RESTS_ON[assumed.code], who=who))
            else:
                continue
            self.told.append(("assumptions", index))
        return list(dict.fromkeys(clauses))

    def _tell_settled(self, settled: SettledRound) -> list[str]:
        """Tell the ruling on a finished round: any house rule that explains it, what was wrong, and the results."""
        say = self._say
        if self._ruled.by_unstated_rules:
            otherwise = self._tell_debts() + self._tell_findings(self._findings) + self._tell_results(settled)
            return self._tell_house_rule(self._ruled.by_unstated_rules, otherwise)
        if len(self._corrections) == 1:
            return self._tell_correction(settled, self._corrections[0])
        wrong = self._tell_debts() + self._tell_findings(self._findings)
        right = _what_was_right(say, self._round, bool(self._ruled.check.amounts_on_trust()))
        opening = wrong or [say("the round was {right}", right=right)]
        return opening + self._tell_results(settled)

    def _tell_house_rule(self, case: Alternative, otherwise: list[str]) -> list[str]:
        """Tell which house rule would explain the round, and then the ruling without it."""
        say = self._say
        self.told.append(("what_if", self._ruled.what_if.index(case)))
        if_not = say("if not, {ruling}", ruling=otherwise[0])
        return [say("it depends on a house rule"), what_if_clause(say, case, self._round), if_not, *otherwise[1:]]

    def _tell_correction(self, settled: SettledRound, correction: WrongPayment) -> list[str]:
        """Tell the round's only wrong payment. The other players' findings and results are left out."""
        seat = correction.player
        findings = [one for one in self._findings if one.path[0] != "players" or one.path[:2] == ("players", seat)]
        self.told.append(("corrections", 0))
        debt = correction_clauses(self._say, correction, self._round)
        return debt + self._tell_findings(findings) + self._tell_box(settled, seat)

    def _tell_debts(self) -> list[str]:
        say = self._say
        debts = [who_owes(say, correction, self._round) for correction in self._corrections]
        self.told += [("corrections", index) for index in range(len(debts))]
        if len(debts) > 1:
            debts.insert(0, say("{count} players were paid wrongly", count=len(debts)))
        return debts

    def _tell_findings(self, findings: list[Fault]) -> list[str]:
        """Tell what happened and its remedy, for the first few findings."""
        say = self._say
        clauses = []
        for fault in findings[:MAX_FINDINGS_IN_SUMMARY]:
            self._note_told(fault)
            cause = faults.what_happened(say, fault, self._round)
            remedy = faults.remedy(say, fault)
            only_voids_cards = faults.REMEDIES[fault.kind] is faults.VOID
            if only_voids_cards and not fault.restriction:  # with no reason to give, one sentence holds both
                clauses.append(say("{cause}, so {remedy}", cause=cause, remedy=remedy))
            else:
                clauses += [cause, remedy]
            if fault.kind is FaultKind.CARD_AFTER_DOUBLE:
                held = len(fault.facts["cards"]) - 1  # the cards that count, less the double's own
                clauses.append(say("this assumes that the double was made on the first {count} cards", count=held))
        if len(findings) > MAX_FINDINGS_IN_SUMMARY:
            clauses.append(say("there was more irregular play too"))
        return clauses

    def _note_told(self, finding: Fault) -> None:
        self.told.append(("findings", self._findings.index(finding)))

    def _tell_results(self, settled: SettledRound) -> list[str]:
        if len(settled.boxes) == 1:
            return self._tell_box(settled, 0)
        return [_everyones_result(self._say, self._round, [due.net for due in settled.boxes])]

    def _tell_box(self, settled: SettledRound, seat: int) -> list[str]:
        """Tell how each wager of one box came out. After a split, tell only the box's net."""
        say = self._say
        settled_box = settled.boxes[seat]
        box = settled_box.box
        path = ("settlement", "players", seat)
        result = net_result(say, player_name(say, self._round, seat), settled_box.net)
        overall = say("by the rules, {result} overall", result=result)
        if len(box.hands) > 1:
            return [overall]

        payout = settled_box.payouts[0]
        hand = box.hands[0]
        staked = box.staked_on_hands[0]
        main_bet = payouts.hand_clauses(say, payout, hand, staked, settled.examined.dealer, self._round.rules)
        self.told.append((*path, "hands", 0))
        other_wagers = []
        if settled_box.insurance:
            other_wagers.append(payouts.insurance_result(say, settled_box.insurance))
            self.told.append((*path, "insurance"))
        for index, (name, _) in enumerate(box.player.side_bets):
            if name in settled_box.side_bets:
                other_wagers.append(side_bet_result(say, name, settled_box.side_bets[name]))
                self.told.append((*path, "side_bets", index))
        return [*main_bet, *other_wagers, overall] if other_wagers else main_bet
