"""What a record's cards may have been, where it leaves out a rank, a suit or the order of the deal.

Bonuses and side bets are paid only if every such possibility pays the same.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tjueen.engine.record.faults import Path
from tjueen.engine.record.round import Round
from tjueen.engine.table.cards import ANY_TEN, CARDS, SUITS, TEN_RANKS, VALUES, Card, Cards, full_shoe

# For each recorded card: the suited cards that it may have been, each with how many copies are available.
Candidates = tuple[tuple[tuple[Card, int], ...], ...]


class LocatedCards(NamedTuple):
    """Some cards of the record, each with its path in the request."""

    cards: Cards
    paths: tuple[Path, ...]


def find_candidates(cards: Cards, round: Round, drawn: Cards = ()) -> Candidates:
    """Return what each card may have been, given the other cards on the table and those `drawn` from the shoe."""
    if all(card.suit for card in cards):  # each can only be itself, so just give it enough copies
        return tuple(((card, len(cards)),) for card in cards)
    return _find_candidates(cards, round.cards_on_table + drawn, round.rules.pack, round.rules.decks)


@lru_cache(maxsize=64)  # a dispute asks again under each other rule
def _find_candidates(cards: Cards, on_table: Cards, pack: str, decks: int) -> Candidates:
    left = Counter(full_shoe(pack, decks))
    left.subtract(card.text for card in on_table)
    left.update(card.text for card in cards)  # they are on the table too, but are the very ones to be picked
    candidates = []
    for card in cards:
        candidates.append(tuple((suited, left[suited.text]) for suited in _may_have_been(card)))
    return tuple(candidates)


def _may_have_been(card: Card) -> Cards:
    """Return the suited cards that a recorded card can stand for."""
    if card.suit:
        return (card,)
    ranks: tuple[str, ...] = (card.rank,)
    if card is ANY_TEN:
        ranks = TEN_RANKS
    elif not card.is_known:
        ranks = tuple(VALUES)
    return tuple(CARDS[rank + suit] for rank in ranks for suit in SUITS)


def each_combination(options: Candidates) -> Iterator[Cards]:
    """Yield each way to pick one candidate for every card, without using more copies than are available."""
    for choice in product(*options):
        cards = tuple(card for card, _ in choice)
        if all(cards.count(card) <= left for card, left in choice):
            yield cards


def each_completion(cards: Cards, round: Round, drawn: Cards = ()) -> Iterator[Cards]:
    """Yield the cards with their missing ranks and suits filled in, in each way that the shoe allows."""
    return each_combination(find_candidates(cards, round, drawn))


def possible_dealt_cards(round: Round, seat: int) -> list[LocatedCards]:
    """Return each pair of cards that may be the two that the player was dealt.

    There is only one, except after a resplit: any later hand may then start with the second dealt card.
    """
    player = round.players[seat]
    first, *split_off = player.hands
    if not player.has_dealt_cards or not all(hand.cards for hand in player.hands):
        return []
    if not split_off:
        return [LocatedCards(first.cards[:2], (card_path(seat, 0, 0), card_path(seat, 0, 1)))]
    pairs = []
    for index, hand in enumerate(split_off, 1):
        cards = (first.cards[0], hand.cards[0])
        if not player.dealt or player.dealt == cards:  # the record may say which two they were
            pairs.append(LocatedCards(cards, (card_path(seat, 0, 0), card_path(seat, index, 0))))
    return pairs


def card_path(seat: int, hand: int, card: int) -> Path:
    return "players", seat, "hands", hand, "cards", card
