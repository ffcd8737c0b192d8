"""Running a game: dealing from the caller's shoe, and applying one action at a time."""

from decimal import Decimal
from typing import NamedTuple

from tjueen.engine.evaluation import Position, evaluate
from tjueen.engine.faults import Fault, FaultyRound, Flaw
from tjueen.engine.impossible import check_stake, impossibilities
from tjueen.engine.irregularities import examine
from tjueen.engine.legality import Action, Why, peeked
from tjueen.engine.round import Hand, Player, Round
from tjueen.engine.settlement import Settled, settle


class Played(NamedTuple):
    round: Round
    position: Position  # as the players may see it
    actions: list[Action]
    settled: Settled | None


def play(round: Round, action: Action | None = None, amount: Decimal | None = None) -> Played:
    evaluate(round._replace(shoe=()))  # refuses a faulty record while its faults still point into it
    if empty := [
        Fault(Flaw.SPLIT_WITHOUT_CARD, ("players", seat, "hands", index, "cards"))
        for seat, player in enumerate(round.players)
        for index, hand in enumerate(player.hands)
        if len(player.hands) > 1 and not hand.cards
    ]:
        raise FaultyRound(empty)
    if amount is not None and action not in (Action.INSURANCE, Action.DOUBLE):
        raise FaultyRound([Fault(Flaw.AMOUNT_WITHOUT_STAKE, ("amount",))])
    game = _Game(round)
    position = game.deal()
    if action:
        game.act(action, amount, position)
        position = game.deal()
    settled = settle(game.round) if position.next.step == "settle" else None
    return Played(game.round, position, _actions(position), settled)


def _actions(position: Position) -> list[Action]:
    step, seat, index = position.next
    if seat is None or index is None or step == "deal":
        return []
    box = position.boxes[seat]
    return [*box.offers, Action.DECLINE] if step == "offer" else box.hands[index].legal


def _why_not(action: Action, position: Position) -> Why:
    step, seat, index = position.next
    if seat is None or index is None:
        return Why.NOBODY_TO_ACT
    if step == "deal":
        return Why.NEEDS_CARD
    if action is Action.DECLINE:
        return Why.NO_OFFER
    return position.boxes[seat].hands[index].moves[action] or Why.OFFERS_FIRST


def _visible(round: Round) -> Position:
    """The position with the hole card face down, until the peek or the dealer's turn shows it."""
    dealer = round.dealer_cards
    if len(dealer) <= 2:
        hidden = evaluate(round.as_players_see_it())
        before_peek = hidden.next.step == "offer" or not all(player.dealt_in for player in round.players)
        ended_by_peek = peeked(round.upcard, round.rules) and examine(round._replace(shoe=())).dealer.blackjack
        if before_peek or (hidden.dealer_action == "wait" and not ended_by_peek):
            return hidden
    return evaluate(round._replace(shoe=()))


class _Game:
    """A round that cards are dealt into."""

    def __init__(self, round: Round) -> None:
        self.round = round
        self.dealt = 0

    def deal(self) -> Position:
        """Deal until someone has to decide, the round is over, or the shoe is empty."""
        self.open_round()
        while True:
            position = _visible(self.round)
            step, seat, index = position.next
            if not self.round.shoe or step not in ("deal", "dealer_draw"):
                return position
            self.give(seat, index or 0)

    def open_round(self) -> None:
        """A card to each player, the upcard, a second card each, and the hole card."""
        for held in (0, 1):
            for seat, player in enumerate(self.round.players):
                if self.round.shoe and len(player.hands) == 1 and len(player.hands[0].cards) == held:
                    self.give(seat)
            takes_card = held == 0 or self.round.rules.dealer_peeks != "never"
            if self.round.shoe and takes_card and len(self.round.dealer_cards) == held:
                self.give(None)

    def give(self, seat: int | None, index: int = 0) -> None:
        """The top card to a player's hand, or to the dealer."""
        round, card = self.round, self.round.shoe[0]
        if faults := impossibilities(round, drawn=(card,)):
            raise FaultyRound(fault._replace(path=("shoe", self.dealt)) for fault in faults)
        self.round = round._replace(shoe=round.shoe[1:])
        self.dealt += 1
        if seat is None:
            self.round = self.round.with_dealer_cards((*round.dealer_cards, card))
        else:
            hand = round.players[seat].hands[index]
            self.put_hands(seat, index, hand._replace(cards=(*hand.cards, card)))

    def act(self, action: Action, amount: Decimal | None, position: Position) -> None:
        legal = _actions(position)
        _, seat, index = position.next
        if action not in legal or seat is None or index is None:
            cards = () if seat is None or index is None else position.boxes[seat].hands[index].hand.cards
            facts = {"action": action, "legal": legal, "cards": cards}
            raise FaultyRound([Fault(Flaw.ILLEGAL_ACTION, ("action",), facts, _why_not(action, position))])
        player = self.round.players[seat]
        hand = player.hands[index]
        match action:
            case Action.HIT:
                if not self.round.shoe:  # a record has no way to say that a hit is waiting for its card
                    raise FaultyRound([Fault(Flaw.SHOE_EMPTY, ("shoe",))])
                self.give(seat, index)
            case Action.STAND:
                self.put_hands(seat, index, hand._replace(stood=True))
            case Action.DOUBLE:
                if amount == 0:
                    raise FaultyRound([Fault(Flaw.DOUBLE_OF_NOTHING, ("amount",))])
                held = len(hand.cards) if len(hand.cards) > 2 else None
                self.put_hands(seat, index, hand._replace(doubled=True, double_amount=amount, cards_at_double=held))
            case Action.SPLIT:
                self.put_hands(seat, index, Hand(hand.cards[:1]), Hand(hand.cards[1:]))
            case Action.SURRENDER:
                self.put_hands(seat, index, hand._replace(surrendered=True))
            case Action.INSURANCE:
                stake = position.boxes[seat].max_insurance if amount is None else amount
                self.put_player(seat, player._replace(insurance=stake))
            case Action.EVEN_MONEY:
                self.put_player(seat, player._replace(even_money=True))
            case Action.DECLINE:
                self.put_player(seat, player._replace(declined=True))
        if amount is not None:
            self.check_amount(amount, seat)

    def check_amount(self, amount: Decimal, seat: int) -> None:
        """The record was sound before this stake, so whatever is wrong with it now is the amount's fault."""
        if faults := check_stake(amount, self.round.rules, "amount"):
            raise FaultyRound(faults)
        try:
            evaluate(self.round._replace(shoe=()))
        except FaultyRound as refusal:
            raise FaultyRound(
                fault._replace(path=("amount",), facts={**fault.facts, "seat": seat}) for fault in refusal.faults
            ) from None

    def put_hands(self, seat: int, index: int, *hands: Hand) -> None:
        player = self.round.players[seat]
        self.put_player(seat, player._replace(hands=(*player.hands[:index], *hands, *player.hands[index + 1 :])))

    def put_player(self, seat: int, player: Player) -> None:
        players = self.round.players
        self.round = self.round._replace(players=(*players[:seat], player, *players[seat + 1 :]))
