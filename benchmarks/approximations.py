"""How far the values that are not exact lie from plain recursion, on the small shoes where they err most."""

from random import Random

import tjueen
from benchmarks.measure import report
from tests.support.recursion import Recursion, advise_request

SHOES = 12
PACK = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "K", "K", "K", "K"] * 4
NO_PEEK = {"dealer_peeks": "never", "max_hands": 2}
BUSTED_PLUS_ONE = NO_PEEK | {"dealer_blackjack_takes": "busted_plus_one"}
ORIGINAL_BET = NO_PEEK | {"dealer_blackjack_takes": "original_bet", "blackjack_after_split": True}


def split_error(rules, upcard, pair, unseen, *, perfect):
    """Return how far the advised value of a split lies from the recursion's, in bets."""
    advice = tjueen.advise(advise_request(rules, upcard, [{"cards": [pair, pair]}], unseen))
    advised = next(one.ev for one in advice.actions if one.action == "split")
    exact = Recursion(rules, upcard, after_peek=True, perfect=perfect).play_values([pair, pair], unseen)["split"]
    return abs(exact - advised)


def run():
    rng = Random(1)

    def measure(name, rules, *, upcards, pairs, perfect=False):
        errors = [
            split_error(rules, rng.choice(upcards), rng.choice(pairs), rng.sample(PACK, 20), perfect=perfect)
            for _ in range(SHOES)
        ]
        report(f"{name}: mean and worst, in bets", f"{sum(errors) / SHOES:.4f}, {max(errors):.4f}")

    measure("split_strategy", {"max_hands": 2}, upcards="69K", pairs="789", perfect=True)
    measure("shared_loss, busted_plus_one", BUSTED_PLUS_ONE, upcards="AK", pairs="789")
    measure("shared_loss, original_bet", ORIGINAL_BET, upcards="AK", pairs="A")
