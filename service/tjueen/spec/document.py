"""The OpenAPI document."""

import json
from decimal import Decimal
from importlib.metadata import version
from typing import Any

import yaml

from tjueen import routes
from tjueen.answers.presets import Health, Presets, presets
from tjueen.answers.problem import Problem, Refused
from tjueen.answers.shape import encode
from tjueen.referee import OddsService
from tjueen.spec.components import Json, answer_schemas, name_of, ref, request_schemas
from tjueen.wording.language import translator

INTRODUCTION = """\
The referee for blackjack. Given the cards and the table's rules, it answers with hand values, legal actions, the \
dealer's play and exact payouts, each with its reason. It keeps no state and never shuffles.

Amounts are JSON numbers with at most two decimals, read and written exactly. Unknown fields are refused and nothing \
is coerced. Answers may gain fields and values, so a client should pass over those that it does not know."""

TAGS = {
    "referee": "Rulings on rounds, however they were dealt.",
    "game": "Dealing a round from the caller's shoe.",
    "odds": "Exact expected values.",
    "service": "About the service itself.",
}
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
IN_A_LANGUAGE = {"parameters": [{"$ref": "#/components/parameters/Language"}]}


def _recorded(answer: Any) -> Any:
    """An answer as plain values. Odds are cut to six decimals, since the last ones vary with the processor."""
    return json.loads(encode(answer), parse_float=lambda digits: Decimal(f"{round(Decimal(digits), 6).normalize():f}"))


def _content(kind: str, schema: Json, examples: Json | None = None) -> Json:
    named = {name: {"summary": name.replace("_", " ").capitalize(), "value": v} for name, v in (examples or {}).items()}
    return {"content": {kind: {"schema": schema, **({"examples": named} if named else {})}}}


def _problem(examples: Json | None = None) -> Json:
    return _content("application/problem+json", ref("Problem"), examples)


def _post(operation: routes.Post) -> Json:
    answers: dict[int, Json] = {}
    for name, request in operation.examples.items():
        try:
            answers.setdefault(200, {})[name] = _recorded(operation.job(encode(request), translator("en")))
        except Refused as refusal:
            answers.setdefault(refusal.problem.status, {})[name] = _recorded(refusal.problem)
    shape = ref(operation.answer.__name__)
    responses = {"200": {"description": operation.answer.__doc__, **_content("application/json", shape, answers[200])}}
    for status, (name, description) in FAILURES.items():
        examples = answers.get(int(status))
        shared = {"$ref": f"#/components/responses/{name}"}
        responses[status] = {"description": description, **_problem(examples)} if examples else shared
    responses["503"] = {"$ref": "#/components/responses/Busy"}
    body = _content("application/json", ref(name_of(operation.request)), operation.examples)
    return {
        "operationId": operation.job.__name__,
        "tags": [operation.tag],
        "summary": operation.summary,
        "description": operation.description,
        **IN_A_LANGUAGE,
        "requestBody": {"required": True, **body},
        "responses": responses,
    }


def _get(route: routes.Get, content: Json) -> Json:
    _, name, summary, description = route
    answer = {"description": summary + ".", **content}
    return {
        "operationId": name,
        "tags": ["service"],
        "summary": summary,
        "description": description,
        "responses": {"200": answer},
    }


def document() -> Json:
    posts = routes.posts(OddsService())
    listed = _content("application/json", ref("Presets"), {"all": _recorded(presets(translator("en")))})
    alive = _content("application/json", ref("Health"), {"alive": {"status": "ok"}})
    counted = _content("text/plain", {"type": "string"}, {"its_start": "# HELP tjueen_request"})
    paths = {operation.path: {"post": _post(operation)} for operation in posts} | {
        routes.PRESETS.path: {"get": _get(routes.PRESETS, listed) | IN_A_LANGUAGE},
        routes.HEALTH.path: {"get": _get(routes.HEALTH, alive)},
        routes.METRICS.path: {"get": _get(routes.METRICS, counted)},
    }
    failures = {name: {"description": description, **_problem()} for name, description in FAILURES.values()}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tjueen", "version": version("tjueen"), "description": INTRODUCTION},
        "servers": [{"url": "/"}],
        "tags": [{"name": name, "description": description} for name, description in TAGS.items()],
        "paths": paths,
        "components": {
            "parameters": {"Language": LANGUAGE},
            "responses": failures | {"Busy": BUSY | _problem()},
            "schemas": request_schemas(operation.request for operation in posts)
            | answer_schemas([*(operation.answer for operation in posts), Presets, Health, Problem]),
        },
    }


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_number(self, number: Decimal) -> yaml.ScalarNode:
        kind = "int" if number == int(number) else "float"
        return self.represent_scalar(f"tag:yaml.org,2002:{kind}", f"{number:f}")


_Dumper.add_representer(Decimal, _Dumper.represent_number)


def as_yaml() -> str:
    spec = yaml.dump(document(), None, _Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)
    return "# Generated by `make spec`.\n" + spec
