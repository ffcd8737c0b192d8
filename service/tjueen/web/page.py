"""Serves the table page's HTML, with its data and security headers. Its files are in `tjueen.page`."""

from base64 import b64encode
from datetime import timedelta
from hashlib import sha256

from flask import Response, render_template, request

from tjueen.page.data import page_data_json, translations
from tjueen.web.exchange import LANGUAGE_BY_TAG, request_translator
from tjueen.wording.language import translator

LANGUAGE_COOKIE = "tjueen_language"
# The page's addresses are relative, so under a prefix its own must end in a slash. Behind a proxy that strips the
# prefix, only the browser can tell whether it does.
ADD_SLASH = 'if (!location.pathname.endsWith("/")) location.pathname += "/";'
ADD_SLASH_HASH = b64encode(sha256(ADD_SLASH.encode()).digest()).decode()
CONTENT_SECURITY_POLICY = (
    f"default-src 'none'; script-src 'self' 'sha256-{ADD_SLASH_HASH}'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def table_page() -> Response:
    """Return the page in the language that `?lang=` names or last named, or else in the browser's."""
    chosen = LANGUAGE_BY_TAG.get(request.args.get("lang") or request.cookies.get(LANGUAGE_COOKIE, ""))
    say = translator(chosen) if chosen else request_translator(request.environ)
    translated = translations(say.language)
    html = render_template(
        "table.html",
        language=say.language,
        add_slash=ADD_SLASH,
        page_data=page_data_json(say),
        _=lambda english: translated.get(english, english),
    )
    headers = {
        "Content-Security-Policy": CONTENT_SECURITY_POLICY,
        "Content-Language": say.language,
        "Vary": "Accept-Language, Cookie",
        "Cache-Control": "no-cache",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    response = Response(html, headers=headers)
    if chosen:
        response.set_cookie(LANGUAGE_COOKIE, chosen, timedelta(days=365), httponly=True, samesite="Lax")
    return response
