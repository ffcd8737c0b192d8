"""Whether a round was played and paid right, and under which house rule it would have been."""

from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import product
from typing import Literal, NamedTuple

from tjueen.engine.record.faults import FaultyRound
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.round_check import COMMON, RARE, RoundCheck, check_round, house_rules
from tjueen.engine.table.presets import VARIANTS, StatedRules
from tjueen.engine.table.rules import Override, apply_override

Verdict = Literal["unfinished", "depends_on_rules", "money_owed", "irregular", "clean"]

# How many overrides that explain a part of the round are tried together with a second one.
PAIRED = 3


class WhatIf(NamedTuple):
    override: Override
    nets: list[Decimal] | None
    explains: bool
    unstated: bool  # it changes only rules that nobody stated


class RuledDispute(NamedTuple):
    verdict: Verdict
    check: RoundCheck
    what_if: list[WhatIf]
    by_unstated_rules: WhatIf | None  # the first that explains the round by rules that nobody stated
    rare_what_if: list[WhatIf]


def dispute(round: Round, stated: StatedRules) -> RuledDispute:
    check = check_round(round)
    what_if = _what_if(round, check, stated.names())
    unexplained = check.fault_count and not any(case.explains for case in what_if)
    by_unstated_rules = next((case for case in what_if if case.explains and case.unstated), None)
    verdict: Verdict
    if check.settled is None:
        verdict = "unfinished"
    elif by_unstated_rules:
        verdict = "depends_on_rules"
    elif check.corrections:
        verdict = "money_owed"
    else:
        verdict = "irregular" if check.examined.findings else "clean"
    return RuledDispute(verdict, check, what_if, by_unstated_rules, _rare_what_if(round, stated) if unexplained else [])


def _what_if(round: Round, actual: RoundCheck, stated: frozenset[str]) -> list[WhatIf]:
    checks = _rehear(round, list(house_rules(COMMON, round.rules, _hands_played(round))))
    unstated = {override: check for override, check in checks.items() if stated.isdisjoint(dict(override))}
    if actual.fault_count and all(check.fault_count for check in unstated.values()):
        checks |= _explaining_pairs(round, actual, unstated)

    listed: list[WhatIf] = []
    for override in sorted(checks, key=len):
        check = checks[override]
        explains = bool(actual.fault_count) and not check.fault_count
        case = WhatIf(override, check.nets, explains, stated.isdisjoint(dict(override)))
        if (explains or case.nets != actual.nets) and not any(_covers(smaller, case) for smaller in listed):
            listed.append(case)
    return sorted(listed, key=lambda case: (not case.explains, not (case.explains and case.unstated)))


def _covers(smaller: WhatIf, case: WhatIf) -> bool:
    return set(smaller.override) < set(case.override) and (smaller.nets, smaller.explains) == (case.nets, case.explains)


def _explaining_pairs(
    round: Round, actual: RoundCheck, checks: dict[Override, RoundCheck]
) -> dict[Override, RoundCheck]:
    """A table can have two unspoken rules, each of which explains a part of the round."""
    helpful = [override for override, h in checks.items() if h.settled and h.fault_count < actual.fault_count]
    helpful.sort(key=lambda override: checks[override].fault_count)
    pairs = [
        tuple(sorted(first + second))
        for first, second in product(helpful[:PAIRED], checks)
        if dict(first).keys().isdisjoint(dict(second))
    ]
    return {pair: check for pair, check in _rehear(round, pairs).items() if not check.fault_count}


def _rehear(round: Round, overrides: list[Override]) -> dict[Override, RoundCheck]:
    checks = {}
    for override in dict.fromkeys(overrides):
        with suppress(FaultyRound):  # under those rules it cannot have happened, or leaves a payout open
            checks[override] = check_round(
                Round(apply_override(round.rules, override), round.dealer, round.players, round.shoe)
            )
    return checks


def _hands_played(round: Round) -> int:
    return max(len(player.hands) for player in round.players)


def _rare_what_if(round: Round, stated: StatedRules) -> list[WhatIf]:
    """Only rules that nobody stated, and only where they explain the round."""
    overrides = house_rules(RARE, round.rules, _hands_played(round))
    checks = _rehear(round, [override for override in overrides if stated.names().isdisjoint(dict(override))])
    listed: list[WhatIf] = []
    for override in sorted(checks, key=len):
        case = WhatIf(override, checks[override].nets, explains=True, unstated=True)
        if not checks[override].fault_count and not any(_covers(one, case) for one in listed):
            listed.append(case)
    smaller = [case.override for case in listed]
    for name in VARIANTS if stated.preset is None else ():
        rules = stated._replace(preset=name).in_force()
        covered = any(apply_override(rules, override) == rules for override in smaller)
        with suppress(FaultyRound):
            if not covered and not (check := check_round(replace(round, rules=rules))).fault_count:
                listed.append(WhatIf((("preset", name),), check.nets, explains=True, unstated=True))
    return listed
