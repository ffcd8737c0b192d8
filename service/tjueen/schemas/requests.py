"""The schema of each request. All are built on one shape of round, and differ in what they require and add."""

from decimal import Decimal
from typing import Any, NamedTuple

from tjueen.engine.record.round import Dealer, Player, Round, fill_in_insurance
from tjueen.engine.rulings.tally import BuyIn
from tjueen.engine.rulings.turn import Move
from tjueen.engine.table.cards import Cards
from tjueen.engine.table.money import MAX_AMOUNT
from tjueen.engine.table.moves import Action
from tjueen.engine.table.pack import PACKS
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import MAX_DECKS, MAX_HANDS, MAX_STAKE, STANDARD, Rules
from tjueen.scenarios.stacking import DEALS, SPLIT_DEALS, Dealing
from tjueen.schemas.cards import CardsField
from tjueen.schemas.fields import (
    AmountField,
    ChoiceField,
    IdField,
    ListField,
    NameField,
    NestedField,
    WholeNumberField,
)
from tjueen.schemas.rules import RulesSchema
from tjueen.schemas.seats import (
    AGREED,
    MAX_CARDS,
    AgreedDealerSchema,
    BettingPlayerSchema,
    DealerSchema,
    DealerWithUpcardSchema,
    NamedDealerSchema,
    NamedPlayerSchema,
    PaidPlayerSchema,
    PlayerSchema,
    SeatedPlayerSchema,
)
from tjueen.schemas.strict import StrictSchema, is_given, request_for
from tjueen.wording.language import text

MAX_PLAYERS = 7
MAX_SHOE = max(map(len, PACKS.values())) * MAX_DECKS
MAX_ROUNDS = 1000
MAX_ID = 128
RULES_SCHEMA = RulesSchema()


class RoundRequest(NamedTuple):
    """A checked request about one round. Each job uses only some of the fields."""

    rules: StatedRules | None = None
    dealer: Dealer | None = None
    players: tuple[Player, ...] = ()
    shoe: Cards = ()
    seen: Cards = ()
    action: Action | None = None
    amount: Decimal | None = None
    player: int | None = None
    hand: int | None = None
    id: str | int | None = None

    def round(self, shared: Rules = STANDARD) -> Round:
        """Return the round for the engine. Its own rules, if it has any, are applied on top of `shared`."""
        rules = self.rules.in_force(shared) if self.rules else shared
        return Round(rules, self.dealer, fill_in_insurance(self.players, rules), self.shoe)

    def move(self) -> Move:
        return Move(self.action, self.amount, self.player, self.hand)


class RoundsRequest(NamedTuple):
    """A checked request about many rounds."""

    rounds: tuple[RoundRequest, ...]
    rules: StatedRules = StatedRules()
    starting_chips: Decimal | None = None
    buy_ins: tuple[BuyIn, ...] = ()


def _rules(description: str = "The table's rules; the standard ones if absent.") -> NestedField:
    return NestedField(description, RULES_SCHEMA)


def _shoe(description: str, *, required: bool = False) -> ListField:
    return CardsField(description, 0, MAX_SHOE, required=required)


def _dealer(schema: StrictSchema, *, required: bool) -> NestedField:
    return NestedField("The dealer's cards.", schema, required=required)


def _players(schema: StrictSchema, least: int) -> ListField:
    box = NestedField("One betting box.", schema)
    return ListField("The betting boxes, in seat order.", box, least, MAX_PLAYERS, text("players"), required=least > 0)


def _rounds(schema: StrictSchema) -> ListField:
    description = "The rounds. A round's own `rules` override the shared ones, or replace them if they name a preset."
    return ListField(description, NestedField("One round.", schema), 0, MAX_ROUNDS, text("rounds"), required=True)


def _id() -> IdField:
    return IdField("The caller's name for the round, which the answer repeats.", MAX_ID)


class RoundSchema(StrictSchema):
    rules = _rules()

    def make(self, values: dict[str, Any]) -> RoundRequest:
        return RoundRequest(**values)


@request_for("evaluate")
class EvaluateRequestSchema(RoundSchema):
    """A round at any stage. One hand alone, or the dealer alone, will do."""

    dealer = _dealer(DealerSchema(), required=False)
    players = _players(PlayerSchema(), 0)
    shoe = _shoe("The next cards, top first, for the dealer to draw from.")


@request_for("settle")
class SettleRequestSchema(EvaluateRequestSchema):
    """A round that the players have finished. A hand that could still act counts as stood."""

    dealer = _dealer(DealerWithUpcardSchema(), required=True)
    players = _players(BettingPlayerSchema(), 1)


@request_for("dispute")
class DisputeRequestSchema(SettleRequestSchema):
    """A round as it was played, and what was paid."""

    rules = _rules("The rules that the table had agreed. Leave out any that nobody stated. A preset states them all.")
    players = _players(PaidPlayerSchema(), 1)


class NamedRoundSchema(SettleRequestSchema):
    """A finished round in which everyone has a name. With only agreed results, the dealer needs no cards."""

    dealer = _dealer(NamedDealerSchema(), required=True)
    players = _players(NamedPlayerSchema(), 1)

    def read(self, data: Any) -> Any:
        return StrictSchema.read(AGREED_ROUND if _has_only_agreed_results(data) else self, data)


