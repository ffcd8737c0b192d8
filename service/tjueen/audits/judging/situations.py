"""The situation of a round: all that any rule can look at in it, and nothing else.

To the rules, K-8 against 10-9 is the same as 9-9 against 9-Q. A long log has far fewer situations than rounds. So an
audit checks each situation once for a set of rules, and yet every count is exact.
"""

from collections.abc import Hashable
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from tjueen.audits.log import Columns, LoggedRound
from tjueen.engine.play.legality import why_not_split
from tjueen.engine.record.impossible import check_copies, surely_in_shoe
from tjueen.engine.record.round import Dealer, Hand, Player, Round
from tjueen.engine.remembered.unknown_cards import ANY_MORE, UNKNOWN, count_unknown, stand_in
from tjueen.engine.table.cards import ACE, TEN, Cards, count
from tjueen.engine.table.declaration import RuleGroup
from tjueen.engine.table.rules import RULES, Rules

LOW_TOTAL = 14  # no dealer stands on so little, so all totals up to it are alike
LONG_HAND = 5  # no rule counts the cards of a shorter hand, but to tell a blackjack

_SPLITS_BY_RANK = Rules(split_on="rank")
_SHOWS_ALL = Columns()
_get_value = attrgetter("value")


class _Step(NamedTuple):
    """A hand as it was at one point in its drawing."""

    held: int
    total: int
    soft: bool


class _Drawing(NamedTuple):
    """What the rules can see in some known cards. The first three are texts, as those are quick to compare."""

    every_step: str
    as_player: str  # the points at which some rule could end a player's hand
    as_dealer: str
    steps: tuple[_Step, ...]  # at the second card, and at each later one
    has_21: bool
    may_be_bonus: bool  # it starts with a blackjack, 6-7-8 or 7-7-7


@lru_cache(maxsize=10_000)
def _drawing(values: tuple[int, ...]) -> _Drawing | None:
    """Return what the rules can see in cards of these values, or None unless there are two or more, all known."""
    if len(values) < 2 or 0 in values:
        return None
    if values[0] > values[1]:  # no rule looks at their order, and the other order may be in the cache
        return _drawing((values[1], values[0], *values[2:]))
    cards = tuple(stand_in(UNKNOWN, value) for value in values)
    steps = tuple(_Step(held, *count(cards[:held])) for held in range(2, len(cards) + 1))

    def possible_ends(stops_on: int) -> str:
        ends = []
        for held, total, soft in steps:
            if held == len(values) or held >= LONG_HAND or total >= stops_on:
                length = held if held >= LONG_HAND or (held, total) == (2, 21) else 0
                ends.append((length, min(max(total, LOW_TOTAL), 23), soft and stops_on <= total <= 17))
        return str(ends)

    run = sorted(values[:3]) if sorted(values[:3]) in ([6, 7, 8], [7, 7, 7]) else None
    as_player = f"{possible_ends(21)} {len(values) == 2} {run}"
    has_21 = any(step.total == 21 for step in steps)
    every_step = f"{steps} {run}"
    return _Drawing(every_step, as_player, possible_ends(15), steps, has_21, bool(run) or steps[0].total == 21)


def _known_drawing(holder: Dealer | Hand) -> _Drawing | None:
    """Return what the rules can see in the cards, or None if the record has unknown ones or claims another total."""
    drawing = _drawing(tuple(map(_get_value, holder.cards)))
    if (
        drawing
        and holder.bust
        and not (drawing.steps[-1].total > 21 and holder.total in (None, drawing.steps[-1].total))
    ):
        return None
    if drawing and (holder.total or holder.blackjack):
        return None if holder.blackjack or holder.total != drawing.steps[-1].total else drawing
    return drawing


