"""Finds flags for a log that came without them: those that its columns are named after, or some to propose.

Nothing is audited by a proposal until the user has given it as flags.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from tjueen.audits.log import BadValue
from tjueen.audits.readers.actions import UNKNOWN_SIZE, read_actions
from tjueen.audits.readers.boxes import BoxReader
from tjueen.audits.readers.cards import CardReader
from tjueen.audits.readers.cells import comparable, is_empty
from tjueen.audits.readers.files import Log
from tjueen.audits.readers.flags import COLUMN_FLAGS, Flags
from tjueen.audits.readers.paths import Paths, look_up
from tjueen.audits.readers.results import read_outcomes, read_totals
from tjueen.audits.readers.rounds import seats_in
from tjueen.audits.readers.steps import Cells, Row

LABELS = ("round", "name")  # columns that a log may have and still need no flags
SAMPLE_SIZE = 30

# Each is matched against the words of a column's name.
DEALER = r"\w*dealer\w*|bank|banker|house|croupier|upcard|d"
TOTAL = r"totals?|values?|scores?|sums?|points"
PAYMENT = r"net|profit|payout|payoff|reward|winnings|returned|gain|paid|amount|win|result|pnl"
SEATS = r"players|seats|boxes"
# A column with one of these words is about something else than how the main bet was played and paid.
ASIDE = r"side|insurance|count|start|before|previous|id|no|legal|allowed|optimal|baseline"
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
    """Return the given flags, with a guess for each of the others from the columns' names and first values."""
    flags = flags_by_name(given, log).filled_in({"records": log.records})
    of_records = _sample(log)
    of_seats: Sample = {}
    if seats := given.seats or _seats_column(log):
        first_seats = _first_seats(log, seats)
        for path in Paths(lambda: first_seats).columns:
            of_seats[path] = [look_up(seat, path) for seat in first_seats]
        flags = flags._replace(seats=seats if first_seats else None)
    dealer = {name: values for name, values in of_records.items() if _is_named(name, DEALER)}
    player = {name: values for name, values in (of_seats or of_records).items() if name not in dealer}
    return flags.filled_in(_find_columns(dealer, player, flags))


def _seats_column(log: Log) -> str | None:
    for column in log.columns:
        first_step, _, _ = column.partition(".")
        if re.fullmatch(SEATS, first_step.lower()):
            return first_step
    return None


def _first_seats(log: Log, column: str) -> list[Cells]:
    first_rows = islice(log.rows([column]), SAMPLE_SIZE)
    return list(islice(seats_in(first_rows, column), SAMPLE_SIZE))


def _find_columns(dealer: Sample, player: Sample, flags: Flags) -> dict[str, str | None]:
    """Return, for each flag, the column of the dealer's or the player's whose name and values fit it, or None."""
    read_amount = BoxReader(flags).read_amount
    found = {
        "dealer": _card_columns(dealer, least=1),
        "dealer_total": _column(dealer, TOTAL, read_totals),
        "hands": _card_columns(player, least=2),
        "total": _column(player, TOTAL, read_totals),
        "bet": _column(player, "bets?|wagers?|stakes?", read_amount),
        "actions": _column(player, "actions?|moves?", partial(read_actions, hand_sizes=(UNKNOWN_SIZE,))),
        "outcome": _column(player, r"\w+", partial(read_outcomes, hands=1, own_words={})),
    }
    if flags.net or flags.returned:
        return found
    if paid := _column(player, PAYMENT, read_amount):
        has_losses = min(_read_all(player[paid], read_amount)) < 0
        found["net" if has_losses else "returned"] = paid
    return found


def _sample(log: Log) -> Sample:
    """Return the first values of each column, leaving out columns that share a name."""
    sample: Sample = {name: [] for name in log.columns if log.columns.count(name) == 1}
    for row in islice(log.rows(list(sample)), SAMPLE_SIZE):
        if isinstance(row, Row):
            for name, value in row.cells.items():
                sample[name].append(value)
    return sample


def _is_named(column: str, pattern: str) -> bool:
    """Return whether a word in the name matches, as `bet` does in "initialBet" and in "bet_1"."""
    return any(re.fullmatch(pattern, word.lower()) for word in _WORD.findall(column))


def _read_all(values: list[Any], read: Callable[[Any], Any]) -> list[Any]:
    """Return what `read` makes of the values that are not empty, or nothing unless it takes most of them."""
    filled = [value for value in values if not is_empty(value)]
    results = []
    for value in filled:
        with suppress(BadValue):
            results.append(read(value))
    return results if len(results) > len(filled) / 2 else []


def _column(sample: Sample, pattern: str, read: Callable[[Any], Any]) -> str | None:
    """Return the first column that has a word of `pattern` in its name, and values that `read` takes."""
    for name, values in sample.items():
        if _is_named(name, pattern) and not _is_named(name, ASIDE) and _read_all(values, read):
            return name
    return None


def _card_columns(sample: Sample, least: int) -> str | None:
    """Return the column, or the numbered series of columns, with most cards, if that is at least `least`."""
    reader = CardReader("ranks")

    def count_cards(value: Any) -> int:
        return sum(len(hand) for hand in reader.read_hands(value))

    columns_of = defaultdict(list)  # by series: "p#" has p1, p2 and so on
    cards_in = Counter[str]()
    for name, values in sample.items():
        most = max(_read_all(values, count_cards), default=0)
        if most and not _is_named(name, f"{ASIDE}|{TOTAL}|{PAYMENT}"):
            series = re.sub("[0-9]+", "#", name)
            columns_of[series].append(name)
            cards_in[series] += most
    if not cards_in:
        return None
    [(longest, cards)] = cards_in.most_common(1)
    return ",".join(columns_of[longest]) if cards >= least else None
