"""Reviews a whole log, and sums up its mistakes by habit. Each distinct box and position is valued once."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

from tjueen.engine.play.dealer import count_dealer
from tjueen.engine.play.irregularities import examine_box
from tjueen.engine.play.replay import is_known, replay
from tjueen.engine.record.faults import FaultyRound
from tjueen.engine.record.impossible import find_impossible
from tjueen.engine.record.round import Dealer, Player, Round
from tjueen.engine.rulings.audit.log import LoggedRound
from tjueen.engine.table.cards import ANY_TEN, CARDS, TEN, Card
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.bonuses import SUITED_BONUSES
from tjueen.odds.analysis import analyze
from tjueen.odds.decisions import Habit, follows_chart, habit_of, value_decision
from tjueen.odds.hand import advise
from tjueen.odds.questions import HandOdds, HandQuestion, build_table_question

MAX_REMEMBERED = 100_000  # boxes, and positions


@dataclass
class Tally:
    count: int = 0
    cost: float = 0.0


Reviewed = tuple[tuple[float, Habit | None], ...]  # each decision's cost, and its habit if it is a mistake


class LogReview:
    """Takes a log's rounds one by one. A box with unknown cards or irregular play is `passed_over`."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.boxes = self.passed_over = 0
        self.decisions = Tally()
        self.habits: dict[Habit, Tally] = {}
        self._by_box: dict[Hashable, Reviewed | None] = {}
        self._by_position: dict[Hashable, HandOdds] = {}
        self._analyze = lru_cache(maxsize=16)(lambda rules: analyze(build_table_question(Round(rules))))

    def add(self, logged: LoggedRound) -> None:
        round = logged.to_round(self._rules)
        dealer = count_dealer(round.dealer_cards[:2], round.rules)
        has_blackjack = dealer.blackjack or logged.dealer.blackjack
        ended = has_blackjack and dealer.peeked and not any(one.played_after_peek(round.rules) for one in round.players)
        for player in round.players:
            reviewed = None
            if round.upcard and round.upcard.value and _shows_play(logged, player, round.rules):
                reviewed = self._review(
                    _simplify(player, round.rules), _plain(round.upcard, round.rules), round.rules, ended
                )
            self.boxes += reviewed is not None
            self.passed_over += reviewed is None
            for cost, habit in reviewed or ():
                for tally in (self.decisions, *([self.habits.setdefault(habit, Tally())] if habit else ())):
                    tally.count += 1
                    tally.cost += cost

    def _review(self, player: Player, upcard: Card, rules: Rules, ended: bool) -> Reviewed | None:
        key = rules, upcard, ended, player.hands, player.bet, player.insurance, player.even_money, player.bankroll
        if key in self._by_box:
            return self._by_box[key]
        reviewed = self._value_box(player, upcard, rules, ended)
        if len(self._by_box) < MAX_REMEMBERED:
            self._by_box[key] = reviewed
        return reviewed

    def _value_box(self, player: Player, upcard: Card, rules: Rules, ended: bool) -> Reviewed | None:
        round = Round(rules, Dealer((upcard,)), (player,))
        if find_impossible(round) or examine_box(round, 0).findings:
            return None
        try:
            valued = [
                value_decision(one, (), self._advise) for one in replay(player, upcard, rules, ended_at_peek=ended)
            ]
        except FaultyRound:  # too few cards are left
            return None
        return tuple(
            (one.cost, habit_of(one) if one.cost and not follows_chart(one, self._analyze(rules)) else None)
            for one in valued
        )

    def _advise(self, question: HandQuestion) -> HandOdds:
        hand = question.hand
        # The order of the cards makes no difference, and the other hands are in `unseen`.
        own = tuple(sorted(card.text for card in hand.cards)), hand.total, hand.double_stake / hand.bet, hand.free
        others = tuple((one.bust, one.blackjack, one.surrendered) for one in question.earlier), len(question.later)
        key = question.rules, question.unseen, question.upcard, question.actions, question.after_peek, own, others
        if not (odds := self._by_position.get(key)):
            odds = advise(question)
            if len(self._by_position) < MAX_REMEMBERED:
                self._by_position[key] = odds
        return odds


def _shows_play(logged: LoggedRound, player: Player, rules: Rules) -> bool:
    """Return whether the log shows all of a box's cards and choices."""
    if player.dead or not all(map(is_known, player.hands)) or (logged.columns and not logged.columns.shows_all):
        return False
    # A blackjack that the log leaves out may have ended the round before the player could choose.
    return not logged.hides_hole_card(rules) or player.played_after_peek(rules) or player.hands[0].stood


def _plain(card: Card, rules: Rules) -> Card:
    """Return the card without what the table's odds do not look at."""
    if rules.bonuses and not SUITED_BONUSES.isdisjoint(rules.bonuses):
        return card
    return ANY_TEN if card.value == TEN and rules.split_on == "value" else CARDS[card.rank]


def _simplify(player: Player, rules: Rules) -> Player:
    """Return the box without what cannot change the cost of a decision, so that more boxes are alike."""
    hands = tuple(hand.with_cards(tuple(_plain(card, rules) for card in hand.cards)) for hand in player.hands)
    bet_matters = player.insurance or player.bankroll is not None or any(hand.double_amount for hand in hands)
    return Player(
        hands,
        bet=player.bet if bet_matters else None,
        insurance=player.insurance,
        even_money=player.even_money,
        bankroll=player.bankroll,
    )
