"""Counts what the cards of a log were, and what a fair shoe would have given in their place."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from tjueen.engine.record.round import Player
from tjueen.engine.rulings.audit.log import LoggedRound, UnreadableRecord
from tjueen.engine.rulings.fairness.repeats import Repeats
from tjueen.engine.rulings.fairness.shares import SUSPICIOUS_BELOW, Comparison, Share, compare
from tjueen.engine.table.cards import ACE, TEN, UNKNOWN, Cards, count, count_unknown
from tjueen.engine.table.pack import shoe_by_value
from tjueen.engine.table.presets import StatedRules

VALUES = range(ACE, TEN + 1)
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
    """The result of one check. For a check of values, `value` is the one that is furthest from the pack."""

    code: str
    found: Comparison
    suspicious: bool
    value: int | None = None


class Fairness:
    """Takes a log's records one by one, in the order played, and then gives its `checks`.

    Unless `decks` is stated by name, the shoe may be of any size. A preset's number is seldom meant as a claim.
    """

    def __init__(self, stated: StatedRules) -> None:
        self._pack, decks = stated.in_force().pack, dict(stated.override).get("decks")
        self._shoes = [shoe_by_value(self._pack, size) for size in ((decks, decks) if decks else (1, ENDLESS))]
        self._dealt, self._upcards = [0] * (TEN + 1), [0] * (TEN + 1)  # by value, with 0 for unknown
        self._holes, self._peeked_holes = ({value: Share() for value in VALUES} for _ in range(2))
        self._dealer_blackjacks, self._hidden_peeked_holes = Share(), 0
        self._player_busts, self._dealer_busts, self._repeats = Share(), Share(), Repeats()
        # A log with a row for each seat repeats the dealer's hand. So neighbours with the same one count as copies.
        self._last_dealer: Cards = ()
        self._rounds = self._copies = self._squared_copies = 0

    def add(self, logged: LoggedRound | UnreadableRecord) -> None:
        if isinstance(logged, UnreadableRecord):
            self._dealt[0] += 2
            self._upcards[0] += 1
            return
        dealer = logged.dealer.cards
        is_copy = all(one is other for one, other in zip(dealer, self._last_dealer, strict=False))
        self._copies = self._copies + 1 if is_copy else 1
        self._last_dealer, self._rounds = dealer, self._rounds + 1
        self._squared_copies += 2 * self._copies - 1

        dealt: Cards = ()
        players: Cards = ()
        for player in logged.players:
            dealt += _dealt_cards(player)
            for hand in player.hands:
                self._add_draws(self._player_busts, hand.cards, dealer[:1] + players)
                players += hand.cards
        for card in dealt:
            self._dealt[card.value] += 1
        self._upcards[dealer[0].value if dealer else 0] += 1
        self._add_hole_card(dealer, dealt, players)
        self._add_draws(self._dealer_busts, dealer, players)
        self._repeats.add(players if is_copy else players + dealer)

    def _chances(self, gone: Cards) -> list[list[float]]:
        """Return, for the smallest and the largest shoe, the chance of each value once these cards are gone."""
        chances = []
        for shoe in self._shoes:
            left = [0, *(shoe[value] for value in VALUES)]
            for card in gone:
                if left[card.value]:
                    left[card.value] -= 1
            size = sum(left) or 1
            chances.append([copies / size for copies in left])
        return chances

    def _add_draws(self, busts: Share, cards: Cards, gone: Cards) -> None:
        """Count each card that a hand drew on a hard 12 to 16. `gone` are other cards that were known by then."""
        for held in range(2, len(cards)) if not count_unknown(cards) else ():
            total, soft = count(cards[:held])
            if 12 <= total <= 16 and not soft:
                small, large = (sum(chances[22 - total :]) for chances in self._chances(gone + cards[:held]))
                busts.add(total + cards[held].value > 21, small, large)

    def _add_hole_card(self, dealer: Cards, dealt: Cards, players: Cards) -> None:
        # Under an ace or a ten, a blackjack is shown when other hole cards are not, and it stops the players' draws.
        may_be_peeked = not dealer or dealer[0].value in (0, ACE, TEN)
        if len(dealer) < 2 or not dealer[1].value:
            self._hidden_peeked_holes += may_be_peeked
            return
        small, large = self._chances(dealer[:1] + (dealt if may_be_peeked else players))
        for value, share in (self._peeked_holes if may_be_peeked else self._holes).items():
            share.add(value == dealer[1].value, small[value], large[value])
        if needed := {ACE: TEN, TEN: ACE}.get(dealer[0].value):
            self._dealer_blackjacks.add(dealer[1].value == needed, small[needed], large[needed])

    def checks(self) -> list[Check]:
        copies = self._squared_copies / self._rounds if self._rounds else 1
        holes = self._holes
        if not self._hidden_peeked_holes:
            holes = {value: holes[value] + self._peeked_holes[value] for value in VALUES}
        repeats = self._repeats
        repeated = Comparison(
            repeats.repeated, repeats.runs, repeats.by_chance, repeats.by_chance if repeats.repeated else 1.0, math.inf
        )
        return [
            _check_values("dealt_cards", self._against_pack(self._dealt), 1, self._dealt[0]),
            _check_values("upcards", self._against_pack(self._upcards), copies, self._upcards[0]),
            _check_values("hole_cards", holes.values(), copies, 0),
            _check_share("dealer_blackjacks", self._dealer_blackjacks, copies, self._hidden_peeked_holes),
            _check_share("player_busts", self._player_busts, 1, 0),
            _check_share("dealer_busts", self._dealer_busts, copies, 0),
            Check("repeats", repeated, repeated.p < SUSPICIOUS_BELOW and repeated.seen >= MIN_REPEATED * repeats.runs),
        ]

    def _against_pack(self, seen: list[int]) -> list[Share]:
        known, (chances, _) = sum(seen[1:]), self._chances(())
        return [Share(seen[value], known, known * chances[value], known * chances[value]) for value in VALUES]


def _dealt_cards(player: Player) -> Cards:
    """Return the player's first two cards, or cards of the same values. Any that the log lacks are unknown."""
    first, *later = player.hands
    cards = first.cards[:1] + later[0].cards[:1] if later else first.cards[:2]
    return (*cards, UNKNOWN, UNKNOWN)[:2]


def _check_share(code: str, share: Share, copies: float, unknown: int) -> Check:
    found = compare(share, ALLOWANCES[code], copies=copies, unknown=unknown)
    return Check(code, found, found.p < SUSPICIOUS_BELOW)


def _check_values(code: str, shares: Iterable[Share], copies: float, unknown: int) -> Check:
    found = [compare(share, ALLOWANCES[code], copies=copies, unknown=unknown, tests=len(VALUES)) for share in shares]
    oddest = min(found, key=lambda one: (one.p, -abs(one.seen - one.expected) / math.sqrt(one.expected or 1)))
    with_worst_miss = oddest._replace(could_miss=max(one.could_miss for one in found))
    return Check(code, with_worst_miss, oddest.p < SUSPICIOUS_BELOW, VALUES[found.index(oddest)])
