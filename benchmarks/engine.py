"""The engine settling a round, against blackjack21 playing the same one from a stacked deck."""

from decimal import Decimal
from timeit import timeit

import blackjack21

from benchmarks.measure import in_turns, report
from tjueen.engine.record.round import Dealer, Hand, Player, Round
from tjueen.engine.rulings.settlement import settle
from tjueen.engine.table.cards import CARDS
from tjueen.engine.table.rules import STANDARD

ROUNDS = 5000
BET = Decimal(10)
DEALT = [("6", 6), ("6", 6), ("5", 5), ("10", 10), ("K", 10), ("8", 8)]
THEIR_CARDS = [blackjack21.Card("Spades", rank, value) for rank, value in reversed(DEALT)]
HAND, DEALER = (tuple(CARDS[card] for card in cards) for cards in (("6S", "5H", "KD"), ("6C", "10S", "8H")))


class StackedDeck(list):
    draw_card = list.pop


def theirs():
    table = blackjack21.Table([("Kari", 10)], StackedDeck(THEIR_CARDS))
    table.start_game()
    table.double_down()
    return table.players[0].hands[0].result


def ours():
    player = Player((Hand(HAND, doubled=True),), "Kari", BET)
    return settle(Round(STANDARD, Dealer(DEALER), (player,))).boxes[0].net


def run():
    assert (theirs(), ours()) == (blackjack21.GameResult.DEALER_BUST, 20)
    taken = in_turns(25, theirs=lambda: timeit(theirs, number=ROUNDS), ours=lambda: timeit(ours, number=ROUNDS))
    report("blackjack21, rounds a second", f"{ROUNDS / taken['theirs']:,.0f}")
    report("the engine, rounds a second", f"{ROUNDS / taken['ours']:,.0f}")
    report("the engine against blackjack21", f"{taken['theirs', 'ours']:.2f}", "1.5 or more")
