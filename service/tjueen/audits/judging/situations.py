"""The situation of a round: all that any rule can look at in it, and nothing else.

To the rules, K-8 against 10-9 is the same as 9-9 against 9-Q. A long log has far fewer situations than rounds. So an
audit checks each situation once for a set of rules, and yet every count is exact.
"""

from collections.abc import Callable, Hashable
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
HIGH_BUST = 23  # a dealer's 22 can push, but all totals from this one up are alike
LONG_HAND = 5  # no rule counts the cards of a shorter hand, but to tell a blackjack
SMALL_SHOE = 2  # decks, at most

Key = tuple[Hashable, ...]

_SPLITS_BY_RANK = Rules(split_on="rank")
_SHOWS_ALL = Columns()
_NO_SUIT = ""
_get_value = attrgetter("value")


class _Step(NamedTuple):
    """A hand as it was at one point in its drawing."""

    held: int  # how many cards
    total: int
    soft: bool


class _Drawing(NamedTuple):
    """What the rules can see in some known cards. The first three are texts, as those are quick to compare."""

    every_step: str  # the total after each card
    as_player: str  # the points at which some rule could end a player's hand
    as_dealer: str  # and the dealer's
    steps: tuple[_Step, ...]  # at the second card, and at each later one
    total: int
    starts_with_21: bool
    has_21: bool
    may_be_bonus: bool  # it starts with a blackjack, 6-7-8 or 7-7-7


def situation_of(logged: LoggedRound, rules: Rules) -> Hashable:
    """Return a key that two rounds share only if they come out alike under `rules`, and under any house rule.

    It has a part for the dealer, and for each box a part for its hands, its offers and its payment.
    """
    dealer, players = logged.dealer, logged.players
    if _needs_exact_cards(logged, rules):
        return repr((dealer, players, logged.shoe, logged.rules, logged.columns))
    columns = logged.columns or _SHOWS_ALL
    drawing = _known_drawing(dealer)
    stops_low = _may_stop_low(dealer, drawing)  # only then can low totals be told apart
    key = [logged.columns, _dealer_key(dealer, drawing, stops_low)]
    for player in players:
        # Where every stake can only win or lose at 1:1, a round is alike at any bet.
        amounts_matter = len(players) > 1 or bool(columns.wallets or rules.min_bet or rules.max_bet)
        for hand in player.hands:
            drawing = _known_drawing(hand)
            key.append(_hand_key(hand, drawing, player, columns, stops_low))
            amounts_matter = amounts_matter or _may_win_other_odds(hand, drawing)
        if len(player.hands) > 1:
            key.append(_pair_key(player.hands))
        if _may_have_taken_offer(player, columns):
            key.append(_offer_key(player, dealer))
            amounts_matter = True
        key += _payment_key(player, rules, amounts_matter)
    return tuple(key)


def _needs_exact_cards(logged: LoggedRound, rules: Rules) -> bool:
    """Return whether the very cards of the round can matter, so that it is a situation of its own."""
    if logged.shoe or logged.rules:
        return True
    cards = logged.dealer.cards
    for player in logged.players:
        if player.side_bets or player.dealt or player.dead or player.bankroll is not None:
            return True
        for hand in player.hands:
            cards += hand.cards
    if rules.decks <= SMALL_SHOE and _may_run_out(logged, cards):
        return True
    if surely_in_shoe(cards, rules):
        return False
    too_many_copies = check_copies(Round(rules, logged.dealer, logged.players), drawn=())
    return bool(too_many_copies)


def _may_run_out(logged: LoggedRound, cards: Cards) -> bool:
    """Return whether, in a small shoe, the cards on the table could limit an unknown card or suit."""
    lacks_cards = not logged.dealer.cards or not all(hand.cards for hand in logged.hands)
    suited = [card for card in cards if card.suit]
    lacks_some_suits = 0 < len(suited) < len(cards)
    return lacks_cards or count_unknown(cards) > 0 or lacks_some_suits


