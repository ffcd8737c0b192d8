"""`make spec`: rewrites the tables of rules and presets in docs/rules.md."""

import re
from pathlib import Path

from tjueen.engine.rules import PRESETS, RULES, STANDARD
from tjueen.wording.rules import RULE_WORDS

PAGE = Path(__file__).parents[1] / "docs/rules.md"


def _value(value):
    literals = {"True": "true", "False": "false", "None": "null", "()": "[]"}
    return f"`{literals.get(str(value), value)}`"


def _values(rule):
    least, most = rule.bounds
    return {
        "whole": f"{least}-{most}",
        "optional_whole": f"`null`, {least}-{most}",
        "totals": f"a list of {least}-{most}",
        "odds": "`N:M`, each 1-100",
        "amount": f"{least}-{most:,}",
    }.get(rule.kind) or ", ".join(map(_value, rule.choices))


def _table(head, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def _differences(rules):
    changed = [name for name in RULES if getattr(rules, name) != getattr(STANDARD, name)]
    return ", ".join(f"`{name}` {_value(getattr(rules, name))}" for name in changed) or "nothing"


def with_fresh_tables(text):
    rules = [
        (f"`{name}`", _values(rule), _value(getattr(STANDARD, name)), RULE_WORDS[name].description)
        for name, rule in RULES.items()
    ]
    presets = [(f"`{name}`", _differences(preset)) for name, preset in PRESETS.items()]
    for head, rows in (
        (["Rule", "Values", "Default", "Meaning"], rules),
        (["Preset", "Differs from the defaults"], presets),
    ):
        text, found = re.subn(rf"^\| {head[0]} \|.*\n(\|.*\n)*", _table(head, rows), text, flags=re.MULTILINE)
        assert found == 1
    return text


if __name__ == "__main__":
    PAGE.write_text(with_fresh_tables(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
