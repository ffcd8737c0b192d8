"""Builds the Flask application: the API's routes, the spec, the page, and the handlers around every request."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import Any

import yaml
from flask import Flask, Request, Response, request
from flask_swagger_ui import get_swaggerui_blueprint
from prometheus_client import generate_latest
from werkzeug.exceptions import HTTPException, ServiceUnavailable
from werkzeug.routing import MapAdapter

from tjueen import routes
from tjueen.answers.presets import Health, presets
from tjueen.answers.shape import encode
from tjueen.page import data as page
from tjueen.referee import OddsService
from tjueen.web.byte_budget import UNCOUNTED_BYTES, ByteBudget, in_pieces
from tjueen.web.cors import allow_origins
from tjueen.web.exchange import read_body, request_translator, respond
from tjueen.web.metrics import CONTENT_TYPE, Counts, Metrics
from tjueen.web.monitoring import monitor
from tjueen.web.page import table_page
from tjueen.web.problems import failure_response, refusal_response
from tjueen.web.settings import Settings
from tjueen.wording.language import Language

SPEC = Path(__file__).with_name("openapi.yaml")


class App(Flask):
    """Flask without the work that it does on every request for host names and async views. The service has neither."""

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if request is None:
            return None
        return self.url_map.bind("", request.root_path, default_method=request.method, path_info=request.path)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func


def create_app(settings: Settings, answer: Callable[[str, bytes, Language], tuple[int, bytes]], counts: Counts) -> App:
    """Return the application.

    `answer` takes a POST's path, body and language, and returns the status and the body to send back.
    """
    app = App(__name__, root_path=str(page.FOLDER))
    # Nothing redirects, so no answer ever needs the name of the host.
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    request_budget, response_budget = ByteBudget(), ByteBudget()

    def handle_post(path: str) -> Response:
        environ = request.environ
        say = request_translator(environ)
        with ExitStack() as cleanup:
            body = read_body(environ, settings.body_seconds, lambda size: cleanup.push(request_budget.reserve(size)))
            return respond(*answer(path, body, say.language), say)

    for post in routes.posts(OddsService()):
        app.add_url_rule(post.path, post.path, partial(handle_post, post.path), methods=["POST"])

    @app.get(routes.PRESETS.path)
    def list_presets() -> Response:
        say = request_translator(request.environ)
        return respond(200, encode(presets(say)), say, ("Vary", "Accept-Language"))

    def add_get(path: str, content_type: str, make_body: Callable[[], bytes]) -> None:
        app.add_url_rule(path, path, lambda: Response(make_body(), content_type=content_type))

    add_get(routes.HEALTH.path, "application/json", lambda: encode(Health(status="ok")))
    add_get(routes.METRICS.path, CONTENT_TYPE, lambda: generate_latest(metrics))
    add_get("/openapi.yaml", "application/yaml; charset=utf-8", SPEC.read_bytes)
    add_get("/openapi.json", "application/json", cache(lambda: encode(yaml.safe_load(SPEC.read_bytes()))))
    app.add_url_rule("/", view_func=table_page)
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json"))
    app.register_error_handler(HTTPException, refusal_response)
    app.register_error_handler(Exception, failure_response)
    allow_origins(app, settings.cors_origins)

    @app.after_request  # the last to be added runs first, so a refusal here gets its CORS headers
    def reserve_memory(response: Response) -> Response:
        """Count a large response against the budget until it is sent, or answer 503 if the budget is spent."""
        size = response.content_length or 0
        if size <= UNCOUNTED_BYTES or response.direct_passthrough:  # the latter is a file, sent from the disk
            return response
        try:
            reservation = response_budget.reserve(size)
        except ServiceUnavailable as busy:
            return refusal_response(busy)
        response.response = in_pieces(response.get_data(), reservation)
        response.call_on_close(reservation.close)
        return response

    metrics = Metrics(counts, (rule.rule.rstrip("/") or "/" for rule in app.url_map.iter_rules() if not rule.arguments))
    app.wsgi_app = monitor(app.wsgi_app, metrics)  # type: ignore[method-assign, assignment]
    return app
