"""Where an examined round stands: what each hand may do, and who is next. /evaluate, /play and /advise all use it."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from tjueen.engine.play import legality
from tjueen.engine.play.counted import Box, CountedHand, ExaminedRound
from tjueen.engine.record.faults import Path
from tjueen.engine.record.round import Hand, Player, Round
from tjueen.engine.table.money import ZERO, max_insurance, round_down_to_chips
from tjueen.engine.table.moves import PLAYS, Action, Restriction
from tjueen.engine.table.rules import Rules

Status = Literal["needs_card", "playing", "finished"]
Step = Literal["deal", "offer", "act", "dealer_draw", "settle"]
DealerAction = Literal["wait", "draw", "stand"]
# For each action, why it is not allowed, or None if it is. Answers list them in this order.
Moves = dict[Action, Restriction | None]


class HandOptions(NamedTuple):
    """What one hand may do when its turn comes."""

    hand: CountedHand
    status: Status
    moves: Moves
    costs: dict[Action, Decimal]  # the largest stake for each legal action that adds one

    @property
    def legal(self) -> list[Action]:
        return [action for action, why in self.moves.items() if why is None]


class BoxOptions(NamedTuple):
    """What one player may do."""

    hands: list[HandOptions]
    offers: list[Action]  # those that are open
    max_insurance: Decimal | None


class Next(NamedTuple):
    """The next step of the round, and the seat and hand that it is for."""

    step: Step
    player: int | None = None
    hand: int | None = None


@dataclass(slots=True)
class Position:
    """An examined round, with whose turn it is and the options of each player."""

    examined: ExaminedRound
    turn: Next | None  # None once the players are done
    _boxes: list[BoxOptions] | None = None

    @property
    def boxes(self) -> list[BoxOptions]:
        """Each player's options. At the end of a game few callers want them, so they are found when asked for."""
        if self._boxes is None:
            self._boxes = _all_options(self.examined)
        return self._boxes

    @property
    def next(self) -> Next:
        return self.turn or Next("dealer_draw" if self.examined.dealer.owes_card else "settle")

    @property
    def dealer_action(self) -> DealerAction:
        if self.turn:
            return "wait"
        return "draw" if self.examined.dealer.owes_card else "stand"

    @property
    def next_card(self) -> Path | None:
        """The path of the hand or dealer that gets the next card, if nobody stands or takes an offer.

        The hole card counts as drawn in the dealer's turn.
        """
        round = self.examined.round
        seat = _next_seat_to_deal(round)
        all_have_a_card = seat is None or bool(round.players[seat].hands[0].cards)
        if all_have_a_card and not round.dealer_cards:
            return ("dealer",)
        if seat is not None:
            return "players", seat, "hands", 0
        if unfinished := _first_unfinished(self.boxes):
            return "players", unfinished.player or 0, "hands", unfinished.hand or 0
        # During an offer the hole card is face down, whether or not the record has it.
        if self.next.step == "offer" or self.examined.dealer.owes_card:
            return ("dealer",)
        return None

    @property
    def actions(self) -> list[Action]:
        """What the player in turn may do now."""
        return [action for action in Action if not self.why_not(action)]

    def why_not(self, action: Action) -> Restriction | None:
        """Return why the player in turn may not take this action now, or None if they may."""
        step, seat, index = self.next
        if seat is None or index is None:
            return Restriction.NOBODY_TO_ACT
        if step == "deal":
            return Restriction.NEEDS_CARD
        if action is Action.DECLINE:
            return None if step == "offer" else Restriction.NO_OFFER
        box = self.boxes[seat]
        if why := box.hands[index].moves[action]:
            return why
        if step == "offer" and action not in box.offers:
            return Restriction.OFFERS_FIRST
        return None


def find_position(examined: ExaminedRound) -> Position:
    boxes = _all_options(examined)
    return Position(examined, _players_turn(examined, boxes), boxes)


def _next_seat_to_deal(round: Round) -> int | None:
    """Return the seat that gets the next of the first two cards, or None if everyone has both."""
    for held in (0, 1):
        for seat, player in enumerate(round.players):
            if len(player.hands) == 1 and len(player.hands[0].cards) == held and not player.dead:
                return seat
    return None


def _first_unfinished(boxes: list[BoxOptions]) -> Next | None:
    """Return the step for the first hand that is not finished."""
    for seat, box in enumerate(boxes):
        for index, hand in enumerate(box.hands):
            if hand.status == "needs_card":
                return Next("deal", seat, index)
            if hand.status == "playing":
                return Next("act", seat, index)
    return None


