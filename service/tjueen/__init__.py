"""Tjueen, the referee for blackjack.

The names below are the whole public API. Every submodule is private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.2.0"

if TYPE_CHECKING:
    from tjueen.answers.audit import Audit
    from tjueen.answers.evaluation import Evaluation
    from tjueen.answers.evening import Tally
    from tjueen.answers.odds import Advice, Analysis
    from tjueen.answers.problem import Problem, Refused
    from tjueen.answers.ruling import Ruling
    from tjueen.answers.settlement import Settlement
    from tjueen.answers.turn import Turn
    from tjueen.api import advise, analyze, audit, dispute, evaluate, play, settle, tally, to_json
else:
    # Loaded on first use, so that the `tjueen` command is ready for Ctrl+C before the slow part of its start.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'tjueen' has no attribute {name!r}")
        return getattr(import_module("tjueen.answers.problem" if name == "Problem" else "tjueen.api"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Advice",
    "Analysis",
    "Audit",
    "Evaluation",
    "Problem",
    "Refused",
    "Ruling",
    "Settlement",
    "Tally",
    "Turn",
    "advise",
    "analyze",
    "audit",
    "dispute",
    "evaluate",
    "play",
    "settle",
    "tally",
    "to_json",
]
