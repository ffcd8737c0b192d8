"""/dispute and `tjueen.dispute`: the request, and the way from it to the ruling."""

from tjueen.disputes.answer import Ruling, build_ruling
from tjueen.disputes.ruling import rule_on
from tjueen.engine.table.money import MAX_AMOUNT
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.wagers.payout import SIGNS
from tjueen.referee import Request, answering, read_request, refusing_faults
from tjueen.schemas.fields import (
    AmountField,
    ChoiceField,
)
from tjueen.schemas.requests import RoundRequest, SettleRequestSchema, players_field, rules_field
from tjueen.schemas.seats import BettingPlayerSchema
from tjueen.wording.language import Language


class PaidPlayerSchema(BettingPlayerSchema):
    """A betting box, and what happened to its chips. Give at most one of the `paid_` fields."""

    paid_net = AmountField("What the player gained at the table, or lost if below zero.", -MAX_AMOUNT, MAX_AMOUNT)
    paid_returned = AmountField("All the chips that the player was handed back, stakes included.", 0, MAX_AMOUNT)
    paid_outcome = ChoiceField(
        "The result that was called at the table, for when no amount is known. It is right if it matches the result "
        "of the whole box, or of its hands without insurance and side bets. If an insured hand loses to a dealer "
        "blackjack and the box breaks even, both `lose` and `push` are right. A wrong call is taken to have been "
        "paid at 1:1.",
        list(SIGNS),
    )


class DisputeRequestSchema(SettleRequestSchema):
    """A round as it was played, and what was paid."""

    rules = rules_field(
        "The rules that the table had agreed. Leave out any that nobody stated. A preset states them all."
    )
    players = players_field(PaidPlayerSchema(), 1)


DISPUTE = DisputeRequestSchema()


def dispute(request: Request, *, language: Language = "en") -> Ruling:
    """Return whether a round was played and paid right, and who owes whom.

    >>> kari = {"bet": 10, "hands": [{"cards": ["K", "Q"]}], "paid_net": 0}
    >>> ruling = dispute({"dealer": {"cards": ["9", "8"]}, "players": [kari]})
    >>> ruling.verdict, ruling.corrections[0].owed
    ('money_owed', Decimal('10'))
    """
    with answering(language) as say:
        asked: RoundRequest = read_request(DISPUTE, request, say)
        round = asked.round()
        with refusing_faults(round, say):
            ruled = rule_on(round, asked.rules or StatedRules())
        return build_ruling(say, ruled)
