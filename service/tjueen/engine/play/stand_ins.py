"""Values for the unknown cards of one hand that make its total.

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


class Drawn(Enum):
    """How the cards after the first two came."""

    BY_THE_DEALER = auto()
    BY_HITS = auto()
    LAST_BY_A_DOUBLE = auto()
    ANYHOW = auto()


class Wanted(NamedTuple):
    total: int
    drawn: Drawn
    listed: Cards  # or none, and then any of the `sizes`
    sizes: tuple[int, ...]
    values: tuple[int, ...]  # that the shoe still holds
    hands: int = 1
    first: int | None = None  # the value of an unknown first card


def stand_ins_for(wanted: Wanted, rules: Rules) -> Cards | None:
    """The whole hand: hard if it can be, and as short as it can be."""
    # Disputes and audits ask under hundreds of rules, and most of those change nothing here.
    return _search(wanted._replace(drawn=Drawn.ANYHOW), STANDARD) and _search(wanted, keep_drawing_rules(rules))


@lru_cache(maxsize=4096)
def _search(wanted: Wanted, rules: Rules) -> Cards | None:
    soft = None
    for pattern in [wanted.listed] if wanted.listed else [(UNKNOWN,) * size for size in wanted.sizes]:
        for cards in _ways(pattern, wanted, rules):
            if not _counted(cards, wanted, rules)[1]:
                return cards
            soft = soft or cards
    return soft


def _ways(pattern: Cards, wanted: Wanted, rules: Rules) -> Iterator[Cards]:
    """Hands of one size, low total and softness have the same future, so only the first of them is followed."""
    stand_ins = STAND_INS if wanted.listed else UNLISTED_STAND_INS
    followed = set()

    def grown(cards: Cards, low: int) -> Iterator[Cards]:
        held = len(cards)
        if held == len(pattern):
            if wanted.drawn is Drawn.ANYHOW or _counted(cards, wanted, rules)[0] == wanted.total:
                yield cards
            return
        state = held, low, count(cards)[1]
        if state in followed or (held >= 2 and not _may_go_on(cards, len(pattern), wanted, rules)):
            return
        followed.add(state)
        values = [wanted.first] if wanted.first and not held else wanted.values
        later = pattern[held + 1 :]
        most = wanted.total - low_total(later) - later.count(UNKNOWN)
        for card in [stand_ins[value - 1] for value in values] if pattern[held] is UNKNOWN else [pattern[held]]:
            if low + card.value <= most:
                yield from grown((*cards, card), low + card.value)

    return (cards for cards in grown((), 0) if wanted.total in (low_total(cards), count(cards)[0]))


def _may_go_on(cards: Cards, size: int, wanted: Wanted, rules: Rules) -> bool:
    match wanted.drawn:
        case Drawn.BY_THE_DEALER:
            return may_draw(cards, rules)
        case Drawn.LAST_BY_A_DOUBLE if len(cards) == size - 1:
            return not why_not_double(cards, wanted.hands, rules)
        case Drawn.ANYHOW:
            return True
    return not why_not_hit(cards, wanted.hands, rules)


def _counted(cards: Cards, wanted: Wanted, rules: Rules) -> tuple[int, bool]:
    if wanted.drawn is not Drawn.LAST_BY_A_DOUBLE:
        return count(cards)
    hand = count_hand(cards, CENT, rules, split=wanted.hands > 1, double_stake=CENT)
    return hand.total, hand.soft
