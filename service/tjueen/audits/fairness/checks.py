"""Counts what the cards of a log were, and what a fair shoe would have given in their place."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tjueen.audits.fairness.copies import Copies
from tjueen.audits.fairness.repeats import Repeats
from tjueen.audits.fairness.shares import SUSPICIOUS_BELOW, Comparison, Share, compare
from tjueen.audits.log import LoggedRound, UnreadableRecord
from tjueen.engine.record.round import Player, RecordedCards
from tjueen.engine.remembered.unknown_cards import UNKNOWN, count_unknown
from tjueen.engine.table.cards import ACE, TEN, Cards, count, shoe_by_value
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import STANDARD

VALUES = range(ACE, TEN + 1)
# The values whose share is tested. Rigging may favour all the low cards alike, which shows far sooner in their sum.
LOW_CARDS = (2, 3, 4, 5, 6)
TESTED_VALUES = [*((value,) for value in VALUES), LOW_CARDS]
ENDLESS = 1000  # decks. Some games draw each card from a full pack, which is fair too.
# How far below and above the expected share a fair game may be, as a part of it. With one deck, a cut card moves
# each share by up to 1%. A card counter draws when it is safest, and so also decides which hole cards get shown.
ALLOWANCES = {
    "dealt_cards": (0.03, 0.03),
    "upcards": (0.03, 0.03),
    "hole_cards": (0.06, 0.06),
    "dealer_blackjacks": (0.06, 0.06),
    "player_busts": (0.15, 0.01),
    "dealer_busts": (0.01, 0.02),
}
MIN_REPEATED = 0.01  # of the runs. A few repeats are likelier a part that was logged twice.


class Check(NamedTuple):
    """The result of one check. For a check of values, `values` are those that are furthest from the pack."""

    code: str
    found: Comparison
    suspicious: bool
    values: tuple[int, ...] = ()


class _Shoes(NamedTuple):
    """The smallest and the largest shoe that a round may have been dealt from."""

    pack: str
    decks: tuple[int, int]

    def chances(self, gone: Cards) -> list[list[float]]:
        """Return, for each of the two, the chance of each value once these cards are gone."""
        chances = []
        for decks in self.decks:
            left = [0, *map(shoe_by_value(self.pack, decks).__getitem__, VALUES)]
            for card in gone:
                if left[card.value]:
                    left[card.value] -= 1
            size = sum(left) or 1
            chances.append([copies / size for copies in left])
        return chances


@lru_cache(maxsize=16)
def _possible_shoes(stated: StatedRules, own: StatedRules | None) -> _Shoes:
    """Return shoes of any size, unless `decks` is stated by name. A preset's number is seldom meant as a claim."""
    own = own or StatedRules()
    decks = dict(stated.override + own.override).get("decks")
    return _Shoes(own.in_force(stated.in_force()).pack, (decks, decks) if decks else (1, ENDLESS))


