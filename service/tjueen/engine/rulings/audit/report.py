"""Checks every round of a log, and sums up the faults in a report.

The first pass uses the stated rules. Whenever `inference` finds rules that fit better, the log is checked again.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from tjueen.engine.rulings.audit.inference import Inference, changed_rules
from tjueen.engine.rulings.audit.log import FaultyRecord, LoggedRound, UnreadableRecord, find_faults
from tjueen.engine.rulings.audit.sample import Sample
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import Rules, apply_override

MAX_EXAMPLES = 3
MAX_PASSES = 4
WRONG_PAYMENT, UNREADABLE = "wrong_payment", "unreadable"

Log = Callable[[], Iterable[LoggedRound | UnreadableRecord]]  # each call reads the records from the start


@dataclass
class Group:
    """The records with one kind of fault: how many, what is owed for them, and the first few."""

    count: int = 0
    owed: Decimal | None = None
    examples: list[FaultyRecord | UnreadableRecord] = field(default_factory=list)


@dataclass
class Report:
    """What one pass through a log found under `rules`."""

    rules: Rules
    rounds: int = 0
    faulty: int = 0
    unreadable: int = 0
    owed: Decimal | None = None
    groups: dict[tuple[str, str | None], Group] = field(default_factory=dict)  # by code and reason
    inferred: Counter[str] = field(default_factory=Counter)  # how many rounds each inferred rule clears
    hole_cards_hidden: int = 0
    overpaid_by_stake: int = 0  # rounds whose net would be right if it meant all the chips handed back
    dealer_may_choose: bool = False

    def add_to_groups(
        self, record: FaultyRecord | UnreadableRecord, kinds: dict[tuple[str, str | None], Decimal | None]
    ) -> None:
        """Count the record in the group of each of its kinds of fault, and add up what is owed."""
        for kind, owed in kinds.items():
            group = self.groups.setdefault(kind, Group())
            group.count += 1
            if owed is not None:
                group.owed = (group.owed or ZERO) + owed
                self.owed = (self.owed or ZERO) + owed
            if len(group.examples) < MAX_EXAMPLES:
                group.examples.append(record)


def owed_by_kind(faulty: FaultyRecord) -> dict[tuple[str, str | None], Decimal | None]:
    """Return what is owed for each kind of fault in a round, or None where no amount is known.

    A kind is a code and, for a wrong payment, the reason why the hand won or lost.
    """
    kinds: dict[tuple[str, str | None], Decimal | None] = {(fault.kind.code, None): None for fault in faulty.faults}
    for _, reason, owed in faulty.wrongly_paid:
        so_far = kinds.get((WRONG_PAYMENT, reason)) or ZERO
        kinds[WRONG_PAYMENT, reason] = None if owed is None else so_far + owed
    return kinds


def audit(log: Log, stated: StatedRules) -> Report:
    """Check a log, and return the report. Rules that are not stated are worked out, unless a preset is named."""
    start = stated.in_force()
    if stated.preset:
        return _Pass(start, start, None).run(log)
    inference, faulty_at_start = Inference(start, stated.names()), bytearray()
    for passes_left in reversed(range(MAX_PASSES)):
        this_pass = _Pass(inference.rules, start, faulty_at_start)
        report = this_pass.run(log)
        if not passes_left or inference.learn(this_pass.sample) == report.rules:
            break
    report.dealer_may_choose = inference.dealer_may_choose()
    return report


class _Pass:
    """One reading of the log under `rules`, which gives a report and a sample.

    `faulty_at_start` has a byte for each round, which says whether it is faulty under the `start` rules. The first pass
    fills it in. If it is None, no rules are being worked out, and no sample is taken.
    """

    def __init__(self, rules: Rules, start: Rules, faulty_at_start: bytearray | None) -> None:
        self.rules, self.faulty_at_start = rules, faulty_at_start
        self.rules_without = {
            name: apply_override(rules, ((name, getattr(start, name)),)) for name in changed_rules(rules, start)
        }
        self.report, self.sample = Report(rules, inferred=Counter(dict.fromkeys(self.rules_without, 0))), Sample()

    def run(self, log: Log) -> Report:
        report, rules = self.report, self.rules
        for record in log():
            if isinstance(record, UnreadableRecord):
                report.unreadable += 1
                report.add_to_groups(record, {(UNREADABLE, None): None})
                continue
            if report.owed is None and any(player.was_paid for player in record.players):
                report.owed = ZERO
            report.hole_cards_hidden += record.hides_hole_card(rules)
            if faulty := find_faults(record, rules):
                self.add_faulty(faulty)
            if self.faulty_at_start is not None:
                self.add_to_sample(record, faulty, self.faulty_at_start)
            report.rounds += 1
        return report

    def add_faulty(self, faulty: FaultyRecord) -> None:
        self.report.faulty += 1
        self.report.add_to_groups(faulty, owed_by_kind(faulty))
        if faulty.check and faulty.corrections:
            boxes = faulty.check.examined.boxes
            if all(fix.paid_net == fix.due_net + boxes[fix.player].staked for fix in faulty.corrections):
                self.report.overpaid_by_stake += 1

    def add_to_sample(self, record: LoggedRound, faulty: FaultyRecord | None, faulty_at_start: bytearray) -> None:
        """Add a round to the sample, and count it for each inferred rule that it needs.

        Faulty rounds are grouped by their symptoms, and cleared rounds by the rules that they need.
        """
        if not self.rules_without and len(faulty_at_start) == self.report.rounds:
            faulty_at_start.append(bool(faulty))
        if faulty:
            self.sample.add(record, faulty.symptoms())
        elif self.report.rounds < len(faulty_at_start) and faulty_at_start[self.report.rounds]:
            needed = tuple(name for name, rules in self.rules_without.items() if find_faults(record, rules))
            self.report.inferred.update(needed)
            self.sample.add(record, needed)
        else:
            self.sample.add(record, None)
