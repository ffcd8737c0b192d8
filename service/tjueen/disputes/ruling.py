"""Rules on a dispute: whether a round was played and paid right, and under which house rule it would have been.

It checks the round under the rules in force, and then again under each of the `house_rules`. An override is
such a change of rules. It explains a faulty round if the round has no fault under it, and it is unstated if the request
names none of its rules.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import product
from typing import Literal, NamedTuple

from tjueen.disputes.house_rules import COMMON, RARE, HouseRule, as_overrides
from tjueen.engine.play.counted import ExaminedRound
from tjueen.engine.play.dealer import could_have_blackjack
from tjueen.engine.record.faults import FaultyRound
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.open_payouts import add_best_bonus
from tjueen.engine.rulings.round_check import RoundCheck, check_round
from tjueen.engine.table.presets import VARIANTS, StatedRules
from tjueen.engine.table.rules import Override, Rules, apply_override
from tjueen.engine.wagers.main_bet import is_live, pay
from tjueen.engine.wagers.payout import Payout

Verdict = Literal["unfinished", "depends_on_rules", "money_owed", "irregular", "clean"]

MAX_PAIRED = 3  # how many of the house rules that each explain part of a round are tried with a second one


class Alternative(NamedTuple):
    """The round under other rules."""

    override: Override
    nets: list[Decimal] | None  # None if the round would be unfinished
    explains: bool  # the round has faults, but would have none
    unstated: bool  # it changes only rules that nobody stated
    has_amounts_on_trust: bool  # some payment is known only by its outcome, so its amount cannot be checked

    def makes_needless(self, other: "Alternative") -> bool:
        """Return whether this changes only some of the rules that the other does, and has the same effect."""
        has_same_effect = self.nets == other.nets and self.explains == other.explains
        return has_same_effect and set(self.override) < set(other.override)


class RuledDispute(NamedTuple):
    verdict: Verdict
    check: RoundCheck  # under the rules in force
    what_if: list[Alternative]
    by_unstated_rules: Alternative | None  # the first in `what_if` that explains the round by rules that nobody stated
    rare_what_if: list[Alternative]


def rule_on(round: Round, stated: StatedRules) -> RuledDispute:
    """Return the verdict on a round, with the house rules that would explain it or change its result."""
    search = _Search(round, stated)
    what_if = search.common_rules()
    explaining = [case for case in what_if if case.explains]
    by_unstated_rules = next((case for case in explaining if case.unstated), None)
    rare_what_if = []
    if search.actual.fault_count and not explaining:
        rare_what_if = search.rare_rules()
    verdict = _verdict(search.actual, by_unstated_rules)
    return RuledDispute(verdict, search.actual, what_if, by_unstated_rules, rare_what_if)


def _order_to_tell(case: Alternative) -> int:
    """Return 0 for unstated rules that explain the round, 1 for other rules that do, and 2 for the rest."""
    if not case.explains:
        return 2
    return 0 if case.unstated else 1


def _verdict(check: RoundCheck, by_unstated_rules: Alternative | None) -> Verdict:
    if check.settled is None:
        return "unfinished"
    if by_unstated_rules:
        return "depends_on_rules"
    if check.corrections:
        return "money_owed"
    return "irregular" if check.examined.findings else "clean"


class _Search:
    """Tries one round under other rules than those in force."""

    def __init__(self, round: Round, stated: StatedRules) -> None:
        self.round = round
        self.stated = stated
        self.stated_names = stated.names()
        self.actual = check_round(round)

    def common_rules(self) -> list[Alternative]:
        """Return the common house rules that explain the round, and then those that only change its nets."""
        checks = self.check_each(self.overrides(COMMON))
        unstated = {override: check for override, check in checks.items() if self.is_unstated(override)}
        none_explains_alone = all(check.fault_count for check in unstated.values())
        if self.actual.fault_count and none_explains_alone:
            checks |= self.explaining_pairs(unstated)
        cases = [case for case in self.smallest_cases(checks) if case.explains or case.nets != self.actual.nets]
        return sorted(cases, key=_order_to_tell)

    def rare_rules(self) -> list[Alternative]:
        """Return the rare house rules, and then the variants, that nobody stated and that explain the round."""
        unstated = [override for override in self.overrides(RARE) if self.is_unstated(override)]
        cases = self.smallest_cases(self.keep_explaining(unstated))
        return [*cases, *self.explaining_variants(cases)]

    def explaining_pairs(self, checks: dict[Override, RoundCheck]) -> dict[Override, RoundCheck]:
        """Return the checks for pairs of these overrides that explain the round together, as neither does alone."""
        helpful = []
        for override, check in checks.items():
            if check.settled and check.fault_count < self.actual.fault_count:
                helpful.append(override)
        helpful.sort(key=lambda override: checks[override].fault_count)
        pairs = []
        for first, second in product(helpful[:MAX_PAIRED], checks):
            if dict(first).keys().isdisjoint(dict(second)):  # they change different rules
                pairs.append(tuple(sorted(first + second)))
        return self.keep_explaining(pairs)

    def explaining_variants(self, found: list[Alternative]) -> Iterator[Alternative]:
        """Yield each variant, such as Spanish 21, that explains the round and has none of the rules already `found`."""
        if self.stated.preset:
            return
        for name in VARIANTS:
            rules = self.stated._replace(preset=name).in_force()
            if any(apply_override(rules, case.override) == rules for case in found):
                continue
            check = self.check_under(rules)
            if check and not check.fault_count:
                yield self.what_if((("preset", name),), check)

    def smallest_cases(self, checks: dict[Override, RoundCheck]) -> list[Alternative]:
        """Return a case for each check, smaller overrides first. Skip one if a part of it has the same effect."""
        cases: list[Alternative] = []
        for override in sorted(checks, key=len):
            case = self.what_if(override, checks[override])
            if len(override) == 1 or not any(smaller.makes_needless(case) for smaller in cases):
                cases.append(case)
        return cases

    def what_if(self, override: Override, check: RoundCheck) -> Alternative:
        """Return the case of an override, given the round's check under it."""
        explains = bool(self.actual.fault_count) and not check.fault_count
        return Alternative(override, check.nets, explains, self.is_unstated(override), bool(check.amounts_on_trust()))

    def overrides(self, house_rules: list[HouseRule]) -> Iterator[Override]:
        hands_played = max(len(player.hands) for player in self.round.players)
        return as_overrides(house_rules, self.round.rules, hands_played)

    def is_unstated(self, override: Override) -> bool:
        return self.stated_names.isdisjoint(dict(override))

    def check_each(self, overrides: Iterable[Override]) -> dict[Override, RoundCheck]:
        """Return the round's check under each override, but for those under which it cannot be ruled on."""
        checks = {}
        for override in dict.fromkeys(overrides):
            if check := self.check_under(apply_override(self.round.rules, override)):
                checks[override] = check
        return checks

    def keep_explaining(self, overrides: Iterable[Override]) -> dict[Override, RoundCheck]:
        """Return the round's check under each override that leaves it without a fault."""
        checks = self.check_each(filter(self.may_explain, overrides))
        return {override: check for override, check in checks.items() if not check.fault_count}

    def may_explain(self, override: Override) -> bool:
        """Return whether the override clears the first faulty box, or may do so. It saves checking the whole table."""
        round = self.round
        faulty_seats = [one.player for one in self.actual.corrections]
        faulty_seats += [seat for seat, box in enumerate(self.actual.examined.boxes) if box.findings]
        if not faulty_seats or len(round.players) == 1:
            return True
        alone = replace(round, rules=apply_override(round.rules, override), players=(round.players[faulty_seats[0]],))
        try:
            check = check_round(alone)
        except FaultyRound:
            return True
        return not (check.corrections or check.examined.boxes[0].findings)

    def check_under(self, rules: Rules) -> RoundCheck | None:
        try:
            return check_round(Round(rules, self.round.dealer, self.round.players, self.round.shoe))
        except FaultyRound:  # under these rules it cannot have happened, or a payout is not known
            return None


def find_certain_payout(examined: ExaminedRound, seat: int, index: int) -> Payout | None:
    """Return the payout of a hand in an unfinished round, or None if a missing card can still change it."""
    dealer, rules = examined.dealer, examined.round.rules
    hand = examined.boxes[seat].hands[index]
    if hand.needs_card or is_live(hand, rules):
        return None
    try:
        hand = add_best_bonus(examined, seat, index)
    except FaultyRound:  # its bonus depends on a suit that is not known
        return None
    dealers = [dealer]
    recorded = examined.round.dealer
    if could_have_blackjack(dealer.cards) and not (recorded and recorded.no_blackjack):
        dealers.append(replace(dealer, total=21, blackjack=True))
    payouts = []
    for possible_dealer, owes in product(dealers, (True, False)):  # an earlier split hand may lose the original bet
        payouts.append(pay(hand, possible_dealer, rules, owes_original_bet=owes))
    is_certain = all(payout.net == payouts[0].net for payout in payouts)
    return payouts[0] if is_certain else None
