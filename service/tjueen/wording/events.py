"""The sentence for each event of a game, so that a client can tell the round as it goes."""

from tjueen.engine.play.counted import CountedHand, DealerHand, count_hand
from tjueen.engine.play.dealer import count_dealer
from tjueen.engine.play.game import Event
from tjueen.engine.record.round import Round
from tjueen.engine.table.money import CENT, ZERO
from tjueen.engine.table.moves import Action
from tjueen.wording.language import Translator, text
from tjueen.wording.people import dealer_name, hand_name

ACTIONS = {
    Action.HIT: text("{who} hits"),
    Action.STAND: text("{who} stands"),
    Action.DOUBLE: text("{who} doubles"),
    Action.SPLIT: text("{who} splits"),
    Action.SURRENDER: text("{who} surrenders"),
    Action.INSURANCE: text("{who} takes insurance"),
    Action.EVEN_MONEY: text("{who} takes even money"),
    Action.DECLINE: text("{who} says no to the offer"),
}


def event_clause(say: Translator, event: Event, round: Round) -> str:
    """Return what happened, such as "Kari gets K♦ and has 21"."""
    hand: CountedHand | DealerHand
    if event.seat is None:
        who, hand = dealer_name(say, round), count_dealer(event.cards, round.rules)
    else:
        who = hand_name(say, round, event.seat, event.hand if event.split else None)
        # The stakes do not matter here, but a double can change how an ace counts.
        hand = count_hand(
            event.cards, CENT, round.rules, split=event.split, double_stake=CENT if event.doubled else ZERO
        )
    if event.action:
        return say(ACTIONS[event.action], who=who)
    if not event.card:
        return say("{who} takes a card face down", who=who)
    template = text("{who} turns over {card}") if event.type == "reveal" else text("{who} gets {card}")
    dealt = say(template, who=who, card=event.card)
    if len(event.cards) < 2:
        return dealt
    if hand.bust:
        return say("{dealt} and busts with {total}", dealt=dealt, total=hand.total)
    total = say("soft {total}", total=hand.total) if hand.soft and hand.total < 21 else hand.total
    return say("{dealt} and has {total}", dealt=dealt, total=say("blackjack") if hand.blackjack else total)
