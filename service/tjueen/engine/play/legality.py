"""Whether an action is allowed. Legal actions, irregular play, games and the odds all ask here.

Each `why_not_` function returns the reason that the action is not allowed, or None if it is allowed. It takes the
`cards` held when the action comes up, and how many `hands` the player has. Where several reasons apply, one that no
table rule could change comes first.

>>> print(why_not_split(cards_of("K 10"), 1, Rules()))
None
>>> why_not_split(cards_of("K 10"), 1, Rules(split_on="rank")).rule
'split_on'
>>> why_not_double(cards_of("2 3 6"), 1, Rules()).code
'no_double_after_hit'
"""

from tjueen.engine.table.cards import ACE, TEN, VALUES, Card, Cards, count, low_total
from tjueen.engine.table.moves import Restriction
from tjueen.engine.table.rules import DOUBLING_TOTALS, Rules


def peeks_under(upcard: Card | None, rules: Rules) -> bool:
    """Return whether the dealer checks for blackjack under this upcard before anyone plays."""
    if upcard is None or rules.dealer_peeks == "never":
        return False
    return upcard.may_be_ace or (upcard.value == TEN and rules.dealer_peeks == "ace_and_ten")


def why_not_hit(cards: Cards, hands: int, rules: Rules) -> Restriction | None:
    """Return why these cards finish a hand, or None if it may take another."""
    total, _ = count(cards)
    held = len(cards)
    if total > 21:
        return Restriction.BUST
    if rules.charlie_cards and held >= rules.charlie_cards:
        return Restriction.CHARLIE
    if total == 21 and not rules.hit_on_21:
        is_blackjack = held == 2 and (hands == 1 or rules.blackjack_after_split)
        return Restriction.BLACKJACK if is_blackjack else Restriction.TWENTY_ONE
    if hands > 1 and held >= 2 and cards[0].value == ACE and not rules.hit_split_aces:
        return Restriction.SPLIT_ACE
    return None


def why_not_stand(cards: Cards, hands: int, rules: Rules) -> Restriction | None:
    """Return why these cards leave no choice to make, or None if the hand may stand."""
    why = why_not_hit(cards, hands, rules)
    if why is Restriction.SPLIT_ACE and not why_not_split(cards, hands, rules):
        return None  # it may be split again, so it has to be able to say no
    return why


def why_not_double(cards: Cards, hands: int, rules: Rules) -> Restriction | None:
    if why := why_not_hit(cards, hands, rules):
        return why
    if rules.double_on == "none":
        return Restriction.NO_DOUBLING
    if len(cards) > 2 and not rules.double_after_hit:
        return Restriction.NO_DOUBLE_AFTER_HIT
    if hands > 1 and not rules.double_after_split:
        return Restriction.NO_DOUBLE_AFTER_SPLIT
    if rules.double_on != "any":
        _, soft = count(cards)
        barred_as_soft = soft and not rules.double_soft_as_hard
        if barred_as_soft or low_total(cards) not in DOUBLING_TOTALS[rules.double_on]:
            return Restriction.NO_DOUBLE_ON_TOTAL
    return None


def is_free_double(cards: Cards, rules: Rules) -> bool:
    """Return whether the house puts up the stake for a double on these cards."""
    if not rules.free_doubles or len(cards) != 2:
        return False
    total, soft = count(cards)
    return not soft and 9 <= total <= 11


def is_free_split(card: Card, rules: Rules) -> bool:
    """Return whether the house puts up the stake for splitting a pair of this card."""
    return rules.free_splits and card.value != TEN


def why_not_rescue(total: int, held: int, rules: Rules) -> Restriction | None:
    """Return why a doubled hand with this total and `held` cards may not be surrendered, or None if it may."""
    if not rules.double_rescue:
        return Restriction.DOUBLED
    if total > 21:
        return Restriction.BUST
    if held == rules.charlie_cards:
        return Restriction.CHARLIE
    return Restriction.TWENTY_ONE if total == 21 else None


def why_not_split(cards: Cards, hands: int, rules: Rules) -> Restriction | None:
    if len(cards) > 2:
        return Restriction.ALREADY_HIT
    first, second = cards
    if first.value != second.value:
        return Restriction.NOT_A_PAIR
    ranks_are_known = first.rank in VALUES and second.rank in VALUES
    if rules.split_on == "rank" and ranks_are_known and first.rank != second.rank:
        return Restriction.RANKS_DIFFER
    if hands >= rules.max_hands:
        return Restriction.NO_SPLITTING if rules.max_hands == 1 else Restriction.TOO_MANY_HANDS
    if hands > 1 and first.value == ACE and not rules.resplit_aces:
        return Restriction.NO_RESPLIT_ACES
    return None


def why_not_surrender(cards: Cards, hands: int, upcard: Card | None, rules: Rules) -> Restriction | None:
    if hands > 1:
        return Restriction.ALREADY_SPLIT
    if count(cards[:2])[0] == 21:
        return Restriction.BLACKJACK
    if len(cards) > 2:
        return Restriction.ALREADY_HIT
    if rules.surrender == "none":
        return Restriction.NO_SURRENDER
    if upcard and upcard.rank == "A" and not rules.surrender_against_ace:
        return Restriction.NO_SURRENDER_AGAINST_ACE
    return None


def why_not_insurance(upcard: Card | None, rules: Rules) -> Restriction | None:
    if upcard is None or not upcard.may_be_ace:
        return Restriction.NO_ACE_UP
    return None if rules.insurance else Restriction.NO_INSURANCE


def why_not_even_money(cards: Cards, hands: int, upcard: Card | None, rules: Rules) -> Restriction | None:
    if hands > 1 or count(cards[:2])[0] != 21:
        return Restriction.NOT_A_BLACKJACK
    if why := why_not_insurance(upcard, rules):
        return why
    return None if rules.even_money else Restriction.NO_EVEN_MONEY
