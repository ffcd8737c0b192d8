"""Finds the topics that no round of a log has shown."""

from collections.abc import Callable, Iterable
from itertools import starmap

from tjueen.audits.judging.situations import LONG_HAND
from tjueen.audits.log import LoggedRound
from tjueen.engine.record.round import Dealer, Hand, Player, RecordedCards
from tjueen.engine.remembered.unknown_cards import count_unknown
from tjueen.engine.table.cards import ACE, count, is_six_seven_eight, is_three_sevens
from tjueen.scenarios.topics import Topic

Test = Callable[[Player, Dealer], object]


def _total(holder: RecordedCards) -> int:
    """Return the total, or 0 for a hand that is given only as bust."""
    return holder.claimed_total or (0 if holder.bust else count(holder.cards)[0])


def _is_blackjack(holder: RecordedCards) -> bool:
    return holder.blackjack or (len(holder.cards) == 2 and count(holder.cards)[0] == 21)


def _has_blackjack(player: Player) -> bool:
    return len(player.hands) == 1 and _is_blackjack(player.hands[0])


def _had_soft_17(dealer: Dealer) -> bool:
    held = (dealer.cards[:size] for size in range(2, len(dealer.cards) + 1))
    return any(count(cards) == (17, True) and not count_unknown(cards) for cards in held)


def _any_hand(test: Callable[[Hand], object]) -> Test:
    return lambda player, _: any(map(test, player.hands))


SHOWS: dict[Topic, Test] = {
    Topic.DEALT_HANDS: _any_hand(lambda hand: len(hand.cards) >= 2 and not count_unknown(hand.cards[:2])),
    Topic.HITTING: _any_hand(lambda hand: len(hand.cards) > 2 + hand.doubled),
    Topic.DEALER_DRAWS: lambda _, dealer: len(dealer.cards) > 2,
    Topic.DEALER_SOFT_17: lambda _, dealer: _had_soft_17(dealer),
    Topic.CLOSE_TOTALS: lambda player, dealer: any(15 <= _total(hand) == _total(dealer) <= 21 for hand in player.hands),
    Topic.BLACKJACK: lambda player, _: _has_blackjack(player),
    Topic.DEALER_BLACKJACK: lambda _, dealer: _is_blackjack(dealer),
    Topic.DOUBLING: _any_hand(lambda hand: hand.doubled),
    Topic.RESCUE: _any_hand(lambda hand: hand.doubled and hand.surrendered),
    Topic.SPLITTING: lambda player, _: len(player.hands) > 1,
    Topic.RESPLITTING: lambda player, _: len(player.hands) > 2,
    Topic.SPLIT_ACES: lambda player, _: (
        len(player.hands) > 1 and ACE in (card.value for card in player.hands[0].cards[:1])
    ),
    Topic.INSURANCE: lambda player, _: player.insurance or player.insured,
    Topic.EVEN_MONEY: lambda player, _: player.even_money,
    Topic.SURRENDER: lambda player, _: player.hands[0].surrendered and not player.hands[0].doubled,
    Topic.LONG_HANDS: _any_hand(lambda hand: len(hand.cards) >= LONG_HAND),
    Topic.BONUSES: _any_hand(lambda hand: is_six_seven_eight(hand.cards) or is_three_sevens(hand.cards)),
    Topic.ODD_BETS: lambda player, _: player.bet and player.bet % 2 and _has_blackjack(player),
}


def find_not_seen(topics: Iterable[Topic], rounds: list[LoggedRound]) -> list[Topic]:
    """Return those of the topics that none of the rounds shows."""
    boxes = [(player, logged.dealer) for logged in rounds for player in logged.players]
    return [topic for topic in topics if not any(starmap(SHOWS[topic], boxes))]
