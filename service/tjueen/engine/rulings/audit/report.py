"""Going through a log: once under the rules that were stated, and again whenever others are worked out."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from tjueen.engine.rulings.audit.inference import Inference, changes
from tjueen.engine.rulings.audit.log import FaultyRecord, LoggedRound, UnreadableRecord, find_faults
from tjueen.engine.rulings.audit.sample import Sample
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import Rules, apply_override

EXAMPLES = 3
MAX_PASSES = 4
WRONG_PAYMENT, UNREADABLE = "wrong_payment", "unreadable"

Log = Callable[[], Iterable[LoggedRound | UnreadableRecord]]  # from the start, each time that it is called


@dataclass
class Group:
    """The rounds with one kind of fault."""

    count: int = 0
    owed: Decimal | None = None
    examples: list[FaultyRecord | UnreadableRecord] = field(default_factory=list)


@dataclass
class Report:
    rules: Rules
    rounds: int = 0
    faulty: int = 0
    unreadable: int = 0
    owed: Decimal | None = None
    groups: dict[tuple[str, str | None], Group] = field(default_factory=dict)  # by code and reason
    inferred: Counter[str] = field(default_factory=Counter)  # the rounds that each rule clears
    hole_cards_hidden: int = 0
    stakes_counted_in: int = 0  # wrong payments that would be right as all the chips handed back
    dealer_may_choose: bool = False

    def note(
        self, record: FaultyRecord | UnreadableRecord, kinds: dict[tuple[str, str | None], Decimal | None]
    ) -> None:
        for kind, owed in kinds.items():
            group = self.groups.setdefault(kind, Group())
            group.count += 1
            if owed is not None:
                group.owed = (group.owed or ZERO) + owed
                self.owed = (self.owed or ZERO) + owed
            if len(group.examples) < EXAMPLES:
                group.examples.append(record)


def kinds_of(trouble: FaultyRecord) -> dict[tuple[str, str | None], Decimal | None]:
    """Each code and reason once, with what is owed for it."""
    kinds: dict[tuple[str, str | None], Decimal | None] = {(fault.kind.code, None): None for fault in trouble.faults}
    for _, reason, owed in trouble.wrongly_paid:
        kinds[WRONG_PAYMENT, reason] = owed and owed + (kinds.get((WRONG_PAYMENT, reason)) or ZERO)
    return kinds


def audit(log: Log, stated: StatedRules) -> Report:
    start = stated.in_force()
    if stated.preset:
        return _Pass(start, start, None).through(log)
    inference, faulty_at_start = Inference(start, stated.names()), bytearray()
    for passes_left in reversed(range(MAX_PASSES)):
        walk = _Pass(inference.rules, start, faulty_at_start)
        report = walk.through(log)
        if not passes_left or inference.learn(walk.sample) == report.rules:
            break
    report.dealer_may_choose = inference.dealer_may_choose()
    return report


class _Pass:
    def __init__(self, rules: Rules, start: Rules, faulty_at_start: bytearray | None) -> None:
        """`faulty_at_start` has a byte for each round, which the first pass sets. Without it, nothing is inferred."""
        self.rules, self.faulty_at_start = rules, faulty_at_start
        self.without = {name: apply_override(rules, ((name, getattr(start, name)),)) for name in changes(rules, start)}
        self.report, self.sample = Report(rules, inferred=Counter(dict.fromkeys(self.without, 0))), Sample()

    def through(self, log: Log) -> Report:
        report, rules = self.report, self.rules
        for record in log():
            if isinstance(record, UnreadableRecord):
                report.unreadable += 1
                report.note(record, {(UNREADABLE, None): None})
                continue
            if report.owed is None and any(player.was_paid for player in record.players):
                report.owed = ZERO
            report.hole_cards_hidden += record.hides_hole_card(rules)
            if trouble := find_faults(record, rules):
                self.count(trouble)
            if self.faulty_at_start is not None:
                self.keep(record, trouble, self.faulty_at_start)
            report.rounds += 1
        return report

    def count(self, trouble: FaultyRecord) -> None:
        self.report.faulty += 1
        self.report.note(trouble, kinds_of(trouble))
        if trouble.check and trouble.corrections:
            boxes = trouble.check.examined.boxes
            self.report.stakes_counted_in += all(-one.owed == boxes[one.player].staked for one in trouble.corrections)

    def keep(self, record: LoggedRound, trouble: FaultyRecord | None, faulty_at_start: bytearray) -> None:
        """Offers the round to the sample: among those with its symptoms, or those that need the same rules."""
        if not self.without and len(faulty_at_start) == self.report.rounds:
            faulty_at_start.append(bool(trouble))
        if trouble:
            self.sample.add(record, trouble.symptoms())
        elif self.report.rounds < len(faulty_at_start) and faulty_at_start[self.report.rounds]:
            needed = tuple(name for name, rules in self.without.items() if find_faults(record, rules))
            self.report.inferred.update(needed)
            self.sample.add(record, needed)
        else:
            self.sample.add(record, None)
