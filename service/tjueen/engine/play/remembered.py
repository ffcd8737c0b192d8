"""Fills in the hands that are remembered by their total, so that the engine can treat them like any other.

Each unknown card gets a stand-in: a value that makes the total by legal play, if there is one. `stand_ins` finds them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import TypeVar

from tjueen.engine.play.dealer import count_dealer, count_dealer_until_stop, owes_card
from tjueen.engine.play.irregularities import examine_box
from tjueen.engine.play.legality import is_free_double
from tjueen.engine.play.stand_ins import DrawnBy, WantedHand, find_stand_ins, rules_that_matter
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.record.impossible import find_impossible, find_misplaced_dots
from tjueen.engine.record.round import Dealer, Hand, Player, RecordedCards, Round
from tjueen.engine.table.cards import (
    ACE,
    ANY_MORE,
    BLACKJACK,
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
from tjueen.engine.table.rules import STANDARD, Override, Rules, apply_override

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


def _is_forgotten(dealer: Dealer) -> bool:
    """Return whether the dealer has unknown cards, no total, and no known card except perhaps the upcard."""
    later_card_is_known = any(card.value for card in dealer.cards[1:])
    return UNKNOWN in dealer.cards and not dealer.claimed_total and not later_card_is_known


def _waits_for_dealer(round: Round) -> bool:
    """Return whether any wager depends on what the dealer had. An unknown upcard may have been an ace or a ten."""
    boxes = [examine_box(round, seat) for seat in range(len(round.players))]
    upcard = round.dealer_cards[0]
    upcards = (upcard,) if upcard.value else BLACKJACK
    return any(owes_card(count_dealer((card,), round.rules), boxes, round) for card in upcards)


class _Filler:
    """Fills in one round, hand by hand. It keeps track of what the shoe has left, and of the faults so far."""

    def __init__(self, round: Round) -> None:
        self.round, self.rules = round, round.rules
        self.faults: list[Fault] = []
        self.left = Counter(shoe_by_value(self.rules.pack, self.rules.decks))
        self.take_from_shoe(round.cards_on_table)

    def take_from_shoe(self, cards: Iterable[Card]) -> None:
        for card in cards:
            if card.value:
                self.left[card.value] -= 1
        self.values = tuple(value for value in range(TEN, ACE - 1, -1) if self.left[value] > 0)

    def take_forced(self, recorded: RecordedCards, filled: RecordedCards) -> None:
        """Take a hand's stand-ins out of the shoe if they could have had no other value."""
        if recorded.blackjack or (recorded.cards.count(UNKNOWN) == 1 and ANY_MORE not in recorded.cards):
            self.take_from_shoe(card for card in filled.cards if card.rank == UNKNOWN.rank)

    def fill_round(self) -> Round:
        round, dealer = self.round, self.round.dealer
        if dealer and _has_unknown_cards(dealer):
            dealer = self.fill_dealer(dealer)
        players = tuple(self.fill_player(player, seat) for seat, player in enumerate(round.players))
        filled = Round(self.rules, dealer, players, round.shoe)
        if dealer and _is_forgotten(dealer) and (self.faults or _waits_for_dealer(filled)):
            self.faults.insert(0, Fault(FaultKind.CARD_NEEDED, ("dealer", "cards", dealer.cards.index(UNKNOWN))))
        if self.faults:
            others = [fault for fault in find_impossible(filled) if fault.kind not in _CAUSED_BY_MISSING_CARDS]
            raise FaultyRound(self.faults + others)
        return filled

    def fill_dealer(self, dealer: Dealer) -> Dealer:
        if not dealer.claimed_total and dealer.cards[1:] == (UNKNOWN,) and dealer.cards[0].value:
            return replace(dealer, cards=dealer.cards[:1])  # it only says that there is a hole card
        dealer = self.fix_length(dealer, 2 if dealer.blackjack else None, DrawnBy.DEALER, split=False)
        if not _has_unknown_cards(dealer) or _is_forgotten(dealer):
            return dealer
        if _are_void(dealer.cards, count_dealer_until_stop(dealer.cards, self.rules).cards):
            return _drop_doubtful_total(dealer)
        wanted = WantedHand(dealer.claimed_total, DrawnBy.DEALER, _patterns(dealer, split=False), self.values)
        found = _find_cards(dealer, wanted, self.values, self.rules)
        if isinstance(found, Fault):
            self.faults.append(found.under("dealer"))
            return dealer
        filled = replace(dealer, cards=found, cards_listed=_count_listed(dealer))
        self.take_forced(dealer, filled)
        return filled

    def fill_player(self, player: Player, seat: int) -> Player:
        if not any(map(_has_unknown_cards, player.hands)):
            return player
        split = len(player.hands) > 1
        recorded = tuple(self.fix_length(hand, _known_length(hand), DrawnBy.HITS, split=split) for hand in player.hands)
        drawn_by = DrawnBy.HITS_AND_DOUBLE if any(hand.doubled for hand in recorded) else DrawnBy.HITS
        void = self.find_void_unknowns(player, recorded)
        hands, faults = _fill_hands(recorded, void, self.values, rules_that_matter(drawn_by, self.rules))
        if not player.dead:  # a dead box may hold anything
            self.faults += (one.under("players", seat) for one in faults or _check_free_stakes(recorded, self.rules))
        for before, after in zip(recorded, hands, strict=True):
            self.take_forced(before, after)
        return replace(player, hands=hands)

    def fix_length(self, holder: H, length: int | None, drawn_by: DrawnBy, *, split: bool) -> H:
        """Return the hand with its `...` written out as `?`s, where the number of cards is not free to choose.

        That is so where the record gives the `length`, and where no number of cards makes the total by legal play.
        """
        cards = holder.cards
        if ANY_MORE not in cards:
            return holder
        listed = cards[:-1]
        if length is None:
            wanted = WantedHand(holder.claimed_total, drawn_by, _patterns(holder, split=split), self.values, split)
            if find_stand_ins(wanted, self.rules):
                return holder
            needs_no_more = len(listed) >= 2 and count(listed)[0] == holder.total
            length = len(listed) if needs_no_more else len(cards)
        return replace(holder, cards=listed + (UNKNOWN,) * (length - len(listed)))

    def find_void_unknowns(self, player: Player, hands: tuple[Hand, ...]) -> frozenset[int]:
        """Return the indexes of the player's hands whose unknown cards all came after the hand was over."""
        if not any(UNKNOWN in hand.cards and UNKNOWN not in hand.cards[:2] for hand in hands):
            return frozenset()
        counted = examine_box(Round(self.rules, self.round.dealer, (replace(player, hands=hands),)), 0).hands
        return frozenset(index for index, hand in enumerate(counted) if _are_void(hands[index].cards, hand.cards))


