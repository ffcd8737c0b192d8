"""WebKit, as on an iPhone at a home game: plain http at a name that is not localhost, and so no secure context."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy

from tests.support.server import wait_until

ADDRESS = "http://table.test/"
CATCH_DOWNLOAD = """HTMLAnchorElement.prototype.click = function () { window.fileName = this.download; };
const offer = URL.createObjectURL;
URL.createObjectURL = (blob) => (blob.text().then((text) => (window.file = text)), offer(blob));"""


@pytest.fixture
def display():
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def webkit(server, display):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    # The service stands in as the proxy, so the name needs no resolving.
    options.proxy = Proxy({"httpProxy": f"127.0.0.1:{server.port}"})
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | {"DISPLAY": display})
    with webdriver.WebKitGTK(options, service) as driver:
        driver.implicitly_wait(20)
        yield driver


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's driver, about its own call
def test_a_ruling_a_link_a_reload_and_an_export(webkit):
    def find(selector):
        return webkit.find_element(By.CSS_SELECTOR, selector)

    def tap(name):
        webkit.find_element(By.XPATH, f"//*[self::button or self::a][not(@class='card')][.='{name}']").click()

    def wait_for(words):
        wait_until(lambda: words in webkit.execute_script("return document.body.innerText"))

    webkit.get(ADDRESS + "?lang=en")
    assert webkit.execute_script("return isSecureContext") is False
    find("#bet-0").send_keys("7,5")
    find("#name-dealer").send_keys("Ola")
    find("#name-0").send_keys("Kari")
    for key in ("A", "9", "K"):
        tap(key)
    wait_for("+11.25")
    webkit.refresh()
    tap("Ruling")
    wait_for("11.25 at 3:2")
    tap("Share a link")
    link = find("#link").get_property("value")
    tap("Next round")
    wait_for("Round 1 is saved.")
    webkit.get(link.replace("#", "?lang=en&again#"))
    wait_for("a separate round")
    wait_for("11.25 at 3:2")
    tap("Evening")
    wait_for("Ola pays Kari")
    webkit.execute_script(CATCH_DOWNLOAD)
    tap("Export")
    evening = json.loads(wait_until(lambda: webkit.execute_script("return window.file")))
    assert evening["rounds"][0]["players"][0]["hands"][0]["cards"] == ["A", "K"]
    assert webkit.execute_script("return fileName").startswith("tjueen-evening-")
