"""A round under one set of rules, and the other rules that a table might have had."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from tjueen.engine.play.counted import ExaminedRound
from tjueen.engine.play.examination import examine, refuse_impossible
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.settlement import Assumed, SettledBox, SettledRound, find_assumptions, settle_table
from tjueen.engine.table.declaration import HANDS_PLAYED, Along, Choice, Flag, Rule
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.pay_tables import FrozenDict
from tjueen.engine.table.rules import RULES, Override, Rules
from tjueen.engine.wagers.payout import SIGNS

Tried = list[dict[str, Any]]


class Correction(NamedTuple):
    player: int
    paid_net: Decimal
    due_net: Decimal

    @property
    def owed(self) -> Decimal:
        return self.due_net - self.paid_net


class RoundCheck(NamedTuple):
    examined: ExaminedRound
    settled: SettledRound | None
    corrections: list[Correction]

    @property
    def nets(self) -> list[Decimal] | None:
        return [account.net for account in self.settled.boxes] if self.settled else None

    @property
    def fault_count(self) -> int:
        return len(self.examined.findings) + len(self.corrections)

    def assumptions(self) -> Iterator[Assumed]:
        yield from find_assumptions(self.examined)
        for seat, *_ in self.corrections:
            if SIGNS.get(self.examined.round.players[seat].paid_outcome or "push"):
                yield "payment_on_trust", ("players", seat, "paid_outcome"), None


def check_round(round: Round) -> RoundCheck:
    examined = refuse_impossible(examine(round))
    if not examined.finished:
        return RoundCheck(examined, None, [])
    settled = settle_table(examined)
    corrections = []
    for seat, account in enumerate(settled.boxes):
        player = account.box.player
        paid = player.paid_net if player.paid_returned is None else player.paid_returned - account.box.staked
        if player.paid_outcome:
            paid = _paid_as_called(account, player.paid_outcome)
        if paid is not None and paid != account.net:
            corrections.append(Correction(seat, paid, account.net))
    return RoundCheck(examined, settled, corrections)


def _paid_as_called(account: SettledBox, outcome: str) -> Decimal:
    """A call that fits the box, or its hands alone, was paid right. Any other was paid at 1:1 on the hands."""
    on_hands = sum((payout.net for payout in account.payouts), ZERO)
    fits = SIGNS[outcome] in (account.net.compare(ZERO), on_hands.compare(ZERO))
    if fits or all(payout.outcome == outcome for payout in account.payouts):
        return account.net
    return account.net - on_hands + SIGNS[outcome] * sum(account.box.staked_on_hands, ZERO)


def _tried(declared: Callable[[Rule], tuple[Any, ...]]) -> Tried:
    """Plainest first: a named value alone, then numbers and odds, then named values together."""
    alone: Tried = []
    numbers: Tried = []
    together: Tried = []
    for name, rule in RULES.items():
        named = isinstance(rule.kind, Flag | Choice)
        for value in declared(rule):
            if isinstance(value, Along):
                rules = {name: value.value, **value.others}
                (together if named else numbers).append({one: rules[one] for one in RULES if one in rules})
            else:
                (alone if named else numbers).append({name: value})
    return alone + numbers + together


COMMON = _tried(lambda rule: rule.what_if)
RARE = _tried(lambda rule: rule.rare_what_if)


def house_rules(tried: Tried, rules: Rules, hands_played: int) -> Iterator[Override]:
    """Each cut down to what it changes at this table. A bonus is added to those that the table has."""

    def changed(name: str, value: Any) -> Any:
        if value is HANDS_PLAYED:
            return max(rules.max_hands, hands_played)
        return FrozenDict(getattr(rules, name) | value) if isinstance(value, FrozenDict) else value

    for one in tried:
        values = ((name, changed(name, value)) for name, value in one.items())
        if override := tuple((name, value) for name, value in values if value != getattr(rules, name)):
            yield override
