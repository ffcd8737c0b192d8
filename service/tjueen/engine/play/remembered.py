"""Fills in the hands that are remembered by their total, so that the engine can treat them like any other.

Each unknown card gets a stand-in: a value that makes the total by legal play, if there is one. `stand_ins` finds them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import TypeVar

from tjueen.engine.play.dealer import count_dealer_until_stop
from tjueen.engine.play.irregularities import examine_box
from tjueen.engine.play.legality import is_free_double
from tjueen.engine.play.stand_ins import DrawnBy, WantedHand, find_stand_ins
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound, Path
from tjueen.engine.record.impossible import find_impossible, find_misplaced_dots
from tjueen.engine.record.round import Dealer, Hand, Player, RecordedCards, Round
from tjueen.engine.table.cards import (
    ACE,
    ANY_MORE,
    STAND_INS,
    TEN,
    UNKNOWN,
    UNLISTED,
    Card,
    Cards,
    count,
    count_unknown,
    low_total,
)
from tjueen.engine.table.pack import shoe_by_value
from tjueen.engine.table.rules import Rules

H = TypeVar("H", Hand, Dealer)

_CAUSED_BY_MISSING_CARDS = (FaultKind.CHOICE_TOO_EARLY, FaultKind.DOUBLE_BEYOND_CARDS, FaultKind.STAND_BEYOND_CARDS)


def fill_in_unknown_cards(round: Round) -> Round:
    """Return the round with a stand-in for each unknown card that counts. Raise `FaultyRound` if none fits."""
    has_unknown = round.dealer is not None and _has_unknown_cards(round.dealer)
    for player in round.players:
        for hand in player.hands:
            has_unknown = has_unknown or _has_unknown_cards(hand)
    if not has_unknown:
        return round
    if faults := list(find_misplaced_dots(round)):
        raise FaultyRound(faults)
    return _Filler(round).fill_round()


def _has_unknown_cards(holder: RecordedCards) -> bool:
    """Return whether the hand holds a `?` or a `...`, or gives a total with no cards."""
    cards = holder.cards
    return UNKNOWN in cards or ANY_MORE in cards if cards else bool(holder.total or holder.blackjack)


class _Filler:
    """Fills in one round, hand by hand. It keeps track of what the shoe has left, and of the faults so far."""

    def __init__(self, round: Round) -> None:
        self.round, self.rules = round, round.rules
        self.faults: list[Fault] = []
        self.left = Counter(shoe_by_value(self.rules.pack, self.rules.decks))
        self.take_from_shoe(round.cards_on_table)

    def take_from_shoe(self, cards: Iterable[Card]) -> None:
        self.left.subtract(card.value for card in cards)
        self.values = tuple(value for value in range(TEN, ACE - 1, -1) if self.left[value] > 0)

    def take_forced(self, recorded: RecordedCards, filled: RecordedCards) -> None:
        """Take a hand's stand-ins out of the shoe if they could have had no other value."""
        if recorded.blackjack or (recorded.cards.count(UNKNOWN) == 1 and ANY_MORE not in recorded.cards):
            self.take_from_shoe(card for card in filled.cards if card.rank == UNKNOWN.rank)

    def fill_round(self) -> Round:
        round, dealer = self.round, self.round.dealer
        if dealer and _has_unknown_cards(dealer):
            dealer = self.fill_dealer(dealer)
        players = tuple(self.fill_player(player, ("players", seat)) for seat, player in enumerate(round.players))
        filled = Round(self.rules, dealer, players, round.shoe)
        if self.faults:
            others = [fault for fault in find_impossible(filled) if fault.kind not in _CAUSED_BY_MISSING_CARDS]
            raise FaultyRound(self.faults + others)
        return filled

    def fill_dealer(self, dealer: Dealer) -> Dealer:
        if not dealer.claimed_total and dealer.cards[1:] == (UNKNOWN,) and dealer.cards[0].value:
            return replace(dealer, cards=dealer.cards[:1])  # it only says that there is a hole card
        dealer = self.fix_length(dealer, 2 if dealer.blackjack else None, DrawnBy.DEALER, split=False)
        if not _has_unknown_cards(dealer):
            return dealer
        if _are_void(dealer.cards, count_dealer_until_stop(dealer.cards, self.rules).cards):
            return _drop_doubtful_total(dealer)
        cards = self.find_cards(dealer, self.describe(dealer, DrawnBy.DEALER, split=False), ("dealer",), self.faults)
        filled = replace(dealer, cards=cards, cards_listed=_count_listed(dealer))
        self.take_forced(dealer, filled)
        return filled

    def fill_player(self, player: Player, at: Path) -> Player:
        if not any(map(_has_unknown_cards, player.hands)):
            return player
        split = len(player.hands) > 1
        recorded = [self.fix_length(hand, _known_length(hand), DrawnBy.HITS, split=split) for hand in player.hands]
        void = self.find_void_unknowns(replace(player, hands=tuple(recorded)))

        def fill_hands(pair: int | None) -> tuple[list[Hand], list[Fault]]:
            faults: list[Fault] = []
            hands = [
                _drop_doubtful_total(hand)
                if index in void
                else self.fill_hand(hand, split, pair, (*at, "hands", index), faults)
                for index, hand in enumerate(recorded)
            ]
            return hands, faults

        # If no first cards fit at all, then no pair does. If only the pairs fail, the split was an illegal one.
        hands, faults = fill_hands(None)
        for pair in () if faults else self.pair_values(recorded):
            paired, unpaired = fill_hands(pair)
            if not unpaired:
                hands = paired
                break
        if not player.dead:  # a dead box may hold anything
            self.faults += faults or _check_free_stakes(recorded, at, self.rules)
        for before, after in zip(recorded, hands, strict=True):
            self.take_forced(before, after)
        return replace(player, hands=tuple(hands))

    def fix_length(self, holder: H, length: int | None, drawn_by: DrawnBy, *, split: bool) -> H:
        """Return the hand with its `...` written out as `?`s, where the number of cards is not free to choose.

        That is so where the record gives the `length`, and where no number of cards makes the total by legal play.
        """
        cards = holder.cards
        if ANY_MORE not in cards:
            return holder
        listed = cards[:-1]
        if length is None:
            if holder.total and find_stand_ins(self.describe(holder, drawn_by, split=split), self.rules):
                return holder
            needs_no_more = len(listed) >= 2 and count(listed)[0] == holder.total
            length = len(listed) if needs_no_more else len(cards)
        return replace(holder, cards=listed + (UNKNOWN,) * (length - len(listed)))

    def find_void_unknowns(self, player: Player) -> set[int]:
        """Return the indexes of the hands whose unknown cards all came after the hand was over."""
        if not any(UNKNOWN in hand.cards[2:] and UNKNOWN not in hand.cards[:2] for hand in player.hands):
            return set()
        counted = examine_box(Round(self.rules, self.round.dealer, (player,)), 0).hands
        return {index for index, hand in enumerate(counted) if _are_void(player.hands[index].cards, hand.cards)}

    def pair_values(self, hands: list[Hand]) -> tuple[int, ...]:
        """Return the values to try for the first cards of split hands, where some of those are unknown."""
        known = [hand.cards[0].value for hand in hands if hand.cards and hand.cards[0].value]
        if len(hands) in (1, len(known)):
            return ()
        return (known[0],) if known else self.values  # aces come last, since a split ace may not be able to draw

    def describe(self, holder: RecordedCards, drawn_by: DrawnBy, *, split: bool) -> WantedHand:
        """Return what to search for, to fill in these cards."""
        return WantedHand(holder.claimed_total, drawn_by, _patterns(holder, split), self.values, split)

    def fill_hand(self, hand: Hand, split: bool, pair: int | None, at: Path, faults: list[Fault]) -> Hand:
        """Return the hand, finished and with stand-ins. `pair` is the value to give an unknown first card."""
        if not _has_unknown_cards(hand):
            return hand
        drawn_by, patterns, values = DrawnBy.HITS, _patterns(hand, split), self.values
        played, after_double = hand.cards[: hand.cards_at_stand], (hand.cards_at_double or 2) + 1
        if hand.cards and hand.cards_at_stand:
            patterns = (played,)
        if hand.doubled and len(played) > after_double:
            values = ()  # it has a card too many, so there is no legal play to find
        elif hand.doubled and not hand.blackjack and len(played) in (0, after_double):
            drawn_by, patterns = DrawnBy.HITS_AND_DOUBLE, (played or (UNLISTED,) * after_double,)
        wanted = WantedHand(hand.claimed_total, drawn_by, patterns, values, split, pair)
        cards = self.find_cards(hand, wanted, at, faults)
        stood = hand.stood or (len(cards) > 1 and not hand.surrendered)
        at_stand, listed = hand.cards_at_stand if hand.cards else None, None if hand.doubled else _count_listed(hand)
        return replace(hand, cards=cards, stood=stood, cards_at_stand=at_stand, cards_listed=listed)

    def find_cards(self, holder: RecordedCards, wanted: WantedHand, at: Path, faults: list[Fault]) -> Cards:
        """Return the hand's cards with stand-ins. If none fit, add to `faults` and return the cards as they were."""
        cards, rules = holder.cards, self.rules
        if not holder.claimed_total:
            faults.append(Fault(FaultKind.CARD_NEEDED, (*at, "cards", cards.index(UNKNOWN))))
            return cards
        if not holder.blackjack or len(wanted.patterns[0]) == 2:
            found = find_stand_ins(wanted, rules)
            if not found and wanted.drawn_by is DrawnBy.HITS_AND_DOUBLE:  # the double may have been an illegal one
                found = find_stand_ins(wanted._replace(drawn_by=DrawnBy.HITS), rules)
            if found:
                return found if ANY_MORE in cards else found + cards[len(found) :]
            irregular = wanted._replace(drawn_by=DrawnBy.ANY_MEANS, patterns=(cards,), values=self.values)
            if UNKNOWN in cards and (found := find_stand_ins(irregular, rules)):
                # Which of the cards are void is certain only if the total gives the one that is unknown.
                if count_unknown(cards) == 1:
                    return found
                faults.append(Fault(FaultKind.CARD_NEEDED_FOR_PLAY, (*at, "cards", cards.index(UNKNOWN))))
                return cards
        field = "blackjack" if holder.blackjack else "total"
        faults.append(Fault(FaultKind.IMPOSSIBLE_TOTAL, (*at, field), {"claim": holder.claimed_total}))
        return cards


