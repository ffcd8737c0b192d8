"""Gives each unknown card of a round a stand-in: a value that makes the hand's total by legal play, if there is one.

A record writes UNKNOWN (`?`) for one card, and ANY_MORE (`...`) for any number of cards at the end of a hand. UNLISTED
is a card that it does not mention. A hand's claim is the total, blackjack or bust that the record gives it. A void card
came after the hand was over, and does not count.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import TypeVar

from tjueen.engine.play.boxes import examine_box
from tjueen.engine.play.dealer import count_dealer_until_stop
from tjueen.engine.play.legality import is_free_double
from tjueen.engine.record.faults import Fault, FaultKind, Path
from tjueen.engine.record.round import Dealer, Hand, Player, RecordedCards, Round
from tjueen.engine.remembered.stand_ins import DrawnBy, WantedHand, find_stand_ins, rules_that_matter
from tjueen.engine.remembered.unknown_cards import (
    ANY_MORE,
    UNKNOWN,
    UNLISTED,
    count_unknown,
    has_unknown_cards,
    stand_in,
)
from tjueen.engine.table.cards import ACE, TEN, Card, Cards, count, low_total, shoe_by_value
from tjueen.engine.table.rules import STANDARD, Override, Rules, apply_override

H = TypeVar("H", Hand, Dealer)
HAND_BUST_TOTALS = tuple(range(22, 32))
DEALER_BUST_TOTALS = (*range(23, 32), 22)  # 22 comes last, since at some tables a dealer's 22 is not bust


class Filler:
    """Fills in one round, hand by hand. It keeps track of what the shoe has left, and of what it could not fill in."""

    def __init__(self, round: Round) -> None:
        self.round = round
        self.rules = round.rules
        self.faults: list[Fault] = []
        # By the path of each hand that any number of unknown cards may have ended: how many it lists before those.
        self.cards_listed: dict[Path, int] = {}
        self.left = Counter(shoe_by_value(self.rules.pack, self.rules.decks))
        self.take_from_shoe(round.cards_on_table)

    def fill_round(self) -> Round:
        dealer = self.round.dealer
        if dealer and has_unknown_cards(dealer):
            dealer = self.fill_dealer(dealer)
        players = tuple(self.fill_player(player, seat) for seat, player in enumerate(self.round.players))
        return Round(self.rules, dealer, players, self.round.shoe)

    def fill_dealer(self, dealer: Dealer) -> Dealer:
        """Return the dealer with stand-ins where they are needed. If none fit, add a fault to `faults`."""
        only_hole_card_is_unknown = dealer.cards[1:] == (UNKNOWN,) and dealer.cards[0].is_known
        if only_hole_card_is_unknown and not dealer.has_claim:
            return replace(dealer, cards=dealer.cards[:1])  # that says no more than the upcard alone
        dealer = self.write_out_dots(dealer, 2 if dealer.blackjack else None, DrawnBy.DEALER, split=False)
        if not has_unknown_cards(dealer) or is_forgotten(dealer):
            return dealer
        if _unknowns_are_void(dealer.cards, count_dealer_until_stop(dealer.cards, self.rules).cards):
            return _drop_doubtful_claim(dealer)
        wanted = WantedHand(_totals_to_make(dealer), DrawnBy.DEALER, _patterns(dealer, split=False), self.values)
        found = _find_cards(dealer, wanted, self.values, self.rules)
        if isinstance(found, Fault):
            self.faults.append(found.under("dealer"))
            return dealer
        self.note_cards_listed(dealer, ("dealer",))
        self.take_forced(dealer, found)
        return replace(dealer, cards=found)

    def fill_player(self, player: Player, seat: int) -> Player:
        """Return the player with stand-ins in every hand. Add to `faults` for each hand that none fit."""
        if not any(has_unknown_cards(hand) for hand in player.hands):
            return player
        split = len(player.hands) > 1
        recorded = tuple(
            self.write_out_dots(hand, _known_length(hand), DrawnBy.HITS, split=split) for hand in player.hands
        )
        void = self.find_void_unknowns(player, recorded)
        drawn_by = DrawnBy.HITS_AND_DOUBLE if any(hand.doubled for hand in recorded) else DrawnBy.HITS
        filled, faults = _fill_hands(recorded, void, self.values, rules_that_matter(drawn_by, self.rules))
        if not player.dead:  # a dead box may hold anything
            for fault in faults or _check_free_stakes(recorded, self.rules):
                self.faults.append(fault.under("players", seat))
        for index, hand in enumerate(recorded):
            if has_unknown_cards(hand) and not hand.doubled and index not in void:
                self.note_cards_listed(hand, ("players", seat, "hands", index))
            self.take_forced(hand, filled[index].cards)
        return replace(player, hands=filled)

    def write_out_dots(self, holder: H, length: int | None, drawn_by: DrawnBy, *, split: bool) -> H:
        """Return the hand with its `...` written out as `?`s, where the number of cards is not free to choose.

        That is so where the record gives the `length`, and where no number of cards makes the total by legal play.
        """
        if ANY_MORE not in holder.cards:
            return holder
        listed = holder.cards[:-1]
        if length is None:
            totals = _totals_to_make(holder)
            wanted = WantedHand(totals, drawn_by, _patterns(holder, split=split), self.values, split)
            if find_stand_ins(wanted, self.rules):
                return holder
            needs_no_more = len(listed) >= 2 and count(listed)[0] in totals
            length = len(listed) if needs_no_more else len(listed) + 1
        return replace(holder, cards=listed + (UNKNOWN,) * (length - len(listed)))

    def find_void_unknowns(self, player: Player, hands: tuple[Hand, ...]) -> frozenset[int]:
        """Return the indexes of the player's hands whose unknown cards all came after the hand was over."""
        may_be_void = any(UNKNOWN in hand.cards and UNKNOWN not in hand.cards[:2] for hand in hands)
        if not may_be_void:  # the first two cards always count
            return frozenset()
        alone = Round(self.rules, self.round.dealer, (player.with_hands(hands),))
        counted = examine_box(alone, 0).hands
        return frozenset(
            index for index, hand in enumerate(counted) if _unknowns_are_void(hands[index].cards, hand.cards)
        )

    def note_cards_listed(self, holder: RecordedCards, path: Path) -> None:
        """Note in `cards_listed` how many cards the hand lists, if any number of unknown ones may follow them."""
        if holder.blackjack:
            return
        if not holder.cards:
            self.cards_listed[path] = 0
        elif holder.cards[-1] is ANY_MORE:
            self.cards_listed[path] = len(holder.cards) - 1

    def take_forced(self, recorded: RecordedCards, filled: Cards) -> None:
        """Take a hand's stand-ins out of the shoe if they could have had no other value."""
        has_one_unknown = recorded.cards.count(UNKNOWN) == 1 and ANY_MORE not in recorded.cards
        if recorded.blackjack or (recorded.total and has_one_unknown):
            self.take_from_shoe(card for card in filled if not card.is_known)

    def take_from_shoe(self, cards: Iterable[Card]) -> None:
        """Take the cards out, and update `values`: those that are left to try, highest first."""
        for card in cards:
            self.left[card.value] -= 1
        self.values = tuple(value for value in range(TEN, ACE - 1, -1) if self.left[value] > 0)


