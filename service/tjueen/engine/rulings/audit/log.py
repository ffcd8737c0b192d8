"""The records of a log, and the check of one round. The readers make the records, and `report` goes through them."""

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
    """A round as a log gives it, before it is known which rules apply."""

    line: int
    id: Id
    dealer: Dealer
    players: tuple[Player, ...]
    outcome: int | None = None  # the sign of the first box's net, where the log has no amount
    shoe: Cards = ()
    rules: StatedRules | None = None  # those that the round itself states

    @property
    def hand_count(self) -> int:
        return sum(len(player.hands) for player in self.players)

    def hides_hole_card(self, rules: Rules) -> bool:
        """Return whether the dealer peeked under these rules, and the log leaves out the hole card.

        A logged round is over, so such a peek is taken to have found no blackjack.
        """
        dealer = self.dealer
        no_hole_card = len(dealer.cards) == 1 or dealer.cards[1:] == (UNKNOWN,)
        return no_hole_card and not (self.shoe or dealer.claimed_total) and peeks_under(dealer.cards[0], rules)

    def to_round(self, rules: Rules) -> Round:
        """Return the round under these rules. Any that the round itself states take precedence."""
        dealer = self.dealer
        if self.rules:
            rules = self.rules.in_force(rules)
        if self.hides_hole_card(rules):
            dealer = replace(dealer, no_blackjack=True)
        return Round(rules, dealer, fill_in_insurance(self.players, rules), self.shoe)


class UnreadableRecord(NamedTuple):
    """A record that could not be read as a round."""

    line: int
    id: Id
    column: str | None
    cause: Any  # the reader's error, which the engine passes on without looking at it


class FaultyRecord(NamedTuple):
    """A round with a finding or a wrong payment, or one that cannot be ruled on."""

    logged: LoggedRound
    round: Round
    faults: Sequence[Fault]  # its findings, or why it cannot be ruled on
    check: RoundCheck | None  # None if it cannot be ruled on
    wrong_outcome: bool = False  # the log says win, lose or push, and is wrong

    @property
    def corrections(self) -> list[Correction]:
        return self.check.corrections if self.check else []

    @property
    def wrongly_paid(self) -> list[tuple[int, str | None, Decimal | None]]:
        """Return the seat, the reason and the amount owed of each box that was paid wrongly.

        The reason is why its hand won or lost, and is None after a split. The amount is None if the log has none.
        """
        if not (self.check and self.check.settled):
            return []
        boxes = self.check.settled.boxes
        seats = [(0, None)] if self.wrong_outcome else [(fix.player, fix.owed) for fix in self.corrections]
        return [
            (seat, None if len(boxes[seat].payouts) > 1 else str(boxes[seat].payouts[0].reason), owed)
            for seat, owed in seats
        ]

    def symptoms(self) -> Hashable:
        """Return a key that groups faulty rounds. Rounds with the same key are usually explained by the same rule."""
        faults = frozenset((fault.kind, fault.restriction, fault.rule) for fault in self.faults)
        if not (self.check and (paid := self.wrongly_paid)):
            return faults
        seat, reason, owed = paid[0]
        box, dealer = self.check.examined.boxes[seat], self.check.examined.dealer
        hand = box.hands[0]
        notable = hand.doubled, hand.total == 21, len(hand.cards) >= 5, len(dealer.cards) >= 5, dealer.total == 22
        half_bets_owed = owed and max(-9, min(round(2 * owed / box.bet), 9))
        tied_total = hand.total if hand.total == dealer.total else 0
        return faults, reason, half_bets_owed, notable, tied_total


def find_faults(logged: LoggedRound, rules: Rules) -> FaultyRecord | None:
    """Return what is wrong with a round under these rules, or None if it was played and paid right."""
    round = logged.to_round(rules)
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
