"""Works out the rules that nobody stated, from the rounds that they would clear and those that they would spoil."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from tjueen.audits.judging.counting import Situations
from tjueen.audits.judging.records import FaultyRecord, Judgement, judge
from tjueen.audits.judging.situations import rules_that_matter
from tjueen.audits.log import LoggedRound
from tjueen.disputes.house_rules import COMMON, RARE, HouseRule, as_overrides
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.round_check import RoundCheck, check_round
from tjueen.engine.table.declaration import Odds
from tjueen.engine.table.pay_tables import FrozenDict
from tjueen.engine.table.rules import MAX_DECKS, RULES, STANDARD, Override, Rules, apply_override

MIN_CLEARED = 3
CLEARED_PER_SPOILED = 10
MAX_LEFT, MAX_SHARE_LEFT = 3, 0.1  # the records that may stay faulty or unreadable under adopted rules, by either limit
MAX_CHECKS, CHECKS_PER_RECORD = 60_000, 10  # how many hands the search may check: these, and more for a longer log
MAX_ODDS_TRIED = 4  # of those at which blackjacks were paid
MAX_REMEMBERED = 150_000  # results of a situation under some rules, so that it is not judged by them again
ROUNDING_RULES = frozenset({"chip", "rounding"})  # they can excuse small errors of any kind, so they come last
DEALER_CHOOSES: Override = (("dealer_chooses", True),)  # it would excuse any dealer, so it is only suggested

_CLEAN, _FAULTY, _UNREADABLE = range(3)


def changed_rules(rules: Rules, start: Rules = STANDARD) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in RULES if getattr(rules, name) != getattr(start, name)}


class Score(NamedTuple):
    """How many rounds a change of rules clears, and how many it spoils."""

    change: Override
    cleared: int
    spoiled: int


class _LimitReached(Exception):
    pass


class Inference:
    """Finds the rules of a log. `rules` starts as those that are stated, and changes as others are adopted."""

    def __init__(self, situations: Situations, start: Rules, stated: frozenset[str]) -> None:
        self.situations, self.start, self.stated, self.rules = situations, start, stated, start
        self.inferred: dict[str, int] = {}  # by adopted rule, how many rounds would be faulty without it
        self.stopped_at: int | None = None  # the line in hand when the search reached its limit
        self._tried = {start}  # never adopted again, so that the search ends
        self._remembered: defaultdict[tuple[Rules, bool], dict[int, int]] = defaultdict(dict)
        self._room = MAX_REMEMBERED
        # For each situation: its rounds, the rules that can change it, and whether it is clean under `rules`.
        self._counts = [situation.count for situation in situations]
        self._matters = [rules_that_matter(situation.examples[0], start) for situation in situations]
        self._checks_left = math.inf
        self._states = bytearray(map(self._judge_under(start), range(len(self._counts))))
        self._checks_left = MAX_CHECKS + CHECKS_PER_RECORD * sum(self._counts)

    def run(self, unreadable: int) -> None:
        """Adopt the change that clears most, until none clears enough. Keep none if too many records stay wrong."""
        at_start = self._states.copy()
        with suppress(_LimitReached):
            while change := self._next_change():
                self._adopt(change)
            # A later rule may have made an earlier one needless.
            while undo := next((undo for undo in self._undoings() if not self._is_needed(undo)), None):
                self._adopt(undo)
            left = unreadable + sum(count for index, count in enumerate(self._counts) if not self.is_clean(index))
            if left <= max(MAX_LEFT, MAX_SHARE_LEFT * (unreadable + sum(self._counts))):
                self.inferred = {name: self._rounds_needing(name) for name in changed_rules(self.rules, self.start)}
        if not self.inferred:
            self.rules, self._states = self.start, at_start

    def _rounds_needing(self, name: str) -> int:
        return self._count(((name, getattr(self.start, name)),), _CLEAN, _FAULTY)

    def is_clean(self, index: int) -> bool:
        return self._states[index] == _CLEAN

    def suggestions(self) -> list[Score]:
        """Return the changes that were not adopted but are worth a note, leaving out those that add nothing."""
        with suppress(_LimitReached):
            return self._score_changes()
        return []

    def _score_changes(self) -> list[Score]:
        cleared = self._find_cleared(list(dict.fromkeys(self._candidates() + self._odds_paid())))
        scores, possible, contested = [], set[int](), set[int]()
        for change in sorted(cleared, key=lambda change: -cleared[change].total()):
            rounds, situations = cleared[change].total(), cleared[change].keys()
            if situations <= possible:
                continue
            may_be_contested = rounds >= MIN_CLEARED and not situations <= possible | contested
            spoiled = self._count(change, _CLEAN, _FAULTY, most=math.inf if may_be_contested else 0)
            if may_be_contested or not spoiled:
                scores.append(Score(change, rounds, spoiled))
                (contested if spoiled else possible).update(situations)
        if (
            "dealer_chooses" not in self.stated
            and (rounds := self._count(DEALER_CHOOSES, _FAULTY, _CLEAN)) >= MIN_CLEARED
        ):
            scores.insert(0, Score(DEALER_CHOOSES, rounds, 0))
        return scores

    def _judge(self, logged: LoggedRound, rules: Rules, *, rare_readings: bool = True) -> Judgement:
        """Judge a round, and count each hand that this checks against the search's limit."""

        def check(round: Round) -> RoundCheck:
            self._checks_left -= sum(len(player.hands) for player in round.players)
            if self._checks_left < 0:
                self.stopped_at = self.stopped_at or logged.line
                raise _LimitReached
            return check_round(round)

        return judge(logged, rules, rare_readings=rare_readings, check=check)

    def _touched_by(self, names: Iterable[str], state: int | None = None) -> Iterator[int]:
        """Yield the index of each situation to which one of these rules matters, perhaps only of those in one state."""
        names = set(names)
        for index, matter in enumerate(self._matters):
            if state in (None, self._states[index]) and not matter.isdisjoint(names):
                yield index

    def _judge_under(self, rules: Rules, *, rare_readings: bool = True) -> Callable[[int], int]:
        """Return a function from a situation's index to its state under these rules.

        A situation is judged by only the rules that matter to it. So most results are known from an earlier trial.
        """
        changes = changed_rules(rules, self.start)

        @cache
        def narrow(matter: frozenset[str]) -> tuple[Rules, dict[int, int]]:
            narrowed = apply_override(self.start, tuple(one for one in changes.items() if one[0] in matter))
            return narrowed, self._remembered[narrowed, rare_readings]

        def state_of(index: int) -> int:
            narrowed, known = narrow(self._matters[index])
            if (state := known.get(index)) is None:
                state = _state(self._judge(self.situations[index].examples[0], narrowed, rare_readings=rare_readings))
                if self._room:
                    known[index], self._room = state, self._room - 1
            return state

        return state_of

    def _count(self, change: Override, before: int, after: int, most: float = math.inf) -> int:
        """Return how many rounds the change takes from one state to another. It stops counting once past `most`."""
        state_of, rounds = self._judge_under(apply_override(self.rules, change)), 0
        for index in self._touched_by(dict(change), before):
            if state_of(index) == after:
                rounds += self._counts[index]
                if rounds > most:
                    break
        return rounds

    def _adopt(self, change: Override) -> None:
        self.rules = apply_override(self.rules, change)
        self._tried.add(self.rules)
        state_of = self._judge_under(self.rules)
        for index in self._touched_by(dict(change)):
            self._states[index] = state_of(index)

    def _next_change(self) -> Override | None:
        singles = self._candidates()
        plain = [change for change in singles if ROUNDING_RULES.isdisjoint(dict(change))]
        rounding = [change for change in singles if change not in plain]
        # The odds that were paid come last, since 3:2 that is rounded to whole chips can look like any odds.
        return self._best(plain) or self._best(rounding) or self._best(self._odds_paid())

    def _best(self, changes: list[Override]) -> Override | None:
        """Return the change that clears most, of those that are good enough. A tie goes to the first.

        Only the change that may still clear most is tried further, so most are left after a few common situations.
        """
        new = [change for change in changes if apply_override(self.rules, change) not in self._tried]
        faulty = sorted(self._touched_by(RULES, _FAULTY), key=self._counts.__getitem__, reverse=True)
        trials = (self._try(change, faulty) for change in new)
        for rounds, change in heapq.merge(*trials, key=itemgetter(0), reverse=True):
            allowed = rounds // CLEARED_PER_SPOILED
            if change and self._count(change, _CLEAN, _FAULTY, most=allowed) <= allowed:
                return change
        return None

    def _try(self, change: Override, faulty: list[int]) -> Iterator[tuple[int, Override | None]]:
        """Yield how many rounds the change may still clear. If it clears enough, the last count comes with it."""
        names = dict(change)
        # A rare reading would fit almost any wrong payment, so it is no evidence.
        state_of = self._judge_under(apply_override(self.rules, change), rare_readings=False)
        rounds = sum(self._counts[index] for index in faulty if not self._matters[index].isdisjoint(names))
        for index in faulty:
            if rounds >= MIN_CLEARED and not self._matters[index].isdisjoint(names) and state_of(index) != _CLEAN:
                rounds -= self._counts[index]
                yield rounds, None
        if rounds >= MIN_CLEARED:
            yield rounds, change

    def _find_cleared(self, changes: list[Override]) -> dict[Override, Counter[int]]:
        """Return the situations that each change clears, as counts by index. The changes keep their order."""
        trials = [(change, dict(change), self._judge_under(apply_override(self.rules, change))) for change in changes]
        cleared: dict[Override, Counter[int]] = {change: Counter() for change in changes}
        for index in self._touched_by(RULES, _FAULTY):
            for change, names, state_of in trials:
                if not self._matters[index].isdisjoint(names) and state_of(index) == _CLEAN:
                    cleared[change][index] = self._counts[index]
        return {change: situations for change, situations in cleared.items() if situations}

    def _candidates(self) -> list[Override]:
        """Return the house rules to try, with the smaller and commoner first."""
        faulty = (self.situations[index].examples[0] for index in self._touched_by(["max_hands"], _FAULTY))
        hands_played = {len(player.hands) for logged in faulty for player in logged.players}
        house_rules: list[HouseRule] = [
            *COMMON,
            *({"max_hands": hands} for hands in sorted(hands_played) if hands > self.rules.max_hands),
            *({"decks": decks} for decks in range(STANDARD.decks + 1, MAX_DECKS + 1)),
            *RARE,
            *({"blackjack_pays": "6:5", "chip": Decimal(1), "rounding": way} for way in ("down", "up")),
        ]
        return self._as_changes(house_rules)

    def _odds_paid(self) -> list[Override]:
        """Return a change for each of the commonest odds at which wrongly paid blackjacks were paid."""
        paid = Counter[Fraction]()
        for index in self._touched_by(["blackjack_pays"], _FAULTY):
            for odds in _blackjack_odds(self._judge(self.situations[index].examples[0], self.rules)):
                paid[odds] += self._counts[index]
        commonest = sorted(paid, key=lambda odds: (-paid[odds], odds))[:MAX_ODDS_TRIED]
        return self._as_changes([{"blackjack_pays": f"{odds.numerator}:{odds.denominator}"} for odds in commonest])

    def _as_changes(self, house_rules: list[HouseRule]) -> list[Override]:
        changes = dict.fromkeys(as_overrides(house_rules, self.rules, 1))
        return sorted((one for one in changes if self.stated.isdisjoint(dict(one)) and one != DEALER_CHOOSES), key=len)

    def _undoings(self) -> Iterator[Override]:
        """Yield a change that undoes each adopted rule. Each bonus counts as a rule of its own."""
        for name, value in changed_rules(self.rules, self.start).items():
            if isinstance(value, FrozenDict):
                for bonus in value:
                    yield ((name, FrozenDict({other: pays for other, pays in value.items() if other != bonus})),)
            else:
                yield ((name, getattr(self.start, name)),)

    def _is_needed(self, undo: Override) -> bool:
        """Return whether what `undo` takes away would still be adopted, given the other rules."""
        cleared = self._count(undo, _CLEAN, _FAULTY)
        return cleared >= MIN_CLEARED and self._count(undo, _FAULTY, _CLEAN) * CLEARED_PER_SPOILED <= cleared


def _state(judgement: Judgement) -> int:
    if judgement is None:
        return _CLEAN
    return _FAULTY if isinstance(judgement, FaultyRecord) else _UNREADABLE


def _blackjack_odds(judgement: Judgement) -> Iterator[Fraction]:
    """Yield the odds at which each wrongly paid blackjack was paid, if a table could have those odds."""
    if isinstance(judgement, FaultyRecord) and judgement.check and judgement.check.settled:
        for correction in judgement.corrections:
            due = judgement.check.settled.boxes[correction.player]
            if len(due.payouts) == 1 and due.payouts[0].rule == "blackjack_pays":
                odds = Fraction(due.payouts[0].net - correction.owed) / Fraction(due.box.bet)
                if 1 <= odds.numerator <= Odds.most_won and odds.denominator <= Odds.most_staked:
                    yield odds
