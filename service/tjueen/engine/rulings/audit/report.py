"""Reads a log once, works out its rules, and sums up its faults in a report."""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import islice

from tjueen.engine.rulings.audit.counting import MAX_EXAMPLES, Situation, Situations
from tjueen.engine.rulings.audit.coverage import SHOWS, find_not_seen
from tjueen.engine.rulings.audit.inference import Inference, Score, changed_rules
from tjueen.engine.rulings.audit.judging import UNREADABLE, FaultType, FaultyRecord, Judgement, judge
from tjueen.engine.rulings.audit.log import LoggedRound, UnreadableRecord
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import Rules
from tjueen.engine.table.topics import Topic

BATCH = 200  # records that are read at a time. That is a fifth faster than reading and counting them in turn.

Record = LoggedRound | UnreadableRecord


@dataclass
class Group:
    """The records with one type of fault: how many, what is owed for them, and the first few."""

    count: int = 0
    owed: Decimal | None = None
    examples: list[Record] = field(default_factory=list)


@dataclass
class Report:
    """What a log comes to under `rules`."""

    rules: Rules
    rounds: int = 0
    faulty: int = 0
    unreadable: int = 0
    owed: Decimal | None = None
    groups: dict[FaultType, Group] = field(default_factory=dict)
    inferred: dict[str, int] = field(default_factory=dict)  # how many rounds each inferred rule clears
    suggestions: list[Score] = field(default_factory=list)
    dealer_may_choose: bool = False
    hides_hole_cards: bool = False
    overpaid_by_stake: int = 0  # rounds whose net would be right if it meant all the chips handed back
    not_seen: list[Topic] = field(default_factory=list)
    through_columns: bool = False  # it is another program's log, and not our own rounds

    @property
    def is_misread(self) -> bool:
        """Whether so much of another program's log is wrong that the reading is likelier at fault than the game."""
        return self.through_columns and 2 * (self.faulty + self.unreadable) > self.rounds + self.unreadable

    def add_to_group(
        self, type: FaultType, examples: Iterable[Record], count: int, owed: Decimal | None = None
    ) -> None:
        group = self.groups.setdefault(type, Group())
        group.count += count
        group.examples = sorted([*group.examples, *examples], key=lambda record: record.line)[:MAX_EXAMPLES]
        if owed is not None:
            group.owed = (group.owed or ZERO) + owed
            self.owed = (self.owed or ZERO) + owed

    def add(self, situation: Situation, *, is_clean: bool) -> None:
        """Check one round of the situation, unless it is known to be clean, and count them all."""
        logged, count = situation.examples[0], situation.count
        judgement = None if is_clean else judge(logged, self.rules)
        if isinstance(judgement, UnreadableRecord):
            self.unreadable += count
            self.add_to_group((UNREADABLE, None), situation.examples, count)
            return
        self.rounds += count
        self.hides_hole_cards |= logged.hides_hole_card(self.rules)
        if self.owed is None and any(player.was_paid for player in logged.players):
            self.owed = ZERO
        if judgement:
            self.faulty += count
            for type, owed in judgement.owed_by_type().items():
                self.add_to_group(type, situation.examples, count, owed and _for_all_rounds(owed, situation))
            if _is_overpaid_by_stake(judgement):
                self.overpaid_by_stake += count


def _for_all_rounds(owed: Decimal, situation: Situation) -> Decimal:
    """Return what is owed for all the rounds of a situation, given what is owed for its first."""
    total = Fraction(owed) * Fraction(situation.bets) / Fraction(situation.examples[0].players[0].bet or 1)
    return Decimal(total.numerator) / total.denominator


def _is_overpaid_by_stake(faulty: FaultyRecord) -> bool:
    if not (faulty.check and faulty.corrections):
        return False
    boxes = faulty.check.examined.boxes
    return all(one.paid_net == one.due_net + boxes[one.player].staked for one in faulty.corrections)


def audit(records: Iterable[Record], stated: StatedRules, *, through_columns: bool = False) -> Report:
    """Check a log, and return the report. Rules that are not stated are worked out, unless a preset is named."""
    start = stated.in_force()
    unread, first_unread, not_seen = 0, list[Record](), list(SHOWS)

    def report_under(rules: Rules, inference: Inference | None = None) -> Report:
        report = Report(rules, unreadable=unread, not_seen=not_seen, through_columns=through_columns)
        if unread:
            report.add_to_group((UNREADABLE, None), first_unread, unread)
        for index, situation in enumerate(situations):
            report.add(situation, is_clean=inference is not None and inference.is_clean(index))
        return report

    with tempfile.TemporaryFile() as file:
        situations = Situations(start, file)
        records = iter(records)
        while batch := list(islice(records, BATCH)):
            for record in batch:
                if isinstance(record, LoggedRound):
                    situations.add(record)
                else:
                    unread, first_unread = unread + 1, [*first_unread, record][:MAX_EXAMPLES]
            not_seen = find_not_seen(not_seen, [record for record in batch if isinstance(record, LoggedRound)])
        if stated.preset:
            return report_under(start)
        inference = Inference(situations, start, stated.names())
        inference.run()
        report = report_under(inference.rules, inference)
        suggestions = inference.suggestions()
        left_unexplained = report.faulty - sum(score.cleared for score in suggestions if not score.spoiled)
        if report.is_misread and 2 * left_unexplained > report.rounds:
            return report_under(start)  # rules that fit a small part of a misread log would be invented
        report.inferred = {name: inference.rounds_needing(name) for name in changed_rules(inference.rules, start)}
        report.suggestions, report.dealer_may_choose = suggestions, inference.dealer_may_choose()
        return report


def check_each(records: Iterable[Record], rules: Rules) -> Iterator[Judgement]:
    """Yield what is wrong with each record, or None for a clean one."""
    return (judge(record, rules) if isinstance(record, LoggedRound) else record for record in records)
