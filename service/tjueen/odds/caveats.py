"""Which approximations apply to a value, so that an answer can say where it is not exact.

At some tables a dealer blackjack that shows after the play takes only one bet from a box that has split: the original
bet. The odds only estimate which hand loses it, and that is the caveat `SHARED_LOSS`.
"""

from tjueen.engine.play.legality import is_free_double, is_free_split
from tjueen.engine.table.cards import TEN, low_total
from tjueen.engine.table.moves import Action
from tjueen.engine.table.rules import Rules
from tjueen.odds.counting import CARD_VALUES
from tjueen.odds.questions import Caveat, HandQuestion, TableQuestion, Unseen
from tjueen.odds.splits import max_split_hands
from tjueen.odds.values import UpcardOdds


def split_caveats(odds: UpcardOdds, *, owes_original_bet: bool = True) -> list[Caveat]:
    """Return the caveats of any split against this upcard."""
    if owes_original_bet and _hands_share_one_loss(odds):
        return [Caveat.SPLIT_STRATEGY, Caveat.SHARED_LOSS]
    return [Caveat.SPLIT_STRATEGY]


def table_caveats(question: TableQuestion, *, even_money_gain: float, suits_matter: bool) -> list[Caveat]:
    """Return the caveats of a whole analysis, apart from those of its splits."""
    rules = question.rules
    caveats = []
    if even_money_gain > 0:
        caveats.append(Caveat.EVEN_MONEY_DECLINED)
    if _max_points(rules.max_hands, rules) > _points_in(question.unseen):
        caveats.append(Caveat.SHOE_MAY_RUN_OUT)
    if rules.dealer_chooses:
        caveats.append(Caveat.DEALER_CHOOSES)
    if suits_matter:
        caveats.append(Caveat.SUITS_IGNORED)
    return caveats


def play_caveats(
    action: Action, question: HandQuestion, odds: UpcardOdds, *, owes_original_bet: bool
) -> tuple[Caveat, ...]:
    """Return the caveats of one play's value. `owes_original_bet` is false if an earlier hand would lose that bet."""
    if action in (Action.SURRENDER, Action.EVEN_MONEY):
        return ()
    rules = question.rules
    first_card = question.hand.cards[0]
    owes_original_bet = owes_original_bet and not is_free_split(first_card, rules)  # a free hand has no bet to lose
    may_bust_before_later_hand = action is not Action.STAND and bool(question.later_hands)
    caveats = []
    if action is Action.SPLIT:
        caveats = split_caveats(odds, owes_original_bet=owes_original_bet)
    elif owes_original_bet and may_bust_before_later_hand and _bust_passes_loss_on(odds):
        caveats = [Caveat.SHARED_LOSS]

    if _max_points_drawn(action, question) > _points_in(question.unseen):
        caveats.append(Caveat.SHOE_MAY_RUN_OUT)
    if rules.dealer_chooses:
        caveats.append(Caveat.DEALER_CHOOSES)
    if action is Action.SPLIT and odds.payoffs.suits_matter_after_split(first_card):
        caveats.append(Caveat.SUITS_IGNORED)
    if question.bets_left is not None and question.bets_left < _max_further_bets(action, question):
        caveats.append(Caveat.BANKROLL_IGNORED)
    return tuple(caveats)


def _max_further_bets(action: Action, question: HandQuestion) -> int:
    """Return the most bets that the play can lead the player to add."""
    rules = question.rules
    cards = question.hand.cards
    if action is Action.STAND:
        return 0
    if action is Action.SPLIT:
        hands = max_split_hands(cards[0], question.hands_in_box, rules)
        return 2 * hands - 1  # every hand may double, and one bet is already down
    if action is Action.HIT:
        return 1 if rules.double_after_hit else 0
    return 0 if is_free_double(cards, rules) else 1


def _max_points_drawn(action: Action, question: HandQuestion) -> int:
    """Return the most points of cards that the play can lead to drawing, the dealer's included."""
    rules = question.rules
    cards = question.hand.cards
    if action is Action.STAND:
        points = _max_points(0, rules)
    elif action is Action.SPLIT:
        points = _max_points(max_split_hands(cards[0], question.hands_in_box, rules), rules)
    else:
        points = _max_points(1, rules) - low_total(cards)
    return points - question.upcard.value


def _points_in(unseen: Unseen) -> int:
    """Return the sum of the unseen cards' values, with aces as 1."""
    return int(CARD_VALUES @ unseen.by_value)


def _max_points(hands: int, rules: Rules) -> int:
    """Return the most points that so many hands and the dealer can hold: each draws a ten as late as it may."""
    hand_draws_on = 21 if rules.hit_on_21 else 20
    dealer_draws_on = rules.dealer_stands_on - 1
    return hands * (hand_draws_on + TEN) + dealer_draws_on + TEN


def _hands_share_one_loss(odds: UpcardOdds) -> bool:
    """Return whether a dealer blackjack can take one bet from a split's hands together, while some hands are exempt."""
    blackjack_may_come_late = odds.blackjack_hole is not None and not odds.peeked
    if not blackjack_may_come_late:
        return False
    choices = odds.payoffs.split_choices
    ways_to_finish = [*choices.stand_rows, choices.bust_row]
    loses = odds.payoffs.loses_original_bet[ways_to_finish]
    return bool(loses.any() and not loses.all())


def _bust_passes_loss_on(odds: UpcardOdds) -> bool:
    """Return whether a split hand that busts is exempt from losing the original bet, so that a later hand loses it."""
    payoffs = odds.payoffs
    return _hands_share_one_loss(odds) and not payoffs.loses_original_bet[payoffs.split_choices.bust_row]
