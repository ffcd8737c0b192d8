"""Replays a finished box as the decisions that its player made, each with only the cards that they had seen."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from tjueen.engine.play.examination import examine
from tjueen.engine.play.position import Position, find_position
from tjueen.engine.record.round import Dealer, Hand, Player, Round
from tjueen.engine.table.cards import ANY_MORE, UNKNOWN, Card, Cards, count_unknown
from tjueen.engine.table.moves import Action
from tjueen.engine.table.rules import Rules


class Decision(NamedTuple):
    """One choice. `position` has the upcard and this one box, and points to the hand by its index."""

    position: Position
    hand: int
    action: Action
    insurance: Decimal | None = None  # the stake, if the action is insurance


def is_known(hand: Hand) -> bool:
    """Return whether the record has all of a hand's cards."""
    return bool(hand.cards) and not count_unknown(hand.cards)


def replay(player: Player, upcard: Card, rules: Rules, *, ended_at_peek: bool) -> Iterator[Decision]:
    """Yield the decisions of a box that was played by the rules. A hand with unknown cards has none.

    A record does not show when a resplit came, so every split is taken to have come before any other play.
    """
    hands, dealer = player.hands, Dealer((upcard,))
    box = Player(bet=player.bet, side_bets=player.side_bets, bankroll=player.bankroll)

    def position_with(*held: Hand) -> Position:
        return find_position(examine(Round(rules, dealer, (box.with_hands(held),))))

    pairs = _cards_of_the_pair(player)
    if player.dead or not (is_known(hands[0]) if len(hands) == 1 else pairs):
        return
    dealt = Hand(pairs[:2] or hands[0].cards[:2])
    while (position := position_with(dealt)).next.step == "offer":
        if player.insurance and box.insurance is None:
            yield Decision(position, 0, Action.INSURANCE, player.insurance)
            box = replace(box, insurance=player.insurance)
        elif player.even_money:
            yield Decision(position, 0, Action.EVEN_MONEY)
            return
        elif hands[0].surrendered and not hands[0].doubled and Action.SURRENDER in position.actions:
            yield Decision(position, 0, Action.SURRENDER)
            return
        else:
            yield Decision(position, 0, Action.DECLINE)
            box = replace(box, declined=True)
    if ended_at_peek:
        return
    for made in range(1, len(hands)):
        split_off = (Hand((card,)) for card in reversed(pairs[1:made]))
        yield Decision(position_with(Hand((pairs[0], pairs[made])), *split_off), 0, Action.SPLIT)

    held = [Hand(hand.cards[:1] if is_known(hand) else pairs[:1]) for hand in hands]
    for index, hand in enumerate(hands):
        if is_known(hand):
            for before, action in _plays(hand):
                position = position_with(*held[:index], before, *held[index + 1 :])
                if position.boxes[0].hands[index].status == "playing":
                    yield Decision(position, index, action)
            held[index] = hand


def _cards_of_the_pair(player: Player) -> Cards:
    """Return the first card of each split hand, in the order that they came. An unknown one has the others' value."""
    first, *later = (hand.cards[0] if hand.cards else UNKNOWN for hand in player.hands)
    known = [card for card in (first, *later) if card not in (UNKNOWN, ANY_MORE)]
    if not (later and known):
        return ()
    # Each resplit puts its hand right after the one that was split, so the last hand has the second dealt card.
    later.reverse()
    if player.dealt and player.dealt[1] in later:
        later.insert(0, later.pop(later.index(player.dealt[1])))
    return tuple(card if card in known else known[0] for card in (first, *later))


def _plays(hand: Hand) -> Iterator[tuple[Hand, Action]]:
    """Yield the hand as it was before each card that it drew, and then before its stand or surrender."""
    doubled_on = (hand.cards_at_double or 2) if hand.doubled else None
    for size in range(2, len(hand.cards)):
        yield Hand(hand.cards[:size]), Action.DOUBLE if size == doubled_on else Action.HIT
    last = replace(hand, stood=False, surrendered=False, cards_at_stand=None)
    yield last, Action.SURRENDER if hand.surrendered else Action.STAND
