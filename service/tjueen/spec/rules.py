"""Gives the rules of requests and of answers one schema, so that a generated client can send back what it was given.

`Rules` is open to the rules and values that a later release may answer with. What only a request must hold to is in
`StrictRules`, which is applied in a way that validators read and generators pass over.
"""

from tjueen.answers.shape import doc
from tjueen.engine.table.declaration import PayTable, PayTables, Totals
from tjueen.engine.table.rules import RULES
from tjueen.schemas.rules import RulesSchema
from tjueen.spec.components import UNSET_BY_DEFAULT, Json, ref, request_schemas

# OpenAPI Generator makes no type of such a schema.
_INTERNAL = {"x-internal": True}
_PAY_TABLE = {"type": "object", "additionalProperties": {"type": "string"}}
_COLLECTIONS: dict[type, Json] = {
    Totals: {"type": "array", "items": {"type": "integer"}},
    PayTable: _PAY_TABLE,
    PayTables: {"type": "object", "additionalProperties": _PAY_TABLE},
}
# Generators keep the type `Rules` for these two. A reference to `RulesInForce` would give answers a type of their own.
_IN_REQUESTS = {**ref("Rules"), "if": {"type": "object"}, "then": ref("StrictRules")}
_IN_ANSWERS = {"allOf": [ref("Rules")], "required": list(RULES)}


def share_rules(requests: Json, answers: Json) -> Json:
    """Return the schemas of requests and answers together, with one type for the rules of both."""
    parts = request_schemas([RulesSchema()])
    strict = parts.pop("Rules")
    # openapi-python-client names its enums after these schemas, and programs import them: `RulesSurrender`.
    choices = {name: rule for name, rule in strict["properties"].items() if name in RULES and "enum" in rule}
    enum_names = {name: "Rules" + name.title().replace("_", "") for name in choices}
    parts |= {enum_names[name]: rule for name, rule in choices.items()}
    parts["StrictRules"] = strict | {
        "description": "The rules and values that a request may have.",
        "properties": strict["properties"]
        | {name: {"description": rule["description"], **ref(enum_names[name])} for name, rule in choices.items()},
    }
    return {
        **_replace_rules(requests, _IN_REQUESTS),
        **{name: schema | _INTERNAL for name, schema in parts.items()},
        **_open_schemas(strict),
        **_replace_rules(answers, _IN_ANSWERS),
    }


def _replace_rules(schemas: Json, replacement: Json) -> Json:
    """Return a copy of the schemas in which each field that refers to `Rules` has this schema instead."""

    def replace(field: Json) -> Json:
        is_rules = field.get("$ref") == ref("Rules")["$ref"]
        return {"description": field["description"], **replacement} if is_rules else field

    return {
        name: schema | {"properties": {key: replace(field) for key, field in schema["properties"].items()}}
        if "properties" in schema
        else schema
        for name, schema in schemas.items()
    }


def _open_schemas(strict: Json) -> Json:
    """Return, by name, the schemas that give each rule's type without its limits."""
    rules = {}
    for name, declared in RULES.items():
        rule = strict["properties"][name]
        if collection := _COLLECTIONS.get(type(declared.kind)):
            schema = collection | UNSET_BY_DEFAULT
        else:
            schema = {keyword: rule[keyword] for keyword in ("type", "format") if keyword in rule}
        rules[name] = {"description": doc(rule["description"], rule.get("enum", ())).description, **schema}
    return {
        # Further properties are allowed by saying nothing. Given `additionalProperties: true`, typescript-fetch would
        # also send each rule under its camel-case name.
        "Rules": {
            "description": strict["description"],
            "type": "object",
            "properties": {"preset": strict["properties"]["preset"], **rules},  # no answer has `preset`
            "x-parent": True,
        },
        # A Java client then accepts further properties only in a class that has a subclass.
        "LaterRules": {
            "description": "Stands for the rules of a later release. Use `Rules`.",
            "allOf": [ref("Rules"), {"type": "object"}],
        },
        "RulesInForce": {
            "description": "Every table rule, as it is in force. The `rules` of an answer fit this.",
            "type": "object",
            "properties": rules,
            "required": list(RULES),
            "additionalProperties": True,
            **_INTERNAL,
        },
    }
