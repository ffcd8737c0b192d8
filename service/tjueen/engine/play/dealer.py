"""The dealer's play. The rules say when the dealer draws, and the players' hands say whether that is needed."""

from collections.abc import Sequence
from dataclasses import replace

from tjueen.engine.play.counted import Box, DealerHand
from tjueen.engine.play.legality import peeks_under
from tjueen.engine.record.candidates import each_completion, possible_dealt_cards
from tjueen.engine.record.round import Round
from tjueen.engine.table.cards import ACE, BLACKJACK, TEN, Cards, count
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.main_bet import dealer_busts, is_live, pay_hands
from tjueen.engine.wagers.side_bets import SIDE_BETS, lines_made, pay_side_bet


def must_draw(total: int, soft: bool, held: int, rules: Rules) -> bool:
    """Return whether the rules make a dealer draw on this total, with `held` cards.

    >>> must_draw(17, soft=True, held=2, rules=Rules())
    False
    >>> must_draw(17, soft=True, held=2, rules=Rules(dealer_hits_soft_17=True))
    True
    """
    too_low = total < rules.dealer_stands_on or (soft and total <= 17 and rules.dealer_hits_soft_17)
    has_charlie = rules.dealer_charlie and held == rules.charlie_cards
    return too_low and not has_charlie


def may_draw(cards: Cards, rules: Rules) -> bool:
    """Return whether another card would be no fault. That differs from `must_draw` only where the dealer may choose."""
    total, soft = count(cards)
    if rules.dealer_chooses:
        return total < 21 and not count_dealer(cards, rules).charlie
    return must_draw(total, soft, len(cards), rules)


def count_dealer(cards: Cards, rules: Rules) -> DealerHand:
    """Return what all these cards add up to as the dealer's hand."""
    total, soft = count(cards)
    bust = dealer_busts(total, rules)
    blackjack = total == 21 and len(cards) == 2
    charlie = rules.dealer_charlie and len(cards) == rules.charlie_cards and total <= 21
    peeks = peeks_under(cards[0], rules) if cards else False
    return DealerHand(total, bust, blackjack, charlie, peeks, cards, soft, has_played=len(cards) > 2)


def count_dealer_until_stop(cards: Cards, rules: Rules) -> DealerHand:
    """Return the dealer's hand as it was when the dealer had to stop. Any later cards are left out."""
    held = 2
    while held < len(cards) and may_draw(cards[:held], rules):
        held += 1
    return count_dealer(cards[:held], rules)


def could_have_blackjack(cards: Cards) -> bool:
    """Return whether the dealer has only an upcard, and it is an ace or a ten."""
    return len(cards) == 1 and cards[0].value in (ACE, TEN)


def must_play_out(dealer: DealerHand, boxes: Sequence[Box], rules: Rules) -> bool:
    """Return whether the dealer has to draw to a standing total, and not just show the hole card."""
    if not boxes:  # the dealer's hand is asked about by itself
        return True
    if not dealer.cards:
        return not all(box.player.has_agreed_result for box in boxes)
    return any(_waits_for_total(box, rules) for box in boxes)


def owes_card(dealer: DealerHand, boxes: Sequence[Box], round: Round) -> bool:
    """Return whether the round cannot be settled until the dealer takes another card."""
    rules = round.rules
    if not must_draw(dealer.total, dealer.soft, len(dealer.cards), rules):
        return False
    if must_play_out(dealer, boxes, rules):
        return True
    blackjack_is_ruled_out = round.dealer and round.dealer.no_blackjack
    if not could_have_blackjack(dealer.cards) or blackjack_is_ruled_out:
        return False
    for seat, box in enumerate(boxes):
        if _waits_for_hole_card(box, dealer, rules) or _side_bet_waits(box, seat, round):
            return True
    return False


def _waits_for_total(box: Box, rules: Rules) -> bool:
    """Return whether any wager of the box depends on the dealer's final total."""
    live = any(is_live(hand, rules) for hand in box.hands)
    return live or any(SIDE_BETS[name].looks_at == "dealer" for name, _ in box.side_bets)


def _waits_for_hole_card(box: Box, dealer: DealerHand, rules: Rules) -> bool:
    """Return whether the box's hands or insurance depend on whether the dealer has blackjack."""
    if box.insurance or any(hand.blackjack and not (hand.even_money or hand.dead) for hand in box.hands):
        return True
    if dealer.peeked:  # the round went on, so the peek found no blackjack
        return False
    without = pay_hands(box.hands, replace(dealer, blackjack=False), rules)
    against = pay_hands(box.hands, replace(dealer, blackjack=True), rules)
    return [payout.net for payout in without] != [payout.net for payout in against]


def _side_bet_waits(box: Box, seat: int, round: Round) -> bool:
    """Return whether a side bet of the box could win a line of its pay table that needs a dealer blackjack."""
    for name, stake in box.side_bets:
        lines = SIDE_BETS[name].blackjack_lines
        if not lines:
            continue
        for dealt in possible_dealt_cards(round, seat):
            if not any(card.is_known for card in dealt.cards):  # the settlement refuses this in any case
                continue
            for cards in each_completion(dealt.cards, round):  # with missing ranks and suits filled in
                against_blackjack = pay_side_bet(name, stake, lines_made(name, cards, BLACKJACK), round.rules)
                if against_blackjack.line in lines:
                    return True
    return False


def play_out(dealer: DealerHand, boxes: Sequence[Box], round: Round) -> DealerHand:
    """Draw what the dealer owes from the shoe, and return the hand. If the shoe runs out, `owes_card` is set on it."""
    drawn: Cards = ()
    while owes_card(dealer, boxes, round):
        if len(drawn) == len(round.shoe):
            dealer.owes_card = True
            break
        card = round.shoe[len(drawn)]
        drawn += (card,)
        dealer = count_dealer((*dealer.cards, card), round.rules)
    dealer.drawn = drawn
    return dealer