def is_forgotten(dealer: Dealer) -> bool:
    """Return whether the dealer has unknown cards, no total, and no known card except perhaps the upcard."""
    later_card_is_known = any(card.is_known for card in dealer.cards[1:])
    return UNKNOWN in dealer.cards and not dealer.has_claim and not later_card_is_known


@lru_cache(maxsize=512)
def _fill_hands(
    hands: tuple[Hand, ...], void: frozenset[int], values: tuple[int, ...], drawing_rules: Override
) -> tuple[tuple[Hand, ...], list[Fault]]:
    """Return one player's hands with stand-ins, and a fault for each hand that none fit.

    `void` has the indexes of the hands whose unknown cards do not count, and `values` are those left in the shoe.
    """
    rules = apply_override(STANDARD, drawing_rules)
    filled = list(hands)
    wanted = {}
    for index, hand in enumerate(hands):
        if index in void:
            filled[index] = _drop_doubtful_claim(hand)
        elif has_unknown_cards(hand):
            wanted[index] = _wanted_hand(hand, values, split=len(hands) > 1)

    pair = _choose_pair(hands, wanted, values, rules)
    faults = []
    for index in wanted:
        hand = hands[index]
        found = _find_cards(hand, wanted[index]._replace(first=pair), values, rules)
        if isinstance(found, Fault):
            faults.append(found.under("hands", index))
            found = hand.cards
        is_over = len(found) > 1 and not hand.surrendered  # a hand is remembered as it ended
        cards_at_stand = hand.cards_at_stand if hand.cards else None
        filled[index] = replace(hand, cards=found, stood=hand.stood or is_over, cards_at_stand=cards_at_stand)
    return tuple(filled), faults


