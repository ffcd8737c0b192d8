"""`make spec`: writes a TypedDict for each request and each of its parts, from the schemas."""

import json
from pathlib import Path

from tjueen.routes import POSTS
from tjueen.spec.components import request_schemas

FILE = Path(__file__).parents[1] / "service/tjueen/request_types.py"
HEAD = '''"""The requests and their parts as TypedDicts, named as in the spec, for a type checker.

`make spec` writes this file from the schemas.
"""
# fmt: off
# ruff: noqa: E501

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, Required, TypedDict

from tjueen.engine.table.rules import Rules as EchoedRules

Amount = int | float | Decimal'''
SIMPLE = {"boolean": "bool", "integer": "int", "number": "Amount", "string": "str", "null": "None"}
REFERRED = {"Card": "str", "Rules": "Rules | EchoedRules"}


def annotation(name, schema):
    if "anyOf" in schema:
        return " | ".join(annotation(name, option) for option in schema["anyOf"])
    if "$ref" in schema:
        referred = schema["$ref"].rpartition("/")[2]
        return REFERRED.get(referred, referred)
    if "enum" in schema and name != "action":  # an answer's `actions` are plain strings
        return f"Literal{json.dumps(schema['enum'])}"
    kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    written = dict(SIMPLE)
    if "array" in kinds:
        written["array"] = f"Sequence[{annotation(name, schema['items'])}]"
    return " | ".join(written[kind] for kind in kinds)


def typed_dict(name, schema):
    lines = [f"class {name}(TypedDict, total=False):"]
    for field, part in schema["properties"].items():
        written = annotation(field, part)
        lines.append(f"    {field}: {f'Required[{written}]' if field in schema.get('required', ()) else written}")
    return "\n".join(lines)


def source():
    schemas = request_schemas(route.request for route in POSTS)
    classes = [typed_dict(name, schema) for name, schema in schemas.items() if "properties" in schema]
    return "\n\n\n".join([HEAD, *classes]) + "\n"


if __name__ == "__main__":
    FILE.write_text(source(), encoding="utf-8")
