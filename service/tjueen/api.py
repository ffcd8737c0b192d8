"""The Python API. Each function takes what its endpoint takes, as any mapping or as JSON text.

It returns the endpoint's answer as an object, and raises `Refused` where the endpoint refuses.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import localcontext
from functools import partial
from tempfile import TemporaryFile
from typing import Any, TypeVar, get_args

from tjueen import referee
from tjueen.answers import audit as audit_answers
from tjueen.answers import presets as preset_answers
from tjueen.answers.audit import Audit
from tjueen.answers.cases import Cases
from tjueen.answers.evaluation import Evaluation, HandValue, NextStep, evaluation
from tjueen.answers.evening import Tally
from tjueen.answers.odds import Advice, Analysis
from tjueen.answers.presets import Presets
from tjueen.answers.review import Review
from tjueen.answers.ruling import Ruling
from tjueen.answers.settlement import Settlement, settlement
from tjueen.answers.shape import encode
from tjueen.answers.turn import Event, Turn, events, round_as_request
from tjueen.engine.rulings.audit import report as audits
from tjueen.engine.table.money import EXACT
from tjueen.readers.own import read_own_rounds
from tjueen.request_types import Amount
from tjueen.wording.language import Language, Translator, translator

T = TypeVar("T")
Request = referee.Document

_LANGUAGES = get_args(Language)
_odds_service = referee.OddsService()


def _translator(language: Language) -> Translator:
    if language not in _LANGUAGES:
        raise ValueError(f"language must be 'en' or 'nb', not {language!r}")
    return translator(language)


def _ask(job: Callable[[referee.Document, Translator], T], request: Request, language: Language) -> T:
    """Put a request to one of the referee's functions, in the given language and with exact decimals."""
    say = _translator(language)
    with localcontext(EXACT):
        return job(request, say)


def evaluate(request: Request, *, language: Language = "en") -> Evaluation:
    """Return where a round stands: hand values, legal actions, and what happens next.

    >>> hand = evaluate({"players": [{"hands": [{"cards": ["A", "6"]}]}]}).players[0].hands[0]
    >>> hand.total, hand.soft, hand.legal_actions
    (17, True, ['hit', 'stand', 'double'])
    """
    return _ask(referee.evaluate, request, language)


def settle(request: Request, *, language: Language = "en") -> Settlement:
    """Return who gets what in a round that was played by the rules.

    >>> kari = {"bet": 10, "hands": [{"cards": ["A", "K"]}]}
    >>> settle({"dealer": {"cards": ["9", "8"]}, "players": [kari]}).players[0].net
    Decimal('15')
    """
    return _ask(referee.settle, request, language)


def dispute(request: Request, *, language: Language = "en") -> Ruling:
    """Return whether a round was played and paid right, and who owes whom.

    >>> kari = {"bet": 10, "hands": [{"cards": ["K", "Q"]}], "paid_net": 0}
    >>> ruling = dispute({"dealer": {"cards": ["9", "8"]}, "players": [kari]})
    >>> ruling.verdict, ruling.corrections[0].owed
    ('money_owed', Decimal('10'))
    """
    return _ask(referee.dispute, request, language)


def tally(request: Request, *, language: Language = "en") -> Tally:
    """Return each person's balance after an evening, and who pays whom.

    >>> round = {"dealer": {"name": "Ola"}, "players": [{"name": "Kari", "bet": 10, "result": "win"}]}
    >>> tally({"rounds": [round, round]}).transfers
    [Transfer(payer='Ola', payee='Kari', amount=Decimal('20'))]
    """
    return _ask(referee.tally, request, language)


def play(request: Request, *, language: Language = "en") -> Turn:
    """Deal from the caller's shoe up to the next decision, after applying the request's action if it has one.

    >>> turn = play({"players": [{"bet": 10}], "shoe": ["K", "9", "Q", "8"]})
    >>> turn.actions
    ['hit', 'stand', 'double', 'split']
    >>> play(turn.round | {"action": "stand"}).settlement.players[0].net
    Decimal('10')
    """
    return _ask(referee.play, request, language)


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
        self._played = _ask(referee.start_game, request, language)

    def act(
        self, action: str, *, amount: Amount | None = None, player: int | None = None, hand: int | None = None
    ) -> None:
        """Take one of `actions`, and deal up to the next decision. A refused action changes nothing.

        A table of several needs `player`. With it, and `hand` after a split, an action out of turn is refused.
        """
        move = {"action": action, "amount": amount, "player": player, "hand": hand}
        self._played = _ask(partial(referee.continue_game, self._played), move, self._language)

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
        return self._word(events, self._played.game)

    @property
    def table(self) -> Evaluation:
        """Where the round stands. It is safe to show."""
        return self._word(evaluation, self._played.position)

    @property
    def settlement(self) -> Settlement | None:
        """Who gets what, or None until the round is over."""
        return self._word(settlement, self._played.settled) if self._played.settled else None

    @property
    def round(self) -> dict[str, Any]:
        """The request from which a new `Game` goes on. It holds the hole card and the shoe, so do not show it."""
        with localcontext(EXACT):
            return round_as_request(self._played.game.round)

    def _word(self, build: Callable[[Translator, Any], T], value: object) -> T:
        """Build part of an answer. That is done only when it is asked for, since most programs read few parts."""
        with localcontext(EXACT):
            return build(translator(self._language), value)


