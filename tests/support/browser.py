"""Starts Chromium, and drives the table page as a person would. The browser tests and the screenshot tool use it."""

import os
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
MOVES = ["Stand", "Double", "Split", "Surrender"]
WITH_SMALL_PRINT = [*MOVES, "Rescue", "Insurance", "Even money", "No thanks", "Undo", "Redo"]
API = re.compile(r"/(evaluate|dispute|tally|advise|analyze|review)$")
SECTIONS = ["Round", "Rules", "Evening", "Chart"]
ENTRY_MODES = ["As dealt", "Hand by hand", "Score only"]
# The page ignores a quick second tap on the same spot. This script makes each click seem a second after the last.
SPACE_OUT_CLICKS = """{
    const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    let pauses = 0;
    addEventListener("click", (event) => {
        if (event.detail < 2) pauses += 1000;
        Object.defineProperty(event, "timeStamp", { value: stamp.call(event) + pauses });
    }, true);
}"""

expect.set_options(timeout=20_000)


def phone(width=360, height=640):
    return {"viewport": {"width": width, "height": height}, "is_mobile": True, "has_touch": True}


@contextmanager
def chromium():
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert program, "Install Chromium, or set CHROMIUM to where it is."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield browser
        browser.close()


class Table:
    """One browser tab on the page. It counts its taps.

    Keys, sections and entry modes are named in English but found by position, so they work in any language.
    """

    def __init__(self, page, address):
        self.page = page
        self.taps = 0
        self.summary = page.locator("#ruling .headline[aria-busy=false] .summary")
        self.verdict = page.locator("#ruling .headline[aria-busy=false] h2")
        self.nets = page.locator(".felt .net[aria-busy=false]")
        self.hint = page.locator(".hint p")
        self.notice = page.locator(".dock .notice")
        self.sheet = page.locator("dialog[open]")
        self.transfers = page.locator("[aria-busy=false] > .transfers li")
        self.rounds = page.locator(".rounds > li")
        page.add_init_script(SPACE_OUT_CLICKS)
        page.goto(address)

    def another_tab(self, address=None):
        return Table(self.page.context.new_page(), address or self.page.url.split("#")[0])

    def touch(self, control):
        self.taps += 1
        (self.page.locator(control) if isinstance(control, str) else control).click()

    def button(self, name, nth=0):
        within = self.sheet if self.sheet.count() else self.page
        # Some keys also have a line of small print.
        label = re.compile(rf"^{name}\b") if name in WITH_SMALL_PRINT else name
        return within.get_by_role("button", name=label, exact=True).nth(nth)

    def tap(self, *names):
        for name in names:
            self.touch(self.button(name))

    def go(self, section):
        link = self.page.locator("nav a").nth(SECTIONS.index(section))
        self.touch(link)
        expect(link).to_have_attribute("aria-current", "page")

    def entry_mode(self, mode):
        self.touch(self.page.locator(".ways button").nth(ENTRY_MODES.index(mode)))

    def keys(self, keys, to=None):
        """Press keys such as "10 6 Stand". With `to`, such as "0-0" or "dealer", aim at that hand first.

        "Stand:Anna" presses Stand, and answers the question of whose it was. "Double:next" is for the next card.
        """
        if to == "0-0" and not self.page.locator(".felt .card").count():
            self.entry_mode("Hand by hand")  # on an empty table, the first hand's + starts the deal
        elif to:
            self.touch(f"#hand-{to} .slot")
        for key in keys.split():
            move, _, whose = key.partition(":")
            if move in MOVES:
                self.touch(f".moves .{move.lower()}")
            else:
                self.touch(self.page.locator(".ranks button").nth(RANKS.index(key)))
            if whose:
                self.touch(self.page.locator(".whose", has_text=whose.replace("_", " ")).first)

    def type(self, field, text):
        control = self.page.locator(f"#{field}")
        if not control.evaluate("control => control === document.activeElement"):
            self.touch(control)
        control.fill(text)
        control.press("Enter")

    def seat(self, dealer, **bets):
        """Name the dealer, and seat each player with a bet."""
        self.type("name-dealer", dealer)
        for seat, (name, bet) in enumerate(bets.items()):
            if seat:
                self.touch(".felt > .row button >> nth=0")
            self.type(f"name-{seat}", name)
            self.type(f"bet-{seat}", str(bet))

    def put(self, storage):
        self.page.evaluate("kept => Object.assign(localStorage, kept)", storage)
        self.page.reload()

    def enter(self, player, dealer, bet="10"):
        """Enter one player's round, hand by hand."""
        self.keys(player, to="0-0")
        self.type("bet-0", bet)
        self.keys(dealer, to="dealer")

    def ask(self):
        """Ask for the ruling, and return its summary."""
        self.touch(".rule-on")
        return self.summary

    def save(self):
        self.touch(".save")

    def choose(self, rule, value):
        """Pick a rule's value from its list, also for any round on the table, and go back to the round."""
        self.go("Rules")
        for closed in self.page.locator(f"details:not([open]):has(#rule-{rule}) > summary").all():
            self.touch(closed)
        self.page.locator("#preset" if rule == "preset" else f"#rule-{rule}").select_option(value)
        if self.sheet.count():
            self.touch(self.sheet.locator(".row button").first)
        self.go("Round")

    def link(self):
        self.touch("#ruling .share")
        return self.page.locator("#link").input_value()

    def cards(self, hand):
        return self.page.locator(f"#hand-{hand} .face")

    def lose_the_service(self):
        self.page.context.route(API, lambda route: route.abort())

    def find_the_service(self):
        self.page.context.unroute(API)

    def pick_file(self, content):
        self.page.locator("#import").set_input_files({"name": "e.json", "mimeType": "text/json", "buffer": content})

    def export(self):
        with self.page.expect_download() as download:
            self.tap("Export")
        return download.value

    def stored(self):
        return self.page.evaluate("({...localStorage})")
