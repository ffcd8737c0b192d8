"""Counts one player's box, finds any irregular play, and applies each remedy. `whole_round` adds the dealer."""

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
from tjueen.engine.table.cards import Cards, count
from tjueen.engine.table.money import ZERO, max_insurance
from tjueen.engine.table.moves import Restriction
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.side_bets import pay_table

PLACEHOLDER_BET = 100  # chips. It stands for a bet that is not known, so that payouts can still be compared.


def examine_box(round: Round, seat: int) -> Box:
    """Return one box after every remedy. Of the rest of the round, only the rules and the upcard matter."""
    box = _BoxExaminer(round, seat).examine()
    if box.player.dead and box.hands:
        return _make_dead(box, round.rules)
    return box


def _make_dead(box: Box, rules: Rules) -> Box:
    """Return a box that was called dead: its cards stay as they lie, no stake counts, and it has no findings."""
    hands = []
    for recorded in box.player.hands:
        hand = count_hand(recorded.cards, box.bet, rules, split=len(box.hands) > 1)
        hands.append(replace(hand, dead=True))
    return replace(box, hands=hands, insurance=ZERO, side_bets=(), findings=[])


def check_count(recorded: RecordedCards, total: int, blackjack: bool, at: Path) -> list[Fault]:
    """Return a finding if the blackjack, total or bust that the record claims is not what the cards make.

    `total` and `blackjack` are those of the cards that count. A claim that includes void cards is accepted too.
    """
    with_void_cards, _ = count(recorded.cards)
    if recorded.blackjack:
        kind = FaultKind.NO_BLACKJACK
        field = "blackjack"
        is_right = blackjack
    elif recorded.total:
        kind = FaultKind.MISCOUNTED
        field = "total"
        is_right = recorded.total in (total, with_void_cards)
    else:
        kind = FaultKind.MISCOUNTED
        field = "bust"
        is_right = with_void_cards > 21
    if is_right:
        return []
    facts = {"claim": recorded.claimed_total, "bust": field == "bust", "cards": recorded.cards}
    return [Fault(kind, (*at, field), facts)]