def _known_drawing(holder: Dealer | Hand) -> _Drawing | None:
    """Return what the rules can see in the cards, or None if some are unknown.

    It is also None if the record marks a blackjack, or claims a total or a bust that the cards do not make.
    """
    drawing = _drawing(tuple(map(_get_value, holder.cards)))
    if not drawing or holder.blackjack:
        return None
    if holder.total and holder.total != drawing.total:
        return None
    if holder.bust and drawing.total <= 21:
        return None
    return drawing


@lru_cache(maxsize=10_000)
def _drawing(values: tuple[int, ...]) -> _Drawing | None:
    """Return what the rules can see in cards of these values, or None unless there are two or more, all known."""
    if len(values) < 2 or UNKNOWN.value in values:
        return None
    if values[0] > values[1]:  # no rule looks at their order, and the other order may be in the cache
        return _drawing((values[1], values[0], *values[2:]))
    cards = tuple(stand_in(UNKNOWN, value) for value in values)
    steps = tuple(_Step(held, *count(cards[:held])) for held in range(2, len(cards) + 1))
    first_three = sorted(values[:3])
    bonus_run = first_three if first_three in ([6, 7, 8], [7, 7, 7]) else None
    starts_with_21 = steps[0].total == 21
    return _Drawing(
        every_step=f"{steps} {bonus_run}",
        as_player=f"{_possible_ends(steps, may_stop_on=21)} {len(values) == 2} {bonus_run}",
        as_dealer=_possible_ends(steps, may_stop_on=LOW_TOTAL + 1),
        steps=steps,
        total=steps[-1].total,
        starts_with_21=starts_with_21,
        has_21=any(step.total == 21 for step in steps),
        may_be_bonus=starts_with_21 or bool(bonus_run),
    )


def _possible_ends(steps: tuple[_Step, ...], may_stop_on: int) -> str:
    """Return a text that two hands share only if they are alike at every step where some rule could end them.

    That is the last step, any with enough cards for a Charlie, and any with a total of `may_stop_on` or more.
    """
    ends = []
    for step in steps:
        is_long = step.held >= LONG_HAND
        if step is steps[-1] or is_long or step.total >= may_stop_on:
            is_blackjack = step.held == 2 and step.total == 21
            length_if_it_matters = step.held if is_long or is_blackjack else 0
            clamped_total = min(max(step.total, LOW_TOTAL), HIGH_BUST)
            softness_matters = step.soft and may_stop_on <= step.total <= 17  # a dealer may have to hit it
            ends.append((length_if_it_matters, clamped_total, softness_matters))
    return str(ends)


def _may_stop_low(dealer: Dealer, drawing: _Drawing | None) -> bool:
    """Return whether the dealer may have stopped on `LOW_TOTAL` or less."""
    if drawing:
        return drawing.total <= LOW_TOTAL
    if len(dealer.cards) == 1:  # only the upcard, so the dealer has not played
        return False
    may_have_more_cards = not dealer.cards or dealer.cards[-1] is ANY_MORE
    return dealer.claimed_total <= LOW_TOTAL or not may_have_more_cards


def _dealer_key(dealer: Dealer, drawing: _Drawing | None, stops_low: bool) -> Hashable:
    """Return what the rules can see of the dealer's hand. Without a `drawing`, that is all that the record says."""
    if not drawing:
        values = tuple(card.value for card in dealer.cards)
        return values, ANY_MORE in dealer.cards, dealer.total, dealer.blackjack, dealer.bust, dealer.no_blackjack
    if drawing.starts_with_21:  # the upcard decides whether there was a peek
        return drawing.as_dealer, dealer.cards[0].value, dealer.no_blackjack
    return drawing.every_step if stops_low else drawing.as_dealer


def _hand_key(hand: Hand, drawing: _Drawing | None, player: Player, columns: Columns, stops_low: bool) -> Hashable:
    """Return what the rules can see of one hand: its choices and its cards."""
    if not drawing:
        return hand
    is_split_ace = len(player.hands) > 1 and hand.cards[0].value == ACE
    may_end_early = hand.cards_at_stand or player.even_money or is_split_ace
    every_step_matters = stops_low or may_end_early or _may_have_doubled(hand, columns)
    cards = drawing.every_step if every_step_matters else drawing.as_player
    suits = _suits_key(hand, drawing) if drawing.may_be_bonus else None
    stood = hand.stood if hand.surrendered or hand.cards_at_stand else None
    return (
        cards,
        suits,
        stood,
        hand.doubled,
        hand.surrendered,
        hand.double_amount,
        hand.cards_at_double,
        hand.cards_at_stand,
    )


