"""What each decision of a finished round cost: the best play's value, less that of the play made, in original bets."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from tjueen.engine.play.counted import CountedHand
from tjueen.engine.play.position import Position
from tjueen.engine.record.round import Round
from tjueen.engine.table.cards import ACE, Card, Cards
from tjueen.engine.table.moves import Action
from tjueen.odds.questions import (
    Caveat,
    ChartPart,
    HandOdds,
    HandQuestion,
    PlayValue,
    TableOdds,
    Unseen,
    count_unseen,
    even_money_question,
    gain_over_others,
    hand_question,
    insurance_ev,
    round_value,
)
from tjueen.odds.replay import MadeChoice, check_finished, may_have_ended_at_peek, position_of, replay

Advise = Callable[[HandQuestion], HandOdds]
HALF_A_BET = 0.5  # the stake of insurance, where the bet is not known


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
    insurance_gain: float = 0.0  # what insuring for `max_insurance` gains, in bets
    max_insurance: Decimal | None = None

    @property
    def is_offer(self) -> bool:
        return Action.DECLINE in self.worth


class ValuedDecision(NamedTuple):
    """What a player did, beside what was best."""

    options: Options
    hand_index: int  # among those that the player had then
    action: Action
    best: Action
    cost: float

    @property
    def caveats(self) -> list[Caveat]:
        """The caveats of the two values that the cost comes from."""
        caveats: list[Caveat] = []
        for play in self.options.plays:
            if play.action in (self.best, self.action):
                caveats += play.caveats
        return caveats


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
        alone = Round(round.rules, round.dealer, (player,))
        count_unseen(alone.as_players_see_it(), seen)
    return ReviewQuestion(round, seen)


def review(question: ReviewQuestion, advise: Advise) -> list[list[ValuedDecision]]:
    """Return the decisions of each player."""
    round, seen = question
    if not (round.upcard and round.upcard.value):
        return [[] for _ in round.players]
    may_have_ended = may_have_ended_at_peek(round)
    boxes = []
    for player in round.players:
        choices = replay(player, round.upcard, round.rules, may_have_ended=may_have_ended)
        boxes.append([value_decision(choice, value_options(choice, seen, advise)) for choice in choices])
    return boxes


def value_options(decision: MadeChoice, seen: Cards, advise: Advise) -> Options:
    """Return what /advise says of the position in which the decision was made."""
    position = position_of(decision.round)
    unseen = count_unseen(decision.round, seen)
    [box] = position.boxes
    [upcard] = decision.round.dealer_cards
    if box.offers:
        return _value_offers(position, upcard, unseen, advise)
    plays = advise(hand_question(position, seat=0, index=decision.hand, unseen=unseen)).values
    worth = {play.action: play.ev for play in plays}
    return Options(box.hands[decision.hand].hand, upcard, worth, plays)


def _value_offers(position: Position, upcard: Card, unseen: Unseen, advise: Advise) -> Options:
    """Return what each offer to the position's one box gains over declining."""
    [box] = position.boxes
    worth = {Action.DECLINE: 0.0}
    plays: tuple[PlayValue, ...] = ()
    if Action.SURRENDER in box.offers:
        plays = advise(hand_question(position, seat=0, index=0, unseen=unseen)).values
    if plays:
        worth[Action.SURRENDER] = gain_over_others(plays, Action.SURRENDER)
    insurance_gain = 0.0
    if Action.INSURANCE in box.offers:
        bets_insured = float(box.max_insurance / position.examined.boxes[0].bet) if box.max_insurance else HALF_A_BET
        insurance_gain = insurance_ev(unseen) * bets_insured
        worth[Action.INSURANCE] = insurance_gain + max(worth.values())  # early surrender stays open after it
    if Action.EVEN_MONEY in box.offers:
        taken_or_not = advise(even_money_question(position, seat=0, unseen=unseen)).values
        worth[Action.EVEN_MONEY] = gain_over_others(taken_or_not, Action.EVEN_MONEY)
    return Options(box.hands[0].hand, upcard, worth, plays, insurance_gain, box.max_insurance)


def value_decision(decision: MadeChoice, options: Options) -> ValuedDecision:
    """Return the best of the options, and what the decision cost beside it."""
    action = decision.action
    best = action  # a tie goes to what the player did
    for other, worth in options.worth.items():
        if round_value(worth) > round_value(options.worth[best]):
            best = other
    cost = options.worth[best] - options.worth[action]

    # An insured player may still surrender, so the cost is that of the insurance, and the advice is to decline it.
    if action is Action.INSURANCE and best is Action.SURRENDER:
        best = Action.DECLINE

    # `worth` is for full insurance. A smaller stake misses a share of its gain, which is mostly below zero.
    insurance_stake = decision.insurance
    if insurance_stake and options.max_insurance:
        share_not_taken = float(1 - insurance_stake / options.max_insurance)
        cost += options.insurance_gain * share_not_taken
    return ValuedDecision(options, decision.hand, action, best, round_value(cost))


def follows_chart(decision: ValuedDecision, table: TableOdds) -> bool:
    """Return whether the decision is what the table's chart says."""
    options = decision.options
    hand = options.hand
    allowed = options.worth.keys()
    if Action.EVEN_MONEY in allowed and table.even_money_gain > 0:
        return decision.action is Action.EVEN_MONEY
    if decision.action in (Action.INSURANCE, Action.EVEN_MONEY) or hand.free_double:
        return False  # no chart has these offers, or the rescue of a free double
    if options.is_offer:
        cell = _cell(options, table, is_pair=hand.cards[0].value == hand.cards[1].value)
        chart_surrenders = Action.SURRENDER in allowed and cell[:1] == [Action.SURRENDER]
        player_surrenders = decision.action is Action.SURRENDER
        return player_surrenders == chart_surrenders
    for action in _cell(options, table, is_pair=Action.SPLIT in allowed):
        if action in allowed:
            return decision.action is action
    return decision.action is Action.STAND  # a split ace that may not hit stands instead


def _cell(options: Options, table: TableOdds, *, is_pair: bool) -> list[Action]:
    """Return the plays in the chart's cell for the hand, best first. The most specific chart that has one counts."""
    hand = options.hand
    part = "soft" if hand.soft else "hard"
    row = str(hand.total)
    if hand.doubled:
        part = "rescue"
    elif is_pair:
        part = "pairs"
        row = chart_name(hand.cards[0])
    charts = [str(len(hand.cards)), "any"]  # the one for this number of cards, and then the main one
    if hand.free_bet:
        charts.insert(0, "free")
    for whose in charts:
        rows = table.charts.get(ChartPart(whose, part), {})
        if cell := rows.get(row, {}).get(chart_name(options.upcard)):
            return cell
    return []


def chart_name(card: Card) -> str:
    """Return what a chart calls the card: "A", or its value."""
    return "A" if card.value == ACE else str(card.value)


def habit_of(decision: ValuedDecision) -> Habit:
    """Return the kind of decision that this is, with only as much of the hand as matters to it."""
    hand = decision.options.hand
    involved = {decision.action, decision.best}

    def habit_with(kind: str, total: str = "") -> Habit:
        return Habit(kind, total, chart_name(decision.options.upcard), decision.action, decision.best)

    if Action.EVEN_MONEY in involved:
        return habit_with("blackjack")
    if Action.INSURANCE in involved:
        return habit_with("any")
    if hand.doubled:
        return habit_with("doubled", str(hand.total))
    if Action.SPLIT in involved:
        return habit_with("pair", chart_name(hand.cards[0]))
    return habit_with("soft" if hand.soft else "hard", str(hand.total))
