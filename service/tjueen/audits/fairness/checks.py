"""Counts what the cards of a log were, and what a fair shoe would have given in their place."""

import math
from collections import Counter, defaultdict, deque
from functools import lru_cache
from typing import NamedTuple

from tjueen.audits.fairness.repeats import Repeats
from tjueen.audits.fairness.shares import SUSPICIOUS_BELOW, Allowance, Comparison, Share, compare
from tjueen.audits.log import LoggedRound, UnreadableRecord
from tjueen.engine.record.round import Player, RecordedCards
from tjueen.engine.remembered.unknown_cards import UNKNOWN, count_unknown
from tjueen.engine.table.cards import ACE, TEN, Card, Cards, count, shoe_by_value
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import STANDARD

VALUES = range(ACE, TEN + 1)
# The values whose share is tested. Rigging may favour all the low cards alike, which shows far sooner in their sum.
LOW_CARDS = (2, 3, 4, 5, 6)
TESTED_VALUES = [*((value,) for value in VALUES), LOW_CARDS]
ENDLESS = 1000  # decks. Some games draw each card from a full pack, which is fair too.
# With one deck, a cut card moves each share by up to 1%. A card counter draws when it is safest, and so also decides
# which hole cards get shown.
ALLOWANCES = {
    "dealt_cards": Allowance(below=0.03, above=0.03),
    "upcards": Allowance(below=0.03, above=0.03),
    "hole_cards": Allowance(below=0.06, above=0.06),
    "dealer_blackjacks": Allowance(below=0.06, above=0.06),
    "player_busts": Allowance(below=0.15, above=0.01),
    "dealer_busts": Allowance(below=0.01, above=0.02),
}
MIN_REPEATED = 0.01  # of the runs. A few repeats are likelier a part that was logged twice.
MAX_COPIES = 7  # of each dealer's hand: the seats of a table
NEAR = 28  # rows. The seats of one round are within so many, even where a few tables share a log.
MARGIN = 1.5  # the estimate of copies is rough, and too low a one would make a fair game look suspicious


class CheckResult(NamedTuple):
    """The result of one check. For a check of values, `values` are those that are furthest from the pack."""

    code: str
    found: Comparison
    suspicious: bool
    values: tuple[int, ...] = ()


class _Shoes(NamedTuple):
    """The smallest and the largest shoe that a round may have been dealt from."""

    pack: str
    fewest_decks: int
    most_decks: int

    def chances(self, gone: Cards) -> tuple[list[float], list[float]]:
        """Return, for each of the two, the chance of each value once these cards are gone."""
        return _chances(self.pack, self.fewest_decks, gone), _chances(self.pack, self.most_decks, gone)


def _chances(pack: str, decks: int, gone: Cards = ()) -> list[float]:
    """Return the chance of each value, with the value as its index, once these cards are gone from the shoe."""
    shoe = shoe_by_value(pack, decks)
    left = [0] + [shoe[value] for value in VALUES]
    for card in gone:
        if left[card.value]:
            left[card.value] -= 1
    size = sum(left) or 1
    return [copies / size for copies in left]


@lru_cache(maxsize=16)
def _possible_shoes(stated: StatedRules, own: StatedRules | None) -> _Shoes:
    """Return the shoes that a round may come from, by the log's `stated` rules and the round's `own`.

    They have any size, unless `decks` is stated by name. A preset's number is seldom meant as a claim.
    """
    own = own or StatedRules()
    pack = own.in_force(stated.in_force()).pack
    decks = dict(stated.override + own.override).get("decks")
    return _Shoes(pack, fewest_decks=decks or 1, most_decks=decks or ENDLESS)


class _Copies:
    """Estimates on how many rows a log repeats each dealer's hand, as it does if each seat has a row of its own.

    It compares how often an upcard comes again in the next rows with how often it does a little later, by chance.
    """

    def __init__(self) -> None:
        self._near: deque[Card] = deque(maxlen=NEAR)
        self._further: deque[Card] = deque(maxlen=NEAR)
        self._rows = 0
        self._beyond_chance = 0

    def add(self, upcard: Card) -> None:
        self._rows += 1
        self._beyond_chance += self._near.count(upcard) - self._further.count(upcard)
        if len(self._near) == NEAR:
            self._further.append(self._near[0])
        self._near.append(upcard)

    @property
    def average(self) -> float:
        """On how many rows each dealer's hand is written, from 1 to `MAX_COPIES`."""
        # Each pair of copies is counted once, at its later row, so it is doubled.
        others = 2 * MARGIN * self._beyond_chance / (self._rows or 1)
        return min(max(1 + others, 1), MAX_COPIES)


