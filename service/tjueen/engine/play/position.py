"""Where a round stands: what each hand may do, and who is next."""

from decimal import Decimal
from typing import Literal, NamedTuple

from tjueen.engine.play import legality
from tjueen.engine.play.counted import Box, CountedHand, ExaminedRound
from tjueen.engine.record.faults import Path
from tjueen.engine.record.round import Hand, Round
from tjueen.engine.table.money import ZERO, max_insurance, round_down_to_chips
from tjueen.engine.table.moves import PLAYS, Action, Restriction
from tjueen.engine.table.rules import Rules

Status = Literal["needs_card", "playing", "finished"]
Step = Literal["deal", "offer", "act", "dealer_draw", "settle"]
Moves = dict[Action, Restriction | None]  # in the order that answers list them; None where the move is legal


class HandOptions(NamedTuple):
    hand: CountedHand
    status: Status
    moves: Moves
    costs: dict[Action, Decimal]  # of each legal move that adds a stake: the most that it may take

    @property
    def legal(self) -> list[Action]:
        return [action for action, why in self.moves.items() if why is None]


class BoxOptions(NamedTuple):
    hands: list[HandOptions]
    offers: list[Action]
    max_insurance: Decimal | None


class Next(NamedTuple):
    step: Step
    player: int | None = None
    hand: int | None = None


class Position(NamedTuple):
    examined: ExaminedRound
    boxes: list[BoxOptions]
    turn: Next | None  # None once the players are done

    @property
    def next(self) -> Next:
        return self.turn or Next("dealer_draw" if self.examined.dealer.owes_card else "settle")

    @property
    def dealer_action(self) -> Literal["wait", "draw", "stand"]:
        return "wait" if self.turn else "draw" if self.examined.dealer.owes_card else "stand"

    @property
    def next_card(self) -> Path | None:
        """Whose the next card is if nobody takes an offer or stands. The hole card waits for the dealer's turn."""
        round = self.examined.round
        held, seat = _least_dealt(round) or (2, 0)
        if held and not round.dealer_cards:
            return ("dealer",)
        if held < 2:
            return "players", seat, "hands", 0
        if unfinished := _first_unfinished(self.boxes):
            return "players", unfinished[0], "hands", unfinished[1]
        return ("dealer",) if self.examined.dealer.owes_card else None

    @property
    def actions(self) -> list[Action]:
        """What the player in turn may do now."""
        return [action for action in Action if not self.why_not(action)]

    def why_not(self, action: Action) -> Restriction | None:
        step, seat, index = self.next
        if seat is None or index is None:
            return Restriction.NOBODY_TO_ACT
        if step == "deal":
            return Restriction.NEEDS_CARD
        if action is Action.DECLINE:
            return None if step == "offer" else Restriction.NO_OFFER
        box = self.boxes[seat]
        waits = step == "offer" and action not in box.offers
        return box.hands[index].moves[action] or (Restriction.OFFERS_FIRST if waits else None)


def find_position(examined: ExaminedRound) -> Position:
    boxes = _options(examined)
    return Position(examined, boxes, _players_turn(examined, boxes))


def _least_dealt(round: Round) -> tuple[int, int] | None:
    """During the deal, the cards and the seat of the player who is next."""
    waiting = [
        (len(player.hands[0].cards), seat)
        for seat, player in enumerate(round.players)
        if len(player.hands) == 1 and not (player.has_dealt_cards or player.dead)
    ]
    return min(waiting, default=None)


def _first_unfinished(boxes: list[BoxOptions]) -> tuple[int, int] | None:
    hands = ((seat, index, hand) for seat, box in enumerate(boxes) for index, hand in enumerate(box.hands))
    return next(((seat, index) for seat, index, hand in hands if hand.status != "finished"), None)


def _players_turn(examined: ExaminedRound, boxes: list[BoxOptions]) -> Next | None:
    if short := _least_dealt(examined.round):
        return Next("deal", short[1], 0)
    for seat, box in enumerate(boxes):
        if box.offers:
            return Next("offer", seat, 0)
    if unfinished := _first_unfinished(boxes):
        seat, index = unfinished
        return Next("deal" if boxes[seat].hands[index].status == "needs_card" else "act", seat, index)
    return None


def _options(examined: ExaminedRound) -> list[BoxOptions]:
    rules = examined.round.rules
    play_has_begun = examined.dealer.has_played or any(
        box.player.played_after_peek(rules) or (box.player.hands[0].stood and not box.hands[0].blackjack)
        for box in examined.boxes
        if not box.player.dead
    )
    return [_box_options(box, examined, play_has_begun) for box in examined.boxes]


