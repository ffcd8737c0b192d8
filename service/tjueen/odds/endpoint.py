"""/advise, /analyze and /review, and their Python functions: the requests, and the way from each to its answer."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from tjueen.engine.record.round import Round
from tjueen.engine.table.rules import MAX_HANDS
from tjueen.odds import decisions
from tjueen.odds.answer import Advice, Analysis, build_advice, build_analysis
from tjueen.odds.decisions import ReviewQuestion, ValuedDecision, build_review_question, follows_chart
from tjueen.odds.questions import (
    HandOdds,
    HandQuestion,
    TableOdds,
    TableQuestion,
    build_table_question,
    find_hand_to_advise,
)
from tjueen.odds.review_answer import Review, build_review
from tjueen.referee import Request, answering, read_request, refusing_faults
from tjueen.schemas.fields import WholeNumberField
from tjueen.schemas.requests import (
    MAX_PLAYERS,
    EvaluateRequestSchema,
    RoundRequest,
    RoundSchema,
    SettleRequestSchema,
    dealer_field,
    players_field,
    shoe_field,
)
from tjueen.schemas.seats import DealerWithUpcardSchema, PlayerSchema
from tjueen.wording.language import Language


class AdviseRequestSchema(EvaluateRequestSchema):
    """A round in play. Of the dealer's cards only the upcard counts."""

    dealer = dealer_field(DealerWithUpcardSchema(), required=True)
    shoe = shoe_field("Accepted so that any round can be posted as it is. It plays no part in the odds.")
    seen = shoe_field("Other cards that are already gone from the shoe.")
    player = WholeNumberField("The index of the player to advise; the first who can act if absent.", 0, MAX_PLAYERS - 1)
    hand = WholeNumberField("The index of that player's hand; the first that can act if absent.", 0, MAX_HANDS - 1)


class ReviewRequestSchema(SettleRequestSchema):
    """A finished round, as for /settle, but its bets may be left out."""

    players = players_field(PlayerSchema(), 1)
    seen = shoe_field("Other cards that were gone from the shoe when the round began.")


class AnalyzeRequestSchema(RoundSchema):
    """A table to analyze."""

    seen = shoe_field("Cards that are already gone from the shoe.")


ADVISE = AdviseRequestSchema()
ANALYZE = AnalyzeRequestSchema()
REVIEW = ReviewRequestSchema()
CACHED_ANALYSES = 128

Question = HandQuestion | TableQuestion | ReviewQuestion


def calculate(question: Question) -> HandOdds | TableOdds | list[list[ValuedDecision]]:
    """Work out the odds for a question, in this process."""
    # Imported here so that only those who ask for odds wait for NumPy.
    from tjueen.odds import analysis, hand

    if isinstance(question, ReviewQuestion):
        return decisions.review(question, hand.advise)
    if isinstance(question, TableQuestion):
        return analysis.analyze(question)
    return hand.advise(question)


class OddsService:
    """Answers /advise, /analyze and /review. `calculator` does the heavy work, here or in another process."""

    def __init__(self, calculator: Callable[[Any], Any] = calculate) -> None:
        self._calculate = calculator
        self._analyze = lru_cache(CACHED_ANALYSES)(calculator)

    def advise(self, request: Request, *, language: Language) -> Advice:
        with answering(language) as say:
            asked: RoundRequest = read_request(ADVISE, request, say)
            round = asked.round()
            with refusing_faults(round, say):
                found = find_hand_to_advise(round, asked.seen, asked.player, asked.hand)
            plays = self._calculate(found.question) if found.question else HandOdds()
            even_money = self._calculate(found.even_money) if found.even_money else HandOdds()
            return build_advice(say, round.rules, found, plays, even_money)

    def analyze(self, request: Request, *, language: Language) -> Analysis:
        with answering(language) as say:
            asked: RoundRequest = read_request(ANALYZE, request, say)
            round = asked.round()
            with refusing_faults(round, say):
                question = build_table_question(round, asked.seen)
            return build_analysis(say, round.rules, self._analyze(question))

    def review(self, request: Request, *, language: Language) -> Review:
        with answering(language) as say:
            asked: RoundRequest = read_request(REVIEW, request, say)
            round = asked.round()
            with refusing_faults(round, say):
                question = build_review_question(round, asked.seen)
            table = build_table_question(Round(round.rules))

            def is_by_the_chart(decision: ValuedDecision) -> bool:
                return follows_chart(decision, self._analyze(table))

            return build_review(say, round, self._calculate(question), is_by_the_chart)


_IN_THIS_PROCESS = OddsService()


def advise(request: Request, *, language: Language = "en") -> Advice:
    """Return the expected value of each legal play, for the first hand that can act.

    >>> advise({"dealer": {"cards": ["6"]}, "players": [{"hands": [{"cards": ["6", "5"]}]}]}).best
    'double'
    """
    return _IN_THIS_PROCESS.advise(request, language=language)


def analyze(request: Request, *, language: Language = "en") -> Analysis:
    """Return a table's house edge, its strategy chart and the dealer's chances.

    >>> analyze({"rules": {"preset": "simple"}}).chart.hard["16"]["6"]
    ['stand']
    """
    return _IN_THIS_PROCESS.analyze(request, language=language)


def review(request: Request, *, language: Language = "en") -> Review:
    """Return what each decision of a finished round cost, beside the best play.

    >>> round = {"dealer": {"cards": ["7", "K"]}, "players": [{"hands": [{"cards": ["10", "6"]}]}]}
    >>> review(round).decisions[0].message
    'Standing on 16 against a 7 costs 6.8 for every 100 bet. Hitting is best.'
    """
    return _IN_THIS_PROCESS.review(request, language=language)
