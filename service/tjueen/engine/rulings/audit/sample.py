"""Keeps a sample of a log, of limited size, for `inference` to try rules on. A short log is kept whole."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from tjueen.engine.rulings.audit.log import LoggedRound

SAMPLED_HANDS = 6000
MIN_ROUNDS_PER_KIND = 8  # a kind is cut below this only when no kind has rounds to spare
MAX_KINDS = 300  # any further kinds share one group


class SampledRound(NamedTuple):
    logged: LoggedRound
    kind: Hashable
    weight: float  # how many rounds of the log it stands for


class _Group:
    """The sampled rounds of one kind: one in every `step` of those that were seen."""

    def __init__(self) -> None:
        self.rounds: list[LoggedRound] = []
        self.seen = self.hands = 0
        self.step = 1

    def halve(self) -> None:
        self.rounds, self.step = self.rounds[::2], self.step * 2
        self.hands = sum(logged.hand_count for logged in self.rounds)


class Sample:
    """Rounds sampled kind by kind, so that a rare kind of fault is not lost among the common ones."""

    def __init__(self) -> None:
        self._groups: dict[Hashable, _Group] = {}
        self._hands = 0

    def add(self, logged: LoggedRound, kind: Hashable) -> None:
        """Count a round, and keep it if its turn has come. When the sample is full, its largest group is halved."""
        group = self._groups.get(kind)
        if group is None:
            group = self._groups.setdefault(kind if len(self._groups) < MAX_KINDS else ..., _Group())
        group.seen += 1
        if (group.seen - 1) % group.step:
            return
        group.rounds.append(logged)
        group.hands += logged.hand_count
        self._hands += logged.hand_count
        if self._hands > SAMPLED_HANDS:
            large = [group for group in self._groups.values() if len(group.rounds) >= 2 * MIN_ROUNDS_PER_KIND]
            max(large or self._groups.values(), key=lambda group: group.hands).halve()
            self._hands = sum(group.hands for group in self._groups.values())

    def __iter__(self) -> Iterator[SampledRound]:
        """Yield one round of each kind before a second of any, with the commonest kinds first."""
        groups = sorted(self._groups.items(), key=lambda item: -item[1].seen)
        for index in range(max((len(group.rounds) for group in self._groups.values()), default=0)):
            for kind, group in groups:
                if index < len(group.rounds):
                    yield SampledRound(group.rounds[index], kind, group.seen / len(group.rounds))
