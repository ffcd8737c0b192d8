"""Reads cards as other programs write them, such as "AH", "Ace of Hearts", "AhTs", 11 and {"rank": "A"}."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from typing import Any, Literal

from tjueen.audits.log import bad_value
from tjueen.audits.readers.cells import NOTHING, ForEach, as_lists
from tjueen.engine.table.cards import CARDS, SUITS, VALUES, Card, Cards
from tjueen.schemas.cards import SELECTORS, SPELLINGS, SUIT_SYMBOLS
from tjueen.wording.language import text

# What a number stands for. As values, 1 and 11 are aces. As ranks, 1 is an ace, and 11 to 13 are J, Q and K.
Numbers = Literal["values", "ranks"]

_ACE_TO_TEN = {str(number): str(number) for number in range(1, 11)} | {"1": "A"}
RANK_BY_NUMBER = {"values": _ACE_TO_TEN | {"11": "A"}, "ranks": _ACE_TO_TEN | {"11": "J", "12": "Q", "13": "K"}}
_RANK_WORDS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"]
RANK_BY_WORD = (
    dict(zip(_RANK_WORDS, VALUES, strict=True)) | {rank.lower(): rank for rank in "AJQK"} | {"t": "10", "deuce": "2"}
)
SUIT_BY_WORD = {
    name: suit
    for suit, word in zip(SUITS, ("spade", "heart", "diamond", "club"), strict=True)
    for name in (suit.lower(), *SUIT_SYMBOLS[suit], word, word + "s")
}
# Unicode's playing cards have a knight between the jack and the queen.
UNICODE_CARDS = {
    chr(0x1F0A0 + 16 * row + column): CARDS[rank + suit]
    for row, suit in enumerate(SUITS)
    for column, rank in zip((*range(1, 12), 13, 14), VALUES, strict=True)
}
RANK_KEYS = ("rank", "face", "text", "value", "number", "name")
SUIT_KEYS = ("suit", "suite")
MAX_CACHED_WORDS = 2000
MAX_CACHED_WORD_LENGTH = 20
MAX_CACHED_CELLS = 10_000
MAX_CACHED_LENGTH = 100


def _any_of(words: Iterable[str]) -> str:
    """Return a regular expression that matches any of the words, trying the longest first."""
    return "|".join(sorted(words, key=len, reverse=True))


_RANK = rf"[0-9]{{1,2}}|{_any_of(RANK_BY_WORD)}"
_SUIT = _any_of(SUIT_BY_WORD)
_SEPARATOR = r"[\s_:.-]*(?:of[\s_-]*)?"
_RANK_AND_SUIT = [
    re.compile(f"(?P<rank>{_RANK}){_SEPARATOR}(?P<suit>{_SUIT})"),
    re.compile(f"(?P<suit>{_SUIT}){_SEPARATOR}(?P<rank>{_RANK})"),
]
_SHORT_RANK = "(?:1[0-3]|[0-9atjqk])"
_SHORT_SUIT = f"[shdc{''.join(SUIT_SYMBOLS.values())}]"
# Each matches one card of a word such as "AhTsKd".
_UNSPACED_CARDS = [
    re.compile(pattern)
    for pattern in (_SHORT_RANK + _SHORT_SUIT, _SHORT_SUIT + _SHORT_RANK, f"[{''.join(UNICODE_CARDS)}]")
]
_DROP_SELECTORS = str.maketrans("", "", SELECTORS)  # the invisible marks that follow an emoji suit
_OF = re.compile(r"\s+of\s+", re.IGNORECASE)
_PADDING = re.compile(r"0+\.?|0*\.0+")


def _normalised(word: str) -> str:
    return word.translate(_DROP_SELECTORS).lower()


def _is_suit(word: str, d_is_suit: bool) -> bool:
    """Return whether the word names a suit. D is also the Norwegian queen, so "9 D" may be one card or two."""
    return _normalised(word) in SUIT_BY_WORD and (d_is_suit or word not in "Dd")


def is_card_object(value: dict[Any, Any]) -> bool:
    """Return whether a JSON object is one card: it has a suit, or nothing but a rank or a value."""
    keys = {str(key).lower() for key in value}
    return not keys.isdisjoint(SUIT_KEYS) or keys in ({"rank"}, {"value"}, {"rank", "value"})


class CardReader:
    """Reads the cards of one log."""

    def __init__(self, numbers: Numbers) -> None:
        self._numbers = numbers
        # Most cells are a few short words, and looking those up is all that it takes to read them.
        self._words: dict[str, Card] = {}
        self._cells: dict[tuple[str, bool], list[Cards]] = {}  # the others, such as "[10, 9]"

    def read_hands(self, value: Any, *, single_card: bool = False) -> list[Cards]:
        """Return the cards of each hand in a cell, skipping lists without a card, which are padding.

        Set `single_card` if the log gives each card a cell of its own.
        """
        if type(value) is not str:
            return self._read_lists(value, single_card)
        if cards := self._known_words(value):
            return [cards]
        if hands := self._cells.get((value, single_card)):
            return hands
        if "|" in value:
            hands = [self._known_words(hand) for hand in value.split("|")]
            if all(hands):
                return hands
        hands = self._read_lists(value, single_card)
        if len(self._cells) < MAX_CACHED_CELLS and len(value) < MAX_CACHED_LENGTH:
            self._cells[value, single_card] = hands
        return hands

    def _known_words(self, written: str) -> Cards:
        """Return the cards if every word has been read before, and else none. This is the fast way."""
        try:
            return tuple(map(self._words.__getitem__, written.split()))
        except KeyError:
            return ()

    def _read_lists(self, value: Any, single_card: bool) -> list[Cards]:
        """Return the hands in a cell of any form. This is the slow way."""
        if type(value) is ForEach and (hands := self._read_as_hand_each(value)):
            return hands
        lists = as_lists(value)
        is_python_tuple = type(value) is str and "(" in value
        if cards := self._read_as_card_each(lists, d_is_suit=single_card or is_python_tuple or len(lists) > 1):
            return [cards]
        hands = []
        for items in lists:
            hands += self._read_list(items, single_card)
        return [hand for hand in hands if hand]

    def _read_as_hand_each(self, values: ForEach) -> list[Cards]:
        """Return the hands in values from several rows or objects, or none if they are only the cards of one hand."""
        hands: list[Cards] = []
        for value in values:
            hands += self.read_hands(value, single_card=len(values) > 1)
        return hands if any(len(hand) > 1 for hand in hands) else []

    def _read_as_card_each(self, lists: list[list[Any]], d_is_suit: bool) -> Cards:
        """Return the cards if every list is a rank and a suit, as in [["A", "S"], [10, "H"]], and else none."""
        cards = [self._read_rank_and_suit(items, d_is_suit) for items in lists]
        return tuple(card for card in cards if card) if all(cards) else ()

    def _read_list(self, items: list[Any], single_card: bool) -> list[Cards]:
        """Return the list as one hand, unless each item is a whole hand of a split, as in ["8 3", "8 9"]."""
        # An item in a list of several is likely to be one card too.
        parts = [self._read_item(item, single_card or len(items) > 1) for item in items]
        is_split = all(len(part) > 1 and part[0].value == parts[0][0].value for part in parts)
        return parts if is_split else [join_cards(parts)]

    def _read_rank_and_suit(self, items: Sequence[Any], d_is_suit: bool) -> Card | None:
        """Return the card if the items are its rank and its suit, in either order."""
        if len(items) == 2 and any(type(item) is str and _is_suit(item, d_is_suit) for item in items):
            return self._parse_card(f"{items[0]} {items[1]}")
        return None

    def _read_item(self, item: Any, single_card: bool) -> Cards:
        """Return the cards in one item of a list. `single_card` says that it is likely to hold just one."""
        if item is None:
            return ()
        if type(item) in (str, int, Decimal):
            return self._read_text(str(item).strip(), single_card)
        if isinstance(item, dict):
            return (self._read_object(item),)
        card = self._read_rank_and_suit(item, d_is_suit=True) if isinstance(item, list | tuple) else None
        if not card:
            raise bad_value(text("{value} is not a card"), item)
        return (card,)

    def _read_text(self, written: str, single_card: bool) -> Cards:
        """Return the cards in a text such as "A K", "10 hearts" or "Ace of Spades, 9"."""
        if "," in written:
            parts = written.strip("[]").split(",")
            return join_cards(self._read_text(part.strip(), single_card=True) for part in parts)
        if card := self._words.get(written):
            return (card,)
        words = _OF.sub("_of_", written).split()
        if card := self._read_rank_and_suit(words, d_is_suit=single_card):  # such as "10 hearts"
            return (card,)
        return join_cards(self._read_word(word) for word in words)

    def _read_word(self, word: str) -> Cards:
        """Return the cards in a word: one, several written without spaces, or none if it is a padding zero."""
        card = self._words.get(word) or self._parse_card(word)
        if card:
            # A lone D is a queen, but beside a rank it is diamonds, so the fast way must not know it.
            if len(self._words) < MAX_CACHED_WORDS and len(word) < MAX_CACHED_WORD_LENGTH and word not in "Dd":
                self._words[word] = card
            return (card,)
        if word in NOTHING or _PADDING.fullmatch(word):
            return ()
        plain = _normalised(word)
        for pattern in _UNSPACED_CARDS:
            parts = pattern.findall(plain)
            if "".join(parts) == plain:
                cards = [self._parse_card(part) for part in parts]
                if all(cards):
                    return tuple(card for card in cards if card)
        raise bad_value(text("{value} is not a card"), word)

    def _parse_card(self, word: str) -> Card | None:
        """Return the one card that a word such as "11", "KH" or "ace_of_spades" stands for, or None."""
        plain = _normalised(word)
        if re.fullmatch(r"[0-9]{1,2}(\.0*)?", plain):
            rank = self._parse_rank(plain.partition(".")[0])
            if rank == "10" and self._numbers == "values":
                return CARDS["X"]  # worth ten, but of unknown rank
            return CARDS[rank] if rank else None
        if card := SPELLINGS.get(word) or UNICODE_CARDS.get(plain):
            return card
        if plain in RANK_BY_WORD:
            return CARDS[RANK_BY_WORD[plain]]
        for pattern in _RANK_AND_SUIT:
            found = pattern.fullmatch(plain)
            if not found:
                continue
            if rank := self._parse_rank(found["rank"]):
                return CARDS[rank + SUIT_BY_WORD[found["suit"]]]
        return None

    def _parse_rank(self, word: str) -> str | None:
        word = word.lstrip("0")
        if self._numbers == "values" and word in ("12", "13"):
            raise bad_value(text("{value} is not a card value: if 11 to 13 are court cards, add --numbers ranks"), word)
        return RANK_BY_NUMBER[self._numbers].get(word) or RANK_BY_WORD.get(word)

    def _read_object(self, item: dict[Any, Any]) -> Card:
        members = {str(key).lower(): value for key, value in item.items() if type(value) in (str, int, Decimal)}
        rank = _first_member(members, RANK_KEYS)
        suit = _first_member(members, SUIT_KEYS)
        if card := self._parse_card(f"{rank} {suit}".strip()):
            return card
        raise bad_value(text("{value} is not a card: an object needs a `rank`, and may have a `suit`"), item)


def join_cards(parts: Iterable[Cards]) -> Cards:
    return tuple(chain.from_iterable(parts))


def _first_member(members: dict[str, Any], keys: Iterable[str]) -> Any:
    """Return the value of the first of the keys that is there, or an empty text."""
    for key in keys:
        if key in members:
            return members[key]
    return ""
