"""The value of each play for one hand."""

import numpy as np

from tjueen.engine.legality import Action
from tjueen.odds import splits
from tjueen.odds.counting import PIPS, counted
from tjueen.odds.questions import Caveat, HandOdds, HandQuestion, PlayValue
from tjueen.odds.tree import grown_from
from tjueen.odds.values import Duel

# The most pips that can be held: a ten drawn to 20, and to the dealer's 16.
HAND_PIPS = 30
DEALER_PIPS = 26


def advise(question: HandQuestion) -> HandOdds:
    cards, hands = question.cards, len(question.earlier) + 1 + len(question.later)
    may_split = Action.SPLIT in question.actions
    tree = grown_from(counted(cards[:1] if may_split else cards))
    duel = Duel(tree, np.add(question.unseen, counted(cards)), question.upcard, question.rules)
    node = tree.find(counted(cards))
    bears_bet = _bears_bet(question, duel)

    plays = duel.plays(split=hands > 1, bears_bet=bears_bet)
    values = {
        Action.HIT: plays.hit[node],
        Action.STAND: plays.stand[node],
        Action.DOUBLE: plays.double[node],
        Action.SURRENDER: duel.surrender()[node],
    }
    if may_split:
        [split] = splits.split_each(duel, cards[:1])
        values[Action.SPLIT] = split.value(question.same_rank, hands=hands, bears_bet=bears_bet)

    risk = duel.risk[node]
    given = bool(question.after_peek and risk < 1)  # no peek comes up empty when every unseen card makes blackjack
    if given:
        values = {action: (value + risk) / (1 - risk) for action, value in values.items()}
    return HandOdds(
        tuple(PlayValue(one, float(values[one]), _caveats(one, question, duel, bears_bet)) for one in question.actions),
        given,
    )


def _bears_bet(question: HandQuestion, duel: Duel) -> bool:
    """Where a dealer blackjack takes just one bet, it takes it from the first hand that it can."""
    passes_over_busts = duel.takes == "busted_plus_one"
    return duel.peeked or all(hand.blackjack or (passes_over_busts and hand.bust) for hand in question.earlier)


def _caveats(action: Action, question: HandQuestion, duel: Duel, bears_bet: bool) -> tuple[Caveat, ...]:
    caveats: list[Caveat] = []
    pips = DEALER_PIPS - question.upcard.value
    if action is Action.SPLIT:
        caveats += splits.caveats(duel, bears_bet=bears_bet)
        hands = len(question.earlier) + 1 + len(question.later)
        pips += HAND_PIPS * splits.most_hands(question.cards[0], hands, question.rules)
    elif action in (Action.HIT, Action.DOUBLE):
        pips += HAND_PIPS - sum(card.value for card in question.cards)
        # A bust would pass the lost bet on to a later hand, which this hand's own net does not show.
        if bears_bet and question.later and duel.takes == "busted_plus_one" and duel.hole is not None:
            caveats.append(Caveat.SHARED_LOSS)
    if action is not Action.SURRENDER and pips > PIPS @ question.unseen:
        caveats.append(Caveat.SHOE_MAY_RUN_OUT)
    return tuple(caveats)
