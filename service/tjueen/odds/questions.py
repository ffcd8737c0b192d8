"""What the odds are asked and what they answer, as plain values that can cross to another process."""

from enum import StrEnum
from typing import NamedTuple

from tjueen.engine.cards import ACE, SUITS, TEN, VALUES, Card, Cards
from tjueen.engine.evaluation import Position, evaluate
from tjueen.engine.faults import Fault, FaultyRound, Flaw
from tjueen.engine.legality import Action, peeked
from tjueen.engine.round import Round
from tjueen.engine.rules import Rules
from tjueen.engine.settlement import INSURANCE_PAYS
from tjueen.engine.table import CountedHand

LEAST_UNSEEN = 20


class Caveat(StrEnum):
    SPLIT_STRATEGY = "split_strategy"
    SHARED_LOSS = "shared_loss"
    SHOE_MAY_RUN_OUT = "shoe_may_run_out"
    EVEN_MONEY_DECLINED = "even_money_declined"


class HandQuestion(NamedTuple):
    rules: Rules
    unseen: tuple[int, ...]  # how many of each value, aces first
    upcard: Card
    cards: Cards
    actions: tuple[Action, ...]
    earlier: list[CountedHand]  # the player's other hands
    later: list[CountedHand]
    same_rank: int  # unseen cards of the first card's rank
    after_peek: bool


class PlayValue(NamedTuple):
    action: Action
    ev: float
    caveats: tuple[Caveat, ...]


class HandOdds(NamedTuple):
    values: tuple[PlayValue, ...] = ()
    given_no_blackjack: bool = False


Rows = dict[str, dict[str, list[Action]]]


class TableOdds(NamedTuple):
    ev: float
    even_money_gain: float
    hard: Rows
    soft: Rows
    pairs: Rows
    dealer: dict[str, dict[str, float]]
    caveats: tuple[Caveat, ...]


class Spot(NamedTuple):
    """The first hand that can act, if there is one."""

    insurance_ev: float | None
    seat: int | None = None
    hand: int | None = None
    question: HandQuestion | None = None


def spot(round: Round, seen: Cards) -> Spot:
    round = round.as_players_see_it()
    position = evaluate(round, seen)
    ranks = dict.fromkeys(VALUES, round.rules.decks * len(SUITS))
    for cards in (round.dealer_cards, seen, *(hand.cards for player in round.players for hand in player.hands)):
        for card in cards:
            ranks[card.rank] -= 1
    unseen = tuple(sum(left for rank, left in ranks.items() if VALUES[rank] == v) for v in range(ACE, TEN + 1))
    if sum(unseen) < LEAST_UNSEEN:
        facts = {"least": LEAST_UNSEEN, "left": sum(unseen)}
        raise FaultyRound([Fault(Flaw.SHOE_TOO_SMALL, ("seen",) if seen else ("rules", "decks"), facts)])

    insurance_ev = None
    if any(Action.INSURANCE in box.offers for box in position.boxes):
        insurance_ev = (INSURANCE_PAYS + 1) * unseen[-1] / sum(unseen) - 1
    for seat, box in enumerate(position.boxes):
        for index, options in enumerate(box.hands):
            if options.status == "playing":
                same_rank = ranks[options.hand.cards[0].rank]
                return Spot(insurance_ev, seat, index, _question(position, seat, index, unseen, same_rank))
    return Spot(insurance_ev)


def _question(position: Position, seat: int, index: int, unseen: tuple[int, ...], same_rank: int) -> HandQuestion:
    round, box = position.table.round, position.boxes[seat]
    hands, upcard = position.table.boxes[seat].hands, round.dealer_cards[0]
    plays = tuple(action for action in box.hands[index].legal if action not in (Action.INSURANCE, Action.EVEN_MONEY))
    after_peek = peeked(upcard, round.rules) and Action.SURRENDER not in box.offers
    return HandQuestion(
        round.rules, unseen, upcard, hands[index].cards, plays, hands[:index], hands[index + 1 :], same_rank, after_peek
    )
