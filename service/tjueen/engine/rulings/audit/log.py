"""The records of a log, and the check of one round. The readers make the records, and `report` goes through them."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from tjueen.engine.play.legality import peeks_under
from tjueen.engine.record.faults import Fault, FaultyRound
from tjueen.engine.record.round import Dealer, Player, Round, fill_in_insurance
from tjueen.engine.rulings.assumptions import extra_by_hidden_bonuses, find_assumptions, may_be_blackjack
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
    """Return what is wrong with a round under these rules, or None if any reading of its unknown cards is right."""
    round = logged.to_round(rules)
    try:
        check = check_round(round)
    except FaultyRound as refusal:
        return FaultyRecord(logged, round, refusal.faults, None)
    wrong_outcome = _has_wrong_outcome(logged, check, {ZERO})
    if not (check.fault_count or wrong_outcome):
        return None
    if find_assumptions(check.examined) and any(_is_right(logged, other) for other in _other_readings(round, check)):
        return None
    return FaultyRecord(logged, round, check.examined.findings, check, wrong_outcome)


def _has_wrong_outcome(logged: LoggedRound, check: RoundCheck, extras: set[Decimal]) -> bool:
    """Return whether the log's win, lose or push is wrong, whichever of the `extras` is added to the net."""
    if logged.outcome is None or not check.settled:
        return False
    return all((check.settled.boxes[0].net + extra).compare(ZERO) != logged.outcome for extra in extras)


def _is_right(logged: LoggedRound, check: RoundCheck) -> bool:
    """Return whether the round is clean, given any Charlie or bonus that its unknown cards could have made."""
    if check.examined.findings or not all(map(check.is_explained_by_bonus, check.corrections)):
        return False
    return not _has_wrong_outcome(logged, check, extra_by_hidden_bonuses(check.examined, 0))


def _other_readings(round: Round, check: RoundCheck) -> Iterator[RoundCheck]:
    """Yield the checks of a round with each 21 of unknown length as a blackjack, and not as one.

    The players' 21s are tried as blackjacks all at once, and then only where the payment is otherwise wrong.
    """
    filled = check.examined.round
    dealers = [round.dealer]
    if round.dealer and filled.dealer and may_be_blackjack(filled.dealer):
        dealers.append(replace(round.dealer, blackjack=True))
    seats = [seat for seat, player in enumerate(filled.players) if any(map(may_be_blackjack, player.hands))]

    def check_with(dealer: Dealer | None, blackjack_seats: list[int]) -> RoundCheck:
        players = list(round.players)
        for seat in blackjack_seats:
            hands = zip(players[seat].hands, filled.players[seat].hands, strict=True)
            claimed = tuple(replace(hand, blackjack=True) if may_be_blackjack(one) else hand for hand, one in hands)
            players[seat] = replace(players[seat], hands=claimed)
        return check_round(Round(round.rules, dealer, tuple(players), round.shoe))

    for dealer in dealers:
        with suppress(FaultyRound):
            plain = check if dealer is round.dealer else check_with(dealer, [])
            yield plain
            if seats:
                yield check_with(dealer, seats)
                yield check_with(dealer, [one.player for one in plain.corrections if one.player in seats])
