"""Checks that a round can be reviewed, and finds what its review has to assume. `odds.decisions` values the choices."""

from collections.abc import Container, Iterator

from tjueen.engine.play.examination import examine, refuse_impossible, refuse_irregular
from tjueen.engine.play.replay import is_known, may_have_ended_at_peek, shows_turn
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.assumptions import Assumed
from tjueen.engine.table.cards import ANY_MORE, Cards


def check_finished(round: Round, seen: Cards) -> None:
    """Raise `FaultyRound` if the round is impossible, irregular or unfinished."""
    refuse_irregular(refuse_impossible(examine(round), seen))


def find_review_assumptions(round: Round, declined: Container[int]) -> Iterator[Assumed]:
    """Yield what the record leaves out of how the round was played. `declined` has the seats that passed an offer."""
    if not (round.upcard and round.upcard.value):
        yield Assumed("upcard_not_known", ("dealer",))
        return
    played_on = any(player.played_after_peek(round.rules) for player in round.players)
    is_peek_in_doubt = may_have_ended_at_peek(round) and (played_on or ANY_MORE in round.dealer_cards)
    for seat, player in enumerate(round.players):
        if player.dead:
            yield Assumed("dead_box", ("players", seat))
            continue
        if seat in declined and not player.declined and player.insurance is None:
            yield Assumed("offer_declined", ("players", seat))
        if is_peek_in_doubt and not shows_turn(player, round.rules):
            yield Assumed("turn_not_known", ("players", seat))
        if len(player.hands) > 2:
            yield Assumed("resplit_order", ("players", seat, "hands"))
        for index, hand in enumerate(player.hands):
            if not is_known(hand):
                yield Assumed("hand_not_known", ("players", seat, "hands", index))
            elif hand.double_amount not in (None, player.bet):
                yield Assumed("double_in_full", ("players", seat, "hands", index, "double_amount"))
