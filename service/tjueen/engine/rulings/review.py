"""Checks that a round can be reviewed, and finds what its review has to assume. `odds.decisions` values the choices."""

from collections.abc import Container, Iterator

from tjueen.engine.play.counted import ExaminedRound
from tjueen.engine.play.examination import examine, refuse_impossible, refuse_irregular
from tjueen.engine.play.replay import is_known
from tjueen.engine.record.faults import FaultKind
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.assumptions import Assumed
from tjueen.engine.table.cards import Cards


def check_finished(round: Round, seen: Cards) -> ExaminedRound:
    """Return the examined round. Raise `FaultyRound` if it is impossible, irregular or unfinished."""
    examined = refuse_impossible(examine(round), seen)
    refuse_irregular(examined)
    return examined


def ended_at_peek(examined: ExaminedRound) -> bool:
    """Return whether the dealer showed a blackjack before anyone played."""
    was_missed = any(finding.kind is FaultKind.MISSED_PEEK for finding in examined.findings)
    return examined.dealer.blackjack and examined.dealer.peeked and not was_missed


def find_review_assumptions(round: Round, declined: Container[int]) -> Iterator[Assumed]:
    """Yield what the record leaves out of how the round was played. `declined` has the seats that passed an offer."""
    if not (round.upcard and round.upcard.value):
        yield Assumed("upcard_not_known", ("dealer",))
        return
    for seat, player in enumerate(round.players):
        if player.dead:
            yield Assumed("dead_box", ("players", seat))
            continue
        if seat in declined and not player.declined and player.insurance is None:
            yield Assumed("offer_declined", ("players", seat))
        if len(player.hands) > 2:
            yield Assumed("resplit_order", ("players", seat, "hands"))
        for index, hand in enumerate(player.hands):
            if not is_known(hand):
                yield Assumed("hand_not_known", ("players", seat, "hands", index))
            elif hand.double_amount not in (None, player.bet):
                yield Assumed("double_in_full", ("players", seat, "hands", index, "double_amount"))
