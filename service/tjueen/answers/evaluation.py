"""The answer to /evaluate: each hand's total and legal actions, and what happens next. /play includes it too."""

from decimal import Decimal
from typing import Annotated

from tjueen.answers.shape import (
    ActionName,
    Answer,
    Blackjack,
    Bust,
    Drawn,
    EchoedRules,
    HeldCards,
    Message,
    PersonName,
    RuleName,
    Soft,
    Total,
    doc,
    pointer,
    spell_cards,
)
from tjueen.engine.play.counted import Box
from tjueen.engine.play.position import BoxOptions, DealerAction, HandOptions, Position, Status, Step
from tjueen.engine.table.money import tidy
from tjueen.engine.table.moves import Action, Restriction
from tjueen.engine.table.rules import Rules
from tjueen.wording import moves
from tjueen.wording.language import Translator, sentence


class UnavailableAction(Answer):
    """An action that a hand may not take, and why."""

    action: Annotated[ActionName, doc("The action.")]
    code: Annotated[str, doc("Why not.", [why.code for why in Restriction])]
    rule: RuleName
    message: Message


class EvaluatedHand(Answer):
    """A hand's value, and what it may do."""

    cards: HeldCards
    total: Total
    soft: Soft
    blackjack: Blackjack
    bust: Bust
    status: Annotated[Status, doc("Where the hand stands.")]
    legal_actions: Annotated[list[ActionName], doc("What the hand may do when its turn comes, in this order.")]
    unavailable: Annotated[list[UnavailableAction], doc("The other actions, each with why not.")]
    doubled: Annotated[bool, doc("Whether the hand has doubled.")]
    staked: Annotated[Decimal | None, doc("The player's own stakes on the hand, or null without a `bet`.")]
    costs: Annotated[
        dict[str, Decimal] | None,
        doc("The most that each legal action with a stake can cost. A free one costs 0. Null without a `bet`."),
    ]


class HandValue(Answer):
    """What some cards add up to, as the cards of an unsplit hand."""

    total: Total
    soft: Soft
    blackjack: Blackjack
    bust: Bust


class EvaluatedPlayer(Answer):
    """A betting box in play."""

    name: PersonName
    max_insurance: Annotated[
        Decimal | None,
        doc(
            "The most that the player may insure for: half the bet in whole chips, within the bankroll. "
            "Null if insurance is not on offer, or without a `bet`."
        ),
    ]
    hands: Annotated[list[EvaluatedHand], doc("The hands, in the order given.")]
    bet: Annotated[Decimal | None, doc("The original bet, or null if it was not given.")]
    staked: Annotated[Decimal | None, doc("All the player's own stakes so far, or null without a `bet`.")]
    chips_left: Annotated[Decimal | None, doc("`bankroll` less `staked`, or null without either.")]


class EvaluatedDealer(Answer):
    """The dealer's hand, and what the dealer does next."""

    name: PersonName
    cards: HeldCards
    total: Total
    soft: Soft
    blackjack: Blackjack
    bust: Bust
    action: Annotated[DealerAction, doc("What the dealer does now.")]
    drawn: Drawn


class NextStep(Answer):
    """What happens next, and to whom."""

    step: Annotated[Step, doc("The step.")]
    player: Annotated[int | None, doc("The index of the player, or null when the players are done.")]
    hand: Annotated[int | None, doc("The index of that player's hand, or null when the players are done.")]


class Evaluation(Answer):
    """Where a round stands."""

    next: Annotated[NextStep, doc("What happens next.")]
    actions: Annotated[
        list[ActionName],
        doc("What the hand that `next` points to may do now. During an offer, that is the offers and `decline`."),
    ]
    dealer: Annotated[
        EvaluatedDealer | None, doc("The dealer with every card that was sent, or null if none was given.")
    ]
    players: Annotated[list[EvaluatedPlayer], doc("The players, in seat order.")]
    next_card: Annotated[
        str | None,
        doc(
            "A JSON pointer to the hand or the dealer that takes the next card, if nobody stands or takes an offer. "
            "The hole card counts as drawn in the dealer's turn. Null once no card is due."
        ),
    ]
    rules: EchoedRules


def build_evaluation(say: Translator, position: Position) -> Evaluation:
    round = position.examined.round
    step, seat, hand = position.next
    boxes = zip(position.examined.boxes, position.boxes, strict=True)
    players = [_player(say, box, options, round.rules) for box, options in boxes]
    return Evaluation(
        rules=round.rules,
        next=NextStep(step=step, player=seat, hand=hand),
        actions=[str(action) for action in position.actions],
        dealer=_dealer(position),
        players=players,
        next_card=pointer(position.next_card) if position.next_card else None,
    )


def _dealer(position: Position) -> EvaluatedDealer | None:
    recorded = position.examined.round.dealer
    dealer = position.examined.dealer
    if recorded is None:
        return None
    return EvaluatedDealer(
        name=recorded.name,
        cards=spell_cards(dealer.cards),
        total=dealer.known_total,
        soft=dealer.soft,
        blackjack=dealer.blackjack,
        bust=dealer.bust,
        action=position.dealer_action,
        drawn=spell_cards(dealer.drawn),
    )


def _player(say: Translator, box: Box, options: BoxOptions, rules: Rules) -> EvaluatedPlayer:
    bet = box.player.bet
    left = box.chips_left
    stakes = zip(options.hands, box.staked_on_hands, strict=True)
    return EvaluatedPlayer(
        name=box.player.name,
        max_insurance=options.max_insurance and tidy(options.max_insurance),
        hands=[_hand(say, hand, tidy(staked) if bet else None, rules) for hand, staked in stakes],
        bet=bet,
        staked=tidy(box.staked) if bet else None,
        chips_left=None if left is None else tidy(left),
    )


def _hand(say: Translator, options: HandOptions, staked: Decimal | None, rules: Rules) -> EvaluatedHand:
    hand = options.hand
    costs = {str(action): tidy(cost) for action, cost in options.costs.items()}
    return EvaluatedHand(
        cards=spell_cards(hand.cards),
        total=hand.known_total,
        soft=hand.soft,
        blackjack=hand.blackjack,
        bust=hand.bust,
        status=options.status,
        legal_actions=[str(action) for action in options.legal],
        unavailable=[_unavailable(say, action, why, rules) for action, why in options.moves.items() if why],
        doubled=hand.doubled,
        staked=staked,
        costs=None if staked is None else costs,
    )


def _unavailable(say: Translator, action: Action, why: Restriction, rules: Rules) -> UnavailableAction:
    message = sentence(moves.reason(say, why, rules))
    return UnavailableAction(action=str(action), code=why.code, rule=why.rule, message=message)
