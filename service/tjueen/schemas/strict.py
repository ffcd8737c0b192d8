"""A marshmallow schema that coerces nothing, suggests what was meant, and stops at the hundredth complaint."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, cast

from marshmallow import Schema, ValidationError

from tjueen.schemas.document import REPEATED, complain, quoted
from tjueen.wording.language import Complaint, text

MAX_COMPLAINTS = 100


def complaints_of(error: ValidationError, *under: str | int) -> list[Complaint]:
    return [one._replace(path=(*under, *one.path)) for one in cast("list[Complaint]", error.messages)]


def nearest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(word[:64].strip().lower(), list(known), n=1)), None)


class Strict(Schema):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._required = frozenset(name for name, field in self.fields.items() if field.required)

    def make(self, values: dict[str, Any]) -> Any:
        """The engine's value for these checked fields."""
        return values

    def load(self, data: Any, **_options: Any) -> Any:
        # The stock loop visits every declared field and gathers errors without end. This one visits the keys that
        # were sent, which is far less work for a good request, and bounded work for a bad one.
        if type(data) is not dict:
            raise complain("wrong_type", text("write an object here, in curly brackets"))
        fields = self.fields
        values = {}
        complaints: list[Complaint] = []
        for key, value in data.items():
            try:
                if key not in fields:
                    raise self._unknown(key)
                if value is REPEATED:
                    raise complain("duplicate_key", text("`{field}` is given more than once: keep one"), field=key)
                values[key] = fields[key].deserialize(value)
            except ValidationError as error:
                complaints += complaints_of(error, key)
                if len(complaints) >= MAX_COMPLAINTS:
                    break
        if not self._required <= data.keys():
            template = text("`{field}` is missing: add it")
            missing = sorted(self._required - data.keys())
            complaints += [Complaint("missing_field", template, {"field": key}, (key,)) for key in missing]
        if complaints:
            raise ValidationError(complaints)
        return self.make(values)

    def _unknown(self, key: str) -> ValidationError:
        if meant := nearest(key, self.fields):
            template = text("there is no field {field} here: write `{meant}` if that is what you meant")
            return complain("unknown_field", template, field=quoted(key), meant=meant)
        template = text("there is no field {field} here: the fields are {fields}")
        return complain("unknown_field", template, field=quoted(key), fields=[f"`{name}`" for name in self.fields])
