"""The engine's rulings as arrays: what each kind of hand may do, and what it nets against each outcome of the dealer.

The payoff matrix holds nets in bets, with a row for each finished hand. Its columns are the dealer's outcomes: first
the listed ones, which are all that pay unlike a plain bust, then a plain bust, and last a blackjack. Every net comes
from the engine's `pay`. The odds assume only that the total of a player's bust hand does not matter.

A kind of hand is all the hands that the rules cannot tell apart. `all_kinds` numbers them, with an example of each.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import fields, replace
from decimal import Decimal
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from tjueen.engine.play.counted import CountedHand, DealerHand, count_hand
from tjueen.engine.play.dealer import count_dealer, must_draw
from tjueen.engine.play.legality import why_not_double, why_not_hit, why_not_rescue
from tjueen.engine.table.cards import BLACKJACK, CARDS, SUITS, Card, Cards, count
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.bonuses import MAX_SUITED_CARDS
from tjueen.engine.wagers.final_hands import DealerOutcome, FinalHand
from tjueen.engine.wagers.main_bet import pay
from tjueen.odds.counting import ONE_OF_EACH_VALUE, Bools, Floats, Ints
from tjueen.odds.questions import Unseen
from tjueen.odds.suits import suit_combination_chances, suit_combinations
from tjueen.odds.tree import all_kinds

BET_IN_CHIPS = 10**15  # so large that rounding a payout to chips is lost in a float
TWO_TENS = (ONE_OF_EACH_VALUE[-1],) * 2
THREE_TENS = (ONE_OF_EACH_VALUE[-1],) * 3
PLAIN_BUST, DEALER_BLACKJACK = -2, -1  # the last two columns of the matrix
UNLISTED = -1  # in `column_by_kind`, for a dealer's hand that belongs to none of the listed columns

SuitChances = dict[int, Floats]  # by row whose pay depends on suits: the chance of each of its `suit_combinations`

# Hands, or outcomes, with equal keys are the same to `pay`.
_hand_key = attrgetter(*(field.name for field in fields(FinalHand)))
_outcome_key = attrgetter(*(field.name for field in fields(DealerOutcome) if field.name != "peeked"))


class Choices(NamedTuple):
    """What each kind of hand up to 21 may do, and which row of the payoff matrix then pays it."""

    may_hit: Bools  # by kind
    may_double: Bools  # by kind
    stand_rows: Ints  # by kind
    double_rows: Ints  # (kinds, values): after a double that draws the value
    rescue_rows: Ints  # like `double_rows`, but the hand is then rescued if it may be
    bust_row: int


class _SuitedHand(NamedTuple):
    """A hand whose pay depends on its suits."""

    cards: Cards  # without suits
    rows: list[int]  # by combination of suits


class _Columns(NamedTuple):
    """The columns of the payoff matrix, but for blackjack."""

    outcomes: list[DealerOutcome]  # by column: one outcome that it pays
    nets: Floats  # (rows, columns)
    by_outcome_key: dict[Hashable, int]  # the column of each listed outcome


def _dealer_draws(dealer: DealerHand, rules: Rules) -> bool:
    """Return whether the dealer takes another card. The hole card counts as one."""
    held = len(dealer.cards)
    return held < 2 or must_draw(dealer.total, dealer.soft, held, rules)


class Payoffs:
    """The choices and the payoff matrix under one table's rules. They do not depend on the shoe or the upcard."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._bet = BET_IN_CHIPS * rules.chip

        # The rows. `_row_of` adds one for each new finished hand, so all of this has to come before the columns.
        self._hands: list[FinalHand] = []
        self._row_by_key: dict[Hashable, int] = {}
        self._suited_by_row: dict[int, _SuitedHand] = {}
        self.unsplit_choices = self._list_choices(split=False)
        self.split_choices = self._list_choices(split=True)
        # For a split hand that the house staked.
        self.free_choices = self._list_choices(split=True, free_bet=True) if rules.free_splits else None
        twenty = count_hand(TWO_TENS, self._bet, rules, split=False)
        self.surrender_row = self._row_of(replace(twenty, surrendered=True))
        blackjack = count_hand(BLACKJACK, self._bet, rules, split=False)
        self.even_money_row = self._row_of(replace(blackjack, even_money=True))

        # The columns, but for blackjack.
        dealers = [count_dealer(cards, rules) for cards in all_kinds().examples]
        self.dealer_draws_by_kind = tuple(_dealer_draws(dealer, rules) for dealer in dealers)
        self._columns = self._list_columns([dealer for dealer in dealers if not _dealer_draws(dealer, rules)])
        self.column_by_kind = tuple(self._columns.by_outcome_key.get(_outcome_key(one), UNLISTED) for one in dealers)

        # A dealer's blackjack shows either at the peek, or late: after the players have played.
        at_peek = replace(count_dealer(BLACKJACK, rules), peeked=True)
        late = replace(at_peek, peeked=False)
        self._late_blackjack = late
        self._late_nets = {owes: self._nets_against(late, owes_original_bet=owes) for owes in (False, True)}
        # By the row of the hand as it was dealt.
        self.peeked_blackjack_nets = np.array(self._nets_against(at_peek))
        # By row: whether the hand can be the one to lose, where a late blackjack takes only one bet from the box.
        self.loses_original_bet = np.array(
            [pay(hand, late, rules, owes_original_bet=True).lost_original_bet for hand in self._hands]
        )

    def matrix(self, suits: SuitChances, *, peeked: bool, owes_original_bet: bool) -> Floats:
        """Return the payoff matrix, in which a row that depends on suits is the average over them.

        If the dealer peeks, the blackjack column is zero. That blackjack comes before any play and cannot sway a
        choice, so the caller adds `peeked_blackjack_nets` at the end.
        """
        blackjack = np.zeros(len(self._hands)) if peeked else self._late_nets[owes_original_bet]
        matrix = np.column_stack([self._columns.nets, blackjack])
        for row, chances in suits.items():
            nets_by_suits = matrix[self._suited_by_row[row].rows]  # (combinations of suits, columns)
            matrix[row] = chances @ nets_by_suits
        return matrix

    def nets_of(self, hand: FinalHand, *, peeked: bool, owes_original_bet: bool) -> Floats:
        """Return a row like those of the matrix, for a hand that may not be in it, such as one doubled for less."""
        hand = replace(hand, bet=self._bet, double_stake=self._bet * hand.double_stake / hand.bet)
        nets = [self._net(hand, outcome, owes_original_bet) for outcome in self._columns.outcomes]
        blackjack = 0.0 if peeked else self._net(hand, self._late_blackjack, owes_original_bet)
        return np.array([*nets, blackjack])

    def suit_chances(self, starting_hands: Sequence[Cards], unseen: Unseen) -> SuitChances:
        """Return the chance of each combination of suits, for each row whose pay depends on them.

        The hand grows from any one of `starting_hands`.
        """
        return {
            row: suit_combination_chances(suited.cards, starting_hands, unseen)
            for row, suited in self._suited_by_row.items()
        }

    def suits_matter_after_split(self, card: Card) -> bool:
        """Return whether a split hand that starts with this card may draw to a suited bonus."""
        for suited in self._suited_by_row.values():
            values = [held.value for held in suited.cards]
            if len(values) > 2 and card.value in values:
                return True
        return False

    def totals_of_own_doubles(self) -> Ints:
        """Return the total of each row's hand. It is 0 after a free double, whose rescue the chart leaves out."""
        return np.array([0 if hand.free_double else hand.total for hand in self._hands])

    def max_size_that_matters(self) -> int:
        """Return the largest hand, in cards, whose total would be paid differently with one card more.

        The chart has a table for each size up to this. It is 4 with a five-card Charlie, and 0 if size never matters.
        """
        rows: dict[tuple[int, int], set[int]] = defaultdict(set)  # by size and total
        stand_rows = self.unsplit_choices.stand_rows.tolist()
        for cards, row in zip(all_kinds().examples_up_to_21, stand_rows, strict=True):
            is_reachable = not self.rules.charlie_cards or len(cards) <= self.rules.charlie_cards
            if len(cards) >= 3 and is_reachable:  # a blackjack's two cards pay more too, but leave no choice
                total, _ = count(cards)
                rows[len(cards), total].add(row)
        max_size = 0
        for size, total in rows:
            with_one_more = rows.get((size + 1, total))
            if with_one_more and with_one_more != rows[size, total]:
                max_size = max(max_size, size)
        return max_size

    def _row_of(self, hand: FinalHand) -> int:
        """Return the row that pays the hand, and add it if it is new."""
        key = _hand_key(hand)
        row = self._row_by_key.get(key)
        if row is None:
            row = len(self._hands)
            self._hands.append(hand)
            self._row_by_key[key] = row
        return row

    def _net(self, hand: FinalHand, outcome: DealerOutcome, owes_original_bet: bool) -> float:
        return float(pay(hand, outcome, self.rules, owes_original_bet=owes_original_bet).net / self._bet)

    def _nets_against(self, outcome: DealerOutcome, *, owes_original_bet: bool = True) -> tuple[float, ...]:
        """Return a column: the net of each row's hand against the outcome."""
        return tuple(self._net(hand, outcome, owes_original_bet) for hand in self._hands)

    def _list_columns(self, final_hands: Iterable[DealerOutcome]) -> _Columns:
        """Return the columns for the dealer's `final_hands`. Those that pay every hand alike share one."""
        plain_bust = count_dealer(THREE_TENS, self.rules)
        plain_bust_nets = self._nets_against(plain_bust)
        outcomes = {_outcome_key(one): one for one in final_hands if not one.blackjack}
        listed: dict[tuple[float, ...], DealerOutcome] = {}  # by the column's nets
        column_by_key: dict[Hashable, int] = {}
        for key, outcome in outcomes.items():
            nets = self._nets_against(outcome)
            if nets != plain_bust_nets:
                listed[nets] = outcome
                column_by_key[key] = list(listed).index(nets)
        return _Columns(
            outcomes=[*listed.values(), plain_bust],
            nets=np.array([*listed.keys(), plain_bust_nets]).T,
            by_outcome_key=column_by_key,
        )

    def _list_choices(self, *, split: bool, free_bet: bool = False) -> Choices:
        """Ask the engine what each kind of hand may do, and add a row for each way in which it can finish."""
        # An example lists its aces first, so the engine would take it for a split ace, and bar it from hitting.
        # Real split aces are barred where the splits are valued.
        rules = replace(self.rules, hit_split_aces=True)
        hands_in_box = 2 if split else 1
        examples = all_kinds().examples_up_to_21

        def finish(cards: Cards, double_stake: Decimal = ZERO, *, rescued: bool = False) -> CountedHand:
            hand = count_hand(cards, self._bet, rules, split=split, double_stake=double_stake)
            hand.free_bet = free_bet
            hand.surrendered = rescued
            return hand

        may_double = np.array(
            [len(cards) >= 2 and not why_not_double(cards, hands_in_box, rules) for cards in examples]
        )
        by_kind_and_card = (len(examples), len(ONE_OF_EACH_VALUE))
        double_rows = np.zeros(by_kind_and_card, dtype=np.intp)
        rescue_rows = np.zeros(by_kind_and_card, dtype=np.intp)
        for kind in np.flatnonzero(may_double):
            for index, card in enumerate(ONE_OF_EACH_VALUE):
                hand = finish((*examples[kind], card), double_stake=self._bet)
                double_rows[kind, index] = self._row_of(hand)
                if why_not_rescue(hand.total, len(hand.cards), rules):
                    rescue_rows[kind, index] = double_rows[kind, index]
                else:
                    rescue_rows[kind, index] = self._row_of(finish(hand.cards, double_stake=self._bet, rescued=True))
        return Choices(
            may_hit=np.array([not why_not_hit(cards, hands_in_box, rules) for cards in examples]),
            may_double=may_double,
            stand_rows=np.array([self._stand_row(cards, finish) for cards in examples]),
            double_rows=double_rows,
            rescue_rows=rescue_rows,
            bust_row=self._row_of(finish(THREE_TENS)),
        )

    def _stand_row(self, cards: Cards, finish: Callable[[Cards], FinalHand]) -> int:
        """Return the row that pays these cards, which have no suits, when they stand.

        If suits could earn them a bonus, they get a row of their own, which `matrix` fills with an average.
        `finish` makes a finished hand of some cards.
        """

        def row_in_suits(suits: Iterable[str]) -> int:
            suited = tuple(CARDS[card.rank + suit] for card, suit in zip(cards, suits, strict=True))
            return self._row_of(finish(suited))

        hand = finish(cards)
        row = self._row_of(hand)
        if hand.total != 21 or len(cards) > MAX_SUITED_CARDS:
            return row
        if all(row_in_suits([suit] * len(cards)) == row for suit in SUITS):
            return row
        rows = [row_in_suits(suits) for suits in suit_combinations(len(cards))]
        own_row = len(self._hands)
        self._hands.append(hand)
        self._suited_by_row[own_row] = _SuitedHand(cards, rows)
        return own_row


payoffs_for = lru_cache(maxsize=64)(Payoffs)
