"""Finds runs of rounds that come again, card for card, as they do after a shuffle with a fixed seed."""

import math
from collections import deque

from tjueen.engine.table.cards import TEN, Cards

RUN_CHANCE = 1e-20  # a run is the fewest rounds that are this unlikely, which is about four
MAX_RUNS = 100_000
# By value, how many powers of ten a card makes a run less likely. These hold for any pack, whatever its suits.
_UNLIKELINESS = {0: 0.0, TEN: math.log10(3)} | dict.fromkeys(range(1, TEN), math.log10(12))
_ENOUGH = -math.log10(RUN_CHANCE)


class Repeats:
    """Counts the `runs` of a log, one ending at each round, and how many of them are `repeated` from earlier."""

    def __init__(self) -> None:
        self.runs = 0
        self.repeated = 0
        self._latest: deque[int] = deque()  # the hash of each round of the latest run
        self._weights: deque[float] = deque()  # and how unlikely each is
        self._earlier: dict[int, None] = {}  # the hash of each run, in order

    @property
    def by_chance(self) -> float:
        """The most repeats that a fair game has on average."""
        return self.runs * min(self.runs, MAX_RUNS) * RUN_CHANCE

    def add(self, cards: Cards) -> None:
        """Add the cards that a round took from the shoe, and see whether the run that it ends has come before."""
        weight = sum(_UNLIKELINESS[card.value] for card in cards)
        if not weight:
            return
        self._latest.append(hash(cards))
        self._weights.append(weight)
        while sum(self._weights) - self._weights[0] >= _ENOUGH:  # the run is unlikely enough without its first round
            self._latest.popleft()
            self._weights.popleft()
        if sum(self._weights) < _ENOUGH:
            return
        run = hash(tuple(self._latest))
        self.runs += 1
        if run in self._earlier:
            self.repeated += 1
        self._earlier[run] = None
        if len(self._earlier) >= MAX_RUNS:  # the first runs are kept, since a restart with the same seed deals those
            while len(self._earlier) > MAX_RUNS // 2:
                self._earlier.popitem()
