"""`tjueen analyze`: prints a table's house edge and strategy chart."""

import argparse
from collections.abc import Iterator

from tjueen.cli import one_request
from tjueen.cli.reports import action_name
from tjueen.odds.answer import Analysis, Cells, SideBetEdge, TotalsChart
from tjueen.odds.endpoint import analyze
from tjueen.odds.wording import DISCLAIMER
from tjueen.wording.language import Translator, capitalised, sentence, text
from tjueen.wording.side_bets import TITLES

LETTERS = {"hit": text("H"), "stand": text("S"), "double": text("D"), "split": text("P"), "surrender": text("R")}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    one_request.add_arguments(parser, "tjueen analyze --preset vegas_6_to_5", "stdin, or none with --preset or --rules")


def run(args: argparse.Namespace) -> int:
    if args.file is None and (args.preset or args.rules):  # the flags are the whole request, so stdin is not read
        return one_request.answer(args, analyze, analysis_report, {})
    return one_request.answer(args, analyze, analysis_report)


def analysis_report(say: Translator, answer: Analysis) -> Iterator[str]:
    chart = answer.chart
    upcards = list(answer.dealer)
    yield sentence(_edge(say, answer.house_edge_percent))
    yield from _chart_lines(say, say("hard"), chart.hard, upcards)
    yield from _chart_lines(say, say("soft"), chart.soft, upcards)
    yield from _chart_lines(say, say("pair"), chart.pairs, upcards)
    yield from _chart_exceptions(say, answer)
    yield ""
    if chart.rescue:
        yield ""
        yield capitalised(say("after a double, where {letter} is a rescue:", letter=say(LETTERS["surrender"])))
        yield from _chart_lines(say, say("total"), chart.rescue, upcards)
        yield ""
    legend = [f"{say(letter)} {action_name(say, action)}" for action, letter in LETTERS.items()]
    yield ", ".join(legend) + "."
    yield sentence(say("each column is an upcard. Take the first play that the hand is allowed"))
    if answer.side_bets:
        yield from _side_bet_lines(say, answer.side_bets)
    for note in answer.approximations:
        yield note.message
    yield sentence(say(DISCLAIMER))


def _edge(say: Translator, house_edge_percent: float) -> str:
    edge = say.format_float(abs(house_edge_percent), ".3f")
    if house_edge_percent >= 0:
        return say("with best play, the house edge is {edge}% of the bet", edge=edge)
    return say("with best play, the player has an edge of {edge}% of the bet", edge=edge)


def _side_bet_lines(say: Translator, side_bets: list[SideBetEdge]) -> Iterator[str]:
    yield ""
    yield capitalised(say("the house edge on side bets, in percent:"))
    for bet in side_bets:
        edge = say.format_float(bet.house_edge_percent, "7.2f")
        yield f"  {TITLES[bet.name]:<14}{edge}"
    yield ""


def _chart_exceptions(say: Translator, answer: Analysis) -> Iterator[str]:
    """Yield the rows that differ from the main chart, for hands of more cards and for hands with a free stake."""
    by_cards = answer.chart.by_cards or {}
    for cards, totals in by_cards.items():
        if cards == "2":
            barred = []
        elif answer.rules.double_after_hit:
            barred = ["surrender"]
        else:
            barred = ["surrender", "double"]
        hands = say("with {count} cards", count=cards)
        if cards == max(by_cards) and answer.rules.charlie_cards != int(cards) + 1:
            hands = say("with {count} or more cards", count=cards)
        yield from _exception_lines(say, answer, hands, totals, barred)
    if totals_if_free := answer.chart.free_hands:
        barred = ["surrender"] if answer.rules.double_after_split else ["surrender", "double"]
        yield from _exception_lines(say, answer, say("on a hand that the house staked"), totals_if_free, barred)


def _exception_lines(
    say: Translator, answer: Analysis, hands: str, totals: TotalsChart, barred: list[str]
) -> Iterator[str]:
    """Yield the rows in which the chart for some `hands` differs from the main one. They may not play the `barred`."""
    hard = _differing_rows(totals.hard, answer.chart.hard, barred)
    soft = _differing_rows(totals.soft, answer.chart.soft, barred)
    if hard or soft:
        yield ""
        yield capitalised(say("{hands}, these rows differ:", hands=hands))
    upcards = list(answer.dealer)
    yield from _chart_lines(say, say("hard"), hard, upcards)
    yield from _chart_lines(say, say("soft"), soft, upcards)


def _differing_rows(rows: Cells, usual: Cells, barred: list[str]) -> Cells:
    """Return the rows that advise other plays than the `usual` ones, once those that are `barred` are left out."""
    differing = {}
    for row, cells in rows.items():
        if _without(barred, cells) != _without(barred, usual.get(row, {})):
            differing[row] = cells
    return differing


def _without(barred: list[str], plays_by_upcard: dict[str, list[str]]) -> dict[str, list[str]]:
    allowed = {}
    for upcard, plays in plays_by_upcard.items():
        allowed[upcard] = [play for play in plays if play not in barred]
    return allowed


def _chart_lines(say: Translator, title: str, rows: Cells, upcards: list[str]) -> Iterator[str]:
    """Yield one section of a strategy chart, or nothing if it has no rows."""
    if rows:
        yield ""
        yield _align(capitalised(title), upcards)
    for row, cells in rows.items():
        yield _align(row, [_spell_cell(say, cells.get(upcard, [])) for upcard in upcards])


def _spell_cell(say: Translator, plays: list[str]) -> str:
    """Return the plays as letters. "Ds" means double if allowed, or else stand."""
    letters = "".join(say(LETTERS[play]) for play in plays)
    return letters.capitalize() or "-"


def _align(heading: str, columns: list[str]) -> str:
    return f"{heading:<6}" + "".join(f"{column:<5}" for column in columns)
