"""The strategy chart says what the API does, on the screen and on one sheet of paper."""

import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

import tjueen
from tests.support import games
from tests.support.browser import Table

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
    rules = table.page.get_by_text(re.compile("6 packs.*stands on soft 17.*3:2")).filter(visible=True)
    expect(rules).to_have_count(0)
    expect(table.button("Print")).to_be_in_viewport()
    expect(table.page.locator(".chart.hard tbody tr").first).to_be_in_viewport()
    table.page.emulate_media(media="print")
    expect(rules).to_have_count(1)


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
                tables.setdefault(caption.replace(" or more", ""), {})[f"{soft}{total}"] = plays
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
    two_cards = (chart.by_cards or {}).get("2", chart)
    assert main == {"": cells(chart.hard | two_cards.hard), "Soft ": cells(chart.soft | two_cards.soft)}
    assert drawn["Pairs"] == cells(chart.pairs)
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


def test_spanish_21_hits_a_soft_17_against_a_6_and_14_against_a_5_with_six_cards_or_more(table):
    show_chart(table, {"preset": "spanish_21"})
    expect(table.page.locator("caption", has_text="6")).to_have_text("Exceptions with 6 or more cards")
    long_hands = drawn_tables(table)["Exceptions with 6 cards"]
    assert (long_hands["Soft 17"][4], long_hands["14"][3]) == (["hit"], ["hit"])


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("rule", [{"charlie_cards": 5}, {"bonuses": {"five_card_21": "3:2"}}])
def test_one_pack_draws_every_column_where_the_number_of_cards_matters(table, preset, rule):
    show_chart(table, {"preset": preset, "decks": 1} | rule)
    drawn = drawn_tables(table)
    assert "Exceptions with 4 cards" in drawn
    assert {len(row) for rows in drawn.values() for row in rows.values()} == {10}


def test_a_screen_that_cannot_be_drawn_says_so_and_the_others_still_work(browser, server):
    with browser.new_page() as page:
        table = Table(page, server.url)
        page.route("**/analyze", lambda route: route.fulfill(json=route.fetch().json() | {"chart": None}))
        table.go("Chart")
        expect(page.get_by_role("alert")).to_contain_text("This screen could not be drawn")
        table.go("Round")
        table.enter("A K", "9")
        expect(table.nets).to_have_text(["+15"])


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_prints_on_one_page_with_its_name_and_rules(table, preset):
    show_chart(table, {"preset": preset})
    expect(table.page.locator(".strategy h2")).to_have_text(f"Strategy chart: {PRESETS[preset]}")
    expect(table.page.locator(".on-paper")).to_contain_text("Blackjack pays")
    for language in ("en", "nb"):
        table.page.goto(f"{table.page.url.split('#')[0].split('?')[0]}?lang={language}#view=chart")
        expect(table.page.locator(".chart.hard")).to_be_visible()
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", table.page.pdf(format=paper))) == 1, (language, paper)
