"""Where a round stands."""

from dataclasses import replace

from tjueen.engine.play.examination import against_dealer, examine_boxes, refuse_impossible, refuse_irregular
from tjueen.engine.play.position import Position, find_position
from tjueen.engine.play.remembered import fill_in_unknown_cards
from tjueen.engine.record.round import Round
from tjueen.engine.table.cards import Cards


def evaluate(round: Round, seen: Cards = ()) -> Position:
    position = remedied(round, seen)
    refuse_irregular(position.examined, in_play=True)
    return position


def remedied(round: Round, seen: Cards = ()) -> Position:
    """Where the round stands after the remedy for any irregular play."""
    round = fill_in_unknown_cards(round)
    boxes = examine_boxes(round)
    # The dealer does not touch the shoe while anyone has a choice left, so look without it first.
    position = find_position(against_dealer(replace(round, shoe=()), boxes))
    if position.dealer_action == "draw" and round.shoe and round.dealer:
        position = position._replace(examined=against_dealer(round, boxes))
    refuse_impossible(position.examined, seen)
    return position
