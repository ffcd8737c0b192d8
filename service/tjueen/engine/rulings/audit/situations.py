"""Counts the rounds of a log by their situation: all that any rule can look at, and nothing else.

To the rules, K-8 against 10-9 is the same as 9-4-5 against 9-Q. A million rounds have only some thousands of
situations. So each is checked once for a set of rules, and yet every count is exact.
"""

import pickle
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, lru_cache
from operator import attrgetter
from typing import IO, NamedTuple

from tjueen.engine.play.legality import why_not_split
from tjueen.engine.record.impossible import check_copies
from tjueen.engine.record.round import Dealer, Hand, Player, Round
from tjueen.engine.rulings.audit.log import Columns, LoggedRound
from tjueen.engine.table.cards import ACE, ANY_MORE, STAND_INS, TEN, UNKNOWN, count
from tjueen.engine.table.declaration import Group
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import RULES, Rules

MAX_EXAMPLES = 3
MAX_IN_MEMORY = 15_000  # hands, in the situations that have not been written to the file

_SPLITS_BY_RANK = Rules(split_on="rank")
_SHOWS_ALL = Columns()
_get_value = attrgetter("value")


@dataclass(slots=True)
class Situation:
    """Rounds that come out alike under any rules. What is owed for each is in proportion to its first bet."""

    key: Hashable
    rules_that_matter: frozenset[str]
    examples: list[LoggedRound] = field(default_factory=list)  # the first few
    count: int = 0
    bets: Decimal = ZERO  # the sum of the first bets


class Situations:
    """The situations of a log. `rules` are those that are stated, and `file` holds what does not fit in memory."""

    def __init__(self, rules: Rules, file: IO[bytes]) -> None:
        self._rules, self._file = rules, file
        self._by_key: dict[Hashable, Situation] = {}
        self._hands = self._batches_written = 0

    def add(self, logged: LoggedRound) -> None:
        key = situation_of(logged, self._rules)
        if (situation := self._by_key.get(key)) is None:
            if self._hands > MAX_IN_MEMORY:
                pickle.dump(list(self._by_key.values()), self._file)
                self._by_key, self._hands, self._batches_written = {}, 0, self._batches_written + 1
            situation = self._by_key[key] = Situation(key, rules_that_matter(logged, self._rules))
            self._hands += sum(len(player.hands) for player in logged.players)
        if situation.count < MAX_EXAMPLES:
            situation.examples.append(logged)
        situation.count += 1
        situation.bets += logged.players[0].bet or ZERO

    def __iter__(self) -> Iterator[Situation]:
        """Yield the situations in the order that they first came. One may come again in each batch from the file."""
        self._file.seek(0)
        for _ in range(self._batches_written):
            yield from pickle.load(self._file)
        yield from self._by_key.values()


class _Step(NamedTuple):
    """A hand as it was at one point in its drawing."""

    held: int
    total: int
    soft: bool


@lru_cache(maxsize=20_000)
def _steps(values: tuple[int, ...]) -> tuple[_Step, ...]:
    """Return the hand at its second card, and at each later one."""
    cards = tuple(STAND_INS[UNKNOWN][value] for value in values)
    return tuple(_Step(held, *count(cards[:held])) for held in range(min(2, len(cards)), len(cards) + 1))


@lru_cache(maxsize=20_000)
def _possible_ends(values: tuple[int, ...], stops_on: int, lowest: int) -> tuple[tuple[int, int, bool], ...]:
    """Return the points at which some rule could end a hand: its last card, five or more cards, or `stops_on`.

    To the rules, two to four cards are alike, but for a blackjack. So are totals up to `lowest`, and those from 23.
    """
    ends = (one for one in _steps(values) if one.held == len(values) or one.held >= 5 or one.total >= stops_on)
    return tuple(
        (
            held if held >= 5 or (held, total) == (2, 21) else 3,
            min(max(total, lowest), 23),
            soft and stops_on <= total <= 17,
        )
        for held, total, soft in ends
    )


