"""The schema of a request's `rules`. It is built from the engine's `RULES`, so a new rule needs nothing here."""

from typing import Any, assert_never, cast

from marshmallow import fields

from tjueen.engine.table.declaration import (
    Amount,
    Choice,
    Flag,
    Odds,
    PayTable,
    PayTables,
    RuleKind,
    Totals,
    WholeNumber,
)
from tjueen.engine.table.pay_tables import FrozenDict
from tjueen.engine.table.presets import PRESETS, StatedRules
from tjueen.engine.table.rules import RULES
from tjueen.schemas.fields import (
    AmountField,
    ChoiceField,
    FlagField,
    ListField,
    NestedField,
    OddsField,
    WholeNumberField,
)
from tjueen.schemas.strict import StrictSchema
from tjueen.wording.language import text
from tjueen.wording.rules import RULE_WORDS
from tjueen.wording.side_bets import LINES, TITLES


class FrozenSchema(StrictSchema):
    def make(self, values: dict[str, Any]) -> FrozenDict[Any]:
        return FrozenDict(values)


def _object_field(name: str, description: str, members: dict[str, fields.Field[Any]]) -> NestedField:
    """Return a field that holds an object of `members`. The spec and generated clients name its type after `name`."""
    schema = FrozenSchema.from_dict(members, name=f"{name.title().replace('_', '')}Schema")
    schema.__doc__ = description
    return NestedField(description, cast("StrictSchema", schema()))


def _rule_field(name: str, kind: RuleKind, description: str) -> fields.Field[Any]:
    """Return the field that reads a rule of this kind."""
    match kind:
        case Flag():
            return FlagField(description)
        case Choice():
            return ChoiceField(description, kind.values)
        case Odds():
            return OddsField(description, kind.most_won, kind.most_staked)
        case Amount():
            return AmountField(description, kind.least, kind.most, allow_none=kind.optional)
        case WholeNumber():
            return WholeNumberField(description, kind.least, kind.most, allow_none=kind.optional)
        case Totals():
            total = WholeNumberField("A total.", kind.least, kind.most)
            possible_totals = kind.most - kind.least + 1
            return ListField(
                description,
                total,
                least=0,
                most=possible_totals,
                items=text("totals from 17 to 21"),
                post_load=lambda totals: tuple(sorted(set(totals))),
            )
        case PayTable():
            lines = {line: _rule_field(line, kind.odds, f"The odds for {LINES[line]}.") for line in kind.lines}
            return _object_field(f"{name}_odds", description, lines)
        case PayTables():
            about = "The pay table of {}. A line left out does not pay. If it is empty, the bet is not offered."
            tables = {bet: _rule_field(bet, table, about.format(TITLES[bet])) for bet, table in kind.bets.items()}
            return _object_field(name, description, tables)
        case _:
            assert_never(kind)


class RulesSchema(StrictSchema):
    """The table's rules: a preset, and any overrides. A rule left out keeps the preset's value.

    Null is the same as left out, except that it states no `charlie_cards`, `min_bet` or `max_bet`.
    """

    class Meta:
        include = {  # noqa: RUF012
            "preset": ChoiceField(
                "The rules to start from; `standard` if absent. `GET /presets` lists them.", [*PRESETS]
            ),
            **{name: _rule_field(name, rule.kind, RULE_WORDS[name].description) for name, rule in RULES.items()},
        }

    def make(self, values: dict[str, Any]) -> StatedRules:
        return StatedRules(values.pop("preset", None), tuple(values.items()))
