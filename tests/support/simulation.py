"""Playing the advice through the referee's own engine, each round off a fresh shoe."""

import statistics
from decimal import Decimal
from random import Random

from tests.support.naive import RANKS
from tjueen.engine.cards import CARDS
from tjueen.engine.legality import Action
from tjueen.engine.play import play
from tjueen.engine.round import Player, Round
from tjueen.engine.rules import Rules
from tjueen.odds.hand import advise
from tjueen.odds.questions import spot

BET = Decimal(100)
HOME_TABLE = Rules(
    decks=1,
    blackjack_pays="2:1",
    blackjack_tie="dealer",
    dealer_wins_ties=(17, 18, 19, 20, 21),
    dealer_peeks="never",
    dealer_blackjack_takes="busted_plus_one_per_hand",
    double_after_hit=True,
    split_on="rank",
    hit_split_aces=True,
    blackjack_after_split=True,
    charlie_cards=5,
    charlie_pays="3:1",
    surrender="early",
    even_money=False,
)


def simulate(rules, rounds, seed):
    """The house edge in percent, and its standard error."""
    rng, shoe, known, nets = Random(seed), [CARDS[rank] for rank in RANKS] * 4 * rules.decks, {}, []
    for _ in range(rounds):
        turn = play(Round(rules, None, (Player(bet=BET),), tuple(rng.sample(shoe, 45))))
        while not turn.settled:
            turn = play(turn.round, _best(turn, known))
        nets.append(float(turn.settled.accounts[0].net / BET))
    return -100 * statistics.fmean(nets), 100 * statistics.stdev(nets) / rounds**0.5


def _best(turn, known):
    question = spot(turn.round, ()).question
    if question is None:  # a blackjack with an offer open
        return Action.DECLINE
    # The unseen cards, the hand and the upcard fix the advice, but for how earlier hands bear a late blackjack.
    held = tuple(sorted(card.value for card in question.cards))
    key = (question.unseen, question.upcard.value, held, question.actions, len(question.earlier), len(question.later))
    if key not in known:
        known[key] = max(advise(question).values, key=lambda value: value.ev).action
    return known[key] if known[key] in turn.actions else Action.DECLINE
