"""Cards as other programs write them."""

import re
from decimal import Decimal
from typing import Any, Literal

from tjueen.engine.table.cards import CARDS, SUITS, VALUES, Card, Cards
from tjueen.readers.errors import bad_value
from tjueen.readers.lists import as_lists
from tjueen.schemas.cards import SELECTORS, SIGNS, SPELLINGS
from tjueen.wording.language import text

Numbers = Literal["values", "ranks"]

_PIPS = {str(pips): str(pips) for pips in range(1, 11)} | {"1": "A"}
NUMBERS = {"values": _PIPS | {"11": "A"}, "ranks": _PIPS | {"11": "J", "12": "Q", "13": "K"}}
_RANK_WORDS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"]
RANKS = (
    dict(zip(_RANK_WORDS, VALUES, strict=True)) | {rank.lower(): rank for rank in "AJQK"} | {"t": "10", "deuce": "2"}
)
SUIT_WORDS = {
    name: suit
    for suit, word in zip(SUITS, ("spade", "heart", "diamond", "club"), strict=True)
    for name in (suit.lower(), *SIGNS[suit], word, word + "s")
}
# Unicode's playing cards have a knight between the jack and the queen.
PICTURES = {
    chr(0x1F0A0 + 16 * row + column): CARDS[rank + suit]
    for row, suit in enumerate(SUITS)
    for column, rank in zip((*range(1, 12), 13, 14), VALUES, strict=True)
}
RANK_KEYS, SUIT_KEYS = ("rank", "face", "text", "value", "number", "name"), ("suit", "suite")
MAX_REMEMBERED = 2000


def _either(words: Any) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_RANK, _SUIT, _JOINT = rf"[0-9]{{1,2}}|{_either(RANKS)}", _either(SUIT_WORDS), r"[\s_:.-]*(?:of[\s_-]*)?"
_NAMED = [
    re.compile(f"(?P<rank>{_RANK}){_JOINT}(?P<suit>{_SUIT})"),
    re.compile(f"(?P<suit>{_SUIT}){_JOINT}(?P<rank>{_RANK})"),
]
_SHORT_RANK, _SHORT_SUIT = "(?:1[0-3]|[0-9atjqk])", f"[shdc{''.join(SIGNS.values())}]"
_RUNS = [re.compile(one) for one in (_SHORT_RANK + _SHORT_SUIT, _SHORT_SUIT + _SHORT_RANK, f"[{''.join(PICTURES)}]")]
_NO_SELECTORS = str.maketrans("", "", SELECTORS)
_OF = re.compile(r"\s+of\s+", re.IGNORECASE)
_NO_CARD = re.compile(r"0*(\.0+)?")


class CardReader:
    def __init__(self, numbers: Numbers) -> None:
        self._numbers = numbers
        # Most cells are a few short words, and looking those up is all that it takes to read them.
        self._known: dict[str, Card] = {}

    def hands(self, value: Any, *, apart: bool = False) -> list[Cards]:
        """One list of cards, or several. Lists without a card are only padding. `apart`: each card has its own cell."""
        if type(value) is str:
            try:
                if cards := tuple(map(self._known.__getitem__, value.split())):
                    return [cards]
            except KeyError:
                pass
        hands = (
            tuple(card for item in items for card in self._cards(item, apart or len(items) > 1))
            for items in as_lists(value)
        )
        return [cards for cards in hands if cards]

    def _cards(self, item: Any, apart: bool) -> Cards:
        if isinstance(item, dict):
            return (self._of_object(item),)
        if item is None:
            return ()
        if type(item) not in (str, int, Decimal):
            raise bad_value(text("{value} is not a card"), item)
        written = str(item).strip()
        if card := self._known.get(written):
            return (card,)
        words = _OF.sub("_of_", written).split()
        # Such as "10 hearts". A D alone is also the Norwegian queen, so "9 D" is one card only if cards stand apart.
        suits = [
            word
            for word in words
            if word.translate(_NO_SELECTORS).lower() in SUIT_WORDS and (apart or word not in "Dd")
        ]
        if len(words) == 2 and suits and (card := self._one(" ".join(words))):
            return (card,)
        return tuple(card for word in words for card in self._of_word(word))

    def _of_word(self, word: str) -> Cards:
        if card := self._known.get(word) or self._one(word):
            if len(self._known) < MAX_REMEMBERED and len(word) < 20 and word not in "Dd":
                self._known[word] = card
            return (card,)
        if _NO_CARD.fullmatch(word):
            return ()
        plain = word.translate(_NO_SELECTORS).lower()
        for run in _RUNS:
            if "".join(parts := run.findall(plain)) == plain and all(cards := [self._one(part) for part in parts]):
                return tuple(filter(None, cards))
        raise bad_value(text("{value} is not a card"), word)

    def _one(self, word: str) -> Card | None:
        plain = word.translate(_NO_SELECTORS).lower()
        if re.fullmatch(r"[0-9]{1,2}(\.0+)?", plain):
            rank = self._rank(plain.partition(".")[0])
            return CARDS["X" if rank == "10" and self._numbers == "values" else rank] if rank else None
        if card := SPELLINGS.get(word) or PICTURES.get(plain):
            return card
        if plain in RANKS:
            return CARDS[RANKS[plain]]
        for named in _NAMED:
            if (found := named.fullmatch(plain)) and (rank := self._rank(found["rank"])):
                return CARDS[rank + SUIT_WORDS[found["suit"]]]
        return None

    def _rank(self, word: str) -> str | None:
        word = word.lstrip("0")
        if self._numbers == "values" and word in ("12", "13"):
            raise bad_value(text("{value} is no card's value: if 11 to 13 are court cards, add --numbers ranks"), word)
        return NUMBERS[self._numbers].get(word) or RANKS.get(word)

    def _of_object(self, item: dict[Any, Any]) -> Card:
        members = {str(key).lower(): value for key, value in item.items() if type(value) in (str, int, Decimal)}
        rank, suit = (
            next((str(members[key]) for key in keys if key in members), "") for keys in (RANK_KEYS, SUIT_KEYS)
        )
        if card := self._one(f"{rank} {suit}".strip()):
            return card
        raise bad_value(text("{value} is not a card: an object needs a `rank`, and may have a `suit`"), item)
