"""Every hand and every dealer's draw, against the naive rules."""

import pytest

from tests.support import naive, naive_choices
from tjueen.engine.record.round import Dealer, Hand, Player, Round
from tjueen.engine.rulings.examination import IrregularRound, evaluate_round
from tjueen.engine.table.cards import CARDS
from tjueen.engine.table.rules import Rules

VALUES = naive.RANKS[:10]


def cards(ranks):
    return tuple(CARDS[rank] for rank in ranks)


def hands_up_to_21(held=()):
    yield held
    for rank in VALUES[VALUES.index(held[-1]) if held else 0 :]:
        if sum(map(naive.pips, held)) + naive.pips(rank) <= 21:
            yield from hands_up_to_21((*held, rank))


def playable(hand):
    """The cards in an order that does not reach 21 early."""
    orders = (hand[::-1], hand, *(hand[i:] + hand[:i] for i in range(len(hand))))
    return next(o for o in orders if all(naive.value(o[:n])[0] < 21 for n in range(len(o))))


@pytest.mark.slow
def test_every_hand_up_to_21_and_one_card_beyond():
    hands = [hand for hand in hands_up_to_21() if len(hand) >= 2]
    assert len(hands) == 3072  # the count that combinatorial analyzers give
    rules = Rules(decks=8)
    for hand in map(playable, hands):
        for held in (hand, *((*hand, rank) for rank in VALUES if naive.value(hand)[0] < 21)):
            options = evaluate_round(Round(rules, players=(Player((Hand(cards(held)),)),))).boxes[0].hands[0]
            assert (options.hand.total, options.hand.soft) == naive.value(held), held
            assert options.hand.blackjack == naive.is_blackjack(held)
            assert options.legal == naive_choices.plays(held, 1, naive.DEFAULTS), held


@pytest.mark.parametrize(("hits_soft_17", "ways_to_finish"), [(False, 54_433), (True, 70_561)])
@pytest.mark.slow
@pytest.mark.long
def test_every_dealer_draw(hits_soft_17, ways_to_finish):
    rules, told = (
        Rules(decks=8, dealer_hits_soft_17=hits_soft_17),
        naive.DEFAULTS | {"dealer_hits_soft_17": hits_soft_17},
    )
    drawing, finished = [(rank,) for rank in VALUES], 0
    while drawing:
        held = drawing.pop()
        if naive.dealer_draws(held, told):
            assert evaluate_round(Round(rules, Dealer(cards(held)))).dealer_action == "draw", held
            drawing += [(*held, rank) for rank in VALUES]
            continue
        finished += 1
        # One card more is void, and what is left stands.
        with pytest.raises(IrregularRound) as refusal:
            evaluate_round(Round(rules, Dealer(cards((*held, "2")))))
        position = refusal.value.remedied
        dealer = position.examined.dealer
        assert (position.dealer_action, dealer.cards) == ("stand", cards(held)), held
        assert (dealer.total, dealer.soft, dealer.blackjack) == (*naive.value(held), naive.is_blackjack(held))
    assert finished == ways_to_finish
