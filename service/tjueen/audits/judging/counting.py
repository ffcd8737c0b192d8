"""Counts the rounds of a log by their situation, in bounded memory."""

import pickle
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache, partial
from typing import IO

from tjueen.audits.judging.situations import situation_of
from tjueen.audits.log import LoggedRound
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import Rules

MAX_EXAMPLES = 3
MAX_IN_MEMORY = 45_000  # hands, in the examples that have not been written to the file


@dataclass(slots=True)
class Situation:
    """Rounds that come out alike under any rules. What is owed for each is in proportion to its first bet."""

    examples: list[LoggedRound] = field(default_factory=list)  # the first few
    count: int = 0
    bets: Decimal = ZERO  # the sum of the first bets


class Situations:
    """The situations of a log. `rules` are those that are stated.

    When memory is full, the rarer half move to `file`. One that comes again is counted afresh, and so listed twice.
    """

    def __init__(self, rules: Rules, file: IO[bytes]) -> None:
        self._rules = rules
        self._file = file
        self._offsets: list[int] = []  # of the situations in the file, which come first
        self._in_memory: list[Situation] = []
        self._by_key: dict[Hashable, Situation] = {}
        self._hands_in_memory = 0
        self._read = lru_cache(maxsize=1)(partial(_read_at, file))  # one is often asked for many times in a row

    def add(self, logged: LoggedRound) -> None:
        """Count the round under its situation, and keep it as an example if it is among the first."""
        key = situation_of(logged, self._rules)
        situation = self._by_key.get(key)
        if situation is None:
            if self._hands_in_memory > MAX_IN_MEMORY:
                self._move_rarer_half_to_file()
            situation = self._by_key[key] = Situation()
            self._in_memory.append(situation)
        if situation.count < MAX_EXAMPLES:
            situation.examples.append(logged)
            self._hands_in_memory += len(logged.hands)
        situation.count += 1
        situation.bets += logged.players[0].bet or ZERO

    def _move_rarer_half_to_file(self) -> None:
        rarest_first = sorted(self._by_key, key=lambda key: self._by_key[key].count)
        half = (len(rarest_first) + 1) // 2
        for key in rarest_first[:half]:
            situation = self._by_key.pop(key)
            self._offsets.append(self._file.tell())
            self._hands_in_memory -= sum(len(logged.hands) for logged in situation.examples)
            pickle.dump(situation, self._file)
        self._in_memory = list(self._by_key.values())

    def __getitem__(self, index: int) -> Situation:
        if index >= len(self._offsets):
            return self._in_memory[index - len(self._offsets)]
        return self._read(self._offsets[index])

    def __iter__(self) -> Iterator[Situation]:
        return (self[index] for index in range(len(self._offsets) + len(self._in_memory)))


def _read_at(file: IO[bytes], offset: int) -> Situation:
    file.seek(offset)
    situation: Situation = pickle.load(file)
    return situation
