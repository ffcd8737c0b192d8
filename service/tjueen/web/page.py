"""Serving the table page."""

from flask import Response, render_template, request

from tjueen.page.given import given, words
from tjueen.web.exchange import LANGUAGE_BY_TAG, request_translator
from tjueen.wording.language import translator

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def table_page() -> Response:
    chosen = LANGUAGE_BY_TAG.get(request.args.get("lang", ""))
    say = translator(chosen) if chosen else request_translator(request.environ)
    translated = words(say.language)
    html = render_template("table.html", language=say.language, given=given(say), _=lambda en: translated.get(en, en))
    headers = {
        "Content-Security-Policy": POLICY,
        "Content-Language": say.language,
        "Vary": "Accept-Language",
        "Cache-Control": "no-cache",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(html, headers=headers)
