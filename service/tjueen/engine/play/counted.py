"""A round as the referee sees it: after the remedies, with every hand counted.

`boxes` and `whole_round` build these values. Positions and settlements are made from them.
"""

from dataclasses import dataclass
from decimal import Decimal

from tjueen.engine.play.legality import is_free_double
from tjueen.engine.record.faults import Fault
from tjueen.engine.record.round import Player, Round, Stakes
from tjueen.engine.table.cards import ACE, Cards, count, low_total
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.bonuses import best_bonus
from tjueen.engine.wagers.final_hands import DealerOutcome, FinalHand


@dataclass(slots=True, kw_only=True)
class CountedHand(FinalHand):
    """A player's hand with its cards and what they add up to."""

    cards: Cards  # without void cards
    soft: bool
    needs_card: bool = False
    total_is_known: bool = True  # false if the record says only that it was bust

    @property
    def known_total(self) -> int:
        """The total, or 0 if the record says only that the hand was bust."""
        return self.total if self.total_is_known else 0


@dataclass(slots=True)
class Box:
    """One player's betting box after the remedies. `player` is the box as it was recorded."""

    player: Player
    hands: list[CountedHand]
    # The stakes that count, after the remedies. Where the record has no bet, `bet` is a placeholder.
    bet: Decimal
    insurance: Decimal
    side_bets: Stakes
    # What the player put down, including any part that a remedy sends back.
    staked_on_hands: list[Decimal]
    staked: Decimal
    findings: list[Fault]

    @property
    def chips_left(self) -> Decimal | None:
        """The bankroll less the stakes, or None if the bankroll or the bet is not known."""
        if self.player.bankroll is None or self.player.bet is None:
            return None
        return self.player.bankroll - self.staked


@dataclass(slots=True)
class DealerHand(DealerOutcome):
    """The dealer's hand with its cards and what they add up to."""

    cards: Cards  # without void cards, and with those drawn from the shoe
    soft: bool
    has_played: bool  # the dealer's turn has begun
    drawn: Cards = ()  # from the round's shoe
    owes_card: bool = False
    total_is_known: bool = True

    @property
    def known_total(self) -> int:
        """The total, or 0 if the record says only that the hand was bust."""
        return self.total if self.total_is_known else 0


@dataclass(slots=True)
class ExaminedRound:
    """A round after the remedies, with all the irregular play that was found. `round` is the record."""

    round: Round
    dealer: DealerHand
    boxes: list[Box]
    findings: list[Fault]  # in the order of play
    finished: bool  # no hand needs a card, and the dealer owes none


def count_hand(
    cards: Cards, bet: Decimal, rules: Rules, *, split: bool, double_stake: Decimal = ZERO, needs_card: bool = False
) -> CountedHand:
    """Return a legally played hand, counted: with its total, and whether it is a blackjack, a Charlie or a bonus.

    `split` says that the hand came from a split, `double_stake` is what a double added, and `needs_card` says that
    the hand still waits for its second card or its double's.

    >>> count_hand(cards_of("A K"), Decimal(10), Rules(), split=False).blackjack
    True
    >>> count_hand(cards_of("A K"), Decimal(10), Rules(), split=True).blackjack
    False
    """
    total, soft = count(cards)
    hand = CountedHand(cards=cards, total=total, soft=soft, bet=bet, split=split, needs_card=needs_card)
    hand.charlie = len(cards) == rules.charlie_cards and total <= 21
    if len(cards) == 2 or rules.hit_on_21:  # with that rule, it may have drawn on a blackjack
        hand.dealt_blackjack = count(cards[:2])[0] == 21 and not split
    if double_stake:
        _add_double(hand, double_stake, rules)
    elif total == 21:
        hand.blackjack = len(cards) == 2 and (not split or rules.blackjack_after_split)
        if rules.bonuses:
            hand.bonus = best_bonus(cards, rules.bonuses, split=split)
    return hand


def _add_double(hand: CountedHand, stake: Decimal, rules: Rules) -> None:
    """Put the double's stake on the hand, and count its aces anew if the table doubles only on hard totals."""
    doubled_on = hand.cards if hand.needs_card else hand.cards[:-1]
    hand.double_stake = stake
    hand.free_double = is_free_double(doubled_on, rules)
    if rules.double_on != "any":
        # The aces that it doubled on counted 1, so only the new card can be 11.
        hand.total = low_total(hand.cards)
        hand.soft = not hand.needs_card and hand.cards[-1].value == ACE and hand.total <= 11
        if hand.soft:
            hand.total += 10
