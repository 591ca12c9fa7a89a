"""Chromium, under a plain-HTTP host name: localhost would hide what such pages lack."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

HOST = "lecture.test"
PHONE, LAPTOP, PROJECTOR = (360, 740), (1280, 800), (1280, 720)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def chromium():
    names = (os.environ.get("SHOWHANDS_TEST_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip(
            "Install Chromium (apt-get install chromium), or set SHOWHANDS_TEST_CHROMIUM to its path."
        )
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=path, args=[rules, "--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium):
    """Opens a path in a fresh profile. A console error that is left in `page.errors` fails the test."""
    pages = []

    def open_page(server, path, size=LAPTOP, signed_in=False, **options):
        url = f"http://{HOST}:{server.port}"
        viewport = {"width": size[0], "height": size[1]}
        context = chromium.new_context(base_url=url, viewport=viewport, has_touch=size[0] < 600, **options)
        if signed_in:
            context.add_cookies([{"name": "showhands", "value": server.cookie(), "url": url}])
        page = context.new_page()
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: page.errors.append(line.text) if line.type == "error" else None)
        pages.append(page)
        page.goto(path)
        return page

    yield open_page
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []
