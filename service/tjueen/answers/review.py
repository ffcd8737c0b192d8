"""The answer to /review, and what `tjueen audit --review` adds to an audit."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from tjueen.answers.odds import Approximations, approximations
from tjueen.answers.settlement import Assumptions, assumptions
from tjueen.answers.shape import ActionName, Answer, EchoedRules, Message, PersonName, doc, spell_cards
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.review import find_review_assumptions
from tjueen.engine.table.moves import Action
from tjueen.odds.decisions import DECIMALS, ValuedDecision, habit_of
from tjueen.wording import review as words
from tjueen.wording.language import Translator

if TYPE_CHECKING:  # it loads NumPy
    from tjueen.odds.habits import LogReview

MAX_HABITS = 10
Cost = Annotated[float, doc("What the best play is worth, less the play made, in original bets.")]


class Decision(Answer):
    """One choice that a player made."""

    player: Annotated[int, doc("The index of the player.")]
    hand: Annotated[int, doc("The index of the hand, among those that the player had then.")]
    cards: Annotated[list[str], doc("The cards that the hand held then.")]
    action: Annotated[ActionName, doc("What the player did.")]
    best: Annotated[ActionName, doc("What was worth most, given the upcard, `seen` and the player's own cards.")]
    cost: Cost
    mistake: Annotated[bool, doc("Whether it costs something, and is not what the table's chart says.")]
    message: Message


class ReviewedPlayer(Answer):
    """How one player played."""

    name: PersonName
    decisions: Annotated[int, doc("How many choices the player made.")]
    mistakes: Annotated[int, doc("How many of them were mistakes.")]
    cost: Annotated[float, doc("What all the choices cost, in original bets.")]


class Review(Answer):
    """What each decision of a round cost."""

    decisions: Annotated[list[Decision], doc("Each choice, in order of play. Everyone's offers come first.")]
    players: Annotated[list[ReviewedPlayer], doc("The players, in seat order.")]
    assumptions: Assumptions
    approximations: Approximations
    rules: EchoedRules


class CostlyHabit(Answer):
    hand: str
    upcard: str
    action: str
    best: str
    count: int
    cost: float
    message: str


class ReviewOfLog(Answer):
    boxes: int
    passed_over: int
    decisions: int
    mistakes: int
    cost: float
    costliest: list[CostlyHabit]


def review(
    say: Translator, round: Round, boxes: list[list[ValuedDecision]], follows_chart: Callable[[ValuedDecision], bool]
) -> Review:
    """Build the answer. `follows_chart` is asked only about decisions that cost something."""
    in_order = sorted(
        ((seat, one) for seat, box in enumerate(boxes) for one in box), key=lambda pair: not pair[1].options.is_offer
    )
    decisions = [_decision(say, seat, one, one.cost > 0 and not follows_chart(one)) for seat, one in in_order]
    return Review(
        rules=round.rules,
        decisions=decisions,
        players=[
            _player(player.name, [one for one in decisions if one.player == seat])
            for seat, player in enumerate(round.players)
        ],
        assumptions=assumptions(say, find_review_assumptions(round, _seats_that_declined(boxes)), round),
        approximations=approximations(say, (caveat for _, one in in_order for caveat in one.caveats)),
    )


def _seats_that_declined(boxes: list[list[ValuedDecision]]) -> list[int]:
    return [seat for seat, box in enumerate(boxes) if any(one.action is Action.DECLINE for one in box)]


def _decision(say: Translator, seat: int, one: ValuedDecision, is_mistake: bool) -> Decision:
    return Decision(
        player=seat,
        hand=one.hand_index,
        cards=spell_cards(one.options.hand.cards),
        action=str(one.action),
        best=str(one.best),
        cost=one.cost,
        mistake=is_mistake,
        message=words.decision_message(say, habit_of(one), one.cost, is_mistake=is_mistake),
    )


def _player(name: str | None, decisions: list[Decision]) -> ReviewedPlayer:
    cost = round(sum((one.cost for one in decisions), 0.0), DECIMALS)
    return ReviewedPlayer(name, len(decisions), sum(one.mistake for one in decisions), cost)


def review_of_log(say: Translator, log: "LogReview") -> ReviewOfLog:
    # Rounded first, since the order of the log moves the last digits of a sum.
    costs = {habit: round(tally.cost, 6) for habit, tally in log.habits.items()}
    return ReviewOfLog(
        boxes=log.boxes,
        passed_over=log.passed_over,
        decisions=log.decisions.count,
        mistakes=sum(tally.count for tally in log.habits.values()),
        cost=round(log.decisions.cost, 6),
        costliest=[
            CostlyHabit(
                hand=f"{habit.hand} {habit.total}".strip(),
                upcard=habit.upcard,
                action=str(habit.action),
                best=str(habit.best),
                count=log.habits[habit].count,
                cost=costs[habit],
                message=words.habit_message(say, habit, costs[habit]),
            )
            for habit in sorted(costs, key=lambda habit: (-costs[habit], habit))[:MAX_HABITS]
        ],
    )
