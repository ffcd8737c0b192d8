"""The kinds of field that the request schemas are made of.

Each field states what it accepts as JSON Schema, in its metadata. The spec is built from that.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Generic, TypeVar

from marshmallow import ValidationError, fields

from tjueen.engine.table.money import is_whole_cents, tidy
from tjueen.schemas.document import invalid, quoted
from tjueen.schemas.strict import StrictSchema, errors_in, nearest
from tjueen.wording.language import MAX_ERRORS, FieldError, Phrase, text

T = TypeVar("T")

MAX_NAME = 64
LARGEST_ID = 2**63 - 1
SURROGATE = re.compile("[\ud800-\udfff]")
SUB_CENT = Decimal("0.001")  # stands for any amount with more than two decimals

NULL = [FieldError("wrong_type", text("null is not a value here: write a value"), {})]


def _field_arguments(description: str, json_schema: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
    """Return the arguments for a marshmallow field. `options` are marshmallow's own, such as `required`."""
    return {"metadata": {"description": description, **json_schema}, "error_messages": {"null": NULL}, **options}


class StrictField(fields.Field[T], Generic[T]):
    """A field that converts nothing. marshmallow's own fields would read 6.9 as 6, and 1 as true."""

    def __init__(self, description: str, json_schema: dict[str, Any], **options: Any) -> None:
        super().__init__(**_field_arguments(description, json_schema, options))


class FlagField(StrictField[bool]):
    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(description, {"type": "boolean"}, **options)

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> bool:
        if type(value) is not bool:
            raise invalid("wrong_type", text("write true or false here, without quotes"))
        return value


class WholeNumberField(StrictField[int]):
    def __init__(self, description: str, least: int, most: int, **options: Any) -> None:
        super().__init__(description, {"type": "integer", "minimum": least, "maximum": most}, **options)
        self.least = least
        self.most = most
        self.example = str(least)

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> int:
        if type(value) is not Decimal:
            template = text("write a whole number from {least} to {most} here, without quotes")
            raise invalid("wrong_type", template, least=self.least, most=self.most)
        # The bounds come before the conversion, which would take seconds for 1e300000.
        if not (value.is_finite() and self.least <= value <= self.most and value == int(value)):
            template = text("write a whole number from {least} to {most} here")
            raise invalid("out_of_range", template, least=self.least, most=self.most)
        return int(value)


class AmountField(StrictField[Decimal]):
    """An amount of money. With `above`, it must be more than `least`.

    An amount with more than two decimals passes here, as it matches the JSON Schema. The engine refuses it.
    """

    def __init__(
        self, description: str, least: int | Decimal, most: int, *, above: bool = False, **options: Any
    ) -> None:
        bounds: dict[str, Any] = {"exclusiveMinimum" if above else "minimum": least, "maximum": most}
        super().__init__(description, {"type": "number", **bounds}, **options)
        self.least = Decimal(least)
        self.most = Decimal(most)
        self.above = above

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> Decimal:
        if type(value) is not Decimal:
            raise invalid("wrong_type", text("write an amount here as a number without quotes, such as 10 or 7.5"))
        is_within_bounds = value.is_finite() and self.least <= value <= self.most
        if not is_within_bounds or (self.above and value == self.least):
            if self.above and self.required:
                template = text("write an amount above {least} and at most {most} here")
            elif self.above:
                template = text("write an amount above {least} and at most {most} here, or leave the field out")
            else:
                template = text("write an amount from {least} to {most} here")
            # As text, because JSON needs a decimal point in every language.
            raise invalid("out_of_range", template, least=str(self.least), most=str(self.most))
        # The engine only needs to know that there are too many decimals, and there may be a million of them.
        return tidy(value) if is_whole_cents(value) else SUB_CENT


class ChoiceField(StrictField[str]):
    def __init__(self, description: str, choices: Sequence[str], **options: Any) -> None:
        super().__init__(description, {"type": "string", "enum": [str(choice) for choice in choices]}, **options)
        self.choices = {str(choice): choice for choice in choices}

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> str:
        is_text = type(value) is str
        if is_text and value in self.choices:
            return self.choices[value]
        if is_text and (meant := nearest(value, self.choices)):
            template = text("{value} is not a choice here: write {meant} if that is what you meant")
            raise invalid("invalid_value", template, value=quoted(value), meant=quoted(meant))
        template = text("write one of these here: {choices}")
        choices = ", ".join(map(quoted, self.choices))
        raise invalid("invalid_value" if is_text else "wrong_type", template, choices=choices)


