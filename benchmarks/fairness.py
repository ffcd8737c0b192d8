"""How often `--fairness` flags a fair game, and how many rounds it takes to flag a rigged one. All is seeded."""

import statistics
from itertools import product
from random import Random

from benchmarks.measure import report
from tests.support.shuffles import Casino, checks_after

FAIR_LOGS = {100: 2500, 1000: 250, 10_000: 25, 1_000_000: 1}  # by length: how many of each fair casino
FAIR = [Casino(decks, play, hides_holes=play == "wild") for decks, play in product((1, 8), ("good", "wild"))]
FAIR += [Casino(1, "counting", hides_holes=True), Casino(8, seats=5, hides_holes=True, suits=False)]
RIGGED = {
    "no aces": {"missing_rank": "A"},
    "no kings": {"missing_rank": "K"},
    "a fixed seed": {"fixed_seed": True},
    "a fixed seed, wild play": {"fixed_seed": True, "play": "wild"},
    "the dealer's bust card drawn again 1 time in 10": {"redraws": "dealer"},
    "the player's safe card drawn again 1 time in 10": {"redraws": "player"},
    "a hole card of 2 to 6 drawn again 1 time in 4": {"favours_high_holes": True},
}
LENGTHS = sorted({round(10 * 1.15**step) for step in range(79)})  # up to half a million
TRIES = 7


def rounds_to_catch(casino, seed, decks):
    logs = zip(LENGTHS, checks_after(casino.rounds(Random(seed)), LENGTHS, decks), strict=True)
    return next((length for length, checks in logs if any(check.suspicious for check in checks)), float("inf"))


def run():
    for length, logs in FAIR_LOGS.items():
        smallest = []
        for casino, seed in product(FAIR, range(logs)):
            # Every other log states its decks, which leaves a fair game less room.
            [checks] = checks_after(
                casino.rounds(Random(f"{casino} {length} {seed}")), [length], None if seed % 2 else casino.decks
            )
            smallest.append((min(check.found.p for check in checks), any(check.suspicious for check in checks)))
        flagged = sum(is_flagged for _, is_flagged in smallest)
        figures = f"{flagged} of {len(smallest):,}, {min(smallest)[0]:.1g}"
        report(f"fair logs of {length:,} rounds flagged, and the smallest p", figures, "under 1 in 10,000")
    for (name, rigging), decks in product(RIGGED.items(), (1, 8)):
        medians = [
            statistics.median(rounds_to_catch(Casino(decks, **rigging), seed, stated) for seed in range(TRIES))
            for stated in (decks, None)
        ]
        report(f"{name}, {decks} decks", f"{medians[0]:,} rounds; {medians[1]:,} with `decks` not stated")
