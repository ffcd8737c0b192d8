"""Checks one round of a log.

A record may leave things out, such as a double or a suit. A *reading* is one guess at them, and a round is at fault
only if no reading makes it right.
"""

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
from tjueen.engine.table.cards import CARDS, SUITS, Card, Cards, count
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import Rules, apply_override

MAX_READINGS = 256  # for one box. Only one with many split hands has more.
WRONG_PAYMENT = "wrong_payment"
WRONG_BALANCE = "wrong_balance"
UNREADABLE = "unreadable"

Checker = Callable[[Round], RoundCheck]


class FaultType(NamedTuple):
    """What an audit groups faults by."""

    code: str
    reason: str | None = None  # for a wrong payment, why the hand won or lost. It is None after a split.


class WronglyPaidBox(NamedTuple):
    seat: int
    type: FaultType
    owed: Decimal | None  # None where the log has only a wrong outcome


class WrongBalance(NamedTuple):
    wallet: Wallet
    net: Decimal  # what it should have changed by


class FaultyRecord(NamedTuple):
    """A round with a finding, a wrong payment or a wrong balance, or one that cannot be ruled on."""

    logged: LoggedRound
    round: Round
    faults: Sequence[Fault]  # its findings, or why it cannot be ruled on
    check: RoundCheck | None = None  # None if it cannot be ruled on
    wrong_outcomes: Sequence[int] = ()  # the seats whose win, lose or push is wrong
    wrong_balances: Sequence[WrongBalance] = ()
    has_untried_readings: bool = False

    @property
    def corrections(self) -> list[WrongPayment]:
        return self.check.corrections if self.check else []

    @property
    def wrongly_paid(self) -> list[WronglyPaidBox]:
        """Each box with a wrong amount or a wrong outcome, in the order of the seats."""
        owed = {correction.player: correction.owed for correction in self.corrections}
        boxes = []
        for seat in sorted({*owed, *self.wrong_outcomes}):
            payouts = self.due_to(seat).payouts
            reason = str(payouts[0].reason) if len(payouts) == 1 else None
            boxes.append(WronglyPaidBox(seat, FaultType(WRONG_PAYMENT, reason), owed.get(seat)))
        return boxes

    def due_to(self, seat: int) -> SettledBox:
        """Return the right settlement of a box that was paid wrongly."""
        assert self.check and self.check.settled  # noqa: PT018
        return self.check.settled.boxes[seat]

    def owed_by_type(self) -> dict[FaultType, Decimal | None]:
        """Return what is owed for each type of fault in the round, or None where no amount is known."""
        owed: dict[FaultType, Decimal | None] = {FaultType(fault.kind.code): None for fault in self.faults}
        for box in self.wrongly_paid:
            so_far = owed.setdefault(box.type, None)
            if box.owed is not None:
                owed[box.type] = (so_far or ZERO) + box.owed
        if self.wrong_balances:
            owed[FaultType(WRONG_BALANCE)] = None
        return owed


Judgement = FaultyRecord | UnreadableRecord | None  # None for a clean round


def judge(logged: LoggedRound, rules: Rules, *, rare_readings: bool = True, check: Checker = check_round) -> Judgement:
    """Return what is wrong with a round under these rules, or None if some reading of it is right.

    The `rare_readings` are a Charlie or bonus in unknown cards or suits, and, where the log shows no actions, a rescue
    or a surrender after insurance.
    """
    round = logged.to_round(rules)
    faulty = _judge_as_recorded(logged, round, check)
    if not faulty:
        return None
    has_impossible_cards = any(fault.kind.code in ("too_many_copies", "impossible_total") for fault in faulty.faults)
    # Readings are tried one box at a time, so they would miss that the boxes together hold too many of a card.
    if not has_impossible_cards:
        readings = _Readings(logged, round, rare_readings, check)
        if readings.has_right_one():
            return None
        if faulty.corrections and (len(round.players) > 1 or faulty.wrong_balances):
            # A box that is right in some reading owes nothing, whatever else is wrong in its round.
            faulty = _judge_as_recorded(logged, readings.with_right_boxes(), check) or faulty
        faulty = faulty._replace(has_untried_readings=readings.is_cut_short)
    return _without_gaps(faulty) if logged.is_from_other_program else faulty


