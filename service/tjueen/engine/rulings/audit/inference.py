"""Works out the rules that nobody stated, from the rounds that they would clear and those that they would spoil."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from tjueen.engine.rulings.audit.counting import Situations
from tjueen.engine.rulings.audit.judging import FaultyRecord, Judgement, judge
from tjueen.engine.rulings.audit.log import LoggedRound
from tjueen.engine.rulings.audit.situations import rules_that_matter, situation_of
from tjueen.engine.rulings.house_rules import COMMON, RARE, HouseRule, as_overrides
from tjueen.engine.table.declaration import Odds
from tjueen.engine.table.pay_tables import FrozenDict
from tjueen.engine.table.presets import PRESETS, VARIANTS
from tjueen.engine.table.rules import MAX_DECKS, RULES, STANDARD, Override, Rules, apply_override

MIN_CLEARED = 3
CLEARED_PER_SPOILED = 10
MAX_ODDS_TRIED = 4  # of those at which blackjacks were paid
MAX_REMEMBERED = 150_000  # results of a situation under some rules, so that it is not judged by them again
MAX_PAIRED = 24  # situations in which pairs of rules are looked for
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


class Inference:
    """Finds the rules of a log. `rules` starts as those that are stated, and changes as others are adopted."""

    def __init__(self, situations: Situations, start: Rules, stated: frozenset[str]) -> None:
        self.situations, self.start, self.stated, self.rules = situations, start, stated, start
        self._tried = {start}  # never adopted again, so that the search ends
        self._remembered: defaultdict[tuple[Rules, bool], dict[int, int]] = defaultdict(dict)
        self._room = MAX_REMEMBERED
        # For each situation: its rounds, the rules that can change it, and whether it is clean under `rules`.
        self._counts = [situation.count for situation in situations]
        self._matters = [rules_that_matter(situation.examples[0], start) for situation in situations]
        self._states = bytearray(map(self._judge_under(start), range(len(self._counts))))

    def run(self) -> None:
        """Adopt the change that clears most, until none clears enough."""
        while change := self._next_change():
            self._adopt(change)
        # A later rule may have made an earlier one needless.
        while undo := next((undo for undo in self._undoings() if not self._is_needed(undo)), None):
            self._adopt(undo)

    def rounds_needing(self, name: str) -> int:
        """Return how many rounds would be faulty without an adopted rule."""
        return self._count(((name, getattr(self.start, name)),), _CLEAN, _FAULTY)

    def is_clean(self, index: int) -> bool:
        return self._states[index] == _CLEAN

    def suggestions(self) -> list[Score]:
        """Return the changes that were not adopted but are worth a note, leaving out those that add nothing."""
        singles = self._candidates()
        cleared = self._find_cleared([*singles, *self._pairs(singles, singles)])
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
        return scores

    def dealer_may_choose(self) -> bool:
        return "dealer_chooses" not in self.stated and self._count(DEALER_CHOOSES, _FAULTY, _CLEAN) >= MIN_CLEARED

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
                state = _state(judge(self.situations[index].examples[0], narrowed, rare_readings=rare_readings))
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
        return (
            self._best(plain)
            or self._best(self._pairs(plain, plain))
            or self._best(rounding)
            or self._best(self._pairs(rounding, plain))
        )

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
        names, needed = dict(change), _min_cleared(change, self.rules, self.start)
        # A rare reading would fit almost any wrong payment. So it is evidence only in a variant that other rules show.
        state_of = self._judge_under(apply_override(self.rules, change), rare_readings=needed < MIN_CLEARED)
        rounds = sum(self._counts[index] for index in faulty if not self._matters[index].isdisjoint(names))
        for index in faulty:
            if rounds >= needed and not self._matters[index].isdisjoint(names) and state_of(index) != _CLEAN:
                rounds -= self._counts[index]
                yield rounds, None
        if rounds >= needed:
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
        """Return the changes to try, with the smaller and commoner first."""
        hands_played, odds_paid = set[int](), Counter[Fraction]()
        for index in self._touched_by(["max_hands", "blackjack_pays"], _FAULTY):
            situation = self.situations[index]
            hands_played.update(len(player.hands) for player in situation.examples[0].players)
            for odds in _blackjack_odds(judge(situation.examples[0], self.rules)):
                odds_paid[odds] += situation.count
        commonest_odds = sorted(odds_paid, key=lambda odds: (-odds_paid[odds], odds))[:MAX_ODDS_TRIED]
        house_rules: list[HouseRule] = [
            *COMMON,
            *({"max_hands": hands} for hands in sorted(hands_played) if hands > self.rules.max_hands),
            *({"decks": decks} for decks in range(STANDARD.decks + 1, MAX_DECKS + 1)),
            *RARE,
            *({"blackjack_pays": f"{odds.numerator}:{odds.denominator}"} for odds in commonest_odds),
        ]
        changes = dict.fromkeys(as_overrides(house_rules, self.rules, 1))
        return sorted((one for one in changes if self.stated.isdisjoint(dict(one)) and one != DEALER_CHOOSES), key=len)

    def _pairs(self, firsts: list[Override], seconds: list[Override]) -> list[Override]:
        """Return pairs of changes that clear a round only together. The first has to make some difference alone."""
        pairs: dict[Override, None] = {}
        for logged in self._typical_faults():
            matter = rules_that_matter(logged, self.start)
            before = _symptoms(judge(logged, self.rules), with_amounts=True)
            for first in (change for change in firsts if not matter.isdisjoint(dict(change))):
                rules = apply_override(self.rules, first)
                if (after := judge(logged, rules)) and _symptoms(after, with_amounts=True) != before:
                    for second in seconds:
                        is_other = dict(first).keys().isdisjoint(dict(second)) and not matter.isdisjoint(dict(second))
                        if is_other and not judge(logged, apply_override(rules, second)):
                            pairs[first + second] = None
        return sorted(pairs, key=len)

    def _typical_faults(self) -> list[LoggedRound]:
        """Return a few faulty rounds for each of the commonest symptoms, chosen whatever the order of the log."""
        counts, alike = Counter[str](), defaultdict[str, dict[str, LoggedRound]](dict)
        for index in self._touched_by(RULES, _FAULTY):
            situation = self.situations[index]
            logged = situation.examples[0]
            symptoms = str(_symptoms(judge(logged, self.rules), with_amounts=False))
            counts[symptoms] += situation.count
            by_key = alike[symptoms] | {repr(situation_of(logged, self.start)): logged}
            alike[symptoms] = {key: by_key[key] for key in sorted(by_key)[:3]}
        commonest_first = sorted(counts, key=lambda symptoms: (-counts[symptoms], symptoms))
        typical = [logged for symptoms in commonest_first for logged in alike[symptoms].values()]
        # Where most of a long log is wrong, no pair of rules is the cause, and the search is at its slowest.
        is_mostly_wrong = 2 * counts.total() > max(sum(self._counts), 100)
        return typical[: 3 if is_mostly_wrong else MAX_PAIRED]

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
        [(name, _)] = undo
        change = ((name, getattr(self.rules, name)),)
        cleared = self._count(undo, _CLEAN, _FAULTY)
        enough = cleared >= _min_cleared(change, apply_override(self.rules, undo), self.start)
        return enough and self._count(undo, _FAULTY, _CLEAN) * CLEARED_PER_SPOILED <= cleared


def _state(judgement: Judgement) -> int:
    if judgement is None:
        return _CLEAN
    return _FAULTY if isinstance(judgement, FaultyRecord) else _UNREADABLE


def _min_cleared(change: Override, rules: Rules, start: Rules) -> int:
    """Return how many rounds a change to `rules` must clear. One is enough for a variant that two other rules show."""
    before, after = _single_rules(rules, start), _single_rules(apply_override(rules, change), start)
    for name in VARIANTS:
        variant = _single_rules(PRESETS[name], STANDARD)
        shown = {rule for rule, *_ in before & variant} - {"dealer_hits_soft_17"}
        if len(shown) >= 2 and after - before <= variant:
            return 1
    return MIN_CLEARED


def _single_rules(rules: Rules, start: Rules) -> set[tuple[str, Any]]:
    """Return the name and value of each rule that differs from `start`, with each bonus on its own."""
    changed = changed_rules(rules, start)
    bonuses = changed.pop("bonuses", {})
    return {*changed.items(), *(("bonuses", bonus) for bonus in bonuses.items())}


def _blackjack_odds(judgement: Judgement) -> Iterator[Fraction]:
    """Yield the odds at which each wrongly paid blackjack was paid, if a table could have those odds."""
    if isinstance(judgement, FaultyRecord) and judgement.check and judgement.check.settled:
        for correction in judgement.corrections:
            due = judgement.check.settled.boxes[correction.player]
            if len(due.payouts) == 1 and due.payouts[0].rule == "blackjack_pays":
                odds = Fraction(due.payouts[0].net - correction.owed) / Fraction(due.box.bet)
                if 1 <= odds.numerator <= Odds.most_won and odds.denominator <= Odds.most_staked:
                    yield odds


def _symptoms(judgement: Judgement, *, with_amounts: bool) -> Hashable:
    """Return what is wrong with a round, in a form that can be compared."""
    if not isinstance(judgement, FaultyRecord):
        return None
    faults = tuple((fault.kind.name, fault.restriction) for fault in judgement.faults)
    return faults, tuple(paid[1:] if with_amounts else paid[1] for paid in judgement.wrongly_paid)
