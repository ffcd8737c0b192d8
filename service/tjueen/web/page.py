"""The table page. It is handed its words and the list of rules; for everything else it asks the API."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from flask import Response, render_template, request

from tjueen.answers.presets import presets
from tjueen.answers.shape import encode
from tjueen.engine.rules import RULES, Rule
from tjueen.schemas import fields, requests
from tjueen.web.exchange import SPOKEN, voice
from tjueen.wording.language import Say, capitalised, catalogue, speaker
from tjueen.wording.rules import RULE_WORDS, phrase

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
LIMITS = {
    "players": requests.MAX_PLAYERS,
    "hands": requests.MAX_HANDS,
    "cards": requests.MAX_CARDS,
    "rounds": requests.MAX_ROUNDS,
    "name": fields.MAX_NAME,
}


def table_page() -> Response:
    chosen = SPOKEN.get(request.args.get("lang", ""))
    say = speaker(chosen) if chosen else voice(request.environ)
    words = catalogue("page", say.language)
    html = render_template("table.html", language=say.language, given=_given(say), _=lambda en: words.get(en, en))
    headers = {
        "Content-Security-Policy": POLICY,
        "Content-Language": say.language,
        "Vary": "Accept-Language",
        "Cache-Control": "no-cache",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(html, headers=headers)


@cache
def _given(say: Say) -> str:
    rules = [
        {
            "name": name,
            "kind": rule.kind,
            "title": say(RULE_WORDS[name].title),
            "description": say(RULE_WORDS[name].description),
            "bounds": list(rule.bounds),
            "options": [{"value": value, "label": capitalised(phrase(say, name, value))} for value in _values(rule)],
        }
        for name, rule in RULES.items()
    ]
    words = catalogue("page", say.language)
    return encode({"words": words, "rules": rules, "presets": presets(say).presets, "limits": LIMITS}).decode()


def _values(rule: Rule) -> Sequence[Any]:
    """The values of a rule that has few enough to list."""
    if rule.kind not in ("whole", "optional_whole"):
        return rule.choices
    numbers = range(int(rule.bounds.least), rule.bounds.most + 1)
    return [None, *numbers] if rule.kind == "optional_whole" else numbers
