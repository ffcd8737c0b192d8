"""Settles a finished round: what each wager of each box wins or loses."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal

from tjueen.engine.play.counted import Box, ExaminedRound
from tjueen.engine.record.faults import Fault, FaultyRound, Path
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.examination import examine, refuse_impossible, refuse_irregular
from tjueen.engine.rulings.open_payouts import add_best_bonus, settle_side_bet
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.main_bet import pay_agreed, pay_hands
from tjueen.engine.wagers.payout import Payout
from tjueen.engine.wagers.side_bets import pay_insurance


@dataclass(slots=True)
class SettledBox:
    """What one box won or lost. `payouts` has one for each hand, and `net` is the sum of all its wagers."""

    box: Box
    payouts: list[Payout]
    insurance: Payout | None
    side_bets: dict[str, Payout]
    net: Decimal

    @property
    def net_on_hands(self) -> Decimal:
        """The net without insurance and side bets."""
        return sum((payout.net for payout in self.payouts), ZERO)


@dataclass(slots=True)
class SettledRound:
    examined: ExaminedRound
    boxes: list[SettledBox]


def settle_round(round: Round) -> SettledRound:
    """Return who gets what. Raise `FaultyRound` if the round is impossible, irregular or unfinished."""
    examined = refuse_impossible(examine(round))
    refuse_irregular(examined)
    return settle_examined(examined)


def settle_examined(examined: ExaminedRound) -> SettledRound:
    """Return what every wager pays. Raise `FaultyRound` with all that the record lacks, if a payout depends on it."""
    missing: dict[Path, Fault] = {}
    boxes = [_settle_box(examined, seat, missing) for seat in range(len(examined.boxes))]
    if missing:
        raise FaultyRound(missing.values())
    return SettledRound(examined, boxes)


def _settle_box(examined: ExaminedRound, seat: int, missing: dict[Path, Fault]) -> SettledBox:
    """Return what one box's wagers pay. What a payout needs and the record lacks is added to `missing`."""
    box = examined.boxes[seat]
    dealer = examined.dealer
    rules = examined.round.rules
    if not box.hands:  # the record has an agreed result in their place
        return SettledBox(box, [], None, {}, _agreed_net(box, rules))
    hands = list(box.hands)
    if rules.bonuses:
        for index in range(len(hands)):
            with _collect_faults(missing):
                hands[index] = add_best_bonus(examined, seat, index)
    side_bets = {}
    for name, stake in box.side_bets:
        with _collect_faults(missing):
            side_bets[name] = settle_side_bet(examined, seat, name, stake)
    payouts = pay_hands(hands, dealer, rules)
    insurance = pay_insurance(box.insurance, dealer.blackjack, rules) if box.insurance else None
    net = insurance.net if insurance else ZERO
    for payout in (*payouts, *side_bets.values()):
        net += payout.net
    return SettledBox(box, payouts, insurance, side_bets, net)


def _agreed_net(box: Box, rules: Rules) -> Decimal:
    if box.player.result:
        return pay_agreed(box.player.result, box.bet, rules).net
    return box.player.net or ZERO


@contextmanager
def _collect_faults(faults: dict[Path, Fault]) -> Iterator[None]:
    """Catch a `FaultyRound`, and keep its first fault for each path. So one answer can list them all."""
    try:
        yield
    except FaultyRound as refusal:
        for fault in refusal.faults:
            faults.setdefault(fault.path, fault)
