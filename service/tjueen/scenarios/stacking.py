"""Has the engine play each scenario at one table, and stacks the shoe that deals the same round in another game.

`play_scenarios` chooses the bets, and `_play` takes one scenario from its notation to its stacked shoe.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import permutations
from typing import NamedTuple

from tjueen.engine.play.counted import CountedHand
from tjueen.engine.play.position import find_position
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.record.impossible import check_stake
from tjueen.engine.record.round import Dealer, Hand, Player, Round
from tjueen.engine.rulings.examination import examine
from tjueen.engine.rulings.game import GameEvent, RoundInPlay
from tjueen.engine.rulings.settlement import SettledRound, settle_round
from tjueen.engine.table.cards import CARDS, SUITS, Card, Cards, full_shoe
from tjueen.engine.table.moves import Action, Restriction
from tjueen.engine.table.rules import MAX_STAKE, Rules
from tjueen.scenarios.catalogue import Scenario, all_scenarios
from tjueen.scenarios.topics import Topic

# The orders of the first cards. P is a card to the player, D the upcard, and H or a second D the hole card.
DEALS = (
    *("PDPD", "PPDD", "PDDP", "DPDP", "DDPP", "DPPD", "PDP", "PPD", "DPP"),
    *sorted({"".join(order) for order in permutations("PPDH")}),
)
SPLIT_DEALS = ("in_turn", "both")
SPARE_RANKS = "KQJ9KQJ9KQJ987878765"  # high, so that a card too many shows
SPARES = 8
USUAL_BET = Decimal(10)
LARGE_BET = 10_000  # chips. On so many, no two odds that a blackjack or a Charlie can have pay the same.


class Dealing(NamedTuple):
    """How the game that is tested deals, and what the player bets."""

    bet: Decimal | None = None
    deal: str | None = None
    split_deal: str = "in_turn"


class ScriptedAction(NamedTuple):
    """An action in a scenario's `play`."""

    action: Action
    after_cards: int  # how many cards the player has had by then
    is_question: bool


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


class _Decided(NamedTuple):
    """How the player's turn went."""

    steps: list[Step]
    question: Question | None


class PlayedScenario(NamedTuple):
    """A scenario as it went at one table."""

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
    scenarios = [scenario for scenario in all_scenarios() if scenario.topic is topic]
    for played in _play_each(scenarios, rules, Dealing()):
        if played.question is None or played.question.why_not is None:
            return True
    return False


def _play_each(scenarios: Iterable[Scenario], rules: Rules, dealing: Dealing) -> Iterator[PlayedScenario]:
    bets = choose_bets(rules, dealing.bet)
    deal = spell_deal(dealing.deal, rules)
    if rules.dealer_peeks != "never" and "H" not in deal:
        raise FaultyRound([Fault(FaultKind.NO_CARD_TO_PEEK_AT, ("deal",))])
    for scenario in scenarios:
        bet = bets[scenario.bet]
        if scenario.topic is Topic.INSURANCE and bets["usual"] == rules.chip:  # one chip cannot be halved
            bet = bets["odd"]
        if played := _play(scenario, rules, bet, deal, dealing.split_deal):
            yield played


def spell_deal(deal: str | None, rules: Rules) -> str:
    """Return the order of the deal, or else the table's usual one, with any hole card as H.

    >>> spell_deal("PPDD", Rules()), spell_deal(None, Rules(dealer_peeks="never"))
    ('PPDH', 'PDP')
    """
    if deal is None:
        return "PDP" if rules.dealer_peeks == "never" else "PDPH"
    before, upcard, after = deal.partition("D")
    return before + upcard + after.replace("D", "H")


def choose_bets(rules: Rules, bet: Decimal | None) -> dict[str, Decimal]:
    """Return the "usual", the "odd" and the "large" bet. Raise `FaultyRound` if the table does not take `bet`.

    >>> [int(bet) for bet in choose_bets(Rules(), None).values()]
    [10, 11, 101]
    """
    least = rules.min_bet or rules.chip
    most = rules.max_bet or MAX_STAKE // rules.chip * rules.chip
    if bet is None:
        in_whole_chips = round(USUAL_BET / rules.chip) * rules.chip
        bet = min(max(in_whole_chips, least), most)
    if faults := check_stake(bet, rules, "bet"):
        raise FaultyRound(faults)
    if not least <= bet <= most:
        raise FaultyRound([Fault(FaultKind.BET_OUTSIDE_LIMITS, ("bet",), {"least": least, "most": most})])
    large = max(bet, LARGE_BET * rules.chip)
    return {
        "usual": bet,
        "odd": _odd_bet_above(bet, rules.chip, least, most),
        "large": _odd_bet_above(large, rules.chip, least, most),
    }


