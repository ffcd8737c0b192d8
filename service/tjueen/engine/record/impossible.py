"""Checks for records that cannot have happened, such as five aces from one deck or a stake of half a chip.

No remedy can mend these, so every endpoint refuses them. Play that only broke the rules is for `boxes`.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal

from tjueen.engine.record.candidates import possible_dealt_cards
from tjueen.engine.record.faults import Fault, FaultKind, Path
from tjueen.engine.record.round import Dealer, Hand, Player, RecordedCards, Round
from tjueen.engine.table.cards import ANY_TEN, CARDS, SUITS, TEN, TEN_RANKS, VALUES, Card, Cards, count, full_shoe
from tjueen.engine.table.money import is_whole_cents, is_whole_chips
from tjueen.engine.table.rules import STANDARD, Rules


def find_impossible(round: Round, drawn: Cards = (), seen: Cards = ()) -> list[Fault]:
    """Return everything in the record that cannot have happened.

    `drawn` are the cards that the dealer took from the round's shoe, and `seen` are other cards known to be out of it.
    """
    faults = check_rules(round.rules)
    if round.dealer:
        faults += _check_dealer(round.dealer, drawn)
    faults += _check_all_known(drawn, "shoe")
    faults += _check_all_known(seen, "seen")
    for seat in range(len(round.players)):
        faults += _check_player(round, seat)
    return faults + check_copies(round, drawn, seen)


def _check_all_known(cards: Cards, field: str) -> list[Fault]:
    for index, card in enumerate(cards):
        if not card.is_known:
            return [Fault(FaultKind.CARD_NEEDED, (field, index))]
    return []


def _check_player(round: Round, seat: int) -> list[Fault]:
    player = round.players[seat]
    rules = round.rules
    at = ("players", seat)
    faults = check_stake(player.bet, rules, *at, "bet")
    faults += check_stake(player.insurance, rules, *at, "insurance")
    if player.even_money and player.insurance:
        faults.append(_conflict(at, "even_money", "insurance"))
    if player.was_paid:
        faults += _check_payment(player, at)
    for name, stake in player.side_bets:
        faults += check_stake(stake, rules, *at, "side_bets", name)
    faults += check_cents(player.bankroll, *at, "bankroll")
    if player.has_agreed_result:
        faults += _check_agreed_result(player, at)
    if player.dealt and player.dealt not in [pair.cards for pair in possible_dealt_cards(round, seat)]:
        faults.append(Fault(FaultKind.DEALT_CARDS_DIFFER, (*at, "dealt")))
    for index, hand in enumerate(player.hands):
        faults += _check_choices(hand, (*at, "hands", index), rules)
    return faults


def _check_payment(player: Player, at: Path) -> Iterator[Fault]:
    """Yield a fault for a paid amount that is not whole cents, and for each `paid_` field after the first."""
    yield from check_cents(player.paid_net, *at, "paid_net")
    yield from check_cents(player.paid_returned, *at, "paid_returned")
    given = [field for field in ("paid_net", "paid_returned", "paid_outcome") if getattr(player, field) is not None]
    for field in given[1:]:
        yield _conflict(at, field, given[0])


def _check_agreed_result(player: Player, at: Path) -> Iterator[Fault]:
    """Yield a fault for each field that an agreed `result` or `net` takes the place of."""
    yield from check_cents(player.net, *at, "net")
    agreed = "result" if player.result else "net"
    if player.result and player.net is not None:
        yield _conflict(at, agreed, "net")
    if player.hands != (Hand(),):
        yield _conflict(at, agreed, "hands")
    for field in ("insurance", "even_money", "side_bets", "dead"):
        if getattr(player, field):
            yield _conflict(at, agreed, field)


def surely_in_shoe(cards: Cards, rules: Rules) -> bool:
    """Return whether the cards are so few, and so few of them alike, that the shoe must hold them all."""
    if rules.pack != STANDARD.pack:
        return False
    if len(cards) <= rules.decks:
        return True
    repeats = len(cards) - len(set(cards))
    no_rank_can_run_out = len(cards) <= len(SUITS) * rules.decks
    return no_rank_can_run_out and repeats < rules.decks


def check_cents(amount: Decimal | None, *path: str | int) -> list[Fault]:
    """Return a fault, at this path, if the amount has more than two decimals."""
    if amount is None or is_whole_cents(amount):
        return []
    return [Fault(FaultKind.NOT_WHOLE_CENTS, path)]


def check_rules(rules: Rules) -> list[Fault]:
    """Return the faults in the table's chip and limits."""
    faults = check_cents(rules.chip, "rules", "chip")
    faults += check_stake(rules.min_bet, rules, "rules", "min_bet")
    faults += check_stake(rules.max_bet, rules, "rules", "max_bet")
    if rules.min_bet and rules.max_bet and rules.min_bet > rules.max_bet:
        faults.append(Fault(FaultKind.LIMITS_CROSS, ("rules", "min_bet")))
    return faults


def check_stake(stake: Decimal | None, rules: Rules, *path: str | int) -> list[Fault]:
    """Return a fault, at this path, if the stake is not a whole number of chips."""
    if stake is None or is_whole_chips(stake, rules.chip):
        return []
    if not is_whole_cents(stake) or not is_whole_cents(rules.chip):  # `check_rules` reports such a chip
        return check_cents(stake, *path)
    return [Fault(FaultKind.NOT_WHOLE_CHIPS, path, {"amount": stake, "chip": rules.chip})]


