"""An evening added up, down to who pays whom."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeVar

from tjueen.engine.play.counted import ExaminedRound
from tjueen.engine.play.examination import cannot_have_happened, examine
from tjueen.engine.record.faults import UNFINISHED, Fault, FaultKind, FaultyRound
from tjueen.engine.record.impossible import check_cents
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.settlement import settle_table
from tjueen.engine.table.money import ZERO

T = TypeVar("T")
R = TypeVar("R")


class Transfer(NamedTuple):
    payer: str
    payee: str
    amount: Decimal


class BuyIn(NamedTuple):
    name: str
    amount: Decimal


class Evening(NamedTuple):
    findings: list[Fault]
    balances: dict[str, Decimal]  # by each name as first written, in order of appearance
    bought: dict[str, Decimal]
    transfers: list[Transfer]
    nets: list[list[Decimal]]  # by round and seat
    spellings: dict[str, list[str]]  # every way in which each name was written


def tally(rounds: Sequence[Round], buy_ins: Sequence[BuyIn] = ()) -> Evening:
    examined_rounds = _each_round(rounds, _examine_named)
    findings = [
        fault.under("rounds", index) for index, examined in enumerate(examined_rounds) for fault in examined.findings
    ]
    if unfinished := [fault for fault in findings if fault.kind in UNFINISHED]:
        raise FaultyRound(unfinished)

    spellings: dict[str, dict[str, None]] = defaultdict(dict)
    balances: dict[str, Decimal] = {}

    def person(name: str) -> str:
        written = spellings[_identity(name)]
        written[name.strip()] = None
        first_written = next(iter(written))
        balances.setdefault(first_written, ZERO)
        return first_written

    nets = [[account.net for account in settled.boxes] for settled in _each_round(examined_rounds, settle_table)]
    for round, seats in zip(rounds, nets, strict=True):
        for name, net in zip(_names(round), [-sum(seats, ZERO), *seats], strict=True):
            balances[person(name)] += net
    bought: dict[str, Decimal] = defaultdict(Decimal)
    for name, amount in buy_ins:
        bought[person(name)] += amount
    by_first = {next(iter(written)): list(written) for written in spellings.values()}
    return Evening(findings, balances, dict(bought), list(_transfers(balances)), nets, by_first)


def check_buy_ins(buy_ins: Sequence[BuyIn]) -> Iterator[Fault]:
    for index, (name, amount) in enumerate(buy_ins):
        if not name.strip():
            yield Fault(FaultKind.BLANK_NAME, ("buy_ins", index, "name"))
        yield from check_cents(amount, "buy_ins", index, "amount")


def _each_round(rounds: Sequence[T], job: Callable[[T], R]) -> list[R]:
    """Refuses with the faults of all the rounds."""
    done, faults = [], []
    for index, round in enumerate(rounds):
        try:
            done.append(job(round))
        except FaultyRound as refusal:
            faults += [fault.under("rounds", index) for fault in refusal.faults]
    if faults:
        raise FaultyRound(faults)
    return done


def _examine_named(round: Round) -> ExaminedRound:
    examined = examine(round)
    owners = [("dealer",), *(("players", seat) for seat in range(len(round.players)))]
    blank = [
        Fault(FaultKind.BLANK_NAME, (*at, "name")) for at, name in zip(owners, _names(round), strict=True) if not name
    ]
    if faults := blank + cannot_have_happened(examined):
        raise FaultyRound(faults)
    return examined


def _names(round: Round) -> list[str]:
    """The dealer's name, then the players'."""
    names = [round.dealer.name if round.dealer else None, *(player.name for player in round.players)]
    return [(name or "").strip() for name in names]


def _identity(name: str) -> str:
    # Folding the case can undo a normal form, hence the second pass.
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())


def _transfers(balances: dict[str, Decimal]) -> Iterator[Transfer]:
    """Large debts go to large claims. Each payment squares at least one person, and the last squares two."""
    left = dict(balances)
    payers = sorted((name for name, net in left.items() if net < 0), key=lambda name: -left[name])
    payees = sorted((name for name, net in left.items() if net > 0), key=lambda name: left[name])
    while payers:
        payer, payee = payers[-1], payees[-1]
        amount = min(-left[payer], left[payee])
        yield Transfer(payer, payee, amount)
        left[payer] += amount
        left[payee] -= amount
        if not left[payer]:
            payers.pop()
        if not left[payee]:
            payees.pop()
