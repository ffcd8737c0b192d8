"""Replays a finished box as the decisions that its player made, each with only the cards that they had seen."""

from collections.abc import Container, Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from tjueen.engine.play.legality import peeks_under, why_not_hit, why_not_rescue
from tjueen.engine.play.position import Position, find_position
from tjueen.engine.record.round import Dealer, Hand, Player, Round
from tjueen.engine.remembered.assumptions import Assumed
from tjueen.engine.remembered.unknown_cards import ANY_MORE, UNKNOWN, count_unknown
from tjueen.engine.rulings.examination import examine, refuse_impossible, refuse_irregular
from tjueen.engine.table.cards import ACE, Card, Cards, count
from tjueen.engine.table.moves import Action, Restriction
from tjueen.engine.table.rules import Rules


class Decision(NamedTuple):
    """One choice. `round` has only the upcard and this box, as they were then. `hand` is an index into its hands."""

    round: Round
    hand: int
    action: Action
    insurance: Decimal | None = None  # the stake, if the action is insurance


def position_of(round: Round) -> Position:
    return find_position(examine(round))


def is_known(hand: Hand) -> bool:
    """Return whether the record has all of a hand's cards."""
    return bool(hand.cards) and not count_unknown(hand.cards)


def may_have_ended_at_peek(round: Round) -> bool:
    """Return whether the dealer peeked under the upcard, and has a blackjack or a 21 that may be one."""
    first_two = (round.dealer_cards + round.shoe)[:2]
    is_open_21 = round.dealer is not None and round.dealer.claimed_total == 21 and count_unknown(first_two) > 0
    return (count(first_two)[0] == 21 or is_open_21) and peeks_under(round.upcard, round.rules)


def shows_turn(player: Player, rules: Rules) -> bool:
    """Return whether the record proves that the player's turn came."""
    return player.played_after_peek(rules) or player.hands[0].stood


def replay(player: Player, upcard: Card, rules: Rules, *, may_have_ended: bool) -> Iterator[Decision]:
    """Yield the decisions of a box that was played by the rules. A hand with unknown cards has none.

    A record does not show when a resplit came, so every split is taken to have come before any other play. If the
    round `may_have_ended` at the peek, a hand of two cards is not taken to have stood.
    """
    hands, dealer = player.hands, Dealer((upcard,))
    box = Player(bet=player.bet, side_bets=player.side_bets, bankroll=player.bankroll)

    def holding(*held: Hand) -> Round:
        return Round(rules, dealer, (box.with_hands(held),))

    pairs = _cards_of_the_pair(player)
    if player.dead or not (is_known(hands[0]) if len(hands) == 1 else pairs):
        return
    dealt = Hand(pairs[:2] or hands[0].cards[:2])
    # Most upcards bring no offer, and a long log is replayed much faster without asking.
    while (upcard.value == ACE or rules.surrender == "early") and (
        offers := position_of(holding(dealt)).boxes[0].offers
    ):
        if player.insurance and box.insurance is None:
            yield Decision(holding(dealt), 0, Action.INSURANCE, player.insurance)
            box = replace(box, insurance=player.insurance)
        elif player.even_money:
            yield Decision(holding(dealt), 0, Action.EVEN_MONEY)
            return
        elif hands[0].surrendered and not hands[0].doubled and Action.SURRENDER in offers:
            yield Decision(holding(dealt), 0, Action.SURRENDER)
            return
        else:
            yield Decision(holding(dealt), 0, Action.DECLINE)
            box = replace(box, declined=True)
    if may_have_ended and not shows_turn(player, rules):
        return
    for made in range(1, len(hands)):
        split_off = (Hand((card,)) for card in reversed(pairs[1:made]))
        yield Decision(holding(Hand((pairs[0], pairs[made])), *split_off), 0, Action.SPLIT)

    held = [Hand(hand.cards[:1] if is_known(hand) else pairs[:1]) for hand in hands]
    for index, hand in enumerate(hands):
        if is_known(hand):
            for before, action in _plays(hand):
                round = holding(*held[:index], before, *held[index + 1 :])
                if _has_choice(round, index):
                    yield Decision(round, index, action)
            held[index] = hand


def _has_choice(round: Round, index: int) -> bool:
    hands = round.players[0].hands
    cards = hands[index].cards
    if hands[index].doubled:
        return why_not_rescue(count(cards)[0], len(cards), round.rules) is None
    why_not = why_not_hit(cards, len(hands), round.rules)
    if why_not is Restriction.SPLIT_ACE:  # it may still be split again
        return position_of(round).boxes[0].hands[index].status == "playing"
    return why_not is None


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


def check_finished(round: Round, seen: Cards) -> None:
    """Raise `FaultyRound` if the round is impossible, irregular or unfinished."""
    refuse_irregular(refuse_impossible(examine(round), seen))


def find_review_assumptions(round: Round, declined: Container[int]) -> Iterator[Assumed]:
    """Yield what the record leaves out of how the round was played. `declined` has the seats that passed an offer."""
    if not (round.upcard and round.upcard.value):
        yield Assumed("upcard_not_known", ("dealer",))
        return
    played_on = any(player.played_after_peek(round.rules) for player in round.players)
    is_peek_in_doubt = may_have_ended_at_peek(round) and (played_on or ANY_MORE in round.dealer_cards)
    for seat, player in enumerate(round.players):
        if player.dead:
            yield Assumed("dead_box", ("players", seat))
            continue
        if seat in declined and not player.declined and player.insurance is None:
            yield Assumed("offer_declined", ("players", seat))
        if is_peek_in_doubt and not shows_turn(player, round.rules):
            yield Assumed("turn_not_known", ("players", seat))
        if len(player.hands) > 2:
            yield Assumed("resplit_order", ("players", seat, "hands"))
        for index, hand in enumerate(player.hands):
            if not is_known(hand):
                yield Assumed("hand_not_known", ("players", seat, "hands", index))
            elif hand.double_amount not in (None, player.bet):
                yield Assumed("double_in_full", ("players", seat, "hands", index, "double_amount"))
