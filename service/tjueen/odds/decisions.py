"""What each decision of a finished round cost: the best play's value, less that of the play made, in original bets."""

from collections.abc import Callable
from typing import NamedTuple

from tjueen.engine.play.counted import CountedHand
from tjueen.engine.play.replay import Decision, replay
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.review import check_finished, ended_at_peek
from tjueen.engine.table.cards import ACE, Card, Cards
from tjueen.engine.table.moves import Action
from tjueen.odds.questions import (
    Caveat,
    HandOdds,
    HandQuestion,
    PlayValue,
    TableOdds,
    count_unseen,
    even_money_question,
    hand_question,
    insurance_ev,
)

DECIMALS = 12  # of every value in an answer

Advise = Callable[[HandQuestion], HandOdds]


class ReviewQuestion(NamedTuple):
    """What did each decision in this round cost?"""

    round: Round
    seen: Cards
    ended_at_peek: bool


class ValuedDecision(NamedTuple):
    hand_index: int  # among those that the player had then
    hand: CountedHand
    upcard: Card
    actions: tuple[Action, ...]
    action: Action
    best: Action
    cost: float
    caveats: tuple[Caveat, ...]

    @property
    def is_offer(self) -> bool:
        return Action.DECLINE in self.actions


class Habit(NamedTuple):
    """A kind of decision. `hand` is "hard", "soft", "pair", "doubled", "blackjack", or "any" for insurance."""

    hand: str
    total: str  # or the pair's card
    upcard: str
    action: Action
    best: Action


def build_review_question(round: Round, seen: Cards) -> ReviewQuestion:
    """Return the question about a finished round. Raise `FaultyRound` if it cannot be reviewed."""
    examined = check_finished(round, seen)
    for player in round.players:  # the odds refuse a shoe with too few cards left
        count_unseen(Round(round.rules, round.dealer, (player,)).as_players_see_it(), seen)
    return ReviewQuestion(round, seen, ended_at_peek(examined))


def review(question: ReviewQuestion, advise: Advise) -> list[list[ValuedDecision]]:
    """Return the decisions of each player."""
    round, seen, ended = question
    if not (round.upcard and round.upcard.value):
        return [[] for _ in round.players]
    boxes = (replay(player, round.upcard, round.rules, ended_at_peek=ended) for player in round.players)
    return [[value_decision(one, seen, advise) for one in decisions] for decisions in boxes]


def value_decision(decision: Decision, seen: Cards, advise: Advise) -> ValuedDecision:
    position, index, action, insurance = decision
    unseen, [box] = count_unseen(position.examined.round, seen), position.boxes
    is_offer = position.next.step == "offer"
    plays: tuple[PlayValue, ...] = ()
    if not is_offer or Action.SURRENDER in box.offers:
        plays = advise(hand_question(position, 0, index, unseen)).values
    worth = {play.action: round(play.ev, DECIMALS) for play in plays}
    shortfall = 0.0
    if is_offer:  # each offer is then worth what it gains over declining
        surrender = _gain(worth, Action.SURRENDER) if plays else 0.0
        worth = {Action.DECLINE: 0.0} | ({Action.SURRENDER: surrender} if plays else {})
        if Action.INSURANCE in box.offers:
            most = float(box.max_insurance / position.examined.boxes[0].bet) if box.max_insurance else 0.5
            # Early surrender stays open after insurance.
            worth[Action.INSURANCE] = insurance_ev(unseen) * most + max(surrender, 0.0)
            if insurance and box.max_insurance:
                shortfall = insurance_ev(unseen) * most * float(1 - insurance / box.max_insurance)
        if Action.EVEN_MONEY in box.offers:
            values = advise(even_money_question(position, 0, unseen)).values
            worth[Action.EVEN_MONEY] = _gain({one.action: one.ev for one in values}, Action.EVEN_MONEY)
    best = max(worth, key=lambda one: (round(worth[one], DECIMALS), one is action))
    cost = round(worth[best] - worth[action] + shortfall, DECIMALS) + 0.0
    caveats = tuple(caveat for play in plays if play.action in (best, action) for caveat in play.caveats)
    [upcard] = position.examined.dealer.cards
    return ValuedDecision(index, box.hands[index].hand, upcard, tuple(worth), action, best, cost, caveats)


def _gain(worth: dict[Action, float], action: Action) -> float:
    """Return how much more the action is worth than the best of the others."""
    return worth[action] - max(value for other, value in worth.items() if other is not action)


def follows_chart(decision: ValuedDecision, table: TableOdds) -> bool:
    """Return whether the decision is what the table's chart says."""
    hand, actions = decision.hand, decision.actions
    if Action.EVEN_MONEY in actions and table.even_money_gain > 0:
        return decision.action is Action.EVEN_MONEY
    if decision.action in (Action.INSURANCE, Action.EVEN_MONEY) or hand.free_double:
        return False
    if decision.is_offer:
        may_split = hand.cards[0].value == hand.cards[1].value
        surrenders = Action.SURRENDER in actions and _cell(decision, table, is_pair=may_split)[:1] == [Action.SURRENDER]
        return surrenders == (decision.action is Action.SURRENDER)
    cell = _cell(decision, table, is_pair=Action.SPLIT in actions)
    # A split ace that may not hit stands instead.
    return decision.action is next((action for action in cell if action in actions), Action.STAND)


def _cell(decision: ValuedDecision, table: TableOdds, *, is_pair: bool) -> list[Action]:
    """Return the plays in the chart's cell for the hand, best first. The most specific chart that has one counts."""
    hand, part, row = decision.hand, "soft" if decision.hand.soft else "hard", str(decision.hand.total)
    if hand.doubled:
        part = "rescue"
    elif is_pair:
        part, row = "pairs", chart_name(hand.cards[0])
    for chart in (*["free"] * hand.free_bet, str(len(hand.cards)), "any"):
        if cell := table.charts.get((chart, part), {}).get(row, {}).get(chart_name(decision.upcard)):
            return cell
    return []


def chart_name(card: Card) -> str:
    """Return what a chart calls the card: "A", or its value."""
    return "A" if card.value == ACE else str(card.value)


def habit_of(decision: ValuedDecision) -> Habit:
    hand, involved = decision.hand, {decision.action, decision.best}
    kind, total = "soft" if hand.soft else "hard", str(hand.total)
    if Action.EVEN_MONEY in involved:
        kind, total = "blackjack", ""
    elif Action.INSURANCE in involved:
        kind, total = "any", ""
    elif hand.doubled:
        kind = "doubled"
    elif Action.SPLIT in involved:
        kind, total = "pair", chart_name(hand.cards[0])
    return Habit(kind, total, chart_name(decision.upcard), decision.action, decision.best)
