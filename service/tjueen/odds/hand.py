"""What each play is worth to one hand, in bets: the odds behind /advise.

It values only the tree of hands that can grow from this one, or from one of its cards if it may split.
"""

from dataclasses import replace

import numpy as np

from tjueen.engine.play.dealer import count_dealer
from tjueen.engine.table.cards import BLACKJACK
from tjueen.engine.table.moves import Action
from tjueen.engine.wagers.main_bet import pay_hands
from tjueen.odds.caveats import play_caveats
from tjueen.odds.counting import count_values
from tjueen.odds.payoffs import Choices, Payoffs, payoffs_for
from tjueen.odds.questions import HandOdds, HandQuestion, PlayValue
from tjueen.odds.splits import split_pairs
from tjueen.odds.tree import hands_grown_from
from tjueen.odds.values import UpcardOdds


def advise(question: HandQuestion) -> HandOdds:
    """Return the value and the caveats of each of the question's actions."""
    cards, may_split = question.hand.cards, Action.SPLIT in question.actions
    tree = hands_grown_from(count_values(cards[:1] if may_split else cards))
    shoe = np.add(question.unseen.by_value, count_values(cards))
    odds = UpcardOdds(tree, shoe, question.upcard, payoffs_for(question.rules))
    hand = tree.find(count_values(cards))
    owes_original_bet = _owes_original_bet(question)

    # These values count a blackjack that the peek finds as a net of zero.
    if question.hand.doubled:
        values = _value_rescue(question, odds, hand, owes_original_bet)
    else:
        values = _value_plays(question, odds, hand, owes_original_bet)
    if may_split:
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


def _value_plays(question: HandQuestion, odds: UpcardOdds, hand: int, owes_original_bet: bool) -> dict[Action, float]:
    """Return the value of every play but a split. `hand` is the hand's number in the tree."""
    payoffs = odds.payoffs
    suits = payoffs.suit_chances([question.hand.cards], question.unseen)
    matrix = odds.payoff_matrix(suits, owes_original_bet=owes_original_bet)
    plays = odds.value_plays(_choices_of(question, payoffs), matrix)
    values = {action: by_hand[hand] for action, by_hand in plays.by_action().items()}
    values[Action.SURRENDER] = odds.outcome_chances[hand] @ matrix[payoffs.surrender_row]
    values[Action.EVEN_MONEY] = odds.outcome_chances[hand] @ matrix[payoffs.even_money_row]
    return values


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


def _choices_of(question: HandQuestion, payoffs: Payoffs) -> Choices:
    """Return the choices that fit the hand: staked by the house, split, or neither."""
    if question.hand.free_bet and payoffs.free_choices:
        return payoffs.free_choices
    return payoffs.split_choices if question.hand.split else payoffs.unsplit_choices


def _row_at_peek(action: Action, question: HandQuestion, odds: UpcardOdds, hand: int) -> int:
    """Return the payoff row that pays the hand if the peek finds a blackjack. Only an offer is taken before that."""
    if action is Action.EVEN_MONEY:
        return odds.payoffs.even_money_row
    if action is Action.SURRENDER and not question.hand.doubled:
        return odds.payoffs.surrender_row
    return int(_choices_of(question, odds.payoffs).stand_rows[odds.tree.kinds[hand]])


def _owes_original_bet(question: HandQuestion) -> bool:
    """Return whether the original bet is still to be lost, where a dealer blackjack takes only one from the box."""
    late_blackjack = replace(count_dealer(BLACKJACK, question.rules), peeked=False)
    return not any(payout.lost_original_bet for payout in pay_hands(question.earlier, late_blackjack, question.rules))
