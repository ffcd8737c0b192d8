"""Calls the service in this process, and checks every answer against the spec before a test sees it."""

import json
from decimal import Decimal
from functools import cache
from pathlib import Path

import jsonschema_rs
import msgspec

from tjueen import create_app

ROOT = Path(__file__).parents[2]
SPEC = msgspec.yaml.decode((ROOT / "openapi.yaml").read_bytes())
to_json = msgspec.json.Encoder(decimal_format="number").encode


@cache
def validator(reference):
    """Return a validator for the schema that a `$ref` of the spec points to."""
    return jsonschema_rs.Draft202012Validator({"$ref": reference, "components": SPEC["components"]})


def _answer_schema(path, status):
    if status != 200:
        return "#/components/schemas/Problem"
    return SPEC["paths"][path]["post"]["responses"]["200"]["content"]["application/json"]["schema"]["$ref"]


class Service:
    def __init__(self):
        self.app = create_app()
        self.client = self.app.test_client()

    def post(self, path, body, language="en", content_type="application/json"):
        """Return the status and the parsed answer, whose fractions are Decimals."""
        data = body if isinstance(body, bytes | str) else to_json(body)
        response = self.client.post(path, data=data, content_type=content_type, headers={"Accept-Language": language})
        status = response.status_code
        assert response.content_type == ("application/json" if status == 200 else "application/problem+json")
        validator(_answer_schema(path, status)).validate(json.loads(response.data))
        return status, json.loads(response.data, parse_float=Decimal)

    def ok(self, path, body, **options):
        """Return the answer, asserting that its status is 200."""
        status, answer = self.post(path, body, **options)
        assert status == 200, (answer, body)
        return answer

    def errors(self, path, body, status=422, **options):
        """Return the errors of a refusal, asserting that it has this status."""
        actual_status, problem = self.post(path, body, **options)
        assert (actual_status, problem.get("status")) == (status, status), (problem, body)
        return problem["errors"]

    def faults(self, path, body, status=422):
        """Return the code and the pointer of each error in a refusal."""
        return [(error["code"], error["pointer"]) for error in self.errors(path, body, status)]
