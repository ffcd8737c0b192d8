"""Searches for values of one hand's unknown cards that make its total. `remembered` says what to search for.

Such a stand-in keeps the rank `?`, so it is never shown as a card, and nothing is paid on its rank or suit.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from tjueen.engine.play.counted import count_hand
from tjueen.engine.play.dealer import may_draw
from tjueen.engine.play.legality import why_not_double, why_not_hit
from tjueen.engine.table.cards import STAND_INS, UNKNOWN, UNLISTED_STAND_INS, Cards, count, low_total
from tjueen.engine.table.money import CENT
from tjueen.engine.table.rules import STANDARD, Rules, keep_drawing_rules


class DrawnBy(Enum):
    """How the cards after the first two came."""

    DEALER = auto()
    HITS = auto()
    HITS_AND_DOUBLE = auto()
    ANY_MEANS = auto()


class WantedHand(NamedTuple):
    """What a hand's cards have to add up to, and how they must have been drawn."""

    total: int
    drawn_by: DrawnBy
    listed: Cards  # the recorded cards, with `?` for the unknown ones
    sizes: tuple[int, ...]  # the numbers of cards to try, where none are listed
    values: tuple[int, ...]  # those that the shoe still holds, in the order to try them
    hands: int = 1  # how many the player has
    first: int | None = None  # the value that an unknown first card must have, to pair with a split


def find_stand_ins(wanted: WantedHand, rules: Rules) -> Cards | None:
    """Return the hand with stand-ins that make its total, or None. It is hard if it can be, and then as short."""
    # Disputes ask under hundreds of rules. The first search, which they all share, rules out an impossible total.
    return _search(wanted._replace(drawn_by=DrawnBy.ANY_MEANS), STANDARD) and _search(wanted, keep_drawing_rules(rules))


@lru_cache(maxsize=4096)
def _search(wanted: WantedHand, rules: Rules) -> Cards | None:
    soft = None
    for pattern in [wanted.listed] if wanted.listed else [(UNKNOWN,) * size for size in wanted.sizes]:
        for cards in _fillings(pattern, wanted, rules):
            if not _count_as_played(cards, wanted, rules)[1]:
                return cards
            soft = soft or cards
    return soft


def _fillings(pattern: Cards, wanted: WantedHand, rules: Rules) -> Iterator[Cards]:
    """Yield ways to fill the `?`s of the pattern so that the cards are drawn legally and make the total.

    Partial hands of one size, low total and softness can end in the same ways, so only the first of them is extended.
    """
    stand_ins = STAND_INS if wanted.listed else UNLISTED_STAND_INS
    visited = set()

    def extend(cards: Cards, low: int) -> Iterator[Cards]:
        held = len(cards)
        if held == len(pattern):
            if wanted.drawn_by is DrawnBy.ANY_MEANS or _count_as_played(cards, wanted, rules)[0] == wanted.total:
                yield cards
            return
        state = held, low, count(cards)[1]
        if state in visited or (held >= 2 and not _may_draw(cards, len(pattern), wanted, rules)):
            return
        visited.add(state)
        values = [wanted.first] if wanted.first and not held else wanted.values
        later = pattern[held + 1 :]
        most = wanted.total - low_total(later) - later.count(UNKNOWN)
        for card in [stand_ins[value - 1] for value in values] if pattern[held] is UNKNOWN else [pattern[held]]:
            if low + card.value <= most:
                yield from extend((*cards, card), low + card.value)

    return (cards for cards in extend((), 0) if wanted.total in (low_total(cards), count(cards)[0]))


def _may_draw(cards: Cards, size: int, wanted: WantedHand, rules: Rules) -> bool:
    """Return whether these cards could take another, on their way to a hand of `size` cards."""
    match wanted.drawn_by:
        case DrawnBy.DEALER:
            return may_draw(cards, rules)
        case DrawnBy.HITS_AND_DOUBLE if len(cards) == size - 1:
            return not why_not_double(cards, wanted.hands, rules)
        case DrawnBy.ANY_MEANS:
            return True
    return not why_not_hit(cards, wanted.hands, rules)


def _count_as_played(cards: Cards, wanted: WantedHand, rules: Rules) -> tuple[int, bool]:
    """Return the total and softness. A double can hold an ace at 1 that would otherwise count 11."""
    if wanted.drawn_by is not DrawnBy.HITS_AND_DOUBLE:
        return count(cards)
    hand = count_hand(cards, CENT, rules, split=wanted.hands > 1, double_stake=CENT)
    return hand.total, hand.soft
