"""Records that cannot have happened at any table."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from tjueen.engine.record.candidates import dealt_pairs
from tjueen.engine.record.faults import Fault, FaultKind, Path
from tjueen.engine.record.round import Dealer, Hand, Player, RecordedCards, Round
from tjueen.engine.table.cards import ANY_TEN, CARDS, SUITS, TEN, TEN_RANKS, UNKNOWN, Cards, count
from tjueen.engine.table.money import CENT, is_whole_cents, is_whole_chips
from tjueen.engine.table.pack import full_shoe
from tjueen.engine.table.rules import STANDARD, Rules


def find_impossible(round: Round, drawn: Cards = (), seen: Cards = ()) -> list[Fault]:
    """`drawn` are the cards taken from the shoe, and `seen` others known to be out of it."""
    rules = round.rules
    faults = check_rules(rules) if rules.chip % CENT or rules.min_bet or rules.max_bet else []
    out = drawn + seen
    if dealer := round.dealer:
        out += dealer.cards
        if dealer.blackjack or dealer.no_blackjack:
            faults += _check_dealer(dealer, drawn)
    if UNKNOWN in out:
        unseen = (("shoe", drawn), ("seen", seen))
        faults += [Fault(FaultKind.CARD_NEEDED, (at, pile.index(UNKNOWN))) for at, pile in unseen if UNKNOWN in pile]
    for seat, player in enumerate(round.players):
        if player.bet and (faults or player.bet % rules.chip):
            faults += check_stake(player.bet, rules, "players", seat, "bet")
        odd_net = player.paid_net and player.paid_net % CENT
        if player.insurance or odd_net or player.paid_returned is not None or player.paid_outcome:
            faults += _check_side_money(player, ("players", seat), rules)
        if player.side_bets or player.dealt or player.bankroll or player.result or player.net is not None:
            faults += _check_extras(round, seat)
        for index, hand in enumerate(player.hands):
            out += hand.cards
            details = hand.double_amount or hand.cards_at_double or hand.cards_at_stand or hand.blackjack
            if len(hand.cards) < 2 or hand.surrendered or details:
                faults += _check_choices(hand, ("players", seat, "hands", index), rules)
    # A shoe has enough for any few cards, as long as few of them are alike.
    few = len(out) <= rules.decks or (len(out) <= len(SUITS) * rules.decks and len(out) - len(set(out)) < rules.decks)
    if not few or rules.pack != STANDARD.pack:
        faults += check_copies(round, drawn, seen)
    return faults


def find_unknown_cards(round: Round, *, takes_x: bool) -> Iterator[Fault]:
    """For the jobs that go on from where a round stands, and so need its very cards."""
    held: list[tuple[Path, RecordedCards]] = [(("dealer",), round.dealer)] if round.dealer else []
    for seat, player in enumerate(round.players):
        held += [(("players", seat, "hands", index), hand) for index, hand in enumerate(player.hands)]
        if player.dead and not takes_x:
            yield Fault(FaultKind.TAKES_ONLY_CARDS, ("players", seat, "dead"), {"what": "`dead`"})
    for at, one in held:
        for field in ("total", "blackjack", "no_blackjack"):
            if getattr(one, field, None):
                yield Fault(FaultKind.TAKES_ONLY_CARDS, (*at, field), {"what": f"`{field}`"})
    for at, cards in [*(((*at, "cards"), one.cards) for at, one in held), (("shoe",), round.shoe)]:
        for place, card in enumerate(cards):
            if card is UNKNOWN or (card is ANY_TEN and not takes_x):
                yield Fault(FaultKind.TAKES_ONLY_CARDS, (*at, place), {"what": f"`{card.text}`"})


def check_cents(amount: Decimal | None, *path: str | int) -> list[Fault]:
    return [] if amount is None or is_whole_cents(amount) else [Fault(FaultKind.NOT_WHOLE_CENTS, path)]


def check_rules(rules: Rules) -> list[Fault]:
    faults = [] if is_whole_cents(rules.chip) else [Fault(FaultKind.NOT_WHOLE_CENTS, ("rules", "chip"))]
    if rules.min_bet or rules.max_bet:
        faults += check_stake(rules.min_bet, rules, "rules", "min_bet")
        faults += check_stake(rules.max_bet, rules, "rules", "max_bet")
        if rules.min_bet and rules.max_bet and rules.min_bet > rules.max_bet:
            faults.append(Fault(FaultKind.LIMITS_CROSS, ("rules", "min_bet")))
    return faults


def check_stake(stake: Decimal | None, rules: Rules, *path: str | int) -> list[Fault]:
    if stake is None or is_whole_chips(stake, rules.chip):
        return []
    if not is_whole_cents(stake) or not is_whole_cents(rules.chip):  # a chip that is no chip can measure nothing
        return check_cents(stake, *path)
    return [Fault(FaultKind.NOT_WHOLE_CHIPS, path, {"amount": stake, "chip": rules.chip})]


def _both(at: Path, one: str, other: str) -> Fault:
    return Fault(FaultKind.BOTH_CHOICES, (*at, one), {"field": one, "other": other})


def _check_dealer(dealer: Dealer, drawn: Cards) -> Iterator[Fault]:
    if dealer.blackjack and dealer.total not in (None, 21):
        yield _both(("dealer",), "blackjack", "total")
    if dealer.no_blackjack and count((dealer.cards + drawn)[:2])[0] == 21:
        yield Fault(FaultKind.HAS_BLACKJACK, ("dealer", "no_blackjack"))


def _check_side_money(player: Player, at: Path, rules: Rules) -> Iterator[Fault]:
    yield from check_stake(player.insurance, rules, *at, "insurance")
    if player.even_money and player.insurance:
        yield _both(at, "even_money", "insurance")
    yield from check_cents(player.paid_net, *at, "paid_net")
    yield from check_cents(player.paid_returned, *at, "paid_returned")
    given = [field for field in ("paid_net", "paid_returned", "paid_outcome") if getattr(player, field) is not None]
    yield from (_both(at, field, given[0]) for field in given[1:])


def _check_extras(round: Round, seat: int) -> Iterator[Fault]:
    player, at = round.players[seat], ("players", seat)
    for name, stake in player.side_bets:
        yield from check_stake(stake, round.rules, *at, "side_bets", name)
    yield from check_cents(player.bankroll, *at, "bankroll")
    if player.has_agreed_result:
        yield from check_cents(player.net, *at, "net")
        agreed = "result" if player.result else "net"
        others = {
            "net": player.result and player.net is not None,
            "hands": player.hands != (Hand(),),
            **{field: getattr(player, field) for field in ("insurance", "even_money", "side_bets", "dead")},
        }
        yield from (_both(at, agreed, field) for field, given in others.items() if given)
    if player.dealt and player.dealt not in [pair.cards for pair in dealt_pairs(round, seat)]:
        yield Fault(FaultKind.DEALT_CARDS_DIFFER, (*at, "dealt"))


def _check_choices(hand: Hand, at: Path, rules: Rules) -> Iterator[Fault]:
    for choice in ("stood",) if rules.double_rescue else ("doubled", "stood"):
        if hand.surrendered and getattr(hand, choice):
            yield _both(at, "surrendered", choice)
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
    if hand.blackjack and hand.total not in (None, 21):
        yield _both(at, "blackjack", "total")
    yield from check_stake(hand.double_amount, rules, *at, "double_amount")


def check_copies(round: Round, drawn: Cards, seen: Cards = ()) -> Iterator[Fault]:
    """The first card too many of each rank, and of each suited card."""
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
            # An X counts against all the ten-value cards together, and they against it.
            named = card is not ANY_TEN
            out[ANY_TEN.rank] += card.value == TEN
            out[card.rank] += named
            out[card.text] += bool(card.suit)
            if named and not shoe[card.rank]:
                if out[card.rank] == 1:
                    yield Fault(FaultKind.NOT_IN_PACK, (*path, index), {"card": CARDS[card.rank]})
            elif card.suit and out[card.text] == shoe[card.text] + 1:
                yield Fault(FaultKind.TOO_MANY_OF_CARD, (*path, index), {"card": card, "most": shoe[card.text]})
            elif named and out[card.rank] == shoe[card.rank] + 1:
                facts = {"card": CARDS[card.rank], "most": shoe[card.rank]}
                yield Fault(FaultKind.TOO_MANY_OF_RANK, (*path, index), facts)
            elif card.value == TEN and out[ANY_TEN.rank] == tens + 1 and any(ANY_TEN in pile for _, pile in piles):
                yield Fault(FaultKind.TOO_MANY_TENS, (*path, index), {"most": tens})
