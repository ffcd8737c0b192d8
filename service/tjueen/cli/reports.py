"""The lines that several commands print: a hand, the dealer, and a refusal."""

from collections.abc import Callable, Iterator

from tjueen.answers.evaluation import EvaluatedDealer, EvaluatedHand
from tjueen.answers.problem import Problem
from tjueen.answers.settlement import SettledDealer, SettledHand
from tjueen.engine.table.moves import Action
from tjueen.schemas.cards import SPELLINGS
from tjueen.wording.language import Translator, capitalised, sentence
from tjueen.wording.moves import ACTIONS
from tjueen.wording.people import name_or_dealer


def describe_hand(say: Translator, hand: EvaluatedHand | EvaluatedDealer | SettledHand | SettledDealer) -> str:
    """Return a hand's cards and total, such as "A 6 (soft 17)"."""
    if not hand.total:
        if hand.bust:
            return say("bust")
        return say("not known") if hand.cards else say("no cards")
    if hand.blackjack:
        value = say("blackjack")
    elif hand.bust:
        value = say("{total}, bust", total=hand.total)
    else:
        value = say("soft {total}", total=hand.total) if hand.soft else str(hand.total)
    return f"{' '.join(say.spell(SPELLINGS[card]) for card in hand.cards)} ({value})".lstrip()


def dealer_line(say: Translator, dealer: EvaluatedDealer | SettledDealer) -> str:
    who = say("{name}, dealing", name=name_or_dealer(say, dealer.name)) if dealer.name else say("the dealer")
    return f"{capitalised(who)}: {describe_hand(say, dealer)}"


def problem_report(say: Translator, answer: Problem, name_place: Callable[[str], str] = str) -> Iterator[str]:
    """Yield the lines of a refusal. `name_place` gives what to call the place at a JSON pointer."""
    yield f"{answer.title}:"
    for error in answer.errors:
        place = name_place(error.pointer)
        yield f"  {place}: {error.message}" if place else f"  {error.message}"
    if answer.disputable:
        yield sentence(say("for a ruling on a round that was played this way, run `tjueen dispute`"))


def action_name(say: Translator, action: str) -> str:
    return say(ACTIONS[Action(action)])
