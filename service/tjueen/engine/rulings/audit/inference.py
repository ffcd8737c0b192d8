"""Works out the rules that nobody stated, by trying changes of rules on a sample of the log.

A change clears a round if it makes a faulty round right, and spoils one if it makes a right round faulty. The change
that clears most is adopted, again and again, until none clears enough.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from tjueen.engine.rulings.audit.log import FaultyRecord, find_faults
from tjueen.engine.rulings.audit.sample import Sample, SampledRound
from tjueen.engine.rulings.house_rules import COMMON, RARE, as_overrides
from tjueen.engine.table.pay_tables import FrozenDict
from tjueen.engine.table.presets import PRESETS, VARIANTS
from tjueen.engine.table.rules import MAX_DECKS, RULES, STANDARD, Override, Rules, apply_override

MIN_CLEARED = 3
SCREENED_HANDS = 400  # every candidate is tried on this many faulty hands, and only a promising one on all
PAIRED_HANDS = 12  # pairs of changes are looked for on this many faulty hands
ROUNDING_RULES = frozenset({"chip", "rounding"})  # tried last, since they can excuse any small error
DEALER_CHOOSES: Override = (("dealer_chooses", True),)  # never adopted, since it would excuse any dealer


def changed_rules(rules: Rules, start: Rules) -> dict[str, Any]:
    """Return the name and value of each rule that differs from `start`."""
    return {name: getattr(rules, name) for name in RULES if getattr(rules, name) != getattr(start, name)}


_MORE_DECKS = [{"decks": decks} for decks in range(STANDARD.decks + 1, MAX_DECKS + 1)]
_VARIANTS = [changed_rules(PRESETS[name], STANDARD) for name in VARIANTS]


class _Score(NamedTuple):
    """How many rounds of the log a change clears and spoils, as estimated from the sample."""

    cleared: float
    spoiled: float

    @property
    def enough(self) -> bool:
        return round(self.cleared) >= MIN_CLEARED and self.cleared > self.spoiled


class Inference:
    """The search for a log's rules. It begins at `start`, and never changes a rule that is named in `stated`."""

    def __init__(self, start: Rules, stated: frozenset[str]) -> None:
        self.start, self.stated, self.rules = start, stated, start
        self._visited = {start}  # `_best` never picks these again, so the search ends
        self._sample: list[SampledRound] = []
        self._faulty: list[SampledRound] = []
        self._clean: list[SampledRound] = []

    def learn(self, sample: Sample) -> Rules:
        """Change the rules for as long as that clears enough of the sample, and return them."""
        self._sample = list(sample)
        self._adopt(self.rules)
        self._undo_needless_changes()
        while rules := self._next_rules():
            self._adopt(rules)
            self._undo_needless_changes()
        return self.rules

    def dealer_may_choose(self) -> bool:
        """Return whether `dealer_chooses` would clear enough rounds for the audit to suggest it."""
        return "dealer_chooses" not in self.stated and self._score(apply_override(self.rules, DEALER_CHOOSES)).enough

    def _adopt(self, rules: Rules) -> None:
        """Make these the current rules, and sort the sample into faulty and clean rounds under them."""
        self.rules, self._faulty, self._clean = rules, [], []
        self._visited.add(rules)
        for sampled in self._sample:
            (self._faulty if find_faults(sampled.logged, rules) else self._clean).append(sampled)

    def _next_rules(self) -> Rules | None:
        """Return the rules after the best single change, or else the best pair, or None if nothing clears enough."""
        if sum(sampled.weight for sampled in self._faulty) < MIN_CLEARED - 0.5:
            return None
        singles = self._candidates(self.rules)
        ordinary = [override for override in singles if ROUNDING_RULES.isdisjoint(dict(override))]
        rounding = [override for override in singles if override not in ordinary]
        return (
            self._best(ordinary)
            or self._best(self._pairs(ordinary, ordinary))
            or self._best(rounding)
            or self._best(self._pairs(rounding, ordinary))
        )

    def _candidates(self, rules: Rules) -> list[Override]:
        """Return the changes to try, the smaller and commoner first. A variant is tried without its stated rules."""
        played = sorted({len(player.hands) for sampled in self._faulty for player in sampled.logged.players})
        more_hands = [{"max_hands": hands} for hands in played if hands > rules.max_hands]
        variants = [
            {name: value for name, value in variant.items() if name not in self.stated} for variant in _VARIANTS
        ]
        tried = dict.fromkeys(as_overrides([*COMMON, *more_hands, *_MORE_DECKS, *RARE, *variants], rules, 1))
        return sorted(
            (change for change in tried if self.stated.isdisjoint(dict(change)) and change != DEALER_CHOOSES), key=len
        )

    def _best(self, candidates: Iterable[Override]) -> Rules | None:
        """Return the rules after the candidate that clears most, or None if none clears enough.

        A tie goes to the one that spoils least, and then to the first.
        """
        screened = _first_rounds(self._faulty, SCREENED_HANDS)
        seen, promising = {sampled.kind for sampled in screened}, []
        for index, override in enumerate(candidates):
            if (rules := apply_override(self.rules, override)) in self._visited:
                continue
            # If it clears none of a kind's screened rounds, assume that it clears none of that kind.
            if kinds := {sampled.kind for sampled in screened if not find_faults(sampled.logged, rules)}:
                at_most = sum(
                    sampled.weight for sampled in self._faulty if sampled.kind in kinds or sampled.kind not in seen
                )
                promising.append((round(at_most), index, rules))
        scored: list[tuple[int, float, int, Rules]] = []
        to_beat = MIN_CLEARED
        for at_most, index, rules in sorted(promising, key=lambda entry: -entry[0]):
            if at_most >= to_beat and (score := self._score(rules, to_beat)).enough and round(score.cleared) >= to_beat:
                to_beat = round(score.cleared)
                scored.append((-to_beat, score.spoiled, index, rules))
        return min(scored)[-1] if scored else None

    def _score(self, rules: Rules, to_beat: int = MIN_CLEARED) -> _Score:
        """Return what these rules clear and spoil. Counting the spoiled rounds stops once the rules cannot win."""
        cleared = sum(sampled.weight for sampled in self._faulty if not find_faults(sampled.logged, rules))
        spoiled = 0.0
        for sampled in self._clean if round(cleared) >= to_beat else ():
            if find_faults(sampled.logged, rules) and (spoiled := spoiled + sampled.weight) >= cleared:
                break
        return _Score(cleared, spoiled)

    def _pairs(self, firsts: list[Override], seconds: list[Override]) -> list[Override]:
        """Return the pairs of changes that clear a round only together. The first must affect it even by itself."""
        weights: Counter[Hashable] = Counter()
        for sampled in self._faulty:
            weights[sampled.kind] += round(sampled.weight)
        examples = {sampled.kind: sampled for sampled in reversed(self._faulty)}
        pairs: dict[Override, None] = {}
        for example in _first_rounds([examples[kind] for kind, _ in weights.most_common()], PAIRED_HANDS):
            before = _faults_and_nets(find_faults(example.logged, self.rules))
            for first in firsts:
                rules = apply_override(self.rules, first)
                if _faults_and_nets(find_faults(example.logged, rules)) not in (before, None):
                    pairs |= {
                        first + second: None
                        for second in seconds
                        if dict(first).keys().isdisjoint(dict(second))
                        and not find_faults(example.logged, apply_override(rules, second))
                    }
        return sorted(pairs, key=len)

    def _undo_needless_changes(self) -> None:
        """Undo each change that would no longer be adopted, now that the other changes are in force."""
        for rules in self._with_one_change_undone():
            # `rules` lacks the change. So the change spoils the rounds that are clean only without it, and clears those
            # that are faulty without it. The count of those stops as soon as it is enough.
            spoiled = sum(sampled.weight for sampled in self._faulty if not find_faults(sampled.logged, rules))
            cleared_so_far = accumulate(sampled.weight for sampled in self._clean if find_faults(sampled.logged, rules))
            if not any(_Score(cleared, spoiled).enough for cleared in cleared_so_far):
                self._adopt(rules)

    def _with_one_change_undone(self) -> Iterator[Rules]:
        """Yield the current rules with each change undone in turn. Each line of a pay table counts as one change.

        The caller may adopt one of them, and the next then starts from that.
        """
        for name, value in changed_rules(self.rules, self.start).items():
            if not isinstance(value, FrozenDict):
                yield apply_override(self.rules, ((name, getattr(self.start, name)),))
                continue
            for line in value:
                others = FrozenDict({other: pays for other, pays in getattr(self.rules, name).items() if other != line})
                yield apply_override(self.rules, ((name, others),))


def _first_rounds(rounds: list[SampledRound], hands: int) -> list[SampledRound]:
    """Return as many of the first rounds as it takes to hold this many hands."""
    before = accumulate((sampled.logged.hand_count for sampled in rounds), initial=0)
    return [sampled for sampled, count_before in zip(rounds, before, strict=False) if count_before < hands]


def _faults_and_nets(faulty: FaultyRecord | None) -> object:
    """Return a value for telling whether two sets of rules judge a round alike. It is None for a clean round."""
    return faulty and (
        [(fault.kind, fault.restriction) for fault in faulty.faults],
        faulty.check and faulty.check.nets,
    )
