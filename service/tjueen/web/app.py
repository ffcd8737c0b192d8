"""Builds the Flask application: the API's routes, the spec, the page, and the handlers around every request."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import msgspec
from flask import Flask, Response, request
from flask_swagger_ui import get_swaggerui_blueprint
from prometheus_client import generate_latest
from werkzeug.exceptions import HTTPException

from tjueen import routes
from tjueen.answers.presets import Health, build_presets
from tjueen.answers.shape import encode
from tjueen.page import data as page
from tjueen.web.exchange import request_translator, respond
from tjueen.web.metrics import CONTENT_TYPE, Counts, Metrics
from tjueen.web.monitoring import monitor
from tjueen.web.page import table_page
from tjueen.web.posts import JOBS, answer_in_request
from tjueen.web.problems import failure_response, refusal_response
from tjueen.web.settings import read_cors_origins
from tjueen.wording.language import Language

SPEC = Path(__file__).with_name("openapi.yaml")


def create_app() -> Flask:
    """Return the service as a Flask application, to run under any WSGI server or to mount inside another application.

    >>> create_app().test_client().get("/health").json
    {'status': 'ok'}
    """
    return build_app(answer_in_request, Counts())


def build_app(
    answer_post: Callable[[str, Language], tuple[int, bytes]],
    counts: Counts,
    log_request: Callable[..., None] | None = None,
) -> Flask:
    """Return the application, with the parts that `tjueen serve` has its own versions of.

    `answer_post` takes the path and the language of the POST in hand, and returns the status and body of its answer.
    """
    app = Flask(__name__, root_path=str(page.FOLDER))
    # Nothing redirects, since behind a proxy the service does not know its own address.
    app.url_map.strict_slashes = app.url_map.merge_slashes = False

    def handle_post(path: str) -> Response:
        say = request_translator(request.environ)
        return respond(*answer_post(path, say.language), say)

    for path in JOBS:
        app.add_url_rule(path, path, partial(handle_post, path), methods=["POST"])

    @app.get(routes.PRESETS.path)
    def list_presets() -> Response:
        say = request_translator(request.environ)
        return respond(200, encode(build_presets(say)), say, ("Vary", "Accept-Language"))

    def add_get(path: str, content_type: str, make_body: Callable[[], bytes]) -> None:
        app.add_url_rule(path, path, lambda: Response(make_body(), content_type=content_type))

    add_get(routes.HEALTH.path, "application/json", lambda: encode(Health(status="ok")))
    add_get(routes.METRICS.path, CONTENT_TYPE, lambda: generate_latest(metrics))
    add_get("/openapi.yaml", "application/yaml; charset=utf-8", SPEC.read_bytes)
    add_get("/openapi.json", "application/json", spec_as_json)
    app.add_url_rule("/", view_func=table_page)
    app.register_blueprint(get_swaggerui_blueprint("/docs", "openapi.json"))
    app.register_error_handler(HTTPException, refusal_response)
    app.register_error_handler(Exception, failure_response)
    allow_origins(app, read_cors_origins())

    fixed_paths = [rule.rule for rule in app.url_map.iter_rules() if not rule.arguments]
    metrics = Metrics(counts, [path.rstrip("/") or "/" for path in fixed_paths])
    app.wsgi_app = monitor(app.wsgi_app, metrics, log_request)  # type: ignore[method-assign, assignment]
    return app


@cache
def spec_as_json() -> bytes:
    return encode(msgspec.yaml.decode(SPEC.read_bytes()))


def allow_origins(app: Flask, setting: str) -> None:
    """Allow the origins that `setting` lists, separated by commas or spaces. "*" allows all."""
    origins = {origin.rstrip("/").lower() for origin in setting.replace(",", " ").split()}

    def add_headers(response: Response) -> Response:
        response.headers.add("Vary", "Origin")
        origin = request.environ.get("HTTP_ORIGIN")
        if origin and ("*" in origins or origin in origins):
            response.headers.add("Access-Control-Allow-Origin", "*" if "*" in origins else origin)
            response.headers.add("Access-Control-Expose-Headers", "Retry-After, X-Request-Id")
            if request.method == "OPTIONS":
                response.headers["Access-Control-Allow-Methods"] = "GET, POST"
                response.headers["Access-Control-Allow-Headers"] = "Accept-Language, Content-Type, X-Request-Id"
                response.access_control_max_age = 3600
        return response

    if origins:
        app.after_request(add_headers)
