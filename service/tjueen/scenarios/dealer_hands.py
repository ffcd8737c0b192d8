"""Finds cards for each total that a dealer can have: hard and soft, and with up to four aces."""

from collections.abc import Iterator
from itertools import product

from tjueen.engine.table.cards import cards_of, count
from tjueen.scenarios.scenario import Scenario
from tjueen.scenarios.topics import Topic

NOT_ACES = "23456789K"
LOW_TOTAL = 14  # every dealer draws on this, and a king busts it


def dealer_totals() -> Iterator[Scenario]:
    """Yield a scenario for each total, with the aces first and with the aces last.

    The player has 12, and the next cards bust the dealer. So a wrong draw or a wrong stand changes the net.
    """
    hands: dict[tuple[int, bool, int, str], list[str]] = {}
    for size, aces in product(range(4), range(5)):
        for others in map("".join, product(NOT_ACES, repeat=size)):
            orders = {"first": "A" * aces + others, "last": others + "A" * aces} if aces and size else {}
            for order, ranks in (orders or {"": others + "A" * aces}).items():
                total, soft = _count(ranks)
                if len(ranks) >= 2 and total <= 26 and (total, len(ranks)) != (21, 2):
                    hands.setdefault((total, soft, aces, order), []).append(ranks)
    for (total, soft, aces, order), ways in sorted(hands.items()):
        name = f"dealer-{'soft' if soft else 'hard'}-{total}"
        name += f"-{aces}-{'ace' if aces == 1 else 'aces'}-{order}".removesuffix("-") if aces else ""
        topic = Topic.DEALER_SOFT_17 if soft and total == 17 else Topic.DEALER_DRAWS
        then = str(LOW_TOTAL + 10 - total) if soft and total > LOW_TOTAL else ""
        yield Scenario(topic, name, "J 2", " ".join(min(ways, key=_highest_on_the_way)), then)


def _count(ranks: str) -> tuple[int, bool]:
    return count(cards_of(" ".join(ranks)))


def _highest_on_the_way(ranks: str) -> int:
    """Return the highest total before the last card. The lower it is, the more dealers get as far as that card."""
    return max([LOW_TOTAL, *(_count(ranks[:held])[0] for held in range(2, len(ranks)))])
