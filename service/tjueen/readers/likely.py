"""Says what each column of a log is likely to hold, going by its name and its values. `guessing` tries them out."""

import re
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple, get_args

from tjueen.readers.actions import read_actions
from tjueen.readers.boxes import BoxReader
from tjueen.readers.cards import CardReader, Numbers
from tjueen.readers.cells import as_lists, is_empty
from tjueen.readers.errors import BadValue
from tjueen.readers.flags import Flags, Names
from tjueen.readers.results import read_outcomes, read_totals
from tjueen.schemas.seats import MAX_CARDS

Values = dict[str, list[Any]]  # a sample of each column

# Each pattern is matched against the whole words of a column's name, in English and Norwegian.
DEALER = r"\w*dealer\w*|\w+deal|bank|banker|banken|house|croupier|upcard|hole|(d|deal)(cards?|hand|total|sum)|d"
PLAYER = r"player\w*|spiller\w*|user|my|mine|p"
TOTAL = r"\w*(totals?|values?|scores?|sums?|points)|sumof\w+|val|poeng"
BET = r"\w*(bets?|wagers?|wagered|stakes?|staked)|innsats"
FINAL_BET = r"\w*stakes?|staked|bets|wagers|wagered|final|total"
PAYMENT = (
    r"net\w*|\w*(profit|payout|payoff|payment|reward|winning|earning|return|result|outcome|gain)s?|pay|paid|returned"
    r"|win|won|winner|winloss|loss|lost|delta|change|pnl|pl|verdict|gevinst|resultat|utfall|utbetal\w*"
)
BALANCE = r"\w*(balance|bankroll)|chips|money|cash|credits|wallet|stack|funds|saldo"
ACTION = r"\w*(action|move|decision|choice|play)s?|valg"
SEATS = r"players|seats|boxes|spots|positions|spillere"
PERSON = r"player|seat|name|box|spot|user|agent|strategy|spiller"
ROUND = r"\w*(round|game|deal|hand|episode)(id|no|num)?|id|runde"
EVENT = r"kind|type|event|phase|state|stage|status|done|terminal|terminated"
# A name with one of these words is about something other than what this round's main bet came to.
ASIDE = (
    r"side\w*|insur\w*|rate|pct|percent\w*|prob\w*|count|streak|expected|ev|avg|mean|ratio|odds|rules?|config|settings"
    r"|min|max|before|start\w*|prev\w*|reason|optimal|recommended|best|correct|legal|available|valid|remaining"
)
MAX_OPTIONS = 3  # columns that are tried for one flag

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")


def is_named(column: str, pattern: str) -> bool:
    """Return whether a word in the name matches, as `bet` does in "initialBet" and in "bet_1"."""
    return any(re.fullmatch(pattern, word.lower()) for word in _WORD.findall(column))


def named(values: Values, pattern: str) -> list[str]:
    """Return the columns about the player's main bet whose names match. Of a path, the last step has to."""
    about_player = (name for name in values if not is_named(name, f"{ASIDE}|{DEALER}"))
    return [name for name in about_player if is_named(name.rpartition(".")[2], pattern)]


def holds(values: list[Any], read: Callable[[Any], object]) -> bool:
    """Return whether there are values, and `read` takes most of them."""
    filled = [value for value in values if not is_empty(value)]
    return 2 * len(_read_all(filled, read)) > len(filled)


def _read_all(values: list[Any], read: Callable[[Any], Any]) -> list[Any]:
    results = []
    for value in values:
        try:
            results.append(read(value))
        except BadValue:
            continue
    return results


def amounts_in(values: list[Any]) -> list[Any]:
    return _read_all(values, BoxReader(Flags()).read_amount)


def outcome_columns(values: Values) -> list[str]:
    def read(value: Any) -> object:
        return read_outcomes(value, sum(map(len, as_lists(value))))

    varied = (name for name in values if len(set(map(str, values[name]))) > 1 and not is_named(name, ASIDE))
    return [name for name in varied if holds(values[name], read) and not is_named(name, DEALER)]


def action_columns(values: Values) -> list[str]:
    def read(value: Any) -> object:
        return read_actions([item for items in as_lists(value) for item in items], (MAX_CARDS, MAX_CARDS))

    by_name = named(values, ACTION)
    others = [name for name in named(values, r"\w+") if len(set(map(str, values[name]))) > 2]
    return [name for name in dict.fromkeys(by_name + others) if holds(values[name], read)][:MAX_OPTIONS]


