"""The weights that turn the value of one split hand into that of all the hands, resplits included.

Every order of the shoe is equally likely, so one hand and the dealer may be thought of as drawing first. All that the
other hands then add is the chance that their second cards fall so as to make each number of hands.

Of the unseen `cards`, `of_value` have the pair's value, and `pairing_cards` would make a new pair to split. The last
two differ only for tens at a table that splits by rank.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from tjueen.odds.counting import MAX_USED, Floats, divide_or_zero, ordered_draws

OTHER_VALUE, PAIR_VALUE = 0, 1  # what a hand's second card has


class SplitSequence(NamedTuple):
    """The second cards of a split, dealt until each hand has one or the limit on hands is reached."""

    orders: int  # in how many orders these cards can come
    pairing: int  # second cards that split a hand again
    others: int  # second cards that did not
    waiting: int  # hands still without a second card when the limit was reached

    @property
    def hands(self) -> int:
        return self.others + self.waiting


@lru_cache
def split_sequences(max_hands: int) -> tuple[SplitSequence, ...]:
    """Return every way that a split can go, for a player who resplits whenever there are fewer than `max_hands`."""
    finished = []
    unfinished = Counter({(0, 0): 1})  # the number of orders, by pairing and other second cards so far
    while unfinished:
        one_card_longer: Counter[tuple[int, int]] = Counter()
        for (pairing, others), orders in unfinished.items():
            hands = 2 + pairing
            waiting = hands - others
            if waiting == 0 or hands == max_hands:
                finished.append(SplitSequence(orders, pairing, others, waiting))
            else:
                one_card_longer[pairing + 1, others] += orders
                one_card_longer[pairing, others + 1] += orders
        unfinished = one_card_longer
    return tuple(finished)


def hand_count_chances(max_hands: int, pairing_cards: int, cards: int) -> Iterator[tuple[int, float]]:
    """Yield, for each way that a split can go, how many hands it ends with and its chance."""
    pairing_ways = ordered_draws(pairing_cards, 2 * max_hands)
    other_ways = ordered_draws(cards - pairing_cards, 2 * max_hands)
    all_ways = ordered_draws(cards, 2 * max_hands)
    for sequence in split_sequences(max_hands):
        ways = sequence.orders * pairing_ways[sequence.pairing] * other_ways[sequence.others]
        yield sequence.hands, ways / all_ways[sequence.pairing + sequence.others]


@lru_cache(maxsize=128)
def hand_weights(max_hands: int, pairing_cards: int, of_value: int, cards: int, *, only_first: bool = False) -> Floats:
    """Return how many of the split's hands one hand stands for, on average, given what it and the dealer drew.

    The axes are: whether its second card has the pair's value or another, how many cards of that value the hand
    and the dealer drew, and how many cards in all. With `only_first`, only the split's first hand is counted.
    """
    paired, unpaired = _weights_by_pairing_cards(max_hands, pairing_cards, cards, only_first)

    # Those go by the pairing cards drawn, but a hand knows only values. So average over how many of its cards pair.
    weights = np.zeros((2, MAX_USED, MAX_USED))
    weights[OTHER_VALUE] = _pairing_chances(pairing_cards, of_value) @ unpaired
    # A second card of the pair's value may pair or not. It is one of the cards drawn, which shifts the rows by one.
    chance_to_pair = pairing_cards / of_value if of_value else 0.0
    if pairing_cards > 0 and of_value > 0:
        among_the_rest = _pairing_chances(pairing_cards - 1, of_value - 1)[:-1, :-1]
        weights[PAIR_VALUE, 1:] += chance_to_pair * among_the_rest @ paired[1:]
    if pairing_cards < of_value:
        among_the_rest = _pairing_chances(pairing_cards, of_value - 1)[:-1]
        weights[PAIR_VALUE, 1:] += (1 - chance_to_pair) * among_the_rest @ unpaired
    return weights


def _weights_by_pairing_cards(
    max_hands: int, pairing_cards: int, cards: int, only_first: bool
) -> tuple[Floats, Floats]:
    """Return the weights of a hand whose second card pairs, and of one whose second card does not.

    Each is (pairing cards drawn, cards drawn in all), by the hand and the dealer together.
    """
    pairing_left = pairing_cards - np.arange(MAX_USED)[:, None]
    cards_left = cards - np.arange(MAX_USED)
    # The last axis of these three is the number of second cards that the other hands then draw.
    pairing_ways = ordered_draws(pairing_left, 2 * max_hands)
    other_ways = ordered_draws(cards_left - pairing_left, 2 * max_hands)
    all_ways = ordered_draws(cards_left, 2 * max_hands)

    def chance_of_one_order(pairing: int, others: int) -> Floats:
        return divide_or_zero(pairing_ways[..., pairing] * other_ways[..., others], all_ways[..., pairing + others])

    as_waiting = np.zeros((MAX_USED, MAX_USED))  # the hand is one of those left waiting at the limit
    as_dealt = np.zeros((MAX_USED, MAX_USED))  # it got one of the sequence's `others`
    for sequence in split_sequences(max_hands):
        waiting = sequence.waiting
        dealt = sequence.others
        if only_first:  # it gets the first second card that does not pair, and waits only if there is none
            dealt = min(sequence.others, 1)
            waiting = 1 - dealt
        as_waiting += sequence.orders * waiting * chance_of_one_order(sequence.pairing, sequence.others)
        if sequence.others:  # the hand's own second card is drawn already
            as_dealt += sequence.orders * dealt * chance_of_one_order(sequence.pairing, sequence.others - 1)
    # Only a hand that waited can keep a second card that pairs. Any other would have split again.
    return as_waiting, as_dealt + as_waiting


@lru_cache(maxsize=64)
def _pairing_chances(pairing_cards: int, of_value: int) -> Floats:
    """Return the chance that, of so many cards drawn of the pair's value (a row), so many pair (a column)."""
    if pairing_cards == of_value:
        return np.eye(MAX_USED)
    chances = np.zeros((MAX_USED, MAX_USED))
    for drawn in range(min(MAX_USED, of_value + 1)):
        for pairing in range(drawn + 1):
            ways = comb(pairing_cards, pairing) * comb(of_value - pairing_cards, drawn - pairing)
            chances[drawn, pairing] = ways / comb(of_value, drawn)
    return chances
