"""Where every ruling starts: examining a round, refusing one that is impossible or irregular, and evaluating it."""

from dataclasses import replace

from tjueen.engine.play.counted import ExaminedRound
from tjueen.engine.play.position import Position, find_position
from tjueen.engine.play.whole_round import examine_boxes, examine_dealer
from tjueen.engine.record.faults import UNFINISHED, Fault, FaultKind, FaultyRound
from tjueen.engine.record.impossible import find_impossible
from tjueen.engine.record.round import Round
from tjueen.engine.remembered.examination import examine_remembered
from tjueen.engine.remembered.unknown_cards import is_remembered
from tjueen.engine.table.cards import Cards
from tjueen.engine.table.money import is_whole_cents


def examine(round: Round) -> ExaminedRound:
    """Return the round after every remedy and the dealer's draw. A hand that could still act counts as stood."""
    if is_remembered(round):
        return examine_remembered(round)
    return examine_dealer(round, examine_boxes(round))


def check_bankrolls(examined: ExaminedRound) -> list[Fault]:
    """Return a fault for each player who staked more than their bankroll.

    It needs an examined round, since only that shows which stakes the house put up.
    """
    faults = []
    for seat, box in enumerate(examined.boxes):
        bankroll = box.player.bankroll
        if bankroll is None or not is_whole_cents(bankroll):  # `find_impossible` reports such an amount
            continue
        if box.chips_left and box.chips_left < 0:
            facts = {"staked": box.staked, "bankroll": bankroll}
            faults.append(Fault(FaultKind.BEYOND_BANKROLL, ("players", seat, "bankroll"), facts))
    return faults


def check_possible(examined: ExaminedRound, seen: Cards = ()) -> list[Fault]:
    """Return everything in the round that cannot have happened. `seen` are other cards that are out of the shoe."""
    return find_impossible(examined.round, examined.dealer.drawn, seen) + check_bankrolls(examined)


def refuse_impossible(examined: ExaminedRound, seen: Cards = ()) -> ExaminedRound:
    """Return the round as it is, or raise `FaultyRound` if it cannot have happened."""
    if faults := check_possible(examined, seen):
        raise FaultyRound(faults)
    return examined


def findings_to_refuse(examined: ExaminedRound, *, in_play: bool) -> list[Fault]:
    """Return the findings that only a dispute can rule on.

    A missed peek is not among them, as it settles without a remedy. Nor is a missing card, if the round is `in_play`.
    """
    tolerated = (FaultKind.MISSED_PEEK, *UNFINISHED) if in_play else (FaultKind.MISSED_PEEK,)
    return [finding for finding in examined.findings if finding.kind not in tolerated]


def refuse_irregular(examined: ExaminedRound, *, in_play: bool = False) -> None:
    """Raise `FaultyRound` if the round has irregular play that needs a remedy."""
    if faults := findings_to_refuse(examined, in_play=in_play):
        raise FaultyRound(faults, disputable=True)


class IrregularRound(FaultyRound):
    """Raised for a round with irregular play. `remedied` is where it would stand after the remedies."""

    def __init__(self, faults: list[Fault], remedied: Position) -> None:
        super().__init__(faults, disputable=True)
        self.remedied = remedied


def evaluate_round(round: Round, seen: Cards = ()) -> Position:
    """Return where the round stands, at any stage. `seen` are other cards that are known to be out of the shoe."""
    # The dealer does not touch the shoe while anyone has a choice left, so look without it first.
    position = find_position(examine(replace(round, shoe=())))
    if position.dealer_action == "draw" and round.shoe and round.dealer:
        position = replace(position, examined=examine(round))
    refuse_impossible(position.examined, seen)
    if faults := findings_to_refuse(position.examined, in_play=True):
        raise IrregularRound(faults, position)
    return position