def situation_of(logged: LoggedRound, rules: Rules) -> Hashable:
    """Return a key that two rounds share only if they come out alike under `rules`, and under any house rule."""
    if _is_unusual(logged, rules):
        return repr((logged.dealer, logged.players, logged.shoe, logged.rules, logged.columns))
    dealer, players, columns = logged.dealer, logged.players, logged.columns
    values = tuple(map(_get_value, dealer.cards))
    dealer_key: Hashable
    if _is_remembered(dealer, values) or len(values) < 2:
        dealer_key = values, ANY_MORE in dealer.cards, dealer.total, dealer.blackjack, dealer.no_blackjack
        lowest_total = 0
    else:
        ends = _possible_ends(values, 15, 0)
        has_blackjack = ends[0] == (2, 21, False)
        dealer_key = ends, values[0] == ACE, has_blackjack and (values[0] == TEN, dealer.no_blackjack)
        lowest_total = min(ends[-1][1], 15)
    # The dealer stops on 15 at the earliest, so lower totals all lose alike, unless this one stopped lower.
    boxes = tuple(_box_key(player, lowest_total - 1, columns or _SHOWS_ALL, rules) for player in players)
    has_exact_bets = len(players) > 1 or (columns and columns.balance_changes)
    return dealer_key, boxes, columns, has_exact_bets and tuple(player.bet for player in players)


def _is_unusual(logged: LoggedRound, rules: Rules) -> bool:
    """Return whether the very cards of the round can matter, so that it is a situation of its own."""
    cards = logged.dealer.cards
    for player in logged.players:
        if player.side_bets or player.dealt or player.dead or player.bankroll is not None:
            return True
        for hand in player.hands:
            cards += hand.cards
    if logged.shoe or logged.rules:
        return True
    if len(cards) <= rules.decks and rules.pack == "standard":
        return False
    # A shoe that is out of some value also limits what the unknown cards can have been.
    may_run_out = rules.decks < 3 and UNKNOWN in cards
    return may_run_out or bool(check_copies(Round(rules, logged.dealer, logged.players), ()))


def _is_remembered(holder: Dealer | Hand, values: tuple[int, ...]) -> bool:
    """Return whether the record has an unknown card, or claims anything that its cards do not make."""
    if not values or 0 in values or holder.blackjack:
        return True
    return holder.total is not None and holder.total != _steps(values)[-1].total


def _box_key(player: Player, lowest: int, columns: Columns, rules: Rules) -> Hashable:
    hands = player.hands
    may_be_rounded = bool(player.insurance or player.insured or not columns.shows_insurance)
    keys: list[Hashable] = []
    for hand in hands:
        cards = hand.cards
        values = tuple(map(_get_value, cards))
        choices = (
            hand.doubled,
            hand.surrendered,
            hand.stood,
            hand.double_amount,
            hand.cards_at_double,
            hand.cards_at_stand,
        )
        if _is_remembered(hand, values) or len(values) < 2:
            keys.append((cards, hand.total, hand.blackjack, choices))
            may_be_rounded = True
            continue
        steps = _steps(values)
        ends = _possible_ends(values, 21, lowest)
        is_split_ace = len(hands) > 1 and values[0] == ACE
        may_have_doubled = hand.doubled or (len(values) > 2 and not columns.shows_doubles)
        if may_have_doubled or is_split_ace or hand.cards_at_stand or player.even_money:
            keys.append((steps, values[-1] == ACE))
        has_21 = ends[0][1] == 21 or (len(ends) > 1 and any(total == 21 for _, total, _ in ends))
        if has_21:  # a bonus can look at the first two or three cards
            keys.append(_bonus_key(hand))
        keys.append((ends, len(values) == 2, choices))
        if has_21 or len(values) >= 5 or hand.surrendered or hand.double_amount or not columns.shows_surrenders:
            may_be_rounded = True
    if len(hands) > 1 and hands[0].cards:
        first = hands[0].cards[0]
        keys.append((first.value == ACE, first.value == TEN))
        keys += [why_not_split((first, hand.cards[0]), 1, _SPLITS_BY_RANK) for hand in hands[1:] if hand.cards]
    offers = player.insurance, player.insured, player.even_money, player.paid_outcome
    return tuple(keys), offers, _money_key(player, may_be_rounded or bool(rules.min_bet or rules.max_bet), rules)


