"""Finding irregular play and applying its remedy. Every job starts from `examine`."""

from decimal import Decimal
from typing import Any

from tjueen.engine.cards import Cards, count
from tjueen.engine.dealer import dealer_hand, draws_on, play_out
from tjueen.engine.faults import UNFINISHED, Fault, FaultyRound, Flaw, Path
from tjueen.engine.impossible import impossibilities
from tjueen.engine.legality import (
    Why,
    peeked,
    why_not_double,
    why_not_even_money,
    why_not_hit,
    why_not_insurance,
    why_not_split,
    why_not_surrender,
)
from tjueen.engine.money import ZERO, max_insurance
from tjueen.engine.round import Hand, Player, Round
from tjueen.engine.table import Box, CountedHand, DealerHand, Table

STAND_IN_CHIPS = 100
# Every seat answers the offers, and the dealer peeks, before the first seat plays.
BEFORE_PLAY = {
    Flaw.INSURANCE_NOT_ALLOWED: 0,
    Flaw.INSURANCE_TOO_LARGE: 0,
    Flaw.EVEN_MONEY_NOT_ALLOWED: 0,
    Flaw.MISSED_PEEK: 1,
}


def examine(round: Round) -> Table:
    """The round after every remedy, with hands that could still act taken as stood and the dealer played out."""
    return _Examination(round).table()


def examine_possible(round: Round, seen: Cards = ()) -> Table:
    """As `examine`, but refuses a record that cannot have happened."""
    table = examine(round)
    if faults := impossibilities(round, table.dealer.drawn, seen):
        raise FaultyRound(faults)
    return table


def refuse_irregular(table: Table, *, in_play: bool = False) -> None:
    """For the jobs that mend nothing. A missed peek needs no mending, and a round in play is naturally unfinished."""
    tolerated = (Flaw.MISSED_PEEK, *UNFINISHED) if in_play else (Flaw.MISSED_PEEK,)
    if faults := [finding for finding in table.findings if finding.flaw not in tolerated]:
        raise FaultyRound(faults, disputable=True)


