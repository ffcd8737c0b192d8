"""The advice, played through the referee for many rounds, against the computed edge."""

import statistics
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal
from random import Random

from benchmarks.measure import report
from tjueen.engine.record.round import Player, Round
from tjueen.engine.rulings.turn import Move, play_on, play_round
from tjueen.engine.table.cards import PACKS, common_suit
from tjueen.engine.table.moves import Action
from tjueen.engine.table.presets import PRESETS
from tjueen.engine.table.rules import STANDARD, Rules
from tjueen.odds.analysis import analyze
from tjueen.odds.hand import advise
from tjueen.odds.questions import build_table_question, find_hand_to_advise

ROUNDS = 500_000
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
TABLES = {
    "the standard table": STANDARD,
    "the unusual home table": HOME_TABLE,
    "spanish_21": PRESETS["spanish_21"],
    "free_bet": PRESETS["free_bet"],
}


def simulate(rules, rounds, seed):
    """Play so many rounds, each from a fresh shoe. Return the house edge in percent, and its standard error."""
    rng, shoe, known, nets = Random(seed), PACKS[rules.pack] * rules.decks, {}, []
    for _ in range(rounds):
        turn = play_round(Round(rules, None, (Player(bet=BET),), tuple(rng.sample(shoe, 45))), Move())
        while not turn.settled:
            turn = play_on(turn, Move(advised_action(turn, known)))
        nets.append(float(turn.settled.boxes[0].net / BET))
    return -100 * statistics.fmean(nets), 100 * statistics.stdev(nets) / rounds**0.5


def advised_action(turn, known):
    """Return the action that the odds value most, or decline an open offer. `known` caches the advice."""
    question = find_hand_to_advise(turn.game.round, ()).question
    if question is None:  # a blackjack with an offer open
        return Action.DECLINE
    key = cache_key(question)
    if key not in known:
        known[key] = max(advise(question).values, key=lambda value: value.ev).action
    return known[key] if known[key] in turn.position.actions else Action.DECLINE


def cache_key(question):
    """Return the parts of a question that can change the advice.

    With several packs, a split's other hands hardly do. Leaving them out makes a long run possible.
    """
    hand, rules = question.hand, question.rules
    values = tuple(sorted(card.value for card in hand.cards))
    may_make_suited_bonus = rules.bonuses and len(values) == 2 and set(values) <= {6, 7, 8}
    return (
        question.unseen.by_value if rules.decks == 1 else None,
        question.upcard.value,
        values,
        common_suit(hand.cards) if may_make_suited_bonus else "",
        question.actions,
        hand.split,
        hand.free_bet,
        hand.doubled,
        question.after_peek,
    )


def run():
    with ProcessPoolExecutor() as pool:
        runs = {name: pool.submit(simulate, rules, ROUNDS, seed=21) for name, rules in TABLES.items()}
    for name, rules in TABLES.items():
        played, error = runs[name].result()
        report(
            f"{name}: edge computed, and played",
            f"{-100 * analyze(build_table_question(Round(rules))).ev:.3f}%, {played:.3f}% ± {error:.3f}",
        )
