"""Pays bonuses and side bets, which can depend on a suit, a rank or a dealt card that the record leaves out.

It tries all that the missing part may have been. If they do not all pay the same, it raises `FaultyRound`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from tjueen.engine.play.counted import CountedHand, ExaminedRound
from tjueen.engine.record.candidates import (
    Candidates,
    LocatedCards,
    each_combination,
    find_candidates,
    possible_dealt_cards,
)
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.remembered.unknown_cards import count_unknown, has_unknown_length
from tjueen.engine.table.cards import VALUES, Card, Cards
from tjueen.engine.wagers.bonuses import MAX_SUITED_CARDS, SUITED_BONUSES, best_bonus
from tjueen.engine.wagers.main_bet import pay
from tjueen.engine.wagers.payout import Payout
from tjueen.engine.wagers.side_bets import SIDE_BETS, lines_made, pay_side_bet


def _refusal(
    kind: FaultKind, located: LocatedCards, is_lacking: Callable[[Card], bool], wager: str | None
) -> FaultyRound:
    """Return the error that asks for the first of these cards that lacks something. `wager` is the side bet, if any."""
    path, card = located.find(is_lacking)
    return FaultyRound([Fault(kind, path, {"card": card, "side_bet": wager})])


def add_best_bonus(examined: ExaminedRound, seat: int, index: int) -> CountedHand:
    """Return the hand with the bonus that it earns. Raise `FaultyRound` if a missing suit could change its pay."""
    hand, rules = examined.boxes[seat].hands[index], examined.round.rules
    # A hand with an unknown card earns only what its listed cards prove.
    if hand.total != 21 or hand.doubled or len(hand.cards) > MAX_SUITED_CARDS or count_unknown(hand.cards):
        return hand
    if SUITED_BONUSES.isdisjoint(rules.bonuses):
        return hand
    options = find_candidates(hand.cards, examined.round, examined.dealer.drawn)
    hands = [replace(hand, bonus=bonus) for bonus in _possible_bonuses(options, rules.bonuses, hand.split)]
    if len({pay(one, examined.dealer, rules, owes_original_bet=True).net for one in hands}) > 1:
        paths = tuple(("players", seat, "hands", index, "cards", card) for card in range(len(hand.cards)))
        raise _refusal(FaultKind.SUIT_NEEDED, LocatedCards(hand.cards, paths), lambda card: not card.suit, None)
    return hands[0]


def settle_side_bet(examined: ExaminedRound, seat: int, name: str, stake: Decimal) -> Payout:
    """Return what a side bet pays. Raise `FaultyRound` if that depends on something that the record leaves out."""
    round, dealer = examined.round, examined.dealer
    match SIDE_BETS[name].looks_at:
        case "dealer":
            if dealer.total > 21 and has_unknown_length(dealer.cards):
                raise FaultyRound([Fault(FaultKind.CARD_NEEDED_FOR_BET, ("dealer", "cards"), {"side_bet": name})])
            cases = [LocatedCards((), ())]
        case "dealt":
            cases = possible_dealt_cards(round, seat)
        case "dealt_and_upcard":
            upcard = ("dealer", "cards", 0)
            cases = [
                LocatedCards((*pair.cards, dealer.cards[0]), (*pair.paths, upcard))
                for pair in possible_dealt_cards(round, seat)
            ]

    def payouts(case: LocatedCards) -> list[Payout]:
        """Return what these cards may pay, depending on their suits, with the likeliest first."""
        if count_unknown(case.cards) > 1:
            raise _refusal(FaultKind.CARD_NEEDED_FOR_BET, case, _lacks_rank, name)
        by_ranks = _lines_by_ranks(name, find_candidates(case.cards, round, dealer.drawn), dealer.cards)
        paid = {lines: pay_side_bet(name, stake, lines, round.rules) for made in by_ranks for lines in made}
        if len({frozenset(paid[lines].net for lines in made) for made in by_ranks}) > 1:
            raise _refusal(FaultKind.CARD_NEEDED_FOR_BET, case, _lacks_rank, name)
        return [paid[lines] for lines in by_ranks[0]]

    paid = [payouts(case) for case in cases]
    nets = {frozenset(payout.net for payout in case) for case in paid}
    if len(nets) != 1:  # it matters which card was dealt second
        raise FaultyRound([Fault(FaultKind.DEALT_CARDS_NEEDED, ("players", seat, "dealt"), {"side_bet": name})])
    if len(nets.pop()) > 1:
        raise _refusal(FaultKind.SUIT_NEEDED, cases[0], lambda card: not card.suit, name)
    return paid[0][0]


def _lacks_rank(card: Card) -> bool:
    return card.rank not in VALUES


@lru_cache(maxsize=256)  # a dispute asks again under each other rule
def _lines_by_ranks(name: str, options: Candidates, dealer: Cards) -> list[tuple[frozenset[str], ...]]:
    """Return the sets of lines that the cards may make, grouped by the ranks that they may have had.

    Within a group only the suits differ, and the likeliest set comes first. Equal groups are listed once.
    """
    made: dict[tuple[str, ...], Counter[frozenset[str]]] = defaultdict(Counter)
    for cards in each_combination(options):
        made[tuple(card.rank for card in cards)][lines_made(name, cards, dealer)] += 1
    return list(dict.fromkeys(tuple(lines for lines, _ in counts.most_common()) for counts in made.values()))


@lru_cache(maxsize=256)
def _possible_bonuses(options: Candidates, paid: Mapping[str, str], split: bool) -> list[str | None]:
    """Return the bonuses that a 21 may earn. The likeliest comes first, and that is the one which needs no suits."""
    bonuses = Counter(best_bonus(cards, paid, split=split) for cards in each_combination(options))
    return [bonus for bonus, _ in bonuses.most_common()]