def _choose_pair(
    hands: tuple[Hand, ...], wanted: dict[int, WantedHand], values: tuple[int, ...], rules: Rules
) -> int | None:
    """Return the value for the unknown first cards of split hands, or None to let them be any.

    A value that makes all the play legal is preferred, and then one that at least makes the totals. If there is
    neither, the split was an illegal one.
    """
    known = [hand.cards[0].value for hand in hands if hand.cards and hand.cards[0].is_known]
    if len(hands) == 1 or len(known) == len(hands):
        return None
    pairs = known[:1] or values  # aces come last in `values`, since a split ace may not be able to draw

    def is_legal(index: int, pair: int | None) -> bool:
        return find_stand_ins(wanted[index]._replace(first=pair), rules) is not None

    def fits(index: int, pair: int | None) -> bool:
        found = _find_cards(hands[index], wanted[index]._replace(first=pair), values, rules)
        return not isinstance(found, Fault)

    def first_pair_that(test: Callable[[int, int | None], bool]) -> int | None:
        if not all(test(index, None) for index in wanted):  # no pair can pass where any first cards fail
            return None
        for pair in pairs:
            if all(test(index, pair) for index in wanted):
                return pair
        return None

    return first_pair_that(is_legal) or first_pair_that(fits)


def _wanted_hand(hand: Hand, values: tuple[int, ...], *, split: bool) -> WantedHand:
    """Return what to search for, to fill in the hand as legally played."""
    played = hand.cards[: hand.cards_at_stand]
    patterns = (played,) if played and hand.cards_at_stand else _patterns(hand, split=split)
    wanted = WantedHand(_totals_to_make(hand), DrawnBy.HITS, patterns, values, split)
    if not hand.doubled:
        return wanted
    after_double = (hand.cards_at_double or 2) + 1
    if len(played) > after_double:
        return wanted._replace(values=())  # it has a card too many, so there is no legal play to find
    double_has_no_card = 0 < len(played) < after_double
    if hand.blackjack or double_has_no_card:
        return wanted
    pattern = played or (UNLISTED,) * after_double
    return wanted._replace(drawn_by=DrawnBy.HITS_AND_DOUBLE, patterns=(pattern,))


def _totals_to_make(holder: RecordedCards) -> tuple[int, ...]:
    """Return the totals that would fit what the record claims."""
    if holder.claimed_total:
        return (holder.claimed_total,)
    if not holder.bust:
        return ()
    return DEALER_BUST_TOTALS if isinstance(holder, Dealer) else HAND_BUST_TOTALS


def _find_cards(holder: RecordedCards, wanted: WantedHand, values: tuple[int, ...], rules: Rules) -> Cards | Fault:
    """Return the hand's cards with stand-ins, or the fault if none fit. Legal play is tried first."""
    cards = holder.cards
    if not holder.has_claim:
        return Fault(FaultKind.CARD_NEEDED, ("cards", cards.index(UNKNOWN)))
    if holder.blackjack and len(wanted.patterns[0]) != 2:  # a claimed blackjack has only one length to try
        return _impossible_claim(holder)

    found = find_stand_ins(wanted, rules)
    if not found and wanted.drawn_by is DrawnBy.HITS_AND_DOUBLE:  # the double may have been an illegal one
        found = find_stand_ins(wanted._replace(drawn_by=DrawnBy.HITS), rules)
    if found:
        after_the_stand = () if ANY_MORE in cards else cards[len(found) :]
        return found + after_the_stand

    if UNKNOWN in cards:
        found = find_stand_ins(wanted._replace(drawn_by=DrawnBy.ANY_MEANS, patterns=(cards,), values=values), rules)
    if not found:
        return _impossible_claim(holder)
    # It drew too many. Which of its cards are void is certain only if the total gives the one that is unknown.
    if holder.claimed_total and count_unknown(cards) == 1:
        return found
    return Fault(FaultKind.CARD_NEEDED_FOR_PLAY, ("cards", cards.index(UNKNOWN)))


