"""Reading a request and writing an answer."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NoReturn
from wsgiref.types import WSGIEnvironment

import gevent
from flask import Request, Response
from gunicorn.http.errors import ParseException
from werkzeug.datastructures import LanguageAccept
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, RequestTimeout, UnsupportedMediaType
from werkzeug.http import parse_accept_header
from werkzeug.wsgi import get_content_length, get_input_stream

from tjueen.schemas.document import MAX_BYTES
from tjueen.web.in_flight import FREE
from tjueen.wording.language import Language, Translator, translator

# Other values pass, since some clients put their character set in this header.
COMPRESSION = re.compile(r"\b(gzip|deflate|br|zstd|compress)\b", re.IGNORECASE)
SPOKEN: dict[str, Language] = {"en": "en", "*": "en", "nb": "nb", "nn": "nb", "no": "nb"}


def request_language(environ: WSGIEnvironment) -> Translator:
    return _preferred(environ.get("HTTP_ACCEPT_LANGUAGE", ""))


@lru_cache(maxsize=256)
def _preferred(header: str) -> Translator:
    wishes = sorted(parse_accept_header(header, LanguageAccept), key=lambda wish: -wish[1])
    tags = (tag.lower().replace("_", "-").partition("-")[0] for tag, quality in wishes if quality > 0)
    return translator(next((SPOKEN[tag] for tag in tags if tag in SPOKEN), "en"))


class CompressedError(UnsupportedMediaType):
    """Its description is the encoding."""


def read_body(environ: WSGIEnvironment, seconds: int, make_room: Callable[[int], object]) -> bytes:
    """`make_room` is told the size of a body that is not small, before it is read."""
    if environ.get("CONTENT_TYPE") != "application/json" and not Request(environ).is_json:
        raise UnsupportedMediaType
    if packed := COMPRESSION.search(environ.get("HTTP_CONTENT_ENCODING", "")):
        raise CompressedError(packed[0].lower())
    stated = get_content_length(environ)
    if stated and stated > MAX_BYTES:
        raise RequestEntityTooLarge
    if stated and stated > FREE:
        make_room(stated)
    stream = get_input_stream(environ)
    try:
        with gevent.Timeout(seconds, TimeoutError):
            body: bytes = stream.read(stated or FREE + 1)
            # A chunked body states no length, so it takes one byte more to show that it is beyond a limit.
            if stated is None and len(body) > FREE:
                make_room(MAX_BYTES)
                body += stream.read(MAX_BYTES - FREE)
    except TimeoutError:
        _hang_up(environ, RequestTimeout)
    except (OSError, ParseException):  # the connection broke, or a chunk is malformed
        _hang_up(environ, BadRequest)
    if len(body) < (stated or 0):
        _hang_up(environ, BadRequest)
    if len(body) > MAX_BYTES:
        raise RequestEntityTooLarge
    return body


def _hang_up(environ: WSGIEnvironment, refusal: type[Exception]) -> NoReturn:
    """Nobody knows where the next request would begin. gunicorn takes no `Connection` header from an application."""
    if peer := environ.get("gunicorn.socket"):
        peer.request.force_close()
    raise refusal from None


def respond(status: int, body: bytes, say: Translator) -> Response:
    response = Response(body, status, content_type="application/json" if status == 200 else "application/problem+json")
    response.headers.add("Content-Language", say.language)
    return response