class ShuffleCounts:
    """Takes a log's records one by one, in the order played, and then gives its `checks`."""

    def __init__(self, stated: StatedRules) -> None:
        self._stated = stated
        # By pack, how many cards had each value.
        self._dealt: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._upcards: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._holes = {value: Share() for value in VALUES}
        self._peeked_holes = {value: Share() for value in VALUES}
        self._dealer_blackjacks = Share()
        self._player_busts = Share()
        self._dealer_busts = Share()
        self._repeats = Repeats()
        self._copies = _Copies()
        self._last_upcard = UNKNOWN

    def add(self, logged: LoggedRound | UnreadableRecord) -> None:
        """Count a round's cards for every check. An unreadable record counts as a deal of unknown cards."""
        if isinstance(logged, UnreadableRecord):
            self._dealt[STANDARD.pack][UNKNOWN.value] += 2
            self._upcards[STANDARD.pack][UNKNOWN.value] += 1
            return
        shoes = _possible_shoes(self._stated, logged.rules)
        dealer = logged.dealer.cards
        dealt: Cards = ()  # the players' first two cards
        held: Cards = ()  # and all their cards
        for player in logged.players:
            dealt += _dealt_cards(player)
            for hand in player.hands:
                _add_draws(self._player_busts, hand, dealer[:1] + held, shoes)
                held += hand.cards
        upcard = dealer[0] if dealer else UNKNOWN
        self._dealt[shoes.pack].update(card.value for card in dealt)
        self._upcards[shoes.pack][upcard.value] += 1
        if upcard.value:
            self._copies.add(upcard)
        self._add_hole_card(dealer, dealt, held, shoes)
        _add_draws(self._dealer_busts, logged.dealer, held, shoes)
        may_be_same_round = upcard is self._last_upcard  # another seat's row, whose dealer is counted already
        self._repeats.add(held if may_be_same_round else held + dealer)
        self._last_upcard = upcard

    def _add_hole_card(self, dealer: Cards, dealt: Cards, held: Cards, shoes: _Shoes) -> None:
        """Count the value of the dealer's second card, and whether it made a blackjack.

        `dealt` are the players' first two cards, and `held` are all their cards.
        """
        upcard, hole, *_ = (*dealer, UNKNOWN, UNKNOWN)
        # Under an ace or a ten, a blackjack is shown when other hole cards are not, and it stops the players' draws.
        may_be_peeked = upcard.value in (UNKNOWN.value, ACE, TEN)
        if not hole.value:
            if may_be_peeked:
                self._dealer_blackjacks.unknown += 1
            return
        gone = dealt if may_be_peeked else held
        shares = self._peeked_holes if may_be_peeked else self._holes
        small_shoe, large_shoe = shoes.chances((upcard, *gone))
        for value, share in shares.items():
            share.add(hole.value == value, small_shoe[value], large_shoe[value])
        if upcard.value in (ACE, TEN):
            needed = TEN if upcard.value == ACE else ACE
            self._dealer_blackjacks.add(hole.value == needed, small_shoe[needed], large_shoe[needed])

    def checks(self) -> list[CheckResult]:
        copies = self._copies.average
        holes = self._holes
        if not self._dealer_blackjacks.unknown:  # so the peeked hole cards are all there, and not just the blackjacks
            holes = {value: holes[value] + self._peeked_holes[value] for value in VALUES}
        return [
            _check_values("dealt_cards", _against_packs(self._dealt), copies=1),
            _check_values("upcards", _against_packs(self._upcards), copies),
            _check_values("hole_cards", holes, copies),
            _check_share("dealer_blackjacks", self._dealer_blackjacks, copies),
            _check_share("player_busts", self._player_busts, copies=1),
            _check_share("dealer_busts", self._dealer_busts, copies),
            _check_repeats(self._repeats),
        ]


def _add_draws(busts: Share, holder: RecordedCards, gone: Cards, shoes: _Shoes) -> None:
    """Count each card that a hand drew on a hard 12 to 16. `gone` are other cards that were known by then."""
    cards = holder.cards
    if not cards or count_unknown(cards):
        if holder.has_claim:
            busts.unknown += 1
        return
    for held in range(2, len(cards)):
        total, soft = count(cards[:held])
        if 12 <= total <= 16 and not soft:
            busts_on = 22 - total  # or any higher value
            small_shoe, large_shoe = shoes.chances(gone + cards[:held])
            busts.add(cards[held].value >= busts_on, sum(small_shoe[busts_on:]), sum(large_shoe[busts_on:]))


def _against_packs(seen_by_pack: dict[str, Counter[int]]) -> dict[int, Share]:
    """Return how often each value was seen, beside its share of the pack."""
    shares = {value: Share() for value in VALUES}
    for pack, seen in seen_by_pack.items():
        unknown = seen[UNKNOWN.value]
        known = seen.total() - unknown
        chances = _chances(pack, decks=1)
        for value in VALUES:
            expected = known * chances[value]
            shares[value] += Share(
                seen[value], known, expected_small=expected, expected_large=expected, unknown=unknown
            )
    return shares


def _dealt_cards(player: Player) -> Cards:
    """Return the player's first two cards, or cards of the same values. Any that the log lacks are unknown."""
    hands = player.hands
    cards = hands[0].cards if len(hands) == 1 else hands[0].cards[:1] + hands[1].cards[:1]
    return (*cards, UNKNOWN, UNKNOWN)[:2]


def _check_share(code: str, share: Share, copies: float) -> CheckResult:
    found = compare(share, ALLOWANCES[code], copies=copies)
    return CheckResult(code, found, found.p < SUSPICIOUS_BELOW)


def _check_values(code: str, shares: dict[int, Share], copies: float) -> CheckResult:
    """Compare the share of each value, and of the low cards together, and return the oddest."""
    found = {}
    for values in TESTED_VALUES:
        share = Share.of_any([shares[value] for value in values])
        found[values] = compare(share, ALLOWANCES[code], copies=copies, tests=len(TESTED_VALUES))
    oddest = min(found, key=lambda values: (found[values].p, -found[values].deviations))
    worst_miss = max(one.could_miss for one in found.values())
    comparison = found[oddest]._replace(could_miss=worst_miss)
    return CheckResult(code, comparison, comparison.p < SUSPICIOUS_BELOW, oddest)


def _check_repeats(repeats: Repeats) -> CheckResult:
    """Return whether runs of rounds come again too often to be chance, or a part that was logged twice."""
    p = repeats.by_chance if repeats.repeated else 1.0  # the chance of any repeat is at most their expected number
    found = Comparison(repeats.repeated, repeats.runs, repeats.by_chance, p, could_miss=math.inf)
    return CheckResult("repeats", found, p < SUSPICIOUS_BELOW and repeats.repeated >= MIN_REPEATED * repeats.runs)