def hand_value(cards: Sequence[str] | str, *, language: Language = "en") -> HandValue:
    """Return what some cards add up to. They are a list, or text with spaces or commas between them.

    >>> hand_value("A 6")
    HandValue(total=17, soft=True, blackjack=False, bust=False)
    """
    listed = cards.replace(",", " ").split() if isinstance(cards, str) else cards
    return _ask(referee.hand_value, {"cards": listed}, language)


def presets(*, language: Language = "en") -> Presets:
    """Return the presets, each with its rules and the cards of one pack, and the side bets' standard pay tables.

    >>> home = {preset.name: preset for preset in presets().presets}["home"]
    >>> home.rules.decks, len(home.cards)
    (1, 52)
    """
    return preset_answers.presets(_translator(language))


def advise(request: Request, *, language: Language = "en") -> Advice:
    """Return the expected value of each legal play, for the first hand that can act.

    >>> advise({"dealer": {"cards": ["6"]}, "players": [{"hands": [{"cards": ["6", "5"]}]}]}).best
    'double'
    """
    return _ask(_odds_service.advise, request, language)


def analyze(request: Request, *, language: Language = "en") -> Analysis:
    """Return a table's house edge, its strategy chart and the dealer's chances.

    >>> analyze({"rules": {"preset": "simple"}}).chart.hard["16"]["6"]
    ['stand']
    """
    return _ask(_odds_service.analyze, request, language)


def review(request: Request, *, language: Language = "en") -> Review:
    """Return what each decision of a finished round cost, beside the best play.

    >>> round = {"dealer": {"cards": ["7", "K"]}, "players": [{"hands": [{"cards": ["10", "6"]}]}]}
    >>> review(round).decisions[0].message
    'Standing on 16 against a 7 costs 6.8 for every 100 bet. Hitting is best.'
    """
    return _ask(_odds_service.review, request, language)


def audit(
    rounds: Iterable[Request] | Request, *, rules: Mapping[str, Any] | None = None, language: Language = "en"
) -> Audit:
    """Return the rules and the faults of a whole log. It takes any number of rounds, or the endpoint's request.

    >>> kari = {"bet": 10, "hands": [{"cards": ["A", "K"]}], "paid_net": 12}
    >>> audit([{"dealer": {"cards": ["9", "8"]}, "players": [kari]}] * 3).rules.blackjack_pays
    '6:5'
    """
    if isinstance(rounds, Mapping | str | bytes) or not isinstance(rounds, Iterable):
        if rules is not None:
            raise TypeError("a request has its own `rules`: give the rounds alone, or leave `rules` out")
        return _ask(referee.audit, rounds, language)
    say = _translator(language)
    with localcontext(EXACT), TemporaryFile() as overflow:
        stated = referee.stated_rules(rules or {}, None, say)
        return audit_answers.audit(say, audits.audit(read_own_rounds(rounds), stated, overflow))


def cases(request: Request, *, language: Language = "en") -> Cases:
    """Return test cases for a game of your own: stacked rounds with their right answers at one table.

    >>> by_id = {case.id: case for case in cases({"rules": {"dealer_hits_soft_17": True}}).cases}
    >>> by_id["dealer-soft-17-3-aces-first"].about
    'The dealer must draw on A-A-A-4, which is soft 17.'
    """
    return _ask(referee.cases, request, language)


def to_json(answer: object) -> str:
    """Return an answer, or any part of one, as the JSON that the service would send. Amounts stay exact.

    >>> to_json(evaluate({}).next)
    '{"step":"dealer_draw","player":null,"hand":null}'
    """
    return encode(answer).decode()
