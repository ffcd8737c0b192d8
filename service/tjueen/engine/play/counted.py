"""A round as the referee sees it: after the remedies, with every hand counted."""

from dataclasses import dataclass
from decimal import Decimal

from tjueen.engine.play.legality import is_free_double
from tjueen.engine.record.faults import Fault
from tjueen.engine.record.round import Player, Round, Stakes
from tjueen.engine.table.cards import ACE, Cards, count, count_unknown, low_total
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.bonuses import best_bonus
from tjueen.engine.wagers.final_hands import DealerOutcome, FinalHand


@dataclass(slots=True, kw_only=True)
class CountedHand(FinalHand):
    cards: Cards  # without void cards
    soft: bool
    needs_card: bool = False


@dataclass(slots=True)
class Box:
    """One player's betting box."""

    player: Player
    hands: list[CountedHand]
    # The stakes that play. Where the record has no bet, this is one to reckon with.
    bet: Decimal
    insurance: Decimal
    side_bets: Stakes
    # What the player put down, whatever a remedy sends back.
    staked_on_hands: list[Decimal]
    staked: Decimal
    findings: list[Fault]

    @property
    def chips_left(self) -> Decimal | None:
        bankroll = self.player.bankroll
        return None if bankroll is None or self.player.bet is None else bankroll - self.staked


@dataclass(slots=True)
class DealerHand(DealerOutcome):
    cards: Cards  # without void cards, with those drawn
    soft: bool
    drawn: Cards = ()
    owes_card: bool = False

    @property
    def has_played(self) -> bool:
        """Whether the players' turn is surely over."""
        return len(self.cards) > 2 or bool(count_unknown(self.cards))


@dataclass(slots=True)
class ExaminedRound:
    round: Round
    dealer: DealerHand
    boxes: list[Box]
    findings: list[Fault]  # in the order of play
    finished: bool


def count_hand(
    cards: Cards, bet: Decimal, rules: Rules, *, split: bool, double_stake: Decimal = ZERO, needs_card: bool = False
) -> CountedHand:
    """What the cards of a legally played hand come to."""
    total, soft = count(cards)
    hand = CountedHand(cards=cards, total=total, soft=soft, bet=bet, split=split)
    hand.needs_card = needs_card
    hand.charlie = len(cards) == rules.charlie_cards and total <= 21
    if (total == 21 and len(cards) == 2) or (rules.hit_on_21 and count(cards[:2])[0] == 21):
        hand.dealt_blackjack = not split
    if double_stake:
        hand.double_stake = double_stake
        hand.free_double = rules.free_doubles and is_free_double(cards if needs_card else cards[:-1], rules)
        if rules.double_on != "any":
            # A range is of hard totals, so any aces that doubled counted 1, and stay so.
            low = low_total(cards)
            hand.soft = not needs_card and cards[-1].value == ACE and low <= 11
            hand.total = low + 10 * hand.soft
    elif total == 21:
        hand.blackjack = len(cards) == 2 and (not split or rules.blackjack_after_split)
        hand.bonus = best_bonus(cards, rules, split=split) if rules.bonuses else None
    return hand
