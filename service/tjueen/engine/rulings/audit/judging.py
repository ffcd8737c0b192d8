"""Checks one round of a log. It is at fault only if no reading of what its record leaves out makes it right."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import islice, product
from typing import NamedTuple, TypeVar

from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.record.round import Dealer, Hand, Player, Round, fill_in_insurance
from tjueen.engine.rulings.assumptions import extra_by_hidden_bonuses
from tjueen.engine.rulings.audit.log import Columns, LoggedRound, UnreadableRecord
from tjueen.engine.rulings.round_check import Correction, RoundCheck, check_round, paid_net
from tjueen.engine.table.cards import ANY_MORE, CARDS, SUITS, UNKNOWN, count, count_unknown
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import Rules, apply_override

MAX_READINGS = 256  # for one box. Only one with many split hands has more.
WRONG_PAYMENT, WRONG_BALANCE, UNREADABLE = "wrong_payment", "wrong_balance", "unreadable"

T = TypeVar("T")
FaultType = tuple[str, str | None]  # a code and, for a wrong payment, the reason why the hand won or lost


class FaultyRecord(NamedTuple):
    """A round with a finding, a wrong payment or a wrong balance, or one that cannot be ruled on."""

    logged: LoggedRound
    round: Round
    faults: Sequence[Fault]  # its findings, or why it cannot be ruled on
    check: RoundCheck | None = None  # None if it cannot be ruled on
    wrong_outcomes: Sequence[int] = ()  # the seats whose win, lose or push is wrong
    wrong_balances: Sequence[int] = ()

    @property
    def corrections(self) -> list[Correction]:
        return self.check.corrections if self.check else []

    @property
    def wrongly_paid(self) -> list[tuple[int, str | None, Decimal | None]]:
        """The seat, the reason and the amount owed of each box that was paid wrongly.

        The reason is why its hand won or lost, and is None after a split. The amount is None for a wrong outcome.
        """
        if not (self.check and self.check.settled):
            return []
        boxes = self.check.settled.boxes
        owed: dict[int, Decimal | None] = dict.fromkeys(self.wrong_outcomes)
        owed |= {correction.player: correction.owed for correction in self.corrections}
        return [
            (seat, None if len(boxes[seat].payouts) > 1 else str(boxes[seat].payouts[0].reason), owed[seat])
            for seat in sorted(owed)
        ]

    def owed_by_type(self) -> dict[FaultType, Decimal | None]:
        """Return what is owed for each type of fault in the round, or None where no amount is known."""
        types: dict[FaultType, Decimal | None] = {(fault.kind.code, None): None for fault in self.faults}
        for _, reason, owed in self.wrongly_paid:
            so_far = types.get((WRONG_PAYMENT, reason))
            types[WRONG_PAYMENT, reason] = so_far if owed is None else (so_far or ZERO) + owed
        if self.wrong_balances:
            types[WRONG_BALANCE, None] = None
        return types


Judgement = FaultyRecord | UnreadableRecord | None  # None for a clean round


def judge(logged: LoggedRound, rules: Rules, *, rare_readings: bool = True) -> Judgement:
    """Return what is wrong with a round under these rules, or None if some reading of it is right.

    The `rare_readings` are a Charlie or bonus in unknown cards or suits, and, where the log shows no actions, a rescue
    or a surrender after insurance.
    """
    round, columns = logged.to_round(rules), logged.columns
    try:
        check = check_round(round)
    except FaultyRound as refusal:
        faulty = FaultyRecord(logged, round, refusal.faults)
    else:
        faulty = FaultyRecord(logged, round, check.examined.findings, check)
        if columns and check.settled and (columns.outcomes or columns.balance_changes):
            seats = range(len(round.players))
            faulty = faulty._replace(
                wrong_outcomes=[seat for seat in seats if not _outcome_fits(check, seat, _at(columns.outcomes, seat))],
                wrong_balances=[s for s in seats if not _balance_fits(check, s, _at(columns.balance_changes, s))],
            )
        if not (check.fault_count or faulty.wrong_outcomes or faulty.wrong_balances):
            return None
    # Readings are tried box by box, which would put the other boxes' cards back in the shoe.
    is_impossible = any(fault.kind.code in ("too_many_copies", "impossible_total") for fault in faulty.faults)
    if not is_impossible and _has_right_reading(logged, round, rare_readings):
        return None
    return _without_gaps(faulty) if columns else faulty


def _at(values: tuple[T | None, ...], seat: int) -> T | None:
    return values[seat] if values else None


def _without_gaps(faulty: FaultyRecord) -> Judgement:
    """Return the record without the faults that only show a card to be missing from the log.

    If it has no others, it is unreadable.
    """
    gaps = [one for one in faulty.faults if one.kind is FaultKind.DEALER_MUST_SHOW or one.kind.code == "card_needed"]
    if gaps and len(gaps) == len(faulty.faults):
        return UnreadableRecord(faulty.logged.line, faulty.logged.id, None, gaps[0])
    return faulty._replace(faults=[fault for fault in faulty.faults if fault not in gaps])


def _outcome_fits(check: RoundCheck, seat: int, outcome: int | None, extra: Decimal = ZERO) -> bool:
    """Return whether a win, lose or push is true of the box's net plus `extra`, or of its hands without insurance."""
    if outcome is None or not check.settled:
        return True
    box = check.settled.boxes[seat]
    on_hands = sum(payout.net for payout in box.payouts)
    return outcome in ((box.net + extra).compare(ZERO), (on_hands + extra).compare(ZERO))


