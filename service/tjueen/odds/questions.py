"""The questions that the odds are asked about a round, and the form of their answers.

They are plain values that need no NumPy, so they can be cached and sent to another process. An `ev` is an expected
net, in original bets.
"""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum, auto
from typing import NamedTuple

from tjueen.engine.play.counted import CountedHand
from tjueen.engine.play.position import Position
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.record.impossible import find_impossible
from tjueen.engine.record.round import Round
from tjueen.engine.remembered.unknown_cards import find_unknown_cards
from tjueen.engine.rulings.examination import evaluate_round
from tjueen.engine.table.cards import ANY_TEN, SUITS, TEN, TEN_RANKS, VALUES, Card, Cards, full_shoe
from tjueen.engine.table.moves import PLAYS, Action
from tjueen.engine.table.rules import STANDARD, Rules, keep_odds_rules
from tjueen.engine.wagers.side_bets import pay_insurance

MIN_UNSEEN = 20
DECIMALS = 12  # of every value in an answer


class Caveat(StrEnum):
    """A reason why a value is not exact. Answers list them as `approximations`."""

    SPLIT_STRATEGY = auto()
    SHARED_LOSS = auto()
    SHOE_MAY_RUN_OUT = auto()
    EVEN_MONEY_DECLINED = auto()
    DEALER_CHOOSES = auto()
    SUITS_IGNORED = auto()
    BANKROLL_IGNORED = auto()


class Unseen(NamedTuple):
    """How many cards are left in the shoe. A card seen without its suit is gone from `ranks`, but not from `suits`."""

    ranks: tuple[int, ...]  # in the order of VALUES
    suits: tuple[tuple[int, ...], ...]  # by rank, then in the order of SUITS
    tens_seen_as_x: int  # X is a ten-value card of unknown rank, so these are gone from neither

    def count_rank(self, card: Card) -> int:
        """Return how many unseen cards have the card's rank. An X is taken to match every ten-value card.

        Cards seen as X are taken from the ten-value ranks in proportion.
        """
        tens = sum(self.ranks[-len(TEN_RANKS) :])
        if card is ANY_TEN:
            return tens - self.tens_seen_as_x
        of_rank = self.ranks[list(VALUES).index(card.rank)]
        if card.value == TEN and tens:
            return round(of_rank * (1 - self.tens_seen_as_x / tens))
        return of_rank

    @property
    def by_value(self) -> tuple[int, ...]:
        """How many cards are left of each value, from aces to tens."""
        first_ten = -len(TEN_RANKS)
        tens = sum(self.ranks[first_ten:]) - self.tens_seen_as_x
        return (*self.ranks[:first_ten], tens)


class TableQuestion(NamedTuple):
    """What is a round worth under these rules, dealt from these cards?"""

    rules: Rules
    unseen: Unseen


class HandQuestion(NamedTuple):
    """What is each of these actions worth to this hand?"""

    rules: Rules
    unseen: Unseen
    upcard: Card
    hand: CountedHand
    actions: tuple[Action, ...]
    earlier_hands: list[CountedHand]  # those of the same box that are played before this one
    later_hands: list[CountedHand]  # and after it
    bets_left: float | None  # how many more bets the bankroll covers, if it is known
    after_peek: bool  # the choice is made knowing that the peek found no blackjack

    @property
    def hands_in_box(self) -> int:
        return len(self.earlier_hands) + 1 + len(self.later_hands)


class PlayValue(NamedTuple):
    action: Action
    ev: float
    caveats: tuple[Caveat, ...]


class HandOdds(NamedTuple):
    """The answer to a `HandQuestion`."""

    values: tuple[PlayValue, ...] = ()
    given_no_blackjack: bool = False  # the values take it that the dealer has none


class ChartPart(NamedTuple):
    """Names one block of rows in the strategy chart."""

    whose: str  # the hands that it is for: "any", "free" or a number of cards
    part: str  # "hard", "soft", "pairs" or "rescue"


ChartRows = dict[str, dict[str, list[Action]]]  # by total or pair card, then by upcard: the plays, best first


class TableOdds(NamedTuple):
    """The answer to a `TableQuestion`."""

    ev: float  # of one round, without even money
    even_money_gain: float  # what taking even money, where it is worth more, adds to that
    charts: dict[ChartPart, ChartRows]
    dealer: dict[str, dict[str, float]]  # by upcard, then by how the dealer ends: the chance
    side_bets: dict[str, float]  # by the name of each that is offered: its expected net per unit staked
    caveats: tuple[Caveat, ...]


class HandToAdvise(NamedTuple):
    """What there is to advise on in a round. The last three fields are None if no hand can act."""

    hole_card_given: bool  # the request has more of the dealer's cards than the upcard
    insurance_ev: float | None  # per unit insured, while insurance is on offer
    even_money: HandQuestion | None  # about a blackjack, while it is offered even money
    seat: int | None = None
    hand: int | None = None
    question: HandQuestion | None = None


def build_table_question(round: Round, seen: Cards = ()) -> TableQuestion:
    """Return the question about the round's table, with its cards and those `seen` gone from the shoe."""
    if faults := find_impossible(round, seen=seen):
        raise FaultyRound(faults)
    return TableQuestion(keep_odds_rules(round.rules), count_unseen(round, seen))


