"""`tjueen analyze`: prints a table's house edge and strategy chart."""

import argparse
from collections.abc import Iterator

from tjueen.cli import one_request
from tjueen.cli.reports import action_name
from tjueen.odds.answer import Analysis, Cells
from tjueen.odds.endpoint import analyze
from tjueen.odds.wording import DISCLAIMER
from tjueen.wording.language import Translator, capitalised, sentence, text
from tjueen.wording.side_bets import TITLES

LETTERS = {"hit": text("H"), "stand": text("S"), "double": text("D"), "split": text("P"), "surrender": text("R")}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    one_request.add_arguments(parser, "tjueen analyze --preset vegas_6_to_5", "stdin, or none with --preset or --rules")


def run(args: argparse.Namespace) -> int:
    has_only_flags = args.file is None and (args.preset or args.rules)
    return one_request.answer(args, analyze, analysis_report, {} if has_only_flags else None)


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
    yield ", ".join(f"{say(letter)} {action_name(say, action)}" for action, letter in LETTERS.items()) + "."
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
