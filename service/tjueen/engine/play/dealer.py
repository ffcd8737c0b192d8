"""The dealer's play. The rules and the players' hands say what is owed."""

from collections.abc import Sequence
from dataclasses import replace

from tjueen.engine.play.counted import Box, DealerHand
from tjueen.engine.play.legality import peeks_under
from tjueen.engine.record.candidates import dealt_pairs, every_suiting
from tjueen.engine.record.round import Round
from tjueen.engine.table.cards import ACE, BLACKJACK, TEN, Cards, count, count_unknown
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.main_bet import dealer_busts, is_live, pay_hands
from tjueen.engine.wagers.side_bets import SIDE_BETS, lines_made, pay_side_bet


def must_draw(total: int, soft: bool, held: int, rules: Rules) -> bool:
    below = total < rules.dealer_stands_on or (soft and total <= 17 and rules.dealer_hits_soft_17)
    return below and not (rules.dealer_charlie and held == rules.charlie_cards)


def may_draw(cards: Cards, rules: Rules) -> bool:
    total, soft = count(cards)
    if rules.dealer_chooses:
        return total < 21 and not count_dealer(cards, rules).charlie
    return must_draw(total, soft, len(cards), rules)


def count_dealer(cards: Cards, rules: Rules) -> DealerHand:
    total, soft = count(cards)
    bust, blackjack = dealer_busts(total, rules), total == 21 and len(cards) == 2
    charlie = rules.dealer_charlie and len(cards) == rules.charlie_cards and total <= 21
    peeks = peeks_under(cards[0], rules) if cards else False
    return DealerHand(total, bust, blackjack, charlie, peeks, cards, soft)


def dealer_hand(cards: Cards, rules: Rules) -> DealerHand:
    """The cards up to the first total on which the dealer had to stop."""
    held = 2
    while held < len(cards) and may_draw(cards[:held], rules):
        held += 1
    return count_dealer(cards[:held], rules)


def plays_out(dealer: DealerHand, boxes: Sequence[Box], rules: Rules) -> bool:
    """Whether anything waits for more than the hole card."""
    if not dealer.cards:
        return not (boxes and all(box.player.has_agreed_result for box in boxes))
    return not boxes or any(_waits_for_total(box, rules) for box in boxes)


def _owes_card(dealer: DealerHand, boxes: Sequence[Box], round: Round) -> bool:
    rules = round.rules
    if not must_draw(dealer.total, dealer.soft, len(dealer.cards), rules):
        return False
    if plays_out(dealer, boxes, rules):
        return True
    if (
        len(dealer.cards) != 1
        or dealer.cards[0].value not in (ACE, TEN)
        or (round.dealer and round.dealer.no_blackjack)
    ):
        return False
    return any(
        _waits_for_hole_card(box, dealer, rules) or _side_bet_waits(box, seat, round) for seat, box in enumerate(boxes)
    )


def _waits_for_total(box: Box, rules: Rules) -> bool:
    live = any(is_live(hand, rules) for hand in box.hands)
    return live or any(SIDE_BETS[name].looks_at == "dealer" for name, _ in box.side_bets)


def _waits_for_hole_card(box: Box, dealer: DealerHand, rules: Rules) -> bool:
    if box.insurance or any(hand.blackjack and not (hand.even_money or hand.dead) for hand in box.hands):
        return True
    if dealer.peeked:
        return False
    without, against = (pay_hands(box.hands, replace(dealer, blackjack=has), rules) for has in (False, True))
    return [payout.net for payout in without] != [payout.net for payout in against]


def _side_bet_waits(box: Box, seat: int, round: Round) -> bool:
    """Whether a line that needs a dealer blackjack could pay."""
    return any(
        pay_side_bet(name, stake, lines_made(name, cards, BLACKJACK), round.rules).line
        == SIDE_BETS[name].blackjack_line
        for name, stake in box.side_bets
        if SIDE_BETS[name].blackjack_line
        for pair in dealt_pairs(round, seat)
        if count_unknown(pair.cards) < 2  # or it is refused in any case
        for cards in every_suiting(pair.cards, round)
    )


def play_out(dealer: DealerHand, boxes: Sequence[Box], round: Round) -> DealerHand:
    """Draw what is owed, as far as the round's shoe goes."""
    shoe, taken = round.shoe, 0
    while _owes_card(dealer, boxes, round):
        if taken == len(shoe):
            return replace(dealer, owes_card=True)
        taken += 1
        dealer = replace(count_dealer((*dealer.cards, shoe[taken - 1]), round.rules), drawn=shoe[:taken])
    return dealer
