"""The answer to /play: the game so far, in a form that the caller posts back with the next action."""

from dataclasses import fields
from decimal import Decimal
from typing import Annotated, Any

from msgspec import to_builtins

from tjueen.answers.evaluation import Evaluation, evaluation
from tjueen.answers.settlement import Settlement, settlement
from tjueen.answers.shape import Answer, doc, spell_cards
from tjueen.engine.record.round import Dealer, Hand, Player, Round
from tjueen.engine.rulings.turn import PlayedTurn
from tjueen.engine.table.money import tidy
from tjueen.engine.table.moves import Action
from tjueen.wording.language import Translator


class Turn(Answer):
    """A game at its next decision."""

    round: Annotated[
        dict[str, Any],
        doc("Post this back with the next `action`. It holds the hole card and the shoe, so keep it from the players."),
    ]
    actions: Annotated[list[str], doc("What may be sent as `action` now.", Action)]
    table: Annotated[Evaluation, doc("Where the round stands. It is safe to show to the players.")]
    settlement: Annotated[Settlement | None, doc("Who gets what, or null until the round is over.")]


def turn(say: Translator, played: PlayedTurn) -> Turn:
    return Turn(
        round=_round_as_request(played.round),
        actions=[str(action) for action in played.position.actions],
        table=evaluation(say, played.position),
        settlement=settlement(say, played.settled) if played.settled else None,
    )


def _round_as_request(round: Round) -> dict[str, Any]:
    dealer = {"dealer": _record_as_request(round.dealer)} if round.dealer else {}
    players = [_record_as_request(player) for player in round.players]
    return {
        "rules": to_builtins(round.rules, builtin_types=[Decimal]),
        **dealer,
        "players": players,
        "shoe": spell_cards(round.shoe),
    }


def _record_as_request(record: Dealer | Player | Hand) -> dict[str, Any]:
    """Return the record as a request would write it. Fields that are None or false are left out."""
    written: dict[str, Any] = {}
    for field in (one.name for one in fields(record)):
        value = getattr(record, field)
        if field == "cards":
            written[field] = spell_cards(value)
        elif field == "hands":
            written[field] = [_record_as_request(hand) for hand in value]
        elif field in ("dealt", "side_bets"):
            if value:
                written[field] = spell_cards(value) if field == "dealt" else dict(value)
        elif value is not None and value is not False:
            written[field] = tidy(value) if isinstance(value, Decimal) else value
    return written
