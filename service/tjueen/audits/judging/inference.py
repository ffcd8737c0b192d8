"""Works out the rules that nobody stated, by trying changes of rules on the rounds of a log.

A change *clears* a round that is faulty without it, and *spoils* one that is faulty only with it. Rounds that come out
alike under any rules are one *situation*, which is judged once and is known here by its index.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from tjueen.audits.judging.counting import Situations
from tjueen.audits.judging.records import FaultyRecord, Judgement, judge
from tjueen.audits.judging.situations import rules_that_matter
from tjueen.disputes.house_rules import COMMON, RARE, HouseRule, as_overrides
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.round_check import RoundCheck, check_round
from tjueen.engine.table.declaration import Odds
from tjueen.engine.table.pay_tables import FrozenDict
from tjueen.engine.table.rules import MAX_DECKS, RULES, STANDARD, Override, Rules, apply_override

MIN_CLEARED = 3  # rounds that a change must clear to be adopted
CLEARED_PER_SPOILED = 10  # and this many for each round that it spoils
MAX_LEFT = 3  # records that may stay faulty or unreadable under adopted rules
MAX_SHARE_LEFT = 0.1  # or this part of all records, if that is more
MAX_CHECKS = 60_000  # hands that the search may check
CHECKS_PER_RECORD = 10  # and this many more for each record
MAX_ODDS_TRIED = 4  # of those at which blackjacks were paid
MAX_REMEMBERED = 150_000  # results of a situation under some rules, so that it is not judged by them again
ROUNDING_RULES = frozenset({"chip", "rounding"})  # they can excuse small errors of any kind, so they come last
DEALER_CHOOSES: Override = (("dealer_chooses", True),)  # it would excuse any dealer, so it is only suggested

_CLEAN, _FAULTY, _UNREADABLE = range(3)  # the states of a situation


def changed_rules(rules: Rules, start: Rules = STANDARD) -> dict[str, Any]:
    """Return the value of each rule that differs from `start`."""
    return {name: getattr(rules, name) for name in RULES if getattr(rules, name) != getattr(start, name)}


class Score(NamedTuple):
    """How many rounds a change of rules clears, and how many it spoils."""

    change: Override
    cleared: int
    spoiled: int


class _LimitReached(Exception):
    """The search has checked as many hands as it may."""


@dataclass
class Trial:
    """A change of rules that is being tried on the faulty situations, commonest first."""

    change: Override
    place: int  # among the changes that are tried
    state_of: Callable[[int], int]  # a situation under the changed rules, by its index
    untried: Iterator[int]
    may_clear: int  # the rounds that it has cleared, and those that it has not been tried on
    is_finished: bool = False

    def __lt__(self, other: "Trial") -> bool:
        """Put first the trial that may clear most, and among equals the earliest."""
        return (-self.may_clear, self.place) < (-other.may_clear, other.place)


class Inference:
    """Finds the rules of a log. `rules` starts as those that are stated, and changes as others are adopted."""

    def __init__(self, situations: Situations, start: Rules, stated: frozenset[str]) -> None:
        self.situations = situations
        self.start = start
        self.stated = stated
        self.rules = start
        self.inferred: dict[str, int] = {}  # by adopted rule, how many rounds would be faulty without it
        self.stopped_at: int | None = None  # the log's line that was being judged when the search reached its limit
        self._tried = {start}  # never adopted again, so that the search ends
        # By the rules and whether rare readings count, the state of each situation that has been judged so.
        self._remembered: defaultdict[tuple[Rules, bool], dict[int, int]] = defaultdict(dict)
        self._room_to_remember = MAX_REMEMBERED
        # These two lists and `_states` have an item for each situation.
        self._rounds_in = [situation.count for situation in situations]
        self._rules_affecting = [rules_that_matter(situation.examples[0], start) for situation in situations]
        self._checks_left = math.inf  # the first judging of each is not part of the search
        state_of = self._states_under(start)
        self._states = bytearray(state_of(index) for index in range(len(self._rounds_in)))
        self._checks_left = MAX_CHECKS + CHECKS_PER_RECORD * sum(self._rounds_in)

    def run(self, unreadable: int) -> None:
        """Adopt the change that clears most, until none clears enough. Keep none if too many records stay wrong.

        `unreadable` is how many records of the log could not be read as rounds.
        """
        states_at_start = self._states.copy()
        with suppress(_LimitReached):
            while change := self._next_change():
                self._adopt(change)
            while undo := self._find_needless():  # a later rule may have made an earlier one needless
                self._adopt(undo)
            if self._leaves_few_wrong(unreadable):
                self.inferred = {name: self._rounds_needing(name) for name in changed_rules(self.rules, self.start)}
        if not self.inferred:
            self.rules = self.start
            self._states = states_at_start

    def _leaves_few_wrong(self, unreadable: int) -> bool:
        records = unreadable + sum(self._rounds_in)
        clean = sum(count for index, count in enumerate(self._rounds_in) if self.is_clean(index))
        return records - clean <= max(MAX_LEFT, MAX_SHARE_LEFT * records)

    def _rounds_needing(self, name: str) -> int:
        """Return how many rounds would be faulty without this adopted rule."""
        return self._count_spoiled(self._undoing(name))

    def is_clean(self, index: int) -> bool:
        return self._states[index] == _CLEAN

    def suggestions(self) -> list[Score]:
        """Return the changes that were not adopted but are worth a note, leaving out those that add nothing."""
        try:
            scores = self._score_changes_worth_a_note()
            return self._score_dealer_chooses() + scores
        except _LimitReached:
            return []

    def _score_changes_worth_a_note(self) -> list[Score]:
        """Return the score of each change that explains faults which those before it do not, most cleared first."""
        changes = list(dict.fromkeys(self._candidates() + self._odds_paid()))
        cleared = self._find_cleared(changes)
        rounds_cleared = Counter({change: counts.total() for change, counts in cleared.items()})
        scores = []
        explained: set[int] = set()  # the situations that the changes in `scores` clear
        explained_harmlessly: set[int] = set()  # by a change that spoils nothing
        for change, rounds in rounds_cleared.most_common():
            situations = set(cleared[change])
            if situations <= explained_harmlessly:
                continue
            explains_much_and_new = rounds >= MIN_CLEARED and not situations <= explained
            may_spoil = math.inf if explains_much_and_new else 0
            spoiled = self._count_spoiled(change, most=may_spoil)
            if spoiled > may_spoil:
                continue
            scores.append(Score(change, rounds, spoiled))
            explained |= situations
            if not spoiled:
                explained_harmlessly |= situations
        return scores

    def _score_dealer_chooses(self) -> list[Score]:
        """Return the score of letting the dealer draw or stand at will, or none unless that clears enough."""
        if "dealer_chooses" in self.stated:
            return []
        rounds = self._count_cleared(DEALER_CHOOSES)
        return [Score(DEALER_CHOOSES, rounds, spoiled=0)] if rounds >= MIN_CLEARED else []

    def _judge(self, index: int, rules: Rules, *, rare_readings: bool = True) -> Judgement:
        """Judge a situation, and count each hand that this checks against the search's limit."""
        logged = self.situations[index].examples[0]

        def check(round: Round) -> RoundCheck:
            self._checks_left -= sum(len(player.hands) for player in round.players)
            if self._checks_left < 0:
                self.stopped_at = self.stopped_at or logged.line
                raise _LimitReached
            return check_round(round)

        return judge(logged, rules, rare_readings=rare_readings, check=check)

    def _in_state(self, state: int) -> list[int]:
        """Return the index of each situation that is in this state."""
        return [index for index, its_state in enumerate(self._states) if its_state == state]

    def _affected_by(self, names: Iterable[str], among: Iterable[int]) -> Iterator[int]:
        """Yield those of the situations to which one of these rules matters."""
        names = set(names)
        return (index for index in among if not self._rules_affecting[index].isdisjoint(names))

    def _states_under(self, rules: Rules, *, rare_readings: bool = True) -> Callable[[int], int]:
        """Return a function that takes a situation's index, and gives `_CLEAN`, `_FAULTY` or `_UNREADABLE`.

        With `rare_readings`, a round is clean even if it takes an unlikely guess at what its record leaves out.
        """
        changes = changed_rules(rules, self.start)

        # Without the changes that cannot affect a situation, many trials come to the same rules, and share a result.
        @cache
        def keep_only(names: frozenset[str]) -> tuple[Rules, dict[int, int]]:
            """Return the rules with only the named ones changed, and the states that are remembered under them."""
            change = tuple((name, value) for name, value in changes.items() if name in names)
            relevant_rules = apply_override(self.start, change)
            return relevant_rules, self._remembered[relevant_rules, rare_readings]

        def state_of(index: int) -> int:
            relevant_rules, remembered = keep_only(self._rules_affecting[index])
            if index in remembered:
                return remembered[index]
            state = _state(self._judge(index, relevant_rules, rare_readings=rare_readings))
            if self._room_to_remember:
                remembered[index] = state
                self._room_to_remember -= 1
            return state

        return state_of

    def _count_cleared(self, change: Override) -> int:
        return self._count(change, before=_FAULTY, after=_CLEAN, most=math.inf)

    def _count_spoiled(self, change: Override, most: float = math.inf) -> int:
        return self._count(change, before=_CLEAN, after=_FAULTY, most=most)

    def _count(self, change: Override, *, before: int, after: int, most: float) -> int:
        """Return how many rounds the change takes from one state to another. It stops counting once past `most`."""
        state_of = self._states_under(apply_override(self.rules, change))
        rounds = 0
        for index in self._affected_by(dict(change), among=self._in_state(before)):
            if state_of(index) == after:
                rounds += self._rounds_in[index]
                if rounds > most:
                    break
        return rounds

    def _adopt(self, change: Override) -> None:
        """Put the change in force, and judge again the situations that it can affect."""
        self.rules = apply_override(self.rules, change)
        self._tried.add(self.rules)
        state_of = self._states_under(self.rules)
        for index in self._affected_by(dict(change), among=range(len(self._states))):
            self._states[index] = state_of(index)

    def _next_change(self) -> Override | None:
        """Return the change to adopt next, or None if no change is good enough."""
        candidates = self._candidates()
        plain = [change for change in candidates if ROUNDING_RULES.isdisjoint(dict(change))]
        rounding = [change for change in candidates if change not in plain]
        # The odds that were paid come last, since 3:2 that is rounded to whole chips can look like any odds.
        return self._find_best(plain) or self._find_best(rounding) or self._find_best(self._odds_paid())

    def _find_best(self, changes: list[Override]) -> Override | None:
        """Return the change that clears most rounds, of those that clear enough and spoil few. Ties go to the first.

        The trials race: only the one that may still clear most goes on. So most stop after a few common situations.
        """
        heap: list[Trial] = []
        for trial in self._start_trials(changes):
            self._advance(trial)
            heapq.heappush(heap, trial)
        while heap and heap[0].may_clear >= MIN_CLEARED:
            trial = heapq.heappop(heap)
            if not trial.is_finished:
                self._advance(trial)
                heapq.heappush(heap, trial)
            elif self._spoils_few(trial):
                return trial.change
        return None

    def _start_trials(self, changes: list[Override]) -> Iterator[Trial]:
        """Yield a trial of each change that leads to new rules, and that touches enough faulty rounds."""
        faulty = sorted(self._in_state(_FAULTY), key=self._rounds_in.__getitem__, reverse=True)
        for place, change in enumerate(changes):
            rules = apply_override(self.rules, change)
            rounds = sum(self._rounds_in[index] for index in self._affected_by(dict(change), among=faulty))
            if rules not in self._tried and rounds >= MIN_CLEARED:
                # A rare reading would fit almost any wrong payment, so it is no evidence.
                state_of = self._states_under(rules, rare_readings=False)
                untried = self._affected_by(dict(change), among=faulty)
                yield Trial(change, place, state_of, untried, may_clear=rounds)

    def _advance(self, trial: Trial) -> None:
        """Go on with a trial until a situation is not cleared, or none is left."""
        for index in trial.untried:
            if trial.state_of(index) != _CLEAN:
                trial.may_clear -= self._rounds_in[index]
                return
        trial.is_finished = True

    def _spoils_few(self, finished: Trial) -> bool:
        allowed = finished.may_clear // CLEARED_PER_SPOILED
        return self._count_spoiled(finished.change, most=allowed) <= allowed

    def _find_cleared(self, changes: list[Override]) -> dict[Override, Counter[int]]:
        """Return, for each change in order, the faulty situations that it clears: their rounds, by their index."""
        state_finders = [self._states_under(apply_override(self.rules, change)) for change in changes]
        cleared: dict[Override, Counter[int]] = {change: Counter() for change in changes}
        for index in self._in_state(_FAULTY):  # the outer loop, since a situation may have to be read from a file
            for change, state_of in zip(changes, state_finders, strict=True):
                is_affected = not self._rules_affecting[index].isdisjoint(dict(change))
                if is_affected and state_of(index) == _CLEAN:
                    cleared[change][index] = self._rounds_in[index]
        return cleared

    def _candidates(self) -> list[Override]:
        """Return the house rules to try, with the smaller and commoner first."""
        hands_played: set[int] = set()
        for index in self._affected_by(["max_hands"], among=self._in_state(_FAULTY)):
            logged = self.situations[index].examples[0]
            hands_played.update(len(player.hands) for player in logged.players)
        house_rules: list[HouseRule] = list(COMMON)
        house_rules += [{"max_hands": hands} for hands in sorted(hands_played) if hands > self.rules.max_hands]
        house_rules += [{"decks": decks} for decks in range(STANDARD.decks + 1, MAX_DECKS + 1)]
        house_rules += RARE
        house_rules += [{"blackjack_pays": "6:5", "chip": Decimal(1), "rounding": way} for way in ("down", "up")]
        return self._as_changes(house_rules)

    def _odds_paid(self) -> list[Override]:
        """Return changes that set `blackjack_pays` to what the wrongly paid blackjacks got, commonest first."""
        paid = Counter[Fraction]()
        for index in self._affected_by(["blackjack_pays"], among=self._in_state(_FAULTY)):
            for odds in _blackjack_odds(self._judge(index, self.rules)):
                paid[odds] += self._rounds_in[index]
        commonest = sorted(paid, key=lambda odds: (-paid[odds], odds))[:MAX_ODDS_TRIED]
        return self._as_changes([{"blackjack_pays": f"{odds.numerator}:{odds.denominator}"} for odds in commonest])

    def _as_changes(self, house_rules: list[HouseRule]) -> list[Override]:
        """Return the changes that the house rules make, shortest first, without any that touch a stated rule."""
        changes = []
        for change in as_overrides(house_rules, self.rules, hands_played=1):
            if change not in changes and change != DEALER_CHOOSES and self.stated.isdisjoint(dict(change)):
                changes.append(change)
        return sorted(changes, key=len)

    def _find_needless(self) -> Override | None:
        """Return a change that undoes an adopted rule that is not needed, if there is one."""
        for undo in self._undoings():
            if not self._is_needed(undo):
                return undo
        return None

    def _undoings(self) -> Iterator[Override]:
        """Yield a change that undoes each adopted rule. Each bonus counts as a rule of its own."""
        for name, value in changed_rules(self.rules, self.start).items():
            if isinstance(value, FrozenDict):
                for bonus in value:
                    others = FrozenDict({other: pays for other, pays in value.items() if other != bonus})
                    yield ((name, others),)
            else:
                yield self._undoing(name)

    def _undoing(self, name: str) -> Override:
        return ((name, getattr(self.start, name)),)

    def _is_needed(self, undo: Override) -> bool:
        """Return whether an adopted rule still clears enough and spoils few. `undo` is the change that removes it."""
        rule_clears = self._count_spoiled(undo)
        if rule_clears < MIN_CLEARED:
            return False
        rule_spoils = self._count_cleared(undo)
        return rule_spoils * CLEARED_PER_SPOILED <= rule_clears


def _state(judgement: Judgement) -> int:
    if judgement is None:
        return _CLEAN
    return _FAULTY if isinstance(judgement, FaultyRecord) else _UNREADABLE


def _blackjack_odds(judgement: Judgement) -> Iterator[Fraction]:
    """Yield the odds at which each wrongly paid blackjack was paid, if a table could have those odds."""
    if not isinstance(judgement, FaultyRecord):
        return
    for correction in judgement.corrections:
        due = judgement.due_to(correction.player)
        if len(due.payouts) == 1 and due.payouts[0].rule == "blackjack_pays":
            paid = due.payouts[0].net - correction.owed  # what was due, less what is still owed
            odds = Fraction(paid) / Fraction(due.box.bet)
            if 1 <= odds.numerator <= Odds.most_won and odds.denominator <= Odds.most_staked:
                yield odds
