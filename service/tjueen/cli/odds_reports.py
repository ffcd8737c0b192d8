"""Formats the answers of `advise`, `review` and `analyze` as lines for a terminal."""

from collections.abc import Iterator

from tjueen.answers.odds import Advice, Analysis, Cells
from tjueen.answers.review import Review
from tjueen.engine.table.cards import CARDS
from tjueen.engine.table.moves import Action
from tjueen.wording.language import Translator, capitalised, sentence, sentences, text
from tjueen.wording.moves import ACTIONS
from tjueen.wording.people import name_or_seat
from tjueen.wording.review import count_mistakes, state_cost
from tjueen.wording.side_bets import TITLES

LETTERS = {"hit": text("H"), "stand": text("S"), "double": text("D"), "split": text("P"), "surrender": text("R")}
DISCLAIMER = text("best play lowers the expected loss, and promises no win")


def _action_name(say: Translator, action: str) -> str:
    return say(ACTIONS[Action(action)])


def advice_report(say: Translator, answer: Advice) -> Iterator[str]:
    if answer.best is None or answer.player is None or answer.hand is None:
        yield sentence(say("no hand has a play to choose"))
    elif answer.player == answer.hand == 0:
        yield sentence(say("the best play for the first hand is to {action}", action=_action_name(say, answer.best)))
    else:
        template = text("the best play for player {player}, hand {hand}, is to {action}")
        yield sentence(
            say(template, player=answer.player + 1, hand=answer.hand + 1, action=_action_name(say, answer.best))
        )
    values = [(_action_name(say, entry.action), entry.ev) for entry in answer.actions]
    if values:
        yield capitalised(say("the average result per 100 bet:"))
    for name, ev in values:
        yield f"  {name:<10}{say.format_float(100 * ev, '+8.2f')}"
    if answer.insurance_ev is not None:
        template = text("insurance averages {result} per 100 insured")
        yield sentence(say(template, result=say.format_float(100 * answer.insurance_ev, "+.2f")))
    if answer.even_money_gain is not None:
        gain = say.format_float(abs(100 * answer.even_money_gain), ".2f")
        if answer.even_money_gain > 0:
            yield sentence(say("take even money: it averages {gain} more per 100 bet", gain=gain))
        else:
            yield sentence(say("decline even money: it averages {gain} less per 100 bet", gain=gain))
    if answer.message:
        yield answer.message
    yield from (note.message for note in answer.approximations)
    yield sentence(say(DISCLAIMER))


def review_report(say: Translator, answer: Review) -> Iterator[str]:
    for seat, player in enumerate(answer.players):
        name = capitalised(name_or_seat(say, player.name, seat, len(answer.players)))
        cost = [state_cost(say, player.cost)] if player.decisions else []
        yield f"{name}: {sentences([count_mistakes(say, player.decisions, player.mistakes), *cost])}"
        for decision in answer.decisions:
            if decision.player == seat:
                yield f"  {' '.join(say.spell(CARDS[card]) for card in decision.cards)}: {decision.message}"
    yield from (assumed.message for assumed in answer.assumptions)
    yield from (note.message for note in answer.approximations)


def analysis_report(say: Translator, answer: Analysis) -> Iterator[str]:
    edge = say.format_float(abs(answer.house_edge_percent), ".3f")
    if answer.house_edge_percent >= 0:
        yield sentence(say("with best play, the house edge is {edge}% of the bet", edge=edge))
    else:
        yield sentence(say("with best play, the player has an edge of {edge}% of the bet", edge=edge))
    chart = answer.chart
    for title, rows in ((say("hard"), chart.hard), (say("soft"), chart.soft), (say("pair"), chart.pairs)):
        yield from _chart_lines(say, title, rows, list(answer.dealer))
    yield from _chart_exceptions(say, answer)
    yield ""
    if answer.chart.rescue:
        yield from (
            "",
            capitalised(say("after a double, where {letter} is a rescue:", letter=say(LETTERS["surrender"]))),
        )
        yield from _chart_lines(say, say("total"), answer.chart.rescue, list(answer.dealer))
        yield ""
    yield ", ".join(f"{say(letter)} {_action_name(say, action)}" for action, letter in LETTERS.items()) + "."
    yield sentence(say("each column is an upcard. Take the first play that the hand is allowed"))
    if answer.side_bets:
        yield from ("", capitalised(say("the house edge on side bets, in percent:")))
        yield from (
            f"  {TITLES[entry.name]:<14}{say.format_float(entry.house_edge_percent, '7.2f')}"
            for entry in answer.side_bets
        )
        yield ""
    yield from (note.message for note in answer.approximations)
    yield sentence(say(DISCLAIMER))


def _chart_exceptions(say: Translator, answer: Analysis) -> Iterator[str]:
    """Yield the rows that differ from the main chart, for hands of more cards and for hands with a free stake."""
    chart, rules = answer.chart, answer.rules
    cases = [
        (say("with {count} cards", count=cards), totals, cards == "2", cards == "2" or rules.double_after_hit)
        for cards, totals in (chart.by_cards or {}).items()
    ]
    if chart.free_hands:
        cases.append((say("on a hand that the house staked"), chart.free_hands, False, rules.double_after_split))
    for case, totals, may_surrender, may_double in cases:
        barred = ["surrender"] * (not may_surrender) + ["double"] * (not may_double)
        hard, soft = _differing_rows(totals.hard, chart.hard, barred), _differing_rows(totals.soft, chart.soft, barred)
        if hard or soft:
            yield from ("", capitalised(say("{hands}, these rows differ:", hands=case)))
        yield from _chart_lines(say, say("hard"), hard, list(answer.dealer))
        yield from _chart_lines(say, say("soft"), soft, list(answer.dealer))


def _differing_rows(rows: Cells, usual: Cells, barred: list[str]) -> Cells:
    """Return the rows that advise other plays than the `usual` ones, once those that are `barred` are left out."""

    def allowed(cells: dict[str, list[str]]) -> dict[str, list[str]]:
        return {upcard: [play for play in cell if play not in barred] for upcard, cell in cells.items()}

    return {row: cells for row, cells in rows.items() if allowed(cells) != allowed(usual.get(row, {}))}


def _chart_lines(say: Translator, title: str, rows: Cells, upcards: list[str]) -> Iterator[str]:
    """Yield one section of a strategy chart. A cell such as "Ds" means double if allowed, or else stand."""
    if rows:
        yield from ("", f"{capitalised(title):<6}" + "".join(f"{upcard:<5}" for upcard in upcards))
    for row, cells in rows.items():
        letters = ("".join(say(LETTERS[action]) for action in cells.get(upcard, [])).capitalize() for upcard in upcards)
        yield f"{row:<6}" + "".join(f"{cell or '-':<5}" for cell in letters)