def _bonus_key(hand: Hand) -> Hashable:
    """Return what a bonus can see of a hand: whether it starts with 6-7-8 or 7-7-7, and whether in one suit."""
    values = sorted(card.value for card in hand.cards[:3])
    is_run = values in ([6, 7, 8], [7, 7, 7])
    if not is_run and _steps(tuple(map(_get_value, hand.cards[:2])))[0].total != 21:
        return None
    suits = [card.suit for card in hand.cards[: 3 if is_run else 2]]
    return is_run and tuple(values), len(set(suits) - {""}) > 1 or ("" in suits, "S" in suits, any(suits))


def _money_key(player: Player, may_be_rounded: bool, rules: Rules) -> Hashable:
    """Return the bet and the payment. Where every stake can only win or lose at 1:1, their ratio is enough."""
    bet, paid = player.bet, player.paid_net if player.paid_returned is None else player.paid_returned
    is_plain = player.paid_net is None or player.paid_returned is None
    # Whole amounts that the table's chip divides are also whole in any chip that an audit tries.
    if may_be_rounded or not (is_plain and bet) or bet % 1 or bet % rules.chip or (paid and paid % 1):
        return bet, player.paid_net, player.paid_returned
    return player.paid_returned is None, paid and paid / bet


@cache
def _in_group(group: Group) -> frozenset[str]:
    return frozenset(name for name, rule in RULES.items() if rule.group is group)


def rules_that_matter(logged: LoggedRound, rules: Rules) -> frozenset[str]:
    """Return the rules that can change how a round comes out. Leaving some out only saves trying them."""
    hands = [hand for player in logged.players for hand in player.hands]
    holders: list[Dealer | Hand] = [logged.dealer, *hands]
    values = [tuple(map(_get_value, holder.cards)) for holder in holders]
    if _is_unusual(logged, rules) or any(map(_is_remembered, holders[1:], values[1:])):
        return _without(frozenset())
    columns, upcard = logged.columns or _SHOWS_ALL, values[0][:1]
    is_known = not _is_remembered(logged.dealer, values[0]) and len(values[0]) > 1
    dealer = _steps(values[0]) if is_known else ()
    steps = [step for one in values[1:] for step in _steps(one)]
    has_blackjack = dealer[0].total == 21 if is_known else upcard in ((), (0,), (ACE,), (TEN,))
    has_21 = any(step.total == 21 for step in steps)
    may_double = any(hand.doubled or (len(hand.cards) > 2 and not columns.shows_doubles) for hand in hands)
    may_surrender = not columns.shows_surrenders or any(hand.surrendered for hand in hands)
    took_offer = any(player.insurance or player.insured or player.even_money for player in logged.players)
    needs = {
        _in_group(Group.DOUBLING): may_double,
        _in_group(Group.SPLITTING): len(hands) > len(logged.players),
        _in_group(Group.OFFERS): may_surrender or took_offer or not columns.shows_insurance,
        ("dealer_peeks", "dealer_blackjack_takes", "blackjack_tie"): has_blackjack,
        ("blackjack_beats_21",): has_blackjack or has_21,
        ("bonuses", "player_21_wins", "hit_on_21"): has_21,
        ("blackjack_pays",): any(step.held == 2 and step.total == 21 for step in steps),
        ("charlie_cards", "charlie_pays", "dealer_charlie"): not is_known or max(map(len, values)) >= 5,
        ("dealer_hits_soft_17",): not is_known or any(step.soft and step.total <= 17 for step in dealer),
        ("dealer_22",): not is_known or any(step.total == 22 for step in dealer),
        ("both_bust",): any(step.total > 21 for step in steps),
        ("decks",): False,  # more of them change nothing where the cards fit in the shoe
    }
    return _without(frozenset(name for names, is_needed in needs.items() if not is_needed for name in names))


@cache  # so that situations share one set
def _without(names: frozenset[str]) -> frozenset[str]:
    return frozenset(RULES.keys() - names)