def _known_length(hand: Hand) -> int | None:
    """Return how many cards the hand ended with, if its other fields say so."""
    if hand.blackjack:
        return 2
    return (hand.cards_at_double or 2) + 1 if hand.doubled else hand.cards_at_stand


def _count_listed(holder: RecordedCards) -> int | None:
    """Return how many cards are listed, if any number of unknown ones may follow them."""
    has_free_length = not holder.blackjack and (not holder.cards or holder.cards[-1] is ANY_MORE)
    return len(holder.cards[:-1]) if has_free_length else None


def _patterns(holder: RecordedCards, split: bool) -> tuple[Cards, ...]:
    """Return the hand's cards, known and unknown, for each length that is worth trying. The shortest is first."""
    cards = holder.cards
    if cards and cards[-1] is not ANY_MORE:
        return (cards,)
    listed, more = cards[:-1], ANY_MORE if cards else UNLISTED
    if holder.blackjack:
        return ((more, more),)
    shortest = max(2, len(listed))
    if holder.total == 21 and not split and not (len(listed) == 2 and count(listed)[0] == 21):
        shortest = max(3, shortest)  # two cards would be a blackjack, which has to be claimed
    # Four more cards can make any total.
    return tuple(listed + (more,) * (size - len(listed)) for size in range(shortest, len(listed) + 5))


