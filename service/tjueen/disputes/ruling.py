"""Rules on a dispute: whether a round was played and paid right, and under which house rule it would have been.

It checks the round under the rules in force, and then again under each of the `house_rules`.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import product
from typing import Literal, NamedTuple

from tjueen.disputes.house_rules import COMMON, RARE, HouseRule, as_overrides
from tjueen.engine.record.faults import FaultyRound
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.round_check import RoundCheck, check_round
from tjueen.engine.table.presets import VARIANTS, StatedRules
from tjueen.engine.table.rules import Override, Rules, apply_override

Verdict = Literal["unfinished", "depends_on_rules", "money_owed", "irregular", "clean"]

MAX_PAIRED = 3  # how many of the house rules that each explain part of a round are tried with a second one


class Alternative(NamedTuple):
    """The round under other rules."""

    override: Override
    nets: list[Decimal] | None  # None if the round would be unfinished
    explains: bool  # the round has faults, but would have none
    unstated: bool  # it changes only rules that nobody stated
    has_amounts_on_trust: bool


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
    by_unstated_rules = next((case for case in what_if if case.explains and case.unstated), None)
    unexplained = search.actual.fault_count and not any(case.explains for case in what_if)
    rare_what_if = search.rare_rules() if unexplained else []
    verdict = _verdict(search.actual, by_unstated_rules)
    return RuledDispute(verdict, search.actual, what_if, by_unstated_rules, rare_what_if)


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
        self.round, self.stated, self.stated_names = round, stated, stated.names()
        self.actual = check_round(round)

    def common_rules(self) -> list[Alternative]:
        """Return the common house rules that explain the round, and then those that only change its nets."""
        checks = self.check_each(self.overrides(COMMON))
        unstated = {override: check for override, check in checks.items() if self.is_unstated(override)}
        if self.actual.fault_count and all(check.fault_count for check in unstated.values()):
            checks |= self.explaining_pairs(unstated)
        cases = [case for case in self.smallest_cases(checks) if case.explains or case.nets != self.actual.nets]
        return sorted(cases, key=lambda case: (not case.explains, not (case.explains and case.unstated)))

    def rare_rules(self) -> list[Alternative]:
        """Return the rare house rules, and then the variants, that nobody stated and that explain the round."""
        cases = self.smallest_cases(self.keep_explaining(filter(self.is_unstated, self.overrides(RARE))))
        return [*cases, *self.explaining_variants(cases)]

    def explaining_pairs(self, checks: dict[Override, RoundCheck]) -> dict[Override, RoundCheck]:
        """Return the checks for pairs of these overrides that explain the round together, as neither does alone."""
        helpful = [
            one for one, check in checks.items() if check.settled and check.fault_count < self.actual.fault_count
        ]
        helpful.sort(key=lambda override: checks[override].fault_count)
        pairs = [
            tuple(sorted(first + second))
            for first, second in product(helpful[:MAX_PAIRED], checks)
            if dict(first).keys().isdisjoint(dict(second))
        ]
        return self.keep_explaining(pairs)

    def explaining_variants(self, found: list[Alternative]) -> Iterator[Alternative]:
        """Yield each variant's preset that explains the round, unless one of its rules is among those `found`."""
        if self.stated.preset:
            return
        for name in VARIANTS:
            rules = self.stated._replace(preset=name).in_force()
            if any(apply_override(rules, case.override) == rules for case in found):
                continue
            if (check := self.check_under(rules)) and not check.fault_count:
                yield self.what_if((("preset", name),), check)

    def smallest_cases(self, checks: dict[Override, RoundCheck]) -> list[Alternative]:
        """Return a case for each check, smaller overrides first. Skip one if a part of it has the same effect."""
        cases: list[Alternative] = []
        for override in sorted(checks, key=len):
            case = self.what_if(override, checks[override])
            effect = case.nets, case.explains
            parts = (smaller for smaller in cases if set(smaller.override) < set(override))
            if len(override) == 1 or not any((part.nets, part.explains) == effect for part in parts):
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
        checks = {one: self.check_under(apply_override(self.round.rules, one)) for one in dict.fromkeys(overrides)}
        return {override: check for override, check in checks.items() if check}

    def keep_explaining(self, overrides: Iterable[Override]) -> dict[Override, RoundCheck]:
        """Return the round's check under each override that leaves it without a fault."""
        checks = self.check_each(filter(self.may_explain, overrides))
        return {override: check for override, check in checks.items() if not check.fault_count}

    def may_explain(self, override: Override) -> bool:
        """Return False if one faulty box stays so under the override. It saves checking the whole table."""
        actual, round = self.actual, self.round
        seats = [one.player for one in actual.corrections]
        seats += [seat for seat, box in enumerate(actual.examined.boxes) if box.findings]
        if not seats or len(round.players) == 1:
            return True
        with suppress(FaultyRound):
            rules = apply_override(round.rules, override)
            alone = check_round(Round(rules, round.dealer, (round.players[seats[0]],), round.shoe))
            return not (alone.corrections or alone.examined.boxes[0].findings)
        return True

    def check_under(self, rules: Rules) -> RoundCheck | None:
        with suppress(FaultyRound):  # under these rules it cannot have happened, or a payout is not known
            return check_round(Round(rules, self.round.dealer, self.round.players, self.round.shoe))
        return None
