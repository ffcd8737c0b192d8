"""The dealer's play. The dealer has no choices: the rules and the players' hands say what is owed."""

from collections.abc import Sequence
from dataclasses import replace

from tjueen.engine.cards import ACE, TEN, Cards, count
from tjueen.engine.legality import peeked
from tjueen.engine.payouts import pay
from tjueen.engine.rules import Rules
from tjueen.engine.table import Box, DealerHand


def draws_on(total: int, soft: bool, rules: Rules) -> bool:
    return total < 17 or (total == 17 and soft and rules.dealer_hits_soft_17)


def dealer_hand(cards: Cards, rules: Rules) -> DealerHand:
    """The cards up to the first total on which the dealer had to stop."""
    held = cards[:2]
    total, soft = count(held)
    for card in cards[2:]:
        if not draws_on(total, soft, rules):
            break
        held += (card,)
        total, soft = count(held)
    return DealerHand(held, total, soft, total == 21 and len(held) == 2)


def owes_card(dealer: DealerHand, boxes: Sequence[Box], rules: Rules) -> bool:
    if not draws_on(dealer.total, dealer.soft, rules):
        return False
    if not dealer.cards or not boxes or any(hand.live for box in boxes for hand in box.hands):
        return True
    if len(dealer.cards) > 1 or dealer.cards[0].value not in (ACE, TEN):
        return False
    return any(_waits_for_hole_card(box, dealer, rules) for box in boxes)


def _waits_for_hole_card(box: Box, dealer: DealerHand, rules: Rules) -> bool:
    if box.insurance or (not box.even_money and any(hand.blackjack for hand in box.hands)):
        return True
    if peeked(dealer.cards[0], rules):
        return False
    against_blackjack = pay(box, replace(dealer, blackjack=True), rules)
    return any(one.net != other.net for one, other in zip(pay(box, dealer, rules), against_blackjack, strict=True))


def play_out(dealer: DealerHand, shoe: Cards, boxes: Sequence[Box], rules: Rules) -> DealerHand:
    """Draw what is owed, as far as the shoe goes."""
    taken = 0
    while owes_card(dealer, boxes, rules):
        if taken == len(shoe):
            return replace(dealer, owes_card=True)
        taken += 1
        dealer = replace(dealer_hand((*dealer.cards, shoe[taken - 1]), rules), drawn=shoe[:taken])
    return dealer
