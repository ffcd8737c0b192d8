"""`make spec`: rewrites the tables of rules and presets in docs/rules.md."""

import re
from pathlib import Path
from typing import assert_never

from tjueen.engine.table.declaration import (
    Amount,
    Choice,
    Flag,
    Odds,
    PayTable,
    PayTables,
    RuleGroup,
    Totals,
    WholeNumber,
)
from tjueen.engine.table.presets import PRESETS
from tjueen.engine.table.rules import RULES
from tjueen.wording.rules import GROUP_TITLES, RULE_WORDS

PAGE = Path(__file__).parents[1] / "docs/rules.md"


def _format_value(value):
    if value and isinstance(value, dict):
        return "[as listed](wagers.md#bonuses)"
    literals = {"True": "true", "False": "false", "None": "null", "()": "[]"}
    return f"`{literals.get(str(value), value)}`"


def _format_allowed_values(rule):
    match kind := rule.kind:
        case Flag() | Choice():
            return ", ".join(
                f"**{_format_value(one)}**" if one == rule.default else _format_value(one) for one in kind.values
            )
        case WholeNumber():
            others = f"{kind.least}-{kind.most}"
        case Totals():
            others = f"a list of {kind.least}-{kind.most}"
        case Odds():
            others = "`N:M`"
        case Amount():
            others = f"{kind.least}-{kind.most:,}"
        case PayTable() | PayTables():
            others = "[an object](wagers.md)"
        case _:
            assert_never(kind)
    return f"**{_format_value(rule.default)}**; {others}"


def _format_markdown(head, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def _format_differences(rules):
    changed = [name for name, rule in RULES.items() if getattr(rules, name) != rule.default]
    return ", ".join(f"`{name}` {_format_value(getattr(rules, name))}" for name in changed) or "nothing"


def _list_tables():
    for group in RuleGroup:
        names = [name for name, rule in RULES.items() if rule.group is group]
        rows = [(f"`{name}`", _format_allowed_values(RULES[name]), RULE_WORDS[name].description) for name in names]
        yield [GROUP_TITLES[group], "Values", "Meaning"], rows
    yield (
        ["Preset", "Differs from the defaults"],
        [(f"`{name}`", _format_differences(one)) for name, one in PRESETS.items()],
    )


def with_fresh_tables(text):
    """Return the page with each generated Markdown table rewritten. Each is found by its first heading."""
    for head, rows in _list_tables():
        pattern = rf"^\| {head[0]} \|.*\n(\|.*\n)*"
        text, found = re.subn(pattern, _format_markdown(head, rows), text, flags=re.MULTILINE)
        assert found == 1, head
    return text


if __name__ == "__main__":
    PAGE.write_text(with_fresh_tables(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
