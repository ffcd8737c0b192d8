"""Says where a round stands, at any stage of play."""

from dataclasses import replace

from tjueen.engine.play.examination import examine_boxes, examine_dealer, findings_to_refuse, refuse_impossible
from tjueen.engine.play.position import Position, find_position
from tjueen.engine.play.remembered import fill_in_unknown_cards
from tjueen.engine.record.faults import Fault, FaultyRound
from tjueen.engine.record.round import Round
from tjueen.engine.table.cards import Cards


class IrregularRound(FaultyRound):
    """Raised for a round with irregular play. `remedied` is where it would stand after the remedies."""

    def __init__(self, faults: list[Fault], remedied: Position) -> None:
        super().__init__(faults, disputable=True)
        self.remedied = remedied


def evaluate(round: Round, seen: Cards = ()) -> Position:
    """Return the round's position. `seen` are other cards that are known to be out of the shoe."""
    round = fill_in_unknown_cards(round)
    boxes = examine_boxes(round)
    # The dealer does not touch the shoe while anyone has a choice left, so look without it first.
    position = find_position(examine_dealer(replace(round, shoe=()), boxes))
    if position.dealer_action == "draw" and round.shoe and round.dealer:
        position = replace(position, examined=examine_dealer(round, boxes))
    refuse_impossible(position.examined, seen)
    if faults := findings_to_refuse(position.examined, in_play=True):
        raise IrregularRound(faults, position)
    return position