def _judge_as_recorded(logged: LoggedRound, round: Round, check: Checker) -> FaultyRecord | None:
    """Return the faults of the round just as it is, also against the log's outcomes and balances. None is clean."""
    try:
        checked = check(round)
    except FaultyRound as refusal:
        return FaultyRecord(logged, round, refusal.faults)
    wrong_outcomes = []
    wrong_balances = []
    if logged.columns and checked.settled:
        boxes = checked.settled.boxes
        for seat, outcome in enumerate(logged.columns.outcomes):
            if not _outcome_fits(boxes[seat], outcome):
                wrong_outcomes.append(seat)
        for wallet in logged.columns.wallets:
            net = sum((_net_as_logged(boxes[seat]) for seat in wallet.seats), ZERO)
            if net != wallet.change:
                wrong_balances.append(WrongBalance(wallet, net))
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
    """Return whether the log's outcome is true of the box's net, or of its net on the hands alone.

    `outcome` is 1 for a win, 0 for a push, -1 for a loss, or None if the log has none. `extra` is added to the net.
    """
    if outcome is None:
        return True
    return any((net + extra).compare(ZERO) == outcome for net in (box.net, box.net_on_hands))


def _net_as_logged(box: SettledBox, extra: Decimal = ZERO) -> Decimal:
    """Return what the log says that the box was paid, or else what it was due plus `extra`."""
    paid = paid_net(box)
    return box.net + extra if paid is None else paid


class _RightReading(NamedTuple):
    player: Player
    net: Decimal


class _Readings:
    """The ways in which a round may have been played, where its record leaves something out."""

    def __init__(self, logged: LoggedRound, round: Round, rare_readings: bool, check: Checker) -> None:
        self._round = round
        self._rare_readings = rare_readings
        self._check = check
        self._columns = logged.columns or Columns()
        self._dealers = _dealer_readings(logged, round)
        self._boxes: list[list[Player]] = []  # the readings of each seat
        for seat in range(len(round.players)):
            self._boxes.append(list(islice(self._box_readings(seat), MAX_READINGS + 1)))
        self.is_cut_short = any(len(readings) > MAX_READINGS for readings in self._boxes)

    def has_right_one(self) -> bool:
        """Return whether, for some reading of the dealer's cards, each box has a reading that is right."""
        has_other_readings = len(self._dealers) > 1 or any(len(readings) > 1 for readings in self._boxes)
        may_hide_a_bonus = any(_claims_a_total(player) for player in self._round.players)
        if not (has_other_readings or may_hide_a_bonus):  # so there is only the record, which is known to be faulty
            return False
        return any(self._is_right_against(dealer) for dealer in self._dealers)

    def with_right_boxes(self) -> Round:
        """Return the round with each box in its first right reading, or as it is recorded if it has none."""
        players = []
        for seat, recorded in enumerate(self._round.players):
            right = next(self._right_readings(self._dealers[0], seat), None)
            players.append(right.player if right else recorded)
        return replace(self._round, players=tuple(players))

    def _is_right_against(self, dealer: Dealer) -> bool:
        """Return whether each box has a right reading, and some of those add up to each change of a balance."""
        nets_by_seat = []
        for seat in range(len(self._boxes)):
            # One right reading will do, unless the box's net must also fit a change of balance.
            needed = None if self._columns.has_wallet(seat) else 1
            nets = {reading.net for reading in islice(self._right_readings(dealer, seat), needed)}
            if not nets:
                return False
            nets_by_seat.append(nets)
        for wallet in self._columns.wallets:
            combinations = product(*(nets_by_seat[seat] for seat in wallet.seats))
            if not any(sum(nets) == wallet.change for nets in islice(combinations, MAX_READINGS)):
                return False
        return True

    def _right_readings(self, dealer: Dealer, seat: int) -> Iterator[_RightReading]:
        """Yield each reading of the box that has no fault, when it is played alone against this dealer."""
        for reading in self._boxes[seat]:
            rules = self._rules_for(reading)
            [player] = fill_in_insurance((reading,), rules)
            try:
                checked = self._check(Round(rules, dealer, (player,), self._round.shoe))
            except FaultyRound:
                continue
            if checked.examined.findings or not checked.settled:
                continue
            [box] = checked.settled.boxes
            # What a Charlie or a bonus in the unknown cards could have won on top.
            extras = extra_by_hidden_bonuses(checked.examined, seat=0) if self._rare_readings else [ZERO]
            for extra in extras:
                is_paid_right = _net_as_logged(box, extra) == box.net + extra
                if is_paid_right and _outcome_fits(box, self._columns.outcome_of(seat), extra):
                    yield _RightReading(player, box.net + extra)

    def _rules_for(self, reading: Player) -> Rules:
        """Return the round's rules, but without free doubles if a guessed double is on unknown cards.

        Such cards do not show whether the double was free. Nothing is missed by taking it as paid. If it won, the net
        is the same. If a free one lost, it cost one bet, and the reading without a double covers that.
        """
        doubles_are_guessed = not self._columns.shows_doubles
        if doubles_are_guessed:
            for hand in reading.hands:
                if hand.doubled and count_unknown(hand.cards[:2]):
                    return apply_override(self._round.rules, (("free_doubles", False),))
        return self._round.rules

    def _box_readings(self, seat: int) -> Iterator[Player]:
        """Yield the box as it is recorded, and then as it may have been."""
        player = self._round.players[seat]
        upcard = self._round.upcard
        columns = self._columns
        if not (player.was_paid or columns.has_wallet(seat)):  # only an amount is evidence of a move that is not shown
            columns = columns.with_all_moves_shown()
        may_have_insured = not columns.shows_actions and (upcard is None or upcard.may_be_ace)
        by_hand = [self._hand_readings(hand, columns, is_split=len(player.hands) > 1) for hand in player.hands]
        for hands in product(*by_hand):
            box = player.with_hands(hands)
            yield box
            guesses_surrender = box.hands[0].surrendered and not player.hands[0].surrendered
            if may_have_insured and (self._rare_readings or not guesses_surrender):
                yield replace(box, insured=True)

    def _hand_readings(self, hand: Hand, columns: Columns, *, is_split: bool) -> list[Hand]:
        """Return the hand as it is recorded, and with each blackjack, suit, double or surrender that it may hide."""
        rules = self._round.rules
        cards = hand.cards
        has_unknown_length = _may_have_more_cards(cards)
        readings = [hand]
        if _may_be_unmarked_blackjack(hand) and (rules.blackjack_after_split or not is_split):
            readings.append(replace(hand, blackjack=True))
        if self._rare_readings and rules.bonuses:
            readings += [replace(hand, cards=suited) for suited in _with_suits(cards)]
        may_have_drawn = has_unknown_length or len(cards) > 2
        if not columns.shows_doubles and may_have_drawn and not hand.surrendered:
            cards_at_double = None if has_unknown_length else len(cards) - 1
            readings.append(replace(hand, doubled=True, cards_at_double=cards_at_double))
        if columns.shows_actions:
            return readings
        if self._rare_readings and rules.double_rescue:
            readings += [replace(one, surrendered=True) for one in readings if one.doubled]
        may_be_as_dealt = has_unknown_length or len(cards) == 2
        if may_be_as_dealt and not is_split and not hand.doubled:
            readings.append(replace(hand, surrendered=True))
        return readings