def _box_options(box: Box, examined: ExaminedRound, play_has_begun: bool) -> BoxOptions:
    rules, left = examined.round.rules, box.chips_left
    offers = _offers(box, examined.round, play_has_begun)
    most_insured = max_insurance(box.bet, rules)
    if left is not None:
        most_insured = min(most_insured, round_down_to_chips(left, rules))
    hands = []
    for recorded, hand in zip(box.player.hands, box.hands, strict=True):
        moves = _moves(recorded, hand, len(box.hands), examined)
        costs = _costs(moves, hand, left, rules)
        moves |= {
            action: Restriction.CANNOT_AFFORD for action, cost in costs.items() if left is not None and cost > left
        }
        if moves[Action.HIT] is Restriction.SPLIT_ACE and moves[Action.SPLIT]:
            moves[Action.STAND] = Restriction.SPLIT_ACE  # no choice is left
        # A rescue is no offer, and stays open when early surrender has closed.
        moves |= {
            action: why for action, why in offers.items() if not (hand.doubled and moves.get(action, True) is None)
        }
        status: Status = "needs_card" if hand.needs_card else "finished" if moves[Action.STAND] else "playing"
        costs[Action.INSURANCE] = most_insured
        hands.append(
            HandOptions(hand, status, moves, {action: cost for action, cost in costs.items() if not moves[action]})
        )
    open_offers = [action for action, why in offers.items() if why is None]
    insurable = Action.INSURANCE in open_offers and box.player.bet is not None
    return BoxOptions(hands, open_offers, most_insured if insurable else None)


def _costs(moves: Moves, hand: CountedHand, left: Decimal | None, rules: Rules) -> dict[Action, Decimal]:
    """What a double and a split would take of the player's own, where the rules allow them."""
    costs = {}
    if not moves[Action.DOUBLE]:
        most = hand.bet
        if rules.double_for_less and left is not None:
            most = min(most, max(round_down_to_chips(left, rules), rules.chip))
        costs[Action.DOUBLE] = ZERO if legality.is_free_double(hand.cards, rules) else most
    if not moves[Action.SPLIT]:
        costs[Action.SPLIT] = ZERO if legality.is_free_split(hand.cards[0], rules) else hand.bet
    return costs


def _moves(recorded: Hand, hand: CountedHand, hands: int, examined: ExaminedRound) -> Moves:
    rules, upcard, cards = examined.round.rules, examined.round.upcard, hand.cards
    finish = legality.why_not_hit(cards, hands, rules) if hand.total >= 21 and not hand.needs_card else None
    if hand.dead:
        closed: Restriction | None = Restriction.DEAD_HAND
    elif (
        examined.dealer.blackjack
        and examined.dealer.peeked
        and not (hand.needs_card or finish is Restriction.BLACKJACK)
    ):
        closed = Restriction.DEALER_BLACKJACK
    else:
        closed = finish or _closed_by_choice(recorded, hand, rules)
    if not closed and examined.dealer.has_played:
        closed = (None if hand.doubled else legality.why_not_stand(cards, hands, rules)) or Restriction.DEALER_HAS_DRAWN
    if hand.doubled and not closed:
        return dict.fromkeys(PLAYS, Restriction.DOUBLED) | {Action.STAND: None, Action.SURRENDER: None}
    return {
        Action.HIT: closed or legality.why_not_hit(cards, hands, rules),
        Action.STAND: closed or legality.why_not_stand(cards, hands, rules),
        Action.DOUBLE: closed or legality.why_not_double(cards, hands, rules),
        Action.SPLIT: closed or legality.why_not_split(cards, hands, rules),
        Action.SURRENDER: closed or legality.why_not_surrender(cards, hands, upcard, rules),
    }


def _closed_by_choice(recorded: Hand, hand: CountedHand, rules: Rules) -> Restriction | None:
    if hand.needs_card:
        return Restriction.NEEDS_CARD
    if hand.surrendered:
        return Restriction.SURRENDERED
    if hand.even_money:
        return Restriction.TOOK_EVEN_MONEY
    if hand.doubled and legality.why_not_rescue(hand.total, len(hand.cards), rules):
        return Restriction.DOUBLED
    return Restriction.STOOD if recorded.stood else None


def _offers(box: Box, round: Round, play_has_begun: bool) -> Moves:
    """What comes before the peek. Early surrender is among it only under a peeked upcard."""
    rules, upcard, player = round.rules, round.upcard, box.player
    first, hands = player.hands[0], len(player.hands)
    closed = None
    if player.dead:
        closed = Restriction.DEAD_HAND
    elif not player.has_dealt_cards:
        closed = Restriction.NEEDS_CARD
    elif first.surrendered:
        closed = Restriction.SURRENDERED
    elif player.declined:
        closed = Restriction.OFFER_ANSWERED
    elif play_has_begun or first.stood:
        closed = Restriction.OFFER_CLOSED
    answered = Restriction.OFFER_ANSWERED if player.insurance is not None or player.even_money else None
    too_small = None if max_insurance(box.bet, rules) else Restriction.BET_TOO_SMALL
    too_poor = Restriction.CANNOT_AFFORD if box.chips_left is not None and box.chips_left < rules.chip else None
    offers: Moves = {}
    if rules.surrender == "early" and legality.peeks_under(upcard, rules):
        offers[Action.SURRENDER] = legality.why_not_surrender(first.cards, hands, upcard, rules) or closed
    offers[Action.INSURANCE] = legality.why_not_insurance(upcard, rules) or answered or closed or too_small or too_poor
    offers[Action.EVEN_MONEY] = legality.why_not_even_money(first.cards, hands, upcard, rules) or answered or closed
    return offers
