"""The answer to /review: what each decision of a finished round cost."""

from collections.abc import Callable
from typing import Annotated

from tjueen.answers.findings import Assumptions, build_assumptions
from tjueen.answers.shape import ActionName, Answer, EchoedRules, Message, PersonName, doc, spell_cards
from tjueen.engine.record.round import Round
from tjueen.engine.table.moves import Action
from tjueen.odds import wording as words
from tjueen.odds.answer import Approximations, build_approximations
from tjueen.odds.decisions import ValuedDecision, habit_of
from tjueen.odds.questions import Caveat, round_value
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
    decisions = []
    caveats: list[Caveat] = []
    seats_that_declined = set()
    for seat, valued in _in_order_of_play(boxes):
        is_mistake = valued.cost > 0 and not follows_chart(valued)
        decisions.append(_build_decision(say, seat, valued, is_mistake))
        caveats += valued.caveats
        if valued.action is Action.DECLINE:
            seats_that_declined.add(seat)
    return Review(
        rules=round.rules,
        decisions=decisions,
        players=[_build_player(seat, player.name, decisions) for seat, player in enumerate(round.players)],
        assumptions=build_assumptions(say, find_review_assumptions(round, seats_that_declined), round),
        approximations=build_approximations(say, caveats),
    )


def _in_order_of_play(boxes: list[list[ValuedDecision]]) -> list[tuple[int, ValuedDecision]]:
    """Return each decision with its seat. Everyone answers the offers before anyone plays."""
    offers = []
    plays = []
    for seat, box in enumerate(boxes):
        for valued in box:
            if valued.options.is_offer:
                offers.append((seat, valued))
            else:
                plays.append((seat, valued))
    return offers + plays


def _build_decision(say: Translator, seat: int, valued: ValuedDecision, is_mistake: bool) -> Decision:
    return Decision(
        player=seat,
        hand=valued.hand_index,
        cards=spell_cards(valued.options.hand.cards),
        action=str(valued.action),
        best=str(valued.best),
        cost=valued.cost,
        mistake=is_mistake,
        message=words.decision_message(say, habit_of(valued), valued.cost, is_mistake=is_mistake),
    )


def _build_player(seat: int, name: str | None, all_decisions: list[Decision]) -> ReviewedPlayer:
    decisions = [decision for decision in all_decisions if decision.player == seat]
    mistakes = [decision for decision in decisions if decision.mistake]
    cost = sum(decision.cost for decision in decisions)
    return ReviewedPlayer(name=name, decisions=len(decisions), mistakes=len(mistakes), cost=round_value(cost))
