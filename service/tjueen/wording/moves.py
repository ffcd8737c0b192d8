"""The names of the actions, the reasons why one is not allowed, and the sentence for each event of a game."""

from functools import lru_cache

from tjueen.engine.play.counted import CountedHand, DealerHand, count_hand
from tjueen.engine.play.dealer import count_dealer
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.game import GameEvent
from tjueen.engine.table.money import CENT, ZERO
from tjueen.engine.table.moves import Action, Restriction
from tjueen.engine.table.rules import DOUBLING_TOTALS, Rules
from tjueen.wording.language import Translator, text
from tjueen.wording.people import dealer_name, hand_name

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

TAKES_ACTION = {
    Action.HIT: text("{who} hits"),
    Action.STAND: text("{who} stands"),
    Action.DOUBLE: text("{who} doubles"),
    Action.SPLIT: text("{who} splits"),
    Action.SURRENDER: text("{who} surrenders"),
    Action.INSURANCE: text("{who} takes insurance"),
    Action.EVEN_MONEY: text("{who} takes even money"),
    Action.DECLINE: text("{who} says no to the offer"),
}

REASONS = {
    Restriction.NEEDS_CARD: text("the hand is waiting for a card"),
    Restriction.BLACKJACK: text("a blackjack is finished as it is dealt"),
    Restriction.TWENTY_ONE: text("a hand is finished at 21"),
    Restriction.BUST: text("a bust hand is finished"),
    Restriction.CHARLIE: text("{charlie_cards} cards without a bust finish a hand at this table"),
    Restriction.SPLIT_ACE: text("a split ace gets only one card at this table"),
    Restriction.STOOD: text("the hand has stood"),
    Restriction.DOUBLED: text("a doubled hand takes only one card"),
    Restriction.SURRENDERED: text("the hand is surrendered"),
    Restriction.TOOK_EVEN_MONEY: text("even money has finished the hand"),
    Restriction.CANNOT_AFFORD: text("the chips that are left do not cover the stake"),
    Restriction.DEAD_HAND: text("the hand is dead"),
    Restriction.DEALER_HAS_DRAWN: text("the dealer has already drawn"),
    Restriction.DEALER_BLACKJACK: text("the dealer's blackjack has ended the round"),
    Restriction.ALREADY_HIT: text("that is only possible before a hand takes a card"),
    Restriction.ALREADY_SPLIT: text("that is not possible after a split"),
    Restriction.NO_DOUBLING: text("this table has no doubling"),
    Restriction.NO_DOUBLE_ON_TOTAL: text("this table doubles only on a hard total from {least} to {most}"),
    Restriction.NO_DOUBLE_AFTER_HIT: text("this table doubles only on the first two cards"),
    Restriction.NO_DOUBLE_AFTER_SPLIT: text("this table has no doubling after a split"),
    Restriction.NOT_A_PAIR: text("only a pair can be split"),
    Restriction.RANKS_DIFFER: text("this table splits only two cards of the same rank"),
    Restriction.NO_SPLITTING: text("this table has no splitting"),
    Restriction.TOO_MANY_HANDS: text("this table allows a player at most {max_hands} hands"),
    Restriction.NO_RESPLIT_ACES: text("this table splits aces only once"),
    Restriction.NO_SURRENDER: text("this table has no surrender"),
    Restriction.NO_SURRENDER_AGAINST_ACE: text("this table has no surrender against an ace"),
    Restriction.NO_ACE_UP: text("that is offered only when the dealer shows an ace"),
    Restriction.NO_INSURANCE: text("this table offers neither insurance nor even money"),
    Restriction.BET_TOO_SMALL: text("half the bet is less than one chip"),
    Restriction.NOT_A_BLACKJACK: text("only a dealt blackjack can take even money"),
    Restriction.NO_EVEN_MONEY: text("this table does not offer even money"),
    Restriction.OFFER_ANSWERED: text("the player has already answered this offer"),
    Restriction.OFFER_CLOSED: text("that is offered only before play begins"),
    Restriction.OFFERS_FIRST: text("the offers must be answered first"),
    Restriction.NO_OFFER: text("no offer is open"),
    Restriction.NOBODY_TO_ACT: text("every hand is finished"),
}


@lru_cache(maxsize=1024)
def reason(say: Translator, why: Restriction, rules: Rules) -> str:
    """Return the clause that says why an action is not allowed, with this table's limits filled in."""
    totals = DOUBLING_TOTALS.get(rules.double_on, range(2, 21))
    return say(
        REASONS[why], least=totals[0], most=totals[-1], charlie_cards=rules.charlie_cards, max_hands=rules.max_hands
    )


def event_clause(say: Translator, event: GameEvent, round: Round) -> str:
    """Return what happened, such as "Kari gets K♦ and has 21"."""
    who = dealer_name(say, round)
    if event.seat is not None:
        who = hand_name(say, round, event.seat, event.hand if event.split else None)
    if event.action:
        return say(TAKES_ACTION[event.action], who=who)
    if not event.card:
        return say("{who} takes a card face down", who=who)
    template = text("{who} turns over {card}") if event.type == "reveal" else text("{who} gets {card}")
    dealt = say(template, who=who, card=event.card)
    if len(event.cards) < 2:
        return dealt
    hand = _count_after(event, round.rules)
    if hand.bust:
        return say("{dealt} and busts with {total}", dealt=dealt, total=hand.total)
    total = str(hand.total)
    if hand.blackjack:
        total = say("blackjack")
    elif hand.soft and hand.total < 21:
        total = say("soft {total}", total=hand.total)
    return say("{dealt} and has {total}", dealt=dealt, total=total)


def _count_after(event: GameEvent, rules: Rules) -> CountedHand | DealerHand:
    if event.seat is None:
        return count_dealer(event.cards, rules)
    double_stake = CENT if event.doubled else ZERO  # the amounts do not matter, but a double can hold an ace at 1
    return count_hand(event.cards, CENT, rules, split=event.split, double_stake=double_stake)
