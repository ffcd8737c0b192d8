"""The chance that a hand has each combination of suits, for the bonuses that depend on them.

The rest of the odds know only values. A card that was seen without its suit was as likely to be one as another, so it
does not change the shares of the suits in its rank.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from tjueen.engine.table.cards import SUITS, VALUES, Cards
from tjueen.odds.counting import Floats, divide_or_zero
from tjueen.odds.questions import Unseen

RANK_VALUES = np.array(list(VALUES.values()))  # by rank, in the order of `Unseen.ranks`


def suit_combinations(size: int) -> list[tuple[str, ...]]:
    """Return every way to give suits to so many cards."""
    return list(product(SUITS, repeat=size))


def suit_combination_chances(hand: Cards, starting_hands: Sequence[Cards], unseen: Unseen) -> Floats:
    """Return the chance of each of the `suit_combinations`, given that a hand ends with the values of `hand`.

    It grows from one of `starting_hands`, each as likely as another, and their cards keep the suits that they have.
    """
    chances: Floats = np.mean([_chances_from(held, hand, unseen) for held in starting_hands], axis=0)
    return chances


def _chances_from(held: Cards, hand: Cards, unseen: Unseen) -> Floats:
    """Return the chance of each combination of suits, for a hand that grows from the cards `held`."""
    known_suits = _known_suits(held, hand)
    available = {card.value: _count_suits(card.value, unseen) for card in hand}

    def count_ways(suits: tuple[str, ...]) -> float:
        """Return in how many ways the shoe can give the hand these suits."""
        ways = 1.0
        drawn: list[tuple[int, str]] = []
        for card, suit, known_suit in zip(hand, suits, known_suits, strict=True):
            if not known_suit:
                left = available[card.value][suit] - drawn.count((card.value, suit))
                ways *= max(left, 0)
                drawn.append((card.value, suit))
            elif suit != known_suit:
                return 0.0
        return ways

    all_ways = [count_ways(suits) for suits in suit_combinations(len(hand))]
    return divide_or_zero(np.array(all_ways), np.array(sum(all_ways)))


def _known_suits(held: Cards, hand: Cards) -> list[str]:
    """Return, for each card of `hand`, the suit of the held card that has its value, or "" if that is not known."""
    suits = []
    unmatched = list(held)
    for card in hand:
        matches = [one for one in unmatched if one.value == card.value]
        if matches:
            suits.append(matches[0].suit)
            unmatched.remove(matches[0])
        else:
            suits.append("")
    return suits


def _count_suits(value: int, unseen: Unseen) -> dict[str, float]:
    """Return how many unseen cards of this value there are in each suit. Only their proportions are exact.

    A card that was seen without its suit is gone from `unseen.ranks`, but is still in `unseen.suits`.
    """
    has_value = value == RANK_VALUES  # by rank
    suits = np.array(unseen.suits)[has_value]  # (ranks of the value, suits)
    truly_left = np.array(unseen.ranks)[has_value]
    if len(truly_left) == 1 or not truly_left.any():  # there are no ranks to weigh against each other
        return dict(zip(SUITS, suits.sum(axis=0), strict=True))
    # Each rank of tens counts by the share of it that is truly left. An average will do, as a 21 here has only one ten.
    share_left = divide_or_zero(truly_left, suits.sum(axis=1))
    return dict(zip(SUITS, share_left @ suits, strict=True))