def _players_turn(examined: ExaminedRound, boxes: list[BoxOptions]) -> Next | None:
    """Return the next step that is a player's, or None if all the players are done."""
    seat = _next_seat_to_deal(examined.round)
    if seat is not None:
        return Next("deal", seat, 0)
    for seat, box in enumerate(boxes):
        if box.offers:
            return Next("offer", seat, 0)
    return _first_unfinished(boxes)


def _all_options(examined: ExaminedRound) -> list[BoxOptions]:
    """Return each box's options. The offers close for everyone as soon as anyone has played.

    The peek comes after the deal and the offers. Until then, no option may give the hole card away.
    """
    round, dealer = examined.round, examined.dealer
    play_has_begun = dealer.has_played or any(_has_played(box, round.rules) for box in examined.boxes)
    offers = [_offers(box, round, play_has_begun) for box in examined.boxes]
    ended_by_peek = dealer.blackjack and dealer.peeked and (play_has_begun or _is_time_to_peek(round, offers))
    return [_box_options(box, offers[seat], examined, ended_by_peek) for seat, box in enumerate(examined.boxes)]


def _has_played(box: Box, rules: Rules) -> bool:
    """Return whether the player has made a play that comes only after the offers and the peek."""
    if box.player.dead:
        return False
    chose_to_stand = box.player.hands[0].stood and not box.hands[0].blackjack
    return chose_to_stand or box.player.played_after_peek(rules)


def _is_time_to_peek(round: Round, offers: list[Moves]) -> bool:
    """Return whether everyone has been dealt two cards, and no offer is open. `offers` are by seat."""
    an_offer_is_open = any(None in moves.values() for moves in offers)
    return _next_seat_to_deal(round) is None and not an_offer_is_open


def _box_options(box: Box, offers: Moves, examined: ExaminedRound, ended_by_peek: bool) -> BoxOptions:
    """Return what each hand of the box may do and at what cost, and which of the `offers` are open."""
    rules = examined.round.rules
    most_insured = max_insurance(box.bet, rules)
    if box.chips_left is not None:
        most_insured = min(most_insured, round_down_to_chips(box.chips_left, rules))
    hands = []
    for recorded, hand in zip(box.player.hands, box.hands, strict=True):
        plays = _plays(recorded, hand, len(box.hands), examined, ended_by_peek)
        costs = _costs(plays, hand, box.chips_left, rules)
        _bar_what_costs_too_much(plays, costs, box.chips_left)
        moves = plays | offers
        if hand.doubled and plays[Action.SURRENDER] is None:  # a rescue is no offer, so it does not close with them
            moves[Action.SURRENDER] = None
        costs[Action.INSURANCE] = most_insured
        legal_costs = {action: cost for action, cost in costs.items() if moves[action] is None}
        hands.append(HandOptions(hand, _status(hand, moves), moves, legal_costs))
    open_offers = [action for action, why in offers.items() if why is None]
    insurable = Action.INSURANCE in open_offers and box.player.bet is not None
    return BoxOptions(hands, open_offers, most_insured if insurable else None)


def _bar_what_costs_too_much(plays: Moves, costs: dict[Action, Decimal], chips_left: Decimal | None) -> None:
    """Mark in `plays` those that the player's chips do not cover."""
    for action, cost in costs.items():
        if chips_left is not None and cost > chips_left:
            plays[action] = Restriction.CANNOT_AFFORD
    if plays[Action.HIT] is Restriction.SPLIT_ACE and plays[Action.SPLIT] is not None:
        plays[Action.STAND] = Restriction.SPLIT_ACE  # splitting again was its only choice


def _status(hand: CountedHand, moves: Moves) -> Status:
    if hand.needs_card:
        return "needs_card"
    return "playing" if moves[Action.STAND] is None else "finished"


def _costs(moves: Moves, hand: CountedHand, left: Decimal | None, rules: Rules) -> dict[Action, Decimal]:
    """Return what a double and a split would cost the player, where they are allowed. `left` is the player's chips."""
    costs = {}
    if moves[Action.DOUBLE] is None:
        most = hand.bet
        if rules.double_for_less and left is not None:
            most = min(most, max(round_down_to_chips(left, rules), rules.chip))
        costs[Action.DOUBLE] = ZERO if legality.is_free_double(hand.cards, rules) else most
    if moves[Action.SPLIT] is None:
        costs[Action.SPLIT] = ZERO if legality.is_free_split(hand.cards[0], rules) else hand.bet
    return costs


