"""Runs a game: deals from the caller's shoe, and applies one action at a time. `turn` drives it."""

from dataclasses import replace
from decimal import Decimal
from typing import Literal, NamedTuple

from tjueen.engine.play.boxes import examine_box
from tjueen.engine.play.counted import Box, ExaminedRound
from tjueen.engine.play.position import Position, find_position
from tjueen.engine.play.whole_round import examine_boxes, examine_dealer
from tjueen.engine.record.candidates import possible_dealt_cards
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.record.impossible import check_copies, check_stake
from tjueen.engine.record.round import Dealer, Hand, Player, Round
from tjueen.engine.remembered.unknown_cards import find_unknown_cards
from tjueen.engine.rulings.examination import check_bankrolls, findings_to_refuse, refuse_impossible, refuse_irregular
from tjueen.engine.table.cards import Card, Cards, count
from tjueen.engine.table.moves import Action
from tjueen.engine.wagers.bonuses import SUITED_BONUSES
from tjueen.engine.wagers.side_bets import depends_on_suits

EventType = Literal["action", "card", "reveal"]


class GameEvent(NamedTuple):
    """One thing that happened in a game, as the players saw it."""

    type: EventType
    seat: int | None  # None for the dealer
    hand: int | None
    cards: Cards  # what the hand or the dealer held afterwards; none for the hole card, which is face down
    action: Action | None = None
    doubled: bool = False
    split: bool = False

    @property
    def card(self) -> Card | None:
        """The card that was dealt or turned over."""
        return self.cards[-1] if self.cards else None