class _Side(NamedTuple):
    """A way to read the dealer's hand or the player's."""

    cards: Names
    total: str | None
    length: float  # how many cards it shows in a round


def card_flags(flags: Flags, record: Values, seat: Values) -> list[Flags]:
    """Return the flags with each likely way to name the cards and totals. Those that show most come first."""
    found: list[tuple[float, Flags]] = []
    has_court_numbers = any(map(_has_court_numbers, (*record.values(), *seat.values())))
    for numbers in get_args(Numbers) if has_court_numbers and flags.numbers == "values" else [flags.numbers]:
        by_name = [name for name in record if is_named(name, DEALER)]
        dealers = _sides({name: record[name] for name in by_name}, numbers, least=1)
        players = _sides({name: seat[name] for name in seat if name not in by_name or flags.seats}, numbers, least=2)
        for dealer, player in product(dealers, players):
            shown = dealer.length + player.length + 0.1 * (bool(dealer.total) + bool(player.total))
            sides = flags._replace(dealer=dealer.cards, dealer_total=dealer.total, hands=player.cards)
            found.append((shown, sides._replace(total=player.total, numbers=numbers)))
    return [flags for _, flags in sorted(found, key=lambda one: -one[0])]


def _has_court_numbers(values: list[Any]) -> bool:
    """Return whether the column is cards throughout only if 12 and 13 are queens and kings."""
    as_values, as_ranks = (len(_read_all(values, CardReader(numbers).read_hands)) for numbers in get_args(Numbers))
    return as_ranks > max(as_values, 0.9 * len(values))


def _sides(values: Values, numbers: Numbers, least: int) -> Iterator[_Side]:
    """Yield the likely columns for one side's cards and total. Its cards must be at least `least` in a round."""
    reader, others = CardReader(numbers), f"{ASIDE}|{BET}|{PAYMENT}|{BALANCE}|id|no|num|number|shoe|deck"
    values = {name: sample for name, sample in values.items() if not is_named(name.rpartition(".")[2], others)}
    lengths = {}
    for name, sample in values.items():
        hands = _read_all(sample, reader.read_hands)
        is_total = is_named(name.rpartition(".")[2], TOTAL) and all(sum(map(len, one)) < 2 for one in hands)
        if 2 * len(hands) > len(sample) and not is_total:
            filled = sum(not is_empty(value) for value in sample)
            lengths[name] = sum(len(cards) for one in hands for cards in one) / len(sample), filled
    options = {columns: sum(lengths[name][0] for name in columns) for columns in _joined(list(lengths))}
    most_filled = {columns: max(lengths[name][1] for name in columns) for columns in options}
    size = len(next(iter(values.values()), ()))
    enough = (one for one in options if options[one] * size > (least - 0.5) * most_filled[one] > 0)
    longest = sorted(enough, key=lambda columns: -options[columns])[: MAX_OPTIONS + 1]
    totals = [name for name in values if _is_total(name, values[name])][:MAX_OPTIONS]
    for cards, total in product([*longest, ()], [*totals, None]):
        if (cards or total) and total not in cards:
            yield _Side(cards, total, options.get(cards, 0))


def _joined(columns: list[str]) -> Iterator[Names]:
    """Yield each column alone, then each numbered series such as "card1" and "card2", and then all that name cards."""
    yield from ((name,) for name in columns)
    for stem in dict.fromkeys(re.sub("[0-9]+", "#", name) for name in columns):
        yield tuple(name for name in columns if re.sub("[0-9]+", "#", name) == stem)
    parts = tuple(name for name in columns if is_named(name, r"\w*card|up|hole|down|hits?|draws?|drawn|dealt"))
    if parts:
        yield parts


def _is_total(name: str, values: list[Any]) -> bool:
    points = [total.points for totals in _read_all(values, read_totals) for total in totals]
    if not holds(values, read_totals) or not points or max(points) > 36:
        return False
    is_side = is_named(name, f"{TOTAL}|{DEALER}|{PLAYER}|hand")
    return is_side and 2 * sum(one > 11 for one in points) > len(points)
