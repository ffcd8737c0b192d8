"""Checks for records that cannot have happened, such as five aces from one deck or a stake of half a chip.

No remedy can mend these, so every endpoint refuses them. Play that only broke the rules is for `irregularities`.
"""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from tjueen.engine.record.candidates import possible_dealt_cards
from tjueen.engine.record.faults import Fault, FaultKind, Path
from tjueen.engine.record.round import Dealer, Hand, Player, RecordedCards, Round
from tjueen.engine.table.cards import ANY_MORE, ANY_TEN, CARDS, SUITS, TEN, TEN_RANKS, UNKNOWN, Cards, count
from tjueen.engine.table.money import is_whole_cents, is_whole_chips
from tjueen.engine.table.pack import full_shoe
from tjueen.engine.table.rules import STANDARD, Rules


def find_impossible(round: Round, drawn: Cards = (), seen: Cards = ()) -> list[Fault]:
    """Return everything in the record that cannot have happened.

    `drawn` are the cards that the dealer took from the round's shoe, and `seen` are other cards known to be out of it.
    """
    rules = round.rules
    faults = check_rules(rules)
    if round.dealer and (round.dealer.blackjack or round.dealer.bust or round.dealer.no_blackjack):
        faults += _check_dealer(round.dealer, drawn)
    for field, cards in (("shoe", drawn), ("seen", seen)):
        if cards and (unknown := [index for index, card in enumerate(cards) if not card.value]):
            faults.append(Fault(FaultKind.CARD_NEEDED, (field, unknown[0])))
    for seat in range(len(round.players)):
        faults += _check_player(round, seat)
    return faults + check_copies(round, drawn, seen)


def _check_player(round: Round, seat: int) -> list[Fault]:
    player, rules, at = round.players[seat], round.rules, ("players", seat)
    faults = check_stake(player.bet, rules, *at, "bet")
    # Each `if` only skips a check that would find nothing, for speed. Extend a check and its `if` together.
    if player.insurance or player.was_paid:
        faults += _check_insurance_and_payment(player, at, rules)
    if player.side_bets or player.dealt or player.bankroll or player.has_agreed_result:
        faults += _check_optional_fields(round, seat)
    for index, hand in enumerate(player.hands):
        has_details = hand.double_amount or hand.cards_at_double or hand.cards_at_stand or hand.blackjack or hand.bust
        if len(hand.cards) < 2 or hand.surrendered or has_details:
            faults += _check_choices(hand, (*at, "hands", index), rules)
    return faults


def surely_in_shoe(cards: Cards, rules: Rules) -> bool:
    """Return whether the cards are so few, and so few of them alike, that the shoe must hold them all."""
    if rules.pack != STANDARD.pack:
        return False
    if len(cards) <= rules.decks:
        return True
    repeats = len(cards) - len(set(cards))
    return len(cards) <= len(SUITS) * rules.decks and repeats < rules.decks


def _holders(round: Round) -> Iterator[tuple[Path, RecordedCards]]:
    """Yield the dealer and each hand, with its path."""
    if round.dealer:
        yield ("dealer",), round.dealer
    for seat, player in enumerate(round.players):
        for index, hand in enumerate(player.hands):
            yield ("players", seat, "hands", index), hand


def find_misplaced_dots(round: Round) -> Iterator[Fault]:
    """Yield a fault for each hand in which a `...` is not the last card."""
    for at, holder in _holders(round):
        if ANY_MORE in holder.cards[:-1]:
            yield Fault(FaultKind.DOTS_NOT_LAST, (*at, "cards", holder.cards.index(ANY_MORE)))


def find_unknown_cards(round: Round, *, takes_x: bool) -> Iterator[Fault]:
    """Yield a fault for each total or unknown card that stands in place of real cards. Play cannot go on from those.

    Without `takes_x`, an `X` and a dead box are faults too: advice can work with those, but a game cannot.
    """
    for seat, player in enumerate(round.players):
        if player.dead and not takes_x:
            yield Fault(FaultKind.TAKES_ONLY_CARDS, ("players", seat, "dead"), {"what": "`dead`"})
    holders = list(_holders(round))
    for at, holder in holders:
        for field in ("total", "blackjack", "no_blackjack"):
            if getattr(holder, field, None):
                yield Fault(FaultKind.TAKES_ONLY_CARDS, (*at, field), {"what": f"`{field}`"})
    piles = [((*at, "cards"), holder.cards) for at, holder in holders]
    for at, cards in [*piles, (("shoe",), round.shoe)]:
        for index, card in enumerate(cards):
            if not card.value or (card is ANY_TEN and not takes_x):
                yield Fault(FaultKind.TAKES_ONLY_CARDS, (*at, index), {"what": f"`{card.text}`"})


