"""Runs a game: deals from the caller's shoe, and applies one action at a time. `rulings.turn` drives it for /play."""

from dataclasses import replace
from decimal import Decimal

from tjueen.engine.play.counted import Box, ExaminedRound
from tjueen.engine.play.dealer import play_out
from tjueen.engine.play.examination import (
    check_bankrolls,
    examine_boxes,
    examine_dealer,
    findings_to_refuse,
    refuse_impossible,
    refuse_irregular,
)
from tjueen.engine.play.irregularities import examine_box
from tjueen.engine.play.position import Position, find_position
from tjueen.engine.record.candidates import possible_dealt_cards
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.record.impossible import check_copies, check_stake, find_unknown_cards
from tjueen.engine.record.round import Hand, Player, Round
from tjueen.engine.table.cards import Cards
from tjueen.engine.table.moves import Action
from tjueen.engine.wagers.bonuses import SUITED_BONUSES
from tjueen.engine.wagers.side_bets import depends_on_suits


def _needs_suits(round: Round) -> bool:
    """Return whether a bonus or a side bet in this round can depend on suits."""
    side_bets = (name for player in round.players for name, _ in player.side_bets)
    return not SUITED_BONUSES.isdisjoint(round.rules.bonuses) or any(
        depends_on_suits(name, round.rules) for name in side_bets
    )


