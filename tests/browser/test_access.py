"""Small screens, large text, keyboards and screen readers."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import phone
from tests.support.service import ROOT

AXE = ROOT / "tools/page/node_modules/axe-core/axe.min.js"
DESKTOP = {"viewport": {"width": 1280, "height": 800}, "is_mobile": False, "has_touch": False}
AWKWARD = "<img src=x onerror=alert(1)>{who}" + "W" * 31


def screens(table):
    """Go to each kind of screen in turn, and yield its name there."""
    page = table.page
    table.seat("محمد", **{AWKWARD: "999999999.99", "Per": "1250,50"})
    table.keys("2 8 A 2 8")
    page.wait_for_selector(".hint button")
    yield "an offer"
    for opener, ready in ((".advise", ".bars"), (".card", ".danger"), (".total", ".keys"), ("#seat-0 .more", "input")):
        table.touch(f"{opener} >> nth=0")
        page.wait_for_selector(f"dialog {ready}")
        yield opener
        page.keyboard.press("Escape")
    table.keys("2 3 3 3 A A A Stand Split 3 Double K 9 Stand 7 8")
    expect(table.nets).to_have_count(2)
    yield "a whole round"
    expect(table.ask()).to_contain_text("محمد")
    expect(page.locator(".results bdi").first).to_have_text(AWKWARD)
    yield "a ruling"
    table.save()
    table.entry_mode("Score only")
    yield "the score"
    for section, ready in (("Evening", ".transfers"), ("Chart", ".chart"), ("Rules", ".edge [aria-busy=false]")):
        table.go(section)
        page.wait_for_selector(ready)
        page.eval_on_selector_all("details", "all => all.forEach((one) => (one.open = true))")
        yield section


def scrolls_sideways(page):
    return page.evaluate("""() => [document.documentElement, document.querySelector("dialog")]
        .some((box) => box.scrollWidth > box.clientWidth) || innerWidth > screen.width""")


@pytest.mark.parametrize(("size", "locale", "scheme"), [((360, 640), "nb", "dark"), ((390, 720), "en", "light")])
def test_every_screen_fits_passes_axe_and_keeps_names_as_text(visit, size, locale, scheme):
    table = visit(**phone(*size), locale=locale, color_scheme=scheme)
    table.page.evaluate(AXE.read_text(encoding="utf-8"))
    for name in screens(table):
        assert not scrolls_sideways(table.page), name
        assert table.page.locator("main img, dialog img").count() == 0
        expect(table.page.locator("[aria-busy=true]")).to_have_count(0)
        # Otherwise axe takes a control that is partly under the dock for too small a target.
        table.page.evaluate("document.querySelector('.dock').style.position = 'static'")
        found = table.page.evaluate("axe.run({preload: false})")["violations"]
        table.page.evaluate("document.querySelector('.dock').style.position = ''")
        assert {one["id"]: [node["target"] for node in one["nodes"]] for one in found} == {}, name


@pytest.mark.parametrize("locale", ["en", "nb"])
def test_every_screen_fits_in_text_twice_the_size(visit, locale):
    table = visit(locale=locale)
    table.page.context.new_cdp_session(table.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for name in screens(table):
        assert table.page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
        assert not scrolls_sideways(table.page), name


def test_figures_and_names_are_not_cut(table):
    table.seat("Ola", **{"Kari M. Berg": 100, "Bartholomew Featherstonehaugh-Cholmondeley": "1250,50"})
    table.keys("A 10 9 K 9 Stand:Bartholomew 9 2")
    table.ask()
    table.touch(table.button("Lost", 0))
    expect(table.summary).to_contain_text("Kari M. Berg")
    expect(table.summary.locator("strong")).not_to_have_text("Kari M.")
    assert table.page.locator("#bet-1").evaluate("field => field.scrollWidth <= field.clientWidth")
    lines = table.page.eval_on_selector_all(
        ".net", "all => all.map((one) => one.offsetHeight / parseFloat(getComputedStyle(one).fontSize))"
    )
    assert len(lines) == 4
    assert max(lines) < 2


def test_a_round_by_keyboard_alone_never_loses_the_focus(visit):
    table = visit(**DESKTOP)
    page = table.page

    def press(selector):
        for _ in range(90):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return page.keyboard.press("Enter")
        return pytest.fail(f"Tab never reaches {selector}")

    def focus_is_within(selector):
        expect(page.locator(f"{selector} :focus")).to_have_count(1)

    page.wait_for_selector(".dock")
    press("#bet-0")
    page.keyboard.type("10")
    press(".ways button:nth-child(2)")
    page.keyboard.type("t8")
    page.keyboard.press("Backspace")
    page.keyboard.type("9")
    press(".moves button")  # Stand, which then has no hand to be for
    focus_is_within(".keypad")
    page.keyboard.type("t6k")
    expect(table.nets).to_have_text(["+10"])
    focus_is_within(".keypad")
    press(".rule-on")
    expect(page.locator("#ruling")).to_be_focused()
    press(".in-force")
    focus_is_within("#view-rules")
    page.locator("#preset").select_option("home")
    press("dialog .row button")  # This round too
    press("#view-rules .row button")  # Forget, which then has nothing to forget
    focus_is_within("#view-rules")


def test_a_question_and_a_review_fit_and_pass_axe(visit):
    table = visit(**phone(360, 640))
    table.page.evaluate(AXE.read_text(encoding="utf-8"))
    table.seat("Ola", **{AWKWARD: 10, "Per": 10})
    for act, ready in (
        (lambda: table.keys("5 10 9 6 9 K Stand"), ".whose"),
        (lambda: table.tap("Per") or table.keys("8") or table.ask(), ".results"),
        (lambda: table.tap("How was it played?"), ".decisions"),
    ):
        act()
        table.page.wait_for_selector(ready)
        expect(table.page.locator("[aria-busy=true]")).to_have_count(0)
        table.page.evaluate("document.querySelector('.dock').style.position = 'static'")
        assert (scrolls_sideways(table.page), table.page.evaluate("axe.run({preload: false})")["violations"]) == (
            False,
            [],
        )


@pytest.mark.parametrize(("size", "font"), [((740, 360), 16), ((360, 640), 32)], ids=["landscape", "large text"])
def test_what_was_taken_away_and_a_rule_to_adopt_appear_in_view(visit, size, font):
    table = visit(**phone(*size))
    table.page.context.new_cdp_session(table.page).send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    table.seat("Ola", Kari=10, Per=10, Åse=10)
    table.keys("10 10 10 A 8 8 8 Surrender")
    expect(table.button("We play late surrender")).to_be_in_viewport(ratio=0.98)
    table.tap("Play on")
    table.keys("Stand Stand Stand 6 2")
    table.ask()
    expect(table.button("We play that")).to_be_in_viewport(ratio=0.99)
    table.tap("Change the cards", "Ace", "Remove the card")
    expect(table.button("Put it back")).to_be_in_viewport(ratio=1)


def test_the_api_docs_fit_a_phone_and_run_an_example(visit, server):
    page = visit(server.url + "/docs", **phone(390, 720)).page
    page.locator("#operations-referee-settle .opblock-summary-control").click()
    assert page.evaluate("document.documentElement.clientWidth") == 390
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("dealer_bust")
    assert not page.evaluate("document.documentElement.scrollWidth > 390 || innerWidth > 390")


def is_uncovered(control):
    return control.evaluate("""control => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


@pytest.mark.parametrize("font", [16, 32])
def test_nothing_covers_the_tabs_or_the_field_for_a_payment(table, font):
    table.page.context.new_cdp_session(table.page).send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    table.seat("Ola", Kari=10)
    table.keys("A 9 K")
    table.ask()
    table.tap("Won")
    table.page.wait_for_selector("#paid-0")
    expect(table.page.locator("[aria-busy=true]")).to_have_count(0)
    assert is_uncovered(table.page.locator("#paid-0"))
    table.save()
    expect(table.notice).to_contain_text("Round 1 is saved.")
    table.page.evaluate("scrollTo(0, 0)")
    assert all(is_uncovered(tab) for tab in table.page.locator("nav a").all())
