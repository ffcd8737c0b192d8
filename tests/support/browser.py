"""Chromium, and the table page as a person works it."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True, "device_scale_factor": 2}
KEYS = {"A": 0, **{str(pips): pips - 1 for pips in range(2, 11)}, "J": 10, "Q": 11, "K": 12}

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert program, "Install Chromium, or set CHROMIUM to where it is."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield browser
        browser.close()


class Table:
    """Counts its taps."""

    def __init__(self, page):
        self.page = page
        self.taps = 0
        self.summary = page.locator("#ruling[aria-busy=false] .summary")

    def touch(self, control):
        self.taps += 1
        control.click()

    def tap(self, name, nth=0):
        self.touch(self.page.get_by_role("button", name=name, exact=True).nth(nth))

    def cards(self, ranks, to=None):
        if to:
            self.touch(self.page.locator(f"#hand-{to}"))
        for rank in ranks.split():
            self.touch(self.page.locator(".keys .key").nth(KEYS[rank]))

    def type(self, field, text):
        control = self.page.locator(f"#{field}")
        if not control.evaluate("control => control === document.activeElement"):
            self.touch(control)
        control.fill("")
        self.page.keyboard.type(text)

    def enter(self, player, dealer, bet="10"):
        self.cards(player)
        self.type("bet-0", bet)
        self.cards(dealer, to="dealer")

    def ask(self):
        self.touch(self.page.locator(".dock .primary"))
        return self.summary
