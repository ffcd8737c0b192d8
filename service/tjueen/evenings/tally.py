"""Adds up an evening: each person's balance over all the rounds, and who pays whom at the end."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, TypeVar

from tjueen.engine.play.counted import ExaminedRound
from tjueen.engine.record.faults import UNFINISHED, Fault, FaultKind, FaultyRound
from tjueen.engine.record.impossible import check_cents
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.examination import check_possible, examine
from tjueen.engine.rulings.settlement import settle_examined
from tjueen.engine.table.money import ZERO

T = TypeVar("T")
R = TypeVar("R")

_STRAIGHT_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc", "'''")


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal


class BuyIn(NamedTuple):
    name: str
    amount: Decimal


class Evening(NamedTuple):
    findings: list[Fault]
    balances: dict[str, Decimal]  # by each name as first written, in order of appearance
    bought: dict[str, Decimal]  # the sum of each person's buy-ins
    transfers: list[Payment]
    nets: list[list[Decimal]]  # by round and seat
    spellings: dict[str, list[str]]  # every way in which each name was written


def add_up(rounds: Sequence[Round], buy_ins: Sequence[BuyIn] = ()) -> Evening:
    """Settle every round after its remedies, and add up the results by name. Unfinished rounds are refused."""
    examined_rounds = _map_rounds(rounds, _examine_named)
    findings = [
        fault.under("rounds", index) for index, examined in enumerate(examined_rounds) for fault in examined.findings
    ]
    if unfinished := [fault for fault in findings if fault.kind in UNFINISHED]:
        raise FaultyRound(unfinished)

    spellings: dict[str, dict[str, None]] = defaultdict(dict)  # the inner dicts are ordered sets
    balances: dict[str, Decimal] = {}

    def register(name: str) -> str:
        """Note this spelling of a person's name, and return the first, by which the person is known."""
        written = spellings[_name_key(name)]
        written[name.strip()] = None
        first_written = next(iter(written))
        balances.setdefault(first_written, ZERO)
        return first_written

    nets = [[box.net for box in settled.boxes] for settled in _map_rounds(examined_rounds, settle_examined)]
    for round, seats in zip(rounds, nets, strict=True):
        for name, net in zip(_names(round), [-sum(seats, ZERO), *seats], strict=True):
            balances[register(name)] += net
    bought: dict[str, Decimal] = defaultdict(Decimal)
    for name, amount in buy_ins:
        bought[register(name)] += amount
    by_first = {next(iter(written)): list(written) for written in spellings.values()}
    return Evening(findings, balances, dict(bought), list(_plan_transfers(balances)), nets, by_first)


def check_buy_ins(buy_ins: Sequence[BuyIn]) -> Iterator[Fault]:
    for index, (name, amount) in enumerate(buy_ins):
        if not _name_key(name):
            yield Fault(FaultKind.BLANK_NAME, ("buy_ins", index, "name"))
        yield from check_cents(amount, "buy_ins", index, "amount")


def _map_rounds(rounds: Sequence[T], work: Callable[[T], R]) -> list[R]:
    """Return `work` done on each round. If it refuses any, raise one `FaultyRound` with the faults of them all."""
    done, faults = [], []
    for index, round in enumerate(rounds):
        try:
            done.append(work(round))
        except FaultyRound as refusal:
            faults += [fault.under("rounds", index) for fault in refusal.faults]
    if faults:
        raise FaultyRound(faults)
    return done


def _examine_named(round: Round) -> ExaminedRound:
    """Examine a round, and raise `FaultyRound` if it cannot have happened or somebody has a blank name."""
    examined = examine(round)
    owners = [("dealer",), *(("players", seat) for seat in range(len(round.players)))]
    blank = [
        Fault(FaultKind.BLANK_NAME, (*at, "name"))
        for at, name in zip(owners, _names(round), strict=True)
        if not _name_key(name)
    ]
    if faults := blank + check_possible(examined):
        raise FaultyRound(faults)
    return examined


def _names(round: Round) -> list[str]:
    """Return the dealer's name, and then the players'."""
    names = [round.dealer.name if round.dealer else None, *(player.name for player in round.players)]
    return [(name or "").strip() for name in names]


@lru_cache(maxsize=256)  # an evening has a few names, in every round
def _name_key(name: str) -> str:
    """Return the form in which two spellings of a name are compared. It is empty for a name with nothing to see.

    >>> _name_key(" O\\u2019Neil\\u200b") == _name_key("o'neil")
    True
    """
    visible = "".join(char for char in name if char.isspace() or unicodedata.category(char) not in ("Cc", "Cf"))
    # Folding the case can undo a normal form, hence the second pass.
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.translate(_STRAIGHT_APOSTROPHES).split())


def _plan_transfers(balances: dict[str, Decimal]) -> Iterator[Payment]:
    """Yield payments that bring every balance to zero. The largest debts go to the largest winners.

    Each payment clears at least one person and the last clears two, so there are fewer payments than people.
    """
    left = dict(balances)
    payers = sorted((name for name, net in left.items() if net < 0), key=lambda name: -left[name])
    payees = sorted((name for name, net in left.items() if net > 0), key=lambda name: left[name])
    while payers:
        payer, payee = payers[-1], payees[-1]
        amount = min(-left[payer], left[payee])
        yield Payment(payer, payee, amount)
        left[payer] += amount
        left[payee] -= amount
        if not left[payer]:
            payers.pop()
        if not left[payee]:
            payees.pop()