def find_hand_to_advise(round: Round, seen: Cards, player: int | None = None, hand: int | None = None) -> HandToAdvise:
    """Return the question about the first hand that can act, along with the open offers.

    The indexes `player` and `hand` narrow the search, if they are given. The dealer's hidden cards play no part.
    """
    if unknown_cards := list(find_unknown_cards(round, for_advice=True)):
        raise FaultyRound(unknown_cards)
    hole_card_given = len(round.dealer_cards) > 1
    round = round.as_players_see_it()
    position = evaluate_round(round, seen)
    unseen = count_unseen(round, seen)
    _check_indexes(position, player, hand)
    seats = range(len(position.boxes)) if player is None else [player]

    insurance_is_open = any(Action.INSURANCE in box.offers for box in position.boxes)
    insurance_value = insurance_ev(unseen) if insurance_is_open else None
    even_money = None
    for seat in seats:
        if Action.EVEN_MONEY in position.boxes[seat].offers:
            even_money = even_money_question(position, seat, unseen)
            break

    for seat in seats:
        for index, options in enumerate(position.boxes[seat].hands):
            if hand in (None, index) and options.status == "playing":
                question = hand_question(position, seat, index, unseen)
                return HandToAdvise(hole_card_given, insurance_value, even_money, seat, index, question)
    return HandToAdvise(hole_card_given, insurance_value, even_money)


def _check_indexes(position: Position, player: int | None, hand: int | None) -> None:
    """Raise `FaultyRound` if the round has no such player or hand. An index that is None stands for any."""
    if player is None and hand is None:
        return
    boxes = [box for seat, box in enumerate(position.boxes) if player in (None, seat)]
    hands_needed = 1 if hand is None else hand + 1
    if not any(len(box.hands) >= hands_needed for box in boxes):
        wrong_field = "hand" if hand is not None and boxes else "player"
        raise FaultyRound([Fault(FaultKind.NO_SUCH_HAND, (wrong_field,))])


def count_unseen(round: Round, seen: Cards) -> Unseen:
    """Return the full shoe less the cards on the table and those `seen`. Too small a rest is a fault."""
    left = Counter(full_shoe(round.rules.pack, round.rules.decks))  # has both ranks ("K") and cards ("KS") as keys
    for card in round.cards_on_table + seen:
        left[card.rank] -= 1
        if card.suit:
            left[card.text] -= 1
    suits_by_rank = []
    for rank in VALUES:
        suits_by_rank.append(tuple(left[rank + suit] for suit in SUITS))
    unseen = Unseen(
        ranks=tuple(left[rank] for rank in VALUES),
        suits=tuple(suits_by_rank),
        tens_seen_as_x=-left[ANY_TEN.rank],  # the full shoe has no X, so its count went below zero
    )
    cards_left = sum(unseen.by_value)
    if cards_left < MIN_UNSEEN:
        field = ("seen",) if seen else ("rules", "decks")
        raise FaultyRound([Fault(FaultKind.SHOE_TOO_SMALL, field, {"least": MIN_UNSEEN, "left": cards_left})])
    return unseen


def insurance_ev(unseen: Unseen) -> float:
    """Return the expected net per unit insured. Insurance wins if the hole card is a ten."""
    won = float(pay_insurance(Decimal(1), dealer_blackjack=True, rules=STANDARD).net)
    lost = float(pay_insurance(Decimal(1), dealer_blackjack=False, rules=STANDARD).net)
    tens = unseen.by_value[TEN - 1]
    return lost + (won - lost) * tens / sum(unseen.by_value)


def even_money_question(position: Position, seat: int, unseen: Unseen) -> HandQuestion:
    """Return the question that sets even money against what the seat's blackjack could do instead, before the peek."""
    question = hand_question(position, seat, 0, unseen)
    if_declined = question.actions or (Action.STAND,)
    return question._replace(actions=(Action.EVEN_MONEY, *if_declined), after_peek=False)


def hand_question(position: Position, seat: int, index: int, unseen: Unseen) -> HandQuestion:
    """Return the question about the legal plays of the seat's hand at this index."""
    examined = position.examined
    options = position.boxes[seat]
    box = examined.boxes[seat]
    hand = box.hands[index]
    if hand.doubled and box.player.bet is None:  # no telling how large a share of the bet the double was
        hand = replace(hand, double_stake=hand.bet)
    may_surrender_early = Action.SURRENDER in options.offers  # which is decided before the peek
    return HandQuestion(
        rules=keep_odds_rules(examined.round.rules),
        unseen=unseen,
        upcard=examined.dealer.cards[0],
        hand=hand,
        actions=tuple(action for action in options.hands[index].legal if action in PLAYS),
        earlier_hands=box.hands[:index],
        later_hands=box.hands[index + 1 :],
        bets_left=None if box.chips_left is None else float(box.chips_left / box.bet),
        after_peek=examined.dealer.peeked and not may_surrender_early,
    )


def gain_over_others(plays: tuple[PlayValue, ...], action: Action) -> float:
    """Return how much more the action is worth than the best of the other plays."""
    worth = {play.action: play.ev for play in plays}
    own_worth = worth.pop(action)
    return own_worth - max(worth.values())


def round_value(value: float) -> float:
    """Return the value as an answer gives it."""
    return round(value, DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0
