"""The answers to /settle and /settle/batch. Rulings and turns include a settlement too."""

from decimal import Decimal
from typing import Annotated

from msgspec import UNSET, UnsetType

from tjueen.answers.findings import Assumptions, build_assumptions
from tjueen.answers.problem import Problem
from tjueen.answers.shape import (
    Answer,
    Blackjack,
    Bust,
    Drawn,
    EchoedRules,
    HeldCards,
    Message,
    Net,
    PersonName,
    Returned,
    RoundId,
    RuleName,
    Soft,
    Staked,
    Total,
    doc,
    spell_cards,
)
from tjueen.engine.play.counted import CountedHand, ExaminedRound
from tjueen.engine.record.faults import Path
from tjueen.engine.remembered.assumptions import find_assumptions, find_hidden_wins
from tjueen.engine.rulings.settlement import SettledBox, SettledRound
from tjueen.engine.table.money import ZERO, tidy
from tjueen.engine.table.pay_tables import BONUSES
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.main_bet import Reason
from tjueen.engine.wagers.payout import Outcome, Payout
from tjueen.engine.wagers.side_bets import SIDE_BETS
from tjueen.wording.language import Translator, sentence, sentences
from tjueen.wording.payouts import hand_clauses, insurance_result
from tjueen.wording.side_bets import side_bet_result


class SettledHand(Answer):
    """What one hand won or lost, and why."""

    cards: HeldCards
    total: Total
    soft: Soft
    blackjack: Blackjack
    bust: Bust
    outcome: Annotated[Outcome, doc("How the hand came out.")]
    reason: Annotated[str, doc("Why the hand came out so.", Reason)]
    rule: RuleName
    staked: Staked
    net: Net
    returned: Returned
    message: Message
    bonus: Annotated[str | None, doc("The bonus that set the hand's odds, or null.", BONUSES)]
    free: Annotated[Decimal, doc("What the house staked on the hand. It is no part of `staked` or `returned`.")]


class SettledSideBet(Answer):
    """What a side bet won or lost."""

    name: Annotated[str, doc("The side bet.", SIDE_BETS)]
    line: Annotated[str | None, doc("The line of its pay table that won, or null.")]
    pays: Annotated[str | None, doc("That line's odds, or null.")]
    staked: Staked
    net: Net
    returned: Returned
    message: Message


class SettledInsurance(Answer):
    """What an insurance stake won or lost."""

    staked: Staked
    net: Net
    returned: Returned
    message: Message


class SettledPlayer(Answer):
    """A betting box's result. Its figures cover all its wagers."""

    name: PersonName
    staked: Staked
    net: Net
    returned: Returned
    insurance: Annotated[SettledInsurance | None, doc("The insurance, or null without a stake.")]
    hands: Annotated[list[SettledHand], doc("The hands, in the order given.")]
    side_bets: Annotated[list[SettledSideBet], doc("The side bets, in the order of `GET /presets`.")]
    bankroll: Annotated[Decimal | None, doc("The request's `bankroll` plus `net`, or null if none was given.")]


class SettledDealer(Answer):
    """The dealer's final hand and result."""

    name: PersonName
    cards: HeldCards
    total: Total
    soft: Soft
    blackjack: Blackjack
    bust: Bust
    drawn: Drawn
    net: Annotated[Decimal, doc("Minus the sum of the players' nets.")]


TheDealer = Annotated[SettledDealer, doc("The dealer.")]
ThePlayers = Annotated[list[SettledPlayer], doc("The players, in seat order.")]


class Settlement(Answer):
    """Who gets what."""

    dealer: TheDealer
    players: ThePlayers
    assumptions: Assumptions
    rules: EchoedRules


class BatchSettlement(Answer):
    """Who gets what in one round of a batch."""

    dealer: TheDealer
    players: ThePlayers
    assumptions: Assumptions
    rules: Annotated[Rules | UnsetType, doc("The rules in force, only if the round had `rules` of its own.")] = UNSET


class BatchResult(Answer):
    """One round of a batch. Exactly one of `settlement` and `problem` is null."""

    settlement: Annotated[BatchSettlement | None, doc("Who gets what.")]
    problem: Annotated[Problem | None, doc("Why the round could not be settled. Its pointers name the round.")]
    id: RoundId


