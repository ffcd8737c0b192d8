"""The engine settling a round, and `tjueen.Game` playing it, against blackjack21 playing it from a stacked deck."""

from decimal import Decimal
from functools import partial
from time import process_time
from timeit import timeit

import blackjack21

import tjueen
from benchmarks.measure import in_turns, report
from tjueen.engine.record.round import Dealer, Hand, Player, Round
from tjueen.engine.rulings.settlement import settle_round
from tjueen.engine.table.cards import CARDS
from tjueen.engine.table.rules import STANDARD

ROUNDS = 1000
BET = Decimal(10)
DEALT = [("6", 6), ("6", 6), ("5", 5), ("10", 10), ("K", 10), ("8", 8)]
THEIR_CARDS = [blackjack21.Card("Spades", rank, value) for rank, value in reversed(DEALT)]
HAND, DEALER = (tuple(CARDS[card] for card in cards) for cards in (("6S", "5H", "KD"), ("6C", "10S", "8H")))
TOP = ["6S", "6C", "5H", "10S", "KD", "8H"]
SHOE = TOP + [card for card in tjueen.presets().presets[0].cards if card not in TOP]
THEIR_SHOE = THEIR_CARDS[:1] * (len(SHOE) - len(TOP)) + THEIR_CARDS


class StackedDeck(list):
    draw_card = list.pop


def theirs():
    table = blackjack21.Table([("Kari", 10)], StackedDeck(THEIR_SHOE))
    table.start_game()
    table.double_down()
    return table.players[0].hands[0].result


def ours():
    player = Player((Hand(HAND, doubled=True),), "Kari", BET)
    return settle_round(Round(STANDARD, Dealer(DEALER), (player,))).boxes[0].net


def game():
    game = tjueen.Game({"players": [{"name": "Kari", "bet": 10}], "shoe": SHOE})
    game.act("double")
    return game.settlement.players[0].net


def play():
    turn = tjueen.play({"players": [{"name": "Kari", "bet": 10}], "shoe": SHOE})
    return tjueen.play(turn.round | {"action": "double"}).settlement.players[0].net


def run():
    assert (theirs(), ours(), game(), play()) == (blackjack21.GameResult.DEALER_BUST, 20, 20, 20)
    jobs = {job.__name__: partial(timeit, job, number=ROUNDS, timer=process_time) for job in (theirs, ours, game, play)}
    taken = in_turns(15, **jobs)
    report("blackjack21, rounds a second", f"{ROUNDS / taken['theirs']:,.0f}")
    for job, what, target in (
        ("ours", "the engine settling", ""),
        ("game", "tjueen.Game", "0.06 or more; aim at 0.15"),
        ("play", "tjueen.play", ""),
    ):
        figures = f"{ROUNDS / taken[job]:,.0f}, {taken['theirs', job]:.3f}"
        report(f"{what}: rounds a second, and against blackjack21", figures, target)
