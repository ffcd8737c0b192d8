"""What each decision of a finished round cost: the best play's value, less that of the play made, in original bets."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from tjueen.engine.play.counted import CountedHand
from tjueen.engine.record.round import Round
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
from tjueen.odds.replay import Decision, check_finished, may_have_ended_at_peek, position_of, replay

DECIMALS = 12  # of every value in an answer

Advise = Callable[[HandQuestion], HandOdds]


class ReviewQuestion(NamedTuple):
    """What did each decision in this round cost?"""

    round: Round
    seen: Cards


class Options(NamedTuple):
    """What each action was worth to a hand. An offer is worth what it gains over declining."""

    hand: CountedHand
    upcard: Card
    worth: dict[Action, float]
    plays: tuple[PlayValue, ...] = ()
    insurance_gain: float = 0.0  # from the most insurance alone
    max_insurance: Decimal | None = None

    @property
    def is_offer(self) -> bool:
        return Action.DECLINE in self.worth


class ValuedDecision(NamedTuple):
    options: Options
    hand_index: int  # among those that the player had then
    action: Action
    best: Action
    cost: float

    @property
    def caveats(self) -> list[Caveat]:
        return [one for play in self.options.plays if play.action in (self.best, self.action) for one in play.caveats]


class Habit(NamedTuple):
    """A kind of decision. `hand` is "hard", "soft", "pair", "doubled", "blackjack", or "any" for insurance."""

    hand: str
    total: str  # or the pair's card
    upcard: str
    action: Action
    best: Action


def build_review_question(round: Round, seen: Cards) -> ReviewQuestion:
    """Return the question about a finished round. Raise `FaultyRound` if it cannot be reviewed."""
    check_finished(round, seen)
    for player in round.players:  # the odds refuse a shoe with too few cards left
        count_unseen(Round(round.rules, round.dealer, (player,)).as_players_see_it(), seen)
    return ReviewQuestion(round, seen)


def review(question: ReviewQuestion, advise: Advise) -> list[list[ValuedDecision]]:
    """Return the decisions of each player."""
    round, seen = question
    ended = may_have_ended_at_peek(round)
    if not (round.upcard and round.upcard.value):
        return [[] for _ in round.players]
    boxes = (replay(player, round.upcard, round.rules, may_have_ended=ended) for player in round.players)
    return [[value_decision(one, value_options(one, seen, advise)) for one in decisions] for decisions in boxes]


def value_options(decision: Decision, seen: Cards, advise: Advise) -> Options:
    """Return what /advise says of the position in which the decision was made."""
    position, unseen = position_of(decision.round), count_unseen(decision.round, seen)
    [box], [upcard] = position.boxes, decision.round.dealer_cards
    plays: tuple[PlayValue, ...] = ()
    if not box.offers or Action.SURRENDER in box.offers:
        plays = advise(hand_question(position, 0, decision.hand, unseen)).values
    if not box.offers:
        return Options(box.hands[decision.hand].hand, upcard, {play.action: play.ev for play in plays}, plays)

    worth, insurance_gain = {Action.DECLINE: 0.0}, 0.0
    if plays:
        worth[Action.SURRENDER] = _gain(plays, Action.SURRENDER)
    if Action.INSURANCE in box.offers:
        in_bets = float(box.max_insurance / position.examined.boxes[0].bet) if box.max_insurance else 0.5
        insurance_gain = insurance_ev(unseen) * in_bets
        worth[Action.INSURANCE] = insurance_gain + max(worth.values())  # early surrender stays open after it
    if Action.EVEN_MONEY in box.offers:
        worth[Action.EVEN_MONEY] = _gain(advise(even_money_question(position, 0, unseen)).values, Action.EVEN_MONEY)
    return Options(box.hands[0].hand, upcard, worth, plays, insurance_gain, box.max_insurance)


def value_decision(decision: Decision, options: Options) -> ValuedDecision:
    worth, action = options.worth, decision.action
    best = max(worth, key=lambda one: (round(worth[one], DECIMALS), one is action))
    cost = worth[best] - worth[action]
    if action is Action.INSURANCE and best is Action.SURRENDER:  # that is still open, so the slip was to insure
        best = Action.DECLINE
    if decision.insurance and options.max_insurance:
        cost += options.insurance_gain * float(1 - decision.insurance / options.max_insurance)
    return ValuedDecision(options, decision.hand, action, best, round(cost, DECIMALS) + 0.0)


def _gain(plays: tuple[PlayValue, ...], action: Action) -> float:
    """Return how much more the action is worth than the best of the others."""
    worth = {play.action: play.ev for play in plays}
    return worth.pop(action) - max(worth.values())


def follows_chart(decision: ValuedDecision, table: TableOdds) -> bool:
    """Return whether the decision is what the table's chart says."""
    options = decision.options
    hand, actions = options.hand, options.worth
    if Action.EVEN_MONEY in actions and table.even_money_gain > 0:
        return decision.action is Action.EVEN_MONEY
    if decision.action in (Action.INSURANCE, Action.EVEN_MONEY) or hand.free_double:
        return False
    if options.is_offer:
        may_split = hand.cards[0].value == hand.cards[1].value
        surrenders = Action.SURRENDER in actions and _cell(options, table, is_pair=may_split)[:1] == [Action.SURRENDER]
        return surrenders == (decision.action is Action.SURRENDER)
    cell = _cell(options, table, is_pair=Action.SPLIT in actions)
    # A split ace that may not hit stands instead.
    return decision.action is next((action for action in cell if action in actions), Action.STAND)


def _cell(options: Options, table: TableOdds, *, is_pair: bool) -> list[Action]:
    """Return the plays in the chart's cell for the hand, best first. The most specific chart that has one counts."""
    hand = options.hand
    part, row = "soft" if hand.soft else "hard", str(hand.total)
    if hand.doubled:
        part = "rescue"
    elif is_pair:
        part, row = "pairs", chart_name(hand.cards[0])
    for chart in (*["free"] * hand.free_bet, str(len(hand.cards)), "any"):
        if cell := table.charts.get((chart, part), {}).get(row, {}).get(chart_name(options.upcard)):
            return cell
    return []


def chart_name(card: Card) -> str:
    """Return what a chart calls the card: "A", or its value."""
    return "A" if card.value == ACE else str(card.value)


def habit_of(decision: ValuedDecision) -> Habit:
    hand, involved = decision.options.hand, {decision.action, decision.best}
    kind, total = "soft" if hand.soft else "hard", str(hand.total)
    if Action.EVEN_MONEY in involved:
        kind, total = "blackjack", ""
    elif Action.INSURANCE in involved:
        kind, total = "any", ""
    elif hand.doubled:
        kind = "doubled"
    elif Action.SPLIT in involved:
        kind, total = "pair", chart_name(hand.cards[0])
    return Habit(kind, total, chart_name(decision.options.upcard), decision.action, decision.best)