def _may_have_doubled(hand: Hand, columns: Columns) -> bool:
    return hand.doubled or (not columns.shows_doubles and len(hand.cards) > 2)


def _suits_key(hand: Hand, drawing: _Drawing) -> str:
    """Return what a bonus can see of the suits of a blackjack, a 6-7-8 or a 7-7-7."""
    cards = hand.cards[:2] if drawing.starts_with_21 else hand.cards[:3]
    suits = {card.suit for card in cards}
    if len(suits - {_NO_SUIT}) > 1:
        return "mixed"
    return str(sorted(suit if suit in (_NO_SUIT, "S") else "not spades" for suit in suits))


def _pair_key(hands: tuple[Hand, ...]) -> Key:
    """Return what the rules can see of the first cards of split hands."""
    if not all(hand.cards and hand.cards[0].value for hand in hands):
        return tuple(hand.cards[:1] for hand in hands)  # the unknown ones have to match these
    first, *later = (hand.cards[0] for hand in hands)
    key: Key = (first.value == ACE, first.value == TEN)
    for card in later:
        key += (card.value == ACE, why_not_split((first, card), hands=1, rules=_SPLITS_BY_RANK))
    return key


def _may_have_taken_offer(player: Player, columns: Columns) -> bool:
    """Return whether the player may have insured, taken even money or surrendered."""
    if player.insurance or player.insured or player.even_money:
        return True
    return player.hands[0].surrendered or not columns.shows_actions


def _offer_key(player: Player, dealer: Dealer) -> Key:
    """Return what the rules can see of insurance and even money: what was taken, and whether an ace was up."""
    shows_ace = bool(dealer.cards) and dealer.cards[0].value == ACE
    return player.insurance, player.insured, player.even_money, shows_ace


def _may_win_other_odds(hand: Hand, drawing: _Drawing | None) -> bool:
    """Return whether some rule could pay the hand something else than its bet at 1:1, which may be rounded."""
    return not drawing or drawing.has_21 or len(hand.cards) >= LONG_HAND or bool(hand.double_amount)


def _payment_key(player: Player, rules: Rules, amounts_matter: bool) -> Key:
    """Return what the rules can see of a box's bet and payment. Unless `amounts_matter`, the bet's size is left out."""
    if amounts_matter:
        return player.paid_outcome, (player.bet, player.paid_net, player.paid_returned)
    return player.paid_outcome, _key_at_any_bet(player.bet, player.paid_net, player.paid_returned, rules.chip)


@lru_cache(maxsize=4096)
def _key_at_any_bet(bet: Decimal | None, net: Decimal | None, returned: Decimal | None, chip: Decimal) -> Hashable:
    """Return a key that payments share if they are the same share of their bets, such as 10 on 10 and 25 on 25.

    Amounts that some chip could round, or a net and a return that could disagree, are their own key.
    """
    paid = net if returned is None else returned
    # Whole amounts that the table's chip divides are also whole in any chip that an audit tries.
    may_be_rounded = (bet and (bet % 1 or bet % chip)) or (paid and paid % 1)
    may_disagree = net is not None and returned is not None
    if not bet or may_be_rounded or may_disagree:
        return bet, net, returned
    if paid is None:
        return "not paid"
    kind = "net" if returned is None else "returned"
    return f"{kind} {Fraction(paid) / Fraction(bet)}"