def check_cents(amount: Decimal | None, *path: str | int) -> list[Fault]:
    """Return a fault, at this path, if the amount has more than two decimals."""
    return [] if amount is None or is_whole_cents(amount) else [Fault(FaultKind.NOT_WHOLE_CENTS, path)]


def check_rules(rules: Rules) -> list[Fault]:
    """Return the faults in the table's chip and limits."""
    faults = [] if is_whole_cents(rules.chip) else [Fault(FaultKind.NOT_WHOLE_CENTS, ("rules", "chip"))]
    if rules.min_bet or rules.max_bet:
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
    if holder.bust and holder.claimed_total <= 21:
        yield _conflict(at, "bust", "blackjack" if holder.blackjack else "total")


def _check_dealer(dealer: Dealer, drawn: Cards) -> Iterator[Fault]:
    yield from _check_claims(dealer, ("dealer",))
    if dealer.no_blackjack and count((dealer.cards + drawn)[:2])[0] == 21:
        yield Fault(FaultKind.HAS_BLACKJACK, ("dealer", "no_blackjack"))


def _check_insurance_and_payment(player: Player, at: Path, rules: Rules) -> Iterator[Fault]:
    yield from check_stake(player.insurance, rules, *at, "insurance")
    if player.even_money and player.insurance:
        yield _conflict(at, "even_money", "insurance")
    yield from check_cents(player.paid_net, *at, "paid_net")
    yield from check_cents(player.paid_returned, *at, "paid_returned")
    given = [field for field in ("paid_net", "paid_returned", "paid_outcome") if getattr(player, field) is not None]
    yield from (_conflict(at, field, given[0]) for field in given[1:])


def _check_optional_fields(round: Round, seat: int) -> Iterator[Fault]:
    """Yield the faults in a player's side bets, bankroll, agreed result and `dealt`."""
    player, at = round.players[seat], ("players", seat)
    for name, stake in player.side_bets:
        yield from check_stake(stake, round.rules, *at, "side_bets", name)
    yield from check_cents(player.bankroll, *at, "bankroll")
    if player.has_agreed_result:
        yield from check_cents(player.net, *at, "net")
        agreed = "result" if player.result else "net"
        if player.result and player.net is not None:
            yield _conflict(at, agreed, "net")
        if player.hands != (Hand(),):
            yield _conflict(at, agreed, "hands")
        for field in ("insurance", "even_money", "side_bets", "dead"):
            if getattr(player, field):
                yield _conflict(at, agreed, field)
    if player.dealt and player.dealt not in [pair.cards for pair in possible_dealt_cards(round, seat)]:
        yield Fault(FaultKind.DEALT_CARDS_DIFFER, (*at, "dealt"))


def _check_choices(hand: Hand, at: Path, rules: Rules) -> Iterator[Fault]:
    """Yield a fault for each of the hand's fields that contradicts another, or the number of its cards."""
    for choice in ("stood",) if rules.double_rescue else ("doubled", "stood"):
        if hand.surrendered and getattr(hand, choice):
            yield _conflict(at, "surrendered", choice)
    for choice in ("doubled", "surrendered", "stood"):
        if len(hand.cards) < 2 and getattr(hand, choice):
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
    piles: list[tuple[Path, Cards]] = [(("dealer", "cards"), round.dealer_cards)]
    for seat, player in enumerate(round.players):
        piles += [(("players", seat, "hands", index, "cards"), hand.cards) for index, hand in enumerate(player.hands)]
    piles += [(("shoe",), drawn), (("seen",), seen)]
    shoe = full_shoe(round.rules.pack, round.rules.decks)
    tens = sum(shoe[rank] for rank in TEN_RANKS)
    out: Counter[str] = Counter()
    for path, cards in piles:
        for index, card in enumerate(cards):
            if card.rank == UNKNOWN.rank:
                continue
            has_rank = card is not ANY_TEN
            if card.value == TEN:  # an X may be any of them, so they are also counted together
                out[ANY_TEN.rank] += 1
            if has_rank:
                out[card.rank] += 1
            if card.suit:
                out[card.text] += 1
            if has_rank and not shoe[card.rank]:
                if out[card.rank] == 1:
                    yield Fault(FaultKind.NOT_IN_PACK, (*path, index), {"card": CARDS[card.rank]})
            elif card.suit and out[card.text] == shoe[card.text] + 1:
                yield Fault(FaultKind.TOO_MANY_OF_CARD, (*path, index), {"card": card, "most": shoe[card.text]})
            elif has_rank and out[card.rank] == shoe[card.rank] + 1:
                facts = {"card": CARDS[card.rank], "most": shoe[card.rank]}
                yield Fault(FaultKind.TOO_MANY_OF_RANK, (*path, index), facts)
            elif card.value == TEN and out[ANY_TEN.rank] == tens + 1 and any(ANY_TEN in pile for _, pile in piles):
                yield Fault(FaultKind.TOO_MANY_TENS, (*path, index), {"most": tens})
