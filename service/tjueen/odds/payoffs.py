"""The referee's answers as tables: what each kind of hand may do, and what it nets against each ending of the dealer.

Nothing in `odds` knows a rule of payment. It is taken for granted only that a bust hand's total does not matter.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import fields, replace
from decimal import Decimal
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from tjueen.engine.play.counted import CountedHand, count_hand
from tjueen.engine.play.dealer import count_dealer, must_draw
from tjueen.engine.play.legality import why_not_double, why_not_hit, why_not_rescue
from tjueen.engine.table.cards import BLACKJACK, CARDS, SUITS, Card, Cards, count
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.bonuses import MAX_SUITED_CARDS
from tjueen.engine.wagers.final_hands import DealerOutcome, FinalHand
from tjueen.engine.wagers.main_bet import pay
from tjueen.odds.counting import BY_VALUE, Bools, Floats, Ints
from tjueen.odds.questions import Unseen
from tjueen.odds.suits import suiting_chances, suitings
from tjueen.odds.tree import everything

CHIPS = 10**15  # a bet so large that rounding to chips is lost in a float
BUST = (BY_VALUE[-1],) * 3
# The last two columns of a table. The first is for the plainest bust, and for all that pays the same.
REST, DEALER_BLACKJACK = -2, -1

_holding_facts = attrgetter(*(field.name for field in fields(FinalHand)))
_ending_facts = attrgetter(*(field.name for field in fields(DealerOutcome) if field.name != "peeked"))


class Choices(NamedTuple):
    """By kind of hand: what it may do, and the row of the table that pays it."""

    may_hit: Bools
    may_double: Bools
    stood: Ints
    doubled: Ints  # (kinds, values): after a double that draws this card
    rescued: Ints  # the same, given up where that is allowed
    bust: int


class Payoffs:
    """One table's. A row is a holding, a column is endings that pay alike, and a cell is a net in bets."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.bet = rules, CHIPS * rules.chip
        self._holdings: list[FinalHand] = []
        self._rows: dict[Hashable, int] = {}
        self._suited: dict[int, tuple[Cards, list[int]]] = {}  # rows that are an average over the rows of each suiting
        self.unsplit, self.split = self._choices(split=False), self._choices(split=True)
        self.free = self._choices(split=True, free_bet=True) if rules.free_splits else None
        self.surrendered = self._row(replace(count_hand(BUST[:2], self.bet, rules, split=False), surrendered=True))
        self.even_money = self._row(replace(count_hand(BLACKJACK, self.bet, rules, split=False), even_money=True))

        dealers = [count_dealer(cards, rules) for cards in everything()[1].examples]
        self.dealer_draws = tuple(
            len(one.cards) < 2 or must_draw(one.total, one.soft, len(one.cards), rules) for one in dealers
        )
        stopped = [one for one, draws in zip(dealers, self.dealer_draws, strict=True) if not (draws or one.blackjack)]
        endings = {_ending_facts(one): one for one in stopped}
        nets = {facts: self._column(one) for facts, one in endings.items()}
        plain_bust = count_dealer(BUST, rules)
        rest = self._column(plain_bust)
        listed = {column: endings[facts] for facts, column in nets.items() if column != rest}
        places = {facts: list(listed).index(column) for facts, column in nets.items() if column != rest}
        # By kind of dealer's hand; -1 where it is none of the listed columns.
        self.column_of = tuple(places.get(_ending_facts(one), -1) for one in dealers)
        self._endings, self._without_blackjack = [*listed.values(), plain_bust], np.array([*listed, rest]).T

        blackjack = count_dealer(BLACKJACK, rules)
        self._late_blackjack = late = replace(blackjack, peeked=False)
        # By the dealt hand's row: what a peeked blackjack takes.
        self.after_peek = np.array(self._column(replace(blackjack, peeked=True)))
        self._late = {bears: self._column(late, owes_original_bet=bears) for bears in (False, True)}
        self.owes_original_bet = np.array(
            [pay(one, late, rules, owes_original_bet=True).lost_original_bet for one in self._holdings]
        )

    def suit_chances(self, held: Sequence[Cards], unseen: Unseen) -> dict[int, Floats]:
        """For each row that turns on suits, the chance of each suiting."""
        return {row: suiting_chances(cards, held, unseen) for row, (cards, _) in self._suited.items()}

    def suits_matter_after_split(self, card: Card) -> bool:
        """Whether a split hand that starts with this card may draw to a suited bonus."""
        return any(one.value == card.value for cards, _ in self._suited.values() if len(cards) > 2 for one in cards)

    def table(self, suits: dict[int, Floats], *, peeked: bool, owes_original_bet: bool) -> Floats:
        """A peeked blackjack comes before any play, so its column is zero and `after_peek` is added at the end."""
        blackjack = np.zeros(len(self._holdings)) if peeked else self._late[owes_original_bet]
        table = np.column_stack([self._without_blackjack, blackjack])
        for row, chances in suits.items():
            table[row] = chances @ table[self._suited[row][1]]
        return table

    def nets(self, hand: FinalHand, *, peeked: bool, owes_original_bet: bool) -> Floats:
        """The row of a hand with stakes of its own."""
        hand = replace(hand, bet=self.bet, double_stake=self.bet * hand.double_stake / hand.bet)
        nets = [self._net(hand, ending, owes_original_bet) for ending in (*self._endings, self._late_blackjack)]
        return np.array([*nets[:-1], 0.0 if peeked else nets[-1]])

    def most_cards_that_matter(self) -> int:
        """The largest hand from which one more card can change the pay by its number alone; 0 if there is none."""
        by_size: dict[tuple[int, int], set[int]] = defaultdict(set)
        for cards, row in zip(everything()[1].examples, self.unsplit.stood.tolist(), strict=False):
            if 3 <= len(cards) <= (self.rules.charlie_cards or len(cards)):
                by_size[len(cards), count(cards)[0]].add(row)
        return max(
            (size for (size, total), rows in by_size.items() if by_size.get((size + 1, total), rows) != rows), default=0
        )

    def _row(self, holding: FinalHand) -> int:
        row = self._rows.setdefault(_holding_facts(holding), len(self._holdings))
        if row == len(self._holdings):
            self._holdings.append(holding)
        return row

    def _net(self, hand: FinalHand, ending: DealerOutcome, owes_original_bet: bool) -> float:
        return float(pay(hand, ending, self.rules, owes_original_bet=owes_original_bet).net / self.bet)

    def _column(self, ending: DealerOutcome, *, owes_original_bet: bool = True) -> tuple[float, ...]:
        return tuple(self._net(hand, ending, owes_original_bet) for hand in self._holdings)

    def _choices(self, *, split: bool, free_bet: bool = False) -> Choices:
        # The examples are sorted, so any may start with an ace. A split ace's one card is for the caller to see to.
        rules, hands = replace(self.rules, hit_split_aces=True), 2 if split else 1
        _, kinds = everything()
        examples = kinds.examples[: len(kinds.after)]

        def counted(cards: Cards, double_stake: Decimal = ZERO, *, surrendered: bool = False) -> CountedHand:
            hand = count_hand(cards, self.bet, rules, split=split, double_stake=double_stake)
            hand.free_bet, hand.surrendered = free_bet, surrendered
            return hand

        may_double = np.array([len(cards) >= 2 and not why_not_double(cards, hands, rules) for cards in examples])
        doubled, rescued = np.zeros_like(kinds.after), np.zeros_like(kinds.after)
        for kind in np.flatnonzero(may_double):
            for column, card in enumerate(BY_VALUE):
                hand = counted((*examples[kind], card), double_stake=self.bet)
                doubled[kind, column] = rescued[kind, column] = self._row(hand)
                if not why_not_rescue(hand.total, len(hand.cards), rules):
                    rescued[kind, column] = self._row(counted(hand.cards, double_stake=self.bet, surrendered=True))
        return Choices(
            may_hit=np.array([not why_not_hit(cards, hands, rules) for cards in examples]),
            may_double=may_double,
            stood=np.array([self._stood(cards, counted) for cards in examples]),
            doubled=doubled,
            rescued=rescued,
            bust=self._row(counted(BUST)),
        )

    def _stood(self, cards: Cards, counted: Callable[[Cards], FinalHand]) -> int:
        def in_suits(suits: Iterable[str]) -> int:
            return self._row(counted(tuple(CARDS[card.rank + suit] for card, suit in zip(cards, suits, strict=True))))

        hand = counted(cards)
        row = self._row(hand)
        if (
            hand.total != 21
            or len(cards) > MAX_SUITED_CARDS
            or all(in_suits(suit * len(cards)) == row for suit in SUITS)
        ):
            return row
        rows = [in_suits(suits) for suits in suitings(len(cards))]
        self._suited[len(self._holdings)] = cards, rows
        self._holdings.append(hand)
        return len(self._holdings) - 1


payoffs_at = lru_cache(maxsize=64)(Payoffs)
