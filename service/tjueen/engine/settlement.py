"""Who gets what."""

from dataclasses import dataclass
from decimal import Decimal

from tjueen.engine.irregularities import examine_possible, refuse_irregular
from tjueen.engine.money import ZERO
from tjueen.engine.payouts import Payout, pay
from tjueen.engine.round import Hand, Round
from tjueen.engine.table import Box, Table

INSURANCE_PAYS = 2


@dataclass(slots=True)
class Account:
    """One box's money. Stakes are as they were put down, whatever a remedy sent back."""

    box: Box
    payouts: list[Payout]
    insurance_net: Decimal
    staked: Decimal
    net: Decimal


@dataclass(slots=True)
class Settled:
    table: Table
    accounts: list[Account]


def settle(round: Round) -> Settled:
    table = examine_possible(round)
    if table.findings:
        refuse_irregular(table)
    return settle_table(table)


def settle_table(table: Table) -> Settled:
    accounts = []
    for box in table.boxes:
        payouts = pay(box, table.dealer, table.round.rules)
        net = insurance_net = INSURANCE_PAYS * box.insurance if table.dealer.blackjack else -box.insurance
        staked = box.player.insurance or ZERO
        for hand in box.player.hands:
            staked += put_down(hand, box.bet)
        for payout in payouts:
            net += payout.net
        accounts.append(Account(box, payouts, insurance_net, staked, net))
    return Settled(table, accounts)


def put_down(hand: Hand, bet: Decimal) -> Decimal:
    return bet + (hand.double_amount or bet) if hand.doubled else bet