class Fairness:
    """Takes a log's records one by one, in the order played, and then gives its `checks`."""

    def __init__(self, stated: StatedRules) -> None:
        self._stated = stated
        # By pack, how many cards had each value. An unknown one has the value 0.
        self._dealt, self._upcards = defaultdict[str, Counter[int]](Counter), defaultdict[str, Counter[int]](Counter)
        self._holes, self._peeked_holes = ({value: Share() for value in VALUES} for _ in range(2))
        self._dealer_blackjacks, self._player_busts, self._dealer_busts = Share(), Share(), Share()
        self._repeats, self._copies = Repeats(), Copies()
        self._last_upcard = UNKNOWN

    def add(self, logged: LoggedRound | UnreadableRecord) -> None:
        if isinstance(logged, UnreadableRecord):
            self._dealt[STANDARD.pack][0] += 2
            self._upcards[STANDARD.pack][0] += 1
            return
        shoes, dealer = _possible_shoes(self._stated, logged.rules), logged.dealer.cards
        dealt: Cards = ()
        players: Cards = ()
        for player in logged.players:
            dealt += _dealt_cards(player)
            for hand in player.hands:
                _add_draws(self._player_busts, hand, dealer[:1] + players, shoes)
                players += hand.cards
        upcard = dealer[0] if dealer else UNKNOWN
        self._dealt[shoes.pack].update(card.value for card in dealt)
        self._upcards[shoes.pack][upcard.value] += 1
        if upcard.value:
            self._copies.add(upcard)
        self._add_hole_card(dealer, dealt, players, shoes)
        _add_draws(self._dealer_busts, logged.dealer, players, shoes)
        self._repeats.add(players if upcard is self._last_upcard else players + dealer)
        self._last_upcard = upcard

    def _add_hole_card(self, dealer: Cards, dealt: Cards, players: Cards, shoes: _Shoes) -> None:
        # Under an ace or a ten, a blackjack is shown when other hole cards are not, and it stops the players' draws.
        may_be_peeked = not dealer or dealer[0].value in (0, ACE, TEN)
        if len(dealer) < 2 or not dealer[1].value:
            self._dealer_blackjacks.unknown += may_be_peeked
            return
        small, large = shoes.chances(dealer[:1] + (dealt if may_be_peeked else players))
        for value, share in (self._peeked_holes if may_be_peeked else self._holes).items():
            share.add(value == dealer[1].value, small[value], large[value])
        if needed := {ACE: TEN, TEN: ACE}.get(dealer[0].value):
            self._dealer_blackjacks.add(dealer[1].value == needed, small[needed], large[needed])

    def checks(self) -> list[Check]:
        copies, holes, repeats = self._copies.average, self._holes, self._repeats
        if not self._dealer_blackjacks.unknown:
            holes = {value: holes[value] + self._peeked_holes[value] for value in VALUES}
        p = repeats.by_chance if repeats.repeated else 1.0
        repeated = Comparison(repeats.repeated, repeats.runs, repeats.by_chance, p, math.inf)
        return [
            _check_values("dealt_cards", _against_packs(self._dealt), 1),
            _check_values("upcards", _against_packs(self._upcards), copies),
            _check_values("hole_cards", holes.values(), copies),
            _check_share("dealer_blackjacks", self._dealer_blackjacks, copies),
            _check_share("player_busts", self._player_busts, 1),
            _check_share("dealer_busts", self._dealer_busts, copies),
            Check("repeats", repeated, p < SUSPICIOUS_BELOW and repeats.repeated >= MIN_REPEATED * repeats.runs),
        ]


def _add_draws(busts: Share, holder: RecordedCards, gone: Cards, shoes: _Shoes) -> None:
    """Count each card that a hand drew on a hard 12 to 16. `gone` are other cards that were known by then."""
    cards = holder.cards
    if not cards or count_unknown(cards):
        busts.unknown += holder.has_claim
        return
    for held in range(2, len(cards)):
        total, soft = count(cards[:held])
        if 12 <= total <= 16 and not soft:
            small, large = (sum(chances[22 - total :]) for chances in shoes.chances(gone + cards[:held]))
            busts.add(total + cards[held].value > 21, small, large)


def _against_packs(seen_by_pack: dict[str, Counter[int]]) -> list[Share]:
    shares = [Share() for _ in VALUES]
    for pack, seen in seen_by_pack.items():
        known, (chances, _) = seen.total() - seen[0], _Shoes(pack, (1, 1)).chances(())
        for index, value in enumerate(VALUES):
            shares[index] += Share(seen[value], known, known * chances[value], known * chances[value], seen[0])
    return shares


def _dealt_cards(player: Player) -> Cards:
    """Return the player's first two cards, or cards of the same values. Any that the log lacks are unknown."""
    first, *later = player.hands
    cards = first.cards[:1] + later[0].cards[:1] if later else first.cards[:2]
    return (*cards, UNKNOWN, UNKNOWN)[:2]


def _check_share(code: str, share: Share, copies: float) -> Check:
    found = compare(share, ALLOWANCES[code], copies=copies)
    return Check(code, found, found.p < SUSPICIOUS_BELOW)


def _check_values(code: str, shares: Iterable[Share], copies: float) -> Check:
    by_value = dict(zip(VALUES, shares, strict=True))
    tested = [Share.of_any([by_value[value] for value in values]) for values in TESTED_VALUES]
    found = [compare(share, ALLOWANCES[code], copies=copies, tests=len(tested)) for share in tested]
    oddest = min(found, key=lambda one: (one.p, -abs(one.seen - one.expected) / math.sqrt(one.expected or 1)))
    with_worst_miss = oddest._replace(could_miss=max(one.could_miss for one in found))
    return Check(code, with_worst_miss, oddest.p < SUSPICIOUS_BELOW, TESTED_VALUES[found.index(oddest)])
