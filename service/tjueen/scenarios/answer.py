"""The answer to /cases: stacked rounds with their right answers, for a game's own tests."""

from decimal import Decimal
from typing import Annotated

from tjueen.answers.shape import ActionName, Answer, EchoedRules, HeldCards, Net, Soft, Total, doc, spell_cards
from tjueen.engine.table.money import tidy
from tjueen.engine.table.rules import Rules
from tjueen.scenarios.stacking import PlayedScenario, Step
from tjueen.scenarios.topics import Topic
from tjueen.scenarios.wording import about
from tjueen.wording.language import Translator


class CaseStep(Answer):
    """One decision, and the hand as it is then."""

    actions: Annotated[list[ActionName], doc("All that are legal, as /play lists them.")]
    action: Annotated[ActionName, doc("The one to take. Insurance and doubles are for the most allowed.")]
    cards: HeldCards
    total: Total
    soft: Soft


class CaseDealer(Answer):
    """The least that the dealer has to draw. A game may draw on where no hand depends on it."""

    cards: HeldCards
    total: Total


class CaseHand(Answer):
    """A hand when the round is over."""

    cards: HeldCards
    total: Total
    net: Net


class Case(Answer):
    """A round to deal from a stacked shoe, and how it should go."""

    id: Annotated[str, doc("A name that lasts from release to release.")]
    topic: Annotated[str, doc("Its group.", Topic)]
    about: Annotated[str, doc("What should happen, in the language of `Accept-Language`. Its wording may change.")]
    bet: Annotated[Decimal, doc("The one player's bet.")]
    shoe: Annotated[list[str], doc("The cards, top first, with spares at the end.")]
    steps: Annotated[list[CaseStep], doc("Each decision, in order.")]
    dealer: Annotated[CaseDealer, doc("The dealer's final hand.")]
    hands: Annotated[list[CaseHand], doc("The player's final hands, in the order played.")]
    net: Annotated[Decimal, doc("The player's gain or loss, insurance included.")]


class Cases(Answer):
    """The test cases for one table."""

    cases: Annotated[list[Case], doc("The simplest come first. The same request always gives the same cases.")]
    rules: EchoedRules


def _build_step(step: Step) -> CaseStep:
    hand = step.hand
    actions = [str(action) for action in step.actions]
    return CaseStep(actions, str(step.action), spell_cards(hand.cards), hand.total, hand.soft)


def _build_case(say: Translator, played: PlayedScenario) -> Case:
    [paid] = played.settled.boxes
    dealer = played.settled.examined.dealer
    hands = zip(paid.box.hands, paid.payouts, strict=True)
    return Case(
        id=played.scenario.id,
        topic=str(played.scenario.topic),
        about=about(say, played),
        bet=tidy(paid.box.bet),
        shoe=spell_cards(played.shoe),
        steps=[_build_step(step) for step in played.steps],
        dealer=CaseDealer(spell_cards(dealer.cards), dealer.total),
        hands=[CaseHand(spell_cards(hand.cards), hand.total, tidy(payout.net)) for hand, payout in hands],
        net=tidy(paid.net),
    )


def build_cases(say: Translator, rules: Rules, played: list[PlayedScenario]) -> Cases:
    return Cases(rules=rules, cases=[_build_case(say, one) for one in played])
