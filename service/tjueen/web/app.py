"""The Flask application."""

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
from tjueen.web.cors import allow_origins
from tjueen.web.exchange import read_body, request_language, respond
from tjueen.web.in_flight import FREE, Room, in_pieces
from tjueen.web.metrics import CONTENT_TYPE, Counts, Metrics
from tjueen.web.observed import Observed
from tjueen.web.page import table_page
from tjueen.web.problems import failure, refusal
from tjueen.web.settings import Settings
from tjueen.wording.language import Language

SPEC = Path(__file__).with_name("openapi.yaml")


def create_app(
    settings: Settings, answer: Callable[[str, bytes, Language], tuple[int, bytes]], counts: Counts
) -> Flask:
    app = Flask(__name__, root_path=str(page.FOLDER))
    # Nothing redirects, so no answer ever needs the name of the host.
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    incoming, outgoing = Room(), Room()

    def posted(path: str) -> Response:
        environ = request.environ
        say = request_language(environ)
        with ExitStack() as held:
            body = read_body(environ, settings.body_seconds, lambda size: held.push(incoming.take(size)))
            return respond(*answer(path, body, say.language), say)

    for post in routes.posts(OddsService()):
        app.add_url_rule(post.path, post.path, partial(posted, post.path), methods=["POST"])

    @app.get(routes.PRESETS.path)
    def list_presets() -> Response:
        say = request_language(request.environ)
        response = respond(200, encode(presets(say)), say)
        response.vary.add("Accept-Language")
        return response

    @app.get(routes.HEALTH.path)
    def health() -> Response:
        return Response(encode(Health(status="ok")), content_type="application/json")

    @app.get(routes.METRICS.path)
    def scrape() -> Response:
        return Response(metrics.exposition(), content_type=CONTENT_TYPE)

    @app.get("/openapi.yaml")
    def spec_as_yaml() -> Response:
        return Response(SPEC.read_bytes(), content_type="application/yaml; charset=utf-8")

    @app.get("/openapi.json")
    def spec_as_json() -> Response:
        return Response(_spec_json(), content_type="application/json")

    app.add_url_rule("/", view_func=table_page)
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json"))
    app.register_error_handler(HTTPException, refusal)
    app.register_error_handler(Exception, failure)
    allow_origins(app, settings.cors_origins)

    @app.after_request  # the last to be added runs first, so a refusal here gets its CORS headers
    def hold(response: Response) -> Response:
        """A file is sent from the disk, and takes no room."""
        if response.direct_passthrough or len(body := response.get_data()) <= FREE:
            return response
        try:
            room = outgoing.take(len(body))
        except ServiceUnavailable as busy:
            return refusal(busy)
        response.response = in_pieces(body, room)
        response.call_on_close(room.close)
        return response

    paths = [rule.rule.rstrip("/") or "/" for rule in app.url_map.iter_rules() if not rule.arguments]
    metrics = Metrics(counts, paths)
    app.wsgi_app = Observed(app.wsgi_app, paths, metrics)  # type: ignore[method-assign]
    return app


@cache
def _spec_json() -> bytes:
    return encode(yaml.safe_load(SPEC.read_bytes()))
