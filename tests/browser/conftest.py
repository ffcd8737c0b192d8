import pytest

from tests.support.browser import Table, chromium, phone
from tests.support.server import serving


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Return a function that opens the page in a new browser profile.

    The test fails on a script error, a breach of the Content Security Policy, or a request to another host.
    """
    contexts, errors = [], []

    def visit(address="", **options):
        context = browser.new_context(**phone() | options)
        contexts.append(context)
        context.on("weberror", lambda event: errors.append(event.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        context.on("request", lambda request: server.url in request.url or errors.append(request.url))
        return Table(context.new_page(), address or server.url)

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def table(visit):
    return visit()


@pytest.fixture
def evening(table):
    """Kari has won 15 from Ola with a blackjack, and the table is ready for the next round."""
    table.seat("Ola", Kari=10)
    table.keys("A 9 K")
    table.save()
    return table
