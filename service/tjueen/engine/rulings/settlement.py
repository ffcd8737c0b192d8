"""Who gets what."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeVar

from tjueen.engine.play.counted import Box, ExaminedRound
from tjueen.engine.play.examination import examine, refuse_impossible, refuse_irregular
from tjueen.engine.record.faults import Fault, FaultyRound, Path
from tjueen.engine.record.round import RecordedCards, Round
from tjueen.engine.rulings.open_payouts import side_bet_payout, with_its_bonus
from tjueen.engine.table.cards import count_unknown
from tjueen.engine.table.money import ZERO
from tjueen.engine.wagers.insurance import pay_insurance
from tjueen.engine.wagers.main_bet import pay_agreed, pay_hands
from tjueen.engine.wagers.payout import Payout

T = TypeVar("T")
Assumed = tuple[str, Path, RecordedCards | None]  # a code, where it points, and the hand if it is about one


@dataclass(slots=True)
class SettledBox:
    """One box's money. Each payout is of the stake that plays."""

    box: Box
    payouts: list[Payout]
    insurance: Payout | None
    side_bets: dict[str, Payout]
    net: Decimal


@dataclass(slots=True)
class SettledRound:
    examined: ExaminedRound
    boxes: list[SettledBox]


def settle(round: Round) -> SettledRound:
    examined = refuse_impossible(examine(round))
    if examined.findings:
        refuse_irregular(examined)
    return settle_table(examined)


def settle_table(examined: ExaminedRound) -> SettledRound:
    """Refuses a round in which a payout turns on something that the record leaves open."""
    dealer, rules = examined.dealer, examined.round.rules
    accounts = []
    gaps: dict[Path, Fault] = {}
    for seat, box in enumerate(examined.boxes):
        hands, side_bets = box.hands, {}
        if rules.bonuses:
            hands = [_unless_open(gaps, with_its_bonus, examined, seat, at) or hand for at, hand in enumerate(hands)]
        payouts = pay_hands(hands, dealer, rules)
        insurance = pay_insurance(box.insurance, dealer.blackjack, rules) if box.insurance else None
        net = insurance.net if insurance else ZERO
        if not hands:
            result = box.player.result
            net = pay_agreed(result, box.bet, rules).net if result else box.player.net or ZERO
        for payout in payouts:
            net += payout.net
        for name, stake in box.side_bets:
            if side_bet := _unless_open(gaps, side_bet_payout, examined, seat, name, stake):
                side_bets[name] = side_bet
                net += side_bet.net
        accounts.append(SettledBox(box, payouts, insurance, side_bets, net))
    if gaps:
        raise FaultyRound(gaps.values())
    return SettledRound(examined, accounts)


def _unless_open(gaps: dict[Path, Fault], work_out: Callable[..., T], *details: Any) -> T | None:
    """Notes a refusal and goes on, so that one answer lists all that is missing."""
    try:
        return work_out(*details)
    except FaultyRound as refusal:
        for fault in refusal.faults:
            gaps.setdefault(fault.path, fault)
        return None


def find_assumptions(examined: ExaminedRound) -> Iterator[Assumed]:
    """What a settlement rests on that no card shows."""
    dealer = examined.round.dealer
    if dealer and (dealer.total or dealer.blackjack) and count_unknown(examined.dealer.cards):
        yield "total_on_trust", ("dealer",), dealer
    elif dealer and dealer.no_blackjack and len(examined.dealer.cards) == 1:
        yield "no_blackjack_on_trust", ("dealer",), dealer
    for seat, box in enumerate(examined.boxes):
        for index, hand in enumerate(box.player.hands):
            if (hand.total or hand.blackjack) and count_unknown(box.hands[index].cards) and not box.player.dead:
                yield "total_on_trust", ("players", seat, "hands", index), hand
