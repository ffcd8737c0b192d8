"""The base of every request schema.

It gives marshmallow's errors a code and a path, and adds advice on what the writer probably meant.
"""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property
from typing import Any, ClassVar

from marshmallow import Schema, ValidationError, fields, missing
from marshmallow.exceptions import SCHEMA

from tjueen.schemas.document import REPEATED, invalid, parse, quoted
from tjueen.schemas.guesses import guess, hands_meant, opposite_key
from tjueen.wording.language import MAX_ERRORS, FieldError, OneOf, text

MAX_PLACES = 2  # that are suggested for a misplaced field


def errors_in(messages: Any, *path: str | int) -> Iterator[FieldError]:
    """Yield each error in marshmallow's nested messages, with `path` put before its own.

    Our fields give a `FieldError`. marshmallow's own fields and validators give a sentence, which is wrapped in one.
    """
    if isinstance(messages, FieldError):
        yield messages._replace(path=(*path, *messages.path))
    elif isinstance(messages, dict):
        for key, inner in messages.items():
            inner_path = path if key == SCHEMA else (*path, key)
            yield from errors_in(inner, *inner_path)
    elif isinstance(messages, list):
        for inner in messages:
            yield from errors_in(inner, *path)
    else:
        yield FieldError("invalid_value", "{message}", {"message": str(messages).removesuffix(".")}, path)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that `word` may be a misspelling of, or None."""
    matches = get_close_matches(word[:64].strip().lower(), list(known), n=1)
    return matches[0] if matches else None


def _fields_by_key(schema: Schema) -> dict[str, fields.Field[Any]]:
    return {field.data_key or name: field for name, field in schema.load_fields.items()}


def _nested_schema(field: fields.Field[Any]) -> Schema | None:
    """Return the schema of a field that holds an object or a list of objects, or None."""
    inner = field.inner if isinstance(field, fields.List) else field
    return inner.schema if isinstance(inner, fields.Nested) else None


def _accepts(field: fields.Field[Any], value: Any) -> bool:
    """Return whether the field would take this value, if it were sent as JSON."""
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


def _places_of(key: str, schema: Schema) -> Iterator[str]:
    """Yield each place in an object of this schema that has a field `key`, as the outline of its JSON."""
    for name, field in _fields_by_key(schema).items():
        if name == key:
            yield f'{{"{key}": ...}}'
        elif nested := _nested_schema(field):
            for inner in _places_of(key, nested):
                value = f"[{inner}]" if isinstance(field, fields.List) else inner
                yield f'{{"{name}": {value}}}'


def is_given(value: Any) -> bool:
    """Return whether a field's value says anything. A null, or a flag that is false, is the same as one left out."""
    return value is not None and value is not False


