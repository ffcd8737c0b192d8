"""Finds the topics that no round of a log has shown."""

from collections.abc import Iterable

from tjueen.audits.judging.situations import LONG_HAND
from tjueen.audits.log import LoggedRound
from tjueen.engine.record.round import Dealer, Hand, Player, RecordedCards
from tjueen.engine.remembered.unknown_cards import count_unknown
from tjueen.engine.table.cards import ACE, count, is_six_seven_eight, is_three_sevens
from tjueen.scenarios.topics import Topic


def find_not_seen(topics: Iterable[Topic], rounds: list[LoggedRound]) -> list[Topic]:
    """Return those of the topics that none of the rounds shows."""
    players = [player for logged in rounds for player in logged.players]
    hands = [hand for player in players for hand in player.hands]
    return [topic for topic in topics if not _is_shown(topic, rounds, players, hands)]


def _is_shown(topic: Topic, rounds: list[LoggedRound], players: list[Player], hands: list[Hand]) -> bool:
    """Return whether this part of the game comes up in the rounds. `players` and `hands` are all of theirs."""
    match topic:
        case Topic.DEALT_HANDS:
            return any(_has_known_deal(hand) for hand in hands)
        case Topic.HITTING:
            return any(_has_hit(hand) for hand in hands)
        case Topic.DEALER_DRAWS:
            return any(len(logged.dealer.cards) > 2 for logged in rounds)
        case Topic.DEALER_SOFT_17:
            return any(_had_soft_17(logged.dealer) for logged in rounds)
        case Topic.CLOSE_TOTALS:
            return any(_has_tie_on_15_to_21(logged) for logged in rounds)
        case Topic.BLACKJACK:
            return any(_has_blackjack(player) for player in players)
        case Topic.DEALER_BLACKJACK:
            return any(_is_blackjack(logged.dealer) for logged in rounds)
        case Topic.DOUBLING:
            return any(hand.doubled for hand in hands)
        case Topic.RESCUE:
            return any(hand.doubled and hand.surrendered for hand in hands)
        case Topic.SPLITTING:
            return any(len(player.hands) > 1 for player in players)
        case Topic.RESPLITTING:
            return any(len(player.hands) > 2 for player in players)
        case Topic.SPLIT_ACES:
            return any(len(player.hands) > 1 and _starts_with_ace(player.hands[0]) for player in players)
        case Topic.INSURANCE:
            return any(player.insurance or player.insured for player in players)
        case Topic.EVEN_MONEY:
            return any(player.even_money for player in players)
        case Topic.SURRENDER:
            return any(player.hands[0].surrendered and not player.hands[0].doubled for player in players)
        case Topic.LONG_HANDS:
            return any(len(hand.cards) >= LONG_HAND for hand in hands)
        case Topic.BONUSES:
            return any(is_six_seven_eight(hand.cards) or is_three_sevens(hand.cards) for hand in hands)
        case Topic.ODD_BETS:  # on these, a blackjack's 3:2 is not a whole amount
            return any(player.bet and player.bet % 2 and _has_blackjack(player) for player in players)


def _has_known_deal(hand: Hand) -> bool:
    return len(hand.cards) >= 2 and not count_unknown(hand.cards[:2])


def _has_hit(hand: Hand) -> bool:
    cards_without_hits = 3 if hand.doubled else 2
    return len(hand.cards) > cards_without_hits


def _has_tie_on_15_to_21(logged: LoggedRound) -> bool:
    return any(15 <= _total(hand) == _total(logged.dealer) <= 21 for hand in logged.hands)


def _total(holder: RecordedCards) -> int:
    """Return the total, or 0 for a hand that is given only as bust."""
    if holder.claimed_total:
        return holder.claimed_total
    if holder.bust:
        return 0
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
