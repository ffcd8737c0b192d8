"""The JSON Schemas that `document` puts under `components/schemas`.

Those of requests are made from the marshmallow schemas, and those of answers from their msgspec structs. Both are
shaped so that client generators, such as OpenAPI Generator, make usable code from them.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from marshmallow import Schema
from marshmallow.fields import Field, List, Nested

from tjueen.schemas.cards import CardField
from tjueen.schemas.seats import AGREED

Json = dict[str, Any]
REF = "#/components/schemas/{name}"

# Without a format, generators for Go take a number for a 32-bit float, which loses cents from 131,072 up.
AMOUNT = {"type": "number", "format": "double"}
# Generators for Java send an empty list for one that was never set, unless they are told this.
UNSET_BY_DEFAULT = {"x-nullable": True}


def ref(name: str) -> Json:
    """Return a reference to the schema with this name."""
    return {"$ref": REF.format(name=name)}


def schema_name(schema: Schema) -> str:
    """Return the name that a marshmallow schema has in the spec: "Rules" for a `RulesSchema`."""
    return type(schema).__name__.removesuffix("Schema")


def request_schemas(schemas: Iterable[Schema]) -> Json:
    """Return, by name, the JSON Schema of each of these schemas and of all that are nested in them."""
    found: Json = {}
    for schema in schemas:
        _add_schema(schema, found)
    if "NamedRound" in found:
        # The dealer's cards are needed only against a player whose result is not agreed. Only the round sees both, so
        # the dealer's condition moves there.
        dealer = {keyword: found["NamedDealer"].pop(keyword) for keyword in ("if", "else")}
        found["NamedRound"] |= {
            "if": {"properties": {"players": {"items": _has_any_of(AGREED)}}},
            "else": {"properties": {"dealer": dealer}},
        }
    return found


def _add_schema(schema: Schema, found: Json) -> None:
    """Add the schema's JSON Schema to `found`, after those that it refers to."""
    # By required field: the fields that may take its place.
    alternatives = getattr(schema, "replaced_by", {})
    required = [name for name, field in schema.fields.items() if field.required and name not in alternatives]
    # Generators make positional arguments in this order, so a field keeps its place when it gains an alternative.
    required_first = sorted(schema.fields, key=lambda name: not schema.fields[name].required)
    described: Json = {
        "description": schema.__doc__,
        "type": "object",
        "properties": {name: _field_schema(schema.fields[name], found, name in required) for name in required_first},
    }
    if required:
        described["required"] = required
    described["additionalProperties"] = False
    described |= _join_conditions([_required_unless(name, others) for name, others in alternatives.items()])
    found[schema_name(schema)] = described


def _field_schema(field: Field[Any], found: Json, required: bool = True) -> Json:
    """Return the JSON Schema that the field states in its metadata, and add those that it refers to to `found`."""
    if isinstance(field, CardField):
        found["Card"] = dict(field.metadata)
        return ref("Card")
    if isinstance(field, Nested):
        _add_schema(field.schema, found)
        return {**field.metadata, **ref(schema_name(field.schema))}
    if isinstance(field, List):
        described = {**field.metadata, "items": _field_schema(field.inner, found)}
        return described if required else described | UNSET_BY_DEFAULT
    return _with_amount_format(field.metadata)


def _with_amount_format(schema: Mapping[str, Any]) -> Json:
    """Return a copy of the schema, with the format of an amount if it takes a number."""
    takes_number = "number" in schema.get("type", ())
    return {**schema, "format": AMOUNT["format"]} if takes_number else dict(schema)


def _has_any_of(names: Iterable[str]) -> Json:
    """Return the condition that one of these fields is given. A flag that is false does not count."""
    return {"anyOf": [{"required": [name], "properties": {name: {"not": {"const": False}}}} for name in names]}


def _required_unless(name: str, others: Iterable[str]) -> Json:
    """Return the condition that the field is given, unless one of the others is."""
    # Generators pass over `if`, where they would make a union of types from `anyOf`.
    return {"if": _has_any_of(others), "else": {"required": [name]}}


def _join_conditions(conditions: list[Json]) -> Json:
    """Return one condition that holds when all of these do. Each is an `if` with an `else`.

    They are nested under the first `if`, since generators would make a type of each part of an `allOf` at the top.
    """
    if len(conditions) < 2:
        return conditions[0] if conditions else {}
    first, rest = conditions[0], _join_conditions(conditions[1:])
    return {"if": first["if"], "then": rest, "else": {"allOf": [first["else"], rest]}}


def answer_schemas(answer_types: Iterable[type]) -> Json:
    """Return, by name, the JSON Schema of each of these answers and of all that are nested in them."""
    _, found = msgspec.json.schema_components(answer_types, ref_template=REF)
    del found["Rules"]  # answers share that schema with requests
    found = {name: _adapt_msgspec_schema(schema) for name, schema in found.items()}
    for schema in found.values():
        _require_defaulted_fields(schema)
    # A turn's round is there to be posted again, so it has the type of that request.
    turn = found["Turn"]["properties"]
    turn["round"] = {"description": turn["round"]["description"], **ref("PlayRequest")}
    return found


def _require_defaulted_fields(schema: Json) -> None:
    """Make each field that has a default required instead.

    A default only lets Python programs that build an answer leave a newer field out. The service always sends it.
    """
    for name, field in schema["properties"].items():
        if "default" in field:
            del field["default"]
            schema["required"].append(name)


def _adapt_msgspec_schema(node: Any) -> Any:
    """Return a copy of a schema, or of any part of one, in which amounts are numbers and objects may gain fields."""
    if isinstance(node, list):
        return [_adapt_msgspec_schema(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _adapt_msgspec_schema(value) for key, value in node.items()}
    if node.get("format") == "decimal":
        node |= AMOUNT
    if "enum" in node:
        node["type"] = "string"
    if node.get("type") == "object":
        node.pop("title", None)
        node.setdefault("additionalProperties", True)
    return node
