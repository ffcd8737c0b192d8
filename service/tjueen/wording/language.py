"""Saying things in English or Norwegian Bokmål."""

import gettext
import io
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import polib

from tjueen.engine.table.cards import ANY_TEN, Card
from tjueen.engine.table.money import tidy

Language = Literal["en", "nb"]
MAX_ERRORS = 100
LOCALE = Path(__file__).with_name("locale")
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "": ""}


def text(template: str) -> str:
    """Marks a template for the catalogues, where it is said later."""
    return template


class Plural(NamedTuple):
    """A template whose form follows the fact `count`."""

    one: str
    many: str


Template = str | Plural


class Phrase(NamedTuple):
    """A fact that is itself translated."""

    template: str


class Verbatim(str):
    """Text that starts with somebody's own spelling, and so never gets a capital."""

    __slots__ = ()


class FieldError(NamedTuple):
    """Something wrong with a request, not yet put into words."""

    code: str
    template: str
    facts: Mapping[str, Any]
    path: tuple[str | int, ...] = ()


@cache
def translations(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(str(LOCALE / language / "messages.po")).to_binary()))


class Translator:
    """Fills a template with amounts, cards and lists as one language writes them."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._translations = translations(language)
        self._decimal_mark = "," if language == "nb" else "."

    def __call__(self, template: Template, /, **facts: Any) -> str:
        if isinstance(template, str):
            template = self._translations.gettext(template)
        else:
            template = self._translations.ngettext(*template, facts["count"])
        for name, fact in facts.items():
            if not isinstance(fact, (str, int)):
                facts[name] = self.spell(fact)
        said = template.format_map(facts)
        opens_verbatim = template[0] == "{" and isinstance(facts[template[1 : template.index("}")]], Verbatim)
        return Verbatim(said) if opens_verbatim else said

    def spell(self, fact: Any) -> Any:
        if isinstance(fact, Decimal):
            return str(tidy(fact)).replace(".", self._decimal_mark)
        if isinstance(fact, Phrase):
            return self(fact.template)
        if isinstance(fact, Card):
            return "10" if fact is ANY_TEN else fact.rank + SUIT_SIGNS[fact.suit]  # its value is all that is known
        return self.all_of(fact) if isinstance(fact, (tuple, list)) else fact

    def whole(self, number: int) -> str:
        return f"{number:,}".replace(",", "\u00a0" if self.language == "nb" else ",")

    def number(self, value: float, style: str) -> str:
        return format(value, style).replace(".", self._decimal_mark)

    def all_of(self, items: Sequence[Any]) -> str:
        return self._series(text("{first} and {last}"), items)

    def one_of(self, items: Sequence[Any]) -> str:
        return self._series(text("{first} or {last}"), items)

    def _series(self, template: str, items: Sequence[Any]) -> str:
        *others, last = [fact if isinstance(fact, str) else str(self.spell(fact)) for fact in items] or [""]
        if not others:
            return last
        first = ", ".join(others)
        return self(template, first=Verbatim(first) if isinstance(others[0], Verbatim) else first, last=last)


translator = cache(Translator)


def capitalised(clause: str) -> str:
    return str(clause) if isinstance(clause, Verbatim) else clause[0].upper() + clause[1:]


def sentence(clause: str) -> str:
    return capitalised(clause) + "."
