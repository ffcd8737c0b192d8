"""Tjueen, the referee for blackjack.

The names below are the whole public API. Every submodule is private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "2.0.0"

if TYPE_CHECKING:
    from tjueen.answers.audit import Audit
    from tjueen.answers.cases import Cases
    from tjueen.answers.evaluation import Evaluation, HandValue
    from tjueen.answers.evening import Tally
    from tjueen.answers.odds import Advice, Analysis
    from tjueen.answers.presets import Presets
    from tjueen.answers.problem import Problem, Refused
    from tjueen.answers.review import Review
    from tjueen.answers.ruling import Ruling
    from tjueen.answers.settlement import Settlement
    from tjueen.answers.turn import Event, Turn
    from tjueen.api import (
        Game,
        advise,
        analyze,
        audit,
        cases,
        dispute,
        evaluate,
        hand_value,
        play,
        presets,
        review,
        settle,
        tally,
        to_json,
    )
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
    from tjueen.web.app import create_app
else:
    # Loaded on first use, so that the `tjueen` command is ready for Ctrl+C before the slow part of its start.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'tjueen' has no attribute {name!r}")
        modules = map(import_module, ("tjueen.request_types", "tjueen.api", "tjueen.answers.problem", "tjueen.web.app"))
        globals()[name] = next(getattr(module, name) for module in modules if hasattr(module, name))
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
