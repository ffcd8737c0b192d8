"""Fills in the hands that are remembered by their total, so that the engine can treat them like any other.

Each unknown card gets a stand-in: a value that makes the total by legal play, if there is one. `stand_ins` finds them.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import TypeVar

from tjueen.engine.play.dealer import count_dealer_until_stop
from tjueen.engine.play.irregularities import examine_box
from tjueen.engine.play.legality import is_free_double
from tjueen.engine.play.stand_ins import DrawnBy, WantedHand, find_stand_ins
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound, Path
from tjueen.engine.record.impossible import find_impossible
from tjueen.engine.record.round import Dealer, Hand, Player, RecordedCards, Round
from tjueen.engine.table.cards import ACE, STAND_INS, TEN, UNKNOWN, Cards, count, low_total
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
    return _Filler(round).fill_round() if has_unknown else round


def _has_unknown_cards(holder: RecordedCards) -> bool:
    """Return whether the hand holds a `?`, or gives a total with no cards."""
    return UNKNOWN in holder.cards if holder.cards else bool(holder.total or holder.blackjack)


class _Filler:
    """Fills in one round, hand by hand. It keeps track of what the shoe has left, and of the faults so far."""

    def __init__(self, round: Round) -> None:
        self.round, self.rules = round, round.rules
        self.faults: list[Fault] = []
        self.left = Counter(shoe_by_value(self.rules.pack, self.rules.decks))
        self.take_from_shoe(round.cards_on_table)

    def take_from_shoe(self, cards: Cards) -> None:
        for card in cards:
            self.left[card.value] -= 1
        self.values = tuple(value for value in range(TEN, ACE - 1, -1) if self.left[value] > 0)

    def take_forced(self, recorded: RecordedCards, filled: RecordedCards) -> None:
        """Take a hand's stand-ins out of the shoe if they could have had no other value."""
        if recorded.blackjack or recorded.cards.count(UNKNOWN) == 1:
            self.take_from_shoe(tuple(card for card in filled.cards if card.rank == UNKNOWN.rank))

    def fill_round(self) -> Round:
        round, dealer = self.round, self.round.dealer
        if dealer and _has_unknown_cards(dealer):
            dealer = self.fill_dealer(dealer)
        players = tuple(self.fill_player(player, seat) for seat, player in enumerate(round.players))
        filled = Round(self.rules, dealer, players, round.shoe)
        if self.faults:
            others = [fault for fault in find_impossible(filled) if fault.kind not in _CAUSED_BY_MISSING_CARDS]
            raise FaultyRound(self.faults + others)
        return filled

    def fill_dealer(self, dealer: Dealer) -> Dealer:
        cards = dealer.cards
        if not dealer.claimed_total and cards[1:] == (UNKNOWN,) and cards[0] is not UNKNOWN:
            return replace(dealer, cards=cards[:1])
        if cards and UNKNOWN not in count_dealer_until_stop(cards, self.rules).cards:
            return _drop_doubtful_total(dealer)
        filled = replace(dealer, cards=self.find_cards(dealer, self.describe(dealer, DrawnBy.DEALER), ("dealer",)))
        self.take_forced(dealer, filled)
        return filled

    def fill_player(self, player: Player, seat: int) -> Player:
        if not any(map(_has_unknown_cards, player.hands)):
            return player
        known, at = len(self.faults), ("players", seat)
        recorded = list(player.hands)
        if any(UNKNOWN in hand.cards[2:] for hand in recorded):
            counted = examine_box(self.round, seat).hands
            for index, (hand, one) in enumerate(zip(player.hands, counted, strict=False)):
                if UNKNOWN in hand.cards and UNKNOWN not in one.cards:
                    recorded[index] = _drop_doubtful_total(hand)
        for pair in self.pair_values(player):
            del self.faults[known:]
            hands = [
                self.fill_hand(hand, len(recorded), pair, (*at, "hands", index))
                if hand is player.hands[index]
                else hand
                for index, hand in enumerate(recorded)
            ]
            if len(self.faults) == known:
                break
        if player.dead:  # it may hold anything
            del self.faults[known:]
        elif len(self.faults) == known:
            self.faults += _check_free_stakes(player, at, self.rules)
        for before, after in zip(player.hands, hands, strict=True):
            self.take_forced(before, after)
        return replace(player, hands=tuple(hands))

    def pair_values(self, player: Player) -> list[int | None]:
        """Return the values to try for a split's unknown pair card. The final None allows an illegal split."""
        first_cards = [hand.cards[0].value if hand.cards else 0 for hand in player.hands]
        if len(first_cards) == 1 or all(first_cards):
            return [None]
        # Aces come last, since a split ace may not be able to draw.
        return [*([value for value in first_cards if value][:1] or self.values), None]

    def describe(
        self, holder: RecordedCards, drawn_by: DrawnBy, hands: int = 1, first: int | None = None
    ) -> WantedHand:
        # Four cards can make any total. A 21 in two would be a blackjack, which has to be claimed.
        sizes = (2,) if holder.blackjack else (3, 4) if holder.claimed_total == 21 and hands == 1 else (2, 3, 4)
        return WantedHand(holder.claimed_total, drawn_by, holder.cards, sizes, self.values, hands, first)

    def fill_hand(self, hand: Hand, hands: int, pair: int | None, at: Path) -> Hand:
        if not _has_unknown_cards(hand):
            return hand
        wanted = self.describe(hand, DrawnBy.HITS, hands, pair)._replace(listed=hand.cards[: hand.cards_at_stand])
        after_double = (hand.cards_at_double or 2) + 1
        if hand.doubled and len(wanted.listed) > after_double:
            wanted = wanted._replace(values=())  # a card too many, so no legal play is to be found
        elif hand.doubled and not hand.blackjack and len(wanted.listed) in (0, after_double):
            wanted = wanted._replace(drawn_by=DrawnBy.HITS_AND_DOUBLE, sizes=(after_double,))
        cards = self.find_cards(hand, wanted, at)
        stood = hand.stood or (len(cards) > 1 and not hand.surrendered)
        return replace(hand, cards=cards, stood=stood, cards_at_stand=hand.cards_at_stand if hand.cards else None)

    def find_cards(self, holder: RecordedCards, wanted: WantedHand, at: Path) -> Cards:
        """Return the hand's cards with stand-ins. If none fit, add a fault and return the cards as they were."""
        cards, rules = holder.cards, self.rules
        if not holder.claimed_total:
            self.faults.append(Fault(FaultKind.CARD_NEEDED, (*at, "cards", cards.index(UNKNOWN))))
            return cards
        if not holder.blackjack or len(wanted.listed) in (0, 2):
            found = find_stand_ins(wanted, rules)
            if not found and wanted.drawn_by is DrawnBy.HITS_AND_DOUBLE:  # then it was no double that is allowed
                found = find_stand_ins(wanted._replace(drawn_by=DrawnBy.HITS), rules)
            if found:
                return found + cards[len(found) :]
            by_any_means = wanted._replace(drawn_by=DrawnBy.ANY_MEANS, listed=cards, values=self.values)
            if cards and (found := find_stand_ins(by_any_means, rules)) and count(found)[0] == holder.claimed_total:
                # The play was irregular. Which cards count is certain only if the total gives the one that is unknown.
                if cards.count(UNKNOWN) == 1:
                    return found
                self.faults.append(Fault(FaultKind.CARD_NEEDED_FOR_PLAY, (*at, "cards", cards.index(UNKNOWN))))
                return cards
        field = "blackjack" if holder.blackjack else "total"
        self.faults.append(Fault(FaultKind.IMPOSSIBLE_TOTAL, (*at, field), {"claim": holder.claimed_total}))
        return cards


