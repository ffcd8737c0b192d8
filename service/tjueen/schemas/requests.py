"""The requests of /evaluate, /settle and /play, and the parts from which the other jobs build theirs.

All have one shape of round, and differ in what they require and add.
"""

from decimal import Decimal
from typing import Any, ClassVar, NamedTuple

from tjueen.engine.record.round import Dealer, Player, Round, fill_in_insurance
from tjueen.engine.rulings.turn import Move
from tjueen.engine.table.cards import PACKS, Cards
from tjueen.engine.table.moves import Action
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import MAX_DECKS, MAX_HANDS, MAX_STAKE, STANDARD, Rules
from tjueen.schemas.cards import CardsField
from tjueen.schemas.fields import (
    AmountField,
    ChoiceField,
    IdField,
    ListField,
    NestedField,
    WholeNumberField,
)
from tjueen.schemas.rules import RulesSchema
from tjueen.schemas.seats import (
    MAX_CARDS,
    BettingPlayerSchema,
    DealerSchema,
    DealerWithUpcardSchema,
    PlayerSchema,
    SeatedPlayerSchema,
)
from tjueen.schemas.strict import StrictSchema
from tjueen.wording.language import text

MAX_PLAYERS = 7
MAX_SHOE = max(map(len, PACKS.values())) * MAX_DECKS
MAX_ROUNDS = 1000
MAX_ID = 128
_TAKE_ROUNDS = ("evaluate", "settle", "dispute", "play", "advise", "review", "settle/batch", "audit", "tally")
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


def rules_field(description: str = "The table's rules; the standard ones if absent.") -> NestedField:
    return NestedField(description, RULES_SCHEMA)


def shoe_field(description: str, *, required: bool = False) -> ListField:
    return CardsField(description, 0, MAX_SHOE, required=required)


def dealer_field(schema: StrictSchema, *, required: bool) -> NestedField:
    return NestedField("The dealer's cards.", schema, required=required)


def players_field(schema: StrictSchema, least: int) -> ListField:
    box = NestedField("One betting box.", schema)
    return ListField("The betting boxes, in seat order.", box, least, MAX_PLAYERS, text("players"), required=least > 0)


def rounds_field(schema: StrictSchema) -> ListField:
    description = "The rounds. A round's own `rules` override the shared ones, or replace them if they name a preset."
    return ListField(description, NestedField("One round.", schema), 0, MAX_ROUNDS, text("rounds"), required=True)


def id_field() -> IdField:
    return IdField("The caller's name for the round, which the answer repeats.", MAX_ID)


class RoundSchema(StrictSchema):
    rules = rules_field()
    only_for: ClassVar = {
        "dealer": _TAKE_ROUNDS,
        "players": _TAKE_ROUNDS,
        "shoe": _TAKE_ROUNDS,
        "action": ("play",),
        "amount": ("play",),
        "player": ("play", "advise"),
        "hand": ("play", "advise"),
        "seen": ("advise", "review", "analyze"),
        "id": ("settle/batch", "audit"),
    }

    def make(self, values: dict[str, Any]) -> RoundRequest:
        return RoundRequest(**values)


class EvaluateRequestSchema(RoundSchema):
    """A round at any stage. One hand alone, or the dealer alone, will do."""

    dealer = dealer_field(DealerSchema(), required=False)
    players = players_field(PlayerSchema(), 0)
    shoe = shoe_field("The next cards, top first, for the dealer to draw from.")


class SettleRequestSchema(EvaluateRequestSchema):
    """A round that the players have finished. A hand that could still act counts as stood."""

    dealer = dealer_field(DealerWithUpcardSchema(), required=True)
    players = players_field(BettingPlayerSchema(), 1)


class BatchRoundSchema(SettleRequestSchema):
    """A round to settle, as for /settle."""

    id = id_field()


class PlayRequestSchema(EvaluateRequestSchema):
    """A new round with only bets and a shoe, or the last answer's `round` with an action."""

    players = players_field(SeatedPlayerSchema(), 1)
    shoe = shoe_field("The cards to deal from, top first, shuffled by the caller.", required=True)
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


class RoundsSchema(StrictSchema):
    rules = rules_field("The rules that the rounds share; the standard ones if absent.")
    only_for: ClassVar = {"starting_chips": ("tally",), "buy_ins": ("tally",)}

    def make(self, values: dict[str, Any]) -> Any:
        return RoundsRequest(**values)


class BatchRequestSchema(RoundsSchema):
    """Rounds to settle, each on its own."""

    rounds = rounds_field(BatchRoundSchema())