@lru_cache(maxsize=512)
def _fill_hands(
    hands: tuple[Hand, ...], void: frozenset[int], values: tuple[int, ...], drawing_rules: Override
) -> tuple[tuple[Hand, ...], list[Fault]]:
    """Return one player's hands with stand-ins, and a fault for each hand that none fit.

    `void` has the indexes of the hands whose unknown cards do not count, and `values` are those left in the shoe.
    """
    rules, split = apply_override(STANDARD, drawing_rules), len(hands) > 1
    unknown = [index for index, hand in enumerate(hands) if _has_unknown_cards(hand) and index not in void]
    wanted = {index: _describe(hands[index], values, split) for index in unknown}

    def fits(pair: int | None) -> bool:
        found = (_find_cards(hands[index], wanted[index]._replace(first=pair), values, rules) for index in unknown)
        return not any(isinstance(one, Fault) for one in found)

    def is_legal(pair: int | None) -> bool:
        return all(find_stand_ins(wanted[index]._replace(first=pair), rules) for index in unknown)

    # The best pair makes all the play legal. If no pair fits even irregular play, the split was an illegal one.
    # Each test is first made with any first cards, since no pair can pass one that those fail.
    pairs = (pair for test in (is_legal, fits) if test(None) for pair in _pair_values(hands, values) if test(pair))
    pair = next(pairs, None)
    filled = [_drop_doubtful_total(hand) if index in void else hand for index, hand in enumerate(hands)]
    faults = []
    for index in unknown:
        hand = hands[index]
        found = _find_cards(hand, wanted[index]._replace(first=pair), values, rules)
        if isinstance(found, Fault):
            faults.append(found.under("hands", index))
            found = hand.cards
        filled[index] = replace(
            hand,
            cards=found,
            stood=hand.stood or (len(found) > 1 and not hand.surrendered),
            cards_at_stand=hand.cards_at_stand if hand.cards else None,
            cards_listed=None if hand.doubled else _count_listed(hand),
        )
    return tuple(filled), faults