class OddsField(StrictField[str]):
    def __init__(self, description: str, most_won: int, most_staked: int, **options: Any) -> None:
        self.pattern = re.compile(f"^{_pattern_up_to(most_won)}:{_pattern_up_to(most_staked)}$")
        self.most_won = most_won
        self.most_staked = most_staked
        super().__init__(description, {"type": "string", "pattern": self.pattern.pattern}, **options)

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> str:
        if type(value) is not str or not self.pattern.fullmatch(value):
            template = text('write odds such as "3:2" here: winnings from 1 to {won}, and a stake from 1 to {staked}')
            code = "invalid_value" if type(value) is str else "wrong_type"
            raise invalid(code, template, won=self.most_won, staked=self.most_staked)
        return value


def _pattern_up_to(power_of_ten: int) -> str:
    """Return a regular expression for the whole numbers from 1 to `power_of_ten`."""
    digits_below = len(str(power_of_ten - 1))
    return f"({power_of_ten}|[1-9][0-9]{{0,{digits_below - 1}}})"


class NameField(StrictField[str]):
    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(description, {"type": "string", "minLength": 1, "maxLength": MAX_NAME}, **options)

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> str:
        if type(value) is not str or not 1 <= len(value) <= MAX_NAME:
            template = text("write a name of 1 to {most} characters here, in quotes")
            raise invalid("out_of_range" if type(value) is str else "wrong_type", template, most=MAX_NAME)
        if SURROGATE.search(value):
            raise invalid("invalid_value", text("this name holds half a character (a lone surrogate): retype it"))
        return value


class IdField(StrictField[str | int]):
    def __init__(self, description: str, longest: int) -> None:
        bounds = {"maxLength": longest, "minimum": -LARGEST_ID, "maximum": LARGEST_ID}
        super().__init__(description, {"type": ["string", "integer"], **bounds})
        self.longest = longest

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> str | int:
        if type(value) is str and len(value) <= self.longest and not SURROGATE.search(value):
            return value
        if type(value) is Decimal and value.is_finite() and -LARGEST_ID <= value <= LARGEST_ID and value == int(value):
            return int(value)
        template = text("write a whole number here, or a text of at most {most} characters")
        raise invalid("out_of_range" if type(value) in (str, Decimal) else "wrong_type", template, most=self.longest)


class NestedField(fields.Nested):
    def __init__(self, description: str, schema: StrictSchema, **options: Any) -> None:
        super().__init__(schema, **_field_arguments(description, {}, options))
        self.read = schema.read

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, partial: Any = None, **_: Any) -> Any:
        return self.read(value)


class ListField(fields.List[Any]):
    """A list of `least` to `most` items, read as a tuple. `items` is what errors call them, such as "cards".

    It checks the length first, and stops at `MAX_ERRORS`. marshmallow's own would check every item of a huge list.
    """

    def __init__(
        self, description: str, item: fields.Field[Any], least: int, most: int, items: str, **options: Any
    ) -> None:
        super().__init__(
            item, **_field_arguments(description, {"type": "array", "minItems": least, "maxItems": most}, options)
        )
        self.least = least
        self.most = most
        self.items = items

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> Any:
        if type(value) is not list:
            example = getattr(self.inner, "example", "{...}")
            raise invalid("wrong_type", text("write a list here, such as [{example}]"), example=example)
        if len(value) > self.most:
            template = text("too many {items}: the list has {count}, and takes at most {limit}")
            raise invalid("out_of_range", template, items=Phrase(self.items), limit=self.most, count=len(value))
        if len(value) < self.least:
            template = text("too few {items}: the list has {count}, and needs at least {limit}")
            raise invalid("out_of_range", template, items=Phrase(self.items), limit=self.least, count=len(value))
        return self.read_items(value)

    def read_items(self, values: list[Any]) -> tuple[Any, ...]:
        items = []
        errors: list[FieldError] = []
        for index, value in enumerate(values):
            try:
                items.append(self.inner.deserialize(value))
            except ValidationError as error:
                errors += errors_in(error.messages, index)
                if len(errors) >= MAX_ERRORS:
                    break
        if errors:
            raise ValidationError(errors)
        return tuple(items)
