"""Answers a POST in the plain way: reads its body, and runs its route's job in the request."""

import re
from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Request, request
from werkzeug.exceptions import RequestEntityTooLarge, UnsupportedMediaType
from werkzeug.wsgi import get_content_length

from tjueen import routes
from tjueen.answers.problem import Refused
from tjueen.answers.shape import encode
from tjueen.schemas.document import MAX_BYTES
from tjueen.wording.language import Language

JOBS = {post.path: post.job for post in routes.POSTS}
# Other values pass, since some clients put their character set in this header.
COMPRESSION = re.compile(r"\b(gzip|deflate|br|zstd|compress)\b", re.IGNORECASE)


class CompressedError(UnsupportedMediaType):
    """The request's body is compressed. `description` holds the name of the encoding."""


def check_headers(environ: WSGIEnvironment) -> int | None:
    """Return the body's length, if it is stated. Raise the HTTP error if the headers are enough to refuse it."""
    if environ.get("CONTENT_TYPE") != "application/json" and not Request(environ).is_json:
        raise UnsupportedMediaType
    if compression := COMPRESSION.search(environ.get("HTTP_CONTENT_ENCODING", "")):
        raise CompressedError(compression[0].lower())
    length = get_content_length(environ)
    if length and length > MAX_BYTES:
        raise RequestEntityTooLarge
    return length


def answer_in_request(path: str, language: Language) -> tuple[int, bytes]:
    """Return the status and the body of the answer to the POST in hand."""
    check_headers(request.environ)
    request.max_content_length = MAX_BYTES + 1  # a chunked body is cut here, and `referee` refuses the extra byte
    return answer_body(path, request.get_data(), language)


def answer_body(path: str, body: bytes, language: Language) -> tuple[int, bytes]:
    """Return the status and the body of a route's answer, worked out wholly in this process."""
    return run_job(JOBS[path], body, language)


def run_job(job: Callable[..., Any], body: bytes, language: Language) -> tuple[int, bytes]:
    """Call a route's function, and return the status and the JSON of its answer or its refusal."""
    try:
        return 200, encode(job(body, language=language))
    except Refused as refusal:
        return refusal.problem.status, encode(refusal.problem)
