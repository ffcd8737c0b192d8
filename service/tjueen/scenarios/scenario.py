"""A scenario is a round to try at any table. It says what is dealt and done, and never what should come of it."""

from typing import Literal, NamedTuple

from tjueen.engine.table.moves import Action
from tjueen.scenarios.topics import Topic


class Scenario(NamedTuple):
    """One thing that a game can get wrong. Its `id` lasts from release to release.

    `play` has the player's cards and actions in order, as in "8 8 split 3 double K 9". Where it names no action, the
    player declines or stands. The scenario is left out at a table that does not allow one of its actions, unless that
    action ends in a question mark. Then the case is about whether it is allowed.

    `dealer` has the upcard, the hole card and the draws. `then` are the cards that a dealer who draws again would get.
    """

    topic: Topic
    id: str
    play: str
    dealer: str = "9 Q"
    then: str = ""
    bet: Literal["usual", "odd", "large"] = "usual"


class ScriptedAction(NamedTuple):
    action: Action
    after_cards: int  # how many cards the player has had by then
    is_question: bool


def read_play(play: str) -> tuple[list[str], list[ScriptedAction]]:
    """Return the cards and the actions of a scenario's `play`.

    >>> cards, [action] = read_play("5 4 double? K")
    >>> cards, str(action.action), action.after_cards, action.is_question
    (['5', '4', 'K'], 'double', 2, True)
    """
    cards: list[str] = []
    actions = []
    for word in play.split():
        if word.islower():
            actions.append(ScriptedAction(Action(word.removesuffix("?")), len(cards), word.endswith("?")))
        else:
            cards.append(word)
    return cards, actions
