"""Examines a round with unknown cards. It is played out with stand-ins, but gets only what its record proves.

A stand-in is a value that is tried for an unknown card, so that the hand can be counted.
"""

from dataclasses import dataclass

from tjueen.engine.play.counted import Box, CountedHand, ExaminedRound
from tjueen.engine.play.dealer import count_dealer, owes_card
from tjueen.engine.play.whole_round import examine_boxes, examine_dealer
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound, Path
from tjueen.engine.record.impossible import find_impossible
from tjueen.engine.record.round import Hand, Round
from tjueen.engine.remembered.filling import Filler, is_forgotten
from tjueen.engine.remembered.unknown_cards import (
    UNKNOWN,
    UNLISTED,
    count_unknown,
    find_misplaced_dots,
    has_unknown_length,
)
from tjueen.engine.table.cards import BLACKJACK

_CAUSED_BY_MISSING_CARDS = (FaultKind.CHOICE_TOO_EARLY, FaultKind.DOUBLE_BEYOND_CARDS, FaultKind.STAND_BEYOND_CARDS)


@dataclass(slots=True)
class RememberedRound(ExaminedRound):
    """An examined round whose `round` has stand-ins for its unknown cards."""

    # By the path of each hand that any number of unknown cards may have ended: how many it lists before those.
    cards_listed: dict[Path, int]


def examine_remembered(round: Round) -> RememberedRound:
    """Return the round after every remedy. Raise `FaultyRound` if no cards fit, or an unknown one decides."""
    if misplaced := list(find_misplaced_dots(round)):
        raise FaultyRound(misplaced)
    filler = Filler(round)
    round = filler.fill_round()
    faults = filler.faults
    # Nothing need be known of the dealer's hand, unless a wager depends on it or the round is refused in any case.
    if round.dealer and is_forgotten(round.dealer) and (faults or _waits_for_dealer(round)):
        faults.insert(0, Fault(FaultKind.CARD_NEEDED, ("dealer", "cards", round.dealer.cards.index(UNKNOWN))))
    if faults:
        others = [fault for fault in find_impossible(round) if fault.kind not in _CAUSED_BY_MISSING_CARDS]
        raise FaultyRound(faults + others)

    examined = examine_dealer(round, _examine_as_proven(round))
    dealer = examined.dealer
    if round.dealer and count_unknown(dealer.cards):
        dealer.has_played = True  # a hand is remembered as it ended
        dealer.total_is_known = bool(round.dealer.claimed_total)
    return RememberedRound(round, dealer, examined.boxes, examined.findings, examined.finished, filler.cards_listed)


def _waits_for_dealer(round: Round) -> bool:
    """Return whether any wager depends on what the dealer had. An unknown upcard may have been an ace or a ten."""
    boxes = _examine_as_proven(round)
    upcard = round.dealer_cards[0]
    upcards_to_try = (upcard,) if upcard.is_known else BLACKJACK  # an ace and a ten
    return any(owes_card(count_dealer((card,), round.rules), boxes, round) for card in upcards_to_try)


def _examine_as_proven(round: Round) -> list[Box]:
    """Return the examined boxes, in which no hand has a blackjack, a Charlie or a bonus only by its stand-ins."""
    boxes = examine_boxes(round)
    for box in boxes:
        for recorded, hand in zip(box.player.hands, box.hands, strict=False):  # an agreed result has no hands
            if count_unknown(hand.cards):
                _keep_what_is_proven(recorded, hand)
    return boxes


def _keep_what_is_proven(recorded: Hand, hand: CountedHand) -> None:
    """Clear the hand's total, blackjack, Charlie and bonus where they rest on stand-ins and not on the record."""
    cards = hand.cards
    if recorded.bust and not recorded.claimed_total:
        hand.total_is_known = False
    if has_unknown_length(cards) and not recorded.blackjack:  # a total proves no blackjack
        hand.blackjack = False
    if len(cards) > 2 and count_unknown(cards[:2]):
        hand.dealt_blackjack = False
    if cards[0].text == UNLISTED.text:  # the record lists no cards at all
        hand.charlie = False
    # In three cards that make 21, one unknown card can be worked out. Two cannot, and nor can a `...`.
    if len(cards) == 3 and (count_unknown(cards) > 1 or has_unknown_length(cards)):
        hand.bonus = None
