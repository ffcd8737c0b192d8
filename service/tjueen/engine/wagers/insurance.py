"""Insurance: the bet that the dealer has blackjack."""

from decimal import Decimal

from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.payout import Payout, lose, win_at


def pay_insurance(stake: Decimal, dealer_blackjack: bool, rules: Rules) -> Payout:
    return win_at("2:1", stake, rules, "dealer_blackjack") if dealer_blackjack else lose(stake, "no_blackjack")
