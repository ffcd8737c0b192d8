"""The answer to /review: what each decision of a finished round cost."""

from collections.abc import Callable
from typing import Annotated

from tjueen.answers.findings import Assumptions, build_assumptions
from tjueen.answers.shape import ActionName, Answer, EchoedRules, Message, PersonName, doc, spell_cards
from tjueen.engine.record.round import Round
from tjueen.engine.table.moves import Action
from tjueen.odds import wording as words
from tjueen.odds.answer import Approximations, build_approximations
from tjueen.odds.decisions import DECIMALS, ValuedDecision, habit_of
from tjueen.odds.replay import find_review_assumptions
from tjueen.wording.language import Translator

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


def build_review(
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
        assumptions=build_assumptions(say, find_review_assumptions(round, _seats_that_declined(boxes)), round),
        approximations=build_approximations(say, (caveat for _, one in in_order for caveat in one.caveats)),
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
