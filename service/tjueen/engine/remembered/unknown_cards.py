"""The cards that nobody saw, and the checks for where a record may not have them."""

from collections.abc import Iterator

from tjueen.engine.record.faults import Fault, FaultKind, Path
from tjueen.engine.record.round import RecordedCards, Round
from tjueen.engine.table.cards import ANY_TEN, Card, Cards, low_total, make_card

UNKNOWN = make_card("?", "", 0, "?")  # one card
ANY_MORE = make_card("?", "", 0, "...")  # any number of cards at the end of a hand, or none
UNLISTED = make_card("?", "", 0, "")  # a card that the record does not mention. Without text, no answer shows it.


def stand_in(unknown: Card, value: int) -> Card:
    """Return the unknown card with a value to try. It keeps the rank `?`, so it never passes for a real card."""
    return make_card("?", "", value, unknown.text)


def count_unknown(cards: Cards) -> int:
    """Return how many of the cards nobody saw. Stand-ins count as unknown."""
    return sum(not card.is_known for card in cards)


def has_unknown_length(cards: Cards) -> bool:
    """Return whether the cards end in `...`, or are those of a hand that listed none."""
    return bool(cards) and cards[-1].text in (ANY_MORE.text, UNLISTED.text)


def has_unknown_cards(holder: RecordedCards) -> bool:
    """Return whether a hand that is not filled in holds a `?` or a `...`, or gives a total with no cards."""
    if not holder.cards:
        return holder.has_claim
    return UNKNOWN in holder.cards or ANY_MORE in holder.cards


def is_remembered(round: Round) -> bool:
    """Return whether the dealer or any hand has unknown cards."""
    for player in round.players:
        for hand in player.hands:
            if has_unknown_cards(hand):
                return True
    return round.dealer is not None and has_unknown_cards(round.dealer)


def find_misplaced_dots(round: Round) -> Iterator[Fault]:
    """Yield a fault for each hand in which a `...` is not the last card."""
    for at, holder in round.holders():
        if ANY_MORE in holder.cards[:-1]:
            yield Fault(FaultKind.DOTS_NOT_LAST, (*at, "cards", holder.cards.index(ANY_MORE)))


def find_unknown_cards(round: Round, *, for_advice: bool) -> Iterator[Fault]:
    """Yield a fault for each total or unknown card that stands in place of real cards. Play cannot go on from those.

    A game also cannot go on from a dead box or an `X`, a ten of unknown rank. Those are no faults `for_advice`.
    """
    for seat, player in enumerate(round.players):
        if player.dead and not for_advice:
            yield _in_place_of_cards(("players", seat, "dead"), "dead")
    for at, holder in round.holders():
        for field in ("total", "blackjack", "no_blackjack"):
            if getattr(holder, field, None):
                yield _in_place_of_cards((*at, field), field)
        is_bust_only_by_claim = holder.bust and low_total(holder.cards) <= 21
        if is_bust_only_by_claim and not holder.claimed_total:
            yield _in_place_of_cards((*at, "bust"), "bust")
    piles = [((*at, "cards"), holder.cards) for at, holder in round.holders()]
    for at, cards in [*piles, (("shoe",), round.shoe)]:
        for index, card in enumerate(cards):
            if not card.is_known or (card is ANY_TEN and not for_advice):
                yield _in_place_of_cards((*at, index), card.text)


def _in_place_of_cards(path: Path, written: str) -> Fault:
    return Fault(FaultKind.TAKES_ONLY_CARDS, path, {"what": f"`{written}`"})
