"""Whether a move is allowed, and why not. Legal actions, irregularities, play and odds all ask here.

Each check takes the cards held when the move comes up, and how many hands the player has. Where several reasons
apply, one that no table rule could change comes first.
"""

from enum import Enum, StrEnum

from tjueen.engine.cards import ACE, TEN, Card, Cards, count
from tjueen.engine.rules import RULES, Rules


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURANCE = "insurance"
    EVEN_MONEY = "even_money"
    DECLINE = "decline"


class Why(Enum):
    """Why a move is not allowed: a code, and the table rule behind it if any."""

    NEEDS_CARD = "needs_card", None
    BLACKJACK = "blackjack", None
    TWENTY_ONE = "twenty_one", None
    BUST = "bust", None
    CHARLIE = "charlie", "charlie_cards"
    SPLIT_ACE = "split_ace", "hit_split_aces"
    STOOD = "stood", None
    DOUBLED = "doubled", None
    SURRENDERED = "surrendered", None
    DEALER_HAS_DRAWN = "dealer_has_drawn", None
    DEALER_BLACKJACK = "dealer_blackjack", None
    ALREADY_HIT = "already_hit", None
    ALREADY_SPLIT = "already_split", None
    NO_DOUBLING = "no_doubling", "double_on"
    NO_DOUBLE_ON_TOTAL = "no_double_on_total", "double_on"
    NO_DOUBLE_AFTER_HIT = "no_double_after_hit", "double_after_hit"
    NO_DOUBLE_AFTER_SPLIT = "no_double_after_split", "double_after_split"
    NOT_A_PAIR = "not_a_pair", None
    RANKS_DIFFER = "not_a_pair", "split_on"
    NO_SPLITTING = "no_splitting", "max_hands"
    TOO_MANY_HANDS = "too_many_hands", "max_hands"
    NO_RESPLIT_ACES = "no_resplit_aces", "resplit_aces"
    NO_SURRENDER = "no_surrender", "surrender"
    NO_SURRENDER_AGAINST_ACE = "no_surrender_against_ace", "surrender_against_ace"
    NO_ACE_UP = "no_ace_up", None
    NO_INSURANCE = "no_insurance", "insurance"
    BET_TOO_SMALL = "bet_too_small", "chip"
    NOT_A_BLACKJACK = "not_a_blackjack", None
    NO_EVEN_MONEY = "no_even_money", "even_money"
    OFFER_ANSWERED = "offer_answered", None
    OFFER_CLOSED = "offer_closed", None
    OFFERS_FIRST = "offers_first", None
    NO_OFFER = "no_offer", None
    NOBODY_TO_ACT = "nobody_to_act", None

    def __init__(self, code: str, rule: str | None) -> None:
        self.code = code
        self.rule = rule


DOUBLING_TOTALS = {
    name: range(int(name.split("_")[1]), int(name.split("_")[3]) + 1)
    for name in RULES["double_on"].choices
    if name.startswith("hard")
}


def peeked(upcard: Card | None, rules: Rules) -> bool:
    if upcard is None or rules.dealer_peeks == "never":
        return False
    return upcard.value == ACE or (upcard.value == TEN and rules.dealer_peeks == "ace_and_ten")


def why_not_hit(cards: Cards, hands: int, rules: Rules) -> Why | None:
    """What, in the cards themselves, stops a hand from taking another."""
    total, _ = count(cards)
    held = len(cards)
    if total > 21:
        return Why.BUST
    if rules.charlie_cards and held >= rules.charlie_cards:
        return Why.CHARLIE
    if total == 21:
        return Why.BLACKJACK if held == 2 and (hands == 1 or rules.blackjack_after_split) else Why.TWENTY_ONE
    if hands > 1 and held >= 2 and cards[0].value == ACE and not rules.hit_split_aces:
        return Why.SPLIT_ACE
    return None


def why_not_stand(cards: Cards, hands: int, rules: Rules) -> Why | None:
    why = why_not_hit(cards, hands, rules)
    # A split ace that may be split again has a choice left, so it has to be able to say no.
    return None if why is Why.SPLIT_ACE and not why_not_split(cards, hands, rules) else why


def why_not_double(cards: Cards, hands: int, rules: Rules) -> Why | None:
    if why := why_not_hit(cards, hands, rules):
        return why
    if rules.double_on == "none":
        return Why.NO_DOUBLING
    if len(cards) > 2 and not rules.double_after_hit:
        return Why.NO_DOUBLE_AFTER_HIT
    if hands > 1 and not rules.double_after_split:
        return Why.NO_DOUBLE_AFTER_SPLIT
    if rules.double_on != "any":
        total, soft = count(cards)
        if soft or total not in DOUBLING_TOTALS[rules.double_on]:
            return Why.NO_DOUBLE_ON_TOTAL
    return None


def why_not_split(cards: Cards, hands: int, rules: Rules) -> Why | None:
    if len(cards) > 2:
        return Why.ALREADY_HIT
    first, second = cards
    if first.value != second.value:
        return Why.NOT_A_PAIR
    if rules.split_on == "rank" and first.rank != second.rank:
        return Why.RANKS_DIFFER
    if hands >= rules.max_hands:
        return Why.NO_SPLITTING if rules.max_hands == 1 else Why.TOO_MANY_HANDS
    if hands > 1 and first.value == ACE and not rules.resplit_aces:
        return Why.NO_RESPLIT_ACES
    return None


def why_not_surrender(cards: Cards, hands: int, upcard: Card | None, rules: Rules) -> Why | None:
    if hands > 1:
        return Why.ALREADY_SPLIT
    if count(cards[:2])[0] == 21:
        return Why.BLACKJACK
    if len(cards) > 2:
        return Why.ALREADY_HIT
    if rules.surrender == "none":
        return Why.NO_SURRENDER
    if upcard and upcard.value == ACE and not rules.surrender_against_ace:
        return Why.NO_SURRENDER_AGAINST_ACE
    return None


def why_not_insurance(upcard: Card | None, rules: Rules) -> Why | None:
    if upcard is None or upcard.value != ACE:
        return Why.NO_ACE_UP
    return None if rules.insurance else Why.NO_INSURANCE


def why_not_even_money(cards: Cards, hands: int, upcard: Card | None, rules: Rules) -> Why | None:
    if hands > 1 or count(cards[:2])[0] != 21:
        return Why.NOT_A_BLACKJACK
    return why_not_insurance(upcard, rules) or (None if rules.even_money else Why.NO_EVEN_MONEY)
