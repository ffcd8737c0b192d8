"""One step of a game, as /play takes it."""

from decimal import Decimal
from typing import NamedTuple

from tjueen.engine.play.game import Game
from tjueen.engine.play.position import Position
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.settlement import SettledRound, settle_examined
from tjueen.engine.table.moves import Action


class PlayedTurn(NamedTuple):
    """A game at its next decision. `round` is the whole record, with the hole card and the shoe."""

    round: Round
    position: Position  # as the players may see it
    settled: SettledRound | None


def play(round: Round, action: Action | None = None, amount: Decimal | None = None) -> PlayedTurn:
    """Deal up to the next decision, apply the action if there is one, and deal again. Settle a finished round."""
    game = Game(round)
    if amount is not None and action not in (Action.INSURANCE, Action.DOUBLE):
        raise FaultyRound([Fault(FaultKind.AMOUNT_WITHOUT_STAKE, ("amount",))])
    position = game.deal()
    if action:
        game.act(action, amount, position)
        position = game.deal()
    return PlayedTurn(
        game.round, position, settle_examined(position.examined) if position.next.step == "settle" else None
    )