class _Examination:
    """One walk round the table, noting what is irregular."""

    __slots__ = ("ended_by_peek", "findings", "round", "rules", "unfinished")

    def __init__(self, round: Round) -> None:
        self.round = round
        self.rules = round.rules
        self.findings: list[Fault] = []
        self.ended_by_peek = False
        self.unfinished = False

    def note(self, flaw: Flaw, path: Path, why: Why | None = None, rule: str | None = None, **facts: Any) -> None:
        self.findings.append(Fault(flaw, path, facts, why, why.rule if why else rule))

    def table(self) -> Table:
        round, rules, shown = self.round, self.rules, self.round.dealer_cards
        dealer = dealer_hand(shown, rules)
        self.ended_by_peek = dealer.blackjack and peeked(shown[0], rules)
        boxes = []
        for seat, player in enumerate(round.players):
            boxes.append(self.box(player, seat))
        if len(shown) > len(dealer.cards):
            self.overdraw(dealer, shown)
        if not self.unfinished and draws_on(dealer.total, dealer.soft, rules):
            dealer = self.dealer_turn(dealer, boxes)
        if dealer.blackjack and peeked(dealer.cards[0], rules):
            self.peek(dealer)
        if self.findings:
            self.findings.sort(key=lambda finding: BEFORE_PLAY.get(finding.flaw, len(BEFORE_PLAY)))
        return Table(round, dealer, boxes, self.findings, not self.unfinished)

    def box(self, player: Player, seat: int) -> Box:
        insurance, even_money = self.offers(player, seat) if player.insurance or player.even_money else (ZERO, False)
        if len(player.hands) > 1:
            self.splits(player.hands, seat)
        bet = player.bet or STAND_IN_CHIPS * self.rules.chip
        hands = []
        for index, hand in enumerate(player.hands):
            hands.append(self.hand(hand, player, bet, ("players", seat, "hands", index)))
        return Box(player, hands, bet, insurance, even_money)

    def offers(self, player: Player, seat: int) -> tuple[Decimal, bool]:
        """The insurance stake that plays, and whether even money stands."""
        insurance, even_money = player.insurance or ZERO, player.even_money
        if insurance:
            at = ("players", seat, "insurance")
            if why := why_not_insurance(self.round.upcard, self.rules):
                self.note(Flaw.INSURANCE_NOT_ALLOWED, at, why, amount=insurance)
                insurance = ZERO
            elif player.bet and insurance > (most := max_insurance(player.bet, self.rules)):
                self.note(Flaw.INSURANCE_TOO_LARGE, at, amount=insurance, most=most, back=insurance - most)
                insurance = most
        if even_money and (
            why := why_not_even_money(player.hands[0].cards, len(player.hands), self.round.upcard, self.rules)
        ):
            self.note(Flaw.EVEN_MONEY_NOT_ALLOWED, ("players", seat, "even_money"), why)
            even_money = False
        return insurance, even_money

    def splits(self, hands: tuple[Hand, ...], seat: int) -> None:
        """Each further hand came of a split, so its first card had to pair the first hand's."""
        for index, hand in enumerate(hands[1:], 1):
            pair = hands[0].cards[:1] + hand.cards[:1]
            if len(pair) == 2 and (why := why_not_split(pair, index, self.rules)):
                self.note(Flaw.SPLIT_NOT_ALLOWED, ("players", seat, "hands", index, "cards", 0), why, cards=pair)
                return

    def hand(self, hand: Hand, player: Player, bet: Decimal, at: Path) -> CountedHand:
        rules, cards, hands = self.rules, hand.cards, len(player.hands)
        surrendered = hand.surrendered
        if surrendered and (why := why_not_surrender(cards, hands, self.round.upcard, rules)):
            self.note(Flaw.SURRENDER_NOT_ALLOWED, (*at, "surrendered"), why)
            surrendered = False

        held, finish = 2, why_not_hit(cards[:2], hands, rules)
        while held < len(cards) and not finish:
            held += 1
            finish = why_not_hit(cards[:held], hands, rules)

        double_stake, needed = ZERO, 2
        if hand.doubled:
            at_double = hand.cards_at_double or 2
            double_stake = self.double(hand, cards[:held][:at_double], player, bet, at)
            if double_stake:
                needed = at_double + 1
        if double_stake and len(cards) > needed:
            self.note(Flaw.CARD_AFTER_DOUBLE, (*at, "cards", needed), void=cards[needed:])
            cards = cards[:needed]
            finish = why_not_hit(cards, hands, rules)
        elif len(cards) > held:
            self.note(Flaw.CARD_AFTER_FINISH, (*at, "cards", held), finish, cards=cards[:held], void=cards[held:])
            cards = cards[:held]

        needs_card = len(cards) < needed and not (self.ended_by_peek and player.dealt_in)
        if needs_card:
            self.note(Flaw.HAND_UNFINISHED, (*at, "cards"))
            self.unfinished = True
        total, soft = count(cards)
        blackjack, charlie = finish is Why.BLACKJACK, finish is Why.CHARLIE
        return CountedHand(cards, total, soft, blackjack, charlie, surrendered, needed > 2, needs_card, double_stake)

    def double(self, hand: Hand, held: Cards, player: Player, bet: Decimal, at: Path) -> Decimal:
        """The added stake that plays: nothing if the double was not allowed."""
        amount = hand.double_amount or bet
        if why := why_not_double(held, len(player.hands), self.rules):
            self.note(Flaw.DOUBLE_NOT_ALLOWED, (*at, "doubled"), why, cards=held, amount=amount)
            return ZERO
        if player.bet is None:
            return amount
        if amount > bet:
            self.note(Flaw.DOUBLE_TOO_LARGE, (*at, "double_amount"), amount=amount, bet=bet, back=amount - bet)
            return bet
        if amount < bet and not self.rules.double_for_less:
            self.note(Flaw.DOUBLE_TOO_SMALL, (*at, "double_amount"), rule="double_for_less", amount=amount, bet=bet)
        return amount

    def overdraw(self, dealer: DealerHand, shown: Cards) -> None:
        held = len(dealer.cards)
        flaw = Flaw.DEALER_DREW_ON_BUST if dealer.bust else Flaw.DEALER_OVERDREW
        self.note(flaw, ("dealer", "cards", held), rule=_soft_17_rule(dealer), cards=dealer.cards, void=shown[held:])

    def dealer_turn(self, dealer: DealerHand, boxes: list[Box]) -> DealerHand:
        dealer = play_out(dealer, self.round.shoe, boxes, self.rules)
        if dealer.owes_card:
            flaw = Flaw.DEALER_MUST_DRAW if len(dealer.cards) > 1 else Flaw.DEALER_MUST_SHOW
            self.note(flaw, ("dealer", "cards"), rule=_soft_17_rule(dealer), cards=dealer.cards)
            self.unfinished = True
        return dealer

    def peek(self, blackjack: DealerHand) -> None:
        if any(player.played_past_the_peek(self.rules) for player in self.round.players):
            hole: Path = ("shoe", len(blackjack.drawn) - 1) if blackjack.drawn else ("dealer", "cards", 1)
            self.note(Flaw.MISSED_PEEK, hole, rule="dealer_peeks")


def _soft_17_rule(dealer: DealerHand) -> str | None:
    return "dealer_hits_soft_17" if dealer.total == 17 and dealer.soft else None
