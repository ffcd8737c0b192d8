"""What each play is worth to one hand, in bets: the odds behind /advise.

It values only the tree of hands that can grow from this one, or from one of its cards if it may split. An int
called `hand` is a hand's number in that tree. A payoff row holds a finished hand's net against each dealer outcome.
"""

from collections.abc import Callable
from dataclasses import replace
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


class TreeKey(NamedTuple):
    """Names the hands that can grow from the counts in `root`, and all that their values depend on."""

    root: tuple[int, ...]
    shoe: tuple[int, ...]  # with the cards of the hand put back
    upcard: Card
    rules: Rules
    split: bool
    free_bet: bool
    owes_original_bet: bool
    suits: tuple[tuple[int, tuple[float, ...]], ...]  # the items of a `SuitChances`


class ValuedTree(NamedTuple):
    odds: UpcardOdds
    values: dict[Action, Floats]  # of every play but a split, by hand


def value_tree(key: TreeKey) -> ValuedTree:
    """Work out what the plays are worth to every hand of the tree."""
    payoffs = payoffs_for(key.rules)
    odds = UpcardOdds(hands_grown_from(key.root), np.array(key.shoe), key.upcard, payoffs)
    suits = {row: np.array(chances) for row, chances in key.suits}
    matrix = odds.payoff_matrix(suits, owes_original_bet=key.owes_original_bet)
    values = odds.value_plays(_choices_of(key, payoffs), matrix).by_action()
    values[Action.SURRENDER] = odds.outcome_chances @ matrix[payoffs.surrender_row]
    values[Action.EVEN_MONEY] = odds.outcome_chances @ matrix[payoffs.even_money_row]
    return ValuedTree(odds, values)


def _tree_key(question: HandQuestion) -> TreeKey:
    """Return the key of the tree that the question's hand is valued in."""
    hand = question.hand
    suits = payoffs_for(question.rules).suit_chances([hand.cards], question.unseen)  # empty if no suit pays
    if Action.SPLIT in question.actions:
        root = hand.cards[:1]
    elif suits:  # each hand has its own chances of suits, and so its own tree
        root = hand.cards
    else:  # hands that start alike share a tree
        root = hand.cards[:2]
    held = count_values(hand.cards)
    return TreeKey(
        root=count_values(root),
        shoe=tuple(np.add(question.unseen.by_value, held).tolist()),
        upcard=question.upcard,
        rules=question.rules,
        split=hand.split,
        free_bet=hand.free_bet,
        owes_original_bet=_owes_original_bet(question),
        suits=tuple((row, tuple(chances)) for row, chances in suits.items()),
    )


def advise(question: HandQuestion, value_tree: Callable[[TreeKey], ValuedTree] = value_tree) -> HandOdds:
    """Return the value and the caveats of each of the question's actions. For many hands, cache `value_tree`."""
    key = _tree_key(question)
    odds, by_hand = value_tree(key)
    hand = odds.tree.find(count_values(question.hand.cards))
    owes_original_bet = key.owes_original_bet

    if question.hand.doubled:
        values = _value_rescue(question, odds, hand, owes_original_bet)
    else:
        values = {action: all_values[hand] for action, all_values in by_hand.items()}
    if Action.SPLIT in question.actions:
        values[Action.SPLIT] = _value_split(question, odds, owes_original_bet)

    # So far, a blackjack that the peek finds counts as a net of zero. After the peek that case is ruled out, unless
    # it is certain. Before the peek its true net is added.
    blackjack_chance = odds.blackjack_chance[hand]
    given_no_blackjack = bool(question.after_peek and blackjack_chance < 1)
    plays = []
    for action in question.actions:
        if given_no_blackjack:
            value = values[action] / (1 - blackjack_chance)
        else:
            row = _row_at_peek(action, question, odds, hand)
            value = values[action] + odds.net_at_peek(row)[hand]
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


def _choices_of(hand: CountedHand | TreeKey, payoffs: Payoffs) -> Choices:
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
    choices = _choices_of(question.hand, odds.payoffs)
    return int(choices.stand_rows[odds.tree.kinds[hand]])


def _owes_original_bet(question: HandQuestion) -> bool:
    """Return whether the original bet is still to be lost, where a dealer blackjack takes only one from the box."""
    late_blackjack = replace(count_dealer(BLACKJACK, question.rules), peeked=False)
    earlier_payouts = pay_hands(question.earlier_hands, late_blackjack, question.rules)
    return not any(payout.lost_original_bet for payout in earlier_payouts)
