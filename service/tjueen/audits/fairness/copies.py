"""Estimates on how many rows a log repeats each dealer's hand, as it does if each seat has a row of its own."""

from collections import deque

from tjueen.engine.table.cards import Card

MAX_COPIES = 7  # the seats of a table
NEAR = 28  # rows. The seats of one round are within so many, even where a few tables share a log.
MARGIN = 1.5  # the estimate is rough, and too low a one would make a fair game look suspicious


class Copies:
    """Compares how often an upcard comes again in the next rows with how often it does a little later, by chance."""

    def __init__(self) -> None:
        self._near: deque[Card] = deque(maxlen=NEAR)
        self._further: deque[Card] = deque(maxlen=NEAR)
        self._rows = self._beyond_chance = 0

    def add(self, upcard: Card) -> None:
        self._rows += 1
        self._beyond_chance += self._near.count(upcard) - self._further.count(upcard)
        if len(self._near) == NEAR:
            self._further.append(self._near[0])
        self._near.append(upcard)

    @property
    def average(self) -> float:
        return min(max(1 + 2 * MARGIN * self._beyond_chance / (self._rows or 1), 1), MAX_COPIES)
