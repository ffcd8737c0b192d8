"""The `rules` of a request, built from the engine's list of them."""

from typing import Any

from tjueen.engine.rules import PRESETS, RULES, Rule, StatedRules
from tjueen.schemas.fields import Amount, Choice, Exact, Flag, Odds, Several, Whole
from tjueen.schemas.strict import Strict
from tjueen.wording.rules import RULE_WORDS


class Totals(Several):
    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> tuple[int, ...]:
        return tuple(sorted(set(super()._deserialize(value))))


def _field(rule: Rule, description: str) -> Exact[Any]:
    least, most = rule.bounds
    match rule.kind:
        case "flag":
            return Flag(description)
        case "choice":
            return Choice(description, rule.choices)
        case "odds":
            return Odds(description)
        case "amount":
            return Amount(description, least, most)
        case "whole" | "optional_whole":
            return Whole(description, int(least), most, nullable=rule.kind == "optional_whole")
        case "totals":
            return Totals(description, Whole("A total.", int(least), most), 0, most - int(least) + 1)


class RulesSchema(Strict):
    """The table's rules: a preset, and any overrides. A rule left out keeps the preset's value."""

    class Meta:
        include = {  # noqa: RUF012
            "preset": Choice("The rules to start from; `standard` if absent. `GET /presets` lists them.", [*PRESETS]),
            **{name: _field(rule, RULE_WORDS[name].description) for name, rule in RULES.items()},
        }

    def make(self, values: dict[str, Any]) -> StatedRules:
        return StatedRules(values.pop("preset", None), tuple(values.items()))
