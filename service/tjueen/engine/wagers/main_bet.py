"""What a hand wins or loses against the dealer's. Settlements and the odds both get their amounts from `pay`."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum, auto
from typing import NamedTuple

from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.final_hands import DealerOutcome, FinalHand
from tjueen.engine.wagers.payout import EVEN_ODDS, Payout, lose, odds_ratio, push, win, win_at, winnings


class Reason(StrEnum):
    """Why a hand won, lost or pushed."""

    DEAD_HAND = auto()
    EVEN_MONEY = auto()
    SURRENDER = auto()
    BOTH_BLACKJACK = auto()
    PLAYER_BLACKJACK = auto()
    DEALER_BLACKJACK = auto()
    STAKE_RETURNED = auto()
    DOUBLE_RESCUE = auto()
    PLAYER_BUST = auto()
    BOTH_BUST = auto()
    BONUS = auto()
    CHARLIE = auto()
    PLAYER_21 = auto()
    DEALER_CHARLIE = auto()
    DEALER_22 = auto()
    DEALER_BUST = auto()
    HIGHER_TOTAL = auto()
    LOWER_TOTAL = auto()
    EQUAL_TOTAL = auto()


def dealer_busts(total: int, rules: Rules) -> bool:
    if total == 22:
        return rules.dealer_22 == "bust"
    return total > 21


def is_live(hand: FinalHand, rules: Rules) -> bool:
    """Return whether the hand's result depends on the dealer's final total."""
    if hand.surrendered or hand.even_money or hand.dead:
        return False
    if hand.bust:
        return rules.both_bust == "push"
    return _pay_sure_win(hand, rules) is None


def pay_hands(hands: Iterable[FinalHand], dealer: DealerOutcome, rules: Rules) -> list[Payout]:
    """Return a payout for each hand of one box."""
    payouts = []
    owes_original_bet = True
    for hand in hands:
        payout = pay(hand, dealer, rules, owes_original_bet=owes_original_bet)
        payouts.append(payout)
        if payout.lost_original_bet:
            owes_original_bet = False
    return payouts


def pay(hand: FinalHand, dealer: DealerOutcome, rules: Rules, *, owes_original_bet: bool) -> Payout:
    """Return what one hand wins or loses. The first case that applies decides.

    At some tables a dealer blackjack takes only one bet from a box that has split. `owes_original_bet` is true unless
    an earlier hand of the box has already lost that bet.

    >>> hand = FinalHand(total=21, blackjack=True, bet=Decimal(10), split=False)
    >>> dealer = DealerOutcome(total=20, bust=False, blackjack=False, charlie=False, peeked=True)
    >>> payout = pay(hand, dealer, Rules(blackjack_pays="6:5"), owes_original_bet=True)
    >>> print(payout.outcome, payout.net, payout.reason)
    win 12.00 player_blackjack
    """
    if hand.dead:
        return push(Reason.DEAD_HAND)
    if hand.even_money:
        return win(hand.bet, Reason.EVEN_MONEY, "even_money")
    if hand.surrendered and not hand.doubled:
        return _pay_surrender(hand, dealer, rules)
    if dealer.blackjack and dealer.peeked:
        return _pay_against_peeked_blackjack(hand, rules, owes_original_bet)
    if hand.surrendered:
        return _lose(hand, Reason.DOUBLE_RESCUE, "double_rescue", bet_only=True)
    if dealer.blackjack and hand.blackjack:
        return _pay_two_blackjacks(hand, rules)
    if dealer.blackjack and rules.blackjack_beats_21:
        return _pay_against_late_blackjack(hand, rules, owes_original_bet)
    if hand.total > 21:
        if dealer.bust and rules.both_bust == "push":
            return push(Reason.BOTH_BUST, "both_bust")
        return _lose(hand, Reason.PLAYER_BUST)
    return _pay_sure_win(hand, rules) or _compare_totals(hand, dealer, rules)


def pay_agreed(result: str, bet: Decimal, rules: Rules) -> Payout:
    """Return the payout for a hand of which only the result is known: "win", "lose", "push" or "blackjack"."""
    match result:
        case "blackjack":
            return win_at(rules.blackjack_pays, bet, rules, result, "blackjack_pays")
        case "win":
            return win(bet, result)
        case "lose":
            return lose(bet, result)
    return push(result)


def _lose(hand: FinalHand, reason: Reason, rule: str | None = None, *, bet_only: bool = False) -> Payout:
    """Return the loss of the hand's stakes, or of only its bet. A stake that the house put up costs nothing."""
    lost = hand.bet
    if hand.free_bet:
        lost = ZERO
        rule = rule or "free_splits"
    if bet_only:
        return lose(lost, reason, rule)
    if hand.free_double:
        return lose(lost, reason, rule or "free_doubles")
    return lose(lost + hand.double_stake, reason, rule)


class _SureWin(NamedTuple):
    pays: str
    reason: Reason
    rule: str
    bonus: str | None = None


