"""The strategy chart says what the API does, on the screen and on one sheet of paper."""

import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

import tjueen
from tests.support import games

PRESETS = {preset.name: preset.title for preset in tjueen.presets().presets}
READ_TABLES = """tables => Object.fromEntries(tables.map((table) => [
    table.caption.textContent,
    [...table.tBodies[0].rows].map((row) => [...row.cells].map((cell) => cell.title || cell.textContent)),
]))"""


def test_the_chart_reads_without_colour_and_names_its_rules(table):
    table.go("Chart")
    soft_18_against_6 = table.page.locator(".chart.soft tbody tr").nth(6).locator("td").nth(4)
    expect(soft_18_against_6.locator("[aria-hidden]")).to_have_text("Ds")
    expect(soft_18_against_6).to_have_accessible_name("Double, otherwise Stand")
    expect(table.page.locator(".chart")).to_have_count(3)
    expect(table.page.locator(".strategy")).to_contain_text("A soft hand counts an ace as 11")
    table.page.emulate_media(media="print")
    expect(table.page.get_by_text(re.compile("6 packs.*stands on soft 17.*3:2"))).to_be_visible()


def test_the_chart_has_rows_by_number_of_cards_where_five_cards_win(table):
    table.choose("charlie_cards", "5")
    table.go("Chart")
    four_cards = table.page.get_by_role("table", name="Exceptions with 4 cards")
    # A fifth card cannot bust a soft hand, and wins.
    expect(four_cards.locator("tr", has_text=re.compile("Soft.*20")).locator("td [aria-hidden]")).to_have_text(
        ["H"] * 10
    )
    expect(four_cards.get_by_role("rowheader", name="20", exact=True)).to_have_count(0)


def show_chart(table, rules):
    table.put({"tjueen.rules": json.dumps({"format": "tjueen-rules", "version": 3, "rules": rules})})
    table.go("Chart")
    expect(table.page.locator(".chart.hard")).to_be_visible()


def drawn_tables(table):
    """Each table by its caption, as the plays in each cell by row. A row for several totals is listed under each."""
    tables = {}
    for caption, rows in table.page.eval_on_selector_all(".chart", READ_TABLES).items():
        for label, *cells in rows:
            soft, first, last = re.fullmatch(r"(Soft )?(\w+)(?:–(\d+)|·\w+)?", label).groups("")
            plays = [cell.lower().replace("rescue", "surrender").split(", otherwise ") for cell in cells]
            for total in range(int(first), int(last) + 1) if last else [first]:
                tables.setdefault(caption, {})[f"{soft}{total}"] = plays
    return tables


def cells(rows):
    return {total: list(by_upcard.values()) for total, by_upcard in rows.items()}


def random_table(seed):
    rules = games.random_rules(Random(seed), max_hands=2)
    return {name: value for name, value in rules.items() if name not in ("chip", "min_bet", "max_bet", "pay_tables")}


@pytest.mark.parametrize("rules", [*({"preset": name} for name in PRESETS), *map(random_table, range(6))])
def test_a_reader_of_the_chart_makes_the_apis_play_in_every_cell(table, rules):
    analysis = tjueen.analyze({"rules": rules})
    chart, in_force = analysis.chart, analysis.rules
    show_chart(table, rules)
    drawn = drawn_tables(table)
    main = {"": drawn["Hard hands"], "Soft ": drawn["Soft hands"]}
    assert [*main.values(), drawn["Pairs"]] == [cells(chart.hard), cells(chart.soft), cells(chart.pairs)]
    assert drawn.get("Rescue after a double") == (chart.rescue and cells(chart.rescue))

    special = [
        (f"Exceptions with {count} cards", totals, count == "2", count == "2" or in_force.double_after_hit)
        for count, totals in (chart.by_cards or {}).items()
    ]
    special += [("Exceptions on a free hand", chart.free_hands, False, in_force.double_after_split)] * bool(
        chart.free_hands
    )
    for caption, totals, may_surrender, may_double in special:
        is_allowed = {"surrender": may_surrender, "double": may_double}
        for soft, rows in (("", totals.hard), ("Soft ", totals.soft)):
            for total, expected in cells(rows).items():
                shown = drawn.get(caption, {}).get(f"{soft}{total}") or main[soft][total]
                read, due = (
                    [next(one for one in cell if is_allowed.get(one, True)) for cell in row]
                    for row in (shown, expected)
                )
                assert read == due, (caption, soft, total)


def test_spanish_21_hits_a_six_card_soft_17_against_a_6(table):
    show_chart(table, {"preset": "spanish_21"})
    assert drawn_tables(table)["Exceptions with 6 cards"]["Soft 17"][4] == ["hit"]


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_prints_on_one_page_with_its_name_and_rules_at_the_top(table, preset):
    show_chart(table, {"preset": preset})
    expect(table.page.locator(".strategy > :first-child")).to_have_text(f"Strategy chart: {PRESETS[preset]}")
    expect(table.page.locator(".strategy > :nth-child(2)")).to_contain_text("Blackjack pays")
    for language in ("en", "nb"):
        table.page.goto(f"{table.page.url.split('#')[0].split('?')[0]}?lang={language}#view=chart")
        expect(table.page.locator(".chart.hard")).to_be_visible()
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", table.page.pdf(format=paper))) == 1, (language, paper)
