"""Searches for values of one hand's unknown cards that make its total. `remembered` says what to search for.

Such a stand-in keeps the rank `?`, so it is never shown as a card, and nothing is paid on its rank or suit.
"""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from tjueen.engine.play.counted import count_hand
from tjueen.engine.play.dealer import may_draw
from tjueen.engine.play.legality import why_not_double, why_not_hit
from tjueen.engine.table.cards import ACE, STAND_INS, TEN, Cards, count
from tjueen.engine.table.declaration import Group
from tjueen.engine.table.money import CENT
from tjueen.engine.table.rules import RULES, STANDARD, Override, Rules, apply_override

LONG_HAND = 5  # the fewest cards for which a Charlie or a bonus pays


class DrawnBy(Enum):
    """How the cards after the first two came."""

    DEALER = auto()
    HITS = auto()
    HITS_AND_DOUBLE = auto()  # the last card was a double's
    ANY_MEANS = auto()  # legal or not


class WantedHand(NamedTuple):
    """What a hand's cards have to add up to, and how they must have been drawn."""

    total: int
    drawn_by: DrawnBy
    patterns: tuple[Cards, ...]  # the cards, known and unknown, for each length that the hand may have had
    values: tuple[int, ...]  # those that the shoe still holds, in the order to try them
    split: bool = False
    first: int | None = None  # the value that an unknown first card must have, to pair with a split


def _drawing_rules(*groups: Group) -> list[str]:
    return [name for name, rule in RULES.items() if rule.affects_drawing and rule.group in groups]


_RULES_THAT_MATTER = {
    DrawnBy.DEALER: _drawing_rules(Group.PAYOUTS, Group.DEALER),
    DrawnBy.HITS: _drawing_rules(Group.PAYOUTS, Group.SPLITTING),
    DrawnBy.HITS_AND_DOUBLE: _drawing_rules(Group.PAYOUTS, Group.SPLITTING, Group.DOUBLING),
    DrawnBy.ANY_MEANS: [],
}


def rules_that_matter(drawn_by: DrawnBy, rules: Rules) -> Override:
    """Return the few rules that decide which cards can be drawn in this way.

    A dispute tries hundreds of rules. With this as a cache's key, all that agree on these few share one search.
    """
    return tuple((name, getattr(rules, name)) for name in _RULES_THAT_MATTER[drawn_by])


def find_stand_ins(wanted: WantedHand, rules: Rules) -> Cards | None:
    """Return the hand with stand-ins that make its total, or None if there are none.

    It is the shortest hard hand, or else the shortest soft one. But a short soft hand comes before a long hard one,
    so that nothing is paid for a length that the record does not prove.
    """
    return _search(wanted, rules_that_matter(wanted.drawn_by, rules))


@lru_cache(maxsize=4096)
def _search(wanted: WantedHand, drawing_rules: Override) -> Cards | None:
    rules = apply_override(STANDARD, drawing_rules)
    soft = None
    for pattern in wanted.patterns:
        if soft and len(pattern) >= LONG_HAND and not (wanted.drawn_by is DrawnBy.DEALER and may_draw(soft, rules)):
            break
        for cards in _fillings(pattern, wanted, rules):
            total, is_soft = _count_as_played(cards, wanted, rules)
            if total == wanted.total:
                if not is_soft:
                    return cards
                soft = soft or cards
    return soft


def _fillings(pattern: Cards, wanted: WantedHand, rules: Rules) -> Iterator[Cards]:
    """Yield ways to fill in the pattern's unknown cards, such that each card may be drawn and the total is in reach.

    Partial hands of one size, low total and softness can end in the same ways, so only the first of them is extended.
    """
    least, most = _low_total_bounds(pattern, wanted)
    visited = set()

    def extend(cards: Cards, low: int, has_ace: bool) -> Iterator[Cards]:
        held = len(cards)
        if held == len(pattern):
            yield cards
            return
        if held >= 2 and not _may_draw(cards, len(pattern), wanted, rules):
            return
        recorded = pattern[held]
        values = (wanted.first,) if wanted.first and not held else wanted.values
        for value in (recorded.value,) if recorded.value else values:
            new_low, new_has_ace = low + value, has_ace or value == ACE
            state = held, new_low, new_has_ace and new_low <= 11
            if least[held] <= new_low <= most[held] and (state not in visited or held + 1 == len(pattern)):
                visited.add(state)
                card = recorded if recorded.value else STAND_INS[recorded][value]
                yield from extend((*cards, card), new_low, new_has_ace)

    return extend((), 0, False)


def _low_total_bounds(pattern: Cards, wanted: WantedHand) -> tuple[list[int], list[int]]:
    """Return the least and the most that the low total can be after each card, if the hand is to end on its total."""
    # What the cards after each one add, with every unknown card as an ace, and as a ten.
    later_cards = pattern[:0:-1]
    as_aces = [*accumulate((card.value or ACE for card in later_cards), initial=0)][::-1]
    as_tens = [*accumulate((card.value or TEN for card in later_cards), initial=0)][::-1]
    lowest_end = wanted.total - 10 if wanted.total <= 21 else wanted.total  # it may end soft
    highest_end = wanted.total
    if wanted.drawn_by is not DrawnBy.ANY_MEANS and len(pattern) > 2:  # nobody draws on more than 21
        highest_end = min(highest_end, 21 + (pattern[-1].value or ACE))
    most = [highest_end - later for later in as_aces[:-1]]
    return [lowest_end - later for later in as_tens], [*most, wanted.total]


def _may_draw(cards: Cards, size: int, wanted: WantedHand, rules: Rules) -> bool:
    """Return whether these cards could take another, on their way to a hand of `size` cards."""
    hands = 2 if wanted.split else 1
    match wanted.drawn_by:
        case DrawnBy.DEALER:
            return may_draw(cards, rules)
        case DrawnBy.HITS_AND_DOUBLE if len(cards) == size - 1:
            return not why_not_double(cards, hands, rules)
        case DrawnBy.ANY_MEANS:
            return True
    return not why_not_hit(cards, hands, rules)


def _count_as_played(cards: Cards, wanted: WantedHand, rules: Rules) -> tuple[int, bool]:
    """Return the total and softness. A double can hold an ace at 1 that would otherwise count 11."""
    if wanted.drawn_by is not DrawnBy.HITS_AND_DOUBLE:
        return count(cards)
    hand = count_hand(cards, CENT, rules, split=wanted.split, double_stake=CENT)
    return hand.total, hand.soft
