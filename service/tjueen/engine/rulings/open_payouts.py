"""Pays bonuses and side bets, which can depend on a suit, a rank or a dealt card that the record leaves out.

It tries all that the missing part may have been. If they do not all pay the same, it raises `FaultyRound`. A line is
an entry of a pay table, such as "flush". `Candidates` are the suited cards that each recorded card may have been.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from tjueen.engine.play.counted import CountedHand, ExaminedRound
from tjueen.engine.record.candidates import (
    Candidates,
    LocatedCards,
    card_path,
    each_combination,
    find_candidates,
    possible_dealt_cards,
)
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.remembered.unknown_cards import count_unknown, has_unknown_length
from tjueen.engine.table.cards import VALUES, Cards
from tjueen.engine.wagers.bonuses import MAX_SUITED_CARDS, SUITED_BONUSES, best_bonus
from tjueen.engine.wagers.main_bet import pay
from tjueen.engine.wagers.payout import Payout
from tjueen.engine.wagers.side_bets import SIDE_BETS, lines_made, pay_side_bet


def add_best_bonus(examined: ExaminedRound, seat: int, index: int) -> CountedHand:
    """Return the hand with the bonus that it earns. Raise `FaultyRound` if a missing suit could change its pay."""
    hand = examined.boxes[seat].hands[index]
    rules = examined.round.rules
    if hand.total != 21 or hand.doubled or len(hand.cards) > MAX_SUITED_CARDS:
        return hand
    if SUITED_BONUSES.isdisjoint(rules.bonuses) or count_unknown(hand.cards):  # an unknown card proves no suit
        return hand
    options = find_candidates(hand.cards, examined.round, examined.dealer.drawn)
    hands = [replace(hand, bonus=bonus) for bonus in _possible_bonuses(options, rules.bonuses, hand.split)]
    nets = {pay(one, examined.dealer, rules, owes_original_bet=True).net for one in hands}
    if len(nets) > 1:
        paths = tuple(card_path(seat, index, card) for card in range(len(hand.cards)))
        raise _ask_for_suit(LocatedCards(hand.cards, paths), side_bet=None)
    return hands[0]


def settle_side_bet(examined: ExaminedRound, seat: int, name: str, stake: Decimal) -> Payout:
    """Return what a side bet pays. Raise `FaultyRound` if that depends on something that the record leaves out."""
    deals = _cards_that_decide(examined, seat, name)
    payouts_by_deal = [_payouts_by_suits(examined, deal, name, stake) for deal in deals]
    nets_by_deal = {_nets(payouts) for payouts in payouts_by_deal}
    if len(nets_by_deal) != 1:  # it matters which card was dealt second
        raise FaultyRound([Fault(FaultKind.DEALT_CARDS_NEEDED, ("players", seat, "dealt"), {"side_bet": name})])
    payouts = payouts_by_deal[0]
    if len(_nets(payouts)) > 1:
        raise _ask_for_suit(deals[0], name)
    return payouts[0]


def _cards_that_decide(examined: ExaminedRound, seat: int, name: str) -> list[LocatedCards]:
    """Return the cards that the side bet looks at, once for each way in which they may have been dealt."""
    dealer = examined.dealer
    looks_at = SIDE_BETS[name].looks_at
    if looks_at == "dealer":
        if dealer.total > 21 and has_unknown_length(dealer.cards):
            raise FaultyRound([Fault(FaultKind.CARD_NEEDED_FOR_BET, ("dealer", "cards"), {"side_bet": name})])
        return [LocatedCards((), ())]  # none of the player's: the dealer's cards are passed to every side bet
    pairs = possible_dealt_cards(examined.round, seat)
    if looks_at == "dealt":
        return pairs
    return [LocatedCards((*pair.cards, dealer.cards[0]), (*pair.paths, ("dealer", "cards", 0))) for pair in pairs]


def _payouts_by_suits(examined: ExaminedRound, deal: LocatedCards, name: str, stake: Decimal) -> list[Payout]:
    """Return what the cards may pay, depending on their suits, with the likeliest first.

    Raise `FaultyRound` if it also depends on a rank that the record leaves out.
    """
    round, dealer = examined.round, examined.dealer
    if count_unknown(deal.cards) > 1:
        raise _ask_for_rank(deal, name)
    candidates = find_candidates(deal.cards, round, dealer.drawn)
    payouts_by_ranks = []
    for line_sets in _lines_by_ranks(name, candidates, dealer.cards):
        payouts_by_ranks.append([pay_side_bet(name, stake, lines, round.rules) for lines in line_sets])
    if len({_nets(payouts) for payouts in payouts_by_ranks}) > 1:
        raise _ask_for_rank(deal, name)
    return payouts_by_ranks[0]


def _nets(payouts: list[Payout]) -> frozenset[Decimal]:
    return frozenset(payout.net for payout in payouts)


def _ask_for_suit(located: LocatedCards, side_bet: str | None) -> FaultyRound:
    """Return the refusal that asks for the first missing suit."""
    index = [card.suit for card in located.cards].index("")
    facts = {"card": located.cards[index], "side_bet": side_bet}
    return FaultyRound([Fault(FaultKind.SUIT_NEEDED, located.paths[index], facts)])


def _ask_for_rank(located: LocatedCards, side_bet: str) -> FaultyRound:
    """Return the refusal that asks for the first missing rank."""
    index = [card.rank in VALUES for card in located.cards].index(False)
    return FaultyRound([Fault(FaultKind.CARD_NEEDED_FOR_BET, located.paths[index], {"side_bet": side_bet})])


@lru_cache(maxsize=256)  # a dispute asks again under each other rule
def _lines_by_ranks(name: str, options: Candidates, dealer: Cards) -> list[list[frozenset[str]]]:
    """Return the sets of lines that the cards may make, grouped by the ranks that they may have had.

    Within a group only the suits differ, and the likeliest set comes first. Equal groups are listed once.
    """
    made: dict[tuple[str, ...], Counter[frozenset[str]]] = defaultdict(Counter)
    for cards in each_combination(options):
        ranks = tuple(card.rank for card in cards)
        made[ranks][lines_made(name, cards, dealer)] += 1
    groups = []
    for counts in made.values():
        likeliest_first = [lines for lines, _ in counts.most_common()]
        if likeliest_first not in groups:
            groups.append(likeliest_first)
    return groups


@lru_cache(maxsize=256)
def _possible_bonuses(options: Candidates, paid: Mapping[str, str], split: bool) -> list[str | None]:
    """Return the bonuses that a 21 may earn. The likeliest comes first, and that is the one which needs no suits."""
    bonuses = Counter(best_bonus(cards, paid, split=split) for cards in each_combination(options))
    return [bonus for bonus, _ in bonuses.most_common()]
