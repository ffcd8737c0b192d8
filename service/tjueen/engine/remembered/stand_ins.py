"""Searches for values of one hand's unknown cards that make its total. `filling` says what to search for."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from tjueen.engine.play.counted import count_hand
from tjueen.engine.play.dealer import may_draw
from tjueen.engine.play.legality import why_not_double, why_not_hit
from tjueen.engine.remembered.unknown_cards import stand_in
from tjueen.engine.table.cards import ACE, TEN, Card, Cards, count
from tjueen.engine.table.declaration import RuleGroup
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

    totals: tuple[int, ...]  # any of these will do, and the first that can be made is taken
    drawn_by: DrawnBy
    patterns: tuple[Cards, ...]  # the cards, known and unknown, for each length that the hand may have had
    values: tuple[int, ...]  # those that the shoe still holds, in the order to try them
    split: bool = False
    first: int | None = None  # the value that an unknown first card must have, to pair with a split


def _drawing_rules(*groups: RuleGroup) -> list[str]:
    return [name for name, rule in RULES.items() if rule.affects_drawing and rule.group in groups]


_RULES_THAT_MATTER = {
    DrawnBy.DEALER: _drawing_rules(RuleGroup.PAYOUTS, RuleGroup.DEALER),
    DrawnBy.HITS: _drawing_rules(RuleGroup.PAYOUTS, RuleGroup.SPLITTING),
    DrawnBy.HITS_AND_DOUBLE: _drawing_rules(RuleGroup.PAYOUTS, RuleGroup.SPLITTING, RuleGroup.DOUBLING),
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
    drawing_rules = rules_that_matter(wanted.drawn_by, rules)
    for total in wanted.totals:
        if cards := _search(wanted, total, drawing_rules):
            return cards
    return None


@lru_cache(maxsize=4096)
def _search(wanted: WantedHand, total: int, drawing_rules: Override) -> Cards | None:
    """Return the hand with stand-ins that make this one total, chosen as `find_stand_ins` says, or None."""
    rules = apply_override(STANDARD, drawing_rules)
    first_soft = None
    for pattern in wanted.patterns:
        if first_soft and len(pattern) >= LONG_HAND:
            dealer_draws_on = wanted.drawn_by is DrawnBy.DEALER and may_draw(first_soft, rules)
            if not dealer_draws_on:  # so the short soft hand will do
                break
        for cards in _fillings(pattern, wanted, total, rules):
            made, soft = _count_as_played(cards, wanted, rules)
            if made == total and not soft:
                return cards
            if made == total and not first_soft:
                first_soft = cards
    return first_soft


def _fillings(pattern: Cards, wanted: WantedHand, total: int, rules: Rules) -> Iterator[Cards]:
    """Yield ways to fill in the pattern's unknown cards, such that each card may be drawn and the total is in reach.

    Partial hands of one size, low total and softness can end in the same ways, so only the first of them is extended.
    """
    in_reach = _low_totals_in_reach(pattern, wanted, total)
    extended = set()

    def extend(cards: Cards, low: int) -> Iterator[Cards]:
        held = len(cards)
        if held >= 2 and not _may_draw(cards, len(pattern), wanted, rules):
            return
        for card in _cards_to_try(pattern[held], held, wanted):
            new_low = low + card.value
            if new_low not in in_reach[held]:
                continue
            longer = (*cards, card)
            if len(longer) == len(pattern):
                yield longer
            elif (held, count(longer)) not in extended:
                extended.add((held, count(longer)))
                yield from extend(longer, new_low)

    return extend((), 0)


def _cards_to_try(recorded: Card, index: int, wanted: WantedHand) -> list[Card]:
    """Return what the card at this index of a hand may be: itself if it has a value, and otherwise its stand-ins."""
    if recorded.value:
        return [recorded]
    if index == 0 and wanted.first:
        return [stand_in(recorded, wanted.first)]
    return [stand_in(recorded, value) for value in wanted.values]


def _low_totals_in_reach(pattern: Cards, wanted: WantedHand, total: int) -> list[range]:
    """Return what the low total can be after each card, if the hand is to end on `total`."""
    least = total - 10 if total <= 21 else total  # it may end soft
    in_reach = [range(least, total + 1)]
    most = total
    if wanted.drawn_by is not DrawnBy.ANY_MEANS and len(pattern) > 2:  # nobody draws on more than 21
        most = min(total, 21 + (pattern[-1].value or ACE))
    # Going backwards, each card takes away its value: an unknown one at most a ten, and at least an ace.
    for card in reversed(pattern[1:]):
        least -= card.value or TEN
        most -= card.value or ACE
        in_reach.insert(0, range(least, most + 1))
    return in_reach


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
    hand = count_hand(cards, CENT, rules, split=wanted.split, double_stake=CENT)  # any stake will do
    return hand.total, hand.soft
