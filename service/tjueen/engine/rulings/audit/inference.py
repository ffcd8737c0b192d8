"""Working out the rules that nobody stated, from the rounds that they would clear."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from tjueen.engine.rulings.audit.log import FaultyRecord, find_faults
from tjueen.engine.rulings.audit.sample import Sample, Weighed
from tjueen.engine.rulings.house_rules import COMMON, RARE, as_overrides
from tjueen.engine.table.pay_tables import FrozenDict
from tjueen.engine.table.presets import PRESETS, VARIANTS
from tjueen.engine.table.rules import MAX_DECKS, RULES, STANDARD, Override, Rules, apply_override

MIN_CLEARED = 3
SCREENED_HANDS = 400  # every candidate is tried on so many of the faulty hands, and only a promising one on all
PAIRED_HANDS = 12
LAST = frozenset({"chip", "rounding"})  # they can excuse small errors of any kind
ONLY_SUGGESTED: Override = (("dealer_chooses", True),)  # it would excuse any dealer


def changes(rules: Rules, start: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in RULES if getattr(rules, name) != getattr(start, name)}


_MORE = [{"decks": decks} for decks in range(STANDARD.decks + 1, MAX_DECKS + 1)]
_VARIANTS = [changes(PRESETS[name], STANDARD) for name in VARIANTS]


class _Score(NamedTuple):
    cleared: float
    spoiled: float

    @property
    def enough(self) -> bool:
        return round(self.cleared) >= MIN_CLEARED and self.cleared > self.spoiled


class Inference:
    def __init__(self, start: Rules, stated: frozenset[str]) -> None:
        self.start, self.stated, self.rules = start, stated, start
        self._left_behind = {start}  # never returned to by an adoption, so that this ends
        self._sample: list[Weighed] = []
        self._faulty: list[Weighed] = []
        self._clean: list[Weighed] = []

    def learn(self, sample: Sample) -> Rules:
        self._sample = list(sample)
        self._move_to(self.rules)
        self._drop_needless()
        while rules := self._next():
            self._move_to(rules)
            self._drop_needless()
        return self.rules

    def dealer_may_choose(self) -> bool:
        """Whether the rule that is only ever suggested would have been adopted."""
        return "dealer_chooses" not in self.stated and self._score(apply_override(self.rules, ONLY_SUGGESTED)).enough

    def _move_to(self, rules: Rules) -> None:
        self.rules, self._faulty, self._clean = rules, [], []
        self._left_behind.add(rules)
        for one in self._sample:
            (self._faulty if find_faults(one.logged, rules) else self._clean).append(one)

    def _next(self) -> Rules | None:
        if sum(one.weight for one in self._faulty) < MIN_CLEARED - 0.5:
            return None
        singles = self._candidates(self.rules)
        plain = [one for one in singles if LAST.isdisjoint(dict(one))]
        money = [one for one in singles if one not in plain]
        return (
            self._best(plain)
            or self._best(self._pairs(plain, plain))
            or self._best(money)
            or self._best(self._pairs(money, plain))
        )

    def _candidates(self, rules: Rules) -> list[Override]:
        """The smaller and commoner first. Of a variant, what the table has not stated."""
        played = sorted({len(player.hands) for one in self._faulty for player in one.logged.players})
        more_hands = [{"max_hands": hands} for hands in played if hands > rules.max_hands]
        variants = [{name: value for name, value in one.items() if name not in self.stated} for one in _VARIANTS]
        tried = dict.fromkeys(as_overrides([*COMMON, *more_hands, *_MORE, *RARE, *variants], rules, 1))
        return sorted((one for one in tried if self.stated.isdisjoint(dict(one)) and one != ONLY_SUGGESTED), key=len)

    def _best(self, candidates: Iterable[Override]) -> Rules | None:
        """The one that clears most, if that is enough. Among equals, the one that spoils least, then the first."""
        screened = _within(self._faulty, SCREENED_HANDS)
        seen, promising = {one.kind for one in screened}, []
        for place, override in enumerate(candidates):
            if (rules := apply_override(self.rules, override)) in self._left_behind:
                continue
            # It is not expected to clear any kind of which it clears none of the screened rounds.
            if kinds := {one.kind for one in screened if not find_faults(one.logged, rules)}:
                most = sum(one.weight for one in self._faulty if one.kind in kinds or one.kind not in seen)
                promising.append((round(most), place, rules))
        scored: list[tuple[int, float, int, Rules]] = []
        to_beat = MIN_CLEARED
        for most, place, rules in sorted(promising, key=lambda one: -one[0]):
            if most >= to_beat and (score := self._score(rules, to_beat)).enough and round(score.cleared) >= to_beat:
                to_beat = round(score.cleared)
                scored.append((-to_beat, score.spoiled, place, rules))
        return min(scored)[-1] if scored else None

    def _score(self, rules: Rules, to_beat: int = MIN_CLEARED) -> _Score:
        cleared, spoiled = sum(one.weight for one in self._faulty if not find_faults(one.logged, rules)), 0.0
        for one in self._clean if round(cleared) >= to_beat else ():
            if find_faults(one.logged, rules) and (spoiled := spoiled + one.weight) >= cleared:
                break
        return _Score(cleared, spoiled)

    def _pairs(self, firsts: list[Override], seconds: list[Override]) -> list[Override]:
        """Two rules that clear a round only together. The first has to make some difference to it alone."""
        weights: Counter[Hashable] = Counter()
        for one in self._faulty:
            weights[one.kind] += round(one.weight)
        examples = {one.kind: one for one in reversed(self._faulty)}
        pairs: dict[Override, None] = {}
        for example in _within([examples[kind] for kind, _ in weights.most_common()], PAIRED_HANDS):
            before = _ruling(find_faults(example.logged, self.rules))
            for first in firsts:
                rules = apply_override(self.rules, first)
                if _ruling(find_faults(example.logged, rules)) not in (before, None):
                    pairs |= {
                        first + second: None
                        for second in seconds
                        if dict(first).keys().isdisjoint(dict(second))
                        and not find_faults(example.logged, apply_override(rules, second))
                    }
        return sorted(pairs, key=len)

    def _drop_needless(self) -> None:
        """Keeps only what would still be adopted, given the rest."""
        for rules in self._each_undone():
            mended = sum(one.weight for one in self._faulty if not find_faults(one.logged, rules))
            needing = accumulate(one.weight for one in self._clean if find_faults(one.logged, rules))
            if not any(_Score(cleared, mended).enough for cleared in needing):
                self._move_to(rules)

    def _each_undone(self) -> Iterator[Rules]:
        """The rules as they are by then, less one change. Each bonus is a change of its own."""
        for name, value in changes(self.rules, self.start).items():
            if not isinstance(value, FrozenDict):
                yield apply_override(self.rules, ((name, getattr(self.start, name)),))
                continue
            for line in value:
                others = FrozenDict({one: pays for one, pays in getattr(self.rules, name).items() if one != line})
                yield apply_override(self.rules, ((name, others),))


def _within(rounds: list[Weighed], hands: int) -> list[Weighed]:
    """The first rounds, until they hold so many hands."""
    before = accumulate((one.logged.hands for one in rounds), initial=0)
    return [one for one, held in zip(rounds, before, strict=False) if held < hands]


def _ruling(trouble: FaultyRecord | None) -> object:
    return trouble and (
        [(fault.kind, fault.restriction) for fault in trouble.faults],
        trouble.check and trouble.check.nets,
    )
