"""Reads how a hand ended, as a log writes it: its total, and a word for its outcome."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from tjueen.audits.log import bad_value
from tjueen.audits.readers.cells import ForEach, as_items, as_words, comparable
from tjueen.engine.remembered.unknown_cards import ANY_MORE, UNKNOWN
from tjueen.engine.table.cards import Cards, count, low_total
from tjueen.schemas.seats import MAX_TOTAL
from tjueen.wording.language import text


class Total(NamedTuple):
    points: int
    blackjack: bool = False


class Outcome(NamedTuple):
    sign: int  # of the player's net
    surrendered: bool = False


MAX_OUTCOME_LENGTH = 100  # characters that are looked at, so that a huge cell costs little
WIN = Outcome(1)
PUSH = Outcome(0)
LOSS = Outcome(-1)
OUTCOMES = (
    dict.fromkeys(("win", "won", "w", "player", "blackjack"), WIN)
    | dict.fromkeys(("push", "tie", "draw", "t", "p"), PUSH)
    | dict.fromkeys(("lose", "loss", "lost", "l", "dealer", "bust"), LOSS)
    | {"surrender": Outcome(-1, surrendered=True)}
)
_WHO_AND_WHAT = re.compile("(player|dealer)(win|lose|bust)")
_DROP_SEPARATORS = str.maketrans("", "", " _-")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,2})(?:\.0*)?")


def read_totals(value: Any) -> list[Total]:
    """Return the total of each hand in a cell. A zero is padding, and is skipped."""
    totals = []
    for word in map(str, as_words(value)):
        if word.lower() in ("bj", "blackjack"):
            totals.append(Total(21, blackjack=True))
        elif number := _WHOLE_NUMBER.fullmatch(word):
            totals.append(Total(int(number[1])))
        else:
            template = text("{value} is not a total: write a whole number up to {most}, or 19|17 for split hands")
            raise bad_value(template, word, most=MAX_TOTAL)
    return [total for total in totals if total.points]


def up_to_total(cards: Cards, total: Total) -> Cards:
    """Return the cards, with `ANY_MORE` added if the log has only the first one or two, and the total is higher.

    A log that has a drawn card is taken to have them all, so there the total is a claim that can be wrong.
    """
    counted, _ = count(cards)
    is_complete = cards and counted == total.points and UNKNOWN not in cards
    if is_complete or len(cards) > 2 or low_total(cards) >= total.points or ANY_MORE in cards:
        return cards
    return (*cards, ANY_MORE)


def read_outcomes(value: Any, hands: int, own_words: Mapping[str, str]) -> list[Outcome]:
    """Return one outcome for the whole box, or one for each of its hands.

    `own_words` translates the log's words into those of `OUTCOMES`.
    """

    def parse(word: Any) -> Outcome | None:
        written = str(word)[:MAX_OUTCOME_LENGTH]
        if own_words:
            written = own_words.get(comparable(written), written)
        return _parse_outcome(written)

    # "player win" is one outcome, and "win lose" is two. So with several hands, one word for each is tried first.
    of_whole_cell = None if isinstance(value, list) else parse(value)
    if of_whole_cell and hands == 1:
        return [of_whole_cell]
    items = value if type(value) is ForEach else as_items(value)
    outcomes = [outcome for outcome in map(parse, items) if outcome]
    if len(outcomes) == len(items) and len(items) in (1, hands):
        return outcomes
    if of_whole_cell:
        return [of_whole_cell]
    template = text("{value} is not an outcome: say what it means, as in --outcome-words Gast=win,Kasino=lose")
    raise bad_value(template, value)


def sign_of(outcomes: list[Outcome]) -> int | None:
    """Return the sign of a box's net, or None if one hand won and another lost."""
    signs = {outcome.sign for outcome in outcomes}
    if WIN.sign in signs and LOSS.sign in signs:
        return None
    return sum(signs)  # a push adds nothing to the one other sign


@lru_cache(maxsize=256)
def _parse_outcome(written: str) -> Outcome | None:
    plain = written.strip().lower().translate(_DROP_SEPARATORS)
    if found := _WHO_AND_WHAT.match(plain):
        who, what = found.groups()
        if who == "player":
            return WIN if what == "win" else LOSS
        return LOSS if what == "win" else WIN
    return OUTCOMES.get(plain)
