"""Checks one round of a log. It is at fault only if no reading of what its record leaves out makes it right."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import islice, product
from typing import NamedTuple

from tjueen.audits.log import Columns, LoggedRound, UnreadableRecord, Wallet
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.record.round import Dealer, Hand, Player, Round, fill_in_insurance
from tjueen.engine.remembered.assumptions import extra_by_hidden_bonuses
from tjueen.engine.remembered.unknown_cards import ANY_MORE, UNKNOWN, count_unknown
from tjueen.engine.rulings.round_check import RoundCheck, WrongPayment, check_round, paid_net
from tjueen.engine.rulings.settlement import SettledBox
from tjueen.engine.table.cards import CARDS, SUITS, Cards, count
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import Rules, apply_override

MAX_READINGS = 256  # for one box. Only one with many split hands has more.
WRONG_PAYMENT, WRONG_BALANCE, UNREADABLE = "wrong_payment", "wrong_balance", "unreadable"

Check = Callable[[Round], RoundCheck]
FaultType = tuple[str, str | None]  # a code and, for a wrong payment, the reason why the hand won or lost


class FaultyRecord(NamedTuple):
    """A round with a finding, a wrong payment or a wrong balance, or one that cannot be ruled on."""

    logged: LoggedRound
    round: Round
    faults: Sequence[Fault]  # its findings, or why it cannot be ruled on
    check: RoundCheck | None = None  # None if it cannot be ruled on
    wrong_outcomes: Sequence[int] = ()  # the seats whose win, lose or push is wrong
    wrong_balances: Sequence[tuple[Wallet, Decimal]] = ()  # each with the net that it should have changed by
    has_untried_readings: bool = False

    @property
    def corrections(self) -> list[WrongPayment]:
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


def judge(logged: LoggedRound, rules: Rules, *, rare_readings: bool = True, check: Check = check_round) -> Judgement:
    """Return what is wrong with a round under these rules, or None if some reading of it is right.

    The `rare_readings` are a Charlie or bonus in unknown cards or suits, and, where the log shows no actions, a rescue
    or a surrender after insurance.
    """
    round = logged.to_round(rules)
    faulty = _judge_as_recorded(logged, round, check)
    if not faulty:
        return None
    # Readings are tried box by box, which would put the other boxes' cards back in the shoe.
    if not any(fault.kind.code in ("too_many_copies", "impossible_total") for fault in faulty.faults):
        readings = _Readings(logged, round, rare_readings, check)
        if readings.has_right_one():
            return None
        if faulty.corrections and (len(round.players) > 1 or faulty.wrong_balances):
            # A box that is right in some reading owes nothing, whatever else is wrong in its round.
            faulty = _judge_as_recorded(logged, readings.with_right_boxes(), check) or faulty
        faulty = faulty._replace(has_untried_readings=readings.is_cut_short)
    return _without_gaps(faulty) if logged.columns else faulty


def _judge_as_recorded(logged: LoggedRound, round: Round, check: Check) -> FaultyRecord | None:
    try:
        checked = check(round)
    except FaultyRound as refusal:
        return FaultyRecord(logged, round, refusal.faults)
    wrong_outcomes, wrong_balances = [], []
    if logged.columns and checked.settled:
        boxes = checked.settled.boxes
        for seat, outcome in enumerate(logged.columns.outcomes):
            if not _outcome_fits(boxes[seat], outcome):
                wrong_outcomes.append(seat)
        for wallet in logged.columns.wallets:
            net = sum((_net_as_logged(boxes[seat]) for seat in wallet.seats), ZERO)
            if net != wallet.change:
                wrong_balances.append((wallet, net))
    if checked.fault_count or wrong_outcomes or wrong_balances:
        return FaultyRecord(logged, round, checked.examined.findings, checked, wrong_outcomes, wrong_balances)
    return None


def _without_gaps(faulty: FaultyRecord) -> Judgement:
    """Return the record without the faults that only show a card to be missing from the log.

    If it has no others, it is unreadable.
    """
    gaps = [one for one in faulty.faults if one.kind is FaultKind.DEALER_MUST_SHOW or one.kind.code == "card_needed"]
    if gaps and len(gaps) == len(faulty.faults):
        return UnreadableRecord(faulty.logged.line, faulty.logged.id, None, gaps[0])
    return faulty._replace(faults=[fault for fault in faulty.faults if fault not in gaps])


def _outcome_fits(box: SettledBox, outcome: int | None, extra: Decimal = ZERO) -> bool:
    """Return whether a win, lose or push is true of the box's net plus `extra`, or of its hands without insurance."""
    return outcome in (None, (box.net + extra).compare(ZERO), (box.net_on_hands + extra).compare(ZERO))


def _net_as_logged(box: SettledBox, extra: Decimal = ZERO) -> Decimal:
    """Return what the log says that the box was paid, or else what it was due plus `extra`."""
    paid = paid_net(box)
    return box.net + extra if paid is None else paid


