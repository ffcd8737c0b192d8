"""Which approximations apply to a value, so that an answer can say where it is not exact."""

from tjueen.engine.play.legality import is_free_double, is_free_split
from tjueen.engine.table.cards import TEN, low_total
from tjueen.engine.table.moves import Action
from tjueen.engine.table.rules import Rules
from tjueen.odds.counting import CARD_VALUES
from tjueen.odds.questions import Caveat, HandQuestion, TableQuestion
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
    applies = {
        Caveat.EVEN_MONEY_DECLINED: even_money_gain > 0,
        Caveat.SHOE_MAY_RUN_OUT: _max_points(rules.max_hands, rules) > CARD_VALUES @ question.unseen.by_value,
        Caveat.DEALER_CHOOSES: rules.dealer_chooses,
        Caveat.SUITS_IGNORED: suits_matter,
    }
    return [caveat for caveat in applies if applies[caveat]]


def play_caveats(
    action: Action, question: HandQuestion, odds: UpcardOdds, *, owes_original_bet: bool
) -> tuple[Caveat, ...]:
    """Return the caveats of one play's value. `owes_original_bet` is false if an earlier hand would lose that bet."""
    if action in (Action.SURRENDER, Action.EVEN_MONEY):
        return ()
    rules, first_card = question.rules, question.hand.cards[0]
    owes_original_bet = owes_original_bet and not is_free_split(first_card, rules)  # a free hand has no bet to lose
    caveats = []
    if action is Action.SPLIT:
        caveats = split_caveats(odds, owes_original_bet=owes_original_bet)
    elif action is not Action.STAND and owes_original_bet and question.later and _bust_passes_loss_on(odds):
        caveats = [Caveat.SHARED_LOSS]

    points, bets = _max_points_and_bets(action, question)
    applies = {
        Caveat.SHOE_MAY_RUN_OUT: points - question.upcard.value > CARD_VALUES @ question.unseen.by_value,
        Caveat.DEALER_CHOOSES: rules.dealer_chooses,
        Caveat.SUITS_IGNORED: action is Action.SPLIT and odds.payoffs.suits_matter_after_split(first_card),
        Caveat.BANKROLL_IGNORED: question.bets_left is not None and question.bets_left < bets,
    }
    return (*caveats, *(caveat for caveat in applies if applies[caveat]))


def _max_points_and_bets(action: Action, question: HandQuestion) -> tuple[int, int]:
    """Return the most that the play can lead to: points of cards, the dealer's included, and further bets."""
    rules, cards = question.rules, question.hand.cards
    if action is Action.STAND:
        return _max_points(0, rules), 0
    if action is Action.SPLIT:
        hands = max_split_hands(cards[0], question.hands_in_box, rules)
        return _max_points(hands, rules), 2 * hands - 1  # every hand may double, and one bet is already down
    may_add_bet = rules.double_after_hit if action is Action.HIT else not is_free_double(cards, rules)
    return _max_points(1, rules) - low_total(cards), int(may_add_bet)


def _max_points(hands: int, rules: Rules) -> int:
    """Return the most points that so many hands and the dealer can hold: each draws a ten as late as it may."""
    hand_draws_on, dealer_draws_on = 21 if rules.hit_on_21 else 20, rules.dealer_stands_on - 1
    return hands * (hand_draws_on + TEN) + dealer_draws_on + TEN


def _hands_share_one_loss(odds: UpcardOdds) -> bool:
    """Return whether a dealer blackjack can take one bet from a split's hands together, while some hands are exempt."""
    if odds.blackjack_hole is None or odds.peeked:
        return False
    choices = odds.payoffs.split_choices
    loses = odds.payoffs.loses_original_bet[[*choices.stand_rows, choices.bust_row]]
    return bool(loses.any() and not loses.all())


def _bust_passes_loss_on(odds: UpcardOdds) -> bool:
    """Return whether a split hand that busts leaves that one bet for a later hand to lose, outside its own net."""
    payoffs = odds.payoffs
    return _hands_share_one_loss(odds) and not payoffs.loses_original_bet[payoffs.split_choices.bust_row]
