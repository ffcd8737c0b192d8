"""Turns HTTP errors and unexpected exceptions into problem+json, the form that the referee's own refusals have."""

import logging

from flask import Response, request
from werkzeug.exceptions import HTTPException, InternalServerError

from tjueen.answers.problem import Problem, request_problem
from tjueen.answers.shape import encode
from tjueen.schemas.document import TOO_LARGE
from tjueen.web.exchange import request_translator, respond
from tjueen.web.monitoring import REQUEST_ID_KEY
from tjueen.web.posts import CompressedError
from tjueen.wording.language import FieldError, Translator, text

logger = logging.getLogger("tjueen")

BAD_HTTP = ("invalid_http", text("the service cannot read this as an HTTP request: check its headers and length"))
COMPRESSED = ("unsupported_encoding", text("the body is compressed with {encoding}: send it uncompressed"))
HTTP_ERRORS = {
    404: ("not_found", text("there is nothing at this path: /docs lists what there is")),
    405: ("method_not_allowed", text("this path takes another method: see the Allow header, or /docs")),
    408: ("request_timeout", text("the body did not arrive in time: send it again")),
    413: (TOO_LARGE.code, TOO_LARGE.template),
    415: ("unsupported_media_type", text("send the header `Content-Type: application/json`")),
    417: ("invalid_http", text("the only `Expect` that the service meets is `100-continue`: leave the header out")),
    500: ("internal_error", text("the service failed, through no fault of the request: report the X-Request-Id")),
    501: ("invalid_http", text("the only `Transfer-Encoding` that the service reads is `chunked`")),
    503: ("busy", text("the service is busy: try again in a second")),
}


def http_problem(say: Translator, status: int) -> Problem:
    code, template = HTTP_ERRORS.get(status, BAD_HTTP)
    return request_problem(say, status, [FieldError(code, template, facts={})])


def refusal_response(error: HTTPException) -> Response:
    """Return an HTTP error as problem+json, in the request's language."""
    say = request_translator(request.environ)
    problem = http_problem(say, error.code or 500)
    headers = {name: value for name, value in error.get_headers() if name != "Content-Type"}
    if isinstance(error, CompressedError):
        problem = request_problem(say, 415, [FieldError(*COMPRESSED, {"encoding": error.description})])
        headers["Accept-Encoding"] = "identity"
    elif problem.status == 503:
        headers["Retry-After"] = "1"
    return respond(problem.status, encode(problem), say, *headers.items())


def failure_response(error: Exception) -> Response:
    """Log an unexpected exception, and return a 500 that reveals nothing about it."""
    logger.error("request failed", exc_info=error, extra={"request_id": request.environ.get(REQUEST_ID_KEY)})
    return refusal_response(InternalServerError())