class _Readings:
    """The ways in which a round may have been played, where its record leaves something out."""

    def __init__(self, logged: LoggedRound, round: Round, rare_readings: bool, check: Check) -> None:
        self._round, self._rare_readings, self._check = round, rare_readings, check
        self._columns = logged.columns or Columns()
        self._dealers = _dealer_readings(logged, round)
        self._boxes = [list(islice(self._box_readings(seat), MAX_READINGS + 1)) for seat in range(len(round.players))]
        self.is_cut_short = any(len(readings) > MAX_READINGS for readings in self._boxes)

    def has_right_one(self) -> bool:
        """Return whether, for some reading of the dealer's cards, each box has a reading that is right."""
        has_totals = any(hand.claimed_total for player in self._round.players for hand in player.hands)
        has_others = len(self._dealers) > 1 or any(len(readings) > 1 for readings in self._boxes)
        return (has_totals or has_others) and any(map(self._is_right_against, self._dealers))

    def with_right_boxes(self) -> Round:
        """Return the round with each box in its first right reading, or as it is recorded if it has none."""
        players = list(self._round.players)
        for seat in range(len(players)):
            for player, _ in islice(self._right_readings(self._dealers[0], seat), 1):
                players[seat] = player
        return replace(self._round, players=tuple(players))

    def _is_right_against(self, dealer: Dealer) -> bool:
        nets = []
        for seat in range(len(self._boxes)):
            right = (net for _, net in self._right_readings(dealer, seat))
            nets.append(set(right if self._columns.has_wallet(seat) else islice(right, 1)))
            if not nets[seat]:
                return False
        for seats, change in self._columns.wallets:
            sums = map(sum, product(*(nets[seat] for seat in seats)))
            if change not in islice(sums, MAX_READINGS):
                return False
        return True

    def _right_readings(self, dealer: Dealer, seat: int) -> Iterator[tuple[Player, Decimal]]:
        """Yield each reading of the box that has no fault, with its net."""
        for player in self._boxes[seat]:
            rules, doubled = self._round.rules, (hand for hand in player.hands if hand.doubled)
            if not self._columns.shows_doubles and any(count_unknown(hand.cards[:2]) for hand in doubled):
                # Unknown cards do not show if a double was free. If it was, it wins as a paid one and loses as none.
                rules = apply_override(rules, (("free_doubles", False),))
            [player] = fill_in_insurance((player,), rules)
            try:
                checked = self._check(Round(rules, dealer, (player,), self._round.shoe))
            except FaultyRound:
                continue
            if checked.examined.findings or not checked.settled:
                continue
            [box] = checked.settled.boxes
            for extra in extra_by_hidden_bonuses(checked.examined, 0) if self._rare_readings else [ZERO]:
                is_paid_right = _net_as_logged(box, extra) == box.net + extra
                if is_paid_right and _outcome_fits(box, self._columns.outcome_of(seat), extra):
                    yield player, box.net + extra

    def _box_readings(self, seat: int) -> Iterator[Player]:
        """Yield the box as it is recorded, and then as it may have been."""
        player, columns, upcard = self._round.players[seat], self._columns, self._round.upcard
        if not (player.was_paid or columns.has_wallet(seat)):  # only an amount is evidence of a move that is not shown
            columns = columns.with_all_moves_shown()
        may_have_insured = not columns.shows_actions and (upcard is None or upcard.may_be_ace)
        by_hand = (self._hand_readings(hand, columns, is_split=len(player.hands) > 1) for hand in player.hands)
        for hands in product(*by_hand):
            box = player.with_hands(hands)
            yield box
            gave_up_unseen = box.hands[0].surrendered and not player.hands[0].surrendered
            if may_have_insured and (self._rare_readings or not gave_up_unseen):
                yield replace(box, insured=True)

    def _hand_readings(self, hand: Hand, columns: Columns, *, is_split: bool) -> list[Hand]:
        readings, cards, rules = [hand], hand.cards, self._round.rules
        has_free_length = not cards or cards[-1] is ANY_MORE
        if _is_open_21(hand) and (rules.blackjack_after_split or not is_split):
            readings.append(replace(hand, blackjack=True))
        if self._rare_readings and rules.bonuses:
            readings += [replace(hand, cards=suited) for suited in _with_suits(cards)]
        if not columns.shows_doubles and not hand.surrendered and (has_free_length or len(cards) > 2):
            readings.append(replace(hand, doubled=True, cards_at_double=None if has_free_length else len(cards) - 1))
        if not columns.shows_actions and self._rare_readings and rules.double_rescue:
            readings += [replace(one, surrendered=True) for one in readings if one.doubled]
        if not columns.shows_actions and not (is_split or hand.doubled) and (has_free_length or len(cards) == 2):
            readings.append(replace(hand, surrendered=True))
        return readings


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


def _with_suits(cards: Cards) -> Iterator[Cards]:
    """Yield a short 21 with the suits that it lacks, on which a bonus can depend: all alike, or not."""
    if len(cards) > 3 or count(cards)[0] != 21 or count_unknown(cards) or all(card.suit for card in cards):
        return
    for suits in (*(suit * 3 for suit in SUITS), "SHD"):
        pairs = zip(cards, suits, strict=False)
        yield tuple(card if card.suit else CARDS[card.rank.replace("X", "K") + suit] for card, suit in pairs)
