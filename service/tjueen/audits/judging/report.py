"""Reads a log once, works out its rules, and sums up its faults in a report."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from operator import attrgetter
from typing import IO, Literal

from tjueen.audits.judging.counting import MAX_EXAMPLES, Situation, Situations
from tjueen.audits.judging.coverage import find_not_seen
from tjueen.audits.judging.inference import Inference, Score
from tjueen.audits.judging.records import UNREADABLE, FaultType, FaultyRecord, Judgement, judge
from tjueen.audits.log import Columns, LoggedRound, Record, UnreadableRecord
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import Rules
from tjueen.scenarios.topics import Topic

BATCH = 200  # records that are read at a time. That is a fifth faster than reading and counting them in turn.

Verdict = Literal["probably_misread", "faulty", "depends_on_rules", "clean"]


@dataclass
class RecordGroup:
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
    assumed: int = 0  # rounds that are right only if a move was made that the log does not show
    payments_unchecked: int = 0  # rounds in which a box has neither an amount nor a result
    owed: Decimal | None = None
    groups: dict[FaultType, RecordGroup] = field(default_factory=dict)
    inferred: dict[str, int] = field(default_factory=dict)  # how many rounds each inferred rule clears
    suggestions: list[Score] = field(default_factory=list)
    stopped_at: int | None = None  # the line at which the search for rules reached its limit
    hides_hole_cards: bool = False
    overpaid_by_stake: int = 0  # rounds whose net would be right if it meant all the chips handed back
    not_seen: list[Topic] = field(default_factory=list)
    through_columns: bool = False  # it is another program's log, and not our own rounds

    @property
    def verdict(self) -> Verdict:
        wrong = self.faulty + self.unreadable
        records = self.rounds + self.unreadable
        # Where most of another program's log is wrong, the reading is likelier at fault than the game.
        if not records or (self.through_columns and wrong > records / 2):
            return "probably_misread"
        if wrong:
            return "faulty"
        return "depends_on_rules" if self.inferred else "clean"

    def add_to_group(
        self, type: FaultType, examples: Iterable[Record], count: int, owed: Decimal | None = None
    ) -> None:
        """Count records under a type of fault, add what is owed for them, and keep the earliest as examples."""
        group = self.groups.setdefault(type, RecordGroup())
        group.count += count
        group.examples = sorted([*group.examples, *examples], key=attrgetter("line"))[:MAX_EXAMPLES]
        if owed is not None:
            group.owed = (group.owed or ZERO) + owed
            self.owed = (self.owed or ZERO) + owed

    def add(self, situation: Situation, *, is_clean: bool) -> None:
        """Add all the rounds of a situation to the report. They come out alike, so at most the first is judged."""
        logged = situation.examples[0]
        count = situation.count
        judgement = None if is_clean else judge(logged, self.rules)
        if isinstance(judgement, UnreadableRecord):
            self.unreadable += count
            self.add_to_group(FaultType(UNREADABLE), situation.examples, count)
            return
        self.rounds += count
        self.hides_hole_cards |= logged.hides_hole_card(self.rules)
        if self.owed is None and any(player.was_paid for player in logged.players):
            self.owed = ZERO  # the log has amounts, so what is owed is known
        if _lacks_a_payment(logged):
            self.payments_unchecked += count
        if judgement:
            self.faulty += count
            for type, owed in judgement.owed_by_type().items():
                owed_in_all = _for_all_rounds(owed, situation) if owed else owed
                self.add_to_group(type, situation.examples, count, owed_in_all)
            if _is_overpaid_by_stake(judgement):
                self.overpaid_by_stake += count
        elif _needs_unseen_move(logged, self.rules):
            self.assumed += count


def _lacks_a_payment(logged: LoggedRound) -> bool:
    """Return whether a box has nothing to check its payment by: no amount, no outcome and no change of balance."""
    columns = logged.columns or Columns()
    for seat, player in enumerate(logged.players):
        if not player.was_paid and columns.outcome_of(seat) is None and not columns.has_wallet(seat):
            return True
    return False


def _needs_unseen_move(clean: LoggedRound, rules: Rules) -> bool:
    """Return whether a clean round would be faulty if the log were taken to show every move."""
    if not clean.columns or clean.columns.shows_actions:  # our own format has no columns, and shows every move
        return False
    as_shown = clean._replace(columns=clean.columns.with_all_moves_shown())
    return judge(as_shown, rules) is not None


def _for_all_rounds(owed: Decimal, situation: Situation) -> Decimal:
    """Return what is owed for all the rounds of a situation: `owed` for its first, scaled up by their bets."""
    first_bet = situation.examples[0].players[0].bet or 1
    total = Fraction(owed) * Fraction(situation.bets) / Fraction(first_bet)
    return Decimal(total.numerator) / total.denominator


def _is_overpaid_by_stake(faulty: FaultyRecord) -> bool:
    """Return whether there are wrong payments, and each is too large by just what its box staked."""
    if not faulty.corrections:
        return False
    return all(-wrong.owed == faulty.due_to(wrong.player).box.staked for wrong in faulty.corrections)


def audit_log(
    records: Iterable[Record], stated: StatedRules, overflow: IO[bytes], *, through_columns: bool = False
) -> Report:
    """Check a log, and return the report. Rules that are not stated are worked out, unless a preset is named.

    The rounds of a long log that do not fit in memory are written to `overflow`.
    """
    report = Report(stated.in_force(), not_seen=list(Topic), through_columns=through_columns)
    situations = _count_situations(iter(records), report, overflow)
    if stated.preset:
        for situation in situations:
            report.add(situation, is_clean=False)
        return report

    inference = Inference(situations, report.rules, stated.names())
    inference.run(report.unreadable)
    report.rules = inference.rules
    report.inferred = inference.inferred
    for index, situation in enumerate(situations):
        report.add(situation, is_clean=inference.is_clean(index))
    if report.verdict == "faulty":  # a rule that fits a part of a misread log would be invented
        report.suggestions = inference.suggestions()
    report.stopped_at = inference.stopped_at
    return report


def _count_situations(records: Iterator[Record], report: Report, overflow: IO[bytes]) -> Situations:
    """Count the rounds by situation. Unreadable records, and the topics that no round shows, go in the report."""
    situations = Situations(report.rules, overflow)
    while batch := list(islice(records, BATCH)):
        rounds = []
        for record in batch:
            if isinstance(record, LoggedRound):
                situations.add(record)
                rounds.append(record)
            else:
                report.unreadable += 1
                report.add_to_group(FaultType(UNREADABLE), [record], 1)
        report.not_seen = find_not_seen(report.not_seen, rounds)
    return situations


def judge_record(record: Record, rules: Rules) -> Judgement:
    """Return what is wrong with a record, or None if it is clean."""
    return judge(record, rules) if isinstance(record, LoggedRound) else record
