"""/evaluate, /settle and /play, and the rest of the Python API that belongs to no job of its own.

Each function takes a request as any mapping or as JSON text. It returns the answer, or raises `Refused`. The routes
and the commands call these same functions.
"""

from collections.abc import Sequence
from decimal import Decimal, localcontext
from typing import Any

from tjueen.answers.evaluation import Evaluation, HandValue, NextStep, build_evaluation
from tjueen.answers.presets import Presets, build_presets
from tjueen.answers.problem import Refused
from tjueen.answers.settlement import Batch, BatchResult, Settlement, build_batch_settlement, build_settlement
from tjueen.answers.shape import encode
from tjueen.answers.turn import Event, Turn, build_events, build_turn, round_as_request
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.record.impossible import check_rules
from tjueen.engine.rulings.examination import IrregularRound, evaluate_round
from tjueen.engine.rulings.settlement import settle_round
from tjueen.engine.rulings.turn import PlayedTurn, play_on, play_round
from tjueen.engine.table.cards import count
from tjueen.engine.table.money import EXACT
from tjueen.engine.table.rules import Rules
from tjueen.referee import Request, answering, read_request, refuse_if_any, refusing_faults, round_problem
from tjueen.schemas.requests import (
    BatchRequestSchema,
    CardsSchema,
    EvaluateRequestSchema,
    MoveSchema,
    PlayRequestSchema,
    RoundRequest,
    RoundsRequest,
    SettleRequestSchema,
)
from tjueen.wording.language import Language, Translator

EVALUATE = EvaluateRequestSchema()
SETTLE = SettleRequestSchema()
BATCH = BatchRequestSchema()
PLAY = PlayRequestSchema()
MOVE = MoveSchema()
CARDS = CardsSchema()


def evaluate(request: Request, *, language: Language = "en") -> Evaluation:
    """Return where a round stands: hand values, legal actions, and what happens next.

    >>> hand = evaluate({"players": [{"hands": [{"cards": ["A", "6"]}]}]}).players[0].hands[0]
    >>> hand.total, hand.soft, hand.legal_actions
    (17, True, ['hit', 'stand', 'double'])
    """
    with answering(language) as say:
        round = read_request(EVALUATE, request, say).round()
        try:
            position = evaluate_round(round)
        except FaultyRound as refusal:
            problem = round_problem(say, refusal, round)
            if isinstance(refusal, IrregularRound):
                problem.remedied = build_evaluation(say, refusal.remedied)
            raise Refused(problem) from None
        return build_evaluation(say, position)


def settle(request: Request, *, language: Language = "en") -> Settlement:
    """Return who gets what in a round that was played by the rules.

    >>> kari = {"bet": 10, "hands": [{"cards": ["A", "K"]}]}
    >>> settle({"dealer": {"cards": ["9", "8"]}, "players": [kari]}).players[0].net
    Decimal('15')
    """
    with answering(language) as say:
        round = read_request(SETTLE, request, say).round()
        with refusing_faults(round, say):
            settled = settle_round(round)
        return build_settlement(say, settled)


def settle_batch(request: Request, *, language: Language = "en") -> Batch:
    """Return a settlement for each of many rounds, or the problem that prevents it."""
    with answering(language) as say:
        asked: RoundsRequest = read_request(BATCH, request, say)
        shared = asked.rules.in_force()
        refuse_if_any(check_rules(shared), say)
        results = [_settle_in_batch(one, index, shared, say) for index, one in enumerate(asked.rounds)]
        return Batch(rules=shared, results=results)


def _settle_in_batch(asked: RoundRequest, index: int, shared: Rules, say: Translator) -> BatchResult:
    round = asked.round(shared)
    path = ("rounds", index)
    try:
        settled = settle_round(round)
    except FaultyRound as refusal:
        return BatchResult(settlement=None, problem=round_problem(say, refusal, round, path), id=asked.id)
    settlement = build_batch_settlement(say, settled, path, own_rules=asked.rules is not None)
    return BatchResult(settlement=settlement, problem=None, id=asked.id)


