"""What a settlement takes on trust, and what else the unknown cards could have been worth.

A remembered hand is paid only for what its record proves. This finds where it may have been a blackjack, a Charlie or
a bonus, so that the answer can say so.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from tjueen.engine.play.counted import Box, CountedHand, DealerHand, ExaminedRound
from tjueen.engine.play.stand_ins import DrawnBy, WantedHand, find_stand_ins
from tjueen.engine.record.faults import Path
from tjueen.engine.record.round import RecordedCards
from tjueen.engine.table.cards import ACE, CARDS, SUITS, TEN, UNKNOWN, VALUES, Cards, count_unknown
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.bonuses import LONG_21, best_bonus
from tjueen.engine.wagers.main_bet import pay, pay_hands

_RANK_OF_VALUE = {value: rank for rank, value in VALUES.items()}
_VALUES = tuple(range(TEN, ACE - 1, -1))
_SHORT_BONUS_HANDS = ((ACE, TEN), (6, 7, 8), (7, 7, 7))


class Assumed(NamedTuple):
    code: str
    path: Path
    holder: RecordedCards | None = None  # the dealer or the hand, if it is about one


def find_assumptions(examined: ExaminedRound) -> list[Assumed]:
    """Return the totals, and the missing hole card, that the round takes on trust."""
    found = []
    dealer = examined.round.dealer
    if dealer and dealer.claimed_total and _has_unknown_cards(dealer, examined.dealer.cards):
        found.append(Assumed("total_on_trust", ("dealer",), dealer))
    elif dealer and dealer.no_blackjack and len(examined.dealer.cards) == 1:
        found.append(Assumed("no_blackjack_on_trust", ("dealer",), dealer))
    for seat, box in enumerate(examined.boxes):
        for index, hand in enumerate(box.player.hands):
            if hand.claimed_total and _has_unknown_cards(hand, box.hands[index].cards) and not box.player.dead:
                found.append(Assumed("total_on_trust", ("players", seat, "hands", index), hand))
    return found


def _has_unknown_cards(recorded: RecordedCards, counted: Cards) -> bool:
    return recorded.cards_listed is not None or count_unknown(counted) > 0


def find_hidden_wins(examined: ExaminedRound) -> Iterator[Assumed]:
    """Yield an assumption for each blackjack, Charlie or bonus that unknown cards may hide, and that was not paid."""
    dealer, rules = examined.dealer, examined.round.rules
    recorded = examined.round.dealer
    if recorded and may_be_blackjack(recorded):
        with_blackjack = replace(dealer, blackjack=True)
        if any(
            box.insurance or _nets(box.hands, with_blackjack, rules) != _nets(box.hands, dealer, rules)
            for box in examined.boxes
        ):
            yield Assumed("no_blackjack_assumed", ("dealer",), recorded)
    for seat, box in enumerate(examined.boxes):
        for index, hand in enumerate(box.hands):
            if not box.player.hands[index].claimed_total or hand.dead:
                continue
            path = ("players", seat, "hands", index)
            if _hides_blackjack(box, index, dealer, rules):
                yield Assumed("no_blackjack_assumed", path, box.player.hands[index])
            if _hidden_bonuses(box, index, rules):
                yield Assumed("no_bonus_assumed", path, box.player.hands[index])


def may_be_blackjack(holder: RecordedCards) -> bool:
    """Return whether a filled-in 21 could have been an ace and a ten, although it was not taken as a blackjack."""
    if holder.total != 21 or holder.cards_listed is None or holder.cards_listed > 2:
        return False
    known = Counter(card.value for card in holder.cards if card.rank != UNKNOWN.rank)
    return known < Counter((ACE, TEN))


def extra_by_hidden_bonuses(examined: ExaminedRound, seat: int) -> set[Decimal]:
    """Return each amount that the box would have won on top of its net, for some choice of hidden bonuses."""
    box, dealer, rules = examined.boxes[seat], examined.dealer, examined.round.rules
    extras = {Decimal(0)}
    for index, hand in enumerate(box.hands):
        nets = [
            pay(one, dealer, rules, owes_original_bet=True).net for one in (hand, *_hidden_bonuses(box, index, rules))
        ]
        extras = {extra + net - nets[0] for extra in extras for net in set(nets)}
    return extras


def _nets(hands: list[CountedHand], dealer: DealerHand, rules: Rules) -> list[Decimal]:
    return [payout.net for payout in pay_hands(hands, dealer, rules)]


def _hides_blackjack(box: Box, index: int, dealer: DealerHand, rules: Rules) -> bool:
    """Return whether the hand may have been a blackjack, and would then have been paid differently."""
    hand = box.hands[index]
    if (
        hand.doubled
        or (hand.split and not rules.blackjack_after_split)
        or not may_be_blackjack(box.player.hands[index])
    ):
        return False
    blackjack = replace(hand, blackjack=True, dealt_blackjack=not hand.split)
    return _nets([blackjack], dealer, rules) != _nets([hand], dealer, rules)


def _hidden_bonuses(box: Box, index: int, rules: Rules) -> list[CountedHand]:
    """Return the hand as it would count with each Charlie or bonus that its unknown cards could have made."""
    recorded, hand = box.player.hands[index], box.hands[index]
    if not recorded.claimed_total or hand.bust or hand.surrendered or hand.dead:
        return []
    has_free_length = recorded.cards_listed is not None
    listed = hand.cards[: recorded.cards_listed]

    def may_hold(size: int) -> bool:
        if not has_free_length or size < max(len(listed), 3):  # a blackjack has to be claimed
            return size == len(listed)
        pattern = tuple(UNKNOWN if card.rank == UNKNOWN.rank else card for card in listed)
        pattern += (UNKNOWN,) * (size - len(listed))
        return bool(find_stand_ins(WantedHand(hand.total, DrawnBy.HITS, (pattern,), _VALUES, hand.split), rules))

    others = []
    if rules.charlie_cards and not hand.charlie and may_hold(rules.charlie_cards):
        others.append(replace(hand, charlie=True))
    if rules.bonuses and hand.total == 21 and not hand.doubled and (has_free_length or count_unknown(listed)):
        long_hands = [(UNKNOWN,) * size for size in LONG_21.values() if may_hold(size)]
        short_hands = [cards for cards in _short_bonus_hands(listed) if may_hold(len(cards))]
        bonuses = {best_bonus(cards, rules.bonuses, split=hand.split) for cards in long_hands + short_hands}
        others += [replace(hand, bonus=bonus) for bonus in bonuses - {None, hand.bonus}]
    return others


def _short_bonus_hands(listed: Cards) -> Iterator[Cards]:
    """Yield the blackjacks, 6-7-8s and 7-7-7s that hold the known cards. Missing suits are all alike, or left out."""
    known = [card for card in listed if card.rank != UNKNOWN.rank]
    for values in _SHORT_BONUS_HANDS:
        missing = Counter(values) - Counter(card.value for card in known)
        if len(known) + missing.total() == len(values):
            for suit in ("", *SUITS):
                added = [CARDS[_RANK_OF_VALUE[value] + suit] for value in missing.elements()]
                yield (*(card if card.suit else CARDS[_RANK_OF_VALUE[card.value] + suit] for card in known), *added)
