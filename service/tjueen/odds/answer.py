"""The answers to /advise and /analyze: the best play for a hand, and a table's house edge and chart."""

from collections.abc import Iterable
from typing import Annotated

from tjueen.answers.shape import ActionName, Answer, EchoedRules, Message, doc
from tjueen.engine.table.moves import Action
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.side_bets import SIDE_BETS
from tjueen.odds.questions import (
    Caveat,
    ChartPart,
    HandOdds,
    HandToAdvise,
    PlayValue,
    TableOdds,
    gain_over_others,
    round_value,
)
from tjueen.odds.wording import CAVEATS, ONLY_UPCARD
from tjueen.wording.language import Translator, sentence


class Approximation(Answer):
    """A reason why a value is not exactly that of perfect play."""

    code: Annotated[str, doc("The kind of approximation.", Caveat)]
    message: Message


Approximations = Annotated[list[Approximation], doc("Empty if every value is exact for perfect play.")]


class ActionValue(Answer):
    """What one action is worth."""

    action: Annotated[ActionName, doc("The action.")]
    ev: Annotated[float, doc("The hand's expected net per unit of the original bet, with best play afterwards.")]
    exact: Annotated[bool, doc("False if one of `approximations` affects this value.")]


class Advice(Answer):
    """The best play for a hand."""

    player: Annotated[int | None, doc("The index of the player, or null if no hand can act.")]
    hand: Annotated[int | None, doc("The index of that player's hand, or null if no hand can act.")]
    best: Annotated[ActionName | None, doc("The action worth most, or null if no hand can act.")]
    actions: Annotated[list[ActionValue], doc("Each legal play, best first.")]
    insurance_ev: Annotated[float | None, doc("The expected net per unit insured, while insurance is on offer.")]
    given_no_blackjack: Annotated[bool, doc("Whether the values assume that the dealer peeked and has no blackjack.")]
    approximations: Approximations
    even_money_gain: Annotated[
        float | None, doc("What taking even money gains over declining it, in bets, while it is on offer.")
    ]
    message: Annotated[
        str | None,
        doc("Says in plain words that only the upcard is looked at, if the dealer has more cards. Else null."),
    ]
    rules: EchoedRules


Cells = dict[str, dict[str, list[str]]]
_CELL = "then by upcard `2`-`10` or `A`: the actions in order of preference, ending in `hit` or `stand`."


Hard = Annotated[Cells, doc(f"By hard total `4`-`21`, {_CELL}")]
Soft = Annotated[Cells, doc(f"By soft total `12`-`21`, {_CELL}")]


class TotalsChart(Answer):
    """The chart for some of the hands."""

    hard: Hard
    soft: Soft


class Chart(Answer):
    """The strategy chart. Take the first action of a cell that the hand is allowed."""

    hard: Hard
    soft: Soft
    pairs: Annotated[Cells, doc(f"By the pair's card `2`-`10` or `A`, {_CELL}")]
    by_cards: Annotated[
        dict[str, TotalsChart] | None,
        doc("By the number of cards held, where a Charlie or a bonus makes that matter. The last holds for more too."),
    ]
    free_hands: Annotated[TotalsChart | None, doc("For a split hand that the house staked, with `free_splits`.")]
    rescue: Annotated[
        Cells | None,
        doc(f"With `double_rescue`, which is sent as `surrender`. By the total after a double, {_CELL}"),
    ]


class SideBetEdge(Answer):
    """What a side bet costs."""

    name: Annotated[str, doc("The side bet.", SIDE_BETS)]
    house_edge_percent: Annotated[float, doc("The expected loss per 100 staked. Below zero, it favours the player.")]


class Analysis(Answer):
    """What a table's rules cost, and how to play them."""

    house_edge_percent: Annotated[
        float,
        doc(
            "The expected loss per 100 of original bet, on the next round from the shoe. "
            "The player plays best, and declines even money."
        ),
    ]
    even_money_gain_percent: Annotated[
        float, doc("How many points lower the edge is for a player who takes even money where it is worth more.")
    ]
    chart: Annotated[Chart, doc("The best play for each total against each upcard.")]
    dealer: Annotated[
        dict[str, dict[str, float]],
        doc(
            "For each upcard, the chance that the dealer ends on each total, `blackjack`, `charlie` or `bust`. "
            "These are the chances before any peek."
        ),
    ]
    approximations: Approximations
    side_bets: Annotated[list[SideBetEdge], doc("Each side bet that the table offers.")]
    rules: EchoedRules


