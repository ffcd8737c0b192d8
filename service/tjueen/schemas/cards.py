"""The fields that read cards, and every spelling of a card that they accept."""

from itertools import product
from typing import Any

from tjueen.engine.remembered.unknown_cards import ANY_MORE, UNKNOWN
from tjueen.engine.table.cards import ANY_TEN, CARDS, VALUES, Card
from tjueen.schemas.document import invalid, quoted
from tjueen.schemas.fields import ListField, StrictField
from tjueen.wording.language import text

SPACES = " \t\r\n\u00a0"
RANKS = {**{rank: rank for rank in VALUES}, "T": "10", "E": "A", "KN": "J", "D": "Q"}
SUIT_SYMBOLS = {"S": "♠♤", "H": "♥♡", "D": "♦♢", "C": "♣♧"}
SELECTORS = "\ufe0e\ufe0f"  # which keyboards add to a suit sign, to draw it as text or as an emoji


def _in_either_case(word: str) -> set[str]:
    """Return every mix of upper and lower case: KN, Kn, kN and kn."""
    # They are listed, because `str.upper` also turns letters of other alphabets into these.
    cases = [(letter, letter.lower()) for letter in word]
    return {"".join(letters) for letters in product(*cases)}


def _list_spellings() -> dict[str, Card]:
    """Return the card that each accepted text stands for."""
    suits = {"": ""}
    for suit, signs in SUIT_SYMBOLS.items():
        suits |= dict.fromkeys(_in_either_case(suit), suit)
        for sign, selector in product(signs, ("", *SELECTORS)):
            suits[sign + selector] = suit
    cards = {"X": ANY_TEN, "x": ANY_TEN, "?": UNKNOWN, "...": ANY_MORE, "…": ANY_MORE}
    for written_suit, suit in suits.items():
        for word, rank in RANKS.items():
            for written_rank in _in_either_case(word):
                cards[written_rank + written_suit] = CARDS[rank + suit]
        if suit:
            cards["0" + written_suit] = CARDS["10" + suit]
    return cards


SPELLINGS = _list_spellings()

_SPACE = r"[ \t\r\n\u00a0]*"
_SUIT = rf"([SHDCshdc]|[{''.join(SUIT_SYMBOLS.values())}][\ufe0e\ufe0f]?)"
PATTERN = rf"^{_SPACE}(([2-9ATJQKEDatjqked]|10|[Kk][Nn]){_SUIT}?|0{_SUIT}|[Xx?…]|\.\.\.){_SPACE}$"


class CardField(StrictField[Card]):
    example = '"10", "K"'

    def __init__(self) -> None:
        super().__init__(
            "A rank and an optional suit, in either letter case. Ranks: `A`, `2`-`10`, `T`, `J`, `Q`, `K`, Norwegian "
            "`E`, `Kn`, `D`, and `0` for ten before a suit. Suits: `S`, `H`, `D`, `C` or their signs. The rank comes "
            "first, so `KD` is the king of diamonds and `D♠` the queen of spades. `X` is a ten-value card of "
            "unknown rank. `?` is one card that nobody saw. `...`, as the last card, is any number of unknown cards, "
            "or none. Both need the hand's `total`.",
            {"type": "string", "pattern": PATTERN},
        )

    def _deserialize(self, value: Any, attr: Any = None, data: Any = None, **_: Any) -> Card:
        if type(value) is not str:
            raise invalid("wrong_type", text('write a card here, in quotes, such as "10", "K" or "A♠"'))
        if card := SPELLINGS.get(value.strip(SPACES)):
            return card
        template = text(
            "{value} is not a card: write a rank (A, 2-10, J, Q, K) and then, if you like, a suit (S, H, D, C), "
            'as in "KH"'
        )
        raise invalid("invalid_card", template, value=quoted(value))


class CardsField(ListField):
    def __init__(self, description: str, least: int, most: int, **options: Any) -> None:
        super().__init__(description, CardField(), least, most, text("cards"), **options)

    def read_items(self, values: list[Any]) -> tuple[Card, ...]:
        try:
            return tuple(map(SPELLINGS.__getitem__, values))
        except (KeyError, TypeError):  # the slow way strips spaces, and says which item is not a card
            return super().read_items(values)
