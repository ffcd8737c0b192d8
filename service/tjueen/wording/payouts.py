"""Why a hand won or lost what it did."""

from decimal import Decimal

from tjueen.engine.payouts import Outcome, Payout, Reason
from tjueen.engine.rules import Rules
from tjueen.engine.settlement import Account
from tjueen.engine.table import CountedHand, DealerHand
from tjueen.wording.language import Say, text

RESULTS: dict[tuple[Reason, Outcome], str] = {
    (Reason.EVEN_MONEY, "win"): text("even money wins {amount} at 1:1, whatever the dealer has"),
    (Reason.SURRENDER, "lose"): text("the hand is surrendered, so it loses {amount}"),
    (Reason.BOTH_BLACKJACK, "push"): text("both have blackjack, so it is a push and the stake goes back"),
    (Reason.BOTH_BLACKJACK, "win"): text("both have blackjack, and at this table the hand wins {amount} at {pays}"),
    (Reason.BOTH_BLACKJACK, "lose"): text("both have blackjack, and at this table the hand loses {amount}"),
    (Reason.PLAYER_BLACKJACK, "win"): text("blackjack wins {amount} at {pays}"),
    (Reason.DEALER_BLACKJACK, "lose"): text("the dealer has blackjack, so the hand loses {amount}"),
    (Reason.STAKE_RETURNED, "push"): text("the dealer's blackjack does not take this hand's stake, so it goes back"),
    (Reason.PLAYER_BUST, "lose"): text("the hand busts with {total} and loses {amount}"),
    (Reason.CHARLIE, "win"): text("{cards} cards without a bust make a Charlie, which wins {amount} at {pays}"),
    (Reason.DEALER_BUST, "win"): text("the dealer busts with {dealer}, so {total} wins {amount} at 1:1"),
    (Reason.HIGHER_TOTAL, "win"): text("{total} beats the dealer's {dealer}, so the hand wins {amount} at 1:1"),
    (Reason.LOWER_TOTAL, "lose"): text("the dealer's {dealer} beats {total}, so the hand loses {amount}"),
    (Reason.EQUAL_TOTAL, "push"): text("both have {total}, so it is a push and the stake goes back"),
    (Reason.EQUAL_TOTAL, "lose"): text("the dealer wins a tie on {total} at this table, so the hand loses {amount}"),
}
BOTH_BUST = text("the hand busts with {total} before the dealer does, so it loses {amount}")
LATE_SURRENDER = text("a late surrender does not escape the dealer's blackjack, so the hand loses {amount}")


def hand_result(say: Say, payout: Payout, hand: CountedHand, staked: Decimal, dealer: DealerHand, rules: Rules) -> str:
    clause = _result(say, payout, hand, staked, dealer, rules)
    if not payout.rounded:
        return clause
    if payout.reason is Reason.SURRENDER:
        return say("{result}, as the refund is paid in whole chips of {chip}", result=clause, chip=rules.chip)
    if rules.rounding == "up":
        return say("{result}, rounded up to whole chips of {chip}", result=clause, chip=rules.chip)
    return say("{result}, rounded down to whole chips of {chip}", result=clause, chip=rules.chip)


def _result(say: Say, payout: Payout, hand: CountedHand, staked: Decimal, dealer: DealerHand, rules: Rules) -> str:
    template = RESULTS[payout.reason, payout.outcome]
    amount = abs(payout.net)
    if payout.reason is Reason.DEALER_BLACKJACK and hand.surrendered:
        template = LATE_SURRENDER
    elif payout.reason is Reason.PLAYER_BUST and dealer.bust:
        template = BOTH_BUST
    pays = rules.charlie_pays if payout.reason is Reason.CHARLIE else rules.blackjack_pays
    clause = say(template, dealer=dealer.total, total=hand.total, amount=amount, pays=pays, cards=len(hand.cards))
    if payout.outcome == "lose" and amount < staked:
        return say("{result} and gets {amount} back", result=clause, amount=staked - amount)
    return clause


def insurance_result(say: Say, account: Account) -> str:
    if account.insurance_net > 0:
        return say("insurance wins {amount} at 2:1 on the dealer's blackjack", amount=account.insurance_net)
    if account.insurance_net < 0:
        return say("insurance loses {amount}, as the dealer has no blackjack", amount=-account.insurance_net)
    return say("the insurance does not count, and its stake goes back")
