"""Tjueen, the referee for blackjack.

The names below are the whole public API. Every submodule is private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "2.0.0"

if TYPE_CHECKING:
    from tjueen.answers.evaluation import Evaluation, HandValue
    from tjueen.answers.presets import Presets
    from tjueen.answers.problem import Problem, Refused
    from tjueen.answers.settlement import Settlement
    from tjueen.answers.turn import Event, Turn
    from tjueen.api import Game, evaluate, hand_value, play, presets, settle, to_json
    from tjueen.audits.answer import Audit
    from tjueen.audits.endpoint import audit
    from tjueen.disputes.answer import Ruling
    from tjueen.disputes.endpoint import dispute
    from tjueen.evenings.answer import Tally
    from tjueen.evenings.endpoint import tally
    from tjueen.odds.answer import Advice, Analysis
    from tjueen.odds.endpoint import advise, analyze, review
    from tjueen.odds.review_answer import Review
    from tjueen.request_types import (
        AdviseRequest,
        AnalyzeRequest,
        AuditedRound,
        AuditRequest,
        BatchRequest,
        BatchRound,
        BettingPlayer,
        BonusesOdds,
        BusterOdds,
        BuyIn,
        CasesRequest,
        Dealer,
        DealerWithUpcard,
        DisputeRequest,
        EvaluateRequest,
        Hand,
        LuckyLadiesOdds,
        LuckyLuckyOdds,
        NamedDealer,
        NamedPlayer,
        NamedRound,
        PaidPlayer,
        PayTables,
        PerfectPairsOdds,
        Player,
        PlayRequest,
        ReviewRequest,
        RoyalMatchOdds,
        Rules,
        SeatedPlayer,
        SettleRequest,
        SideBets,
        TallyRequest,
        TwentyOnePlusThreeOdds,
    )
    from tjueen.scenarios.answer import Cases
    from tjueen.scenarios.endpoint import cases
    from tjueen.web.app import create_app
else:
    # A name is loaded on first use, so that nobody waits for a job that they do not use. The rest are request types.
    _NAMES_BY_MODULE = {
        "answers.evaluation": "Evaluation HandValue",
        "answers.presets": "Presets",
        "answers.problem": "Problem Refused",
        "answers.settlement": "Settlement",
        "answers.turn": "Event Turn",
        "api": "Game evaluate hand_value play presets settle to_json",
        "audits.endpoint": "Audit audit",
        "disputes.endpoint": "Ruling dispute",
        "evenings.endpoint": "Tally tally",
        "odds.endpoint": "Advice Analysis Review advise analyze review",
        "scenarios.endpoint": "Cases cases",
        "web.app": "create_app",
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'tjueen' has no attribute {name!r}")
        module = "request_types"
        for home, names in _NAMES_BY_MODULE.items():
            if name in names.split():
                module = home
        globals()[name] = getattr(import_module(f"tjueen.{module}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Advice",
    "AdviseRequest",
    "Analysis",
    "AnalyzeRequest",
    "Audit",
    "AuditRequest",
    "AuditedRound",
    "BatchRequest",
    "BatchRound",
    "BettingPlayer",
    "BonusesOdds",
    "BusterOdds",
    "BuyIn",
    "Cases",
    "CasesRequest",
    "Dealer",
    "DealerWithUpcard",
    "DisputeRequest",
    "EvaluateRequest",
    "Evaluation",
    "Event",
    "Game",
    "Hand",
    "HandValue",
    "LuckyLadiesOdds",
    "LuckyLuckyOdds",
    "NamedDealer",
    "NamedPlayer",
    "NamedRound",
    "PaidPlayer",
    "PayTables",
    "PerfectPairsOdds",
    "PlayRequest",
    "Player",
    "Presets",
    "Problem",
    "Refused",
    "Review",
    "ReviewRequest",
    "RoyalMatchOdds",
    "Rules",
    "Ruling",
    "SeatedPlayer",
    "SettleRequest",
    "Settlement",
    "SideBets",
    "Tally",
    "TallyRequest",
    "Turn",
    "TwentyOnePlusThreeOdds",
    "advise",
    "analyze",
    "audit",
    "cases",
    "create_app",
    "dispute",
    "evaluate",
    "hand_value",
    "play",
    "presets",
    "review",
    "settle",
    "tally",
    "to_json",
]