class _BoxExaminer:
    """Goes through one box in the order of play. Each `check_` method adds what it finds to `findings`."""

    def __init__(self, round: Round, seat: int) -> None:
        self.round = round
        self.rules = round.rules
        self.seat = seat
        self.player = round.players[seat]
        self.bet = self.player.bet or PLACEHOLDER_BET * self.rules.chip  # as it was put down, before any remedy
        self.findings: list[Fault] = []

    def report(
        self, kind: FaultKind, path: Path, why: Restriction | None = None, rule: str | None = None, **facts: Any
    ) -> None:
        """Add a finding at this path within the box."""
        self.findings.append(Fault(kind, ("players", self.seat, *path), facts, why, why.rule if why else rule))

    def examine(self) -> Box:
        """Check the bets, the offers and each hand, and return the box after the remedies."""
        player = self.player
        bet = self.check_limits()
        if player.has_agreed_result:
            return Box(player, [], bet, ZERO, (), [], player.bet or ZERO, self.findings)  # a box with only its bet
        side_bets = self.check_side_bets()
        insurance = self.check_insurance(bet)
        even_money = self.check_even_money()
        self.check_splits()

        hands = []
        staked_on_hands = []
        for index, hand in enumerate(player.hands):
            counted = self.check_hand(hand, ("hands", index), bet, even_money)
            counted.free_bet = index > 0 and self.splits_are_free()
            hands.append(counted)
            staked_on_hands.append(self.own_stake(hand, counted))
        staked = sum(staked_on_hands, player.insurance or ZERO)
        for _, stake in player.side_bets:
            staked += stake
        return Box(player, hands, bet, insurance, side_bets, staked_on_hands, staked, self.findings)

    def own_stake(self, hand: Hand, counted: CountedHand) -> Decimal:
        """Return what the player, and not the house, put down on a hand."""
        stake = ZERO if counted.free_bet else self.bet
        if hand.doubled and not counted.free_double:
            stake += hand.double_amount or self.bet
        return stake

    def check_limits(self) -> Decimal:
        """Check the bet against the table's limits, and return how much of it counts."""
        bet, rules = self.bet, self.rules
        if self.player.bet is None:
            return bet
        if rules.min_bet and bet < rules.min_bet:
            self.report(FaultKind.BET_BELOW_LIMIT, ("bet",), rule="min_bet", amount=bet, limit=rules.min_bet)
        if rules.max_bet and bet > rules.max_bet:
            self.report(FaultKind.BET_ABOVE_LIMIT, ("bet",), rule="max_bet", amount=bet, limit=rules.max_bet)
            return rules.max_bet
        return bet

    def check_side_bets(self) -> Stakes:
        """Check that the table offers each side bet, and return those that it does."""
        offered = []
        for name, stake in self.player.side_bets:
            if pay_table(name, self.rules):
                offered.append((name, stake))
            else:
                self.report(
                    FaultKind.SIDE_BET_NOT_ALLOWED, ("side_bets", name), rule="pay_tables", side_bet=name, amount=stake
                )
        return tuple(offered)

    def check_insurance(self, bet: Decimal) -> Decimal:
        """Check any insurance, and return how much of its stake counts. `bet` is the part of the bet that counts."""
        stake = self.player.insurance
        if not stake:
            return ZERO
        if why := why_not_insurance(self.round.upcard, self.rules):
            self.report(FaultKind.INSURANCE_NOT_ALLOWED, ("insurance",), why, amount=stake)
            return ZERO
        if self.player.bet is None:
            return stake
        most = max_insurance(self.bet, self.rules)
        if stake > most:
            self.report(FaultKind.INSURANCE_TOO_LARGE, ("insurance",), amount=stake, most=most, back=stake - most)
        return min(stake, max_insurance(bet, self.rules))

    def check_even_money(self) -> bool:
        """Return whether the player took even money, and was allowed to."""
        if not self.player.even_money:
            return False
        hands = self.player.hands
        if why := why_not_even_money(hands[0].cards, len(hands), self.round.upcard, self.rules):
            self.report(FaultKind.EVEN_MONEY_NOT_ALLOWED, ("even_money",), why)
        return not why

    def check_splits(self) -> None:
        """Report the first split that was not allowed. Each hand's first card had to pair the first hand's."""
        first, *later = self.player.hands
        for index, hand in enumerate(later, 1):
            pair = first.cards[:1] + hand.cards[:1]
            if len(pair) < 2:
                continue
            if why := why_not_split(pair, hands=index, rules=self.rules):
                self.report(FaultKind.SPLIT_NOT_ALLOWED, ("hands", index, "cards", 0), why, cards=pair)
                return

    def splits_are_free(self) -> bool:
        """Return whether the house staked the hands after the first."""
        cards = self.player.hands[0].cards
        return bool(cards) and is_free_split(cards[0], self.rules)

    def check_hand(self, hand: Hand, at: Path, bet: Decimal, even_money: bool) -> CountedHand:
        """Check one hand's surrender, double, cards and total, and return the hand after the remedies."""
        cards = hand.cards[: hand.cards_at_stand]  # all of them, unless the record says when it stood
        took_even_money = Restriction.TOOK_EVEN_MONEY if even_money else None
        allowed, why_no_more = self.count_allowed_cards(cards, took_even_money)

        at_double = hand.cards_at_double or 2
        double_stake = ZERO
        if hand.doubled:
            double_stake = self.check_double(hand, cards[: min(allowed, at_double)], at, bet, took_even_money)
        # After a double that counts, a surrender is a rescue. That is checked below, once the hand is counted.
        surrendered = hand.surrendered and not double_stake and self.check_surrender(cards, at)

        needed = at_double + 1 if double_stake else 2
        if double_stake and len(cards) > needed:
            cards = self.void_cards(FaultKind.CARD_AFTER_DOUBLE, hand, needed, at)
        elif why_no_more:
            cards = self.void_cards(FaultKind.CARD_AFTER_FINISH, hand, allowed, at, why_no_more)
        elif len(cards) < len(hand.cards):
            cards = self.void_cards(FaultKind.CARD_AFTER_STAND, hand, len(cards), at)

        split = len(self.player.hands) > 1
        needs_card = len(cards) < needed
        counted = count_hand(cards, bet, self.rules, split=split, double_stake=double_stake, needs_card=needs_card)
        counted.even_money = even_money
        counted.surrendered = surrendered
        if hand.surrendered and double_stake:
            counted.surrendered = self.check_rescue(counted, at)
        if hand.has_claim:
            self.findings += check_count(hand, counted.total, counted.blackjack, ("players", self.seat, *at))
        if needs_card:
            self.report(FaultKind.HAND_UNFINISHED, (*at, "cards"))
        return counted

    def count_allowed_cards(self, cards: Cards, finished: Restriction | None) -> tuple[int, Restriction | None]:
        """Return how many of the cards the hand was allowed to take, and why not the next one if it took more.

        `finished` is a reason, besides the cards, that the hand was over after its first two.
        """
        for held in range(2, len(cards)):
            if why := why_not_hit(cards[:held], len(self.player.hands), self.rules) or finished:
                return held, why
        return len(cards), None

    def void_cards(self, kind: FaultKind, hand: Hand, kept: int, at: Path, why: Restriction | None = None) -> Cards:
        """Report the cards after the first `kept` as void, and return those that are kept."""
        self.report(kind, (*at, "cards", kept), why, cards=hand.cards[:kept], void=hand.cards[kept:])
        return hand.cards[:kept]

    def check_surrender(self, cards: Cards, at: Path) -> bool:
        """Check that these cards could be surrendered, and return whether the surrender counts."""
        if why := why_not_surrender(cards, len(self.player.hands), self.round.upcard, self.rules):
            self.report(FaultKind.SURRENDER_NOT_ALLOWED, (*at, "surrendered"), why)
        return not why

    def check_rescue(self, hand: CountedHand, at: Path) -> bool:
        """Check that a doubled hand could be surrendered, and return whether that counts."""
        why = Restriction.NEEDS_CARD if hand.needs_card else why_not_rescue(hand.total, len(hand.cards), self.rules)
        if why:
            self.report(FaultKind.SURRENDER_NOT_ALLOWED, (*at, "surrendered"), why)
        return not why

    def check_double(
        self, hand: Hand, held: Cards, at: Path, max_stake: Decimal, finished: Restriction | None
    ) -> Decimal:
        """Check a double on the cards `held`, and return how much of its stake counts: 0 if it was not allowed.

        `max_stake` is the part of the bet that counts. `finished` is a reason, besides the cards, that it was over.
        """
        rules, bet = self.rules, self.bet
        amount = hand.double_amount or bet
        if why := why_not_double(held, len(self.player.hands), rules) or finished:
            self.report(FaultKind.DOUBLE_NOT_ALLOWED, (*at, "doubled"), why, cards=held, amount=amount)
            return ZERO
        if amount == bet:
            return max_stake
        if self.player.bet is None:  # there is nothing to check the amount against
            return amount
        at = (*at, "double_amount")
        if is_free_double(held, rules):
            self.report(FaultKind.FREE_DOUBLE_SIZED, at, rule="free_doubles", amount=amount, bet=bet)
            return max_stake
        if amount > bet:
            self.report(FaultKind.DOUBLE_TOO_LARGE, at, amount=amount, bet=bet, back=amount - bet)
        elif not rules.double_for_less:
            self.report(FaultKind.DOUBLE_TOO_SMALL, at, rule="double_for_less", amount=amount, bet=bet)
        return min(amount, max_stake)
