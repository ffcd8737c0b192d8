"""Reviews a whole log, and sums up its mistakes by habit. Each distinct box and position is valued once."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from tjueen.audits.log import LoggedRound
from tjueen.engine.play.boxes import examine_box
from tjueen.engine.record.faults import FaultyRound
from tjueen.engine.record.impossible import find_impossible
from tjueen.engine.record.round import Dealer, Hand, Player, Round
from tjueen.engine.remembered.unknown_cards import ANY_MORE, UNKNOWN
from tjueen.engine.table.cards import ANY_TEN, CARDS, TEN, Card
from tjueen.engine.table.rules import Rules, keep_odds_rules
from tjueen.engine.wagers.bonuses import SUITED_BONUSES
from tjueen.odds.analysis import analyze
from tjueen.odds.decisions import Habit, Options, follows_chart, habit_of, value_decision, value_options
from tjueen.odds.hand import advise, value_tree
from tjueen.odds.questions import TableOdds, build_table_question
from tjueen.odds.replay import MadeChoice, is_known, may_have_ended_at_peek, replay

MAX_TABLES = 32
MAX_REMEMBERED = 100_000  # boxes at a time, and positions


class _Cost(NamedTuple):
    """What one decision cost."""

    amount: float
    habit: Habit | None  # None unless it is a mistake


@dataclass
class CostSum:
    """A number of decisions, and what they cost in all."""

    count: int = 0
    cost: float = 0.0

    def add(self, cost: float, times: int) -> None:
        self.count += times
        self.cost += cost * times


class _PlainBox(NamedTuple):
    """A box, without what its decisions do not depend on."""

    upcard: Card
    may_have_ended: bool  # at the dealer's peek, before the player could act
    hands: tuple[Hand, ...]
    bet: Decimal | None
    insurance: Decimal | None
    even_money: bool
    bankroll: Decimal | None


class LogReview:
    """The review of a log's rounds. A box with unknown cards or irregular play is `passed_over`."""

    def __init__(self, rounds: Iterable[LoggedRound], rules: Rules) -> None:
        self.boxes = 0
        self.passed_over = 0
        self.decisions = CostSum()
        self.habits: defaultdict[Habit, CostSum] = defaultdict(CostSum)
        boxes = self._boxes_of(rounds, rules)
        while counts := Counter(islice(boxes, MAX_REMEMBERED)):
            for reviewer, box in sorted(counts, key=_by_table_and_start):
                self._add(reviewer.review(box), counts[reviewer, box])

    def _boxes_of(self, rounds: Iterable[LoggedRound], rules: Rules) -> Iterator[tuple["_Reviewer", _PlainBox]]:
        """Yield each box that can be reviewed, with the reviewer for its table. Count the others as `passed_over`."""
        reviewer_for = lru_cache(maxsize=MAX_TABLES)(_Reviewer)  # a round may have rules of its own
        usual = reviewer_for(rules)
        for logged in rounds:
            round = logged.to_round(rules)
            reviewer = usual if round.rules is rules else reviewer_for(round.rules)
            upcard = round.upcard
            may_have_ended = may_have_ended_at_peek(round) or logged.hides_hole_card(round.rules)
            shows_actions = not logged.columns or (logged.columns.shows_actions and logged.columns.shows_doubles)
            for player in round.players:
                if upcard and upcard.value and shows_actions and not player.dead:
                    yield reviewer, reviewer.plain_box(player, upcard, may_have_ended)
                else:
                    self.passed_over += 1

    def _add(self, reviewed: list[_Cost] | None, times: int) -> None:
        """Add the costs of a box that was played `times` times. None is a box that could not be reviewed."""
        if reviewed is None:
            self.passed_over += times
            return
        self.boxes += times
        for cost, habit in reviewed:
            self.decisions.add(cost, times)
            if habit:
                self.habits[habit].add(cost, times)


def _by_table_and_start(one: tuple["_Reviewer", _PlainBox]) -> tuple[int, int, list[list[int]]]:
    """Return a sort key that brings together boxes with the same rules, upcard and first cards.

    Their odds come from the same work, of which `_advise` remembers only the latest.
    """
    reviewer, box = one
    starts = []
    for hand in box.hands:
        starts.append(sorted(card.value for card in hand.cards[:2]))
    return id(reviewer), box.upcard.value, starts


