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
from tjueen.engine.record.round import Dealer, Round
from tjueen.engine.rulings.examination import check_possible, examine
from tjueen.engine.rulings.settlement import settle_examined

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


class _People:
    """The people of an evening. Each is known by the first spelling of their name."""

    def __init__(self) -> None:
        self.spellings: dict[str, list[str]] = {}  # by first spelling, in order of appearance
        self._first_by_key: dict[str, str] = {}

    def meet(self, name: str) -> str:
        """Note this spelling of a person's name, and return the first."""
        name = name.strip()
        first = self._first_by_key.setdefault(_name_key(name), name)
        written = self.spellings.setdefault(first, [])
        if name not in written:
            written.append(name)
        return first


def add_up(rounds: Sequence[Round], buy_ins: Sequence[BuyIn] = ()) -> Evening:
    """Settle every round after its remedies, and add up the results by name. Unfinished rounds are refused."""
    examined_rounds = _map_rounds(rounds, _examine_named)
    findings = []
    for index, examined in enumerate(examined_rounds):
        findings += [fault.under("rounds", index) for fault in examined.findings]
    if unfinished := [fault for fault in findings if fault.kind in UNFINISHED]:
        raise FaultyRound(unfinished)

    people = _People()
    won: dict[str, Decimal] = defaultdict(Decimal)
    nets_by_round = []
    for settled in _map_rounds(examined_rounds, settle_examined):
        nets = [box.net for box in settled.boxes]
        nets_by_round.append(nets)
        dealer, *players = _names(settled.examined.round)
        won[people.meet(dealer)] -= sum(nets)
        for player, net in zip(players, nets, strict=True):
            won[people.meet(player)] += net
    bought: dict[str, Decimal] = defaultdict(Decimal)
    for name, amount in buy_ins:
        bought[people.meet(name)] += amount

    balances = {name: won[name] for name in people.spellings}
    transfers = list(_plan_transfers(balances))
    return Evening(findings, balances, dict(bought), transfers, nets_by_round, people.spellings)


def check_buy_ins(buy_ins: Sequence[BuyIn]) -> Iterator[Fault]:
    for index, (name, amount) in enumerate(buy_ins):
        yield from _check_name(name, "buy_ins", index)
        yield from check_cents(amount, "buy_ins", index, "amount")


def _map_rounds(rounds: Sequence[T], work: Callable[[T], R]) -> list[R]:
    """Return `work` done on each round. If it refuses any, raise one `FaultyRound` with the faults of them all."""
    done = []
    faults = []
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
    dealer, *players = _names(round)
    faults = _check_name(dealer, "dealer")
    for seat, name in enumerate(players):
        faults += _check_name(name, "players", seat)
    faults += check_possible(examined)
    if faults:
        raise FaultyRound(faults)
    return examined


def _check_name(name: str, *owner: str | int) -> list[Fault]:
    if _name_key(name):
        return []
    return [Fault(FaultKind.BLANK_NAME, (*owner, "name"))]


def _names(round: Round) -> list[str]:
    """Return the dealer's name, and then the players'."""
    dealer = round.dealer or Dealer()
    return [dealer.name or "", *(player.name or "" for player in round.players)]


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
    largest_last = sorted(left, key=lambda name: abs(left[name]))
    payers = [name for name in largest_last if left[name] < 0]
    payees = [name for name in largest_last if left[name] > 0]
    while payers:
        payer = payers[-1]
        payee = payees[-1]
        amount = min(-left[payer], left[payee])
        yield Payment(payer, payee, amount)
        left[payer] += amount
        left[payee] -= amount
        if not left[payer]:
            payers.pop()
        if not left[payee]:
            payees.pop()
