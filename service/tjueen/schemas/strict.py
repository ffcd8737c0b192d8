"""The base of every request schema.

It gives marshmallow's errors a code and a path, and adds advice on what the writer probably meant.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import Any, ClassVar, TypeVar

from marshmallow import Schema, ValidationError, fields, missing
from marshmallow.exceptions import SCHEMA

from tjueen.schemas.document import REPEATED, parse, quoted
from tjueen.schemas.guesses import guess, opposite_key
from tjueen.wording.language import MAX_ERRORS, FieldError, OneOf, text

SchemaClass = TypeVar("SchemaClass", bound=type[Schema])

REQUEST_SCHEMAS: dict[str, type[Schema]] = {}  # by job; `request_for` fills it


def errors_in(messages: Any, *path: str | int) -> Iterator[FieldError]:
    """Yield each error in marshmallow's nested messages, with `path` put before its own.

    Our fields give a `FieldError`. marshmallow's own fields and validators give a sentence, which is wrapped in one.
    """
    if isinstance(messages, FieldError):
        yield messages._replace(path=(*path, *messages.path))
    elif isinstance(messages, dict):
        for key, inner in messages.items():
            yield from errors_in(inner, *path, *([] if key == SCHEMA else [key]))
    elif isinstance(messages, list):
        for inner in messages:
            yield from errors_in(inner, *path)
    else:
        yield FieldError("invalid_value", "{message}", {"message": str(messages).removesuffix(".")}, path)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that `word` may be a misspelling of, or None."""
    return next(iter(get_close_matches(word[:64].strip().lower(), list(known), n=1)), None)


def _fields_by_key(schema: Schema) -> dict[str, fields.Field[Any]]:
    return {field.data_key or name: field for name, field in schema.load_fields.items()}


@cache
def _all_fields(schema_class: type[Schema]) -> dict[str, fields.Field[Any]]:
    """Return every field of a schema by its key, even those that `_narrowed` leaves out of a copy."""
    return _fields_by_key(schema_class())


def _nested_schema(field: fields.Field[Any]) -> Schema | None:
    """Return the schema of a field that holds an object or a list of objects, or None."""
    inner = field.inner if isinstance(field, fields.List) else field
    return inner.schema if isinstance(inner, fields.Nested) else None


def request_for(job: str) -> Callable[[SchemaClass], SchemaClass]:
    """Return a class decorator that marks a schema as the whole request of `job`."""

    def register(schema: SchemaClass) -> SchemaClass:
        REQUEST_SCHEMAS[job] = schema
        return schema

    return register


def _kind_of(schema: Schema) -> type:
    """Return the class that the variants of one kind of object share, such as `PlayerSchema` for all players."""
    classes = type(schema).__mro__
    return classes[classes.index(StrictSchema) - 1]


@cache
def _jobs_by_field() -> dict[tuple[type, str], list[str]]:
    """Return the jobs that take each field, by the kind of object that holds it and its key."""
    jobs = defaultdict(list)
    for job, request in REQUEST_SCHEMAS.items():
        unvisited = [request()]
        while unvisited:
            schema = unvisited.pop()
            for key, field in _fields_by_key(schema).items():
                jobs[_kind_of(schema), key].append(job)
                if nested := _nested_schema(field):
                    unvisited.append(nested)
    return {field: list(dict.fromkeys(names)) for field, names in jobs.items()}


def _accepts(field: fields.Field[Any], value: Any) -> bool:
    try:
        field.deserialize(parse(json.dumps(value)))
    except ValidationError:
        return False
    return True


def _spell_advice(sent_key: str, key: str, value: Any) -> str:
    """Return `value` as JSON, and with its key if that is not the one that was sent."""
    written = json.dumps(value, ensure_ascii=False)
    return written if key == sent_key else f'`"{key}": {written}`'


def _key_containing(part: str, known: Collection[str]) -> str | None:
    """Return `part` if it is a known key, or else the only known key that contains it, or None."""
    keys = [part] if part in known else [key for key in known if part in key]
    return keys[0] if len(keys) == 1 else None


@lru_cache(maxsize=512)
def _narrowed(schema: Schema, sent: frozenset[str], excused: tuple[str, ...]) -> Schema:
    """Return a copy of `schema` with only the fields that were sent, are required or have a default.

    This is for speed: `load` visits every field, and a request sends few. `excused` are required keys that may
    be absent.
    """
    needed = (
        str(field.name)
        for key, field in _fields_by_key(schema).items()
        if key in sent or (field.required and key not in excused) or field.load_default is not missing
    )
    return type(schema)(only=list(needed))


