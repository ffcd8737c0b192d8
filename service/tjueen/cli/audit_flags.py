"""Help for somebody whose flags do not fit the log."""

import re
import shlex
from collections.abc import Iterator
from string import digits

from tjueen.readers.errors import NoSuchColumn
from tjueen.schemas.document import quoted
from tjueen.schemas.strict import nearest
from tjueen.wording.language import Translator, capitalised, sentence

MAX_LISTED = 60
CARDS = ("dealer", "hands")
# What logs tend to call each part, likeliest first. Only a suggestion is made of it.
GUESSES = {
    "dealer": ["(dealer|bank|house).*(final|cards|hand)", "final.*dealer", "dealer|bank|house"],
    "hands": ["player.*(final|cards|hand)", "final.*(hand|player|cards)", r"hands?\b", "cards", "player"],
    "bet": ["(initial|original|base).?(bet|wager)", r"(\b|_)(bet|wager)(\b|_)"],
    "actions": ["action|move|decision"],
    "stakes": [r"stakes|bets\b"],
    "net": [r"net\b|profit|reward|win\b|winnings|gain"],
    "returned": ["return|payout"],
    "outcome": ["outcome|result"],
}
NOT_CARDS = "total|value|sum|score|count|remaining|bust|name|id$|up$|upcard|up_card|initial"
NOT_THE_BOX = "side|insur"
ALTERNATIVES = ({"actions", "stakes"}, {"net", "returned", "outcome"})


def wrong_flags(say: Translator, missing: NoSuchColumn, file: str | None, given: dict[str, str]) -> Iterator[str]:
    there = missing.there[:MAX_LISTED]
    if missing.column:
        yield sentence(say("the log has nothing called {column}", column=quoted(missing.column)))
    else:
        yield sentence(say("name the log's cards with --dealer and --hands, and what was paid with --net"))
    yield capitalised(say("it has: {columns}", columns=", ".join(name[:80] for name in there) or say("no header")))
    flags = " ".join(f"--{flag} {shlex.quote(column[:200])}" for flag, column in _suggested(there, given).items())
    yield from (
        capitalised(say("try this, if the names are right:")),
        f"  tjueen audit {shlex.quote(file or '-')} {flags}",
    )


def _suggested(there: list[str], given: dict[str, str]) -> dict[str, str]:
    names = {name.casefold(): name for name in there}
    flags = {}
    for flag, column in given.items():
        likely = [name for name in names if flag not in CARDS or not re.search(NOT_CARDS, name)]
        parts = [part.strip().casefold() for part in (column.split(",") if flag in CARDS else [column])]
        meant = [names.get(part) or names.get(nearest(part, likely) or "") for part in parts]
        if all(meant):
            flags[flag] = ",".join(filter(None, meant))
    for flag, patterns in GUESSES.items():
        if flag in flags or any(flag in group and not group.isdisjoint(flags) for group in ALTERNATIVES):
            continue
        cards = flag in CARDS
        unlikely = NOT_CARDS if cards else NOT_THE_BOX
        free = [name for name in there if name not in flags.values() and not re.search(unlikely, name, re.I)]
        free = [name for name in free if flag != "hands" or "dealer" not in name.lower()]
        if found := next((name for one in patterns for name in free if re.search(one, name, re.I)), None):
            stem = found.rstrip(digits)  # of card1, card2 and card3
            flags[flag] = (
                ",".join(name for name in free if name.rstrip(digits) == stem) if cards and stem != found else found
            )
        elif cards:
            flags[flag] = "COLUMN"
    return {flag: flags[flag] for flag in (*GUESSES, "id") if flag in flags}
