"""What the odds are asked and what they answer, as plain values that can cross to another process."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum, auto
from typing import NamedTuple

from tjueen.engine.play.counted import CountedHand
from tjueen.engine.play.position import Position
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.record.impossible import find_impossible, find_unknown_cards
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.evaluation import evaluate
from tjueen.engine.table.cards import ACE, ANY_TEN, SUITS, TEN, TEN_RANKS, VALUES, Card, Cards
from tjueen.engine.table.moves import PLAYS, Action
from tjueen.engine.table.pack import full_shoe
from tjueen.engine.table.rules import STANDARD, Rules, keep_odds_rules
from tjueen.engine.wagers.insurance import pay_insurance

MIN_UNSEEN = 20


class Caveat(StrEnum):
    SPLIT_STRATEGY = auto()
    SHARED_LOSS = auto()
    SHOE_MAY_RUN_OUT = auto()
    EVEN_MONEY_DECLINED = auto()
    DEALER_CHOOSES = auto()
    SUITS_IGNORED = auto()
    BANKROLL_IGNORED = auto()


class Unseen(NamedTuple):
    """What is left in the shoe. A card that was seen without its suit is gone from `ranks`, but not from `suits`."""

    ranks: tuple[int, ...]  # in the order of VALUES
    suits: tuple[tuple[int, ...], ...]  # by rank, then in the order of SUITS
    some_tens: int  # seen as X, and so not gone from `ranks`

    def pairing(self, card: Card) -> int:
        """How many would pair with the card by rank. Where an X leaves that open, as many as on average."""
        tens = sum(self.ranks[-len(TEN_RANKS) :])
        if card is ANY_TEN:
            return tens - self.some_tens
        of_rank = self.ranks[list(VALUES).index(card.rank)]
        return round(of_rank * (1 - self.some_tens / tens)) if card.value == TEN and tens else of_rank

    @property
    def by_value(self) -> tuple[int, ...]:
        """Aces first."""
        pairs = list(zip(VALUES.values(), self.ranks, strict=True))
        *others, tens = (sum(left for value, left in pairs if value == wanted) for wanted in range(ACE, TEN + 1))
        return *others, tens - self.some_tens


class TableQuestion(NamedTuple):
    rules: Rules
    unseen: Unseen


class HandQuestion(NamedTuple):
    rules: Rules
    unseen: Unseen
    upcard: Card
    hand: CountedHand
    actions: tuple[Action, ...]
    earlier: list[CountedHand]  # the player's other hands
    later: list[CountedHand]
    bets_left: float | None  # of the bankroll
    after_peek: bool


class PlayValue(NamedTuple):
    action: Action
    ev: float
    caveats: tuple[Caveat, ...]


class HandOdds(NamedTuple):
    values: tuple[PlayValue, ...] = ()
    given_no_blackjack: bool = False


Rows = dict[str, dict[str, list[Action]]]  # by total or pair card, then upcard


class TableOdds(NamedTuple):
    ev: float
    even_money_gain: float
    charts: dict[
        tuple[str, str], Rows
    ]  # by whose hands (`any`, `free` or a number of cards), and `hard`, `soft` or `pairs`
    dealer: dict[str, dict[str, float]]
    side_bets: dict[str, float]  # the value of each that is offered
    caveats: tuple[Caveat, ...]


class HandToAdvise(NamedTuple):
    insurance_ev: float | None
    even_money: HandQuestion | None  # about a blackjack that is offered it
    seat: int | None = None
    hand: int | None = None
    question: HandQuestion | None = None


def _unseen(round: Round, seen: Cards) -> Unseen:
    left = Counter(full_shoe(round.rules.pack, round.rules.decks))
    left.subtract(name for card in round.cards_on_table + seen for name in {card.rank, card.text})
    suits = tuple(tuple(left[rank + suit] for suit in SUITS) for rank in VALUES)
    unseen = Unseen(tuple(left[rank] for rank in VALUES), suits, -left[ANY_TEN.rank])
    if sum(unseen.by_value) < MIN_UNSEEN:
        facts = {"least": MIN_UNSEEN, "left": sum(unseen.by_value)}
        raise FaultyRound([Fault(FaultKind.SHOE_TOO_SMALL, ("seen",) if seen else ("rules", "decks"), facts)])
    return unseen


def table_question(round: Round, seen: Cards = ()) -> TableQuestion:
    if faults := find_impossible(round, seen=seen):
        raise FaultyRound(faults)
    return TableQuestion(keep_odds_rules(round.rules), _unseen(round, seen))


def hand_to_advise(round: Round, seen: Cards, player: int | None = None, hand: int | None = None) -> HandToAdvise:
    """The first hand that can act, among those of `player` and at the place `hand`, if these are given."""
    if vague := list(find_unknown_cards(round, takes_x=True)):
        raise FaultyRound(vague)
    round = round.as_players_see_it()
    position = evaluate(round, seen)
    unseen = _unseen(round, seen)
    boxes = {seat: box for seat, box in enumerate(position.boxes) if player in (None, seat)}
    hands = [(seat, index) for seat, box in boxes.items() for index in range(len(box.hands)) if hand in (None, index)]
    if not hands and (player, hand) != (None, None):
        raise FaultyRound([Fault(FaultKind.NO_SUCH_HAND, ("hand" if hand is not None and boxes else "player",))])

    insurance_ev = None
    if any(Action.INSURANCE in box.offers for box in position.boxes):
        won, lost = (float(pay_insurance(Decimal(1), blackjack, STANDARD).net) for blackjack in (True, False))
        insurance_ev = lost + (won - lost) * unseen.by_value[-1] / sum(unseen.by_value)
    even_money = None
    if offered := [seat for seat, box in boxes.items() if Action.EVEN_MONEY in box.offers]:
        declined = _question(position, offered[0], 0, unseen)
        even_money = declined._replace(
            actions=(Action.EVEN_MONEY, *(declined.actions or [Action.STAND])), after_peek=False
        )
    for seat, index in hands:
        if boxes[seat].hands[index].status == "playing":
            return HandToAdvise(insurance_ev, even_money, seat, index, _question(position, seat, index, unseen))
    return HandToAdvise(insurance_ev, even_money)


def _question(position: Position, seat: int, index: int, unseen: Unseen) -> HandQuestion:
    examined, options = position.examined, position.boxes[seat]
    box = examined.boxes[seat]
    hand = box.hands[index]
    if hand.doubled and box.player.bet is None:  # no telling how large a share of the bet the double was
        hand = replace(hand, double_stake=hand.bet)
    return HandQuestion(
        rules=keep_odds_rules(examined.round.rules),
        unseen=unseen,
        upcard=examined.dealer.cards[0],
        hand=hand,
        actions=tuple(action for action in options.hands[index].legal if action in PLAYS),
        earlier=box.hands[:index],
        later=box.hands[index + 1 :],
        bets_left=None if box.chips_left is None else float(box.chips_left / box.bet),
        after_peek=examined.dealer.peeked and Action.SURRENDER not in options.offers,
    )
