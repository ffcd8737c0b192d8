"""Why a move is not allowed."""

from functools import lru_cache

from tjueen.engine.legality import DOUBLING_TOTALS, Action, Why
from tjueen.engine.rules import Rules
from tjueen.wording.language import Say, text

ACTIONS = {
    Action.HIT: text("hit"),
    Action.STAND: text("stand"),
    Action.DOUBLE: text("double"),
    Action.SPLIT: text("split"),
    Action.SURRENDER: text("surrender"),
    Action.INSURANCE: text("take insurance"),
    Action.EVEN_MONEY: text("take even money"),
    Action.DECLINE: text("decline"),
}

REASONS = {
    Why.NEEDS_CARD: text("the hand is waiting for a card"),
    Why.BLACKJACK: text("a blackjack is finished as it is dealt"),
    Why.TWENTY_ONE: text("a hand is finished at 21"),
    Why.BUST: text("a bust hand is finished"),
    Why.CHARLIE: text("{charlie_cards} cards without a bust finish a hand at this table"),
    Why.SPLIT_ACE: text("a split ace gets only one card at this table"),
    Why.STOOD: text("the hand has stood"),
    Why.DOUBLED: text("a doubled hand takes one card and is finished"),
    Why.SURRENDERED: text("the hand is surrendered"),
    Why.DEALER_HAS_DRAWN: text("the dealer has already drawn"),
    Why.DEALER_BLACKJACK: text("the dealer's blackjack has ended the round"),
    Why.ALREADY_HIT: text("that is only possible before a hand takes a card"),
    Why.ALREADY_SPLIT: text("that is not possible after a split"),
    Why.NO_DOUBLING: text("this table has no doubling"),
    Why.NO_DOUBLE_ON_TOTAL: text("this table doubles only on a hard total from {least} to {most}"),
    Why.NO_DOUBLE_AFTER_HIT: text("this table doubles only on the first two cards"),
    Why.NO_DOUBLE_AFTER_SPLIT: text("this table has no doubling after a split"),
    Why.NOT_A_PAIR: text("only a pair can be split"),
    Why.RANKS_DIFFER: text("this table splits only two cards of the same rank"),
    Why.NO_SPLITTING: text("this table has no splitting"),
    Why.TOO_MANY_HANDS: text("this table allows a player at most {max_hands} hands"),
    Why.NO_RESPLIT_ACES: text("this table splits aces only once"),
    Why.NO_SURRENDER: text("this table has no surrender"),
    Why.NO_SURRENDER_AGAINST_ACE: text("this table has no surrender against an ace"),
    Why.NO_ACE_UP: text("that is offered only when the dealer shows an ace"),
    Why.NO_INSURANCE: text("this table offers neither insurance nor even money"),
    Why.BET_TOO_SMALL: text("half the bet is less than one chip"),
    Why.NOT_A_BLACKJACK: text("only a dealt blackjack can take even money"),
    Why.NO_EVEN_MONEY: text("this table does not offer even money"),
    Why.OFFER_ANSWERED: text("the player has already answered this offer"),
    Why.OFFER_CLOSED: text("that is offered only before play begins"),
    Why.OFFERS_FIRST: text("the offers must be answered first"),
    Why.NO_OFFER: text("no offer is open"),
    Why.NOBODY_TO_ACT: text("every hand is finished"),
}


@lru_cache(maxsize=1024)
def reason(say: Say, why: Why, rules: Rules) -> str:
    totals = DOUBLING_TOTALS.get(rules.double_on, range(2, 21))
    return say(
        REASONS[why], least=totals[0], most=totals[-1], charlie_cards=rules.charlie_cards, max_hands=rules.max_hands
    )
