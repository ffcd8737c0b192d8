"""The JSON Schemas that `document` puts under `components/schemas`.

Those of requests are made from the marshmallow schemas, and those of answers from their msgspec structs.
"""

from collections.abc import Iterable
from inspect import getdoc
from typing import Any

import msgspec
from marshmallow import Schema
from marshmallow.fields import Field, List, Nested

from tjueen.evenings.endpoint import AGREED
from tjueen.schemas.cards import CardField
from tjueen.schemas.strict import StrictSchema

Json = dict[str, Any]
REF = "#/components/schemas/{name}"
NULL = {"type": "null"}
# Without a format, generators for Go take a number for a 32-bit float, which loses cents from 131,072 up.
AMOUNT = {"type": "number", "format": "double"}


def ref(name: str) -> Json:
    """Return a reference to the schema with this name."""
    return {"$ref": REF.format(name=name)}


def schema_name(schema: Schema) -> str:
    """Return the name that a marshmallow schema has in the spec: "Rules" for a `RulesSchema`."""
    return type(schema).__name__.removesuffix("Schema")


def request_schemas(schemas: Iterable[StrictSchema]) -> Json:
    """Return, by name, the JSON Schema of each of these schemas and of all that are nested in them."""
    found: Json = {}
    for schema in schemas:
        _add_schema(schema, found)
    # In /tally, the dealer's cards are needed only against a player whose result is not agreed. Only the round's schema
    # sees both, so the condition that requires the cards moves there from the dealer's.
    dealer = {keyword: found["NamedDealer"].pop(keyword) for keyword in ("if", "else")}
    found["NamedRound"] |= {
        "if": {"properties": {"players": {"items": _has_any_of(AGREED)}}},
        "else": {"properties": {"dealer": dealer}},
    }
    return found


def _add_schema(schema: StrictSchema, found: Json) -> None:
    """Add the schema's JSON Schema to `found`, after those that it refers to."""
    properties = {}
    required = []
    for name, field in schema.fields.items():
        properties[name] = _field_schema(field, found)
        if schema.takes_null(name):
            properties[name] = _or_null(properties[name])
        else:
            required.append(name)
    described: Json = {"description": getdoc(schema), "type": "object", "properties": properties}
    if required:
        described["required"] = required
    described["additionalProperties"] = False
    described |= _join_conditions([_required_unless(name, others) for name, others in schema.replaced_by.items()])
    found[schema_name(schema)] = described


def _field_schema(field: Field[Any], found: Json) -> Json:
    """Return the JSON Schema that the field states in its metadata, and add those that it refers to to `found`."""
    if isinstance(field, CardField):
        found["Card"] = dict(field.metadata)
        return ref("Card")
    if isinstance(field, Nested):
        assert isinstance(field.schema, StrictSchema)
        _add_schema(field.schema, found)
        return {**field.metadata, **ref(schema_name(field.schema))}
    if isinstance(field, List):
        return {**field.metadata, "items": _field_schema(field.inner, found)}
    if field.metadata["type"] == "number":
        return {**field.metadata, **AMOUNT}
    return dict(field.metadata)


def _or_null(schema: Json) -> Json:
    """Return a field's schema, changed to take null as well."""
    if "$ref" in schema or "enum" in schema:
        value = dict(schema)
        return {"description": value.pop("description"), "anyOf": [value, NULL]}
    types = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return schema | {"type": [*types, "null"]}


def _has_any_of(names: Iterable[str]) -> Json:
    """Return the condition that one of these fields is given."""
    return {"anyOf": [_has(name) for name in names]}


def _has(name: str) -> Json:
    """Return the condition that the field is given. A null, or a flag that is false, does not count."""
    return {"required": [name], "properties": {name: {"not": {"anyOf": [NULL, {"const": False}]}}}}


def _required_unless(name: str, others: Iterable[str]) -> Json:
    """Return the condition that the field is given, unless one of the others is."""
    # Generators pass over `if`, where they would make a union of types from `anyOf`.
    return {"if": _has_any_of(others), "else": _has(name)}


def _join_conditions(conditions: list[Json]) -> Json:
    """Return one condition that holds when all of these do. Each is an `if` with an `else`.

    They are nested under the first `if`, since generators would make a type of each part of an `allOf` at the top.
    """
    if len(conditions) < 2:
        return conditions[0] if conditions else {}
    first = conditions[0]
    rest = _join_conditions(conditions[1:])
    return {"if": first["if"], "then": rest, "else": {"allOf": [first["else"], rest]}}


def answer_schemas(answer_types: Iterable[type]) -> Json:
    """Return, by name, the JSON Schema of each of these answers and of all that are nested in them."""
    _, found = msgspec.json.schema_components(answer_types, ref_template=REF)
    del found["Rules"]  # answers share that schema with requests
    found = {name: _adapt_msgspec_schema(schema) for name, schema in found.items()}
    # A turn's round is there to be posted again, so it has the type of that request.
    turn = found["Turn"]["properties"]
    turn["round"] = {"description": turn["round"]["description"], **ref("PlayRequest")}
    return found


def _adapt_msgspec_schema(node: Any) -> Any:
    """Return a copy of a schema, or of any part of one, in which amounts are numbers and objects may gain fields."""
    if isinstance(node, list):
        return [_adapt_msgspec_schema(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _adapt_msgspec_schema(value) for key, value in node.items()}
    if node.get("format") == "decimal":
        node |= AMOUNT
    if node.get("type") == "object":
        node.pop("title", None)
        node.setdefault("additionalProperties", True)
    return node
