"""Translating templates into English or Norwegian Bokmål, filling them in, and making sentences of them."""

import gettext
import io
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tjueen.engine.table.cards import ANY_TEN, Card
from tjueen.engine.table.money import tidy

Language = Literal["en", "nb"]
MAX_ERRORS = 100
LOCALE = Path(__file__).with_name("locale")
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "": ""}


def text(template: str) -> str:
    """Return `template` unchanged. The call marks it for `make messages`, and a `Translator` translates it later."""
    return template


class Plural(NamedTuple):
    """A template with a singular and a plural form. The value named `count` chooses between them."""

    one: str
    many: str


Template = str | Plural


class Phrase(NamedTuple):
    """A value for a template that has to be translated too."""

    template: str


class OneOf(NamedTuple):
    """Values for a template, to be listed with "or". A plain list is joined with "and"."""

    choices: Sequence[str]


class Verbatim(str):
    """Text that starts with a name as somebody typed it, such as "eBay", and so is never given a capital."""

    __slots__ = ()


class FieldError(NamedTuple):
    """Something wrong with a request, not yet put into words. `facts` are the values for `template`."""

    code: str
    template: str
    facts: Mapping[str, Any]
    path: tuple[str | int, ...] = ()


@cache
def translations(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    import polib  # here, since English needs none of it

    catalogue = polib.pofile(str(LOCALE / language / "messages.po"))
    return gettext.GNUTranslations(io.BytesIO(catalogue.to_binary()))


class Translator:
    """Translates a template, and fills it with amounts, cards and lists as one language writes them.

    >>> say = Translator("nb")
    >>> say("{who} wins {amount}", who="Kari", amount=Decimal("7.5"))
    'Kari vinner 7,50'
    """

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
        if template[0] == "{":
            first_fact = facts[template[1 : template.index("}")]]
            if isinstance(first_fact, Verbatim):
                return Verbatim(said)
        return said

    def spell(self, fact: Any) -> Any:
        """Return an amount, a card, a phrase or a list as text. Anything else comes back as it is."""
        if isinstance(fact, Decimal):
            whole, _, cents = f"{tidy(fact):f}".partition(".")
            return f"{whole}{self._decimal_mark}{cents:0<2}" if cents else whole
        if isinstance(fact, Phrase):
            return self(fact.template)
        if isinstance(fact, Card):
            return "10" if fact is ANY_TEN else fact.rank + SUIT_SIGNS[fact.suit]  # its value is all that is known
        if isinstance(fact, OneOf):
            return self.one_of(fact.choices)
        return self.all_of(fact) if isinstance(fact, (tuple, list)) else fact

    def format_count(self, number: int) -> str:
        """Return a count with its thousands set apart, as in 1,250."""
        return f"{number:,}".replace(",", "\u00a0" if self.language == "nb" else ",")

    def format_float(self, value: float, style: str) -> str:
        """Return `format(value, style)` with the language's decimal mark."""
        return format(value, style).replace(".", self._decimal_mark)

    def all_of(self, items: Sequence[Any]) -> str:
        return self._join(text("{first} and {last}"), items)

    def one_of(self, items: Sequence[Any]) -> str:
        return self._join(text("{first} or {last}"), items)

    def _join(self, template: str, items: Sequence[Any]) -> str:
        if not items:
            return ""
        *others, last = [item if isinstance(item, str) else str(self.spell(item)) for item in items]
        if not others:
            return last
        first = ", ".join(others)
        if isinstance(others[0], Verbatim):
            first = Verbatim(first)
        return self(template, first=first, last=last)


translator = cache(Translator)


def capitalised(clause: str) -> str:
    return str(clause) if isinstance(clause, Verbatim) else clause[0].upper() + clause[1:]


def sentence(clause: str) -> str:
    return capitalised(clause) + "."


def sentences(clauses: Iterable[str]) -> str:
    """Return the clauses as running text, with one sentence for each."""
    return " ".join(map(sentence, clauses))