def _impossible_claim(holder: RecordedCards) -> Fault:
    """Return the fault for a claim that no cards can make."""
    field = "bust"
    if holder.claimed_total:
        field = "blackjack" if holder.blackjack else "total"
    facts = {"claim": holder.claimed_total, "bust": field == "bust", "cards": holder.cards}
    return Fault(FaultKind.IMPOSSIBLE_TOTAL, (field,), facts)


def _known_length(hand: Hand) -> int | None:
    """Return how many cards the hand ended with, if its other fields say so."""
    if hand.blackjack:
        return 2
    if hand.doubled:
        return (hand.cards_at_double or 2) + 1
    return hand.cards_at_stand


def _patterns(holder: RecordedCards, *, split: bool) -> tuple[Cards, ...]:
    """Return the hand's cards, known and unknown, for each length that is worth trying. The shortest is first."""
    cards = holder.cards
    if cards and cards[-1] is not ANY_MORE:
        return (cards,)
    if holder.blackjack:
        return ((UNLISTED, UNLISTED),)
    listed = cards[:-1]
    shortest = max(2, len(listed))
    lists_blackjack = len(listed) == 2 and count(listed)[0] == 21
    if holder.total == 21 and not split and not lists_blackjack:
        shortest = max(3, shortest)  # two cards would be a blackjack, which has to be claimed
    longest = len(listed) + 4  # four more cards can make any total
    padded = cards + (UNLISTED,) * 4  # a `...` stays as the first of them, so that an answer shows it once
    return tuple(padded[:size] for size in range(shortest, longest + 1))


def _unknowns_are_void(recorded: Cards, counted: Cards) -> bool:
    """Return whether the recorded cards have a `?`, and those that count have none."""
    return UNKNOWN in recorded and UNKNOWN not in counted


def _drop_doubtful_claim(holder: H) -> H:
    """Return the hand without its claimed total or bust, if that may include its unknown cards, which are void."""
    known = low_total(holder.cards)
    if holder.total and holder.total > known:
        holder = replace(holder, total=None)
    if holder.bust and known <= 21:
        holder = replace(holder, bust=False)
    return holder


def _check_free_stakes(hands: tuple[Hand, ...], rules: Rules) -> Iterator[Fault]:
    """Yield a fault where an unknown card decides whether the player or the house put up a stake."""
    pair_is_known = any(hand.cards and hand.cards[0].is_known for hand in hands)
    if rules.free_splits and len(hands) > 1 and not pair_is_known:
        yield Fault(FaultKind.CARD_NEEDED_FOR_STAKE, ("hands", 0, "cards", 0))
    if not rules.free_doubles:
        return
    for index, hand in enumerate(hands):
        dealt = hand.cards[:2] or (UNKNOWN, UNKNOWN)
        doubled_on_dealt = hand.doubled and hand.cards_at_double in (None, 2)
        dealt_is_unknown = has_unknown_cards(hand) and UNKNOWN in dealt
        if doubled_on_dealt and dealt_is_unknown and _may_double_for_free(dealt, rules):
            yield Fault(FaultKind.CARD_NEEDED_FOR_STAKE, ("hands", index, "cards", dealt.index(UNKNOWN)))


def _may_double_for_free(dealt: Cards, rules: Rules) -> bool:
    """Return whether some values of the unknown dealt cards would make the house stake a double."""
    any_card = [stand_in(UNKNOWN, value) for value in range(ACE, TEN + 1)]
    options = [[card] if card.is_known else any_card for card in dealt]
    return any(is_free_double(cards, rules) for cards in product(*options))
