"""Builds the data that goes into the page's HTML: translations, rules, presets and limits.

`static/js/page-data.js` reads it, and `PageData` in `static/js/types.d.ts` gives its shape.
"""

from functools import cache
from pathlib import Path
from typing import Any, assert_never

import polib

from tjueen.answers.presets import build_presets
from tjueen.answers.shape import encode
from tjueen.engine.table.declaration import (
    Amount,
    Choice,
    Flag,
    Odds,
    PayTable,
    PayTables,
    Rule,
    RuleKind,
    Totals,
    WholeNumber,
)
from tjueen.engine.table.money import MAX_AMOUNT
from tjueen.engine.table.pay_tables import BONUSES, SIDE_BET_LINES, STANDARD_PAY_TABLES
from tjueen.engine.table.rules import MAX_HANDS, RULES
from tjueen.schemas import fields, requests, seats
from tjueen.wording.language import Language, Translator, capitalised
from tjueen.wording.rules import GROUP_TITLES, RULE_WORDS, state_rule
from tjueen.wording.side_bets import LINES, TITLES

FOLDER = Path(__file__).parent
# The rules that a home game most often has to agree on. The page shows them first, outside their groups.
COMMON = (
    "blackjack_pays",
    "dealer_wins_ties",
    "chip",
    "blackjack_tie",
    "dealer_hits_soft_17",
    "charlie_cards",
    "charlie_pays",
    "decks",
)
LIMITS = {
    "players": requests.MAX_PLAYERS,
    "hands": MAX_HANDS,
    "cards": seats.MAX_CARDS,
    "rounds": requests.MAX_ROUNDS,
    "name": fields.MAX_NAME,
    "digits": len(str(MAX_AMOUNT - 1)),  # before the decimal mark
}


@cache
def translations(language: Language) -> dict[str, str]:
    """Return the page's messages in this language, keyed by their English text. English needs none."""
    if language == "en":
        return {}
    entries = polib.pofile(str(FOLDER / "locale" / language / "page.po")).translated_entries()
    return {entry.msgid: entry.msgstr for entry in entries}


@cache
def page_data_json(say: Translator) -> str:
    group_of = {name: rule.group for name, rule in RULES.items() if name not in COMMON}
    data = {
        "words": translations(say.language),
        "rules": [_rule_info(say, name, rule) for name, rule in RULES.items()],
        "common": COMMON,
        "groups": [
            {"title": say(title), "rules": [name for name in group_of if group_of[name] is group]}
            for group, title in GROUP_TITLES.items()
        ],
        "presets": build_presets(say).presets,
        "bonuses": BONUSES,
        "side_bets": [
            {"name": name, "title": title, "lines": SIDE_BET_LINES[name], "pays": STANDARD_PAY_TABLES[name]}
            for name, title in TITLES.items()
        ],
        "lines": {line: capitalised(say(english)) for line, english in LINES.items()},
        "limits": LIMITS,
    }
    return encode(data).decode()


def _rule_info(say: Translator, name: str, rule: Rule) -> dict[str, Any]:
    return {
        "name": name,
        "kind": rule.kind.name,
        "title": say(RULE_WORDS[name].title),
        "description": say(RULE_WORDS[name].description),
        "options": [{"value": value, "label": label} for value, label in _options(say, name, rule.kind).items()],
        "irrelevant_when": rule.irrelevant_when,
        "affects_odds": rule.affects_odds,
    }


def _options(say: Translator, name: str, kind: RuleKind) -> dict[Any, str]:
    """Return a label for each value that the user can pick. A rule whose value is typed has none."""
    match kind:
        case Flag() | Choice() | WholeNumber():
            return {value: capitalised(state_rule(say, name, value)) for value in kind.values}
        case Totals():
            return {total: str(total) for total in range(kind.least, kind.most + 1)}
        case Odds() | Amount() | PayTable() | PayTables():
            return {}
        case _:
            assert_never(kind)
