import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Open a page, and fail if it fetches, complains or scrolls sideways."""
    context, trouble = browser.new_context(offline=True), []

    def open_page(path, width):
        page, address = context.new_page(), Path(path).resolve().as_uri()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("request", lambda request: request.url.partition("#")[0] == address or trouble.append(request.url))
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append("a script ran"), dialog.dismiss()))
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        return page

    yield open_page
    context.close()
    assert not trouble
