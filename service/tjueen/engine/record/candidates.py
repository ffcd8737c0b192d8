"""What a record leaves open: the ranks and suits that nobody noted, and which card was dealt second."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from tjueen.engine.record.faults import Path
from tjueen.engine.record.round import Round
from tjueen.engine.table.cards import ANY_TEN, CARDS, SUITS, TEN_RANKS, UNKNOWN, VALUES, Card, Cards
from tjueen.engine.table.pack import full_shoe

Candidates = tuple[tuple[tuple[Card, int], ...], ...]


class LocatedCards(NamedTuple):
    """Some cards of the record, and where each stands."""

    cards: Cards
    paths: tuple[Path, ...]

    def first(self, lacking: Callable[[Card], bool]) -> tuple[Path, Card]:
        return next((path, card) for card, path in zip(self.cards, self.paths, strict=True) if lacking(card))


def candidates(cards: Cards, round: Round, drawn: Cards = ()) -> Candidates:
    """For each card, those that it may have been, each with how many of it are not elsewhere on the table."""
    if all(card.suit for card in cards):
        return tuple(((card, len(cards)),) for card in cards)
    left = Counter(full_shoe(round.rules.pack, round.rules.decks))
    left.subtract(card.text for card in round.cards_on_table + drawn)
    left.update(card.text for card in cards)

    def may_be(card: Card) -> Cards:
        if card.suit:
            return (card,)
        ranks = VALUES if card.rank == UNKNOWN.rank else TEN_RANKS if card is ANY_TEN else [card.rank]
        return tuple(CARDS[rank + suit] for rank in ranks for suit in SUITS)

    return tuple(tuple((one, left[one.text]) for one in may_be(card)) for card in cards)


def every_way(options: Candidates) -> Iterator[Cards]:
    """Each choice among `candidates` that the shoe has the cards for."""
    for way in product(*options):
        cards = tuple(card for card, _ in way)
        if all(cards.count(card) <= left for card, left in way):
            yield cards


def every_suiting(cards: Cards, round: Round, drawn: Cards = ()) -> Iterator[Cards]:
    return every_way(candidates(cards, round, drawn))


def dealt_pairs(round: Round, seat: int) -> list[LocatedCards]:
    """The two cards that a player may have been dealt. After a resplit, any later hand may start with the second."""
    player = round.players[seat]

    def placed(*places: tuple[int, int]) -> LocatedCards:
        cards = tuple(player.hands[hand].cards[card] for hand, card in places)
        return LocatedCards(cards, tuple(("players", seat, "hands", hand, "cards", card) for hand, card in places))

    if len(player.hands) == 1:
        return [placed((0, 0), (0, 1))] if player.has_dealt_cards else []
    if not all(hand.cards for hand in player.hands):
        return []
    pairs = [placed((0, 0), (hand, 0)) for hand in range(1, len(player.hands))]
    return [pair for pair in pairs if player.dealt in ((), pair.cards)]
