"""iPhones are WebKit. This drives WebKitGTK, on a virtual screen."""

import asyncio
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from tests.browser.app import PATIENCE_MS
from wayworn.app import sending
from wayworn.app.shelf import Shelf
from wayworn.app.starters import sample_table
from wayworn.device.memory import MemoryStore

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not (shutil.which("WebKitWebDriver") or os.environ.get("CI")),
    reason="needs WebKitGTK's driver",
)

# A file picker is out of a driver's reach, so the next one is answered from the page.
ANSWER_PICKER = """
const files = new DataTransfer();
files.items.add(new File([arguments[0]], "party.json"));
HTMLInputElement.prototype.click = function () {
    this.files = files.files;
    setTimeout(() => this.dispatchEvent(new Event("change")));
};
"""


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def webkit(display, tmp_path):
    # Under the C locale Flutter dies on the language tag.
    language = {"LANG": "en_US.UTF-8", "LC_ALL": "en_US.UTF-8"}
    folders = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("DATA", "CACHE")}
    environment = os.environ | language | folders | {"DISPLAY": display}
    service = Service(shutil.which("WebKitWebDriver"), env=environment)
    browser = webdriver.WebKitGTK(service=service)
    browser.set_window_size(420, 900)
    yield browser
    browser.quit()


def waiting(browser):
    return WebDriverWait(browser, 3 * PATIENCE_MS / 1000, 0.2, [StaleElementReferenceException])


def see(browser, text):
    screen = "return !document.getElementById('splash') && document.body.innerHTML"
    waiting(browser).until(lambda _: text in (browser.execute_script(screen) or ""), text)


def tap(browser, name):
    see(browser, name)
    # Any sooner would be a double tap.
    time.sleep(1)
    path = f'//*[@role="button"][normalize-space()="{name}" or @aria-label="{name}"]'
    waiting(browser).until(lambda _: browser.find_element(By.XPATH, path).click() or True, name)


async def another_party():
    shelf = await Shelf.open(MemoryStore())
    table = await shelf.create(sample_table("desperation"))
    return table.table.characters[-1].name, (await sending.export_file(table)).content.decode()


def test_webkit_starts_keeps_a_point_and_imports_a_party(webkit, site):
    webkit.get(site.url)
    tap(webkit, "Try the sample party")
    tap(webkit, "Add fatigue to Brom")
    see(webkit, "Brom: fatigue 1")
    webkit.refresh()
    see(webkit, "Brom: fatigue 1")
    # Playwright may be holding this thread's event loop.
    with ThreadPoolExecutor() as pool:
        name, backup = pool.submit(asyncio.run, another_party()).result()
    webkit.execute_script(ANSWER_PICKER, backup)
    for button in ("Sync", "Import file", "Apply"):
        tap(webkit, button)
    see(webkit, f"{name}: fatigue")
    assert not [path for path in site.requests if "skwasm" in path]