def _odd_bet_above(amount: Decimal, chip: Decimal, least: Decimal, most: Decimal) -> Decimal:
    """Return the first odd bet above the amount, or else the highest odd one within the limits, or else `most`."""
    # Games slip on whole numbers, as in `bet // 2`. So the bet is one, if the chips can make it.
    unit = Decimal(1) if 1 % chip == 0 else chip
    units = min(amount // unit + 2, most // unit)
    if units % 2 == 0:
        units -= 1
    odd = units * unit
    return odd if least <= odd <= most else most


def _play(scenario: Scenario, rules: Rules, bet: Decimal, deal: str, split_deal: str) -> PlayedScenario | None:
    """Return the scenario as it plays at this table, or None if its cards or its actions cannot happen there."""
    written, script = read_play(scenario.play)
    shoe = _Shoe(rules)
    player_cards = shoe.take(written)
    dealer_cards = shoe.take(scenario.dealer.split())
    further_dealer_cards = shoe.take(scenario.then.split())
    if shoe.lacks_a_card:
        return None
    spares = shoe.take(SPARE_RANKS)

    dealt_to_dealer = 2 if "H" in deal else 1
    dealer = Dealer(dealer_cards[:dealt_to_dealer])
    player = Player((Hand(player_cards[:2]),), bet=bet)
    player_draws = player_cards[2:]
    game = RoundInPlay(Round(rules, dealer, (player,), player_draws + spares))
    decided = _decide(game, script)
    if decided is None:
        return None
    drawn = _in_order_dealt(game.events, split_deal)

    # The game's dealer drew what the player left. So the round is settled anew, with the dealer's own cards.
    spares_drawn = max(len(drawn) - len(player_draws), 0)
    rest = dealer_cards[dealt_to_dealer:] + further_dealer_cards + spares[spares_drawn:]
    settled = settle_round(Round(rules, dealer, game.players, rest))
    final = settled.examined.dealer
    if not _dealer_fits(scenario.topic, held=len(final.cards), listed=len(dealer_cards)):
        return None
    stacked = (*_first_cards(deal, player_cards, dealer_cards), *drawn, *rest[: len(final.drawn) + SPARES])
    return PlayedScenario(scenario, stacked, decided.steps, decided.question, dealer_cards, settled)


def _dealer_fits(topic: Topic, *, held: int, listed: int) -> bool:
    """Return whether a dealer who ends with `held` cards suits a scenario that has `listed` so many for the dealer."""
    if topic in (Topic.DEALER_DRAWS, Topic.DEALER_SOFT_17):
        return held >= listed  # the case is about what the dealer does with all of them
    return held <= listed


def _first_cards(deal: str, player_cards: Cards, dealer_cards: Cards) -> list[Card]:
    """Return the cards of the deal, in its order."""
    piles = {"P": list(player_cards), "D": [dealer_cards[0]], "H": [dealer_cards[1]]}
    return [piles[receiver].pop(0) for receiver in deal]


def read_play(play: str) -> tuple[list[str], list[ScriptedAction]]:
    """Return the cards and the actions of a scenario's `play`.

    >>> cards, [action] = read_play("5 4 double? K")
    >>> cards, str(action.action), action.after_cards, action.is_question
    (['5', '4', 'K'], 'double', 2, True)
    """
    cards: list[str] = []
    actions = []
    for word in play.split():
        if word.islower():
            action = Action(word.removesuffix("?"))
            actions.append(ScriptedAction(action, after_cards=len(cards), is_question=word.endswith("?")))
        else:
            cards.append(word)
    return cards, actions


class _Shoe:
    """Hands out cards from the table's shoe. Suits take turns, so that no hand is of one suit by accident."""

    def __init__(self, rules: Rules) -> None:
        self._full = full_shoe(rules.pack, rules.decks)
        self._taken: Counter[str] = Counter()
        self._suits: list[str] = list(SUITS)  # the one that has waited longest comes first
        self.lacks_a_card = False

    def take(self, words: Iterable[str]) -> Cards:
        """Return the cards that the words name, each with a suit. Those that the shoe has run out of are left out."""
        cards = []
        for word in words:
            if card := self._take_one(CARDS[word]):
                cards.append(card)
            else:
                self.lacks_a_card = True
        return tuple(cards)

    def _take_one(self, card: Card) -> Card | None:
        suits = [card.suit] if card.suit else self._suits
        for suit in suits:
            name = card.rank + suit
            if self._taken[name] < self._full[name]:
                self._taken[name] += 1
                self._suits.remove(suit)
                self._suits.append(suit)
                return CARDS[name]
        return None


def _decide(game: RoundInPlay, script: list[ScriptedAction]) -> _Decided | None:
    """Play the player's hands by the script. Return None if the table bars an action that is not a question."""
    steps = []
    question = None
    waiting = list(script)
    position = game.deal()
    while actions := position.actions:
        hands = position.examined.boxes[0].hands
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
        position = game.deal()
    if not all(scripted.is_question for scripted in waiting):
        return None
    if waiting and not question:
        question = _ask_finished_hand(game, waiting[0])
    return _Decided(steps, question)


def _ask_finished_hand(game: RoundInPlay, asked: ScriptedAction) -> Question:
    """Return the question for a hand that its last card finished, before it could choose."""
    drawn_by = [event.hand for event in game.events if event.card and event.hand is not None]
    drawn = asked.after_cards - 2
    index = drawn_by[drawn - 1] if drawn else 0
    round = Round(game.rules, Dealer(game.dealer_cards[:2]), game.players)
    [box] = find_position(examine(round)).boxes
    options = box.hands[index]
    return Question(options.hand, len(box.hands), asked.action, why_not=options.moves[asked.action])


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
            if has_waited and split_deal == "both":
                cards.insert(places.pop(), event.card)
            else:
                cards.append(event.card)
        has_just_split = event.action is Action.SPLIT
    return cards
