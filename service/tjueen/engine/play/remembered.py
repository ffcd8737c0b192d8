"""Rounds with hands that are known by their total: taken as legally played, unless the known cards show otherwise."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import TypeVar

from tjueen.engine.play.dealer import dealer_hand
from tjueen.engine.play.irregularities import examine_box
from tjueen.engine.play.legality import is_free_double
from tjueen.engine.play.stand_ins import Drawn, Wanted, stand_ins_for
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound, Path
from tjueen.engine.record.impossible import find_impossible
from tjueen.engine.record.round import Dealer, Hand, Player, RecordedCards, Round
from tjueen.engine.table.cards import ACE, STAND_INS, TEN, UNKNOWN, Cards, count, low_total
from tjueen.engine.table.pack import shoe_by_value
from tjueen.engine.table.rules import Rules

H = TypeVar("H", Hand, Dealer)

_OF_TOO_FEW_CARDS = (FaultKind.CHOICE_TOO_EARLY, FaultKind.DOUBLE_BEYOND_CARDS, FaultKind.STAND_BEYOND_CARDS)


def fill_in_unknown_cards(round: Round) -> Round:
    """The round with stand-ins for the unknown cards that count."""
    vague = round.dealer is not None and _is_vague(round.dealer)
    for player in round.players:
        for hand in player.hands:
            vague = vague or _is_vague(hand)
    return _Recollection(round).fill_in_unknown_cards() if vague else round


def _is_vague(held: RecordedCards) -> bool:
    return UNKNOWN in held.cards if held.cards else bool(held.total or held.blackjack)


class _Recollection:
    def __init__(self, round: Round) -> None:
        self.round, self.rules = round, round.rules
        self.faults: list[Fault] = []
        self.left = Counter(shoe_by_value(self.rules.pack, self.rules.decks))
        self.take(round.cards_on_table)

    def take(self, cards: Cards) -> None:
        for card in cards:
            self.left[card.value] -= 1
        self.values = tuple(value for value in range(TEN, ACE - 1, -1) if self.left[value] > 0)

    def take_forced(self, recorded: RecordedCards, filled: RecordedCards) -> None:
        """Stand-ins that could have had no other value are out of the shoe for the hands after."""
        if recorded.blackjack or recorded.cards.count(UNKNOWN) == 1:
            self.take(tuple(card for card in filled.cards if card.rank == UNKNOWN.rank))

    def fill_in_unknown_cards(self) -> Round:
        round, dealer = self.round, self.round.dealer
        if dealer and _is_vague(dealer):
            dealer = self.dealer(dealer)
        players = tuple(self.player(player, seat) for seat, player in enumerate(round.players))
        filled = Round(self.rules, dealer, players, round.shoe)
        if self.faults:
            others = [fault for fault in find_impossible(filled) if fault.kind not in _OF_TOO_FEW_CARDS]
            raise FaultyRound(self.faults + others)
        return filled

    def dealer(self, dealer: Dealer) -> Dealer:
        cards = dealer.cards
        if not dealer.claimed_total and cards[1:] == (UNKNOWN,) and cards[0] is not UNKNOWN:
            return replace(dealer, cards=cards[:1])
        if cards and UNKNOWN not in dealer_hand(cards, self.rules).cards:
            return _void_unknowns(dealer)
        filled = replace(dealer, cards=self.find(dealer, self.wanted(dealer, Drawn.BY_THE_DEALER), ("dealer",)))
        self.take_forced(dealer, filled)
        return filled

    def player(self, player: Player, seat: int) -> Player:
        if not any(map(_is_vague, player.hands)):
            return player
        known, at = len(self.faults), ("players", seat)
        recorded = list(player.hands)
        if any(UNKNOWN in hand.cards[2:] for hand in recorded):
            counted = examine_box(self.round, seat).hands
            for index, (hand, one) in enumerate(zip(player.hands, counted, strict=False)):
                if UNKNOWN in hand.cards and UNKNOWN not in one.cards:
                    recorded[index] = _void_unknowns(hand)
        for pair in self.pair_values(player):
            del self.faults[known:]
            hands = [
                self.hand(hand, len(recorded), pair, (*at, "hands", index)) if hand is player.hands[index] else hand
                for index, hand in enumerate(recorded)
            ]
            if len(self.faults) == known:
                break
        if player.dead:  # it may hold anything
            del self.faults[known:]
        elif len(self.faults) == known:
            self.faults += _open_stakes(player, at, self.rules)
        for before, after in zip(player.hands, hands, strict=True):
            self.take_forced(before, after)
        return replace(player, hands=tuple(hands))

    def pair_values(self, player: Player) -> list[int | None]:
        """What to try for the first card of split hands; last of all anything, even if that makes no pair."""
        heads = [hand.cards[0].value if hand.cards else 0 for hand in player.hands]
        if len(heads) == 1 or all(heads):
            return [None]
        # Aces come last, since a split ace may not be able to draw.
        return [*([value for value in heads if value][:1] or self.values), None]

    def wanted(self, held: RecordedCards, drawn: Drawn, hands: int = 1, first: int | None = None) -> Wanted:
        # Four cards can make any total. A 21 in two would be a blackjack, which has to be claimed.
        sizes = (2,) if held.blackjack else (3, 4) if held.claimed_total == 21 and hands == 1 else (2, 3, 4)
        return Wanted(held.claimed_total, drawn, held.cards, sizes, self.values, hands, first)

    def hand(self, hand: Hand, hands: int, pair: int | None, at: Path) -> Hand:
        if not _is_vague(hand):
            return hand
        wanted = self.wanted(hand, Drawn.BY_HITS, hands, pair)._replace(listed=hand.cards[: hand.cards_at_stand])
        after_double = (hand.cards_at_double or 2) + 1
        if hand.doubled and len(wanted.listed) > after_double:
            wanted = wanted._replace(values=())  # a card too many, so no legal play is to be found
        elif hand.doubled and not hand.blackjack and len(wanted.listed) in (0, after_double):
            wanted = wanted._replace(drawn=Drawn.LAST_BY_A_DOUBLE, sizes=(after_double,))
        cards = self.find(hand, wanted, at)
        stood = hand.stood or (len(cards) > 1 and not hand.surrendered)
        return replace(hand, cards=cards, stood=stood, cards_at_stand=hand.cards_at_stand if hand.cards else None)

    def find(self, held: RecordedCards, wanted: Wanted, at: Path) -> Cards:
        cards, rules = held.cards, self.rules
        if not held.claimed_total:
            self.faults.append(Fault(FaultKind.CARD_NEEDED, (*at, "cards", cards.index(UNKNOWN))))
            return cards
        if not held.blackjack or len(wanted.listed) in (0, 2):
            found = stand_ins_for(wanted, rules)
            if not found and wanted.drawn is Drawn.LAST_BY_A_DOUBLE:  # then it was no double that is allowed
                found = stand_ins_for(wanted._replace(drawn=Drawn.BY_HITS), rules)
            if found:
                return found + cards[len(found) :]
            anyhow = wanted._replace(drawn=Drawn.ANYHOW, listed=cards, values=self.values)
            if cards and (found := stand_ins_for(anyhow, rules)) and count(found)[0] == held.claimed_total:
                # The play was irregular. Which cards count is certain only if the total gives the one that is unknown.
                if cards.count(UNKNOWN) == 1:
                    return found
                self.faults.append(Fault(FaultKind.CARD_NEEDED_FOR_PLAY, (*at, "cards", cards.index(UNKNOWN))))
                return cards
        field = "blackjack" if held.blackjack else "total"
        self.faults.append(Fault(FaultKind.IMPOSSIBLE_TOTAL, (*at, field), {"claim": held.claimed_total}))
        return cards


def _void_unknowns(held: H) -> H:
    """Its unknown cards came too late to count. The total may include them, and then says nothing."""
    return replace(held, total=None if (held.total or 0) > low_total(held.cards) else held.total)


def _open_stakes(player: Player, at: Path, rules: Rules) -> Iterator[Fault]:
    """Whose a stake was must not rest on a stand-in."""
    heads = [hand.cards[0] for hand in player.hands if hand.cards and hand.cards[0] is not UNKNOWN]
    if rules.free_splits and len(player.hands) > 1 and not heads:
        yield Fault(FaultKind.CARD_NEEDED_FOR_STAKE, (*at, "hands", 0, "cards", 0))
    for index, hand in enumerate(player.hands if rules.free_doubles else ()):
        dealt = hand.cards[:2] or (UNKNOWN, UNKNOWN)
        if hand.doubled and (hand.cards_at_double or 2) == 2 and _is_vague(hand) and UNKNOWN in dealt:
            options = [STAND_INS if card is UNKNOWN else (card,) for card in dealt]
            if any(is_free_double(cards, rules) for cards in product(*options)):
                yield Fault(FaultKind.CARD_NEEDED_FOR_STAKE, (*at, "hands", index, "cards", dealt.index(UNKNOWN)))