class StrictSchema(Schema):
    """A schema that is read with `read`, and not with marshmallow's `load`.

    `load` visits every field, and a request sends few. `read` calls the `deserialize` of only those that were sent.
    """

    # For a required key, the keys that may be sent in its place.
    replaced_by: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # For a key that only some requests take here, which those are. The others say so when they refuse it.
    only_for: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.resolve_hooks():
            raise TypeError(f"{cls.__name__} declares a hook, but `read` runs none: check that in `make`")

    @cached_property
    def _known(self) -> dict[str, fields.Field[Any]]:
        return _fields_by_key(self)

    @cached_property
    def _required_or_default(self) -> list[str]:
        return sorted(key for key, field in self._known.items() if field.required or field.load_default is not missing)

    def takes_null(self, key: str) -> bool:
        """Return whether the field may be null, which is so wherever it may be left out."""
        return not self._known[key].required or key in self.replaced_by

    def read(self, data: Any) -> Any:
        """Check this part of a request, and return the engine's value for it. Raise `ValidationError` if it is bad.

        The errors are in the order that the fields were sent, and then come those of the missing fields.
        """
        if type(data) is not dict:
            template = text("write an object here, in curly brackets, with fields such as {fields}")
            raise invalid("wrong_type", template, fields=self._list_keys(most=4))
        values, errors = self._read_sent_fields(data)
        for key in self._required_or_default:
            field = self._known[key]
            if field.name in values or any(error.path[0] == key for error in errors):  # it was sent
                continue
            if not field.required:
                values[field.name] = field.deserialize(missing)
            elif not any(is_given(data.get(other)) for other in self.replaced_by.get(key, ())):
                errors.append(FieldError("missing_field", text("`{field}` is missing: add it"), {"field": key}, (key,)))
        if errors:
            raise ValidationError(errors[:MAX_ERRORS])
        return self.make(values)

    def _read_sent_fields(self, data: dict[str, Any]) -> tuple[dict[Any, Any], list[FieldError]]:
        """Return the values by field name, and the errors. A null counts as left out, but for `allow_none`."""
        values = {}
        errors: list[FieldError] = []
        for key, value in data.items():
            field = self._known.get(key)
            if field is None:
                template, facts = self._advise_on_key(key, value)
                errors.append(FieldError("unknown_field", template, {"field": quoted(key), **facts}, (key,)))
            elif value is not None or field.allow_none or not self.takes_null(key):
                try:
                    values[field.name] = field.deserialize(value)
                except ValidationError as error:
                    errors += self._word_errors(error, key, value)
            if len(errors) >= MAX_ERRORS:
                break
        return values, errors

    def make(self, values: dict[str, Any]) -> Any:
        """Return the engine's value for the checked fields. Subclasses override this."""
        return values

    def _word_errors(self, error: ValidationError, key: str, value: Any) -> list[FieldError]:
        """Return the errors of one field, with its key in their paths."""
        if value is REPEATED:
            template = text("`{field}` is given more than once: keep one")
            return [FieldError("duplicate_key", template, {"field": key}, (key,))]
        return [self._advise_on_value(one, key, value) for one in errors_in(error.messages, key)]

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
        known = self._known
        if places := list(_places_of(key, self)):
            places.sort(key=lambda place: '"players"' not in place)  # a player's field is the likeliest to be meant
            template = text("there is no field {field} here: it belongs further in, as in {places}")
            return template, {"places": OneOf([f"`{place}`" for place in places[:MAX_PLACES]])}
        jobs = self.only_for.get(key)
        if jobs and f"{key}s" not in known:  # `player` is a field of /advise, but more often a slip for `players`
            return text("there is no field {field} here: it is only for {jobs}"), {"jobs": [f"`{job}`" for job in jobs]}
        if meant := self._guess_at_key(key, value):
            template = text("there is no field {field} here: write {meant} if that is what you meant")
            return template, {"meant": OneOf(meant)}
        return text("there is no field {field} here: the fields are {fields}"), {"fields": self._list_keys()}

    def _guess_at_key(self, key: str, value: Any) -> list[str]:
        """Return what may have been meant by an unknown key, ready for a message.

        That is `max_hands` for a number of splits, a key that is spelt alike, or the opposite of a negative key.
        """
        known = self._known
        hands = hands_meant(key, value)
        if hands and "max_hands" in known:
            if _accepts(known["max_hands"], hands):
                return [_spell_advice(key, "max_hands", hands)]
            return ["`max_hands`"]
        meant = _key_containing(key, known) or nearest(key, known)
        opposite = opposite_key(key)
        if opposite and not (meant and meant.startswith("no_")):  # `no_blackjack` is negative itself
            return self._guess_at_opposite(key, opposite, value)
        return [f"`{meant}`"] if meant else []

    def _guess_at_opposite(self, key: str, opposite: str, value: Any) -> list[str]:
        """Return how to write a flag such as `"no_insurance": true` with the `opposite` key, and the value reversed."""
        known = self._known
        meant = _key_containing(opposite, known)
        if not meant or type(value) is not bool:
            return []
        if _accepts(known[meant], not value):
            return [_spell_advice(key, meant, not value)]
        return [_spell_advice(key, *one) for one in self._accepted_guesses(meant, not value)]

    def _accepted_guesses(self, key: str, value: Any) -> list[tuple[str, Any]]:
        """Return each key and value that a refused value may have meant, and that this schema accepts."""
        accepted = []
        for new_key, new_value in guess(key, value, self._known[key].metadata):
            if new_key in self._known and _accepts(self._known[new_key], new_value):
                accepted.append((new_key, new_value))
        return accepted

    def _list_keys(self, most: int | None = None) -> list[str]:
        """Return the first `most` keys in backticks, with the required ones first."""
        keys = sorted(self._known, key=lambda key: not self._known[key].required)
        return [f"`{key}`" for key in keys[:most]]
