"""Helps when the flags of `tjueen audit` do not fit the log: lists its columns, and suggests a command to try."""

import re
import shlex
from collections.abc import Iterator
from string import digits

from tjueen.readers.errors import NoSuchColumn
from tjueen.schemas.document import quoted
from tjueen.schemas.strict import nearest
from tjueen.wording.language import Translator, capitalised, sentence

MAX_LISTED = 60
CARD_FLAGS = ("dealer", "hands")
# What logs tend to call each flag's column, likeliest first. A match is only suggested, and never used unasked.
COLUMN_PATTERNS = {
    "dealer": ["(dealer|bank|house).*(final|cards|hand)", "final.*dealer", "dealer|bank|house"],
    "hands": ["player.*(final|cards|hand)", "final.*(hand|player|cards)", r"hands?\b", "cards", "player"],
    "bet": ["(initial|original|base).?(bet|wager)", r"(\b|_)(bet|wager)(\b|_)"],
    "actions": ["action|move|decision"],
    "stakes": [r"stakes|bets\b"],
    "net": [r"net\b|profit|reward|win\b|winnings|gain"],
    "returned": ["return|payout"],
    "outcome": ["outcome|result"],
}
# A column whose name matches these is unlikely to hold a hand's cards, or to be about the main bet.
NOT_CARDS = "total|value|sum|score|count|remaining|bust|name|id$|up$|upcard|up_card|initial"
NOT_MAIN_BET = "side|insur"
EXCLUSIVE_FLAGS = ({"actions", "stakes"}, {"net", "returned", "outcome"})


def explain_columns(say: Translator, missing: NoSuchColumn, file: str | None, given: dict[str, str]) -> Iterator[str]:
    """Yield lines that say what is missing, which columns the log has, and which command to try."""
    columns = missing.available[:MAX_LISTED]
    if missing.column:
        yield sentence(say("the log has nothing called {column}", column=quoted(missing.column)))
    else:
        yield sentence(say("name the log's cards with --dealer and --hands, and what was paid with --net"))
    yield capitalised(
        say("its columns: {columns}", columns=", ".join(name[:80] for name in columns) or say("no header"))
    )
    suggested = _suggest_flags(columns, given)
    flags = " ".join(f"--{flag} {shlex.quote(column[:200])}" for flag, column in suggested.items())
    yield capitalised(say("try this, if the names are right:"))
    yield f"  tjueen audit {shlex.quote(file or '-')} {flags}"


def _suggest_flags(columns: list[str], given: dict[str, str]) -> dict[str, str]:
    """Return a column for each flag: the given ones with their spelling corrected, and guesses for the rest."""
    flags = {}
    for flag, written in given.items():
        if corrected := _correct_spelling(flag, written, columns):
            flags[flag] = corrected
    for flag in COLUMN_PATTERNS:
        excluded = any(flag in group and not group.isdisjoint(flags) for group in EXCLUSIVE_FLAGS)
        if flag in flags or excluded:
            continue
        if guess := _guess_column(flag, [name for name in columns if name not in flags.values()]):
            flags[flag] = guess
        elif flag in CARD_FLAGS:
            flags[flag] = "COLUMN"  # the command needs this flag, so the user has to fill it in
    return {flag: flags[flag] for flag in (*COLUMN_PATTERNS, "id") if flag in flags}


def _correct_spelling(flag: str, written: str, columns: list[str]) -> str | None:
    """Return a flag's value as the log spells it, or None if some name in it is not close to any column."""
    spellings = {name.casefold(): name for name in columns}
    likely = [name for name in spellings if flag not in CARD_FLAGS or not re.search(NOT_CARDS, name)]
    parts = written.split(",") if flag in CARD_FLAGS else [written]
    corrected = []
    for part in parts:
        name = part.strip().casefold()
        column = spellings.get(name) or spellings.get(nearest(name, likely) or "")
        if not column:
            return None
        corrected.append(column)
    return ",".join(corrected)


def _guess_column(flag: str, columns: list[str]) -> str | None:
    """Return the column whose name best fits a flag, or None. For cards, "card1" brings "card2" and so on with it."""
    unlikely = NOT_CARDS if flag in CARD_FLAGS else NOT_MAIN_BET
    likely = [name for name in columns if not re.search(unlikely, name, re.I)]
    if flag == "hands":
        likely = [name for name in likely if "dealer" not in name.lower()]
    matches = (name for pattern in COLUMN_PATTERNS[flag] for name in likely if re.search(pattern, name, re.I))
    best = next(matches, None)
    if best and flag in CARD_FLAGS and best[-1] in digits:
        return ",".join(name for name in likely if name.rstrip(digits) == best.rstrip(digits))
    return best
