"""Reads a log's actions, for what the cards alone do not show: doubles, surrenders and insurance."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tjueen.audits.log import BadValue, bad_value
from tjueen.audits.readers.cells import ForEach, as_items, as_lists, is_empty
from tjueen.schemas.seats import MAX_CARDS
from tjueen.wording.language import text

WORDS = {
    "H": ("h", "hit"),
    "S": ("s", "stand", "stay", "stick"),
    "D": ("d", "double", "doubledown"),
    "P": ("p", "sp", "split"),
    "R": ("r", "su", "surrender"),
    "I": ("i", "insurance", "insure"),
    "N": ("n", "none", "noinsurance"),
}
LETTERS = {word: letter for letter, words in WORDS.items() for word in words}
MAX_CACHED_LENGTH = 200
UNKNOWN_SIZE = MAX_CARDS  # stands for the number of cards in a hand, where the log does not show it
_DROP_SEPARATORS = str.maketrans("", "", " _-")
# One action in a word such as "HHS". SP is a split at the start, and later a stand and a resplit.
_RUN_TOGETHER = re.compile("^sp|(?<=^[in])sp|su|[hsdprin]")


class Choices(NamedTuple):
    """What the player chose to do with one hand."""

    cards_at_double: int | None = None
    surrendered: bool = False
    cards_at_stand: int | None = None  # set only if the hand hit after standing
    drew_nothing: bool = False  # set only if the cards do not show it: it stood or surrendered at once


class BoxChoices(NamedTuple):
    by_hand: tuple[Choices, ...]
    insured: bool


def read_actions(value: Any, hand_sizes: tuple[int, ...]) -> BoxChoices:
    """Return each hand's choices, and whether the box took insurance.

    `value` is one list of actions for the whole box, or a list for each hand. `hand_sizes` are the hands' card counts,
    with `UNKNOWN_SIZE` for one that is not known.
    """
    if type(value) is str and len(value) < MAX_CACHED_LENGTH:
        return _read_cached(value, hand_sizes)
    return _read(value, hand_sizes)


def _read(value: Any, hand_sizes: tuple[int, ...]) -> BoxChoices:
    """Do the work of `read_actions`: turn the actions into the letters of `WORDS`, and give each hand its own."""
    if type(value) is ForEach and len(value) == len(hand_sizes):  # each hand has a row or an object of its own
        value = [as_items(one) for one in value]
    lists = ["".join(map(_as_letters, items)) for items in as_lists(value)]
    all_letters = "".join(lists)
    # Splits and insurance belong to the box. The other actions are the plays of a hand.
    plays = [re.sub("[^HSDR]", "", letters) for letters in lists]
    while len(plays) > len(hand_sizes) and not plays[-1]:  # empty lists at the end are padding
        plays.pop()
    if len(plays) <= 1:
        plays = _divide_among_hands("".join(plays), hand_sizes)
    if len(plays) != len(hand_sizes):
        raise BadValue(
            text("the number of lists of actions is {lists}, but the number of hands is {hands}"),
            lists=len(plays),
            hands=len(hand_sizes),
        )
    if len(hand_sizes) == 1 and "P" in all_letters:
        raise BadValue(text("the actions have a split, but the cards are one hand: separate split hands with |"))
    by_hand = tuple(map(_choices_of, plays, hand_sizes))
    return BoxChoices(by_hand, insured="I" in all_letters)


def _choices_of(plays: str, size: int) -> Choices:
    """Return the choices in one hand's plays, such as "HHD", where the hand ended with `size` cards.

    A log may leave out hits, since the cards show them, but it cannot have more hits than cards drawn.
    """
    if plays.count("H") > max(size - 2, 0):
        raise BadValue(text("the actions have more hits than the hand has cards for"))

    def cards_before(play: str) -> int | None:
        """Return how many cards the hand held when it first made this play, or None if it never did."""
        before, found, _ = plays.partition(play)
        return 2 + before.count("H") if found else None

    _, _, after_standing = plays.partition("S")
    return Choices(
        cards_at_double=cards_before("D"),
        surrendered="R" in plays,
        cards_at_stand=cards_before("S") if "H" in after_standing else None,
        drew_nothing=size == UNKNOWN_SIZE and plays in ("S", "R"),
    )


_read_cached = lru_cache(maxsize=4096)(_read)


def _as_letters(item: Any) -> str:
    """Return the letters of the actions in one item of a list: "HD" for "hit double down"."""
    written = "" if is_empty(item) else str(item).strip().lower()
    as_one_word = written.translate(_DROP_SEPARATORS) if len(written) > 4 else written  # "s p" is two actions
    if as_one_word in LETTERS:
        return LETTERS[as_one_word]
    words = written.replace("double down", "double").replace("no insurance", "none").split()
    return "".join(map(_letters_in_word, words))


def _letters_in_word(word: str) -> str:
    """Return the letter of one action, as in "stand", or those of several that are run together, as in "hhs"."""
    plain = word.translate(_DROP_SEPARATORS)
    parts = [plain] if plain in LETTERS else _RUN_TOGETHER.findall(plain)
    if not parts or "".join(parts) != plain:
        template = text(
            "{value} is not an action: write H, S, D, P, R, I or N, or their words. "
            "A game of only hit and stand needs no --actions"
        )
        raise bad_value(template, word)
    return "".join(LETTERS[part] for part in parts)


def _divide_among_hands(plays: str, hand_sizes: Sequence[int]) -> list[str]:
    """Divide a box's plays among its hands, going by how many cards each hand drew.

    >>> _divide_among_hands("HSHD", [3, 4])
    ['HS', 'HD']
    """
    by_hand = []
    for size in hand_sizes[:-1]:
        cards_drawn = max(size - 2, 0)
        leading_hits = len(plays) - len(plays.lstrip("H"))
        end = min(leading_hits, cards_drawn)
        if end < cards_drawn and plays.startswith("D", end):
            end += 1
        if plays.startswith(("S", "R"), end):
            end += 1
        by_hand.append(plays[:end])
        plays = plays[end:]
    return [*by_hand, plays]
