"""Finds a request's language, and wraps an answer in a response."""

from functools import lru_cache
from wsgiref.types import WSGIEnvironment

from flask import Response
from werkzeug.datastructures import Headers, LanguageAccept
from werkzeug.http import parse_accept_header

from tjueen.wording.language import Language, Translator, translator

# The language in which to answer each tag of Accept-Language.
LANGUAGE_BY_TAG: dict[str, Language] = {"en": "en", "*": "en", "nb": "nb", "nn": "nb", "no": "nb"}


def request_translator(environ: WSGIEnvironment) -> Translator:
    return _translator_for(environ.get("HTTP_ACCEPT_LANGUAGE", ""))


@lru_cache(maxsize=256)
def _translator_for(header: str) -> Translator:
    """Return the translator for the language that an Accept-Language header ranks highest, or for English."""
    accepted = parse_accept_header(header, LanguageAccept)
    best_first = sorted(accepted, key=lambda entry: -entry[1])
    for tag, quality in best_first:
        language, _, _region = tag.lower().replace("_", "-").partition("-")
        if quality > 0 and language in LANGUAGE_BY_TAG:
            return translator(LANGUAGE_BY_TAG[language])
    return translator("en")


class JsonResponse(Response):
    def get_wsgi_headers(self, environ: WSGIEnvironment) -> Headers:
        return self.headers  # they are complete, so Werkzeug need not copy and correct them


def respond(status: int, body: bytes, say: Translator, *headers: tuple[str, str]) -> Response:
    content_type = "application/json" if status == 200 else "application/problem+json"
    response = JsonResponse(body, status, content_type=content_type)
    for name, value in (("Content-Language", say.language), *headers):
        response.headers.add(name, value)
    return response
