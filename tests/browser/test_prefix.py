"""The page and /docs under a path prefix, with no setting."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Table, phone
from tests.support.server import serving, serving_mounted

# Without a slash after the location, nginx passes `/table` on as it is, and adds none.
NGINX = """
daemon off; master_process off; pid nginx.pid; events {}
http {
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; scgi_temp_path .; uwsgi_temp_path .;
  server { listen 127.0.0.1:$PORT; location /table { proxy_pass %s/; } }
}
"""


@pytest.fixture(scope="module", params=["mounted", "behind nginx"])
def prefixed(request, server):
    if request.param == "mounted":
        running = serving_mounted()
    else:
        script = 'echo "$0" | sed "s/.PORT/$1/" > nginx.conf && exec nginx -p . -c nginx.conf -e stderr'
        running = serving(["sh", "-c", script, NGINX % server.url, "{port}"], prefix="/table")
    with running as service:
        yield service.url


@pytest.fixture
def page(browser):
    with browser.new_context(**phone()) as context:
        yield context.new_page()


@pytest.mark.parametrize("end", ["", "/"])
def test_the_page_rules_shares_and_changes_language(page, prefixed, end):
    table = Table(page, prefixed + end)
    table.enter("A K", "9 8")
    expect(table.ask()).to_contain_text("wins 15")
    link = table.link()
    assert link.startswith(f"{prefixed}/#round=")
    shared = table.another_tab(link.replace("/#", f"{end}#"))
    expect(shared.summary).to_contain_text("wins 15")
    shared.touch("a.language")
    expect(shared.summary).to_contain_text("15 i gevinst")


@pytest.mark.parametrize("path", ["/docs", "/docs/"])
def test_the_docs_call_the_service(page, prefixed, path):
    page.goto(prefixed + path)
    page.get_by_text("Who gets what").click()
    page.get_by_role("button", name="Try it out").click()
    with page.expect_response(f"{prefixed}/settle") as answered:
        page.get_by_role("button", name="Execute").click()
    assert answered.value.json()["players"][0]["net"] == 20
