"""The lines of the bonuses and side bets, and what they usually pay. `wagers` decides which lines some cards make.

The order matters: of two lines with equal odds, the one listed first is paid.
"""

from typing import Any, NoReturn, TypeVar

T = TypeVar("T")


class FrozenDict(dict[str, T]):
    """A dict that can be hashed and cannot be changed, since rules are shared between requests and used as keys."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("the rules in force cannot be changed: copy them with dict()")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


SPANISH_BONUSES = FrozenDict(
    five_card_21="3:2",
    six_card_21="2:1",
    seven_card_21="3:1",
    any_678="3:2",
    suited_678="2:1",
    spades_678="3:1",
    any_777="3:2",
    suited_777="2:1",
    spades_777="3:1",
)
BONUSES = ("suited_blackjack", *SPANISH_BONUSES)

STANDARD_PAY_TABLES = {
    "perfect_pairs": FrozenDict(same_suit="25:1", same_colour="12:1", any_pair="6:1"),
    "twenty_one_plus_three": FrozenDict(
        suited_trips="100:1", straight_flush="40:1", trips="30:1", straight="10:1", flush="5:1"
    ),
    "lucky_ladies": FrozenDict(
        queens_and_blackjack="1000:1", queens_of_hearts="125:1", matched_20="19:1", suited_20="9:1", any_20="4:1"
    ),
    "royal_match": FrozenDict(royal="25:1", suited="5:2"),
    "lucky_lucky": FrozenDict(
        suited_777="200:1",
        suited_678="100:1",
        any_777="50:1",
        any_678="30:1",
        suited_21="15:1",
        any_21="3:1",
        any_20="2:1",
        any_19="2:1",
    ),
    "buster": FrozenDict(
        eight_cards="250:1", seven_cards="50:1", six_cards="12:1", five_cards="4:1", four_cards="2:1", three_cards="2:1"
    ),
}

# Every line that a side bet's pay table may have. Lucky Ladies has more than its standard ones, for single-deck games.
SIDE_BET_LINES = {name: tuple(pay_table) for name, pay_table in STANDARD_PAY_TABLES.items()} | {
    "lucky_ladies": (
        "queens_and_blackjack",
        "any_queens_and_blackjack",
        "queens_of_hearts",
        "any_queens",
        "matched_20",
        "paired_20",
        "suited_20",
        "any_20",
    )
}