def _conflict(at: Path, one: str, other: str) -> Fault:
    """Return the fault for two fields that cannot both be given."""
    return Fault(FaultKind.BOTH_CHOICES, (*at, one), {"field": one, "other": other})


def _check_claims(holder: RecordedCards, at: Path) -> Iterator[Fault]:
    """Yield a fault where the claimed blackjack, bust and total contradict each other."""
    if holder.blackjack and holder.total not in (None, 21):
        yield _conflict(at, "blackjack", "total")
    if holder.bust and 0 < holder.claimed_total <= 21:
        yield _conflict(at, "bust", "blackjack" if holder.blackjack else "total")


def _check_dealer(dealer: Dealer, drawn: Cards) -> Iterator[Fault]:
    yield from _check_claims(dealer, ("dealer",))
    if dealer.no_blackjack and count((dealer.cards + drawn)[:2])[0] == 21:
        yield Fault(FaultKind.HAS_BLACKJACK, ("dealer", "no_blackjack"))


def _check_choices(hand: Hand, at: Path, rules: Rules) -> Iterator[Fault]:
    """Yield a fault for each of the hand's fields that contradicts another, or the number of its cards."""
    if hand.surrendered and hand.doubled and not rules.double_rescue:
        yield _conflict(at, "surrendered", "doubled")
    if hand.surrendered and hand.stood:
        yield _conflict(at, "surrendered", "stood")
    if len(hand.cards) < 2:
        for choice in ("doubled", "surrendered", "stood"):
            if getattr(hand, choice):
                yield Fault(FaultKind.CHOICE_TOO_EARLY, (*at, choice), {"field": choice})
    for detail in ("double_amount", "cards_at_double"):
        if getattr(hand, detail) and not hand.doubled:
            yield Fault(FaultKind.CHOICE_MISSING, (*at, detail), {"field": detail})
    if hand.doubled and hand.cards_at_double and hand.cards_at_double > len(hand.cards):
        yield Fault(FaultKind.DOUBLE_BEYOND_CARDS, (*at, "cards_at_double"), {"held": len(hand.cards)})
    if hand.cards_at_stand and not (hand.stood or hand.surrendered):
        yield Fault(FaultKind.STAND_MISSING, (*at, "cards_at_stand"))
    elif hand.cards_at_stand and hand.cards_at_stand > len(hand.cards):
        yield Fault(FaultKind.STAND_BEYOND_CARDS, (*at, "cards_at_stand"), {"held": len(hand.cards)})
    yield from _check_claims(hand, at)
    yield from check_stake(hand.double_amount, rules, *at, "double_amount")


def check_copies(round: Round, drawn: Cards, seen: Cards = ()) -> list[Fault]:
    """Return a fault for the first card too many of each rank, and of each suited card."""
    if surely_in_shoe(round.cards_on_table + drawn + seen, round.rules):
        return []
    return list(_count_copies(round, drawn, seen))


def _count_copies(round: Round, drawn: Cards, seen: Cards) -> Iterator[Fault]:
    """Count the cards that are out of the shoe one by one, and yield a fault where a count first exceeds the shoe's."""
    piles = [((*at, "cards"), holder.cards) for at, holder in round.holders()]
    piles += [(("shoe",), drawn), (("seen",), seen)]
    shoe = full_shoe(round.rules.pack, round.rules.decks)
    tens_in_shoe = sum(shoe[rank] for rank in TEN_RANKS)
    has_x = any(ANY_TEN in cards for _, cards in piles)
    out: Counter[str] = Counter()  # by rank, and by suited card
    tens_out = 0  # an X may be any ten-value card, so those are also counted together
    for path, cards in piles:
        for index, card in enumerate(cards):
            if card.rank in VALUES:
                out.update({card.rank, card.text})
            is_ten = card.is_known and card.value == TEN
            if is_ten:
                tens_out += 1
            if fault := _one_too_many(card, (*path, index), out, shoe):
                yield fault
            elif has_x and is_ten and tens_out == tens_in_shoe + 1:
                yield Fault(FaultKind.TOO_MANY_TENS, (*path, index), {"most": tens_in_shoe})


def _one_too_many(card: Card, path: Path, out: Counter[str], shoe: Mapping[str, int]) -> Fault | None:
    """Return a fault if the card, which is the last of those `out`, is the first that the shoe cannot have held."""
    if card.rank not in VALUES:  # an X or a `?`
        return None
    pack_has_rank = shoe[card.rank] > 0
    if card.suit and pack_has_rank and out[card.text] == shoe[card.text] + 1:
        return Fault(FaultKind.TOO_MANY_OF_CARD, path, {"card": card, "most": shoe[card.text]})
    if out[card.rank] != shoe[card.rank] + 1:
        return None
    kind = FaultKind.TOO_MANY_OF_RANK if pack_has_rank else FaultKind.NOT_IN_PACK
    return Fault(kind, path, {"card": CARDS[card.rank], "most": shoe[card.rank]})
