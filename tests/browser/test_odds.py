"""Best play."""

import re

from playwright.sync_api import expect

from tests.support.browser import phone


def test_best_play_opens_in_view_in_words_and_bars(visit):
    table = visit(**phone(390, 720))
    table.keys("6 6 5")
    table.tap("Best play?")
    expect(table.sheet.locator(".call")).to_have_text("Double.")
    bars = table.sheet.locator(".bars")
    expect(bars.locator("li")).to_have_text([re.compile(p) for p in ("Doublewins 6", "Hitwins 3", "Standloses 1")])
    expect(bars).to_be_in_viewport(ratio=1)
    widths = [bar.bounding_box()["width"] for bar in table.page.locator(".bar").all()]
    assert widths[0] > widths[1] > widths[2] > 0
    expect(table.sheet).not_to_contain_text("It is close")


def test_best_play_is_for_any_hand_that_can_act_and_says_when_it_is_close(table):
    table.seat("Ola", Kari=10, Per=10)
    table.keys("6 10 K 5 6")
    table.keys("", to="1-0")
    table.tap("Best play?")
    expect(table.sheet).to_contain_text("Per: 10 6 against K")
    expect(table.sheet).to_contain_text("Hit.It is close.")


def test_best_play_covers_insurance_and_even_money(table):
    table.choose("decks", "6")
    table.seat("Ola", Kari=10, Per=10)
    table.keys("10 A A 9 K")
    for offer, advice in (("Insurance, Kari?", "Say no to insurance."), ("Even money, Per?", "Say no to even money.")):
        expect(table.hint).to_have_text(offer)
        table.tap("Best play?")
        expect(table.sheet).to_contain_text(advice)
        if "Even" in offer:  # 94 of the 307 unseen cards are tens, and the other 213 win 150
            expect(table.sheet).to_contain_text("Even money wins 100. Saying no wins 104.1 on average.")
        table.tap("Done", "No thanks")


def test_advice_that_failed_leaves_no_warning_behind(table):
    table.page.route("**/advise", lambda route: route.abort())
    table.keys("6 6 5")
    table.tap("Best play?")
    expect(table.sheet).to_contain_text("cannot be reached")
    table.tap("Done")
    expect(table.notice).to_have_count(0)
