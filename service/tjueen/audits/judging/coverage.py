"""Finds the topics that no round of a log has shown."""

from collections.abc import Callable, Iterable

from tjueen.audits.judging.situations import LONG_HAND
from tjueen.audits.log import LoggedRound
from tjueen.engine.record.round import Dealer, Hand, Player, RecordedCards
from tjueen.engine.remembered.unknown_cards import count_unknown
from tjueen.engine.table.cards import ACE, count, is_six_seven_eight, is_three_sevens
from tjueen.scenarios.topics import Topic


def find_not_seen(topics: Iterable[Topic], rounds: list[LoggedRound]) -> list[Topic]:
    """Return those of the topics that none of the rounds shows."""
    return [topic for topic in topics if not _is_shown(topic, rounds)]


def _is_shown(topic: Topic, rounds: list[LoggedRound]) -> bool:
    shows = SHOWS[topic]
    for logged in rounds:
        for player in logged.players:
            for hand in player.hands:
                if shows(hand, player, logged.dealer):
                    return True
    return False


def _total(holder: RecordedCards) -> int:
    """Return the total, or 0 for a hand that is given only as bust."""
    if holder.claimed_total or holder.bust:
        return holder.claimed_total
    total, _ = count(holder.cards)
    return total


def _is_blackjack(holder: RecordedCards) -> bool:
    return holder.blackjack or (len(holder.cards) == 2 and count(holder.cards)[0] == 21)


def _has_blackjack(player: Player) -> bool:
    return len(player.hands) == 1 and _is_blackjack(player.hands[0])


def _starts_with_ace(hand: Hand) -> bool:
    return bool(hand.cards) and hand.cards[0].value == ACE


def _had_soft_17(dealer: Dealer) -> bool:
    for held in range(2, len(dealer.cards) + 1):
        cards = dealer.cards[:held]
        total, soft = count(cards)
        if total == 17 and soft and not count_unknown(cards):
            return True
    return False


# For each topic, whether a hand shows it, given its player and the dealer.
SHOWS: dict[Topic, Callable[[Hand, Player, Dealer], object]] = {
    Topic.DEALT_HANDS: lambda hand, player, dealer: len(hand.cards) >= 2 and not count_unknown(hand.cards[:2]),
    Topic.HITTING: lambda hand, player, dealer: len(hand.cards) > (3 if hand.doubled else 2),
    Topic.DEALER_DRAWS: lambda hand, player, dealer: len(dealer.cards) > 2,
    Topic.DEALER_SOFT_17: lambda hand, player, dealer: _had_soft_17(dealer),
    Topic.CLOSE_TOTALS: lambda hand, player, dealer: 15 <= _total(hand) == _total(dealer) <= 21,
    Topic.BLACKJACK: lambda hand, player, dealer: _has_blackjack(player),
    Topic.DEALER_BLACKJACK: lambda hand, player, dealer: _is_blackjack(dealer),
    Topic.DOUBLING: lambda hand, player, dealer: hand.doubled,
    Topic.RESCUE: lambda hand, player, dealer: hand.doubled and hand.surrendered,
    Topic.SPLITTING: lambda hand, player, dealer: len(player.hands) > 1,
    Topic.RESPLITTING: lambda hand, player, dealer: len(player.hands) > 2,
    Topic.SPLIT_ACES: lambda hand, player, dealer: len(player.hands) > 1 and _starts_with_ace(player.hands[0]),
    Topic.INSURANCE: lambda hand, player, dealer: player.insurance or player.insured,
    Topic.EVEN_MONEY: lambda hand, player, dealer: player.even_money,
    Topic.SURRENDER: lambda hand, player, dealer: player.hands[0].surrendered and not player.hands[0].doubled,
    Topic.LONG_HANDS: lambda hand, player, dealer: len(hand.cards) >= LONG_HAND,
    Topic.BONUSES: lambda hand, player, dealer: is_six_seven_eight(hand.cards) or is_three_sevens(hand.cards),
    Topic.ODD_BETS: lambda hand, player, dealer: player.bet and player.bet % 2 and _has_blackjack(player),
}
