"""The value of each play for one hand."""

from dataclasses import replace

import numpy as np

from tjueen.engine.play.dealer import count_dealer
from tjueen.engine.play.legality import is_free_double, is_free_split
from tjueen.engine.table.cards import BLACKJACK, low_total
from tjueen.engine.table.moves import Action
from tjueen.engine.wagers.main_bet import pay_hands
from tjueen.odds import splits
from tjueen.odds.counting import PIPS, counted
from tjueen.odds.payoffs import payoffs_at
from tjueen.odds.questions import Caveat, HandOdds, HandQuestion, PlayValue
from tjueen.odds.tree import grown_from
from tjueen.odds.values import UpcardOdds


def advise(question: HandQuestion) -> HandOdds:
    hand, cards, unseen = question.hand, question.hand.cards, question.unseen
    may_split = Action.SPLIT in question.actions
    tree, payoffs = grown_from(counted(cards[:1] if may_split else cards)), payoffs_at(question.rules)
    odds = UpcardOdds(tree, np.add(unseen.by_value, counted(cards)), question.upcard, payoffs)
    node, owes_original_bet = tree.find(counted(cards)), _bears_bet(question)
    choices = (hand.free_bet and payoffs.free) or (payoffs.split if hand.split else payoffs.unsplit)

    table = odds.table(payoffs.suit_chances([cards], unseen), owes_original_bet=owes_original_bet)
    plays = odds.plays(choices, table)
    rows = {Action.SURRENDER: payoffs.surrendered, Action.EVEN_MONEY: payoffs.even_money}
    values = {Action.HIT: plays.hit[node], Action.STAND: plays.stand[node], Action.DOUBLE: plays.double[node]}
    values |= {action: odds.ends[node] @ table[row] for action, row in rows.items()}
    if hand.doubled:  # and may be rescued
        for action in question.actions:
            ending = replace(hand, surrendered=action is Action.SURRENDER)
            values[action] = odds.ends[node] @ payoffs.nets(
                ending, peeked=odds.peeked, owes_original_bet=owes_original_bet
            )
        rows = {}
    if may_split:
        suits = payoffs.suit_chances([cards[:1], cards[1:]], unseen)
        [split] = splits.split_each(
            odds, cards[:1], suits, owes_original_bet=owes_original_bet, free_already=hand.free_bet
        )
        values[Action.SPLIT] = split.value(min(map(unseen.pairing, cards)), hands=_hands(question))

    risk = odds.risk[node]
    given = bool(question.after_peek and risk < 1)  # no peek comes up empty when every unseen card makes blackjack
    for action, value in values.items():
        row = rows.get(action, choices.stood[tree.kinds[node]])
        values[action] = value / (1 - risk) if given else value + odds.lost_to_peek(row)[node]
    return HandOdds(
        tuple(
            PlayValue(one, float(values[one]), _caveats(one, question, odds, owes_original_bet))
            for one in question.actions
        ),
        given,
    )


def _hands(question: HandQuestion) -> int:
    return len(question.earlier) + 1 + len(question.later)


def _bears_bet(question: HandQuestion) -> bool:
    late_blackjack = replace(count_dealer(BLACKJACK, question.rules), peeked=False)
    return not any(payout.lost_original_bet for payout in pay_hands(question.earlier, late_blackjack, question.rules))


def _caveats(action: Action, question: HandQuestion, odds: UpcardOdds, owes_original_bet: bool) -> tuple[Caveat, ...]:
    if action in (Action.SURRENDER, Action.EVEN_MONEY):
        return ()
    rules, cards = question.rules, question.hand.cards
    owes_original_bet = owes_original_bet and not is_free_split(cards[0], rules)  # a free hand has no bet to lose
    caveats: list[Caveat] = []
    pips, bets = splits.most_pips(0, rules), 0  # the most that may yet be drawn, and staked
    if action is Action.SPLIT:
        caveats += splits.caveats(odds, owes_original_bet=owes_original_bet)
        hands = splits.most_hands(cards[0], _hands(question), rules)
        pips, bets = splits.most_pips(hands, rules), 2 * hands - 1
    elif action is not Action.STAND:
        pips = splits.most_pips(1, rules) - low_total(cards)
        bets = rules.double_after_hit if action is Action.HIT else not is_free_double(cards, rules)
        # A bust would pass the lost bet on to a later hand, which this hand's own net does not show.
        passes_it_on = splits.shares_loss(odds) and not odds.payoffs.owes_original_bet[odds.payoffs.split.bust]
        if owes_original_bet and question.later and passes_it_on:
            caveats.append(Caveat.SHARED_LOSS)
    applies = {
        Caveat.SHOE_MAY_RUN_OUT: pips - question.upcard.value > PIPS @ question.unseen.by_value,
        Caveat.DEALER_CHOOSES: rules.dealer_chooses,
        Caveat.SUITS_IGNORED: action is Action.SPLIT and odds.payoffs.suits_matter_after_split(cards[0]),
        Caveat.BANKROLL_IGNORED: question.bets_left is not None and question.bets_left < bets,
    }
    return (*caveats, *(caveat for caveat, does in applies.items() if does))
