"""Why a hand won or lost what it did."""

from decimal import Decimal

from tjueen.engine.play.counted import CountedHand, DealerHand
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.main_bet import Reason
from tjueen.engine.wagers.payout import Outcome, Payout
from tjueen.wording.language import Translator, text
from tjueen.wording.rules import RULE_WORDS
from tjueen.wording.side_bets import LINES

# What any table can come to. A result that only one rule gives stands with that rule's words.
RESULTS: dict[tuple[str, Outcome], str] = {
    (Reason.DEAD_HAND, "push"): text("the hand is dead, so its stake goes back"),
    (Reason.PLAYER_BLACKJACK, "win"): text("blackjack wins {amount} at {pays}"),
    (Reason.DEALER_BLACKJACK, "lose"): text("the dealer has blackjack, so the hand loses {amount}"),
    (Reason.STAKE_RETURNED, "push"): text("the dealer's blackjack does not take this hand's stake, so it goes back"),
    (Reason.PLAYER_BUST, "lose"): text("the hand busts with {total} and loses {amount}"),
    (Reason.DEALER_BUST, "win"): text("the dealer busts with {dealer}, so {total} wins {amount} at {pays}"),
    (Reason.HIGHER_TOTAL, "win"): text("{total} beats the dealer's {dealer}, so the hand wins {amount} at {pays}"),
    (Reason.LOWER_TOTAL, "lose"): text("the dealer's {dealer} beats {total}, so the hand loses {amount}"),
    (Reason.EQUAL_TOTAL, "push"): text("both have {total}, so it is a push and the stake goes back"),
}
BUST_FIRST = text("the hand busts with {total} before the dealer does, so it loses {amount}")


def hand_result(
    say: Translator, payout: Payout, hand: CountedHand, staked: Decimal, dealer: DealerHand, rules: Rules
) -> str:
    clause = _result(say, payout, hand, staked, dealer)
    if not payout.rounded:
        return clause
    if payout.reason is Reason.SURRENDER:
        return say("{result}, as the refund is paid in whole chips of {chip}", result=clause, chip=rules.chip)
    if rules.rounding == "up":
        return say("{result}, rounded up to whole chips of {chip}", result=clause, chip=rules.chip)
    return say("{result}, rounded down to whole chips of {chip}", result=clause, chip=rules.chip)


def _result(say: Translator, payout: Payout, hand: CountedHand, staked: Decimal, dealer: DealerHand) -> str:
    result = payout.reason, payout.outcome
    template = (payout.rule and RULE_WORDS[payout.rule].results.get(result)) or RESULTS[result]
    if payout.reason is Reason.PLAYER_BUST and dealer.bust:
        template = BUST_FIRST
    amount = abs(payout.net)
    facts = {"dealer": dealer.total, "total": hand.total, "cards": len(hand.cards), "dealer_cards": len(dealer.cards)}
    clause = say(
        template, amount=amount, pays=payout.pays or "", bonus=say(LINES[payout.line]) if payout.line else "", **facts
    )
    if payout.outcome == "lose" and amount < staked:
        clause = say("{result} and gets {amount} back", result=clause, amount=staked - amount)
    if payout.outcome != "push" and (hand.free_bet or hand.free_double):
        return say("{result}; the house had staked {free}", result=clause, free=hand.free)
    return clause


def insurance_result(say: Translator, payout: Payout | None) -> str:
    if payout is None:
        return say("the insurance does not count, and its stake goes back")
    if payout.outcome == "win":
        return say("insurance wins {amount} at {pays} on the dealer's blackjack", amount=payout.net, pays=payout.pays)
    return say("insurance loses {amount}, as the dealer has no blackjack", amount=-payout.net)