def _are_void(recorded: Cards, counted: Cards) -> bool:
    """Return whether the recorded cards have a `?`, and those that count have none."""
    return UNKNOWN in recorded and UNKNOWN not in counted


def _drop_doubtful_total(holder: H) -> H:
    """Return a hand whose unknown cards are all void. Its total is dropped if it may include them."""
    return replace(holder, total=None if (holder.total or 0) > low_total(holder.cards) else holder.total)


def _check_free_stakes(hands: list[Hand], at: Path, rules: Rules) -> Iterator[Fault]:
    """Yield a fault where an unknown card decides whether the player or the house put up a stake."""
    pair_is_known = any(hand.cards and hand.cards[0].value for hand in hands)
    if rules.free_splits and len(hands) > 1 and not pair_is_known:
        yield Fault(FaultKind.CARD_NEEDED_FOR_STAKE, (*at, "hands", 0, "cards", 0))
    if not rules.free_doubles:
        return
    for index, hand in enumerate(hands):
        dealt = hand.cards[:2] or (UNKNOWN, UNKNOWN)
        if hand.doubled and (hand.cards_at_double or 2) == 2 and _has_unknown_cards(hand) and UNKNOWN in dealt:
            options = [STAND_INS[UNKNOWN].values() if card is UNKNOWN else (card,) for card in dealt]
            if any(is_free_double(cards, rules) for cards in product(*options)):
                yield Fault(FaultKind.CARD_NEEDED_FOR_STAKE, (*at, "hands", index, "cards", dealt.index(UNKNOWN)))
