"""Takes the README's picture of the table page: three phone screens side by side. `make screenshot` runs it."""

import base64
import sys

from tests.support.browser import Table, chromium, phone
from tests.support.server import serving


def screens(table):
    """Play a round, and yield PNGs of the table, the ruling and the chart."""
    page = table.page
    table.seat("Ola", Kari=50, Per=20, Åse=10)
    table.keys("10 6 A 3 6 5 K Stand Double 9")
    page.wait_for_selector("#hand-dealer.in-turn")
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    yield page.screenshot(animations="disabled")
    table.keys("4 Q 8")
    table.ask()
    table.tap("Won")
    page.wait_for_selector(".money_owed .headline[aria-busy=false]")
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    yield page.screenshot(animations="disabled")
    table.go("Chart")
    page.wait_for_selector(".chart")
    yield page.screenshot(animations="disabled")


with serving() as server, chromium() as browser:
    table = Table(browser.new_page(**phone(360, 780), device_scale_factor=2), server.url)
    pictures = (base64.b64encode(png).decode() for png in screens(table))
    images = "".join(
        f'<img src="data:image/png;base64,{png}" width=360 style="border-radius:18px">' for png in pictures
    )
    sheet = browser.new_page(viewport={"width": 1128, "height": 780}, device_scale_factor=1.5)
    sheet.set_content(f'<body style="margin:0;display:flex;gap:24px">{images}</body>')
    sheet.screenshot(path=sys.argv[1], omit_background=True)
