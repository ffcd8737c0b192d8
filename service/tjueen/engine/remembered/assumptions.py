"""What a settlement takes on trust, and what else the unknown cards could have been worth.

A remembered hand is paid only for what its record proves. This finds where it may have been a blackjack, a Charlie or
a bonus, so that the answer can say so.

A record may end a hand with `...`, or give only its total, so that any number of unknown cards may follow those that it
lists. `cards_listed` is then how many it lists. It is None for a hand whose length is known.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from tjueen.engine.play.counted import CountedHand, DealerHand, ExaminedRound
from tjueen.engine.record.faults import Path
from tjueen.engine.record.round import Hand, RecordedCards
from tjueen.engine.remembered.examination import RememberedRound
from tjueen.engine.remembered.stand_ins import DrawnBy, WantedHand, find_stand_ins
from tjueen.engine.remembered.unknown_cards import UNKNOWN, count_unknown
from tjueen.engine.table.cards import ACE, CARDS, SUITS, TEN, VALUES, Cards
from tjueen.engine.table.money import ZERO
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


class RememberedHand(NamedTuple):
    """A hand with unknown cards, of which the record claims a total, a blackjack or a bust."""

    path: Path
    recorded: Hand
    counted: CountedHand
    cards_listed: int | None  # how many it lists, if any number of unknown cards may follow those


def find_assumptions(examined: ExaminedRound) -> list[Assumed]:
    """Return the totals, and the missing hole card, that the round takes on trust."""
    found = []
    dealer = examined.round.dealer
    if dealer and dealer.has_claim and _is_taken_on_trust(examined, ("dealer",), examined.dealer.cards):
        found.append(Assumed("total_on_trust", ("dealer",), dealer))
    elif dealer and dealer.no_blackjack and len(examined.dealer.cards) == 1:
        found.append(Assumed("no_blackjack_on_trust", ("dealer",), dealer))
    for hand in _remembered_hands(examined):
        found.append(Assumed("total_on_trust", hand.path, hand.recorded))
    return found


def _is_taken_on_trust(examined: ExaminedRound, path: Path, counted: Cards) -> bool:
    """Return whether the cards that count, of the hand or dealer at `path`, are not all known."""
    return isinstance(examined, RememberedRound) and (path in examined.cards_listed or count_unknown(counted) > 0)


def _remembered_hands(examined: ExaminedRound) -> Iterator[RememberedHand]:
    if not isinstance(examined, RememberedRound):
        return
    for seat, box in enumerate(examined.boxes):
        for index, counted in enumerate(box.hands):
            path = ("players", seat, "hands", index)
            recorded = box.player.hands[index]
            if recorded.has_claim and not counted.dead and _is_taken_on_trust(examined, path, counted.cards):
                yield RememberedHand(path, recorded, counted, examined.cards_listed.get(path))


def find_hidden_wins(examined: ExaminedRound) -> Iterator[Assumed]:
    """Yield an assumption for each blackjack, Charlie or bonus that unknown cards may hide, and that was not paid."""
    rules = examined.round.rules
    if isinstance(examined, RememberedRound) and _dealer_hides_blackjack(examined):
        yield Assumed("no_blackjack_assumed", ("dealer",), examined.round.dealer)
    for hand in _remembered_hands(examined):
        if _hides_blackjack(hand, examined.dealer, rules):
            yield Assumed("no_blackjack_assumed", hand.path, hand.recorded)
        if _with_hidden_bonuses(hand, rules):
            yield Assumed("no_bonus_assumed", hand.path, hand.recorded)


def extra_by_hidden_bonuses(examined: ExaminedRound, seat: int) -> set[Decimal]:
    """Return each amount that the box would have won on top of its net, for some choice of hidden bonuses."""
    dealer, rules = examined.dealer, examined.round.rules
    extras = {ZERO}
    for hand in _remembered_hands(examined):
        if hand.path[:2] != ("players", seat):
            continue
        paid = pay(hand.counted, dealer, rules, owes_original_bet=True).net
        gains = {ZERO}
        for other in _with_hidden_bonuses(hand, rules):
            gains.add(pay(other, dealer, rules, owes_original_bet=True).net - paid)
        extras = {extra + gain for extra in extras for gain in gains}
    return extras


def _may_be_blackjack(holder: RecordedCards, cards_listed: int | None) -> bool:
    """Return whether a claimed 21 of unknown length could have been just an ace and a ten."""
    if holder.total != 21 or cards_listed is None or cards_listed > 2:
        return False
    known = Counter(card.value for card in holder.cards if card.is_known)
    return known < Counter((ACE, TEN))  # a proper subset: at most one of the two is known


def _nets(hands: list[CountedHand], dealer: DealerHand, rules: Rules) -> list[Decimal]:
    return [payout.net for payout in pay_hands(hands, dealer, rules)]


def _dealer_hides_blackjack(examined: RememberedRound) -> bool:
    """Return whether the dealer may have had a blackjack, and some wager would then have been paid differently."""
    recorded = examined.round.dealer
    rules = examined.round.rules
    if not recorded or not _may_be_blackjack(recorded, examined.cards_listed.get(("dealer",))):
        return False
    with_blackjack = replace(examined.dealer, blackjack=True)
    for box in examined.boxes:
        if box.insurance or _nets(box.hands, with_blackjack, rules) != _nets(box.hands, examined.dealer, rules):
            return True
    return False


def _hides_blackjack(hand: RememberedHand, dealer: DealerHand, rules: Rules) -> bool:
    """Return whether the hand may have been a blackjack, and would then have been paid differently."""
    counted = hand.counted
    if counted.doubled or (counted.split and not rules.blackjack_after_split):
        return False
    if not _may_be_blackjack(hand.recorded, hand.cards_listed):
        return False
    blackjack = replace(counted, blackjack=True, dealt_blackjack=not counted.split)
    return _nets([blackjack], dealer, rules) != _nets([counted], dealer, rules)


def _with_hidden_bonuses(hand: RememberedHand, rules: Rules) -> list[CountedHand]:
    """Return the hand as it would count with each Charlie or bonus that its unknown cards could have made."""
    counted = hand.counted
    if counted.bust or counted.surrendered:
        return []
    others = []
    if rules.charlie_cards and not counted.charlie and _may_hold(hand, rules.charlie_cards, rules):
        others.append(replace(counted, charlie=True))
    if rules.bonuses and counted.total == 21 and not counted.doubled:
        long_hands = [(UNKNOWN,) * size for size in LONG_21.values()]
        bonuses = set()
        for cards in (*long_hands, *_short_bonus_hands(counted.cards)):
            if _may_hold(hand, len(cards), rules):
                bonuses.add(best_bonus(cards, rules.bonuses, split=counted.split))
        others += [replace(counted, bonus=bonus) for bonus in bonuses - {None, counted.bonus}]
    return others


def _may_hold(hand: RememberedHand, size: int, rules: Rules) -> bool:
    """Return whether the hand can have had `size` cards, and have reached its total by legal hits."""
    listed = hand.counted.cards[: hand.cards_listed]
    # No cards can be added if the length is known. Nor to make a hand of two: a blackjack has to be claimed.
    if hand.cards_listed is None or size < max(len(listed), 3):
        return size == len(listed)
    pattern = tuple(card if card.is_known else UNKNOWN for card in listed)
    pattern += (UNKNOWN,) * (size - len(listed))
    wanted = WantedHand((hand.counted.total,), DrawnBy.HITS, (pattern,), _VALUES, hand.counted.split)
    return find_stand_ins(wanted, rules) is not None


def _short_bonus_hands(cards: Cards) -> Iterator[Cards]:
    """Yield the blackjacks, 6-7-8s and 7-7-7s that hold the known cards.

    Each comes once with its missing suits left out, and once for each suit that they could all have.
    """
    known = [card for card in cards if card.is_known]
    for values in _SHORT_BONUS_HANDS:
        missing = Counter(values) - Counter(card.value for card in known)
        if len(known) + missing.total() != len(values):
            continue
        for suit in ("", *SUITS):
            suited = [CARDS[_RANK_OF_VALUE[card.value] + (card.suit or suit)] for card in known]
            added = [CARDS[_RANK_OF_VALUE[value] + suit] for value in missing.elements()]
            yield (*suited, *added)