def _has_only_agreed_results(round: Any) -> bool:
    """Return whether every player of a round, which is not yet checked, gives a `result` or a `net`."""
    players = round.get("players") if type(round) is dict else None
    if type(players) is not list or not players:
        return False
    return all(type(player) is dict and any(is_given(player.get(key)) for key in AGREED) for player in players)


class AgreedRoundSchema(NamedRoundSchema):
    """Where every player has an agreed result, the dealer needs only a name."""

    dealer = _dealer(AgreedDealerSchema(), required=True)


AGREED_ROUND = AgreedRoundSchema()


class BatchRoundSchema(SettleRequestSchema):
    """A round to settle, as for /settle."""

    id = _id()


class AuditedRoundSchema(DisputeRequestSchema):
    """A round as it was played and paid, as for /dispute."""

    id = _id()


@request_for("play")
class PlayRequestSchema(EvaluateRequestSchema):
    """A new round with only bets and a shoe, or the last answer's `round` with an action."""

    players = _players(SeatedPlayerSchema(), 1)
    shoe = _shoe("The cards to deal from, top first, shuffled by the caller.", required=True)
    action = ChoiceField("One of the last answer's `actions`, for the hand that `table.next` points to.", [*Action])
    amount = AmountField("The stake of an insurance or a double; the most allowed if absent.", 0, MAX_STAKE)
    player = WholeNumberField(
        "The index of the player whose `action` it is. With several players it is needed. "
        "The action is refused if it is another's turn.",
        0,
        MAX_PLAYERS - 1,
    )
    hand = WholeNumberField("With `player`: the index of the hand that the `action` is for.", 0, MAX_HANDS - 1)


class MoveSchema(StrictSchema):
    """The fields of a /play request that `Game.act` takes."""

    action = ChoiceField("The action.", [*Action], required=True)

    class Meta:
        include = {name: PlayRequestSchema().declared_fields[name] for name in ("amount", "player", "hand")}  # noqa: RUF012

    def make(self, values: dict[str, Any]) -> Move:
        return Move(**values)


class CardsSchema(StrictSchema):
    """The cards that `hand_value` takes."""

    cards = CardsField("The cards.", 0, MAX_CARDS, required=True)


@request_for("advise")
class AdviseRequestSchema(EvaluateRequestSchema):
    """A round in play. Of the dealer's cards only the upcard counts."""

    dealer = _dealer(DealerWithUpcardSchema(), required=True)
    shoe = _shoe("Accepted so that any round can be posted as it is. It plays no part in the odds.")
    seen = _shoe("Other cards that are already gone from the shoe.")
    player = WholeNumberField("The index of the player to advise; the first who can act if absent.", 0, MAX_PLAYERS - 1)
    hand = WholeNumberField("The index of that player's hand; the first that can act if absent.", 0, MAX_HANDS - 1)


@request_for("review")
class ReviewRequestSchema(SettleRequestSchema):
    """A finished round, as for /settle, but its bets may be left out."""

    players = _players(PlayerSchema(), 1)
    seen = _shoe("Other cards that were gone from the shoe when the round began.")


@request_for("analyze")
class AnalyzeRequestSchema(RoundSchema):
    """A table to analyze."""

    seen = _shoe("Cards that are already gone from the shoe.")


@request_for("cases")
class CasesRequestSchema(StrictSchema):
    """A table to write test cases for, and how the game that is tested deals."""

    rules = _rules()
    bet = AmountField("The bet. If absent it is 10, or the nearest that the table allows.", 0, MAX_STAKE, above=True)
    deal = ChoiceField(
        "The order of the first cards: `P` is to the player, and the first `D` is the upcard. If absent it is `PDPD`, "
        "or `PDP` for a dealer who never peeks.",
        DEALS,
    )
    split_deal = ChoiceField(
        "Whether a split hand gets its second card in its turn, as it does if absent, or both get theirs at once.",
        SPLIT_DEALS,
    )

    def make(self, values: dict[str, Any]) -> tuple[Rules, Dealing]:
        return values.pop("rules", StatedRules()).in_force(), Dealing(**values)


class RoundsSchema(StrictSchema):
    rules = _rules("The rules that the rounds share; the standard ones if absent.")

    def make(self, values: dict[str, Any]) -> RoundsRequest:
        return RoundsRequest(**values)


@request_for("settle/batch")
class BatchRequestSchema(RoundsSchema):
    """Rounds to settle, each on its own."""

    rounds = _rounds(BatchRoundSchema())


@request_for("audit")
class AuditRequestSchema(RoundsSchema):
    """A log to check."""

    rules = _rules("The rules that are known. The others are worked out from the log. A preset states them all.")
    rounds = _rounds(AuditedRoundSchema())


class BuyInSchema(StrictSchema):
    """Chips that somebody bought."""

    name = NameField("Who bought them.", required=True)
    amount = AmountField("What the chips are worth.", 0, MAX_AMOUNT, required=True)

    def make(self, values: dict[str, Any]) -> BuyIn:
        return BuyIn(**values)


@request_for("tally")
class TallyRequestSchema(RoundsSchema):
    """The rounds of an evening."""

    rounds = _rounds(NamedRoundSchema())
    starting_chips = AmountField("What everyone started with.", 0, MAX_AMOUNT)
    buy_ins = ListField(
        "A person's buy-ins add up, and replace `starting_chips` for that person.",
        NestedField("One buy-in.", BuyInSchema()),
        0,
        MAX_ROUNDS,
        text("buy-ins"),
    )
