"""The answer to /tally: each person's balance after an evening, and who pays whom."""

from collections.abc import Callable
from decimal import Decimal
from typing import Annotated

from tjueen.answers.findings import Finding, build_finding
from tjueen.answers.shape import Answer, EchoedRules, Net, doc
from tjueen.engine.record.faults import Fault
from tjueen.engine.record.round import Round
from tjueen.engine.table.money import ZERO, tidy
from tjueen.engine.table.rules import Rules
from tjueen.evenings.tally import Evening
from tjueen.wording.language import Translator


class Balance(Answer):
    """One person's evening."""

    name: Annotated[str, doc("The name as it was first written.")]
    net: Net
    chips: Annotated[
        Decimal | None,
        doc("What the person ends with: `net` plus their buy-ins, or else `starting_chips`. Null without either."),
    ]
    spellings: Annotated[list[str], doc("Every spelling that was counted as this person, `name` first.")]


class Transfer(Answer):
    """One payment towards squaring up."""

    payer: Annotated[str, doc("Who pays.")]
    payee: Annotated[str, doc("Who is paid.")]
    amount: Annotated[Decimal, doc("How much.")]


class TalliedRound(Answer):
    """What one round came to."""

    dealer_net: Annotated[Decimal, doc("Minus the sum of `nets`.")]
    nets: Annotated[list[Decimal], doc("Each player's gain or loss, in seat order.")]


class Tally(Answer):
    """An evening added up."""

    findings: Annotated[list[Finding], doc("Each irregularity, already remedied. Its pointer names its round.")]
    balances: Annotated[list[Balance], doc("One for each person in order of appearance, the dealer first in a round.")]
    transfers: Annotated[list[Transfer], doc("The payments that settle all debts. They are fewer than the people.")]
    rounds: Annotated[list[TalliedRound], doc("One for each round, in order.")]
    rules: EchoedRules


def _balance(evening: Evening, name: str, starting_chips: Decimal | None) -> Balance:
    net = evening.balances[name]
    start = evening.bought.get(name, starting_chips)
    chips = None if start is None else tidy(start + net)
    return Balance(name=name, net=tidy(net), chips=chips, spellings=evening.spellings[name])


def build_tally(
    say: Translator, evening: Evening, rules: Rules, starting_chips: Decimal | None, round_of: Callable[[Fault], Round]
) -> Tally:
    """Build the answer. `round_of` gives the round that a finding is in."""
    return Tally(
        rules=rules,
        findings=[build_finding(say, fault, round_of(fault)) for fault in evening.findings],
        balances=[_balance(evening, name, starting_chips) for name in evening.balances],
        rounds=[TalliedRound(dealer_net=tidy(-sum(nets, ZERO)), nets=list(map(tidy, nets))) for nets in evening.nets],
        transfers=[Transfer(payer=payer, payee=payee, amount=tidy(owed)) for payer, payee, owed in evening.transfers],
    )