def situation_of(logged: LoggedRound, rules: Rules) -> Hashable:
    """Return a key that two rounds share only if they come out alike under `rules`, and under any house rule."""
    dealer, players, columns = logged.dealer, logged.players, logged.columns or _SHOWS_ALL
    if _is_unusual(logged, rules):
        return repr((dealer, players, logged.shoe, logged.rules, logged.columns))
    key: list[Hashable] = [logged.columns]
    drawing = _known_drawing(dealer)
    # Low totals can be told apart only against a dealer who may have stopped on one.
    if drawing:
        stops_low = drawing.steps[-1].total <= LOW_TOTAL
    else:
        stops_low = len(dealer.cards) != 1 and not (
            dealer.claimed_total > LOW_TOTAL and dealer.cards[-1:] in ((), (ANY_MORE,))
        )
    if not drawing:
        values = tuple(card.value for card in dealer.cards)
        key += values, ANY_MORE in dealer.cards, dealer.total, dealer.blackjack, dealer.bust, dealer.no_blackjack
    elif drawing.steps[0].total == 21:
        key += drawing.as_dealer, dealer.cards[0].value, dealer.no_blackjack
    else:
        key.append(drawing.every_step if stops_low else drawing.as_dealer)
    for player in players:
        may_be_rounded = _add_hands(key, player, columns, exact=stops_low)
        took_offer = player.insurance or player.insured or player.even_money or not columns.shows_actions
        if took_offer or player.hands[0].surrendered:
            key += player.insurance, player.insured, player.even_money, dealer.cards and dealer.cards[0].value == ACE
            may_be_rounded = True
        amounts = player.bet, player.paid_net, player.paid_returned
        # Where every stake can only win or lose at 1:1, a round is alike at any bet.
        is_exact = may_be_rounded or len(players) > 1 or columns.wallets or rules.min_bet or rules.max_bet
        key += player.paid_outcome, amounts if is_exact else _in_bets(*amounts, rules.chip) or amounts
    return tuple(key)


def _is_unusual(logged: LoggedRound, rules: Rules) -> bool:
    """Return whether the very cards of the round can matter, so that it is a situation of its own."""
    cards = logged.dealer.cards
    for player in logged.players:
        if player.side_bets or player.dealt or player.dead or player.bankroll is not None:
            return True
        for hand in player.hands:
            cards += hand.cards
    if logged.shoe or logged.rules:
        return True
    if rules.decks < 3 and _may_run_out(logged, cards):
        return True
    return not surely_in_shoe(cards, rules) and bool(check_copies(Round(rules, logged.dealer, logged.players), ()))


def _may_run_out(logged: LoggedRound, cards: Cards) -> bool:
    """Return whether, in a small shoe, the cards on the table could limit an unknown card or suit."""
    holders = [logged.dealer, *(hand for player in logged.players for hand in player.hands)]
    has_unknown = count_unknown(cards) > 0 or not all(holder.cards for holder in holders)
    return has_unknown or len({bool(card.suit) for card in cards}) > 1


def _add_hands(key: list[Hashable], player: Player, columns: Columns, *, exact: bool) -> bool:
    """Add a player's hands to the key, and return whether any of them could be paid at other odds than 1:1."""
    hands, has_other_odds = player.hands, False
    for hand in hands:
        cards, drawing = hand.cards, _known_drawing(hand)
        key.append((hand.doubled, hand.surrendered, hand.double_amount, hand.cards_at_double, hand.cards_at_stand))
        if not drawing or hand.surrendered or hand.cards_at_stand:
            key.append(hand.stood)
        if not drawing:
            key += cards, hand.total, hand.blackjack, hand.bust
            has_other_odds = True
            continue
        may_have_doubled = hand.doubled or (len(cards) > 2 and not columns.shows_doubles)
        may_end_early = hand.cards_at_stand or player.even_money or (len(hands) > 1 and cards[0].value == ACE)
        key.append(drawing.every_step if exact or may_have_doubled or may_end_early else drawing.as_player)
        if drawing.may_be_bonus:
            key.append(_suits(hand, drawing))
        has_other_odds = has_other_odds or drawing.has_21 or len(cards) >= LONG_HAND or bool(hand.double_amount)
    if len(hands) > 1:
        key.append(_pair(hands))
    return has_other_odds


def _pair(hands: tuple[Hand, ...]) -> Hashable:
    """Return what the rules can see of the first cards of split hands."""
    if not all(hand.cards and hand.cards[0].value for hand in hands):
        return tuple(hand.cards[:1] for hand in hands)  # the unknown ones have to match these
    first, *later = (hand.cards[0] for hand in hands)
    matches = [(card.value == ACE, why_not_split((first, card), 1, _SPLITS_BY_RANK)) for card in later]
    return first.value == ACE, first.value == TEN, *matches