def _plays(recorded: Hand, hand: CountedHand, hands: int, examined: ExaminedRound, ended_by_peek: bool) -> Moves:
    """Return why the hand may not hit, stand, double, split or surrender, with None for each that it may."""
    rules, upcard, cards = examined.round.rules, examined.round.upcard, hand.cards
    why_closed = _why_finished(recorded, hand, hands, examined, ended_by_peek)
    if hand.doubled and not why_closed:  # all that is left is whether to rescue it
        return dict.fromkeys(PLAYS, Restriction.DOUBLED) | {Action.STAND: None, Action.SURRENDER: None}
    return {
        Action.HIT: why_closed or legality.why_not_hit(cards, hands, rules),
        Action.STAND: why_closed or legality.why_not_stand(cards, hands, rules),
        Action.DOUBLE: why_closed or legality.why_not_double(cards, hands, rules),
        Action.SPLIT: why_closed or legality.why_not_split(cards, hands, rules),
        Action.SURRENDER: why_closed or legality.why_not_surrender(cards, hands, upcard, rules),
    }


def _why_finished(
    recorded: Hand, hand: CountedHand, hands: int, examined: ExaminedRound, ended_by_peek: bool
) -> Restriction | None:
    """Return the reason, if there is one, that rules out all five plays at once."""
    rules = examined.round.rules
    if hand.dead:
        return Restriction.DEAD_HAND
    if hand.needs_card:
        return Restriction.NEEDS_CARD
    by_total = legality.why_not_hit(hand.cards, hands, rules) if hand.total >= 21 else None
    if ended_by_peek and by_total is not Restriction.BLACKJACK:  # a player's own blackjack is the better reason
        return Restriction.DEALER_BLACKJACK
    why = by_total or _why_finished_by_choice(recorded, hand, rules)
    if why or not examined.dealer.has_played:
        return why
    # The dealer's turn has begun. That is the reason, unless the hand's own cards had left it no choice.
    if hand.doubled:
        return Restriction.DEALER_HAS_DRAWN
    return legality.why_not_stand(hand.cards, hands, rules) or Restriction.DEALER_HAS_DRAWN


def _why_finished_by_choice(recorded: Hand, hand: CountedHand, rules: Rules) -> Restriction | None:
    if hand.surrendered:
        return Restriction.SURRENDERED
    if hand.even_money:
        return Restriction.TOOK_EVEN_MONEY
    if hand.doubled and legality.why_not_rescue(hand.total, len(hand.cards), rules):
        return Restriction.DOUBLED
    return Restriction.STOOD if recorded.stood else None


def _offers(box: Box, round: Round, play_has_begun: bool) -> Moves:
    """Return why the player may not take each offer, with None for each that is open.

    The offers come before the peek. So early surrender is one only under an upcard that the dealer peeks under.
    """
    rules, upcard, player = round.rules, round.upcard, box.player
    cards = player.hands[0].cards
    hands = len(player.hands)
    offers: Moves = {}
    why_closed = _why_offers_are_closed(player, play_has_begun)
    if rules.surrender == "early" and legality.peeks_under(upcard, rules):
        offers[Action.SURRENDER] = legality.why_not_surrender(cards, hands, upcard, rules) or why_closed
    if player.insurance is not None or player.even_money:  # that closes both of those, but not early surrender
        why_closed = Restriction.OFFER_ANSWERED
    offers[Action.INSURANCE] = legality.why_not_insurance(upcard, rules) or why_closed or _why_no_stake(box, rules)
    offers[Action.EVEN_MONEY] = legality.why_not_even_money(cards, hands, upcard, rules) or why_closed
    return offers


def _why_offers_are_closed(player: Player, play_has_begun: bool) -> Restriction | None:
    if player.dead:
        return Restriction.DEAD_HAND
    if not player.has_dealt_cards:
        return Restriction.NEEDS_CARD
    if player.hands[0].surrendered:
        return Restriction.SURRENDERED
    if player.declined:
        return Restriction.OFFER_ANSWERED
    if play_has_begun or player.hands[0].stood:
        return Restriction.OFFER_CLOSED
    return None


def _why_no_stake(box: Box, rules: Rules) -> Restriction | None:
    """Return why the player cannot put even one chip on insurance."""
    if not max_insurance(box.bet, rules):
        return Restriction.BET_TOO_SMALL
    if box.chips_left is not None and box.chips_left < rules.chip:
        return Restriction.CANNOT_AFFORD
    return None
