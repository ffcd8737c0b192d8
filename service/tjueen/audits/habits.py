"""Reviews a whole log, and sums up its mistakes by habit. Each distinct box and position is valued once."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from tjueen.audits.log import LoggedRound
from tjueen.engine.play.irregularities import examine_box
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

Reviewed = tuple[tuple[float, Habit | None], ...]  # each decision's cost, and its habit if it is a mistake


@dataclass
class Tally:
    count: int = 0
    cost: float = 0.0

    def add(self, cost: float, times: int) -> None:
        self.count += times
        self.cost += cost * times


class _Box(NamedTuple):
    """A box, without what its decisions do not depend on."""

    upcard: Card
    ended: bool  # the round may have ended at the peek
    hands: tuple[Hand, ...]
    bet: Decimal | None
    insurance: Decimal | None
    even_money: bool
    bankroll: Decimal | None


class LogReview:
    """The review of a log's rounds. A box with unknown cards or irregular play is `passed_over`."""

    def __init__(self, rounds: Iterable[LoggedRound], rules: Rules) -> None:
        self.boxes = self.passed_over = 0
        self.decisions = Tally()
        self.habits: defaultdict[Habit, Tally] = defaultdict(Tally)
        boxes = self._boxes_of(rounds, rules)
        while counts := Counter(islice(boxes, MAX_REMEMBERED)):
            # In this order, the boxes of one table come together, and so do those that share a tree of hands.
            for reviewer, box in sorted(counts, key=lambda one: (id(one[0]), _start_of(one[1]))):
                self._add(reviewer.review(box), counts[reviewer, box])

    def _boxes_of(self, rounds: Iterable[LoggedRound], rules: Rules) -> Iterator[tuple["_Reviewer", _Box]]:
        reviewer_for = lru_cache(maxsize=MAX_TABLES)(_Reviewer)  # a round may have rules of its own
        usual = reviewer_for(rules)
        for logged in rounds:
            round = logged.to_round(rules)
            reviewer, upcard = usual if round.rules is rules else reviewer_for(round.rules), round.upcard
            ended = may_have_ended_at_peek(round) or logged.hides_hole_card(round.rules)
            shows_actions = not logged.columns or (logged.columns.shows_actions and logged.columns.shows_doubles)
            for player in round.players:
                if upcard and upcard.value and shows_actions and not player.dead:
                    yield reviewer, reviewer.plain_box(player, upcard, ended)
                else:
                    self.passed_over += 1

    def _add(self, reviewed: Reviewed | None, times: int) -> None:
        if reviewed is None:
            self.passed_over += times
            return
        self.boxes += times
        for cost, habit in reviewed:
            self.decisions.add(cost, times)
            if habit:
                self.habits[habit].add(cost, times)


def _start_of(box: _Box) -> tuple[int, list[list[int]]]:
    return box.upcard.value, [sorted(card.value for card in hand.cards[:2]) for hand in box.hands]


_advise = partial(advise, value_tree=lru_cache(maxsize=4)(value_tree))


@lru_cache(maxsize=MAX_TABLES)
def _analyze(rules: Rules) -> TableOdds:
    return analyze(build_table_question(Round(rules)))


class _Reviewer:
    """Reviews boxes at one table, and remembers what it has worked out."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._odds_rules = rules, keep_odds_rules(rules)
        self._plain = {card: _plain(card, rules) for card in (*CARDS.values(), UNKNOWN, ANY_MORE)}.__getitem__
        self._by_position: dict[Hashable, Options] = {}

    def plain_box(self, player: Player, upcard: Card, ended: bool) -> _Box:
        hands = tuple(hand.with_cards(tuple(map(self._plain, hand.cards))) for hand in player.hands)
        # A bet matters only beside other amounts, or if it is too small to insure.
        amounts = player.insurance or player.bankroll is not None or any(hand.double_amount for hand in hands)
        bet = player.bet if amounts or player.bet == self._rules.chip else None
        bankroll = player.bankroll and player.bankroll - sum(stake for _, stake in player.side_bets)
        return _Box(self._plain(upcard), ended, hands, bet, player.insurance, player.even_money, bankroll)

    def review(self, plain: _Box) -> Reviewed | None:
        """Return the box's decisions, or None if its play is irregular or its cards are not all known."""
        upcard, ended = plain.upcard, plain.ended
        box = Player(plain.hands, None, plain.bet, plain.insurance, plain.even_money, bankroll=plain.bankroll)
        round = Round(self._rules, Dealer((upcard,)), (box,))
        if not all(map(is_known, box.hands)) or find_impossible(round) or examine_box(round, 0).findings:
            return None
        try:
            decisions = replay(box, upcard, self._rules, may_have_ended=ended)
            valued = [value_decision(decision, self._options(decision)) for decision in decisions]
        except FaultyRound:  # too few cards are left
            return None
        return tuple(
            (one.cost, habit_of(one) if one.cost and not follows_chart(one, _analyze(self._odds_rules)) else None)
            for one in valued
        )

    def _options(self, decision: MadeChoice) -> Options:
        key = _position_key(decision)
        if not (options := self._by_position.get(key)):
            options = value_options(decision, (), _advise)
            if len(self._by_position) < MAX_REMEMBERED:
                self._by_position[key] = options
        return options


def _plain(card: Card, rules: Rules) -> Card:
    """Return the card without what the table's odds do not look at, so that more boxes are alike."""
    if not (card.value and SUITED_BONUSES.isdisjoint(rules.bonuses)):
        return card
    return ANY_TEN if card.value == TEN and rules.split_on == "value" else CARDS[card.rank]


def _position_key(decision: MadeChoice) -> Hashable:
    """Return a key that two decisions share only if their options are worth the same."""
    [box], upcard = decision.round.players, decision.round.upcard
    hand, others = box.hands[decision.hand], box.hands[: decision.hand] + box.hands[decision.hand + 1 :]
    # The order of the cards seldom matters. But the first is the pair's after a split, and the last is a double's.
    own = hand if hand.doubled else (bool(others) and hand.cards[0], *sorted(card.text for card in hand.cards))
    # How the other hands ended matters only to a bankroll, and where a blackjack can come after the play.
    is_simple = box.bankroll is None and decision.round.rules.dealer_peeks == "ace_and_ten"
    gone = tuple(sorted(card.text for other in others for card in other.cards)) if is_simple else others
    return upcard, own, gone, decision.hand, len(others), box.declined, box.bet, box.insurance, box.bankroll