def _suits(hand: Hand, drawing: _Drawing) -> str:
    """Return what a bonus can see of the suits of a blackjack, a 6-7-8 or a 7-7-7."""
    suits = {card.suit for card in hand.cards[: 2 if drawing.steps[0].total == 21 else 3]}
    if len(suits - {""}) > 1:
        return "mixed"
    return str(sorted(suit if suit in ("", "S") else "not spades" for suit in suits))


@lru_cache(maxsize=4096)
def _in_bets(bet: Decimal | None, net: Decimal | None, returned: Decimal | None, chip: Decimal) -> str | None:
    """Return the payment as a share of the bet, or None if the very amounts can matter even at 1:1."""
    paid = net if returned is None else returned
    # Whole amounts that the table's chip divides are also whole in any chip that an audit tries.
    if not bet or bet % 1 or bet % chip or (paid and paid % 1) or None not in (net, returned):
        return None
    return f"{returned is None} {paid if paid is None else Fraction(paid) / Fraction(bet)}"


def rules_that_matter(logged: LoggedRound, rules: Rules) -> frozenset[str]:
    """Return the rules that can change how a round comes out. Leaving the others out only saves trying them."""
    hands = [hand for player in logged.players for hand in player.hands]
    drawings = [drawing for hand in hands if (drawing := _known_drawing(hand))]
    if _is_unusual(logged, rules) or len(drawings) < len(hands):
        return _all_but(())
    columns, dealer = logged.columns or _SHOWS_ALL, _known_drawing(logged.dealer)
    upcard = logged.dealer.cards[0].value if logged.dealer.cards else 0
    dealer_blackjack = dealer.steps[0].total == 21 if dealer else upcard in (0, ACE, TEN)
    has_21 = any(drawing.has_21 for drawing in drawings)
    is_long = any(len(hand.cards) >= LONG_HAND for hand in hands)
    may_be_bonus = any(
        drawing.may_be_bonus and (len(hand.cards) > 2 or _suits(hand, drawing) != "mixed")
        for hand, drawing in zip(hands, drawings, strict=True)
    )
    may_double = any(hand.doubled or (len(hand.cards) > 2 and not columns.shows_doubles) for hand in hands)
    may_surrender = not columns.shows_actions or any(hand.surrendered for hand in hands)
    took_offer = any(player.insurance or player.insured or player.even_money for player in logged.players)
    matters = {
        _in_group(RuleGroup.DOUBLING): may_double,
        _in_group(RuleGroup.SPLITTING): len(hands) > len(logged.players),
        ("resplit_aces", "hit_split_aces"): any(hand.cards[0].value == ACE for hand in hands),
        _in_group(RuleGroup.OFFERS): may_surrender or took_offer,
        ("dealer_peeks", "dealer_blackjack_takes", "blackjack_tie"): dealer_blackjack,
        ("blackjack_beats_21",): dealer_blackjack or has_21,
        ("player_21_wins", "hit_on_21"): has_21,
        ("bonuses",): may_be_bonus or (has_21 and is_long),
        ("blackjack_pays",): any(drawing.steps[0].total == 21 for drawing in drawings),
        ("charlie_cards", "charlie_pays", "dealer_charlie"): is_long
        or not dealer
        or len(logged.dealer.cards) >= LONG_HAND,
        ("dealer_hits_soft_17",): not dealer or any(step.soft and step.total <= 17 for step in dealer.steps),
        ("dealer_22",): not dealer or any(step.total == 22 for step in dealer.steps),
        ("both_bust",): any(drawing.steps[-1].total > 21 for drawing in drawings),
        ("decks",): False,  # more of them change nothing where the cards fit in the shoe
    }
    return _all_but(tuple(names for names, matter in matters.items() if not matter))


@cache
def _in_group(group: RuleGroup) -> tuple[str, ...]:
    return tuple(name for name, rule in RULES.items() if rule.group is group)


@cache
def _all_but(left_out: tuple[tuple[str, ...], ...]) -> frozenset[str]:
    return frozenset(RULES).difference(*left_out)