def build_approximations(say: Translator, caveats: Iterable[Caveat]) -> list[Approximation]:
    distinct = dict.fromkeys(caveats)
    return [Approximation(code=str(caveat), message=sentence(say(CAVEATS[caveat]))) for caveat in distinct]


def build_advice(say: Translator, rules: Rules, found: HandToAdvise, odds: HandOdds, even_money: HandOdds) -> Advice:
    """Build the answer. `even_money` holds the values of taking and declining even money, if it is on offer."""
    actions = []
    caveats: list[Caveat] = []
    for play in sorted(odds.values, key=_rounded_ev, reverse=True):
        actions.append(ActionValue(action=str(play.action), ev=_rounded_ev(play), exact=not play.caveats))
        caveats += play.caveats
    even_money_gain = None
    if even_money.values:
        even_money_gain = round_value(gain_over_others(even_money.values, Action.EVEN_MONEY))
    return Advice(
        even_money_gain=even_money_gain,
        rules=rules,
        player=found.seat,
        hand=found.hand,
        best=actions[0].action if actions else None,
        actions=actions,
        insurance_ev=None if found.insurance_ev is None else round_value(found.insurance_ev),
        given_no_blackjack=odds.given_no_blackjack,
        approximations=build_approximations(say, caveats),
        message=sentence(say(ONLY_UPCARD)) if found.hole_card_given else None,
    )


def _rounded_ev(play: PlayValue) -> float:
    return round_value(play.ev)


def build_analysis(say: Translator, rules: Rules, odds: TableOdds) -> Analysis:
    dealer = {}
    for upcard, chances in odds.dealer.items():
        dealer[upcard] = {result: round_value(chance) for result, chance in chances.items()}
    side_bets = [SideBetEdge(name=name, house_edge_percent=_house_edge(ev)) for name, ev in odds.side_bets.items()]
    return Analysis(
        rules=rules,
        house_edge_percent=_house_edge(odds.ev),
        even_money_gain_percent=round_value(100 * odds.even_money_gain),
        chart=_build_chart(odds),
        side_bets=side_bets,
        dealer=dealer,
        approximations=build_approximations(say, odds.caveats),
    )


def _house_edge(ev: float) -> float:
    """Return the house edge in percent, given the player's expected net per unit staked."""
    return round_value(-100 * ev)


def _build_chart(odds: TableOdds) -> Chart:
    charted = {part.whose for part in odds.charts}
    sizes = sorted(whose for whose in charted if whose.isdigit())  # the numbers of cards with a chart of their own
    return Chart(
        hard=_copy_cells(odds, "any", "hard"),
        soft=_copy_cells(odds, "any", "soft"),
        pairs=_copy_cells(odds, "any", "pairs"),
        by_cards={size: _build_totals_chart(odds, size) for size in sizes} or None,
        free_hands=_build_totals_chart(odds, "free") if "free" in charted else None,
        rescue=_copy_cells(odds, "any", "rescue") or None,
    )


def _build_totals_chart(odds: TableOdds, whose: str) -> TotalsChart:
    return TotalsChart(hard=_copy_cells(odds, whose, "hard"), soft=_copy_cells(odds, whose, "soft"))


def _copy_cells(odds: TableOdds, whose: str, part: str) -> Cells:
    """Return one part of the chart, such as "hard", for the hands `whose`: "any", "free" or a number of cards.

    It is a copy, since `odds` is cached and a caller may change what it gets.
    """
    rows = odds.charts.get(ChartPart(whose, part), {})
    cells = {}
    for row, plays_by_upcard in rows.items():
        cells[row] = {upcard: list(map(str, plays)) for upcard, plays in plays_by_upcard.items()}
    return cells
