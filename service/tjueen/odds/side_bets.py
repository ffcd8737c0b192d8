"""What each side bet is worth per unit staked: the chance of each set of lines, times what the engine pays for it.

A deal here is the two or three cards that a bet looks at, with their suits and in no order. The lines that each deal
makes are asked of the engine once. Only the deals' chances depend on the shoe.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from math import factorial
from typing import NamedTuple

import numpy as np

from tjueen.engine.table.cards import ACE, BLACKJACK, PACKS, SUITS, TEN
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.side_bets import SIDE_BETS, lines_made, pay_side_bet, pay_table
from tjueen.odds.counting import Floats, Ints, divide_or_zero, ordered_draws
from tjueen.odds.payoffs import BET_IN_CHIPS
from tjueen.odds.questions import Unseen
from tjueen.odds.suits import RANK_VALUES
from tjueen.odds.tree import all_kinds

PACK = PACKS["standard"]  # by rank and then suit, as `Unseen` counts them
Lines = frozenset[str]


class _Deals(NamedTuple):
    """Every deal of one size. Each matrix is (deals, cards of the deal)."""

    cards: Ints  # indexes into PACK, rising
    ranks: Ints  # indexes into RANK_VALUES
    earlier_copies: Ints  # how many cards before it in the deal are the same card
    earlier_of_rank: Ints  # how many have its rank


class _Results(NamedTuple):
    """The lines that one bet makes in each case. A case is a deal, or a kind of dealer's hand."""

    distinct: list[Lines]
    by_case: Ints  # indexes into `distinct`


def side_bet_values(rules: Rules, unseen: Unseen, dealer_by_kind: Floats) -> dict[str, float]:
    """Return the expected net of each side bet that the table offers.

    `dealer_by_kind` is the chance that the dealer ends on each kind of hand.
    """
    stake = BET_IN_CHIPS * rules.chip
    deal_chances = {size: _deal_chances(size, unseen) for size in (2, 3)}

    def net(name: str, lines: Lines) -> float:
        return float(pay_side_bet(name, stake, lines, rules).net / stake)

    def expected_net(name: str) -> float:
        # Counted up from a loss, so that a dealer who runs out of cards makes no line.
        loss = net(name, frozenset())
        chances = _line_chances(name, unseen, deal_chances, dealer_by_kind)
        return loss + sum(chance * (net(name, lines) - loss) for lines, chance in chances)

    return {name: expected_net(name) for name in SIDE_BETS if pay_table(name, rules)}


def _line_chances(
    name: str, unseen: Unseen, deal_chances: dict[int, Floats], dealer_by_kind: Floats
) -> Iterator[tuple[Lines, float]]:
    """Yield each set of lines that the bet can make, with its chance. A set may come twice, and its chances add up."""
    bet = SIDE_BETS[name]
    if bet.looks_at == "dealer":
        parts = [(_dealer_results(name), dealer_by_kind)]
    elif bet.blackjack_lines:
        blackjack = _dealer_blackjack_chances(unseen)
        parts = [
            (_deal_results(name, 2, dealer_blackjack=False), deal_chances[2] * (1 - blackjack)),
            (_deal_results(name, 2, dealer_blackjack=True), deal_chances[2] * blackjack),
        ]
    else:
        size = 2 if bet.looks_at == "dealt" else 3
        parts = [(_deal_results(name, size, dealer_blackjack=False), deal_chances[size])]
    for results, chances in parts:
        yield from zip(results.distinct, np.bincount(results.by_case, chances).tolist(), strict=True)


@cache
def _all_deals(size: int) -> _Deals:
    def count_earlier_equals(matrix: Ints) -> Ints:
        return np.column_stack([(matrix[:, :place] == matrix[:, [place]]).sum(axis=1) for place in range(size)])

    cards = np.array(list(combinations_with_replacement(range(len(PACK)), size)))
    ranks = cards // len(SUITS)
    return _Deals(cards, ranks, count_earlier_equals(cards), count_earlier_equals(ranks))


def _deal_chances(size: int, unseen: Unseen) -> Floats:
    """Return the chance of each deal of so many cards."""
    deals = _all_deals(size)
    ranks, suits = np.array(unseen.ranks), np.array(unseen.suits)
    # A card seen without its suit is still in `suits`, so each card there counts only by the share of its rank that is
    # truly left. This is (ranks, cards of the rank already in the deal).
    earlier = np.arange(size)
    share_left = divide_or_zero(np.maximum(ranks[:, None] - earlier, 0), suits.sum(axis=1)[:, None] - earlier)
    copies_left = np.maximum(suits.ravel()[deals.cards] - deals.earlier_copies, 0)
    # The division takes out the orders of identical cards, so the product counts hands and not sequences.
    ways = (copies_left / (deals.earlier_copies + 1) * share_left[deals.ranks, deals.earlier_of_rank]).prod(axis=1)

    # In the same way, cards seen as X thin all ten-value cards alike. This is by the number of tens in the deal.
    tens_left = unseen.by_value[-1]
    ten_share = divide_or_zero(ordered_draws(tens_left, size), ordered_draws(tens_left + unseen.tens_seen_as_x, size))
    tens_dealt = (RANK_VALUES[deals.ranks] == TEN).sum(axis=1)

    all_orders = ordered_draws(sum(unseen.by_value), size)[size]
    chances: Floats = ways * ten_share[tens_dealt] * factorial(size) / all_orders
    return chances


def _dealer_blackjack_chances(unseen: Unseen) -> Floats:
    """Return the chance of a dealer blackjack after each deal of two cards."""
    dealt_values, shoe = RANK_VALUES[_all_deals(2).ranks], unseen.by_value
    aces, tens = (shoe[value - 1] - (dealt_values == value).sum(axis=1) for value in (ACE, TEN))
    return divide_or_zero(2 * aces * tens, ordered_draws(sum(shoe) - 2, 2)[2])


def _number_results(lines_by_case: list[Lines]) -> _Results:
    numbers = {lines: number for number, lines in enumerate(dict.fromkeys(lines_by_case))}
    return _Results(list(numbers), np.array([numbers[lines] for lines in lines_by_case]))


@cache
def _dealer_results(name: str) -> _Results:
    """Return the lines that a bet on the dealer's hand makes with each kind of hand."""
    return _number_results([lines_made(name, (), dealer) for dealer in all_kinds().examples])


@cache
def _deal_results(name: str, size: int, *, dealer_blackjack: bool) -> _Results:
    """Return the lines that the bet makes with each deal. The engine is asked once for deals that are alike to it."""
    deals = _all_deals(size)
    if size == 2:
        features = deals.cards
    else:  # of three cards' suits, a bet asks only whether they are all the same
        mixed_suits = np.ptp(deals.cards % len(SUITS), axis=1) > 0
        features = np.column_stack([deals.ranks, mixed_suits])
    keys = np.ravel_multi_index(tuple(features.T), (len(PACK),) * features.shape[1], order="F")
    _, examples, example_by_deal = np.unique(keys, return_index=True, return_inverse=True)

    dealer = BLACKJACK if dealer_blackjack else ()
    example_cards = [tuple(PACK[index] for index in deals.cards[deal]) for deal in examples]
    results = _number_results([lines_made(name, cards, dealer) for cards in example_cards])
    return _Results(results.distinct, results.by_case[example_by_deal])