class Game:
    """A round in play. It raises `FaultyRound` if the round is irregular, or has cards that are not known."""

    def __init__(self, round: Round) -> None:
        if unknown := list(find_unknown_cards(round, takes_x=False)):
            raise FaultyRound(unknown)
        self.round = self.first_round = round
        self.boxes: list[Box] = examine_boxes(round)
        refuse_irregular(refuse_impossible(self.examine(round)), in_play=True)
        if empty := [
            Fault(FaultKind.SPLIT_WITHOUT_CARD, ("players", seat, "hands", index, "cards"))
            for seat, player in enumerate(round.players)
            for index, hand in enumerate(player.hands)
            if len(player.hands) > 1 and not hand.cards
        ]:
            raise FaultyRound(empty)
        if _needs_suits(round):
            for place, card in enumerate(round.shoe):
                if not card.suit:
                    raise FaultyRound([Fault(FaultKind.SHOE_WITHOUT_SUITS, ("shoe", place))])

    def examine(self, round: Round) -> ExaminedRound:
        """Examine the round without its shoe. Only the boxes that have changed are examined again."""
        for seat, player in enumerate(round.players):
            if self.boxes[seat].player is not player:
                self.boxes[seat] = examine_box(round, seat)
        return examine_dealer(replace(round, shoe=()), self.boxes)

    def visible_position(self) -> Position:
        """Return the position as the players see it: without the hole card, until a peek or the dealer shows it."""
        round = self.round
        examined = self.examine(round)
        refuse_irregular(examined, in_play=True)
        if len(round.dealer_cards) == 2:
            hidden = find_position(self.examine(round.as_players_see_it()))
            before_peek = hidden.next.step == "offer" or not all(player.has_dealt_cards for player in round.players)
            if before_peek or (
                hidden.dealer_action == "wait" and not (examined.dealer.blackjack and examined.dealer.peeked)
            ):
                return hidden
        return find_position(examined)

    def deal(self) -> Position:
        """Deal until someone has to decide, the round is over, or the shoe is empty."""
        self.deal_first_cards()
        while True:
            self.check_dealt_cards()
            position = self.visible_position()
            step, seat, index = position.next
            if not self.round.shoe or step not in ("deal", "dealer_draw"):
                return position
            if seat is None or index is None:
                examined = position.examined
                self.deal_to_dealer(len(play_out(examined.dealer, examined.boxes, self.round).drawn))
            else:
                self.deal_to_hand(seat, index)

    def deal_first_cards(self) -> None:
        """Deal what is missing of a card to each player, the upcard, a second card each, and the hole card."""
        upcard = self.round.upcard
        for held in (0, 1):
            for seat, player in enumerate(self.round.players):
                if len(player.hands) == 1 and len(player.hands[0].cards) == held:
                    self.deal_to_hand(seat, 0)
            takes_card = held == 0 or self.round.rules.dealer_peeks != "never"
            if self.round.shoe and takes_card and len(self.round.dealer_cards) == held:
                self.deal_to_dealer(1)
        if self.round.upcard is not upcard:  # what a box may do depends on it
            self.boxes = examine_boxes(self.round)

    def take_from_shoe(self, cards: int) -> Cards:
        shoe = self.round.shoe
        self.round = replace(self.round, shoe=shoe[cards:])
        return shoe[:cards]

    def deal_to_hand(self, seat: int, index: int) -> None:
        """Deal the top card to a hand, if the shoe has one."""
        hand = self.round.players[seat].hands[index]
        self.replace_hand(seat, index, replace(hand, cards=hand.cards + self.take_from_shoe(1)))

    def deal_to_dealer(self, cards: int) -> None:
        drawn = self.take_from_shoe(cards)
        self.round = self.round.with_dealer_cards(self.round.dealer_cards + drawn)

    def check_dealt_cards(self) -> None:
        """Raise `FaultyRound` if the cards dealt so far make more copies of a card than the decks hold."""
        dealt = self.first_round.shoe[: len(self.first_round.shoe) - len(self.round.shoe)]
        if dealt and (too_many := next(check_copies(self.first_round, dealt), None)):
            raise FaultyRound([too_many])

    def act(self, action: Action, amount: Decimal | None, position: Position) -> None:
        """Apply an action for the hand in turn at `position`, and deal the card that it takes."""
        _, seat, index = position.next
        if action not in position.actions or seat is None or index is None:
            facts = {"action": action, "legal": position.actions}
            raise FaultyRound([Fault(FaultKind.ILLEGAL_ACTION, ("action",), facts, position.why_not(action))])
        player = self.round.players[seat]
        hand = player.hands[index]
        match action:
            case Action.HIT:
                if not self.round.shoe:  # a record has no way to say that a hit is waiting for its card
                    raise FaultyRound([Fault(FaultKind.SHOE_EMPTY, ("shoe",))])
            case Action.STAND:
                self.replace_hand(seat, index, replace(hand, stood=True))
            case Action.DOUBLE:
                if amount == 0:
                    raise FaultyRound([Fault(FaultKind.DOUBLE_OF_NOTHING, ("amount",))])
                most = position.boxes[seat].hands[index].costs[action]
                # The record leaves the stake out where it is the whole bet.
                stake = most if amount is None and 0 < most < self.boxes[seat].bet else amount
                held = len(hand.cards) if len(hand.cards) > 2 else None
                self.replace_hand(seat, index, replace(hand, doubled=True, double_amount=stake, cards_at_double=held))
            case Action.SPLIT:
                if len(player.hands) <= 2:  # after a resplit, the hands no longer show the dealt cards
                    self.replace_player(seat, replace(player, dealt=possible_dealt_cards(self.round, seat)[0].cards))
                self.replace_hand(seat, index, Hand(hand.cards[:1]), Hand(hand.cards[1:]))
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

    def check_amount(self, amount: Decimal, seat: int) -> None:
        """Raise `FaultyRound` if the stake just made is not allowed. The round was sound before it."""
        if faults := check_stake(amount, self.round.rules, "amount"):
            raise FaultyRound(faults)
        examined = self.examine(self.round)
        if faults := findings_to_refuse(examined, in_play=True) or check_bankrolls(examined):
            raise FaultyRound(fault._replace(path=("amount",), facts={**fault.facts, "seat": seat}) for fault in faults)

    def replace_hand(self, seat: int, index: int, *hands: Hand) -> None:
        """Put one hand, or the two from a split, in the place of the hand at `index`."""
        player = self.round.players[seat]
        self.replace_player(seat, replace(player, hands=(*player.hands[:index], *hands, *player.hands[index + 1 :])))

    def replace_player(self, seat: int, player: Player) -> None:
        players = self.round.players
        self.round = replace(self.round, players=(*players[:seat], player, *players[seat + 1 :]))
