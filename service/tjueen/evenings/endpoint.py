"""/tally and `tjueen.tally`: the request, in which everyone has a name, and the way from it to the answer."""

from decimal import Decimal
from typing import Any, ClassVar, NamedTuple

from tjueen.answers.problem import Refused, fault_problem
from tjueen.engine.record.faults import Fault, FaultyRound
from tjueen.engine.record.impossible import check_cents, check_rules
from tjueen.engine.record.round import Round
from tjueen.engine.table.money import MAX_AMOUNT
from tjueen.engine.table.presets import StatedRules
from tjueen.evenings.answer import Tally, build_tally
from tjueen.evenings.tally import BuyIn, add_up, check_buy_ins
from tjueen.referee import Request, answering, read_request, refuse_if_any
from tjueen.schemas.cards import CardsField
from tjueen.schemas.fields import (
    AmountField,
    ChoiceField,
    ListField,
    NameField,
    NestedField,
)
from tjueen.schemas.requests import (
    MAX_ROUNDS,
    RoundRequest,
    RoundsSchema,
    SettleRequestSchema,
    dealer_field,
    players_field,
    rounds_field,
)
from tjueen.schemas.seats import MAX_CARDS, BettingPlayerSchema, DealerWithUpcardSchema
from tjueen.schemas.strict import StrictSchema, is_given
from tjueen.wording.language import Language, text

AGREED = ("result", "net")
AGREED_RESULTS = ("win", "lose", "push", "blackjack")


class NamedDealerSchema(DealerWithUpcardSchema):
    """The dealer of one round in an evening."""

    name = NameField("The dealer's name. Names match ignoring case, extra spaces and Unicode form.", required=True)


class AgreedDealerSchema(NamedDealerSchema):
    cards = CardsField("The dealer's cards, which nothing needs.", 1, MAX_CARDS)


class NamedPlayerSchema(BettingPlayerSchema):
    """A betting box in an evening. One person may play several."""

    name = NameField("The player's name. Names match ignoring case, extra spaces and Unicode form.", required=True)
    result = ChoiceField("The agreed result on the `bet`, in place of `hands`.", AGREED_RESULTS)
    net = AmountField("The agreed gain, or loss if below zero, in place of `hands` and `bet`.", -MAX_AMOUNT, MAX_AMOUNT)
    replaced_by: ClassVar = {"hands": AGREED, "bet": ("net",)}


class NamedRoundSchema(SettleRequestSchema):
    """A finished round in which everyone has a name. With only agreed results, the dealer needs no cards."""

    dealer = dealer_field(NamedDealerSchema(), required=True)
    players = players_field(NamedPlayerSchema(), 1)

    def read(self, data: Any) -> Any:
        # The base class reads it, since `AGREED_ROUND.read` is this very method.
        return StrictSchema.read(AGREED_ROUND if _has_only_agreed_results(data) else self, data)


def _has_only_agreed_results(round: Any) -> bool:
    """Return whether every player of a round, which is not yet checked, gives a `result` or a `net`."""
    if type(round) is not dict:
        return False
    players = round.get("players")
    if type(players) is not list or not players:
        return False
    return all(_has_agreed_result(player) for player in players)


def _has_agreed_result(player: Any) -> bool:
    return type(player) is dict and any(is_given(player.get(key)) for key in AGREED)


class AgreedRoundSchema(NamedRoundSchema):
    """Where every player has an agreed result, the dealer needs only a name."""

    dealer = dealer_field(AgreedDealerSchema(), required=True)


AGREED_ROUND = AgreedRoundSchema()


class BuyInSchema(StrictSchema):
    """Chips that somebody bought."""

    name = NameField("Who bought them.", required=True)
    amount = AmountField("What the chips are worth.", 0, MAX_AMOUNT, required=True)

    def make(self, values: dict[str, Any]) -> BuyIn:
        return BuyIn(**values)


class EveningRequest(NamedTuple):
    """A checked request about an evening."""

    rounds: tuple[RoundRequest, ...]
    rules: StatedRules = StatedRules()
    starting_chips: Decimal | None = None
    buy_ins: tuple[BuyIn, ...] = ()


class TallyRequestSchema(RoundsSchema):
    """The rounds of an evening."""

    rounds = rounds_field(NamedRoundSchema())
    starting_chips = AmountField("What everyone started with.", 0, MAX_AMOUNT)
    buy_ins = ListField(
        "A person's buy-ins add up, and replace `starting_chips` for that person.",
        NestedField("One buy-in.", BuyInSchema()),
        0,
        MAX_ROUNDS,
        text("buy-ins"),
    )

    def make(self, values: dict[str, Any]) -> EveningRequest:
        return EveningRequest(**values)


TALLY = TallyRequestSchema()


def tally(request: Request, *, language: Language = "en") -> Tally:
    """Return each person's balance after an evening, and who pays whom.

    >>> round = {"dealer": {"name": "Ola"}, "players": [{"name": "Kari", "bet": 10, "result": "win"}]}
    >>> tally({"rounds": [round, round]}).transfers
    [Transfer(payer='Ola', payee='Kari', amount=Decimal('20'))]
    """
    with answering(language) as say:
        asked: EveningRequest = read_request(TALLY, request, say)
        shared = asked.rules.in_force()
        faults = check_rules(shared)
        faults += check_cents(asked.starting_chips, "starting_chips")
        faults += check_buy_ins(asked.buy_ins)
        refuse_if_any(faults, say)
        rounds = [one.round(shared) for one in asked.rounds]

        def round_of(fault: Fault) -> Round:
            return rounds[int(fault.path[1])]  # the path starts with "rounds" and the index

        try:
            evening = add_up(rounds, asked.buy_ins)
        except FaultyRound as refusal:
            raise Refused(fault_problem(say, refusal, round_of)) from None
        return build_tally(say, evening, shared, asked.starting_chips, round_of)