def _balance_fits(check: RoundCheck, seat: int, change: Decimal | None) -> bool:
    return change is None or not check.settled or paid_net(check.settled.boxes[seat]) in (None, change)


def _has_right_reading(logged: LoggedRound, round: Round, rare_readings: bool) -> bool:
    """Return whether, for some reading of the dealer's cards, each box has a reading that is right."""
    columns = logged.columns or Columns()

    def is_right(dealer: Dealer, player: Player, seat: int) -> bool:
        rules = round.rules
        if not columns.shows_doubles and any(hand.doubled and count_unknown(hand.cards[:2]) for hand in player.hands):
            # Unknown cards do not show whether a double was free. If it was, it wins as a paid one and loses as none.
            rules = apply_override(rules, (("free_doubles", False),))
        with suppress(FaultyRound):
            check = check_round(Round(rules, dealer, fill_in_insurance((player,), rules), round.shoe))
            if check.examined.findings or not _balance_fits(check, 0, _at(columns.balance_changes, seat)):
                return False
            extras = extra_by_hidden_bonuses(check.examined, 0) if rare_readings else {ZERO}
            if player.was_paid:
                extras &= {-correction.owed for correction in check.corrections} or {ZERO}
            return any(_outcome_fits(check, 0, _at(columns.outcomes, seat), extra) for extra in extras)
        return False

    has_totals = any(hand.total or hand.blackjack for player in round.players for hand in player.hands)
    dealers = _dealer_readings(logged, round)
    if len(dealers) == 1 and columns.shows_all and not (has_totals or (rare_readings and round.rules.bonuses)):
        return False  # the record leaves nothing out
    boxes = [
        list(islice(_box_readings(player, round, columns, rare_readings), MAX_READINGS)) for player in round.players
    ]
    return any(
        all(any(is_right(dealer, player, seat) for player in readings) for seat, readings in enumerate(boxes))
        for dealer in dealers
    )


def _is_open_21(holder: Dealer | Hand) -> bool:
    """Return whether the record gives a total of 21, and does not say how many cards made it."""
    return holder.total == 21 and not holder.blackjack and (not holder.cards or holder.cards[-1] is ANY_MORE)


def _dealer_readings(logged: LoggedRound, round: Round) -> list[Dealer]:
    dealer = round.dealer or logged.dealer
    if _is_open_21(dealer):
        return [dealer, replace(dealer, blackjack=True)]
    if logged.columns and logged.hides_hole_card(round.rules):
        return [dealer, Dealer((dealer.cards[0], UNKNOWN), blackjack=True)]
    return [dealer]


def _box_readings(player: Player, round: Round, columns: Columns, rare_readings: bool) -> Iterator[Player]:
    """Yield the box as it is recorded, and then as it may have been."""
    upcard = round.upcard.rank if round.upcard else UNKNOWN.rank
    # Without an amount, insurance under an unknown upcard would turn every push into a loss.
    may_have_insured = not columns.shows_insurance and (upcard == "A" or (upcard == UNKNOWN.rank and player.was_paid))
    for hands in product(*(_hand_readings(hand, round.rules, columns, rare_readings) for hand in player.hands)):
        box = player.with_hands(hands)
        yield box
        gave_up_unseen = box.hands[0].surrendered and not player.hands[0].surrendered
        if may_have_insured and (rare_readings or not gave_up_unseen):
            yield replace(box, insured=True)


def _hand_readings(hand: Hand, rules: Rules, columns: Columns, rare_readings: bool) -> list[Hand]:
    readings, cards = [hand], hand.cards
    has_free_length = not cards or cards[-1] is ANY_MORE
    if _is_open_21(hand):
        readings.append(replace(hand, blackjack=True))
    if rare_readings and rules.bonuses and len(cards) <= 3 and count(cards)[0] == 21 and not count_unknown(cards):
        # A bonus can depend on suits that the log leaves out. They were all alike, or they were not.
        for suits in (*(suit * 3 for suit in SUITS), "SHD") if not all(card.suit for card in cards) else ():
            suited = (
                one if one.suit else CARDS[one.rank.replace("X", "K") + suit]
                for one, suit in zip(cards, suits, strict=False)
            )
            readings.append(replace(hand, cards=tuple(suited)))
    if not columns.shows_doubles and not hand.surrendered and (has_free_length or len(cards) > 2):
        readings.append(replace(hand, doubled=True, cards_at_double=None if has_free_length else len(cards) - 1))
    if not columns.shows_surrenders:
        may_give_up = [one for one in readings if one.doubled or (one is hand and (has_free_length or len(cards) == 2))]
        readings += [
            replace(one, surrendered=True)
            for one in may_give_up
            if (rare_readings and rules.double_rescue) or not one.doubled
        ]
    return readings
