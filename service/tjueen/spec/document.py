"""The OpenAPI document, built from the list of routes and the schemas in `components`.

Its example answers are real: they come from running each route's example requests.
"""

import json
from decimal import Decimal
from typing import Any

import yaml

from tjueen import __version__, routes
from tjueen.answers.presets import Health, Presets
from tjueen.answers.problem import Problem, Refused
from tjueen.answers.shape import encode
from tjueen.api import presets
from tjueen.scenarios.answer import Cases
from tjueen.spec.components import Json, answer_schemas, ref, request_schemas, schema_name
from tjueen.spec.enums import name_enums

INTRODUCTION = """\
The referee for blackjack. Given the cards and the table's rules, it answers with hand values, legal actions, the \
dealer's play and exact payouts, each with its reason. It keeps no state and never shuffles.

Amounts are JSON numbers with at most two decimals, read and written exactly. Unknown fields are refused and nothing \
is coerced. In a request, `null` for an optional field is the same as leaving it out. The exceptions are the rules \
`charlie_cards`, `min_bet` and `max_bet`, for which `null` states that the table has none.

Answers may gain fields, and a string that is no enum may gain values, so a client should pass over those that it does \
not know."""

TAGS = {
    "referee": "Rulings on rounds, however they were dealt.",
    "game": "Dealing a round from the caller's shoe, and testing a game that deals its own.",
    "odds": "Exact expected values.",
    "service": "About the service itself.",
}
# By status: the name of the shared response, and its description.
FAILURES = {
    "400": ("Malformed", "The request does not match the schema."),
    "408": ("TooSlow", "The body did not arrive in time."),
    "413": ("TooLarge", "The body is larger than 2 MiB."),
    "415": ("NotJson", "`Content-Type` is not `application/json`, or the body is compressed."),
    "422": ("Faulty", "The round cannot have happened, or is irregular or unfinished where that is refused."),
    "500": ("Failed", "The service failed."),
}
BUSY = {
    "description": "There is no room for the request now.",
    "headers": {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}},
}
LANGUAGE = {
    "name": "Accept-Language",
    "in": "header",
    "description": "Messages are Norwegian Bokmål if this prefers `nb`, `nn` or `no`, and otherwise English.",
    "schema": {"type": "string"},
}
TAKES_LANGUAGE = {"parameters": [{"$ref": "#/components/parameters/Language"}]}


def _as_example(answer: Any) -> Any:
    """Return an answer as plain values. Odds are rounded to six decimals, as the last ones vary with the processor."""

    def read_number(digits: str) -> Decimal:
        rounded = round(Decimal(digits), 6).normalize()
        return Decimal(f"{rounded:f}")  # `normalize` drops trailing zeros, but would write 100 as 1E+2

    return json.loads(encode(answer), parse_float=read_number)


def _content(media_type: str, schema: Json, examples: Json | None = None) -> Json:
    """Return the `content` of a request or a response. `examples` are bodies, by name."""
    body: Json = {"schema": schema}
    if examples:
        body["examples"] = {
            name: {"summary": name.replace("_", " ").capitalize(), "value": value} for name, value in examples.items()
        }
    return {"content": {media_type: body}}


def _problem_content(examples: Json | None = None) -> Json:
    return _content("application/problem+json", ref("Problem"), examples)


def _answer_examples(route: routes.Post) -> dict[int, Json]:
    """Run the route's example requests, and return the answers by status and then by the example's name."""
    answers: dict[int, Json] = {}
    for name, request in route.examples.items():
        try:
            status = 200
            answer = route.job(encode(request))
        except Refused as refusal:
            status = refusal.problem.status
            answer = refusal.problem
        if isinstance(answer, Cases):
            del answer.cases[2:]  # all of them would be longer than the rest of the spec
        answers.setdefault(status, {})[name] = _as_example(answer)
    return answers


def _post_responses(route: routes.Post) -> Json:
    """Return the route's responses by status. A failure refers to the shared one, unless an example shows it."""
    answers = _answer_examples(route)
    success = _content("application/json", ref(route.answer.__name__), answers[200])
    responses: Json = {"200": {"description": route.answer.__doc__, **success}}
    for status, (name, description) in FAILURES.items():
        if examples := answers.get(int(status)):
            responses[status] = {"description": description, **_problem_content(examples)}
        else:
            responses[status] = {"$ref": f"#/components/responses/{name}"}
    responses["503"] = {"$ref": "#/components/responses/Busy"}
    return responses


def _post_operation(route: routes.Post) -> Json:
    body = _content("application/json", ref(schema_name(route.request)), route.examples)
    return {
        "operationId": route.job.__name__,
        "tags": [route.tag],
        "summary": route.summary,
        "description": route.description,
        **TAKES_LANGUAGE,
        "requestBody": {"required": True, **body},
        "responses": _post_responses(route),
    }


def _get_operation(route: routes.Get, content: Json) -> Json:
    return {
        "operationId": route.name,
        "tags": ["service"],
        "summary": route.summary,
        "description": route.description,
        "responses": {"200": {"description": route.summary + ".", **content}},
    }


def build_document() -> Json:
    """Return the whole OpenAPI document as plain values."""
    posts = routes.POSTS
    presets_content = _content("application/json", ref("Presets"), {"all": _as_example(presets())})
    health_content = _content("application/json", ref("Health"), {"alive": {"status": "ok"}})
    metrics_content = _content("text/plain", {"type": "string"}, {"its_start": "# HELP tjueen_request"})
    paths = {route.path: {"post": _post_operation(route)} for route in posts} | {
        routes.PRESETS.path: {"get": _get_operation(routes.PRESETS, presets_content) | TAKES_LANGUAGE},
        routes.HEALTH.path: {"get": _get_operation(routes.HEALTH, health_content)},
        routes.METRICS.path: {"get": _get_operation(routes.METRICS, metrics_content)},
    }
    failures = {name: {"description": description, **_problem_content()} for name, description in FAILURES.values()}
    requests = request_schemas(route.request for route in posts)
    answers = answer_schemas([*(route.answer for route in posts), Presets, Health, Problem])
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tjueen", "version": __version__, "description": INTRODUCTION},
        "servers": [{"url": ".", "description": "The service that this document came from."}],
        "security": [],
        "tags": [{"name": name, "description": description} for name, description in TAGS.items()],
        "paths": paths,
        "components": {
            "parameters": {"Language": LANGUAGE},
            "responses": failures | {"Busy": BUSY | _problem_content()},
            "schemas": name_enums(requests | answers),
        },
    }


class _Dumper(yaml.SafeDumper):
    """Writes a `Decimal` as a plain number, and a repeated value in full and not as a YAML alias."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_number(self, number: Decimal) -> yaml.ScalarNode:
        kind = "int" if number == int(number) else "float"
        return self.represent_scalar(f"tag:yaml.org,2002:{kind}", f"{number:f}")


_Dumper.add_representer(Decimal, _Dumper.represent_number)


def as_yaml() -> str:
    """Return the text of openapi.yaml."""
    spec = yaml.dump(
        build_document(), Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120
    )
    return "# Generated by `make spec`.\n" + spec
