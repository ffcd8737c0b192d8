"""Paying what turns on suits, ranks or the dealt cards. Where the record leaves the amount open, it is refused."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from tjueen.engine.play.counted import CountedHand, ExaminedRound
from tjueen.engine.record.candidates import Candidates, LocatedCards, candidates, dealt_pairs, every_suiting, every_way
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound
from tjueen.engine.table.cards import UNLISTED_STAND_INS, VALUES, Card, Cards, count_unknown
from tjueen.engine.wagers.bonuses import MAX_SUITED_CARDS, best_bonus
from tjueen.engine.wagers.main_bet import pay
from tjueen.engine.wagers.payout import Payout
from tjueen.engine.wagers.side_bets import SIDE_BETS, lines_made, pay_side_bet


def _open(kind: FaultKind, placed: LocatedCards, lacking: Callable[[Card], bool], wager: str | None) -> FaultyRound:
    path, card = placed.first(lacking)
    return FaultyRound([Fault(kind, path, {"card": card, "side_bet": wager})])


def with_its_bonus(examined: ExaminedRound, seat: int, index: int) -> CountedHand:
    hand, rules = examined.boxes[seat].hands[index], examined.round.rules
    # A hand with an unknown card earns only what its listed cards prove.
    if hand.total != 21 or hand.doubled or len(hand.cards) > MAX_SUITED_CARDS or count_unknown(hand.cards):
        return hand
    suitings = every_suiting(hand.cards, examined.round, examined.dealer.drawn)
    bonuses = Counter(best_bonus(cards, rules, split=hand.split) for cards in suitings)
    # The likeliest comes first, which is the one that needs no suits.
    hands = [replace(hand, bonus=bonus) for bonus, _ in bonuses.most_common()]
    if len({pay(one, examined.dealer, rules, owes_original_bet=True).net for one in hands}) > 1:
        paths = tuple(("players", seat, "hands", index, "cards", card) for card in range(len(hand.cards)))
        raise _open(FaultKind.SUIT_NEEDED, LocatedCards(hand.cards, paths), lambda card: not card.suit, None)
    return hands[0]


def side_bet_payout(examined: ExaminedRound, seat: int, name: str, stake: Decimal) -> Payout:
    round, dealer = examined.round, examined.dealer
    match SIDE_BETS[name].looks_at:
        case "dealer":
            if dealer.total > 21 and dealer.cards[0] in UNLISTED_STAND_INS:  # nobody counted the cards
                raise FaultyRound([Fault(FaultKind.CARD_NEEDED_FOR_BET, ("dealer", "cards"), {"side_bet": name})])
            cases = [LocatedCards((), ())]
        case "dealt":
            cases = dealt_pairs(round, seat)
        case "dealt_and_upcard":
            upcard = ("dealer", "cards", 0)
            cases = [
                LocatedCards((*pair.cards, dealer.cards[0]), (*pair.paths, upcard)) for pair in dealt_pairs(round, seat)
            ]

    def payouts(case: LocatedCards) -> list[Payout]:
        """The likeliest first."""
        if count_unknown(case.cards) > 1:
            raise _open(FaultKind.CARD_NEEDED_FOR_BET, case, _lacks_rank, name)
        by_ranks = _lines_by_ranks(name, candidates(case.cards, round, dealer.drawn), dealer.cards)
        paid = {lines: pay_side_bet(name, stake, lines, round.rules) for made in by_ranks for lines in made}
        if len({frozenset(paid[lines].net for lines in made) for made in by_ranks}) > 1:
            raise _open(FaultKind.CARD_NEEDED_FOR_BET, case, _lacks_rank, name)
        return [paid[lines] for lines in by_ranks[0]]

    paid = [payouts(case) for case in cases]
    nets = {frozenset(payout.net for payout in case) for case in paid}
    if len(nets) != 1:
        raise FaultyRound([Fault(FaultKind.DEALT_CARDS_NEEDED, ("players", seat, "dealt"), {"side_bet": name})])
    if len(nets.pop()) > 1:
        raise _open(FaultKind.SUIT_NEEDED, cases[0], lambda card: not card.suit, name)
    return paid[0][0]


def _lacks_rank(card: Card) -> bool:
    return card.rank not in VALUES


@lru_cache(maxsize=256)  # a dispute asks again under each other rule
def _lines_by_ranks(name: str, options: Candidates, dealer: Cards) -> list[tuple[frozenset[str], ...]]:
    """For each way that the ranks may have been, the lines that the suits may make, likeliest first."""
    made: dict[tuple[str, ...], Counter[frozenset[str]]] = defaultdict(Counter)
    for cards in every_way(options):
        made[tuple(card.rank for card in cards)][lines_made(name, cards, dealer)] += 1
    return list(dict.fromkeys(tuple(lines for lines, _ in counts.most_common()) for counts in made.values()))
