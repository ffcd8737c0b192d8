"""Finding a player's irregular play, and applying its remedy."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from tjueen.engine.play.counted import Box, CountedHand, count_hand
from tjueen.engine.play.legality import (
    is_free_double,
    is_free_split,
    why_not_double,
    why_not_even_money,
    why_not_hit,
    why_not_insurance,
    why_not_rescue,
    why_not_split,
    why_not_surrender,
)
from tjueen.engine.record.faults import Fault, FaultKind, Path
from tjueen.engine.record.round import Hand, RecordedCards, Round, Stakes
from tjueen.engine.table.cards import UNLISTED_STAND_INS, Cards, count
from tjueen.engine.table.money import ZERO, max_insurance
from tjueen.engine.table.moves import Restriction
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.side_bets import pay_table

UNKNOWN_BET = 100  # chips, for asking whether a net would change


def examine_box(round: Round, seat: int) -> Box:
    """One box after every remedy. Of the rest of the round, only the rules and the upcard count."""
    box = _Examination(round, seat).box()
    return _called_dead(box, round.rules) if box.player.dead and box.hands else box


def _called_dead(box: Box, rules: Rules) -> Box:
    """Its cards stay as they lie, and no stake plays."""
    hands = [
        replace(count_hand(recorded.cards, box.bet, rules, split=hand.split), dead=True)
        for recorded, hand in zip(box.player.hands, box.hands, strict=True)
    ]
    return replace(box, hands=hands, insurance=ZERO, side_bets=(), findings=[])


def miscount(recorded: RecordedCards, total: int, blackjack: bool, at: Path) -> list[Fault]:
    """Where the table's count is neither that of the cards that count, nor that of all that lie there."""
    facts = {"claim": recorded.claimed_total, "cards": recorded.cards}
    if recorded.blackjack:
        return [] if blackjack else [Fault(FaultKind.NO_BLACKJACK, (*at, "blackjack"), facts)]
    wrong = recorded.total not in (total, count(recorded.cards)[0])
    return [Fault(FaultKind.MISCOUNTED, (*at, "total"), facts)] if wrong else []