_advise = partial(advise, value_tree=lru_cache(maxsize=4)(value_tree))


@lru_cache(maxsize=MAX_TABLES)
def _analyze(rules: Rules) -> TableOdds:
    return analyze(build_table_question(Round(rules)))


class _Reviewer:
    """Reviews boxes at one table, and remembers what it has worked out."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._odds_rules = keep_odds_rules(rules)
        self._plain_cards = {card: _plain(card, rules) for card in (*CARDS.values(), UNKNOWN, ANY_MORE)}
        self._by_position: dict[Hashable, Options] = {}

    def plain_box(self, player: Player, upcard: Card, may_have_ended: bool) -> _PlainBox:
        """Return only what the box's decisions depend on, so that boxes that were played alike are equal."""
        hands = tuple(self._plain_hand(hand) for hand in player.hands)
        has_other_amounts = player.insurance or player.bankroll is not None or any(one.double_amount for one in hands)
        too_small_to_insure = player.bet == self._rules.chip  # half of one chip rounds down to nothing
        bet = player.bet if has_other_amounts or too_small_to_insure else None
        bankroll = player.bankroll
        if bankroll:  # the plain box has no side bets, but their stakes are still spent
            bankroll -= sum(stake for _, stake in player.side_bets)
        upcard = self._plain_cards[upcard]
        return _PlainBox(upcard, may_have_ended, hands, bet, player.insurance, player.even_money, bankroll)

    def _plain_hand(self, hand: Hand) -> Hand:
        return hand.with_cards(tuple(map(self._plain_cards.__getitem__, hand.cards)))

    def review(self, box: _PlainBox) -> list[_Cost] | None:
        """Return the cost of each of the box's decisions, or None if its play is irregular or not all known."""
        player = Player(
            box.hands, bet=box.bet, insurance=box.insurance, even_money=box.even_money, bankroll=box.bankroll
        )
        round = Round(self._rules, Dealer((box.upcard,)), (player,))
        if not all(map(is_known, box.hands)) or find_impossible(round) or examine_box(round, seat=0).findings:
            return None
        try:
            decisions = replay(player, box.upcard, self._rules, may_have_ended=box.may_have_ended)
            valued = [value_decision(decision, self._options(decision)) for decision in decisions]
        except FaultyRound:  # too few cards are left
            return None
        costs = []
        for one in valued:
            is_mistake = one.cost and not follows_chart(one, _analyze(self._odds_rules))
            costs.append(_Cost(one.cost, habit_of(one) if is_mistake else None))
        return costs

    def _options(self, decision: MadeChoice) -> Options:
        """Return what each choice was worth where the decision was made. A position is worked out only once."""
        key = _position_key(decision)
        options = self._by_position.get(key)
        if not options:
            options = value_options(decision, seen=(), advise=_advise)
            if len(self._by_position) < MAX_REMEMBERED:
                self._by_position[key] = options
        return options


def _plain(card: Card, rules: Rules) -> Card:
    """Return the card without what the table's odds do not look at, so that more boxes are alike."""
    suits_matter = not SUITED_BONUSES.isdisjoint(rules.bonuses)
    if suits_matter or not card.value:
        return card
    return ANY_TEN if card.value == TEN and rules.split_on == "value" else CARDS[card.rank]


def _position_key(decision: MadeChoice) -> Hashable:
    """Return a key that two decisions share only if their options are worth the same."""
    round = decision.round
    [box] = round.players
    others = list(box.hands)
    hand = others.pop(decision.hand)
    # The order of the cards seldom matters. But the first is the pair's after a split, and the last is a double's.
    pair_card = hand.cards[0] if others else None
    own = hand if hand.doubled else (pair_card, _sorted_cards([hand]))
    # How the other hands ended matters only to a bankroll, and where a blackjack can come after the play.
    endings_matter = box.bankroll is not None or round.rules.dealer_peeks != "ace_and_ten"
    gone = tuple(others) if endings_matter else _sorted_cards(others)
    return round.upcard, own, gone, decision.hand, len(others), box.declined, box.bet, box.insurance, box.bankroll


def _sorted_cards(hands: list[Hand]) -> tuple[str, ...]:
    texts = []
    for hand in hands:
        texts += [card.text for card in hand.cards]
    return tuple(sorted(texts))
