"""Replays a finished box as the choices that its player made, each with only the cards that they had seen.

`check_finished` refuses a round that cannot be replayed. `replay` goes through the offers, the splits and then each
hand's plays. `find_review_assumptions` says where the record left it to guess.
"""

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


class MadeChoice(NamedTuple):
    """One choice. `round` has only the upcard and this box, as they were then. `hand` is an index into its hands."""

    round: Round
    hand: int
    action: Action
    insurance: Decimal | None = None  # the stake, if the action is insurance


def check_finished(round: Round, seen: Cards) -> None:
    """Raise `FaultyRound` if the round is impossible, irregular or unfinished."""
    refuse_irregular(refuse_impossible(examine(round), seen))


def position_of(round: Round) -> Position:
    return find_position(examine(round))


def is_known(hand: Hand) -> bool:
    """Return whether the record has all of a hand's cards."""
    return bool(hand.cards) and not count_unknown(hand.cards)


def may_have_ended_at_peek(round: Round) -> bool:
    """Return whether the dealer peeked under the upcard, and has a blackjack or a 21 that may be one."""
    first_two = (round.dealer_cards + round.shoe)[:2]
    total, _ = count(first_two)
    is_21_of_unknown_cards = (
        round.dealer is not None and round.dealer.claimed_total == 21 and count_unknown(first_two) > 0
    )
    return (total == 21 or is_21_of_unknown_cards) and peeks_under(round.upcard, round.rules)


def shows_turn(player: Player, rules: Rules) -> bool:
    """Return whether the record proves that the player's turn came."""
    return player.played_after_peek(rules) or player.hands[0].stood


def replay(player: Player, upcard: Card, rules: Rules, *, may_have_ended: bool) -> Iterator[MadeChoice]:
    """Yield the choices of a box that was played by the rules. A hand with unknown cards has none.

    A record does not show when a resplit came, so every split is taken to have come before any other play. If the
    round `may_have_ended` at the peek, a hand of two cards is not taken to have stood.
    """
    pair_cards = _cards_of_the_pair(player)
    start_is_known = bool(pair_cards) if len(player.hands) > 1 else is_known(player.hands[0])
    if player.dead or not start_is_known:
        return
    table = _Table(player, upcard, rules)
    dealt = Hand(pair_cards[:2] or player.hands[0].cards[:2])
    # Most upcards bring no offer, and a long log is replayed much faster without asking.
    if upcard.value == ACE or rules.surrender == "early":
        for choice in _replay_offers(player, table, dealt):
            yield choice
            if choice.action in (Action.EVEN_MONEY, Action.SURRENDER):
                return
    if may_have_ended and not shows_turn(player, rules):
        return
    yield from _replay_splits(table, pair_cards)
    yield from _replay_hands(player, table, pair_cards)


class _Table:
    """What a player saw, apart from their hands: the upcard, their stakes, and how they have answered the offers."""

    def __init__(self, player: Player, upcard: Card, rules: Rules) -> None:
        self._rules = rules
        self._dealer = Dealer((upcard,))
        self.box = Player(bet=player.bet, side_bets=player.side_bets, bankroll=player.bankroll)

    def round_with(self, *hands: Hand) -> Round:
        return Round(self._rules, self._dealer, (self.box.with_hands(hands),))


def _replay_offers(player: Player, table: _Table, dealt: Hand) -> Iterator[MadeChoice]:
    """Yield the player's answer to each offer, and note it on the table."""
    surrendered_first_two = player.hands[0].surrendered and not player.hands[0].doubled
    while True:
        round = table.round_with(dealt)
        offers = position_of(round).boxes[0].offers
        if not offers:
            return
        if player.insurance and table.box.insurance is None:
            yield MadeChoice(round, 0, Action.INSURANCE, player.insurance)
            table.box = replace(table.box, insurance=player.insurance)
        elif player.even_money:
            yield MadeChoice(round, 0, Action.EVEN_MONEY)
            return
        elif surrendered_first_two and Action.SURRENDER in offers:
            yield MadeChoice(round, 0, Action.SURRENDER)
            return
        else:
            yield MadeChoice(round, 0, Action.DECLINE)
            table.box = replace(table.box, declined=True)


def _replay_splits(table: _Table, pair_cards: Cards) -> Iterator[MadeChoice]:
    """Yield a split of the first hand for each card that paired it."""
    split_off: list[Hand] = []
    for card in pair_cards[1:]:
        pair = Hand((pair_cards[0], card))
        yield MadeChoice(table.round_with(pair, *split_off), 0, Action.SPLIT)
        split_off.insert(0, Hand((card,)))


def _replay_hands(player: Player, table: _Table, pair_cards: Cards) -> Iterator[MadeChoice]:
    """Yield the plays of each hand in turn, while the later hands hold only their first cards."""
    held = []
    for hand in player.hands:
        first_card = hand.cards[0] if is_known(hand) else pair_cards[0]
        held.append(Hand((first_card,)))
    for index, hand in enumerate(player.hands):
        if not is_known(hand):
            continue
        for before, action in _plays(hand):
            held[index] = before
            round = table.round_with(*held)
            if _has_choice(round, index):
                yield MadeChoice(round, index, action)
        held[index] = hand


def _has_choice(round: Round, index: int) -> bool:
    """Return whether the hand at this index has more than one play to choose from."""
    hands = round.players[0].hands
    cards = hands[index].cards
    if hands[index].doubled:
        total, _ = count(cards)
        return why_not_rescue(total, len(cards), round.rules) is None
    why_not = why_not_hit(cards, len(hands), round.rules)
    if why_not is Restriction.SPLIT_ACE:  # it may still be split again
        return position_of(round).boxes[0].hands[index].status == "playing"
    return why_not is None


def _cards_of_the_pair(player: Player) -> Cards:
    """Return the first card of each split hand, in the order that they came. An unknown one has the others' value."""
    if len(player.hands) == 1:
        return ()
    first_cards = [hand.cards[0] if hand.cards else UNKNOWN for hand in player.hands]
    known = [card for card in first_cards if card not in (UNKNOWN, ANY_MORE)]
    if not known:
        return ()
    first, *later = first_cards
    # Each resplit puts its hand right after the one that was split, so the last hand has the second dealt card.
    later.reverse()
    if player.dealt and player.dealt[1] in later:  # unless the record says which card that was
        later.remove(player.dealt[1])
        later.insert(0, player.dealt[1])
    return tuple(card if card in known else known[0] for card in (first, *later))


def _plays(hand: Hand) -> Iterator[tuple[Hand, Action]]:
    """Yield the hand as it was before each card that it drew, and then before its stand or surrender."""
    doubled_on = (hand.cards_at_double or 2) if hand.doubled else None
    for size in range(2, len(hand.cards)):
        action = Action.DOUBLE if size == doubled_on else Action.HIT
        yield Hand(hand.cards[:size]), action
    last = replace(hand, stood=False, surrendered=False, cards_at_stand=None)
    yield last, Action.SURRENDER if hand.surrendered else Action.STAND


def find_review_assumptions(round: Round, declined: Container[int]) -> Iterator[Assumed]:
    """Yield what the record leaves out of how the round was played. `declined` has the seats that passed an offer."""
    if not (round.upcard and round.upcard.value):
        yield Assumed("upcard_not_known", ("dealer",))
        return
    played_on = any(player.played_after_peek(round.rules) for player in round.players)
    may_have_gone_on = played_on or ANY_MORE in round.dealer_cards  # a `...` may hide that the 21 was drawn to
    is_peek_in_doubt = may_have_ended_at_peek(round) and may_have_gone_on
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
