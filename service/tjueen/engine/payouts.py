"""What each hand wins or loses against the dealer's."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Literal

from tjueen.engine.legality import peeked
from tjueen.engine.money import ZERO, surrender_loss, winnings
from tjueen.engine.rules import Rules
from tjueen.engine.table import Box, CountedHand, DealerHand

Outcome = Literal["win", "lose", "push"]


class Reason(StrEnum):
    EVEN_MONEY = "even_money"
    SURRENDER = "surrender"
    BOTH_BLACKJACK = "both_blackjack"
    PLAYER_BLACKJACK = "player_blackjack"
    DEALER_BLACKJACK = "dealer_blackjack"
    STAKE_RETURNED = "stake_returned"
    PLAYER_BUST = "player_bust"
    CHARLIE = "charlie"
    DEALER_BUST = "dealer_bust"
    HIGHER_TOTAL = "higher_total"
    LOWER_TOTAL = "lower_total"
    EQUAL_TOTAL = "equal_total"


@dataclass(slots=True)
class Payout:
    outcome: Outcome
    reason: Reason
    net: Decimal
    rule: str | None = None
    rounded: bool = False


def pay(box: Box, dealer: DealerHand, rules: Rules) -> list[Payout]:
    """One payout for each hand of the box."""
    if box.even_money:
        return [Payout("win", Reason.EVEN_MONEY, box.bet, "even_money")]
    if box.hands[0].surrendered:
        if dealer.blackjack and rules.surrender == "late":
            return [Payout("lose", Reason.DEALER_BLACKJACK, -box.bet, "surrender")]
        loss, rounded = surrender_loss(box.bet, rules)
        return [Payout("lose", Reason.SURRENDER, -loss, "surrender", rounded)]
    if not dealer.blackjack:
        return [_against_total(hand, box.bet + hand.double_stake, dealer.total, rules) for hand in box.hands]
    if peeked(dealer.cards[0], rules):
        return _against_peeked_blackjack(box, rules)
    return _against_late_blackjack(box, rules)


def _against_total(hand: CountedHand, stake: Decimal, dealer: int, rules: Rules) -> Payout:
    if hand.blackjack:
        won, rounded = winnings(stake, rules.blackjack_pays, rules)
        return Payout("win", Reason.PLAYER_BLACKJACK, won, "blackjack_pays", rounded)
    if hand.bust:
        return Payout("lose", Reason.PLAYER_BUST, -stake)
    if hand.charlie:
        won, rounded = winnings(stake, rules.charlie_pays, rules)
        return Payout("win", Reason.CHARLIE, won, "charlie_pays", rounded)
    if dealer > 21:
        return Payout("win", Reason.DEALER_BUST, stake)
    if hand.total > dealer:
        return Payout("win", Reason.HIGHER_TOTAL, stake)
    if hand.total < dealer:
        return Payout("lose", Reason.LOWER_TOTAL, -stake)
    if dealer in rules.dealer_wins_ties:
        return Payout("lose", Reason.EQUAL_TOTAL, -stake, "dealer_wins_ties")
    return Payout("push", Reason.EQUAL_TOTAL, ZERO)


def _both_blackjack(bet: Decimal, rules: Rules) -> Payout:
    if rules.blackjack_tie == "player":
        won, rounded = winnings(bet, rules.blackjack_pays, rules)
        return Payout("win", Reason.BOTH_BLACKJACK, won, "blackjack_tie", rounded)
    if rules.blackjack_tie == "dealer":
        return Payout("lose", Reason.BOTH_BLACKJACK, -bet, "blackjack_tie")
    return Payout("push", Reason.BOTH_BLACKJACK, ZERO, "blackjack_tie")


def _against_peeked_blackjack(box: Box, rules: Rules) -> list[Payout]:
    """The round ended before anyone played, so only the dealt cards and the original bet count."""
    first, *others = box.hands
    if first.blackjack and not others:
        return [_both_blackjack(box.bet, rules)]
    lost = Payout("lose", Reason.DEALER_BLACKJACK, -box.bet, "dealer_peeks" if first.doubled else None)
    return [lost, *(Payout("push", Reason.STAKE_RETURNED, ZERO, "dealer_peeks") for _ in others)]


def _against_late_blackjack(box: Box, rules: Rules) -> list[Payout]:
    """The blackjack showed only after the players had raised their stakes."""
    takes = rules.dealer_blackjack_takes
    rule = "dealer_blackjack_takes" if len(box.hands) > 1 or box.hands[0].doubled else None
    payouts = []
    bet_taken = False
    for hand in box.hands:
        if hand.blackjack:
            payouts.append(_both_blackjack(box.bet, rules))
            continue
        stake = box.bet + hand.double_stake
        bust = hand.bust
        if takes == "all_bets" or (bust and takes != "original_bet"):
            lost = stake
        else:
            lost = ZERO if bet_taken else box.bet
            bet_taken = takes != "busted_plus_one_per_hand"
        if not lost:
            payouts.append(Payout("push", Reason.STAKE_RETURNED, ZERO, rule))
        else:
            reason = Reason.PLAYER_BUST if bust and lost == stake else Reason.DEALER_BLACKJACK
            payouts.append(Payout("lose", reason, -lost, rule))
    return payouts