def play(request: Request, *, language: Language = "en") -> Turn:
    """Deal from the caller's shoe up to the next decision, after applying the request's action if it has one.

    >>> turn = play({"players": [{"bet": 10}], "shoe": ["K", "9", "Q", "8"]})
    >>> turn.actions
    ['hit', 'stand', 'double', 'split']
    >>> play(turn.round | {"action": "stand"}).settlement.players[0].net
    Decimal('10')
    """
    with answering(language) as say:
        return build_turn(say, _start_playing(request, say))


def _start_playing(request: Request, say: Translator) -> PlayedTurn:
    asked: RoundRequest = read_request(PLAY, request, say)
    round = asked.round()
    with refusing_faults(round, say):
        return play_round(round, asked.move())


class Game:
    """A round in play. It takes /play's request, has a `Turn`'s attributes, and changes by `act`.

    >>> game = Game({"players": [{"name": "Kari", "bet": 10}], "shoe": ["K", "9", "Q", "8"]})
    >>> game.act("stand", player=0)
    >>> [event.message for event in game.events]
    ['Kari stands.', 'The dealer turns over 8 and has 17.']
    >>> game.settlement.players[0].net
    Decimal('10')
    """

    def __init__(self, request: Request, *, language: Language = "en") -> None:
        self._language = language
        with answering(language) as say:
            self._played = _start_playing(request, say)

    def act(
        self, action: str, *, amount: float | Decimal | None = None, player: int | None = None, hand: int | None = None
    ) -> None:
        """Take one of `actions`, and deal up to the next decision. A refused action changes nothing.

        A table of several needs `player`. With it, and `hand` after a split, an action out of turn is refused.
        """
        with answering(self._language) as say:
            move = read_request(MOVE, {"action": action, "amount": amount, "player": player, "hand": hand}, say)
            with refusing_faults(self._played.game.round, say):
                self._played = play_on(self._played, move)

    @property
    def actions(self) -> list[str]:
        """What `act` takes now. It is empty once nobody has a decision to make."""
        return [str(action) for action in self._played.position.actions]

    @property
    def next(self) -> NextStep:
        """What happens next, and to which player and hand."""
        return NextStep(*self._played.position.next)

    @property
    def events(self) -> list[Event]:
        """What the last action brought about or, before any, what the deal did. It is safe to show."""
        with answering(self._language) as say:
            return build_events(say, self._played.game)

    @property
    def table(self) -> Evaluation:
        """Where the round stands. It is safe to show."""
        with answering(self._language) as say:
            return build_evaluation(say, self._played.position)

    @property
    def settlement(self) -> Settlement | None:
        """Who gets what, or None until the round is over."""
        if not self._played.settled:
            return None
        with answering(self._language) as say:
            return build_settlement(say, self._played.settled)

    @property
    def round(self) -> dict[str, Any]:
        """The request from which a new `Game` goes on. It holds the hole card and the shoe, so do not show it."""
        with localcontext(EXACT):
            return round_as_request(self._played.game.round)


def hand_value(cards: Sequence[str] | str, *, language: Language = "en") -> HandValue:
    """Return what some cards add up to. They are a list, or text with spaces or commas between them.

    >>> hand_value("A 6")
    HandValue(total=17, soft=True, blackjack=False, bust=False)
    """
    if isinstance(cards, str):
        cards = cards.replace(",", " ").split()
    with answering(language) as say:
        held = read_request(CARDS, {"cards": cards}, say)["cards"]
        unknown = [index for index, card in enumerate(held) if not card.is_known]
        refuse_if_any([Fault(FaultKind.CARD_NEEDED_FOR_TOTAL, ("cards", index)) for index in unknown], say)
    total, soft = count(held)
    return HandValue(total=total, soft=soft, blackjack=total == 21 and len(held) == 2, bust=total > 21)


def presets(*, language: Language = "en") -> Presets:
    """Return the presets, each with its rules and the cards of one pack, and the side bets' standard pay tables.

    >>> home = {preset.name: preset for preset in presets().presets}["home"]
    >>> home.rules.decks, len(home.cards)
    (1, 52)
    """
    with answering(language) as say:
        return build_presets(say)


def to_json(answer: object) -> str:
    """Return an answer, or any part of one, as the JSON that the service would send. Amounts stay exact.

    >>> to_json(evaluate({}).next)
    '{"step":"dealer_draw","player":null,"hand":null}'
    """
    return encode(answer).decode()
