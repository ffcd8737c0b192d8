"""Finds the flags for a log that came without any. It tries likely ones on a sample, and the referee judges them.

A reading passes if nine in ten records are read and clean. It has to account for every column that looks like a
payment or a result, and may pass over only records that pay nothing.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, permutations
from typing import Any, NamedTuple

from tjueen.engine.rulings.audit import report
from tjueen.engine.rulings.audit.log import UnreadableRecord
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import Rules
from tjueen.readers import likely
from tjueen.readers.cells import is_empty
from tjueen.readers.errors import BadLog
from tjueen.readers.flags import Flags
from tjueen.readers.json_logs import JsonLog
from tjueen.readers.likely import MAX_OPTIONS, Values, is_named, named
from tjueen.readers.logs import Log, Record
from tjueen.readers.paths import Paths, look_up
from tjueen.readers.rounds import RoundReader, seats_in
from tjueen.readers.steps import Row, Rows, apply_steps, comparable, join_neighbours, keep_where

SAMPLE_SIZE = 300  # records
MAX_COLUMNS = 200
MAX_TRIALS = 150  # for each way of grouping the rows
MAX_PROBLEMS = 0.1  # the share of the records that may be faulty or unreadable
# Working out rules is slow for a wrong reading. So it is done only between these shares, and for so many faults.
FEW_PROBLEMS, MAX_HOUSE_RULED = 0.02, 0.35
MAX_FAULTS_TO_EXPLAIN = 150


class Trial(NamedTuple):
    """How a reading did on the sample. The numbers are shares of its records."""

    flags: Flags
    problems: float  # faulty or unreadable
    unreadable: float

    @property
    def passes(self) -> bool:
        return self.problems <= MAX_PROBLEMS


def guess_flags(log: Log, given: Flags, stated: StatedRules) -> Flags | None:
    """Return the `given` flags, which name no cards or payments, with the rest filled in. None if no reading passes."""
    if isinstance(log, JsonLog) and log.document:  # one object is never taken for one round
        paths = log.lists_of_objects()[:1]
        return guess_flags(log.within(paths[0]), given._replace(records=paths[0]), stated) if paths else None
    given = given.split_lists(log.has)
    steps = (name for column in log.columns for name in column.split(".")[:1])
    seats = [given.seats] if given.seats else [name for name in dict.fromkeys(steps) if is_named(name, likely.SEATS)]
    columns = list(dict.fromkeys([*log.columns, *seats, *given.record_columns]))
    if not 0 < len(columns) <= MAX_COLUMNS * (1 + len(seats)) or not all(map(log.has, given.record_columns)):
        return None
    wanted = keep_where(log.rows(columns), given.where, seats[0] if seats else None)
    rows = list(islice(wanted, SAMPLE_SIZE + 1)) if given.where else []
    with suppress(BadLog):
        rows = rows or list(islice(log.rows(columns), SAMPLE_SIZE + 1))
        for one in seats[:MAX_OPTIONS] + [None] * (not given.seats):
            if found := _Sample(rows, given._replace(seats=one), stated).best_reading():
                return found.flags
    return None


class _Sample:
    """The first rows of a log, and the readings that have been tried on them."""

    def __init__(self, rows: list[Row | UnreadableRecord], given: Flags, stated: StatedRules) -> None:
        self._rows, self._given = rows, given
        self._rules = [stated.in_force()]  # and those that were last worked out
        self._faults_left: float = 0
        self._trials: dict[Flags, Trial] = {}

    def best_reading(self) -> Trial | None:
        """Return the reading that checks most, for the way of grouping the rows that leaves the fewest problems."""
        best = None
        for grouping in self._groupings():
            self._trials, self._faults_left = {}, MAX_FAULTS_TO_EXPLAIN
            found = self._complete(grouping)
            if found and (not best or found.problems < best.problems):
                best = found
            if best and not best.problems:
                break
        return best

    def _values(self, flags: Flags) -> tuple[Values, Values]:
        """Return the values in each column of the records that count, and in each column of their boxes."""
        rows = _readable(apply_steps(self._rows, flags._replace(hands_by=())))
        cells = [cells for _, cells in rows]
        record = {name: [one[name] for one in cells] for name in (cells[0] if cells else ())}
        if not flags.seats:
            return record, record
        seats = list(islice(seats_in(rows, flags.seats), SAMPLE_SIZE))
        record = {name: record[name] for name in record if name.partition(".")[0] != flags.seats}
        paths = Paths(lambda: seats).columns[:MAX_COLUMNS]
        return record, {path: [look_up(seat, path) for seat in seats] for path in paths}

    def _groupings(self) -> Iterator[Flags]:
        """Yield the given flags with each step that is likely to be needed, and then as they are."""
        given = self._given
        if not (given.where or given.last_by or given.hands_by):
            record, box = self._values(given)
            paid = _payment_columns(box)
            rounds = [name for name in named(record, likely.ROUND) if _repeats(record[name])][:MAX_OPTIONS]
            people = [name for name in named(box, likely.PERSON) if not given.seats and _is_label(box[name])][:1]
            for key in [(name, *person) for name in rounds for person in dict.fromkeys([(), tuple(people)])]:
                if not _repeats(list(zip(*(record[name] for name in key), strict=True))):
                    continue
                if not given.seats:
                    yield given._replace(hands_by=key)
                if paid:
                    yield given._replace(last_by=key)
            for name in named(record, likely.EVENT)[:MAX_OPTIONS] if paid and not given.seats else ():
                kinds = {
                    comparable(kind)
                    for one in paid
                    for kind, value in zip(box[name], box[one], strict=True)
                    if _pays(value)
                }
                if len(kinds) == 1 < len(set(map(comparable, record[name]))):
                    yield given._replace(where=((name, kinds.pop()),))
        yield given

    def _complete(self, grouping: Flags) -> Trial | None:
        """Return the first reading that passes, going from the flags that show most of the cards."""
        record, box = self._values(grouping)
        actions, paid = likely.action_columns(box), _payment_columns(box)
        for cards in likely.card_flags(grouping, record, box):
            if not self._try(cards).passes:
                continue
            # Actions that can be read are never left out, since that would excuse a wrongly paid double.
            readable = [name for name in actions if self._try(cards._replace(actions=name)).unreadable <= MAX_PROBLEMS]
            for options in _stake_flags(cards, box, readable):
                if best := _first_unless_far_worse(self._with_payments(one, box, paid) for one in options):
                    return (
                        None if self._leaves_out_payments(best.flags, record) else self._without_needless_totals(best)
                    )
        return None

    def _with_payments(self, flags: Flags, box: Values, paid: list[str]) -> Trial | None:
        """Return the reading with flags for the payments, or None if the referee cannot bear one of them out."""
        if not self._try(flags).passes:
            return None
        unused = {name: box[name] for name in box if name not in (*flags.player_columns, *flags.dealer_columns)}
        balances = named(unused, likely.BALANCE)
        signed = (name for name in named(unused, r"\w+") if min(likely.amounts_in(box[name]), default=0) < 0)
        nets = [name for name in signed if self._try(flags._replace(net=name)).problems < 0.5]
        has_many_players = not flags.seats and any(_is_label(box[name]) for name in named(box, likely.PERSON))
        chosen: dict[str, tuple[Trial, str, str]] = {}
        for name in dict.fromkeys(one for one in (*paid, *nets, *balances) if one in unused):
            trials = ((self._try(_with(flags, role, name)), role, name) for role in _roles(name, box[name]))
            fit = min((one for one in trials if one[0].passes), key=lambda one: one[0].problems, default=None)
            if fit:
                # Where two columns fit one flag, the one with more faults is checked, so that none is hidden.
                kind = "net" if fit[1] == "returned" else fit[1]
                chosen[kind] = max(chosen.get(kind, fit), fit, key=lambda one: one[0].problems)
            elif not (name in balances and has_many_players and "net" in chosen):
                return None
        for _, role, name in chosen.values():
            flags = _with(flags, role, name)
        return trial if (trial := self._try(flags)).passes else None

    def _leaves_out_payments(self, flags: Flags, record: Values) -> bool:
        """Return whether the reading checks no payment although there is one, or passes over a record that has one."""
        if not flags.payment_columns:
            return any(is_named(name, likely.PAYMENT) for name in record)
        if not flags.last_by or self._given.last_by:
            return False

        def boxes(row: Row) -> list[dict[str, Any]]:
            if not flags.seats:
                return [{name: row[1][name] for name in flags.player_columns}]
            return [{name: look_up(one, name) for name in flags.player_columns} for one in seats_in([row], flags.seats)]

        def lost(group: list[Row]) -> Row:
            earlier = (box for row in group[:-1] for box in boxes(row) if box not in boxes(group[-1]))
            return 0, {"lost": any(_pays(box[name]) for box in earlier for name in _own_payments(flags))}

        return any(cells["lost"] for _, cells in _readable(join_neighbours(self._rows, flags.last_by, lost)))

    def _without_needless_totals(self, trial: Trial) -> Trial:
        """Return the reading without a total that only makes records unreadable, as one total for a split does."""
        if trial.flags.hands and trial.flags.total and trial.unreadable:
            other = self._try(trial.flags._replace(total=None))
            if other.problems < trial.problems and other.unreadable < trial.unreadable:
                return other
        return trial

    def _try(self, flags: Flags) -> Trial:
        if flags not in self._trials:
            self._trials[flags] = self._judge(flags) if len(self._trials) < MAX_TRIALS else Trial(flags, 1, 1)
        return self._trials[flags]

    def _judge(self, flags: Flags) -> Trial:
        records = list(RoundReader(flags).read(self._rows))
        if len(self._rows) > SAMPLE_SIZE:
            records = records[:-1]  # the sample may end in the middle of a round
        if not records:
            return Trial(flags, 1, 1)
        unreadable = sum(isinstance(one, UnreadableRecord) for one in records) / len(records)
        problems = min(_share_of_problems(records, rules) for rules in self._rules)
        faults = problems * len(records)
        may_be_house_rules = problems > FEW_PROBLEMS and (problems <= MAX_HOUSE_RULED or len(records) <= 30)
        if may_be_house_rules and unreadable <= MAX_PROBLEMS and self._faults_left > 0:
            self._faults_left -= faults
            found = report.audit(records, StatedRules())
            problems = min(problems, (found.faulty + found.unreadable) / len(records))
            if problems <= MAX_PROBLEMS:
                self._rules[1:] = [found.rules]
        return Trial(flags, problems, unreadable)


def _readable(rows: Rows) -> list[Row]:
    return [row for row in rows if not isinstance(row, UnreadableRecord)]


def _share_of_problems(records: list[Record], rules: Rules) -> float:
    """Return the share that is faulty or unreadable, or 1 as soon as that is clearly more than half."""
    problems = 0
    for checked, judgement in enumerate(report.check_each(records, rules), 1):
        problems += judgement is not None
        if problems > 10 + checked / 2:
            return 1
    return problems / len(records)


def _first_unless_far_worse(trials: Iterable[Trial | None]) -> Trial | None:
    """Return the first trial, which is the likeliest by the columns' names, unless another does far better."""
    best = None
    for trial in filter(None, trials):
        if not best or 4 * trial.problems < best.problems:
            best = trial
        if not best.problems:
            break
    return best