class _KnownRound(NamedTuple):
    """A round in which the players' cards are all known, with a test for each thing that some rules look at."""

    logged: LoggedRound
    columns: Columns
    hands: list[Hand]
    drawings: list[_Drawing]  # one for each hand
    dealer: _Drawing | None  # None if the dealer's cards are not all known

    def may_have_double(self) -> bool:
        return any(_may_have_doubled(hand, self.columns) for hand in self.hands)

    def has_split(self) -> bool:
        return len(self.hands) > len(self.logged.players)

    def has_ace_first(self) -> bool:
        return any(hand.cards[0].value == ACE for hand in self.hands)

    def may_have_offer(self) -> bool:
        has_surrender = any(hand.surrendered for hand in self.hands)  # of a split hand too
        return has_surrender or any(_may_have_taken_offer(player, self.columns) for player in self.logged.players)

    def has_blackjack(self) -> bool:
        return any(drawing.starts_with_21 for drawing in self.drawings)

    def has_21(self) -> bool:
        return any(drawing.has_21 for drawing in self.drawings)

    def has_bust(self) -> bool:
        return any(drawing.total > 21 for drawing in self.drawings)

    def has_long_hand(self) -> bool:
        return any(len(hand.cards) >= LONG_HAND for hand in self.hands)

    def may_have_bonus(self) -> bool:
        """Return whether a hand may be a suited blackjack, a 6-7-8, a 7-7-7, or a 21 of many cards."""
        for hand, drawing in zip(self.hands, self.drawings, strict=True):
            if drawing.may_be_bonus and (len(hand.cards) > 2 or _suits_key(hand, drawing) != "mixed"):
                return True
        return self.has_21() and self.has_long_hand()

    def may_have_charlie(self) -> bool:
        return not self.dealer or len(self.logged.dealer.cards) >= LONG_HAND or self.has_long_hand()

    def may_have_blackjack_or_21(self) -> bool:
        return self.dealer_may_have_blackjack() or self.has_21()

    def dealer_may_have_blackjack(self) -> bool:
        if self.dealer:
            return self.dealer.starts_with_21
        cards = self.logged.dealer.cards
        return not cards or cards[0].value in (UNKNOWN.value, ACE, TEN)

    def dealer_may_be_soft(self) -> bool:
        return not self.dealer or any(step.soft and step.total <= 17 for step in self.dealer.steps)

    def dealer_may_have_22(self) -> bool:
        return not self.dealer or any(step.total == 22 for step in self.dealer.steps)


def _in_group(group: RuleGroup) -> tuple[str, ...]:
    return tuple(name for name, rule in RULES.items() if rule.group is group)


# These rules matter only to a round that passes their test.
_MATTER_ONLY_IF: dict[tuple[str, ...], Callable[[_KnownRound], bool]] = {
    _in_group(RuleGroup.DOUBLING): _KnownRound.may_have_double,
    _in_group(RuleGroup.SPLITTING): _KnownRound.has_split,
    _in_group(RuleGroup.OFFERS): _KnownRound.may_have_offer,
    ("resplit_aces", "hit_split_aces"): _KnownRound.has_ace_first,
    ("blackjack_pays",): _KnownRound.has_blackjack,
    ("player_21_wins", "hit_on_21"): _KnownRound.has_21,
    ("both_bust",): _KnownRound.has_bust,
    ("bonuses",): _KnownRound.may_have_bonus,
    ("charlie_cards", "charlie_pays", "dealer_charlie"): _KnownRound.may_have_charlie,
    ("blackjack_beats_21",): _KnownRound.may_have_blackjack_or_21,
    ("dealer_peeks", "dealer_blackjack_takes", "blackjack_tie"): _KnownRound.dealer_may_have_blackjack,
    ("dealer_hits_soft_17",): _KnownRound.dealer_may_be_soft,
    ("dealer_22",): _KnownRound.dealer_may_have_22,
}


def rules_that_matter(logged: LoggedRound, rules: Rules) -> frozenset[str]:
    """Return the rules that can change how a round comes out. Leaving the others out only saves trying them."""
    hands = logged.hands
    drawings = [drawing for drawing in map(_known_drawing, hands) if drawing]
    if _needs_exact_cards(logged, rules) or len(drawings) < len(hands):
        return _all_rules_but(())
    round = _KnownRound(logged, logged.columns or _SHOWS_ALL, hands, drawings, _known_drawing(logged.dealer))
    left_out = ["decks"]  # more of them change nothing where the cards fit in the shoe
    for names, test in _MATTER_ONLY_IF.items():
        if not test(round):
            left_out += names
    return _all_rules_but(tuple(left_out))


@cache  # so that the many situations share a few sets
def _all_rules_but(left_out: tuple[str, ...]) -> frozenset[str]:
    return frozenset(RULES).difference(left_out)
