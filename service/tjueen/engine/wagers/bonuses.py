"""Which bonus a 21 earns. `main_bet` pays it."""

from collections.abc import Iterator, Mapping

from tjueen.engine.table.cards import Cards, common_suit, is_six_seven_eight, is_three_sevens
from tjueen.engine.table.pay_tables import BONUSES
from tjueen.engine.wagers.payout import best_paying

SUITED_BONUSES = frozenset({"suited_blackjack", "suited_678", "spades_678", "suited_777", "spades_777"})
MAX_SUITED_CARDS = 3  # no longer hand can earn a bonus by its suits
# The fewest cards that each of these takes.
LONG_21 = {"five_card_21": 5, "six_card_21": 6, "seven_card_21": 7}


def best_bonus(cards: Cards, paid: Mapping[str, str], *, split: bool) -> str | None:
    """Return the best-paying bonus that the cards earn, of those that are `paid`, or None.

    The cards must be an undoubled 21. A card without a suit earns no suited bonus.
    """
    return best_paying(set(_bonuses_made(cards, split)), paid, BONUSES)


def _bonuses_made(cards: Cards, split: bool) -> Iterator[str]:
    """Yield every bonus that describes this 21, whether or not the table pays it."""
    suit = common_suit(cards)
    if len(cards) == 2 and suit and not split:
        yield "suited_blackjack"
    for name, least in LONG_21.items():
        if len(cards) >= least:
            yield name
    for digits, is_made in (("678", is_six_seven_eight(cards)), ("777", is_three_sevens(cards))):
        if is_made:
            yield f"any_{digits}"
        if is_made and suit:
            yield f"suited_{digits}"
        if is_made and suit == "S":
            yield f"spades_{digits}"
