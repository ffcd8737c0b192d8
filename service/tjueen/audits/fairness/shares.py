"""Compares how often something happened with how often it does in a fair game."""

import math
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import NamedTuple

SUSPICIOUS_BELOW = 1e-5  # for each of seven checks, so that a fair game fails any of them in under 1 log of 10,000
CAUGHT = 0.95  # a bias counts as one that could be missed, unless a log of the same length shows it this often
SIDES = 2  # a count can be too high or too low


def binomial_tail(least: int, trials: int, chance: float) -> float:
    """Return the chance of `least` successes or more.

    >>> round(binomial_tail(8, 10, 0.5), 4)
    0.0547
    """
    if least <= 0:
        return 1.0
    if least > trials or chance <= 0:
        return 0.0
    if chance >= 1:
        return 1.0
    if least < trials * chance:  # the sum below needs terms that fall
        return 1 - binomial_tail(trials - least + 1, trials, 1 - chance)
    log_ways = math.lgamma(trials + 1) - math.lgamma(least + 1) - math.lgamma(trials - least + 1)
    term = math.exp(log_ways + least * math.log(chance) + (trials - least) * math.log1p(-chance))
    total = 0.0
    for successes in range(least, trials + 1):
        total += term
        term *= (trials - successes) / (successes + 1) * chance / (1 - chance)
        if term <= total * 1e-15:
            break
    return total


@dataclass(slots=True)
class Share:
    """How often one thing happened in some trials, and how often it should with the smallest and the largest shoe."""

    seen: int = 0
    trials: int = 0
    expected_small: float = 0.0
    expected_large: float = 0.0
    unknown: int = 0  # further trials, which the log leaves out and which may have gone either way

    def add(self, happened: bool, chance_small: float, chance_large: float) -> None:
        if happened:
            self.seen += 1
        self.trials += 1
        self.expected_small += chance_small
        self.expected_large += chance_large

    @staticmethod
    def of_any(shares: "list[Share]") -> "Share":
        """Return how often one of several things happened, which were counted in the same trials."""
        return replace(sum(shares, Share()), trials=shares[0].trials, unknown=shares[0].unknown)

    def __add__(self, other: "Share") -> "Share":
        return Share(
            self.seen + other.seen,
            self.trials + other.trials,
            self.expected_small + other.expected_small,
            self.expected_large + other.expected_large,
            self.unknown + other.unknown,
        )


class Comparison(NamedTuple):
    """What a log shows, beside what a fair game would."""

    seen: int
    trials: int
    expected: float
    p: float  # a fair game gives a count this odd with at most this chance
    could_miss: float  # the largest bias that a log of this length may not show, as a part of `expected`
    unknown: int = 0

    @property
    def deviations(self) -> float:
        """About how many standard deviations the count is from the expected."""
        return abs(self.seen - self.expected) / math.sqrt(self.expected or 1)


class Allowance(NamedTuple):
    """How far from the expected share a fair game may be, as a part of it."""

    below: float
    above: float


def compare(share: Share, allowance: Allowance, *, copies: float = 1, tests: int = 1) -> Comparison:
    """Return how likely a fair game is to give a count this odd, and how large a bias could go unnoticed.

    `copies` is on how many rows the log repeats each trial, as it does a dealer's hand if each seat has a row.
    `tests` is how many shares the caller compares to pick the oddest, which makes an odd one that much likelier.
    """
    if not share.trials:
        return Comparison(seen=0, trials=0, expected=0.0, p=1.0, could_miss=math.inf)
    least, most = sorted((share.expected_small, share.expected_large))
    expected = min(max(share.seen, least), most)  # with the shoe that fits best
    distinct_trials = math.ceil((share.trials + share.unknown) / copies)

    # Each doubt is settled in the game's favour: the shoe's size, the allowance, the unknown trials and the rounding.
    lowest_chance = least / share.trials * (1 - allowance.below)
    highest_chance = most / share.trials * (1 + allowance.above)
    hits = math.floor(share.seen / copies)
    misses = math.floor((share.trials - share.seen) / copies)
    p_so_many = binomial_tail(hits, distinct_trials, highest_chance)
    p_so_few = binomial_tail(misses, distinct_trials, 1 - lowest_chance)
    p = min(1.0, SIDES * tests * min(p_so_many, p_so_few))

    could_miss = math.inf
    if expected:
        chance = expected / share.trials
        unknown_part = share.unknown / (share.trials + share.unknown)
        hidden_by_noise = (_noise(chance, distinct_trials, tests) + unknown_part) / chance
        hidden_by_shoe_size = (most - least) / most
        could_miss = max(allowance.below, allowance.above) + hidden_by_shoe_size + hidden_by_noise
    return Comparison(share.seen, share.trials, expected, p, could_miss, share.unknown)


def _noise(chance: float, trials: int, tests: int) -> float:
    """Return the smallest shift in `chance` that so many trials would flag as suspicious, `CAUGHT` of the time."""
    normal = NormalDist()
    deviations = normal.inv_cdf(1 - SUSPICIOUS_BELOW / (SIDES * tests)) + normal.inv_cdf(CAUGHT)
    return deviations * math.sqrt(chance * (1 - chance) / trials)
