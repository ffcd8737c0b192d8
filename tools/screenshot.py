"""`make screenshot`: the README's picture of the table page, as three phone screens."""

import base64
import sys

from tests.support.browser import PHONE, Table, chromium
from tests.support.server import serving


def screens(table):
    page = table.page
    table.type("name-dealer", "Ola")
    table.type("name-0", "Kari")
    table.type("bet-0", "50")
    for hand, cards in (("0-0", "10:Spades 6:Hearts"), ("dealer", "3:Clubs 2:Diamonds 2:Spades Q:Hearts 8:Clubs")):
        table.cards("", to=hand)
        for rank, suit in (card.split(":") for card in cards.split()):
            table.cards(rank)
            table.tap(suit)
    table.tap("Won")
    table.type("paid_amount-0", "50")
    page.wait_for_selector(".card.void")
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    yield page.screenshot()
    table.ask().wait_for()
    yield page.screenshot(animations="disabled")
    table.tap("Chart")
    page.wait_for_selector(".chart")
    page.evaluate("scrollTo(0, 0)")
    yield page.screenshot(animations="disabled")


with serving() as server, chromium() as browser:
    phone = browser.new_page(**PHONE | {"viewport": {"width": 360, "height": 780}})
    phone.goto(server.url)
    pictures = (base64.b64encode(png).decode() for png in screens(Table(phone)))
    images = "".join(
        f'<img src="data:image/png;base64,{png}" width=360 style="border-radius:18px">' for png in pictures
    )
    sheet = browser.new_page(viewport={"width": 1128, "height": 780}, device_scale_factor=1.5)
    sheet.set_content(f'<body style="margin:0;display:flex;gap:24px">{images}</body>')
    sheet.screenshot(path=sys.argv[1], omit_background=True)
