"""Builds the Flask application: the API's routes, the spec, the page, and the handlers around every request."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

import yaml
from flask import Flask, Response, request
from flask_swagger_ui import get_swaggerui_blueprint
from werkzeug.exceptions import HTTPException, ServiceUnavailable

from tjueen import routes
from tjueen.answers.presets import Health, presets
from tjueen.answers.shape import encode
from tjueen.page import given as page
from tjueen.referee import OddsService
from tjueen.web.byte_budget import UNCOUNTED_BYTES, ByteBudget, in_pieces
from tjueen.web.cors import allow_origins
from tjueen.web.exchange import read_body, request_translator, respond
from tjueen.web.metrics import CONTENT_TYPE, Counts, Metrics
from tjueen.web.monitoring import MonitoringMiddleware
from tjueen.web.page import table_page
from tjueen.web.problems import failure_response, refusal_response
from tjueen.web.settings import Settings
from tjueen.wording.language import Language

SPEC = Path(__file__).with_name("openapi.yaml")


def create_app(
    settings: Settings, answer: Callable[[str, bytes, Language], tuple[int, bytes]], counts: Counts
) -> Flask:
    """Return the application.

    `answer` takes a POST's path, body and language, and returns the status and the body to send back.
    """
    app = Flask(__name__, root_path=str(page.FOLDER))
    # Nothing redirects, so no answer ever needs the name of the host.
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    request_budget, response_budget = ByteBudget(), ByteBudget()

    def handle_post(path: str) -> Response:
        environ = request.environ
        say = request_translator(environ)
        with ExitStack() as cleanup:
            body = read_body(environ, settings.body_seconds, lambda size: cleanup.push(request_budget.reserve(size)))
            status, answer_body = answer(path, body, say.language)
            return respond(status, answer_body, say)

    for post in routes.posts(OddsService()):
        app.add_url_rule(post.path, post.path, partial(handle_post, post.path), methods=["POST"])

    @app.get(routes.PRESETS.path)
    def list_presets() -> Response:
        say = request_translator(request.environ)
        response = respond(200, encode(presets(say)), say)
        response.vary.add("Accept-Language")
        return response

    @app.get(routes.HEALTH.path)
    def health() -> Response:
        return Response(encode(Health(status="ok")), content_type="application/json")

    @app.get(routes.METRICS.path)
    def show_metrics() -> Response:
        return Response(metrics.exposition(), content_type=CONTENT_TYPE)

    @app.get("/openapi.yaml")
    def spec_as_yaml() -> Response:
        return Response(SPEC.read_bytes(), content_type="application/yaml; charset=utf-8")

    @app.get("/openapi.json")
    def spec_as_json() -> Response:
        return Response(_spec_json(), content_type="application/json")

    app.add_url_rule("/", view_func=table_page)
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json"))
    app.register_error_handler(HTTPException, refusal_response)
    app.register_error_handler(Exception, failure_response)
    allow_origins(app, settings.cors_origins)

    @app.after_request  # the last to be added runs first, so a refusal here gets its CORS headers
    def reserve_memory(response: Response) -> Response:
        """Count a large response against the budget until it is sent, or answer 503 if the budget is spent."""
        if response.direct_passthrough:  # a file, which is sent from the disk
            return response
        body = response.get_data()
        if len(body) <= UNCOUNTED_BYTES:
            return response
        try:
            reservation = response_budget.reserve(len(body))
        except ServiceUnavailable as busy:
            return refusal_response(busy)
        response.response = in_pieces(body, reservation)
        response.call_on_close(reservation.close)
        return response

    paths = [rule.rule.rstrip("/") or "/" for rule in app.url_map.iter_rules() if not rule.arguments]
    metrics = Metrics(counts, paths)
    app.wsgi_app = MonitoringMiddleware(app.wsgi_app, paths, metrics)  # type: ignore[method-assign]
    return app


@cache
def _spec_json() -> bytes:
    return encode(yaml.safe_load(SPEC.read_bytes()))
