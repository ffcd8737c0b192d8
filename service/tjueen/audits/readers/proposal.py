"""Finds flags for a log that came without them: those that its columns are named after, or some to propose.

Nothing is audited by a proposal until the user has given it as flags.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

from tjueen.audits.log import UnreadableRecord
from tjueen.audits.readers.actions import read_actions
from tjueen.audits.readers.boxes import BoxReader
from tjueen.audits.readers.cards import CardReader
from tjueen.audits.readers.cells import comparable, is_empty
from tjueen.audits.readers.errors import BadValue
from tjueen.audits.readers.files import Log
from tjueen.audits.readers.flags import COLUMN_FLAGS, Flags
from tjueen.audits.readers.paths import Paths, look_up
from tjueen.audits.readers.results import read_outcomes, read_totals
from tjueen.audits.readers.rounds import seats_in
from tjueen.schemas.seats import MAX_CARDS

LABELS = ("round", "name")  # columns that a log may have and still need no flags
SAMPLE_SIZE = 30

# Each is matched against the words of a column's name.
DEALER = r"\w*dealer\w*|bank|banker|house|croupier|upcard|d"
TOTAL = r"totals?|values?|scores?|sums?|points"
PAYMENT = r"net|profit|payout|payoff|reward|winnings|returned|gain|paid|amount|win|result|pnl"
SEATS = r"players|seats|boxes"
ASIDE = r"side|insurance|count|start|before|previous|id|no|legal|allowed|optimal|baseline"  # not the main bet's end
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")

Sample = dict[str, list[Any]]  # some values of each column


def flags_by_name(given: Flags, log: Log) -> Flags:
    """Return the given flags, and one for each column that bears a flag's name."""
    found = {re.sub("[ -]", "_", comparable(column)): column for column in log.columns}
    named = {flag: found[flag] for flag in COLUMN_FLAGS if flag in found}
    if "net" in named:
        named.pop("returned", None)
    return given.filled_in(named)


def propose(given: Flags, log: Log) -> Flags:
    """Return the given flags, and those for the columns whose names and first values look the part."""
    flags = flags_by_name(given, log).filled_in({"records": log.records})
    record = box = _sample(log)
    heads = [column.partition(".")[0] for column in log.columns]
    if seats := given.seats or next((head for head in heads if re.fullmatch(SEATS, head.lower())), None):
        first = list(islice(seats_in(islice(log.rows([seats]), SAMPLE_SIZE), seats), SAMPLE_SIZE))
        box = {path: [look_up(seat, path) for seat in first] for path in Paths(lambda: first).columns}
        flags = flags._replace(seats=seats if first else None)
    dealer = {name: values for name, values in record.items() if _is_named(name, DEALER)}
    player = {name: values for name, values in (box or record).items() if name not in dealer}
    amounts = BoxReader(flags).read_amount
    found = {
        "dealer": _card_columns(dealer, least=1),
        "dealer_total": _column(dealer, TOTAL, read_totals),
        "hands": _card_columns(player, least=2),
        "total": _column(player, TOTAL, read_totals),
        "bet": _column(player, "bets?|wagers?|stakes?", amounts),
        "actions": _column(player, "actions?|moves?", lambda value: read_actions(value, (MAX_CARDS,))),
        "outcome": _column(player, r"\w+", lambda value: read_outcomes(value, 1, {})),
    }
    if not (flags.net or flags.returned) and (paid := _column(player, PAYMENT, amounts)):
        has_losses = min(_read_all(player[paid], amounts)) < 0
        found["net" if has_losses else "returned"] = paid
    return flags.filled_in(found)


def _sample(log: Log) -> Sample:
    columns = [name for name in log.columns if log.columns.count(name) == 1]
    rows = [row[1] for row in islice(log.rows(columns), SAMPLE_SIZE) if not isinstance(row, UnreadableRecord)]
    return {name: [cells[name] for cells in rows] for name in columns}


def _is_named(column: str, pattern: str) -> bool:
    """Return whether a word in the name matches, as `bet` does in "initialBet" and in "bet_1"."""
    return any(re.fullmatch(pattern, word.lower()) for word in _WORD.findall(column))


def _read_all(values: list[Any], read: Callable[[Any], Any]) -> list[Any]:
    """Return what `read` makes of the values that are not empty, or nothing unless it takes most of them."""
    filled, results = [value for value in values if not is_empty(value)], []
    for value in filled:
        with suppress(BadValue):
            results.append(read(value))
    return results if 2 * len(results) > len(filled) else []


def _column(sample: Sample, pattern: str, read: Callable[[Any], Any]) -> str | None:
    """Return the first column that has such a name, and such values."""
    for name, values in sample.items():
        if _is_named(name, pattern) and not _is_named(name, ASIDE) and _read_all(values, read):
            return name
    return None


def _card_columns(sample: Sample, least: int) -> str | None:
    """Return the column, or the numbered series of columns, with most cards, if that is at least `least`."""
    read = CardReader("ranks").read_hands
    series: dict[str, dict[str, int]] = {}
    for name, values in sample.items():
        most = max((sum(map(len, hands)) for hands in _read_all(values, read)), default=0)
        if most and not _is_named(name, f"{ASIDE}|{TOTAL}|{PAYMENT}"):
            series.setdefault(re.sub("[0-9]+", "#", name), {})[name] = most
    longest = max(series.values(), key=lambda columns: sum(columns.values()), default={})
    return ",".join(longest) if sum(longest.values()) >= least else None
