"""Whether a round was played and paid right, and under which house rule it would have been."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import product
from typing import Literal, NamedTuple

from tjueen.engine.impossible import impossibilities
from tjueen.engine.irregularities import examine, examine_possible
from tjueen.engine.round import Round
from tjueen.engine.rules import RULES, Override, overridden
from tjueen.engine.settlement import Settled, settle_table
from tjueen.engine.table import Table

Verdict = Literal["unfinished", "depends_on_rules", "money_owed", "irregular", "clean"]

# How many overrides that explain a part of the round are tried together with a second one.
PAIRED = 3


class Correction(NamedTuple):
    player: int
    paid_net: Decimal
    due_net: Decimal

    @property
    def owed(self) -> Decimal:
        return self.due_net - self.paid_net


class Hearing(NamedTuple):
    """The round under one set of rules."""

    table: Table
    settled: Settled | None
    corrections: list[Correction]

    @property
    def nets(self) -> list[Decimal] | None:
        return [account.net for account in self.settled.accounts] if self.settled else None

    @property
    def complaints(self) -> int:
        return len(self.table.findings) + len(self.corrections)


class WhatIf(NamedTuple):
    override: Override
    nets: list[Decimal] | None
    explains: bool
    unstated: bool  # it changes only rules that nobody stated


class Ruled(NamedTuple):
    verdict: Verdict
    hearing: Hearing
    what_if: list[WhatIf]
    unspoken: WhatIf | None  # the first that explains the round by rules that nobody stated


def dispute(round: Round, stated: frozenset[str]) -> Ruled:
    hearing = _hear(examine_possible(round))
    what_if = _what_if(hearing, stated)
    unspoken = next((case for case in what_if if case.explains and case.unstated), None)
    verdict: Verdict
    if hearing.settled is None:
        verdict = "unfinished"
    elif unspoken:
        verdict = "depends_on_rules"
    elif hearing.corrections:
        verdict = "money_owed"
    else:
        verdict = "irregular" if hearing.table.findings else "clean"
    return Ruled(verdict, hearing, what_if, unspoken)


def _hear(table: Table) -> Hearing:
    if not table.finished:
        return Hearing(table, None, [])
    settled = settle_table(table)
    corrections = []
    for seat, account in enumerate(settled.accounts):
        player = account.box.player
        paid = player.paid_net if player.paid_returned is None else player.paid_returned - account.staked
        if paid is not None and paid != account.net:
            corrections.append(Correction(seat, paid, account.net))
    return Hearing(table, settled, corrections)


def _what_if(actual: Hearing, stated: frozenset[str]) -> list[WhatIf]:
    round = actual.table.round
    hearings = _rehear(round, list(_house_rules(round)))
    unstated = {override: hearing for override, hearing in hearings.items() if stated.isdisjoint(dict(override))}
    if actual.complaints and all(hearing.complaints for hearing in unstated.values()):
        hearings |= _explaining_pairs(actual, unstated)

    listed: list[WhatIf] = []
    for override in sorted(hearings, key=len):
        hearing = hearings[override]
        explains = bool(actual.complaints) and not hearing.complaints
        case = WhatIf(override, hearing.nets, explains, stated.isdisjoint(dict(override)))
        if (explains or case.nets != actual.nets) and not any(_covers(smaller, case) for smaller in listed):
            listed.append(case)
    return sorted(listed, key=lambda case: (not case.explains, not (case.explains and case.unstated)))


def _covers(smaller: WhatIf, case: WhatIf) -> bool:
    return set(smaller.override) < set(case.override) and (smaller.nets, smaller.explains) == (case.nets, case.explains)


def _explaining_pairs(actual: Hearing, hearings: dict[Override, Hearing]) -> dict[Override, Hearing]:
    """A table can have two unspoken rules, each of which explains a part of the round."""
    helpful = [override for override, h in hearings.items() if h.settled and h.complaints < actual.complaints]
    helpful.sort(key=lambda override: hearings[override].complaints)
    pairs = [
        tuple(sorted(first + second))
        for first, second in product(helpful[:PAIRED], hearings)
        if dict(first).keys().isdisjoint(dict(second))
    ]
    return {pair: hearing for pair, hearing in _rehear(actual.table.round, pairs).items() if not hearing.complaints}


def _rehear(round: Round, overrides: list[Override]) -> dict[Override, Hearing]:
    hearings = {}
    for override in dict.fromkeys(overrides):
        table = examine(round._replace(rules=overridden(round.rules, override)))
        # Only another chip, or more cards from the shoe, can make a possible round impossible.
        suspect = table.round.rules.chip != round.rules.chip or table.dealer.drawn
        if not (suspect and impossibilities(table.round, table.dealer.drawn)):
            hearings[override] = _hear(table)
    return hearings


def _house_rules(round: Round) -> Iterator[Override]:
    """The ways in which tables commonly differ, each cut down to what it changes at this one."""
    tried: list[dict[str, object]] = [{name: value} for name, rule in RULES.items() for value in rule.choices]
    tried += [{"blackjack_pays": odds} for odds in ("3:2", "6:5", "1:1", "2:1")]
    tried += [{"dealer_wins_ties": tuple(range(17, up_to + 1))} for up_to in (16, 21, 19, 17)]
    charlie_odds = (round.rules.charlie_pays, "1:1", "2:1")
    tried += [{"charlie_cards": cards, "charlie_pays": odds} for cards in (5, 6, 7) for odds in charlie_odds]
    tried += [{"charlie_cards": None}]
    tried += [{"max_hands": max(round.rules.max_hands, *(len(player.hands) for player in round.players))}]
    tried += [{"chip": Decimal(chip), "rounding": way} for chip in ("1", "0.5") for way in RULES["rounding"].choices]
    tried += [
        {"dealer_peeks": "never", "dealer_blackjack_takes": takes} for takes in RULES["dealer_blackjack_takes"].choices
    ]
    for rules in tried:
        if override := tuple((name, value) for name, value in rules.items() if value != getattr(round.rules, name)):
            yield override
