"""What each side bet is worth per unit staked: the chance of each set of lines, times what the engine pays for it.

A deal here is the two or three cards that a bet looks at, with their suits and in no order. The lines that each deal
makes are asked of the engine once. Only the deals' chances depend on the shoe. A line is an entry of a pay table, such
as "flush".
"""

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
LineChances = list[tuple[Lines, float]]  # a set of lines may come twice, and its chances add up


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

    def sum_chances(self, chance_by_case: Floats) -> LineChances:
        """Return each distinct set of lines, with the chance of all the cases that make it."""
        chances = np.bincount(self.by_case, weights=chance_by_case)
        return list(zip(self.distinct, chances.tolist(), strict=True))


def side_bet_values(rules: Rules, unseen: Unseen, dealer_by_kind: Floats) -> dict[str, float]:
    """Return the expected net of each side bet that the table offers.

    `dealer_by_kind` is the chance that the dealer ends on each kind of hand.
    """
    deal_chances = {size: _deal_chances(size, unseen) for size in (2, 3)}
    values = {}
    for name in SIDE_BETS:
        if pay_table(name, rules):
            line_chances = _line_chances(name, unseen, deal_chances, dealer_by_kind)
            values[name] = _expected_net(name, line_chances, rules)
    return values


def _expected_net(name: str, line_chances: LineChances, rules: Rules) -> float:
    """Return what the bet nets on average, per unit staked."""
    stake = BET_IN_CHIPS * rules.chip  # so large that rounding to chips plays no part

    def net(lines: Lines) -> float:
        return float(pay_side_bet(name, stake, lines, rules).net / stake)

    # Counted up from a loss, so that a dealer who runs out of cards makes no line.
    loss = net(frozenset())
    return loss + sum(chance * (net(lines) - loss) for lines, chance in line_chances)


def _line_chances(name: str, unseen: Unseen, deal_chances: dict[int, Floats], dealer_by_kind: Floats) -> LineChances:
    """Return each set of lines that the bet can make, with its chance. `deal_chances` is by the size of the deal."""
    bet = SIDE_BETS[name]
    if bet.looks_at == "dealer":
        return _dealer_results(name).sum_chances(dealer_by_kind)
    if bet.blackjack_lines:  # some of its lines need a dealer blackjack
        blackjack = _dealer_blackjack_chances(unseen)
        usual = _deal_results(name, 2, dealer_blackjack=False).sum_chances(deal_chances[2] * (1 - blackjack))
        with_blackjack = _deal_results(name, 2, dealer_blackjack=True).sum_chances(deal_chances[2] * blackjack)
        return usual + with_blackjack
    size = 2 if bet.looks_at == "dealt" else 3
    return _deal_results(name, size, dealer_blackjack=False).sum_chances(deal_chances[size])


@cache
def _all_deals(size: int) -> _Deals:
    cards = np.array(list(combinations_with_replacement(range(len(PACK)), size)))
    ranks = cards // len(SUITS)
    return _Deals(cards, ranks, _count_earlier_equals(cards), _count_earlier_equals(ranks))


def _count_earlier_equals(matrix: Ints) -> Ints:
    """Return, for each entry, how many of those to the left of it are equal to it."""
    counts = np.zeros_like(matrix)
    for place in range(matrix.shape[1]):
        is_equal = matrix[:, :place] == matrix[:, [place]]
        counts[:, place] = is_equal.sum(axis=1)
    return counts


def _deal_chances(size: int, unseen: Unseen) -> Floats:
    """Return the chance of each deal of so many cards."""
    deals = _all_deals(size)
    ranks = np.array(unseen.ranks)
    suits = np.array(unseen.suits)  # (ranks, suits)
    # A card seen without its suit is still in `suits`, so each card there counts only by the share of its rank that is
    # truly left. These three are (ranks, cards of the rank already in the deal).
    truly_left = np.maximum(ranks[:, None] - np.arange(size), 0)
    left_in_suits = suits.sum(axis=1)[:, None] - np.arange(size)
    share_left = divide_or_zero(truly_left, left_in_suits)

    copies_left = np.maximum(suits.ravel()[deals.cards] - deals.earlier_copies, 0)  # (deals, cards of the deal)
    # The division takes out the orders of identical cards, so the product counts hands and not sequences.
    ways_by_card = copies_left / (deals.earlier_copies + 1) * share_left[deals.ranks, deals.earlier_of_rank]
    ways = ways_by_card.prod(axis=1)

    # A card seen as X, a ten of unknown rank, is still in `ranks` too. So tens count only by the share of them that is
    # truly left. This is by the number of tens in the deal.
    tens_left = unseen.by_value[TEN - 1]
    ten_share = divide_or_zero(ordered_draws(tens_left, size), ordered_draws(tens_left + unseen.tens_seen_as_x, size))
    tens_dealt = (RANK_VALUES[deals.ranks] == TEN).sum(axis=1)  # by deal

    all_orders = ordered_draws(sum(unseen.by_value), size)[size]
    chances: Floats = ways * ten_share[tens_dealt] * factorial(size) / all_orders
    return chances


def _dealer_blackjack_chances(unseen: Unseen) -> Floats:
    """Return the chance of a dealer blackjack after each deal of two cards."""
    shoe = unseen.by_value
    dealt_values = RANK_VALUES[_all_deals(2).ranks]  # (deals, cards of the deal)
    aces_left = shoe[ACE - 1] - (dealt_values == ACE).sum(axis=1)
    tens_left = shoe[TEN - 1] - (dealt_values == TEN).sum(axis=1)
    cards_left = sum(shoe) - 2
    return divide_or_zero(2 * aces_left * tens_left, ordered_draws(cards_left, 2)[2])


def _number_results(lines_by_case: list[Lines]) -> _Results:
    """Return the distinct sets of lines, and which of them each case makes."""
    distinct = list(dict.fromkeys(lines_by_case))
    numbers = {lines: number for number, lines in enumerate(distinct)}
    return _Results(distinct, np.array([numbers[lines] for lines in lines_by_case]))


@cache
def _dealer_results(name: str) -> _Results:
    """Return the lines that a bet on the dealer's hand makes with each kind of hand."""
    return _number_results([lines_made(name, (), dealer) for dealer in all_kinds().examples])


@cache
def _deal_results(name: str, size: int, *, dealer_blackjack: bool) -> _Results:
    """Return the lines that the bet makes with each deal. The engine is asked once for deals that are alike to it."""
    cards = _all_deals(size).cards
    _, examples, example_by_deal = np.unique(_likeness_keys(size), return_index=True, return_inverse=True)
    dealer = BLACKJACK if dealer_blackjack else ()
    lines_by_example = []
    for deal in examples:
        dealt = tuple(PACK[index] for index in cards[deal])
        lines_by_example.append(lines_made(name, dealt, dealer))
    distinct, result_by_example = _number_results(lines_by_example)
    result_by_deal = result_by_example[example_by_deal]
    return _Results(distinct, result_by_deal)


def _likeness_keys(size: int) -> Ints:
    """Return a number for each deal, which it shares with the deals that no side bet can tell from it."""
    deals = _all_deals(size)
    if size == 2:
        features = deals.cards
    else:  # of three cards' suits, a bet asks only whether they are all the same
        suits = deals.cards % len(SUITS)
        is_mixed = suits.min(axis=1) != suits.max(axis=1)
        features = np.column_stack([deals.ranks, is_mixed])
    # Each feature is a digit of the key, in a base that is larger than any of them.
    place_values = len(PACK) ** np.arange(features.shape[1])
    keys: Ints = features @ place_values
    return keys
