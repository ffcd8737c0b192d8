"""Has the engine play each scenario at one table, and stacks the shoe that deals the same round in another game."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from tjueen.engine.play.counted import CountedHand
from tjueen.engine.play.position import find_position
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.record.round import Dealer, Hand, Player, Round
from tjueen.engine.rulings.examination import examine
from tjueen.engine.rulings.game import GameEvent, RoundInPlay
from tjueen.engine.rulings.settlement import SettledRound, settle_round
from tjueen.engine.table.cards import CARDS, SUITS, Card, Cards, full_shoe
from tjueen.engine.table.moves import Action, Restriction
from tjueen.engine.table.rules import Rules
from tjueen.scenarios.bets import choose_bets
from tjueen.scenarios.catalogue import all_scenarios
from tjueen.scenarios.scenario import Scenario, ScriptedAction, read_play
from tjueen.scenarios.topics import Topic

# The orders of the first cards. P is a card to the player, and the first D is the upcard.
DEALS = ("PDPD", "PPDD", "PDDP", "DPDP", "DDPP", "DPPD", "PDP", "PPD", "DPP")
SPLIT_DEALS = ("in_turn", "both")
SPARE_RANKS = "KQJ9KQJ9KQJ987878765"  # high, so that a card too many shows
SPARES = 8


class Dealing(NamedTuple):
    """How the game that is tested deals, and what the player bets."""

    bet: Decimal | None = None
    deal: str | None = None
    split_deal: str = "in_turn"


class Step(NamedTuple):
    """One decision: the hand, what it may do, and what it does."""

    hand: CountedHand
    actions: list[Action]
    action: Action


class Question(NamedTuple):
    """An action that a scenario asks about, with the reason why the hand may not take it, or None if it may."""

    hand: CountedHand
    hands: int  # how many the player has then
    action: Action
    why_not: Restriction | None


class PlayedScenario(NamedTuple):
    scenario: Scenario
    shoe: Cards
    steps: list[Step]
    question: Question | None
    dealer_cards: Cards  # those that the scenario lists
    settled: SettledRound


def play_scenarios(rules: Rules, dealing: Dealing) -> list[PlayedScenario]:
    """Play each scenario that can happen at the table. Raise `FaultyRound` if the dealing does not fit its rules."""
    return list(_play_each(all_scenarios(), rules, dealing))


def has_topic(rules: Rules, topic: Topic) -> bool:
    """Return whether the table allows any scenario of the topic, with all its actions."""
    played = _play_each((one for one in all_scenarios() if one.topic is topic), rules, Dealing())
    return any(not (one.question and one.question.why_not) for one in played)


def _play_each(scenarios: Iterable[Scenario], rules: Rules, dealing: Dealing) -> Iterator[PlayedScenario]:
    bets, peeks = choose_bets(rules, dealing.bet), rules.dealer_peeks != "never"
    deal = dealing.deal or ("PDPD" if peeks else "PDP")
    if peeks and deal.count("D") == 1:
        raise FaultyRound([Fault(FaultKind.NO_CARD_TO_PEEK_AT, ("deal",))])
    for scenario in scenarios:
        is_too_small = scenario.topic is Topic.INSURANCE and bets["usual"] == rules.chip  # to be halved
        if played := _play(scenario, rules, bets["odd" if is_too_small else scenario.bet], deal, dealing.split_deal):
            yield played


def _play(scenario: Scenario, rules: Rules, bet: Decimal, deal: str, split_deal: str) -> PlayedScenario | None:
    """Return the scenario as it plays at this table, or None if its cards or its actions cannot happen there."""
    written, script = read_play(scenario.play)
    shoe = _Shoe(rules)
    own, dealers, then = (shoe.take(words) for words in (written, scenario.dealer.split(), scenario.then.split()))
    if shoe.lacks_a_card:
        return None
    spares, dealt = shoe.take(SPARE_RANKS), deal.count("D")

    game = RoundInPlay(Round(rules, Dealer(dealers[:dealt]), (Player((Hand(own[:2]),), bet=bet),), own[2:] + spares))
    if (decided := _decide(game, script)) is None:
        return None
    drawn = _in_order_dealt(game.events, split_deal)
    # The game's dealer drew what the player left. So the round is settled anew, with the dealer's own cards.
    rest = dealers[dealt:] + then + spares[max(len(drawn) - len(own[2:]), 0) :]
    settled = settle_round(Round(rules, Dealer(dealers[:dealt]), game.players, rest))
    dealer = settled.examined.dealer
    is_about_dealer = scenario.topic in (Topic.DEALER_DRAWS, Topic.DEALER_SOFT_17)
    if len(dealer.cards) < len(dealers) if is_about_dealer else len(dealer.cards) > len(dealers):
        return None
    first = {"P": iter(own), "D": iter(dealers)}
    stacked = (*(next(first[to]) for to in deal), *drawn, *rest[: len(dealer.drawn) + SPARES])
    return PlayedScenario(scenario, stacked, *decided, dealers, settled)


class _Shoe:
    """Hands out cards from the table's shoe. Suits take turns, so that no hand is of one suit by accident."""

    def __init__(self, rules: Rules) -> None:
        self._full, self._taken = full_shoe(rules.pack, rules.decks), Counter[str]()
        self._suits: tuple[str, ...] = SUITS
        self.lacks_a_card = False

    def take(self, words: Iterable[str]) -> Cards:
        """Return the cards that the words name, each with a suit. Those that the shoe has run out of are left out."""
        return tuple(card for word in words if (card := self._take_one(CARDS[word])))

    def _take_one(self, card: Card) -> Card | None:
        for suit in card.suit or self._suits:
            if self._taken[card.rank + suit] < self._full[card.rank + suit]:
                self._taken[card.rank + suit] += 1
                self._suits = (*(other for other in self._suits if other != suit), suit)
                return CARDS[card.rank + suit]
        self.lacks_a_card = True
        return None


