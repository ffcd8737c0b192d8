"""Checks the play and the payments of one round under one set of rules. Disputes and audits repeat it under others."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from tjueen.engine.play.counted import ExaminedRound
from tjueen.engine.record.faults import FaultyRound
from tjueen.engine.record.round import Round
from tjueen.engine.remembered.assumptions import Assumed, extra_by_hidden_bonuses, find_assumptions, find_hidden_wins
from tjueen.engine.rulings.examination import examine, refuse_impossible
from tjueen.engine.rulings.settlement import SettledBox, SettledRound, settle_examined
from tjueen.engine.table.money import ZERO
from tjueen.engine.wagers.payout import SIGNS


class WrongPayment(NamedTuple):
    """A player who was paid wrongly. `player` is the seat."""

    player: int
    paid_net: Decimal
    due_net: Decimal

    @property
    def owed(self) -> Decimal:
        """What the dealer owes the player. Below zero, the player owes."""
        return self.due_net - self.paid_net


class RoundCheck(NamedTuple):
    """A round's findings, its right settlement, and the payments that differ from that."""

    examined: ExaminedRound
    settled: SettledRound | None  # None if the round is unfinished
    corrections: list[WrongPayment]

    @property
    def nets(self) -> list[Decimal] | None:
        return [due.net for due in self.settled.boxes] if self.settled else None

    @property
    def fault_count(self) -> int:
        """The number of findings and wrong payments. It is 0 for a clean round."""
        return len(self.examined.findings) + len(self.corrections)

    def assumptions(self) -> Iterator[Assumed]:
        """Yield what the check rests on that the record does not show."""
        yield from find_assumptions(self.examined)
        for correction in self.corrections:
            if self.examined.round.players[correction.player].paid_outcome in ("win", "lose"):
                yield Assumed("payment_on_trust", ("players", correction.player, "paid_outcome"))
        for seat in self.amounts_on_trust():
            yield Assumed("amount_on_trust", ("players", seat, "paid_outcome"))
        for seat, due in self._rightly_called():
            if due.box.insurance or due.box.side_bets:
                yield Assumed("other_wagers_on_trust", ("players", seat, "paid_outcome"))
        yield from find_hidden_wins(self.examined)

    def amounts_on_trust(self) -> dict[int, Decimal]:
        """Return, by seat, what was due on the hands where the record has the right outcome but no amount.

        "win" does not show that a blackjack got its odds, or a double its second stake. A net of zero or of just the
        bet is left out, since the outcome says it all.
        """
        amounts = {}
        for seat, due in self._rightly_called():
            if due.net_on_hands and abs(due.net_on_hands) != due.box.player.bet:
                amounts[seat] = due.net_on_hands
        return amounts

    def _rightly_called(self) -> Iterator[tuple[int, SettledBox]]:
        """Yield each seat whose record has the right result in place of an amount, with what it was due."""
        if not self.settled:
            return
        wrongly_paid = [correction.player for correction in self.corrections]
        for seat, due in enumerate(self.settled.boxes):
            if due.box.player.paid_outcome and seat not in wrongly_paid:
                yield seat, due

    def is_explained_by_bonus(self, correction: WrongPayment) -> bool:
        """Return whether the payment would be right if unknown cards had made a Charlie or a bonus."""
        return -correction.owed in extra_by_hidden_bonuses(self.examined, correction.player)


def check_round(round: Round) -> RoundCheck:
    """Examine and settle a round, and compare that with what was paid. Raise `FaultyRound` if it cannot be ruled on."""
    examined = refuse_impossible(examine(round))
    if not examined.finished:
        return RoundCheck(examined, None, [])
    settled = settle_examined(examined)
    corrections = []
    for seat, due in enumerate(settled.boxes):
        paid = paid_net(due)
        if paid is not None and paid != due.net:
            corrections.append(WrongPayment(seat, paid, due.net))
    return RoundCheck(examined, settled, corrections)


def paid_net(due: SettledBox) -> Decimal | None:
    """Return what the record says that the player won or lost, or None if it does not say."""
    player = due.box.player
    if player.paid_outcome:
        return _net_of_outcome(due, player.paid_outcome)
    if player.paid_returned is not None:
        return player.paid_returned - due.box.staked
    return player.paid_net


def _net_of_outcome(due: SettledBox, outcome: str) -> Decimal:
    """Return the net to assume where the record says only "win", "lose" or "push".

    If that is true of the whole box, or of its hands without insurance and side bets, the box was paid right.
    Otherwise the hands are taken to have been paid that outcome at 1:1.
    """
    on_hands = due.net_on_hands
    has_right_sign = SIGNS[outcome] in (due.net.compare(ZERO), on_hands.compare(ZERO))  # each is 1, 0 or -1
    if has_right_sign or all(payout.outcome == outcome for payout in due.payouts):
        return due.net
    return due.net - on_hands + SIGNS[outcome] * sum(due.box.staked_on_hands, ZERO)


def can_be_disputed(round: Round) -> bool:
    """Return whether a dispute would rule on the round. It needs more of the record than other endpoints do."""
    has_dealer = round.dealer and (round.dealer.cards or round.dealer.has_claim)
    has_bets = round.players and all(player.bet for player in round.players)
    if not (has_dealer and has_bets):
        return False
    try:
        check_round(round)
    except FaultyRound:
        return False
    return True