class RoundInPlay:
    """A round in play. It raises `FaultyRound` if the round is irregular, or has cards that are not known."""

    def __init__(self, round: Round) -> None:
        if faults := list(find_unknown_cards(round, for_advice=False)):
            raise FaultyRound(faults)
        self.first_round = round
        self.rules = round.rules
        self.dealer = round.dealer
        self.players = round.players
        self.cards_dealt = 0  # from the first round's shoe
        self.events: tuple[GameEvent, ...] = ()
        self.boxes: list[Box] = examine_boxes(round)
        refuse_irregular(refuse_impossible(self.examine()), in_play=True)
        if faults := _find_empty_split_hands(round) or _find_missing_suit(round):
            raise FaultyRound(faults)
        # While this is true, a "reveal" event is still to come. A round that was posted finished gets none.
        self.hole_card_is_hidden = not all(player.has_dealt_cards for player in self.players)

    @property
    def round(self) -> Round:
        """The whole record, with the hole card and what is left of the shoe."""
        return Round(self.rules, self.dealer, self.players, self.shoe)

    @property
    def shoe(self) -> Cards:
        return self.first_round.shoe[self.cards_dealt :]

    @property
    def dealer_cards(self) -> Cards:
        return self.dealer.cards if self.dealer else ()

    def examine(self, *, upcard_only: bool = False, with_shoe: bool = False) -> ExaminedRound:
        """Examine the round, in which the dealer draws only `with_shoe`. Boxes that have not changed are reused."""
        dealer = self.dealer
        if dealer and upcard_only:
            dealer = Dealer(dealer.cards[:1], dealer.name)
        round = Round(self.rules, dealer, self.players, self.shoe if with_shoe else ())
        self.boxes = list(self.boxes)  # an earlier turn still holds the old list
        for seat, player in enumerate(self.players):
            if self.boxes[seat].player is not player:
                self.boxes[seat] = examine_box(round, seat)
        return examine_dealer(round, self.boxes)

    def deal(self) -> Position:
        """Deal until someone has to decide, the round is over, or the shoe is empty. Return what the players see."""
        self.deal_first_cards()
        while position := self.players_position():
            self.hole_card_is_hidden = True
            step, seat, index = position.next
            if step != "deal" or not self.shoe or seat is None or index is None:
                return position
            self.deal_to_hand(seat, index)
        if self.hole_card_is_hidden and len(self.dealer_cards) == 2:
            self.events += (GameEvent("reveal", None, None, self.dealer_cards),)
        self.hole_card_is_hidden = False
        for _ in self.examine(with_shoe=True).dealer.drawn:  # the cards that the dealer has to draw
            self.deal_to_dealer()
        self.check_dealt_cards()
        return Position(self.examine(), turn=None)

    def players_position(self) -> Position | None:
        """Return the position without the hole card, or None once the players are done or a peek ends the round."""
        self.check_dealt_cards()
        has_hole_card = len(self.dealer_cards) == 2
        examined = self.examine(upcard_only=has_hole_card)
        refuse_irregular(examined, in_play=True)
        position = find_position(examined)
        peek_is_due = position.next.step != "offer" and all(player.has_dealt_cards for player in self.players)
        peek_finds_blackjack = has_hole_card and examined.dealer.peeked and count(self.dealer_cards)[0] == 21
        if not position.turn or (peek_is_due and peek_finds_blackjack):
            return None
        return position

    def deal_first_cards(self) -> None:
        """Deal what is missing of a card to each player, the upcard, a second card each, and the hole card."""
        had_upcard = bool(self.dealer_cards)
        for held in (0, 1):
            for seat, player in enumerate(self.players):
                if len(player.hands) == 1 and len(player.hands[0].cards) == held:
                    self.deal_to_hand(seat, 0)
            is_hole_card = held == 1
            if len(self.dealer_cards) == held and not (is_hole_card and self.rules.dealer_peeks == "never"):
                self.deal_to_dealer(face_down=is_hole_card)
        if self.dealer_cards and not had_upcard:  # what a box may do depends on it
            self.boxes = examine_boxes(self.round)

    def take_top_card(self) -> Cards:
        """Take the top card from the shoe. Return it, or no cards if the shoe is empty."""
        taken = self.first_round.shoe[self.cards_dealt : self.cards_dealt + 1]
        self.cards_dealt += len(taken)
        return taken

    def deal_to_hand(self, seat: int, index: int) -> None:
        if taken := self.take_top_card():
            hands = self.players[seat].hands
            hand = hands[index].with_cards(hands[index].cards + taken)
            self.replace_hand(seat, index, hand)
            self.events += (GameEvent("card", seat, index, hand.cards, None, hand.doubled, len(hands) > 1),)

    def deal_to_dealer(self, *, face_down: bool = False) -> None:
        if taken := self.take_top_card():
            self.dealer = Dealer(self.dealer_cards + taken, self.dealer.name if self.dealer else None)
            self.hole_card_is_hidden |= face_down
            self.events += (GameEvent("card", None, None, () if face_down else self.dealer.cards),)

    def check_dealt_cards(self) -> None:
        """Raise `FaultyRound` if the cards dealt so far make more copies of a card than the decks hold."""
        dealt = self.first_round.shoe[: self.cards_dealt]
        if dealt and (too_many := check_copies(self.first_round, dealt)):
            raise FaultyRound(too_many[:1])

    def act(self, action: Action, amount: Decimal | None, position: Position) -> None:
        """Apply an action for the hand in turn at `position`, and deal the card that it takes."""
        _, seat, index = position.next
        why_not = position.why_not(action)
        if why_not or seat is None or index is None:
            facts = {"action": action, "legal": position.actions}
            raise FaultyRound([Fault(FaultKind.ILLEGAL_ACTION, ("action",), facts, why_not)])
        player = self.players[seat]
        hand = player.hands[index]
        self.events += (GameEvent("action", seat, index, (), action, split=len(player.hands) > 1),)
        match action:
            case Action.HIT:
                if not self.shoe:  # a record has no way to say that a hit is waiting for its card
                    raise FaultyRound([Fault(FaultKind.SHOE_EMPTY, ("shoe",))])
            case Action.STAND:
                self.replace_hand(seat, index, replace(hand, stood=True))
            case Action.DOUBLE:
                self.double(seat, index, amount, most=position.boxes[seat].hands[index].costs[action])
            case Action.SPLIT:
                self.split(seat, index)
            case Action.SURRENDER:
                self.replace_hand(seat, index, replace(hand, surrendered=True))
            case Action.INSURANCE:
                stake = position.boxes[seat].max_insurance if amount is None else amount
                self.replace_player(seat, replace(player, insurance=stake))
            case Action.EVEN_MONEY:
                self.replace_player(seat, replace(player, even_money=True))
            case Action.DECLINE:
                self.replace_player(seat, replace(player, declined=True))
        if action in (Action.HIT, Action.DOUBLE, Action.SPLIT):
            self.deal_to_hand(seat, index)
        if amount is not None:
            self.check_amount(amount, seat)

    def double(self, seat: int, index: int, amount: Decimal | None, most: Decimal) -> None:
        """Record a double of `amount`, or without one of `most`, the largest stake that the player can put down."""
        if amount == 0:
            raise FaultyRound([Fault(FaultKind.DOUBLE_OF_NOTHING, ("amount",))])
        # The record leaves out what is usual: a stake of the whole bet, and a double on two cards.
        if amount is None and 0 < most < self.boxes[seat].bet:
            amount = most
        hand = self.players[seat].hands[index]
        held = len(hand.cards) if len(hand.cards) > 2 else None
        self.replace_hand(seat, index, replace(hand, doubled=True, double_amount=amount, cards_at_double=held))

    def split(self, seat: int, index: int) -> None:
        player = self.players[seat]
        if len(player.hands) <= 2:  # after a resplit, the hands no longer show the dealt cards
            dealt = possible_dealt_cards(self.round, seat)[0].cards
            self.replace_player(seat, replace(player, dealt=dealt))
        first, second = player.hands[index].cards
        self.replace_hand(seat, index, Hand((first,)), Hand((second,)))

    def check_amount(self, amount: Decimal, seat: int) -> None:
        """Raise `FaultyRound` if the stake just made is not allowed. The round was sound before it."""
        if faults := check_stake(amount, self.rules, "amount"):
            raise FaultyRound(faults)
        examined = self.examine()
        for fault in findings_to_refuse(examined, in_play=True) or check_bankrolls(examined):
            faults.append(fault._replace(path=("amount",), facts={**fault.facts, "seat": seat}))
        if faults:
            raise FaultyRound(faults)

    def replace_hand(self, seat: int, index: int, *hands: Hand) -> None:
        """Put one hand, or the two from a split, in the place of the hand at `index`."""
        player = self.players[seat]
        self.replace_player(seat, player.with_hands((*player.hands[:index], *hands, *player.hands[index + 1 :])))

    def replace_player(self, seat: int, player: Player) -> None:
        self.players = (*self.players[:seat], player, *self.players[seat + 1 :])


def _find_empty_split_hands(round: Round) -> list[Fault]:
    faults = []
    for seat, player in enumerate(round.players):
        for index, hand in enumerate(player.hands):
            if len(player.hands) > 1 and not hand.cards:
                faults.append(Fault(FaultKind.SPLIT_WITHOUT_CARD, ("players", seat, "hands", index, "cards")))
    return faults


def _find_missing_suit(round: Round) -> list[Fault]:
    """Return a fault for the shoe's first card without a suit, if a bonus or a side bet can depend on suits."""
    side_bets = [name for player in round.players for name, _ in player.side_bets]
    has_suited_bonus = not SUITED_BONUSES.isdisjoint(round.rules.bonuses)
    if has_suited_bonus or any(depends_on_suits(name, round.rules) for name in side_bets):
        for index, card in enumerate(round.shoe):
            if not card.suit:
                return [Fault(FaultKind.SHOE_WITHOUT_SUITS, ("shoe", index))]
    return []
