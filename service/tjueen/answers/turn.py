"""The answer to /play: the game so far, in a form that the caller posts back with the next action."""

from dataclasses import fields
from decimal import Decimal
from typing import Annotated, Any, get_args

from msgspec import to_builtins

from tjueen.answers.evaluation import Evaluation, build_evaluation
from tjueen.answers.settlement import Settlement, build_settlement
from tjueen.answers.shape import ActionName, Answer, Message, doc, spell_cards
from tjueen.engine.record.round import Dealer, Hand, Player, Round
from tjueen.engine.rulings.game import EventType, RoundInPlay
from tjueen.engine.rulings.turn import PlayedTurn
from tjueen.engine.table.money import tidy
from tjueen.wording.language import Translator, sentence
from tjueen.wording.moves import event_clause


class Event(Answer):
    """One thing that happened in a game."""

    type: Annotated[str, doc("What happened. A `reveal` turns the hole card over.", get_args(EventType))]
    player: Annotated[int | None, doc("The index of the player, or null for the dealer.")]
    hand: Annotated[int | None, doc("The index of that player's hand, or null for the dealer.")]
    card: Annotated[str | None, doc("The card that was dealt or turned over. Null for an action or a face-down card.")]
    action: Annotated[ActionName | None, doc("The action that was taken, or null.")]
    message: Message


class Turn(Answer):
    """A game at its next decision."""

    actions: Annotated[list[ActionName], doc("What may be sent as `action` now.")]
    events: Annotated[list[Event], doc("What this request brought about, in order. It is safe to show to the players.")]
    settlement: Annotated[Settlement | None, doc("Who gets what, or null until the round is over.")]
    table: Annotated[Evaluation, doc("Where the round stands. It is safe to show to the players.")]
    round: Annotated[
        dict[str, Any],
        doc("Post this back with the next `action`. It holds the hole card and the shoe, so keep it from the players."),
    ]


def build_turn(say: Translator, played: PlayedTurn) -> Turn:
    return Turn(
        round=round_as_request(played.game.round),
        actions=[str(action) for action in played.position.actions],
        table=build_evaluation(say, played.position),
        settlement=build_settlement(say, played.settled) if played.settled else None,
        events=build_events(say, played.game),
    )


def build_events(say: Translator, game: RoundInPlay) -> list[Event]:
    round = game.round
    return [
        Event(
            type=event.type,
            player=event.seat,
            hand=event.hand,
            card=event.card.text if event.card else None,
            action=str(event.action) if event.action else None,
            message=sentence(event_clause(say, event, round)),
        )
        for event in game.events
    ]


def round_as_request(round: Round) -> dict[str, Any]:
    request: dict[str, Any] = {}
    if round.dealer:
        request["dealer"] = _record_as_request(round.dealer)
    request["players"] = [_record_as_request(player) for player in round.players]
    request["shoe"] = spell_cards(round.shoe)
    request["rules"] = to_builtins(round.rules, builtin_types=[Decimal])
    return request


def _record_as_request(record: Dealer | Player | Hand) -> dict[str, Any]:
    """Return the record as a request would write it. A field that says nothing is left out, except for `cards`."""
    written: dict[str, Any] = {}
    for field in fields(record):
        name = field.name
        value = getattr(record, name)
        if value is None or value is False or (value == () and name != "cards"):
            continue
        if name in ("cards", "dealt"):
            value = spell_cards(value)
        elif name == "hands":
            value = [_record_as_request(hand) for hand in value]
        elif name == "side_bets":
            value = dict(value)
        elif isinstance(value, Decimal):
            value = tidy(value)
        written[name] = value
    return written