def _drop_doubtful_total(holder: H) -> H:
    """Return a hand whose unknown cards are all void. Its total is dropped if it may include them."""
    return replace(holder, total=None if (holder.total or 0) > low_total(holder.cards) else holder.total)


def _check_free_stakes(player: Player, at: Path, rules: Rules) -> Iterator[Fault]:
    """Yield a fault where an unknown card decides whether the player or the house put up a stake."""
    first_cards = [hand.cards[0] for hand in player.hands if hand.cards and hand.cards[0] is not UNKNOWN]
    if rules.free_splits and len(player.hands) > 1 and not first_cards:
        yield Fault(FaultKind.CARD_NEEDED_FOR_STAKE, (*at, "hands", 0, "cards", 0))
    for index, hand in enumerate(player.hands if rules.free_doubles else ()):
        dealt = hand.cards[:2] or (UNKNOWN, UNKNOWN)
        if hand.doubled and (hand.cards_at_double or 2) == 2 and _has_unknown_cards(hand) and UNKNOWN in dealt:
            options = [STAND_INS if card is UNKNOWN else (card,) for card in dealt]
            if any(is_free_double(cards, rules) for cards in product(*options)):
                yield Fault(FaultKind.CARD_NEEDED_FOR_STAKE, (*at, "hands", index, "cards", dealt.index(UNKNOWN)))
