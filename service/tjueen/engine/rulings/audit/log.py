"""The records of a log, and what is wrong with one."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from tjueen.engine.play.legality import peeks_under
from tjueen.engine.record.faults import Fault, FaultyRound
from tjueen.engine.record.round import Dealer, Player, Round, fill_in_insurance
from tjueen.engine.rulings.round_check import Correction, RoundCheck, check_round
from tjueen.engine.table.cards import UNKNOWN, Cards
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import Rules

Id = str | int | None


class LoggedRound(NamedTuple):
    line: int
    id: Id
    dealer: Dealer
    players: tuple[Player, ...]
    outcome: int | None = None  # the sign of the first box's net, where the log has no amount
    shoe: Cards = ()
    rules: StatedRules | None = None

    @property
    def hands(self) -> int:
        return sum(len(player.hands) for player in self.players)

    def hides_hole_card(self, rules: Rules) -> bool:
        """A logged round is over, so a peek that the log leaves out has found nothing."""
        dealer = self.dealer
        lacks_it = len(dealer.cards) == 1 or dealer.cards[1:] == (UNKNOWN,)
        return lacks_it and not (self.shoe or dealer.claimed_total) and peeks_under(dealer.cards[0], rules)

    def round(self, rules: Rules) -> Round:
        dealer = self.dealer
        if self.rules:
            rules = self.rules.in_force(rules)
        if self.hides_hole_card(rules):
            dealer = replace(dealer, no_blackjack=True)
        return Round(rules, dealer, fill_in_insurance(self.players, rules), self.shoe)


class UnreadableRecord(NamedTuple):
    line: int
    id: Id
    column: str | None
    cause: Any  # the reader's own, which is only passed on


class FaultyRecord(NamedTuple):
    """A round that is not clean."""

    logged: LoggedRound
    round: Round
    faults: Sequence[Fault]  # its findings, or why it cannot be ruled on
    check: RoundCheck | None
    wrong_outcome: bool = False

    @property
    def corrections(self) -> list[Correction]:
        return self.check.corrections if self.check else []

    @property
    def wrongly_paid(self) -> list[tuple[int, str | None, Decimal | None]]:
        """The seat, the reason of its hand unless it split, and what is owed if the log has amounts."""
        if not (self.check and self.check.settled):
            return []
        accounts = self.check.settled.boxes
        seats = [(0, None)] if self.wrong_outcome else [(one.player, one.owed) for one in self.corrections]
        return [
            (seat, None if len(accounts[seat].payouts) > 1 else str(accounts[seat].payouts[0].reason), owed)
            for seat, owed in seats
        ]

    def symptoms(self) -> Hashable:
        """Rounds that are alike in this are mostly explained by the same rule."""
        faults = frozenset((fault.kind, fault.restriction, fault.rule) for fault in self.faults)
        if not (self.check and (paid := self.wrongly_paid)):
            return faults
        seat, reason, owed = paid[0]
        box, dealer = self.check.examined.boxes[seat], self.check.examined.dealer
        hand = box.hands[0]
        notable = hand.doubled, hand.total == 21, len(hand.cards) >= 5, len(dealer.cards) >= 5, dealer.total == 22
        in_bets = owed and max(-9, min(round(2 * owed / box.bet), 9))
        return faults, reason, in_bets, notable, hand.total == dealer.total and hand.total


def find_faults(logged: LoggedRound, rules: Rules) -> FaultyRecord | None:
    round = logged.round(rules)
    try:
        check = check_round(round)
    except FaultyRound as refusal:
        return FaultyRecord(logged, round, refusal.faults, None)
    examined, settled, corrections = check
    wrong_outcome = False
    if settled and logged.outcome is not None:
        wrong_outcome = settled.boxes[0].net.compare(ZERO) != logged.outcome
    if examined.findings or corrections or wrong_outcome:
        return FaultyRecord(logged, round, examined.findings, check, wrong_outcome)
    return None