class Batch(Answer):
    """Many rounds, each settled on its own."""

    results: Annotated[list[BatchResult], doc("One result for each round, in order.")]
    rules: EchoedRules


def build_settlement(say: Translator, settled: SettledRound, within: Path = ()) -> Settlement:
    """Build the answer. `within` is the round's path in the request, and starts each pointer."""
    examined = settled.examined
    assumed = [*find_assumptions(examined), *find_hidden_wins(examined)]
    return Settlement(
        dealer=_dealer(settled),
        players=[_player(say, settled_box, examined) for settled_box in settled.boxes],
        assumptions=build_assumptions(say, assumed, examined.round, within),
        rules=examined.round.rules,
    )


def build_batch_settlement(say: Translator, settled: SettledRound, within: Path, *, own_rules: bool) -> BatchSettlement:
    """Build the answer for one round of a batch. It repeats the rules only if the round had `own_rules`."""
    whole = build_settlement(say, settled, within)
    rules = whole.rules if own_rules else UNSET
    return BatchSettlement(rules=rules, dealer=whole.dealer, players=whole.players, assumptions=whole.assumptions)


def _dealer(settled: SettledRound) -> SettledDealer:
    recorded = settled.examined.round.dealer
    dealer = settled.examined.dealer
    net = ZERO
    for settled_box in settled.boxes:
        net -= settled_box.net
    return SettledDealer(
        name=recorded.name if recorded else None,
        cards=spell_cards(dealer.cards),
        total=dealer.known_total,
        soft=dealer.soft,
        blackjack=dealer.blackjack,
        bust=dealer.bust,
        drawn=spell_cards(dealer.drawn),
        net=tidy(net),
    )


def _player(say: Translator, settled_box: SettledBox, examined: ExaminedRound) -> SettledPlayer:
    box = settled_box.box
    hands = []
    for hand, staked, payout in zip(box.hands, box.staked_on_hands, settled_box.payouts, strict=True):
        hands.append(_hand(say, hand, staked, payout, examined))
    return SettledPlayer(
        name=box.player.name,
        staked=tidy(box.staked),
        net=tidy(settled_box.net),
        returned=tidy(box.staked + settled_box.net),
        insurance=_insurance(say, settled_box),
        hands=hands,
        side_bets=[
            _side_bet(say, name, stake, settled_box.side_bets.get(name)) for name, stake in box.player.side_bets
        ],
        bankroll=None if box.player.bankroll is None else tidy(box.player.bankroll + settled_box.net),
    )


def _hand(say: Translator, hand: CountedHand, staked: Decimal, payout: Payout, examined: ExaminedRound) -> SettledHand:
    clauses = hand_clauses(say, payout, hand, staked, examined.dealer, examined.round.rules)
    return SettledHand(
        cards=spell_cards(hand.cards),
        total=hand.known_total,
        soft=hand.soft,
        blackjack=hand.blackjack,
        bust=hand.bust,
        outcome=payout.outcome,
        reason=str(payout.reason),
        rule=payout.rule,
        staked=tidy(staked),
        net=tidy(payout.net),
        returned=tidy(staked + payout.net),
        message=sentences(clauses),
        bonus=payout.line,
        free=tidy(hand.free),
    )


def _side_bet(say: Translator, name: str, staked: Decimal, payout: Payout | None) -> SettledSideBet:
    """Build one side bet's result. Without a `payout`, the stake is handed back."""
    net = payout.net if payout else ZERO
    return SettledSideBet(
        name=name,
        line=payout.line if payout else None,
        pays=payout.pays if payout else None,
        staked=staked,
        net=tidy(net),
        returned=tidy(staked + net),
        message=sentence(side_bet_result(say, name, payout)),
    )


def _insurance(say: Translator, settled_box: SettledBox) -> SettledInsurance | None:
    staked = settled_box.box.player.insurance
    if not staked:
        return None
    payout = settled_box.insurance  # None if a remedy cancelled the insurance, and the stake goes back
    net = payout.net if payout else ZERO
    message = sentence(insurance_result(say, payout))
    return SettledInsurance(staked=tidy(staked), net=tidy(net), returned=tidy(staked + net), message=message)
