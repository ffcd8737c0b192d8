"""The fields of a request. Each says in its metadata, as JSON Schema, exactly what it accepts."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Generic, TypeVar

from marshmallow import ValidationError, fields

from tjueen.engine.money import in_cents, tidy
from tjueen.schemas.document import complain, quoted
from tjueen.schemas.strict import MAX_COMPLAINTS, Strict, complaints_of, nearest
from tjueen.wording.language import Complaint, text

T = TypeVar("T")

MAX_NAME = 64


class Exact(fields.Field[T], Generic[T]):
    """Takes one JSON type as it is. Null is the wrong type like any other, with the same advice."""

    def __init__(self, description: str, *, required: bool = False, **json_schema: Any) -> None:
        super().__init__(required=required, metadata={"description": description, **json_schema})

    def deserialize(self, value: Any, *_context: Any, **_options: Any) -> Any:
        return self.read(value)

    def read(self, value: Any) -> T:
        raise NotImplementedError


class Flag(Exact[bool]):
    def __init__(self, description: str) -> None:
        super().__init__(description, type="boolean")

    def read(self, value: Any) -> bool:
        if type(value) is not bool:
            raise complain("wrong_type", text("write true or false here, without quotes"))
        return value


class Whole(Exact[int | None]):
    def __init__(self, description: str, least: int, most: int, *, nullable: bool = False) -> None:
        super().__init__(description, type=["integer", "null"] if nullable else "integer", minimum=least, maximum=most)
        self.least, self.most, self.nullable = least, most, nullable

    def read(self, value: Any) -> int | None:
        if value is None and self.nullable:
            return None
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
        bounds = {"exclusiveMinimum" if above else "minimum": least, "maximum": most}
        super().__init__(description, required=required, type="number", **bounds)
        self.least, self.most, self.above = Decimal(least), Decimal(most), above

    def read(self, value: Any) -> Decimal:
        if type(value) is not Decimal:
            raise complain("wrong_type", text("write an amount here as a number without quotes, such as 10 or 7.5"))
        if not (value.is_finite() and self.least <= value <= self.most) or (self.above and value == self.least):
            if self.above:
                template = text("write an amount above {least} and at most {most} here")
            else:
                template = text("write an amount from {least} to {most} here")
            raise complain("out_of_range", template, least=self.least, most=self.most)
        return tidy(value) if in_cents(value) else value


class Choice(Exact[str]):
    def __init__(self, description: str, choices: Sequence[str]) -> None:
        super().__init__(description, type="string", enum=[str(choice) for choice in choices])
        self.choices = {str(choice): choice for choice in choices}

    def read(self, value: Any) -> str:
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

    def read(self, value: Any) -> str:
        if type(value) is not str or not self.PATTERN.fullmatch(value):
            template = text('write odds such as "3:2" here, each number from 1 to 100')
            raise complain("invalid_value" if type(value) is str else "wrong_type", template)
        return value


class Name(Exact[str]):
    SURROGATE = re.compile("[\ud800-\udfff]")

    def __init__(self, description: str, *, required: bool = False) -> None:
        super().__init__(description, required=required, type="string", minLength=1, maxLength=MAX_NAME)

    def read(self, value: Any) -> str:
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
        self.schema = schema

    def read(self, value: Any) -> Any:
        return self.schema.load(value)


class Several(Exact[tuple[Any, ...]]):
    def __init__(self, description: str, item: Exact[Any], least: int, most: int, *, required: bool = False) -> None:
        super().__init__(description, required=required, type="array", minItems=least, maxItems=most)
        self.item, self.least, self.most = item, least, most

    def read(self, value: Any) -> tuple[Any, ...]:
        if type(value) is not list:
            raise complain("wrong_type", text("write a list here, in square brackets"))
        if not self.least <= len(value) <= self.most:
            template = text("list from {least} to {most} here, not {count}")
            raise complain("out_of_range", template, least=self.least, most=self.most, count=len(value))
        read = self.item.read
        items = []
        complaints: list[Complaint] = []
        for index, item in enumerate(value):
            try:
                items.append(read(item))
            except ValidationError as error:
                complaints += complaints_of(error, index)
                if len(complaints) >= MAX_COMPLAINTS:
                    break
        if complaints:
            raise ValidationError(complaints)
        return tuple(items)