def _decide(game: RoundInPlay, script: list[ScriptedAction]) -> tuple[list[Step], Question | None] | None:
    """Play the player's hands, and return the steps and any question. Return None if an action is not allowed."""
    steps, question, waiting = [], None, list(script)
    while (position := game.deal()).actions:
        actions, hands = position.actions, position.examined.boxes[0].hands
        hand = hands[position.next.hand or 0]
        action = Action.DECLINE if Action.DECLINE in actions else Action.STAND
        if waiting and waiting[0].after_cards == 2 + game.cards_dealt:
            wanted = waiting[0]
            why_not = position.why_not(wanted.action)
            if wanted.is_question and why_not is not Restriction.OFFERS_FIRST:
                question = Question(hand, len(hands), wanted.action, why_not)
            if not why_not:
                action = waiting.pop(0).action
        steps.append(Step(hand, actions, action))
        game.act(action, None, position)
    if not all(one.is_question for one in waiting):
        return None
    return steps, _ask_finished_hand(game, waiting[0]) if waiting and not question else question


def _ask_finished_hand(game: RoundInPlay, asked: ScriptedAction) -> Question:
    """Return the question for a first hand that was finished before it could choose."""
    [box] = find_position(examine(Round(game.rules, Dealer(game.dealer_cards[:2]), game.players))).boxes
    return Question(box.hands[0].hand, len(box.hands), asked.action, box.hands[0].moves[asked.action])


def _in_order_dealt(events: Iterable[GameEvent], split_deal: str) -> list[Card]:
    """Return the cards that the player drew, in the order that the game takes them from the shoe."""
    cards: list[Card] = []
    places: list[int] = []  # for each split hand that waits: where its second card goes, if both are dealt at once
    has_just_split = False
    for event in events:
        if event.action is Action.SPLIT:
            places.append(len(cards) + 1)
        elif event.card and event.seat is not None:
            has_waited = len(event.cards) == 2 and not has_just_split
            cards.insert(places.pop() if has_waited and split_deal == "both" else len(cards), event.card)
        has_just_split = event.action is Action.SPLIT
    return cards
