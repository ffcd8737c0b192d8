"""The fields of a request. Each says in its metadata, as JSON Schema, exactly what it accepts."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Generic, TypeVar

from marshmallow import ValidationError, fields

from tjueen.engine.money import in_cents, tidy
from tjueen.schemas.document import complain, quoted
from tjueen.schemas.strict import Strict, complaints_in, nearest
from tjueen.wording.language import MAX_COMPLAINTS, Complaint, text

T = TypeVar("T")

MAX_NAME = 64
SUB_CENT = Decimal("0.001")


class Exact(fields.Field[T], Generic[T]):
    """Takes one JSON type as it is, where marshmallow's own fields would make 6 of 6.9 and true of 1."""

    example = "{...}"

    def __init__(self, description: str, *, required: bool = False, nullable: bool = False, **json_schema: Any) -> None:
        super().__init__(required=required, allow_none=nullable, metadata={"description": description, **json_schema})

    def _validate(self, value: Any) -> None:
        if self.validators:  # the stock method builds a chain of them on every call
            super()._validate(value)

    def make_error(self, key: str, **_facts: Any) -> ValidationError:
        # Null is the one fault that marshmallow finds before a field sees the value.
        return complain("wrong_type", text("null is not a value here: write a value, or leave the field out"))


class Flag(Exact[bool]):
    def __init__(self, description: str) -> None:
        super().__init__(description, type="boolean")

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> bool:
        if type(value) is not bool:
            raise complain("wrong_type", text("write true or false here, without quotes"))
        return value


class Whole(Exact[int]):
    def __init__(self, description: str, least: int, most: int, *, nullable: bool = False) -> None:
        kind = ["integer", "null"] if nullable else "integer"
        super().__init__(description, nullable=nullable, type=kind, minimum=least, maximum=most)
        self.least, self.most, self.example = least, most, str(least)

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> int:
        if type(value) is not Decimal:
            template = text("write a whole number from {least} to {most} here, without quotes")
            raise complain("wrong_type", template, least=self.least, most=self.most)
        # The bounds come before the conversion, which would take seconds for 1e300000.
        if not (value.is_finite() and self.least <= value <= self.most and value == int(value)):
            template = text("write a whole number from {least} to {most} here")
            raise complain("out_of_range", template, least=self.least, most=self.most)
        return int(value)


class Amount(Exact[Decimal]):
    """Money. Too many decimals match the schema, and are the engine's to refuse."""

    def __init__(
        self, description: str, least: int | Decimal, most: int, *, above: bool = False, required: bool = False
    ) -> None:
        bounds: dict[str, Any] = {"exclusiveMinimum" if above else "minimum": least, "maximum": most}
        super().__init__(description, required=required, type="number", **bounds)
        self.least, self.most, self.above = Decimal(least), Decimal(most), above

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> Decimal:
        if type(value) is not Decimal:
            raise complain("wrong_type", text("write an amount here as a number without quotes, such as 10 or 7.5"))
        if not (value.is_finite() and self.least <= value <= self.most) or (self.above and value == self.least):
            if self.above:
                template = text("write an amount above {least} and at most {most} here")
            else:
                template = text("write an amount from {least} to {most} here")
            raise complain("out_of_range", template, least=self.least, most=self.most)
        # The engine only needs to know that there are too many decimals, and there may be a million of them.
        return tidy(value) if in_cents(value) else SUB_CENT


class Choice(Exact[str]):
    def __init__(self, description: str, choices: Sequence[str]) -> None:
        super().__init__(description, type="string", enum=[str(choice) for choice in choices])
        self.choices = {str(choice): choice for choice in choices}

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> str:
        is_text = type(value) is str
        if is_text and value in self.choices:
            return self.choices[value]
        if is_text and (meant := nearest(value, self.choices)):
            template = text("{value} is not a choice here: write {meant} if that is what you meant")
            raise complain("invalid_value", template, value=quoted(value), meant=quoted(meant))
        template, choices = text("write one of these here: {choices}"), ", ".join(map(quoted, self.choices))
        raise complain("invalid_value" if is_text else "wrong_type", template, choices=choices)


class Odds(Exact[str]):
    PATTERN = re.compile("^(100|[1-9][0-9]?):(100|[1-9][0-9]?)$")

    def __init__(self, description: str) -> None:
        super().__init__(description, type="string", pattern=self.PATTERN.pattern)

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> str:
        if type(value) is not str or not self.PATTERN.fullmatch(value):
            template = text('write odds such as "3:2" here, each number from 1 to 100')
            raise complain("invalid_value" if type(value) is str else "wrong_type", template)
        return value


class Name(Exact[str]):
    SURROGATE = re.compile("[\ud800-\udfff]")

    def __init__(self, description: str, *, required: bool = False) -> None:
        super().__init__(description, required=required, type="string", minLength=1, maxLength=MAX_NAME)

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> str:
        if type(value) is not str or not 1 <= len(value) <= MAX_NAME:
            template = text("write a name of 1 to {most} characters here, in quotes")
            raise complain("out_of_range" if type(value) is str else "wrong_type", template, most=MAX_NAME)
        if self.SURROGATE.search(value):
            raise complain("invalid_value", text("this name holds half a character (a lone surrogate): retype it"))
        return value


class Record(Exact[Any]):
    """An object that another schema describes."""

    def __init__(self, description: str, schema: Strict, *, required: bool = False) -> None:
        super().__init__(description, required=required)
        self.schema, self.inner_fields = schema, schema.fields

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> Any:
        return self.schema.read(value)


class Several(Exact[tuple[Any, ...]]):
    def __init__(self, description: str, item: Exact[Any], least: int, most: int, *, required: bool = False) -> None:
        super().__init__(description, required=required, type="array", minItems=least, maxItems=most)
        self.item, self.least, self.most = item, least, most
        self.inner_fields = getattr(item, "inner_fields", ())

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> tuple[Any, ...]:
        if type(value) is not list:
            raise complain("wrong_type", text("write a list here, such as [{example}]"), example=self.item.example)
        if not self.least <= len(value) <= self.most:
            template = text("list from {least} to {most} here, not {count}")
            raise complain("out_of_range", template, least=self.least, most=self.most, count=len(value))
        read = self.item._deserialize
        items = []
        complaints: list[Complaint] = []
        for index, item in enumerate(value):
            try:
                items.append(read(item, None, None))
            except ValidationError as error:
                complaints += complaints_in(error, index)
                if len(complaints) >= MAX_COMPLAINTS:
                    break
        if complaints:
            raise ValidationError(complaints)
        return tuple(items)
