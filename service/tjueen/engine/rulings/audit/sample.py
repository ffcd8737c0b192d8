"""A bounded part of a log that stands for the whole. A short log is kept whole."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from tjueen.engine.rulings.audit.log import LoggedRound

SAMPLED_HANDS = 6000
MIN_OF_A_KIND = 8  # rounds; a kind is thinned below this only when all are
MAX_KINDS = 300  # later ones are kept as one


class Weighed(NamedTuple):
    logged: LoggedRound
    kind: Hashable
    weight: float  # how many rounds it stands for


class _Stratum:
    """Every so-manieth round of one kind."""

    def __init__(self) -> None:
        self.rounds: list[LoggedRound] = []
        self.seen = self.hands = 0
        self.step = 1

    def thin(self) -> None:
        self.rounds, self.step = self.rounds[::2], self.step * 2
        self.hands = sum(logged.hands for logged in self.rounds)


class Sample:
    def __init__(self) -> None:
        self._strata: dict[Hashable, _Stratum] = {}
        self._hands = 0

    def add(self, logged: LoggedRound, kind: Hashable) -> None:
        stratum = self._strata.get(kind)
        if stratum is None:
            stratum = self._strata.setdefault(kind if len(self._strata) < MAX_KINDS else ..., _Stratum())
        stratum.seen += 1
        if (stratum.seen - 1) % stratum.step:
            return
        stratum.rounds.append(logged)
        stratum.hands += logged.hands
        self._hands += logged.hands
        if self._hands > SAMPLED_HANDS:
            ample = [one for one in self._strata.values() if len(one.rounds) >= 2 * MIN_OF_A_KIND]
            max(ample or self._strata.values(), key=lambda one: one.hands).thin()
            self._hands = sum(one.hands for one in self._strata.values())

    def __iter__(self) -> Iterator[Weighed]:
        """One of each kind before a second of any, and the commonest kinds first."""
        strata = sorted(self._strata.items(), key=lambda one: -one[1].seen)
        for place in range(max((len(one.rounds) for one in self._strata.values()), default=0)):
            for kind, one in strata:
                if place < len(one.rounds):
                    yield Weighed(one.rounds[place], kind, one.seen / len(one.rounds))
