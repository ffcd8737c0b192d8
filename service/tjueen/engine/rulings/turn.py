"""The steps of a game, as /play and the Python API's `Game` take them."""

from copy import copy
from decimal import Decimal
from typing import NamedTuple

from tjueen.engine.play.position import Position
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.game import RoundInPlay
from tjueen.engine.rulings.settlement import SettledRound, settle_examined
from tjueen.engine.table.moves import Action


class Move(NamedTuple):
    """An action, with its stake and whom it is meant for. Any of them may be left out."""

    action: Action | None = None
    amount: Decimal | None = None
    player: int | None = None
    hand: int | None = None


class PlayedTurn(NamedTuple):
    """A game at its next decision. The game's `events` are those of the last step."""

    game: RoundInPlay
    position: Position  # as the players may see it
    settled: SettledRound | None


def play_round(round: Round, move: Move) -> PlayedTurn:
    """Deal up to the next decision, make the move if it has an action, and deal again. Settle a finished round."""
    game = RoundInPlay(round)
    _check_fields(move)
    return _make_move(game, game.deal(), move)


def play_on(turn: PlayedTurn, move: Move) -> PlayedTurn:
    """Return the turn after one more move. The given turn does not change, whether or not the move is refused."""
    _check_fields(move)
    game = copy(turn.game)
    game.events = ()
    return _make_move(game, turn.position, move)


def _make_move(game: RoundInPlay, position: Position, move: Move) -> PlayedTurn:
    if move.action:
        _check_turn(move, position)
        game.act(move.action, move.amount, position)
        position = game.deal()
    settled = settle_examined(position.examined) if position.next.step == "settle" else None
    return PlayedTurn(game, position, settled)


def _check_fields(move: Move) -> None:
    """Raise `FaultyRound` if the move has a field that means nothing without another."""
    if move.amount is not None and move.action not in (Action.INSURANCE, Action.DOUBLE):
        raise FaultyRound([Fault(FaultKind.AMOUNT_WITHOUT_STAKE, ("amount",))])
    if move.hand is not None and move.player is None:
        raise FaultyRound([Fault(FaultKind.HAND_WITHOUT_PLAYER, ("hand",))])


def _check_turn(move: Move, position: Position) -> None:
    """Raise `FaultyRound` if the move is not clearly meant for the player and the hand in turn."""
    _, seat, index = position.next
    if move.player is None and len(position.examined.boxes) > 1:
        raise FaultyRound([Fault(FaultKind.PLAYER_NEEDED, ("player",))])
    if move.player is not None and seat is None:
        raise FaultyRound([Fault(FaultKind.NOBODYS_TURN, ("player",))])
    if move.player not in (None, seat):
        raise FaultyRound([Fault(FaultKind.OTHER_PLAYERS_TURN, ("player",), {"seat": seat})])
    if index is not None and move.hand not in (None, index):
        raise FaultyRound([Fault(FaultKind.OTHER_HANDS_TURN, ("hand",), {"seat": seat, "number": index + 1})])