def _claims_a_total(player: Player) -> bool:
    return any(hand.claimed_total for hand in player.hands)


def _may_be_unmarked_blackjack(holder: Dealer | Hand) -> bool:
    """Return whether the record gives a total of 21, and does not say how many cards made it."""
    return holder.total == 21 and not holder.blackjack and _may_have_more_cards(holder.cards)


def _may_have_more_cards(cards: Cards) -> bool:
    return not cards or cards[-1] is ANY_MORE


def _dealer_readings(logged: LoggedRound, round: Round) -> list[Dealer]:
    """Return the dealer as recorded, and with a blackjack if the record may hide one."""
    dealer = round.dealer or logged.dealer
    if _may_be_unmarked_blackjack(dealer):
        return [dealer, replace(dealer, blackjack=True)]
    if logged.is_from_other_program and logged.hides_hole_card(round.rules):
        return [dealer, Dealer((dealer.cards[0], UNKNOWN), blackjack=True)]
    return [dealer]


def _with_suits(cards: Cards) -> Iterator[Cards]:
    """Yield a 21 of up to three cards with its missing suits filled in: all in each suit, and then mixed.

    A bonus can depend on them. Any other hand yields nothing.
    """
    total, _ = count(cards)
    if len(cards) > 3 or total != 21 or count_unknown(cards) or all(card.suit for card in cards):
        return
    for suit in SUITS:
        yield tuple(_in_suit(card, suit) for card in cards)
    yield tuple(_in_suit(card, suit) for card, suit in zip(cards, SUITS, strict=False))


def _in_suit(card: Card, suit: str) -> Card:
    """Return the card in this suit, unless it has one. A ten of unknown rank becomes a king."""
    return card if card.suit else CARDS[card.rank.replace("X", "K") + suit]
