"""Reads a request's language and body, and wraps an answer in a response."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NoReturn
from wsgiref.types import WSGIEnvironment

import gevent
from flask import Request, Response
from gunicorn.http.errors import ParseException
from werkzeug.datastructures import Headers, LanguageAccept
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, RequestTimeout, UnsupportedMediaType
from werkzeug.http import parse_accept_header
from werkzeug.wsgi import get_content_length

from tjueen.schemas.document import MAX_BYTES
from tjueen.web.byte_budget import UNCOUNTED_BYTES
from tjueen.wording.language import Language, Translator, translator

# Other values pass, since some clients put their character set in this header.
COMPRESSION = re.compile(r"\b(gzip|deflate|br|zstd|compress)\b", re.IGNORECASE)
# The language in which to answer each tag of Accept-Language.
LANGUAGE_BY_TAG: dict[str, Language] = {"en": "en", "*": "en", "nb": "nb", "nn": "nb", "no": "nb"}


def request_translator(environ: WSGIEnvironment) -> Translator:
    return _translator_for(environ.get("HTTP_ACCEPT_LANGUAGE", ""))


@lru_cache(maxsize=256)
def _translator_for(header: str) -> Translator:
    """Return the translator for the language that an Accept-Language header ranks highest, or for English."""
    accepted = parse_accept_header(header, LanguageAccept)
    for tag, quality in sorted(accepted, key=lambda entry: -entry[1]):
        language = tag.lower().replace("_", "-").partition("-")[0]
        if quality > 0 and language in LANGUAGE_BY_TAG:
            return translator(LANGUAGE_BY_TAG[language])
    return translator("en")


class CompressedError(UnsupportedMediaType):
    """The request's body is compressed. `description` holds the name of the encoding."""


def read_body(environ: WSGIEnvironment, timeout: int, reserve: Callable[[int], object]) -> bytes:
    """Return the body of a JSON request, or raise the HTTP error that refuses it.

    Before a body of more than `UNCOUNTED_BYTES` is read, `reserve` is called with the most bytes that it can have.
    """
    if environ.get("CONTENT_TYPE") != "application/json" and not Request(environ).is_json:
        raise UnsupportedMediaType
    if compression := COMPRESSION.search(environ.get("HTTP_CONTENT_ENCODING", "")):
        raise CompressedError(compression[0].lower())
    length = get_content_length(environ)
    if length and length > MAX_BYTES:
        raise RequestEntityTooLarge
    if length and length > UNCOUNTED_BYTES:
        reserve(length)
    stream = environ["wsgi.input"]
    try:
        with gevent.Timeout(timeout, TimeoutError):
            body: bytes = stream.read(length or UNCOUNTED_BYTES + 1)
            # A chunked body states no length, so read one byte past each limit to see whether it is over.
            if length is None and len(body) > UNCOUNTED_BYTES:
                reserve(MAX_BYTES)
                body += stream.read(MAX_BYTES - UNCOUNTED_BYTES)
    except TimeoutError:
        _refuse_and_disconnect(environ, RequestTimeout)
    except (OSError, ParseException):  # the connection broke, or a chunk is malformed
        _refuse_and_disconnect(environ, BadRequest)
    if len(body) < (length or 0):
        _refuse_and_disconnect(environ, BadRequest)
    if len(body) > MAX_BYTES:
        raise RequestEntityTooLarge
    return body


def _refuse_and_disconnect(environ: WSGIEnvironment, refusal: type[Exception]) -> NoReturn:
    """Raise `refusal`, and have the connection closed once it is sent.

    After half a body, there is no telling where the next request begins. A `Connection: close` header would not do,
    since gunicorn ignores one from the application.
    """
    if connection := environ.get("gunicorn.socket"):
        connection.request.force_close()
    raise refusal from None


class JsonResponse(Response):
    def get_wsgi_headers(self, environ: WSGIEnvironment) -> Headers:
        return self.headers  # they are complete, so Werkzeug need not copy and correct them


def respond(status: int, body: bytes, say: Translator, *headers: tuple[str, str]) -> Response:
    content_type = "application/json" if status == 200 else "application/problem+json"
    response = JsonResponse(body, status, content_type=content_type)
    for name, value in (("Content-Language", say.language), *headers):
        response.headers.add(name, value)
    return response
