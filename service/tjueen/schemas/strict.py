"""A marshmallow schema whose complaints have codes and pointers, and say what was probably meant."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, cast

from marshmallow import Schema, ValidationError
from marshmallow.error_store import ErrorStore
from marshmallow.exceptions import SCHEMA

from tjueen.schemas.document import complain, quoted
from tjueen.wording.language import MAX_COMPLAINTS, Complaint, text

ONLY_FOR = {"paid_net": "dispute", "paid_returned": "dispute", "seen": "advise", "action": "play"}


def complaints_in(error: ValidationError, *path: str | int) -> list[Complaint]:
    """The complaints of a field or a schema, moved under `path`."""
    return [one._replace(path=(*path, *one.path)) for one in cast("list[Complaint]", error.messages)]


def nearest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(word[:64].strip().lower(), list(known), n=1)), None)


class Strict(Schema):
    def __init__(self) -> None:
        super().__init__()
        self._required = frozenset(name for name, field in self.fields.items() if field.required)

    def make(self, values: dict[str, Any]) -> Any:
        """The engine's value for these checked fields."""
        return values

    def read(self, data: Any) -> Any:
        return self.make(self.load(data))

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        # A new error, since marshmallow's own would keep the whole request alive until the next garbage collection.
        raise ValidationError(error.messages_dict[SCHEMA])

    def _deserialize(self, data: Any, *, error_store: ErrorStore, **_: Any) -> dict[str, Any]:
        """marshmallow's step over the fields, by the keys that were sent.

        The stock one visits every declared field, which costs a good request as much as settling it, and lists unknown
        keys without end.
        """
        if not isinstance(data, dict):
            template = text("write an object here, in curly brackets, with fields such as {fields}")
            raise complain("wrong_type", template, fields=self._listed(4))
        values: dict[str, Any] = {}
        complaints: list[Complaint] = []
        fields, repeated = self.load_fields, getattr(data, "repeated", ())
        for key, value in data.items():
            try:
                if key not in fields:
                    template, facts = self._advice(key)
                    raise complain("unknown_field", template, field=quoted(key), **facts)
                if key in repeated:
                    raise complain("duplicate_key", text("`{field}` is given more than once: keep one"), field=key)
                values[key] = fields[key].deserialize(value)
            except ValidationError as error:
                complaints += complaints_in(error, key)
                if len(complaints) >= MAX_COMPLAINTS:
                    break
        if not self._required <= data.keys():
            template, missing = text("`{field}` is missing: add it"), sorted(self._required - data.keys())
            complaints += [Complaint("missing_field", template, {"field": key}, (key,)) for key in missing]
        if complaints:
            error_store.errors[SCHEMA] = complaints
        return values

    def _advice(self, key: str) -> tuple[str, dict[str, Any]]:
        for name, field in self.fields.items():
            if key in getattr(field, "inner_fields", ()):
                return text("there is no field {field} here: it belongs inside `{outer}`"), {"outer": name}
        if key in ONLY_FOR:
            return text("there is no field {field} here: only `{job}` takes it"), {"job": ONLY_FOR[key]}
        if meant := nearest(key, self.fields):
            return text("there is no field {field} here: write `{meant}` if that is what you meant"), {"meant": meant}
        return text("there is no field {field} here: the fields are {fields}"), {"fields": self._listed()}

    def _listed(self, most: int | None = None) -> list[str]:
        return [f"`{name}`" for name in sorted(self.fields, key=lambda name: name not in self._required)[:most]]