def _pay_sure_win(hand: FinalHand, rules: Rules) -> Payout | None:
    """Return the win of a hand that need not beat the dealer's total, or None for any other hand.

    That is a blackjack, a bonus, a Charlie, or a 21 where any 21 wins. The best odds count, and among equals the first.
    """
    if hand.total != 21 and not hand.charlie:
        return None
    wins = []
    any_21 = rules.player_21_wins and hand.total == 21
    # Where a blackjack is only 21 it can tie, unless a bonus or the rule on any 21 makes it win.
    if hand.blackjack and (rules.blackjack_beats_21 or hand.bonus or any_21):
        wins.append(_SureWin(rules.blackjack_pays, Reason.PLAYER_BLACKJACK, "blackjack_pays"))
    if hand.bonus:
        wins.append(_SureWin(rules.bonuses[hand.bonus], Reason.BONUS, "bonuses", hand.bonus))
    if hand.charlie:
        wins.append(_SureWin(rules.charlie_pays, Reason.CHARLIE, "charlie_pays"))
    keeps_blackjack_odds = hand.blackjack and not rules.blackjack_beats_21  # even if those are below 1:1
    if any_21 and not keeps_blackjack_odds:
        wins.append(_SureWin(EVEN_ODDS, Reason.PLAYER_21, "player_21_wins"))
    if not wins:
        return None
    best = max(wins, key=lambda one: odds_ratio(one.pays))
    return win_at(best.pays, hand.bet + hand.double_stake, rules, best.reason, best.rule, best.bonus)


def _compare_totals(hand: FinalHand, dealer: DealerOutcome, rules: Rules) -> Payout:
    """Return the payout of a hand that is not bust, and has no sure win."""
    if dealer.charlie:
        return _lose(hand, Reason.DEALER_CHARLIE, "dealer_charlie")
    if dealer.bust or hand.total > dealer.total:
        if hand.blackjack:
            return win_at(rules.blackjack_pays, hand.bet, rules, Reason.PLAYER_BLACKJACK, "blackjack_pays")
        return win(hand.bet + hand.double_stake, Reason.DEALER_BUST if dealer.bust else Reason.HIGHER_TOTAL)
    if dealer.total == 22:  # and not bust, so this table pushes on it
        return push(Reason.DEALER_22, "dealer_22")
    if hand.total < dealer.total:
        return _lose(hand, Reason.LOWER_TOTAL)
    if max(dealer.total, 17) in rules.dealer_wins_ties:  # a tie below 17 counts as one on 17
        return _lose(hand, Reason.EQUAL_TOTAL, "dealer_wins_ties")
    if hand.blackjack or dealer.blackjack:  # it ties with a 21 only because that rule is off
        return push(Reason.EQUAL_TOTAL, "blackjack_beats_21")
    return push(Reason.EQUAL_TOTAL)


def _pay_surrender(hand: FinalHand, dealer: DealerOutcome, rules: Rules) -> Payout:
    if dealer.blackjack and rules.surrender == "late":
        return lose(hand.bet, Reason.DEALER_BLACKJACK, "surrender")
    refund, rounded = winnings(hand.bet, "1:2", rules)  # half the bet, rounded as a win would be
    loss = max(hand.bet - refund, rules.chip)  # rounding never makes a surrender free
    return Payout("lose", Reason.SURRENDER, "surrender", net=-loss, rounded=rounded)


def _pay_against_peeked_blackjack(hand: FinalHand, rules: Rules, owes_original_bet: bool) -> Payout:
    """Return the payout where the peek ended the round, so that only the dealt cards and the original bet count."""
    if hand.dealt_blackjack:
        return _pay_two_blackjacks(hand, rules)
    if not owes_original_bet:
        return push(Reason.STAKE_RETURNED, "dealer_peeks")
    payout = lose(hand.bet, Reason.DEALER_BLACKJACK, "dealer_peeks" if hand.doubled else None)
    return replace(payout, lost_original_bet=True)


def _pay_against_late_blackjack(hand: FinalHand, rules: Rules, owes_original_bet: bool) -> Payout:
    """Return the payout where the dealer did not peek, and showed blackjack only after the players had played."""
    takes = rules.dealer_blackjack_takes
    rule = "dealer_blackjack_takes" if hand.split or hand.doubled else None
    takes_busted_stakes = takes != "original_bet"
    if takes == "all_bets" or (hand.bust and takes_busted_stakes):
        return _lose(hand, Reason.PLAYER_BUST if hand.bust else Reason.DEALER_BLACKJACK, rule)
    reason = Reason.PLAYER_BUST if hand.bust and not hand.doubled else Reason.DEALER_BLACKJACK
    one_bet = _lose(hand, reason, rule, bet_only=True)
    if takes == "busted_plus_one_per_hand":
        return one_bet
    if owes_original_bet:
        return replace(one_bet, lost_original_bet=True)
    return push(Reason.STAKE_RETURNED, rule)


def _pay_two_blackjacks(hand: FinalHand, rules: Rules) -> Payout:
    if rules.blackjack_tie == "player":
        return win_at(rules.blackjack_pays, hand.bet, rules, Reason.BOTH_BLACKJACK, "blackjack_tie")
    if rules.blackjack_tie == "dealer":
        return _lose(hand, Reason.BOTH_BLACKJACK, "blackjack_tie", bet_only=True)
    return push(Reason.BOTH_BLACKJACK, "blackjack_tie")
