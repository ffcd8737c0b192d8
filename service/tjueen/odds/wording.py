"""The words of the odds. First the notes that go with advice and analyses, and then the messages of a review.

A review's messages judge the choice and never the luck.
"""

from tjueen.engine.table.moves import Action
from tjueen.odds.decisions import Habit
from tjueen.odds.questions import Caveat
from tjueen.wording.language import Plural, Translator, sentences, text

DISCLAIMER = text("best play lowers the expected loss, and promises no win")
ONLY_UPCARD = text("the advice goes by the dealer's first card. The second, and any after it, are not looked at")
CAVEATS = {
    Caveat.SPLIT_STRATEGY: text(
        "each split hand is played by its own cards alone. A player who watches the other hands gains a little more"
    ),
    Caveat.SHARED_LOSS: text(
        "a dealer blackjack takes the bet from only one of the split hands. That part of the value is estimated"
    ),
    Caveat.SHOE_MAY_RUN_OUT: text("the shoe could run out before the round ends. That is counted as a dealer bust"),
    Caveat.DEALER_CHOOSES: text(
        "the dealer may choose when to stop. The odds assume that the dealer stands on the table's usual total"
    ),
    Caveat.SUITS_IGNORED: text(
        "a bonus in one suit is counted by its average chance. A player who watches the suits gains a little more"
    ),
    Caveat.BANKROLL_IGNORED: text("the odds assume full stakes on doubles and splits. The bankroll may not cover them"),
    Caveat.EVEN_MONEY_DECLINED: text(
        "even money is worth taking at this table. The house edge is for a player who declines it"
    ),
}

CHOICES = {
    Action.HIT: text("hitting {hand} against {upcard}"),
    Action.STAND: text("standing on {hand} against {upcard}"),
    Action.DOUBLE: text("doubling {hand} against {upcard}"),
    Action.SPLIT: text("splitting {hand} against {upcard}"),
    Action.SURRENDER: text("surrendering {hand} against {upcard}"),
    Action.INSURANCE: text("taking insurance"),
    Action.EVEN_MONEY: text("taking even money"),
    Action.DECLINE: text("saying no to the offer"),
}
BEST = {
    Action.HIT: text("hitting is best"),
    Action.STAND: text("standing is best"),
    Action.DOUBLE: text("doubling is best"),
    Action.SPLIT: text("splitting is best"),
    Action.SURRENDER: text("surrendering is best"),
    Action.INSURANCE: text("full insurance is best"),
    Action.EVEN_MONEY: text("even money is best"),
    Action.DECLINE: text("saying no is best"),
}
HANDS = {
    "soft": text("soft {total}"),
    "doubled": text("a doubled {total}"),
    "pair": text("a pair of {total}s"),
}


def decision_message(say: Translator, habit: Habit, cost: float, *, is_mistake: bool) -> str:
    """Return what one decision cost, and what was best. `habit` says what was done with which hand."""
    choice = _choice(say, habit)
    if not cost:
        return sentences([say("{choice} is best", choice=choice)])
    costs = say("{choice} costs {cost} for every 100 bet", choice=choice, cost=_per_100(say, cost))
    best = _best(say, habit)
    if is_mistake:
        return sentences([costs, best])
    return sentences([costs, say("it follows the chart, but with these very cards {best}", best=best)])


def state_cost(say: Translator, cost: float) -> str:
    """Return the clause that says what the play costs. `cost` is in bets, for one box."""
    return say("the play costs {cost} for every 100 bet", cost=_per_100(say, cost))


def count_mistakes(say: Translator, decisions: int, mistakes: int) -> str:
    """Return a clause such as "2 mistakes in 5 decisions"."""
    made = say(Plural("{number} decision", "{number} decisions"), count=decisions, number=say.format_count(decisions))
    template = Plural("{number} mistake in {decisions}", "{number} mistakes in {decisions}")
    return say(template, count=mistakes, number=say.format_count(mistakes), decisions=made)


def habit_message(say: Translator, habit: Habit, cost: float) -> str:
    """Return what a habit cost in all, over a log."""
    costs = say(
        "{choice} cost {cost} bets in all",
        choice=_choice(say, habit),
        cost=say.format_float(cost, ".2f" if cost >= 0.01 else ".4f"),
    )
    return sentences([costs, _best(say, habit)])


def _choice(say: Translator, habit: Habit) -> str:
    """Return a choice in words, such as "standing on 16 against a 7"."""
    template = CHOICES[habit.action]
    if habit.action is Action.SURRENDER and habit.hand == "doubled":
        template = text("rescuing {hand} against {upcard}")
    elif habit.action is Action.DECLINE and habit.best is Action.SURRENDER:
        template = text("not surrendering {hand} against {upcard}")
    return say(template, hand=_hand(say, habit), upcard=_upcard(say, habit.upcard))


def _hand(say: Translator, habit: Habit) -> str:
    if habit.total == "A":  # for a pair, `total` is its card
        return say("a pair of aces")
    if habit.hand in HANDS:
        return say(HANDS[habit.hand], total=habit.total)
    return habit.total


def _upcard(say: Translator, name: str) -> str:
    if name == "A":
        return say("an ace")
    if name == "8":
        return say("an 8")
    return say("a {upcard}", upcard=name)


def _best(say: Translator, habit: Habit) -> str:
    if habit.hand == "doubled" and habit.best is Action.SURRENDER:
        return say("a rescue is best")
    return say(BEST[habit.best])


def _per_100(say: Translator, cost: float) -> str:
    """Return a cost in bets as the amount for every 100 bet."""
    if 0 < cost < 0.0005:  # it would be rounded to 0.0
        return say("less than {amount}", amount=say.format_float(0.1, "g"))
    return say.format_float(100 * cost, ".1f")
