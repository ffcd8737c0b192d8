"""Gives each complete set of values one named schema, so that a generated client has one type for it."""

from typing import Any, get_args

from tjueen.audits.judging import report
from tjueen.disputes.ruling import Verdict
from tjueen.engine.play.position import DealerAction, Status, Step
from tjueen.engine.table.declaration import Choice
from tjueen.engine.table.moves import Action
from tjueen.engine.table.presets import PRESETS
from tjueen.engine.table.rules import RULES
from tjueen.engine.wagers.payout import Outcome
from tjueen.evenings.endpoint import AGREED_RESULTS
from tjueen.scenarios.stacking import DEALS, SPLIT_DEALS
from tjueen.spec.components import Json, ref


def _enum(description: str, values: Any) -> Json:
    return {"description": description, "type": "string", "enum": [str(value) for value in values]}


ENUMS = {
    "Action": _enum("What a player can do.", Action),
    "AgreedResult": _enum("A result that the table agreed on.", AGREED_RESULTS),
    "AuditVerdict": _enum("The ruling on a log: the first of these that applies.", get_args(report.Verdict)),
    "Deal": _enum("The order of the first cards.", DEALS),
    "DealerAction": _enum("What the dealer can do.", get_args(DealerAction)),
    "HandStatus": _enum("Where a hand stands.", get_args(Status)),
    "Outcome": _enum("How a wager came out.", get_args(Outcome)),
    "PresetName": _enum("A preset. `GET /presets` lists their rules.", PRESETS),
    "SplitDeal": _enum("When split hands get their second cards.", SPLIT_DEALS),
    "Step": _enum("A step of a round.", get_args(Step)),
    "Verdict": _enum("The ruling on a dispute: the first of these that applies.", get_args(Verdict)),
    **{
        name.title().replace("_", ""): _enum(f"The values of the rule `{name}`.", rule.kind.values)
        for name, rule in RULES.items()
        if isinstance(rule.kind, Choice)
    },
}
# Go puts the members of all enums in one namespace, and Kotlin takes no member named `value`. The enums that would
# clash put their own name before each member's.
PREFIXES = {
    "AgreedResult": "agreed",
    "AuditVerdict": "audit",
    "BlackjackTie": "tie",
    "BothBust": "both_bust",
    "Dealer22": "dealer_22",
    "DealerAction": "dealer_action",
    "DoubleOn": "double_on",
    "Pack": "pack",
    "SplitOn": "split_on",
}
_NAME_BY_VALUES = {frozenset(schema["enum"]): name for name, schema in ENUMS.items()}


def name_enums(schemas: Json) -> Json:
    """Return the schemas with a reference in place of each enum, and then the enums that those refer to."""
    named = {name: _refer_to_enums(schema) for name, schema in schemas.items()} | ENUMS
    for name, prefix in PREFIXES.items():
        members = [f"{prefix}_{value}".upper() for value in ENUMS[name]["enum"]]
        named[name] = ENUMS[name] | {"x-enum-varnames": members}
    return named


def _refer_to_enums(node: Any) -> Any:
    """Return a copy of a schema, or of any part of one, with a reference to the named enum in place of each enum."""
    if isinstance(node, list):
        return [_refer_to_enums(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "enum" not in node:
        return {key: _refer_to_enums(value) for key, value in node.items()}
    others = {key: value for key, value in node.items() if key not in ("enum", "type")}
    return others | ref(_NAME_BY_VALUES[frozenset(node["enum"])])