def _pair_values(hands: tuple[Hand, ...], values: tuple[int, ...]) -> tuple[int, ...]:
    """Return the values to try for the first cards of split hands, where some of those are unknown."""
    known = [hand.cards[0].value for hand in hands if hand.cards and hand.cards[0].value]
    if len(hands) in (1, len(known)):
        return ()
    return (known[0],) if known else values  # aces come last, since a split ace may not be able to draw


def _describe(hand: Hand, values: tuple[int, ...], split: bool) -> WantedHand:
    """Return what to search for, to fill in the hand as legally played."""
    played, after_double = hand.cards[: hand.cards_at_stand], (hand.cards_at_double or 2) + 1
    drawn_by, patterns = DrawnBy.HITS, (played,) if hand.cards and hand.cards_at_stand else _patterns(hand, split=split)
    if hand.doubled and len(played) > after_double:
        values = ()  # it has a card too many, so there is no legal play to find
    elif hand.doubled and not hand.blackjack and len(played) in (0, after_double):
        drawn_by, patterns = DrawnBy.HITS_AND_DOUBLE, (played or (UNLISTED,) * after_double,)
    return WantedHand(hand.claimed_total, drawn_by, patterns, values, split)


def _find_cards(holder: RecordedCards, wanted: WantedHand, values: tuple[int, ...], rules: Rules) -> Cards | Fault:
    """Return the hand's cards with stand-ins, or the fault if none fit. Legal play is tried first."""
    cards = holder.cards
    if not holder.claimed_total:
        return Fault(FaultKind.CARD_NEEDED, ("cards", cards.index(UNKNOWN)))
    if not holder.blackjack or len(wanted.patterns[0]) == 2:
        found = find_stand_ins(wanted, rules)
        if not found and wanted.drawn_by is DrawnBy.HITS_AND_DOUBLE:  # the double may have been an illegal one
            found = find_stand_ins(wanted._replace(drawn_by=DrawnBy.HITS), rules)
        if found:
            return found if ANY_MORE in cards else found + cards[len(found) :]
        irregular = wanted._replace(drawn_by=DrawnBy.ANY_MEANS, patterns=(cards,), values=values)
        if UNKNOWN in cards and (found := find_stand_ins(irregular, rules)):
            # Which of the cards are void is certain only if the total gives the one that is unknown.
            is_certain = count_unknown(cards) == 1
            return found if is_certain else Fault(FaultKind.CARD_NEEDED_FOR_PLAY, ("cards", cards.index(UNKNOWN)))
    field = "blackjack" if holder.blackjack else "bust" if holder.bust else "total"
    return Fault(
        FaultKind.IMPOSSIBLE_TOTAL, (field,), {"claim": holder.claimed_total, "bust": holder.bust, "cards": cards}
    )


def _known_length(hand: Hand) -> int | None:
    """Return how many cards the hand ended with, if its other fields say so."""
    if hand.blackjack:
        return 2
    return (hand.cards_at_double or 2) + 1 if hand.doubled else hand.cards_at_stand


def _count_listed(holder: RecordedCards) -> int | None:
    """Return how many cards are listed, if any number of unknown ones may follow them."""
    has_free_length = not holder.blackjack and (not holder.cards or holder.cards[-1] is ANY_MORE)
    return len(holder.cards[:-1]) if has_free_length else None


def _patterns(holder: RecordedCards, *, split: bool) -> tuple[Cards, ...]:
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


def _check_free_stakes(hands: tuple[Hand, ...], rules: Rules) -> Iterator[Fault]:
    """Yield a fault where an unknown card decides whether the player or the house put up a stake."""
    pair_is_known = any(hand.cards and hand.cards[0].value for hand in hands)
    if rules.free_splits and len(hands) > 1 and not pair_is_known:
        yield Fault(FaultKind.CARD_NEEDED_FOR_STAKE, ("hands", 0, "cards", 0))
    if not rules.free_doubles:
        return
    for index, hand in enumerate(hands):
        dealt = hand.cards[:2] or (UNKNOWN, UNKNOWN)
        if hand.doubled and (hand.cards_at_double or 2) == 2 and _has_unknown_cards(hand) and UNKNOWN in dealt:
            options = [STAND_INS[UNKNOWN].values() if card is UNKNOWN else (card,) for card in dealt]
            if any(is_free_double(cards, rules) for cards in product(*options)):
                yield Fault(FaultKind.CARD_NEEDED_FOR_STAKE, ("hands", index, "cards", dealt.index(UNKNOWN)))