class _Examination:
    __slots__ = ("bet", "findings", "player", "round", "rules", "seat")

    def __init__(self, round: Round, seat: int) -> None:
        self.round, self.rules, self.seat = round, round.rules, seat
        self.player = round.players[seat]
        self.bet = self.player.bet or UNKNOWN_BET * self.rules.chip  # as it was put down
        self.findings: list[Fault] = []

    def note(
        self, kind: FaultKind, path: Path, why: Restriction | None = None, rule: str | None = None, **facts: Any
    ) -> None:
        self.findings.append(Fault(kind, ("players", self.seat, *path), facts, why, why.rule if why else rule))

    def box(self) -> Box:
        player, rules = self.player, self.rules
        bet = self.within_limits() if (rules.min_bet or rules.max_bet) and player.bet else self.bet
        if player.result or player.net is not None:
            return Box(player, [], bet, ZERO, (), [], player.bet or ZERO, self.findings)
        side_bets = self.side_bets() if player.side_bets else ()
        insurance = self.insurance(player.insurance, bet) if player.insurance else ZERO
        even_money = player.even_money and self.even_money()
        free_splits = len(player.hands) > 1 and self.splits(player.hands)
        hands, on_hands, staked = [], [], player.insurance or ZERO
        for index, hand in enumerate(player.hands):
            counted = self.hand(hand, ("hands", index), bet, free_splits and index > 0, even_money)
            own = ZERO if counted.free_bet else self.bet
            if hand.doubled and not counted.free_double:
                own += hand.double_amount or self.bet
            hands.append(counted)
            on_hands.append(own)
            staked += own
        for _, stake in player.side_bets:
            staked += stake
        return Box(player, hands, bet, insurance, side_bets, on_hands, staked, self.findings)

    def within_limits(self) -> Decimal:
        """The bet that plays."""
        bet, least, most = self.bet, self.rules.min_bet, self.rules.max_bet
        if least and bet < least:
            self.note(FaultKind.BET_BELOW_LIMIT, ("bet",), rule="min_bet", amount=bet, limit=least)
        if most and bet > most:
            self.note(FaultKind.BET_ABOVE_LIMIT, ("bet",), rule="max_bet", amount=bet, limit=most)
            return most
        return bet

    def side_bets(self) -> Stakes:
        """Those that play."""
        offered = []
        for name, stake in self.player.side_bets:
            if pay_table(name, self.rules):
                offered.append((name, stake))
            else:
                self.note(
                    FaultKind.SIDE_BET_NOT_ALLOWED, ("side_bets", name), rule="pay_tables", side_bet=name, amount=stake
                )
        return tuple(offered)

    def insurance(self, stake: Decimal, bet: Decimal) -> Decimal:
        """The stake that plays."""
        if why := why_not_insurance(self.round.upcard, self.rules):
            self.note(FaultKind.INSURANCE_NOT_ALLOWED, ("insurance",), why, amount=stake)
            return ZERO
        if self.player.bet is None:
            return stake
        if stake > (most := max_insurance(self.bet, self.rules)):
            self.note(FaultKind.INSURANCE_TOO_LARGE, ("insurance",), amount=stake, most=most, back=stake - most)
        return min(stake, max_insurance(bet, self.rules))

    def even_money(self) -> bool:
        hands = self.player.hands
        if why := why_not_even_money(hands[0].cards, len(hands), self.round.upcard, self.rules):
            self.note(FaultKind.EVEN_MONEY_NOT_ALLOWED, ("even_money",), why)
        return not why

    def splits(self, hands: tuple[Hand, ...]) -> bool:
        """Whether the house staked the further hands. The first card of each had to pair the first hand's."""
        first = hands[0].cards[:1]
        for index, hand in enumerate(hands[1:], 1):
            pair = first + hand.cards[:1]
            if len(pair) == 2 and (why := why_not_split(pair, index, self.rules)):
                self.note(FaultKind.SPLIT_NOT_ALLOWED, ("hands", index, "cards", 0), why, cards=pair)
                break
        return any(is_free_split(card, self.rules) for card in first)

    def hand(self, hand: Hand, at: Path, bet: Decimal, free_bet: bool, even_money: bool) -> CountedHand:
        rules, hands = self.rules, len(self.player.hands)
        cards = hand.cards[: hand.cards_at_stand]
        surrendered = hand.surrendered and not hand.doubled and self.surrender(cards, at)

        took_even_money = Restriction.TOOK_EVEN_MONEY if even_money else None
        held, finish = 2, None
        while held < len(cards) and not (finish := why_not_hit(cards[:held], hands, rules) or took_even_money):
            held += 1

        double_stake, needed = ZERO, 2
        if hand.doubled:
            at_double = hand.cards_at_double or 2
            if double_stake := self.double(hand, cards[: min(held, at_double)], at, bet, took_even_money):
                needed = at_double + 1
            elif hand.surrendered:
                surrendered = self.surrender(cards, at)
        if double_stake and len(cards) > needed:
            cards = self.void(FaultKind.CARD_AFTER_DOUBLE, hand, needed, at)
        elif finish:
            cards = self.void(FaultKind.CARD_AFTER_FINISH, hand, held, at, finish)
        elif len(cards) < len(hand.cards):
            cards = self.void(FaultKind.CARD_AFTER_STAND, hand, len(cards), at)

        counted = count_hand(
            cards, bet, rules, split=hands > 1, double_stake=double_stake, needs_card=len(cards) < needed
        )
        counted.free_bet, counted.even_money = free_bet, even_money
        counted.surrendered = self.rescue(counted, at) if double_stake and hand.surrendered else surrendered
        if hand.total or hand.blackjack:
            if cards and cards[0] in UNLISTED_STAND_INS:  # no card is listed to prove more than the total
                counted.charlie, counted.blackjack = False, counted.blackjack and hand.blackjack
            self.findings += miscount(hand, counted.total, counted.blackjack, ("players", self.seat, *at))
        if counted.needs_card:
            self.note(FaultKind.HAND_UNFINISHED, (*at, "cards"))
        return counted

    def void(self, kind: FaultKind, hand: Hand, held: int, at: Path, why: Restriction | None = None) -> Cards:
        """The cards that count."""
        self.note(kind, (*at, "cards", held), why, cards=hand.cards[:held], void=hand.cards[held:])
        return hand.cards[:held]

    def surrender(self, cards: Cards, at: Path) -> bool:
        if why := why_not_surrender(cards, len(self.player.hands), self.round.upcard, self.rules):
            self.note(FaultKind.SURRENDER_NOT_ALLOWED, (*at, "surrendered"), why)
        return not why

    def rescue(self, hand: CountedHand, at: Path) -> bool:
        if (
            why := Restriction.NEEDS_CARD
            if hand.needs_card
            else why_not_rescue(hand.total, len(hand.cards), self.rules)
        ):
            self.note(FaultKind.SURRENDER_NOT_ALLOWED, (*at, "surrendered"), why)
        return not why

    def double(self, hand: Hand, held: Cards, at: Path, most: Decimal, finish: Restriction | None) -> Decimal:
        """The added stake that plays: nothing if the double was not allowed."""
        rules, bet = self.rules, self.bet
        amount = hand.double_amount or bet
        if why := why_not_double(held, len(self.player.hands), rules) or finish:
            self.note(FaultKind.DOUBLE_NOT_ALLOWED, (*at, "doubled"), why, cards=held, amount=amount)
            return ZERO
        if amount == bet:
            return most
        if self.player.bet is None:
            return amount
        at = (*at, "double_amount")
        if is_free_double(held, rules):
            self.note(FaultKind.FREE_DOUBLE_SIZED, at, rule="free_doubles", amount=amount, bet=bet)
            return most
        if amount > bet:
            self.note(FaultKind.DOUBLE_TOO_LARGE, at, amount=amount, bet=bet, back=amount - bet)
        elif not rules.double_for_less:
            self.note(FaultKind.DOUBLE_TOO_SMALL, at, rule="double_for_less", amount=amount, bet=bet)
        return min(amount, most)
