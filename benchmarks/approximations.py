"""How far the values that are not exact lie from plain recursion, on the small shoes where they err most."""

from random import Random

import tjueen
from benchmarks.measure import report
from tests.support.recursion import Recursion, request

SHOES = 12
UNPEEKED = {"dealer_peeks": "never", "max_hands": 2}


def _error(rules, upcard, pair, unseen, *, perfect):
    advice = tjueen.advise(request(rules, upcard, [{"cards": [pair, pair]}], unseen))
    ours = next(one.ev for one in advice.actions if one.action == "split")
    return Recursion(rules, upcard, after_peek=True, perfect=perfect).values([pair, pair], unseen)["split"] - ours


def run():
    rng = Random(1)
    pack = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "K", "K", "K", "K"] * 4
    for name, rules, upcards, pairs, perfect in (
        ("split_strategy", {"max_hands": 2}, "69K", "789", True),
        ("shared_loss, busted_plus_one", UNPEEKED | {"dealer_blackjack_takes": "busted_plus_one"}, "AK", "789", False),
        (
            "shared_loss, original_bet",
            UNPEEKED | {"dealer_blackjack_takes": "original_bet", "blackjack_after_split": True},
            "AK",
            "A",
            False,
        ),
    ):
        errors = [
            abs(_error(rules, rng.choice(upcards), rng.choice(pairs), rng.sample(pack, 20), perfect=perfect))
            for _ in range(SHOES)
        ]
        report(f"{name}: mean and worst, in bets", f"{sum(errors) / SHOES:.4f}, {max(errors):.4f}")