class StrictSchema(Schema):
    # For a required key, the keys that may be sent in its place.
    replaced_by: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(_fields_by_key(self))

    def read(self, data: Any) -> Any:
        """Check this part of a request, and return the engine's value for it. Raise `ValidationError` if it is bad."""
        if type(data) is not dict:
            return self.load(data)
        excused: tuple[str, ...] = ()
        for key, others in self.replaced_by.items():
            # A flag that is false is the same as one left out.
            if key not in data and any(data.get(other, False) is not False for other in others):
                excused += (key,)
        if self.keys.issuperset(data):
            return self.make(_narrowed(self, frozenset(data), excused).load(data))
        return self.make(self.load(data, partial=excused))

    def make(self, values: dict[str, Any]) -> Any:
        """Return the engine's value for the checked fields. Subclasses override this."""
        return values

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        # A new error, since marshmallow's own would keep the whole request alive until the next garbage collection.
        raise ValidationError(list(islice(self._errors(error.messages_dict, data), MAX_ERRORS)))

    def _errors(self, messages: dict[str, Any], data: Any) -> Iterator[FieldError]:
        """Yield the errors in the order that the fields were sent, and then those of the missing fields."""
        if not isinstance(data, dict):
            template = text("write an object here, in curly brackets, with fields such as {fields}")
            yield FieldError("wrong_type", template, {"fields": self._list_keys(4)})
            return
        known = _fields_by_key(self)
        for key in filter(messages.__contains__, data):
            if key not in known:
                template, facts = self._advise_on_key(key, data[key])
                yield FieldError("unknown_field", template, {"field": quoted(key), **facts}, (key,))
            elif data[key] is REPEATED:
                template = text("`{field}` is given more than once: keep one")
                yield FieldError("duplicate_key", template, {"field": key}, (key,))
            else:
                yield from (self._advise_on_value(error, key, data[key]) for error in errors_in(messages[key], key))
        for key in sorted(messages.keys() - data.keys()):
            if key in known and known[key].required:
                yield FieldError("missing_field", text("`{field}` is missing: add it"), {"field": key}, (key,))
            else:
                yield from errors_in({key: messages[key]})

    def _advise_on_value(self, error: FieldError, key: str, value: Any) -> FieldError:
        """Return the error, reworded to say exactly what to write if the meaning of `value` can be guessed."""
        if error.path != (key,):  # it is about something inside the value
            return error
        meant = [_spell_advice(key, *one) for one in self._accepted_guesses(key, value)]
        if not meant:
            return error
        template = text("this value is not accepted here: write {meant} if that is what you meant")
        return error._replace(template=template, facts={"meant": OneOf(meant)})

    def _advise_on_key(self, key: str, value: Any) -> tuple[str, dict[str, Any]]:
        """Return the template and facts that tell the writer what to do about an unknown key."""
        known = _fields_by_key(self)
        for name, field in known.items():
            if (nested := _nested_schema(field)) and key in nested.load_fields:
                return text("there is no field {field} here: it belongs inside `{outer}`"), {"outer": name}
        jobs = _jobs_by_field().get((_kind_of(self), key))
        if jobs and f"{key}s" not in known:  # `player` is a field of /advise, but more often a slip for `players`
            return text("there is no field {field} here: it is only for {jobs}"), {"jobs": [f"`{job}`" for job in jobs]}
        if meant := self._guess_at_key(key, value):
            template = text("there is no field {field} here: write {meant} if that is what you meant")
            return template, {"meant": OneOf(meant)}
        return text("there is no field {field} here: the fields are {fields}"), {"fields": self._list_keys()}

    def _guess_at_key(self, key: str, value: Any) -> list[str]:
        """Return what may have been meant by an unknown key, ready for a message."""
        known = _fields_by_key(self)
        meant = _key_containing(key, known) or nearest(key, known)
        opposite = opposite_key(key)
        if not opposite or (meant and meant.startswith("no_")):
            return [f"`{meant}`"] if meant else []
        # Only renaming `"no_insurance": true` would reverse its meaning, so the value is reversed too.
        meant = _key_containing(opposite, known)
        if not meant or type(value) is not bool:
            return []
        if _accepts(known[meant], not value):
            return [_spell_advice(key, meant, not value)]
        return [_spell_advice(key, *one) for one in self._accepted_guesses(meant, not value)]

    def _accepted_guesses(self, key: str, value: Any) -> list[tuple[str, Any]]:
        """Return each key and value that a refused value may have meant, and that this schema accepts."""
        known = _all_fields(type(self))
        return [
            (new_key, new_value)
            for new_key, new_value in guess(key, value, known[key].metadata)
            if new_key in known and _accepts(known[new_key], new_value)
        ]

    def _list_keys(self, most: int | None = None) -> list[str]:
        """Return the first `most` keys in backticks, with the required ones first."""
        known = _fields_by_key(self)
        return [f"`{key}`" for key in sorted(known, key=lambda key: not known[key].required)[:most]]
