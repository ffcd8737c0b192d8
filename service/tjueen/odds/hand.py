"""What each play is worth to one hand, in bets: the odds behind /advise.

It values only the tree of hands that can grow from this one, or from one of its cards if it may split.
"""

from collections.abc import Callable
from dataclasses import replace
from operator import add
from typing import NamedTuple

import numpy as np

from tjueen.engine.play.counted import CountedHand
from tjueen.engine.play.dealer import count_dealer
from tjueen.engine.table.cards import BLACKJACK, Card
from tjueen.engine.table.moves import Action
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.main_bet import pay_hands
from tjueen.odds.caveats import play_caveats
from tjueen.odds.counting import Floats, count_values
from tjueen.odds.payoffs import Choices, Payoffs, payoffs_for
from tjueen.odds.questions import HandOdds, HandQuestion, PlayValue
from tjueen.odds.splits import split_pairs
from tjueen.odds.tree import hands_grown_from
from tjueen.odds.values import UpcardOdds


class Tree(NamedTuple):
    """The hands that can grow from the counts in `root`, with all that their values depend on."""

    root: tuple[int, ...]
    shoe: tuple[int, ...]  # with the cards of the hand put back
    upcard: Card
    rules: Rules
    split: bool
    free_bet: bool
    owes_original_bet: bool
    suits: tuple[tuple[int, tuple[float, ...]], ...]  # the items of a `SuitChances`


ValuedTree = tuple[UpcardOdds, dict[Action, Floats]]


def value_tree(tree: Tree) -> ValuedTree:
    """Return the tree's odds, and by hand the value of every play but a split."""
    payoffs = payoffs_for(tree.rules)
    odds = UpcardOdds(hands_grown_from(tree.root), np.array(tree.shoe), tree.upcard, payoffs)
    suits = {row: np.array(chances) for row, chances in tree.suits}
    matrix = odds.payoff_matrix(suits, owes_original_bet=tree.owes_original_bet)
    values = odds.value_plays(_choices_of(tree, payoffs), matrix).by_action()
    values[Action.SURRENDER] = odds.outcome_chances @ matrix[payoffs.surrender_row]
    values[Action.EVEN_MONEY] = odds.outcome_chances @ matrix[payoffs.even_money_row]
    return odds, values


def _tree_of(question: HandQuestion) -> Tree:
    hand, rules = question.hand, question.rules
    suits = payoffs_for(rules).suit_chances([hand.cards], question.unseen)
    # Hands that start alike share a tree, unless each has its own chances of suits.
    root = hand.cards[:1] if Action.SPLIT in question.actions else hand.cards if suits else hand.cards[:2]
    shoe = tuple(map(add, question.unseen.by_value, count_values(hand.cards)))
    items = tuple((row, tuple(chances)) for row, chances in suits.items())
    return Tree(
        count_values(root), shoe, question.upcard, rules, hand.split, hand.free_bet, _owes_original_bet(question), items
    )


def advise(question: HandQuestion, value_tree: Callable[[Tree], ValuedTree] = value_tree) -> HandOdds:
    """Return the value and the caveats of each of the question's actions. For many hands, cache `value_tree`."""
    tree = _tree_of(question)
    odds, by_hand = value_tree(tree)
    hand, owes_original_bet = odds.tree.find(count_values(question.hand.cards)), tree.owes_original_bet

    # These values count a blackjack that the peek finds as a net of zero.
    if question.hand.doubled:
        values = _value_rescue(question, odds, hand, owes_original_bet)
    else:
        values = {action: all_values[hand] for action, all_values in by_hand.items()}
    if Action.SPLIT in question.actions:
        values[Action.SPLIT] = _value_split(question, odds, owes_original_bet)

    # So that case is divided out if the peek is over, and added in if not. A sure blackjack cannot be ruled out.
    blackjack_chance = odds.blackjack_chance[hand]
    given_no_blackjack = bool(question.after_peek and blackjack_chance < 1)
    plays = []
    for action in question.actions:
        if given_no_blackjack:
            value = values[action] / (1 - blackjack_chance)
        else:
            value = values[action] + odds.net_at_peek(_row_at_peek(action, question, odds, hand))[hand]
        caveats = play_caveats(action, question, odds, owes_original_bet=owes_original_bet)
        plays.append(PlayValue(action, float(value), caveats))
    return HandOdds(tuple(plays), given_no_blackjack)


def _value_rescue(question: HandQuestion, odds: UpcardOdds, hand: int, owes_original_bet: bool) -> dict[Action, float]:
    """Return the values for a hand that has doubled, and can only stand or be rescued by a surrender."""
    values = {}
    for action in question.actions:
        finished = replace(question.hand, surrendered=action is Action.SURRENDER)
        nets = odds.payoffs.nets_of(finished, peeked=odds.peeked, owes_original_bet=owes_original_bet)
        values[action] = float(odds.outcome_chances[hand] @ nets)
    return values


def _value_split(question: HandQuestion, odds: UpcardOdds, owes_original_bet: bool) -> float:
    """Return the value of splitting the hand, as the net of all the hands that it becomes."""
    first, second = question.hand.cards
    suits = odds.payoffs.suit_chances([(first,), (second,)], question.unseen)
    [split] = split_pairs(
        odds, [first], suits, owes_original_bet=owes_original_bet, already_free=question.hand.free_bet
    )
    unseen_of_rank = min(question.unseen.count_rank(first), question.unseen.count_rank(second))
    return split.value(unseen_of_rank, hands_in_box=question.hands_in_box)


def _choices_of(hand: CountedHand | Tree, payoffs: Payoffs) -> Choices:
    """Return the choices that fit the hand: staked by the house, split, or neither."""
    if hand.free_bet and payoffs.free_choices:
        return payoffs.free_choices
    return payoffs.split_choices if hand.split else payoffs.unsplit_choices


def _row_at_peek(action: Action, question: HandQuestion, odds: UpcardOdds, hand: int) -> int:
    """Return the payoff row that pays the hand if the peek finds a blackjack. Only an offer is taken before that."""
    if action is Action.EVEN_MONEY:
        return odds.payoffs.even_money_row
    if action is Action.SURRENDER and not question.hand.doubled:
        return odds.payoffs.surrender_row
    return int(_choices_of(question.hand, odds.payoffs).stand_rows[odds.tree.kinds[hand]])


def _owes_original_bet(question: HandQuestion) -> bool:
    """Return whether the original bet is still to be lost, where a dealer blackjack takes only one from the box."""
    late_blackjack = replace(count_dealer(BLACKJACK, question.rules), peeked=False)
    return not any(payout.lost_original_bet for payout in pay_hands(question.earlier, late_blackjack, question.rules))
