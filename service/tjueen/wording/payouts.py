"""What a hand or an insurance won or lost, and who owes what after a wrong payment. Most jobs use these clauses."""

from decimal import Decimal

from tjueen.engine.play.counted import CountedHand, DealerHand
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.round_check import WrongPayment
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.main_bet import Reason
from tjueen.engine.wagers.payout import Outcome, Payout
from tjueen.wording.language import Translator, text
from tjueen.wording.people import dealer_name, player_name
from tjueen.wording.rules import RULE_WORDS
from tjueen.wording.side_bets import LINES

# The results that can occur at any table. One that needs a certain rule is in that rule's `RULE_WORDS`.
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
OVER_21 = text("more than 21")
BUST_FIRST = text("the hand busts with {total} before the dealer does, so it loses {amount}")


def hand_clauses(
    say: Translator, payout: Payout, hand: CountedHand, staked: Decimal, dealer: DealerHand, rules: Rules
) -> list[str]:
    """Return a clause for what the hand won or lost, then one each for any refund, rounding and free stake.

    `staked` is what the player put down, which is more than the hand plays for if a remedy cut it.
    """
    refund = staked + payout.net if payout.outcome == "lose" else None
    double_goes_back = bool(refund) and refund == hand.double_stake
    clauses = [_result(say, payout, hand, dealer, double_goes_back)]
    if double_goes_back:
        clauses.append(say("the {amount} added for the double goes back", amount=refund))
    elif refund:
        clauses.append(say("of the {staked} staked, {amount} goes back", staked=staked, amount=refund))
    if payout.rounded:
        clauses.append(_rounding(say, payout, rules))
    if payout.outcome != "push" and (hand.free_bet or hand.free_double):
        clauses.append(say("the house had put up a free stake of {free}", free=hand.free))
    return clauses


def _result(say: Translator, payout: Payout, hand: CountedHand, dealer: DealerHand, double_goes_back: bool) -> str:
    amount: Decimal | str = abs(payout.net)
    if payout.outcome == "lose" and not amount:  # the house had staked it
        amount = say("nothing")
    elif double_goes_back and amount == hand.bet:
        amount = say("its bet of {amount}", amount=amount)
    return say(
        _template(payout, dealer),
        amount=amount,
        pays=payout.pays or "",
        bonus=say(LINES[payout.line]) if payout.line else "",
        total=hand.known_total or say(OVER_21),
        cards=len(hand.cards),
        dealer=dealer.known_total or say(OVER_21),
        dealer_cards=len(dealer.cards),
    )


def _template(payout: Payout, dealer: DealerHand) -> str:
    if payout.reason is Reason.PLAYER_BUST and dealer.bust:
        return BUST_FIRST
    result = payout.reason, payout.outcome
    if payout.rule and result in RULE_WORDS[payout.rule].results:
        return RULE_WORDS[payout.rule].results[result]
    return RESULTS[result]


def _rounding(say: Translator, payout: Payout, rules: Rules) -> str:
    if payout.reason is Reason.SURRENDER:
        return say("the refund is paid in whole chips of {chip}", chip=rules.chip)
    if rules.rounding == "up":
        return say("the win is rounded up to whole chips of {chip}", chip=rules.chip)
    return say("the win is rounded down to whole chips of {chip}", chip=rules.chip)


def insurance_result(say: Translator, payout: Payout | None) -> str:
    """Return what the insurance won or lost. `payout` is None if a remedy cancelled it."""
    if payout is None:
        return say("the insurance does not count, and its stake goes back")
    if payout.outcome == "win":
        return say("insurance wins {amount} at {pays} on the dealer's blackjack", amount=payout.net, pays=payout.pays)
    return say("insurance loses {amount}, as the dealer has no blackjack", amount=-payout.net)


def net_result(say: Translator, who: str, net: Decimal) -> str:
    """Return a clause such as "Kari wins 10"."""
    if net > 0:
        return say("{who} wins {amount}", who=who, amount=net)
    if net < 0:
        return say("{who} loses {amount}", who=who, amount=-net)
    return say("{who} breaks even", who=who)


def who_owes(say: Translator, correction: WrongPayment, round: Round) -> str:
    payer = dealer_name(say, round)
    payee = player_name(say, round, correction.player)
    if correction.owed < 0:
        payer, payee = payee, payer
    return say("{payer} owes {amount} to {payee}", payer=payer, payee=payee, amount=abs(correction.owed))


def win_or_loss(say: Translator, net: Decimal) -> str:
    if net > 0:
        return say("a win of {amount}", amount=net)
    if net < 0:
        return say("a loss of {amount}", amount=-net)
    return say("a push")


def correction_clauses(say: Translator, correction: WrongPayment, round: Round) -> list[str]:
    """Return who owes what after a wrong payment, and why."""
    paid = win_or_loss(say, correction.paid_net)
    due = win_or_loss(say, correction.due_net)
    why = say("the round was settled as {paid}, but should have been {due}", paid=paid, due=due)
    return [who_owes(say, correction, round), why]