def _with(flags: Flags, flag: str, column: Any) -> Flags:
    return flags._replace(**{flag: column})


def _payment_columns(box: Values) -> list[str]:
    """Return the columns that look like a payment or a result, by their names or by their words."""
    by_name = (name for name in named(box, likely.PAYMENT) if not all(map(is_empty, box[name])))
    return list(dict.fromkeys([*by_name, *likely.outcome_columns(box)]))


def _own_payments(flags: Flags) -> Iterable[str]:
    return (name for name in flags.payment_columns if name != flags.balance)


def _roles(name: str, values: list[Any]) -> list[str]:
    """Return the flags that could name a column with a payment or a result."""
    if not likely.amounts_in(values):
        return ["outcome"]
    return ["balance", "net"] if is_named(name, likely.BALANCE) else ["net", "returned", "balance"]


def _stake_flags(cards: Flags, box: Values, actions: list[str]) -> Iterator[list[Flags]]:
    """Yield the likely ways to name the actions with both a bet and stakes, then with one of them, then with none."""
    names = [name for name in named(box, likely.BET) if likely.amounts_in(box[name])][:MAX_OPTIONS]
    names.sort(key=lambda name: is_named(name, likely.FINAL_BET))
    either = []
    for name in names:
        as_bet, as_stakes = cards._replace(bet=name), cards._replace(stakes=name)
        either += [as_stakes, as_bet] if is_named(name, likely.FINAL_BET) else [as_bet, as_stakes]
    both = [cards._replace(bet=bet, stakes=stakes) for bet, stakes in permutations(names, 2)]
    for options in (both, either, [cards]):
        yield [flags._replace(actions=name) for flags in options for name in actions] or options


def _pays(value: Any) -> bool:
    return comparable(value) not in ("", "0")


def _is_label(values: list[Any]) -> bool:
    """Return whether the values tell a few people apart."""
    labels = set(map(comparable, values))
    return 1 < len(labels) <= min(12, len(values) / 2)


def _repeats(values: list[Any]) -> bool:
    """Return whether the values number rounds that take several rows: each comes in one run, and some runs are long."""
    keys = list(map(comparable, values))
    runs = [key for key, before in zip(keys, [None, *keys], strict=False) if key != before]
    return 1 < len(runs) == len(set(runs)) < len(keys)
