"""Reviews a whole log, and sums up its mistakes by habit. Each distinct box and position is valued once."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

from tjueen.engine.play.irregularities import examine_box
from tjueen.engine.play.replay import Decision, is_known, may_have_ended_at_peek, replay
from tjueen.engine.record.faults import FaultyRound
from tjueen.engine.record.impossible import find_impossible
from tjueen.engine.record.round import Dealer, Player, Round
from tjueen.engine.rulings.audit.log import LoggedRound
from tjueen.engine.table.cards import ANY_TEN, CARDS, TEN, Card
from tjueen.engine.table.rules import Rules, keep_odds_rules
from tjueen.engine.wagers.bonuses import SUITED_BONUSES
from tjueen.odds.analysis import analyze
from tjueen.odds.decisions import Habit, Options, follows_chart, habit_of, value_decision, value_options
from tjueen.odds.hand import advise
from tjueen.odds.questions import TableOdds, build_table_question

MAX_TABLES = 32
MAX_REMEMBERED = 100_000  # boxes, and positions


@dataclass
class Tally:
    count: int = 0
    cost: float = 0.0

    def add(self, cost: float) -> None:
        self.count += 1
        self.cost += cost


Reviewed = tuple[tuple[float, Habit | None], ...]  # each decision's cost, and its habit if it is a mistake


class LogReview:
    """Takes a log's rounds one by one. A box with unknown cards or irregular play is `passed_over`."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.boxes = self.passed_over = 0
        self.decisions = Tally()
        self.habits: defaultdict[Habit, Tally] = defaultdict(Tally)
        self._reviewer_for = lru_cache(maxsize=MAX_TABLES)(_Reviewer)  # a round may have rules of its own
        self._reviewer = self._reviewer_for(rules)

    def add(self, logged: LoggedRound) -> None:
        round = logged.to_round(self._rules)
        reviewer = self._reviewer if round.rules is self._rules else self._reviewer_for(round.rules)
        ended = may_have_ended_at_peek(round) or logged.hides_hole_card(round.rules)
        shows_actions = not logged.columns or logged.columns.shows_all
        for player in round.players:
            reviewed = None
            if round.upcard and round.upcard.value and shows_actions and not player.dead:
                reviewed = reviewer.review(player, round.upcard, ended)
            self.boxes += reviewed is not None
            self.passed_over += reviewed is None
            for cost, habit in reviewed or ():
                self.decisions.add(cost)
                if habit:
                    self.habits[habit].add(cost)


@lru_cache(maxsize=MAX_TABLES)
def _analyze(rules: Rules) -> TableOdds:
    return analyze(build_table_question(Round(rules)))


class _Reviewer:
    """Reviews boxes at one table, and remembers what it has worked out."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._odds_rules = rules, keep_odds_rules(rules)
        self._plain = {card: _plain(card, rules) for card in CARDS.values()}.__getitem__
        self._by_box: dict[Hashable, Reviewed | None] = {}
        self._by_position: dict[Hashable, Options] = {}

    def review(self, player: Player, upcard: Card, ended: bool) -> Reviewed | None:
        """Return the box's decisions, or None if its play is irregular or its cards are not all known."""
        hands = tuple(hand.with_cards(tuple(map(self._plain, hand.cards))) for hand in player.hands)
        # A bet matters only beside other amounts, or if it is too small to insure.
        amounts = player.insurance or player.bankroll is not None or any(hand.double_amount for hand in hands)
        bet, upcard = player.bet if amounts or player.bet == self._rules.chip else None, self._plain(upcard)
        bankroll = player.bankroll and player.bankroll - sum(stake for _, stake in player.side_bets)
        key = upcard, ended, hands, bet, player.insurance, player.even_money, bankroll
        if (reviewed := self._by_box.get(key)) is None:
            box = Player(hands, None, bet, player.insurance, player.even_money, bankroll=bankroll)
            reviewed = self._value_box(box, upcard, ended)
            if len(self._by_box) < MAX_REMEMBERED:
                self._by_box[key] = reviewed
        return reviewed

    def _value_box(self, box: Player, upcard: Card, ended: bool) -> Reviewed | None:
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

    def _options(self, decision: Decision) -> Options:
        key = _position_key(decision)
        if not (options := self._by_position.get(key)):
            options = value_options(decision, (), advise)
            if len(self._by_position) < MAX_REMEMBERED:
                self._by_position[key] = options
        return options


def _plain(card: Card, rules: Rules) -> Card:
    """Return the card without what the table's odds do not look at, so that more boxes are alike."""
    if not (card.value and SUITED_BONUSES.isdisjoint(rules.bonuses)):
        return card
    return ANY_TEN if card.value == TEN and rules.split_on == "value" else CARDS[card.rank]


def _position_key(decision: Decision) -> Hashable:
    """Return a key that two decisions share only if their options are worth the same."""
    [box], upcard = decision.round.players, decision.round.upcard
    hand, others = box.hands[decision.hand], box.hands[: decision.hand] + box.hands[decision.hand + 1 :]
    # The order of the cards seldom matters. But the first is the pair's after a split, and the last is a double's.
    own = hand if hand.doubled else (bool(others) and hand.cards[0], *sorted(card.text for card in hand.cards))
    # How the other hands ended matters only to a bankroll, and where a blackjack can come after the play.
    is_simple = box.bankroll is None and decision.round.rules.dealer_peeks == "ace_and_ten"
    gone = tuple(sorted(card.text for other in others for card in other.cards)) if is_simple else others
    return upcard, own, gone, decision.hand, len(others), box.declined, box.bet, box.insurance, box.bankroll
