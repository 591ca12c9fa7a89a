"""The tour in Firefox, and in WebKit, the engine of iPhones. Playwright drives neither as installed."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.conftest import PHONE, PROJECTOR
from tests.browser.screens import CUT_OFF
from tests.running import PATIENCE

WATCH_ERRORS = """window.errors = [];
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(type, (e) => errors.push(`${type} ${e.message ?? e.reason ?? e.blockedURI}`));
"""
FITS = f"""const main = document.querySelector("main");
return parseFloat(main.style.fontSize) >= 20 && ({CUT_OFF})().length === 0;
"""


def program(name, source):
    return shutil.which(name) or pytest.skip(f"Install {name} ({source}).")


def firefox(_):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "apt-get install firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver", "from conda-forge")))


def webkit(stack):
    driver = program("WebKitWebDriver", "apt-get install webkit2gtk-driver")
    command = [program("Xvfb", "apt-get install xvfb"), "-displayfd", "1", "-screen", "0", "1920x1080x24"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(driver, env=env))


@pytest.fixture(params=[firefox, webkit])
def window(request):
    def open_window(size):
        page = stack.enter_context(request.param(stack))
        page.set_window_size(*size)
        inner = page.execute_script("return [innerWidth, innerHeight]")
        page.set_window_size(*(2 * wanted - got for wanted, got in zip(size, inner, strict=True)))
        return page

    with ExitStack() as stack:
        yield open_window


def until(page, probe):
    return WebDriverWait(page, PATIENCE, 0.05, [WebDriverException]).until(lambda _: probe())


def shown(page, selector, text=""):
    def first():
        found = page.find_elements(By.CSS_SELECTOR, selector)
        worded = (one for one in found if text in one.get_property("textContent"))
        return next((one for one in worded if one.is_displayed()), None)

    return until(page, first)


def answer(phone, kind):
    if kind in ("point", "sketch"):
        area = shown(phone, ".asking .plane-area")
        until(
            phone, lambda: area.value_of_css_property("position") == "relative" and area.size["height"] > 100
        )
        reach = area.size["width"] * 0.4 if kind == "sketch" else 0
        finger = webdriver.ActionChains(phone, duration=50).move_to_element_with_offset(area, -reach, 0)
        finger.click_and_hold().move_to_element_with_offset(area, reach, 0).release().perform()
    elif kind in ("number", "text"):
        shown(phone, ".asking :is(input, textarea)").send_keys("19,6")
    elif kind != "order":
        shown(phone, ".offer .pick" if kind == "match" else ".asking .pick").click()
    for button in phone.find_elements(By.XPATH, "//button[normalize-space() = 'Send']"):
        if button.is_displayed():
            button.click()


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own WebKit driver does.
def test_every_kind_is_answered_and_then_fits_the_projector(server, window):
    lecture = server.lecture(quiz="tour")
    phone, projector = window(PHONE), window(PROJECTOR)
    phone.get(f"{server.url}/j/{lecture.code}")
    projector.get(server.url)
    projector.add_cookie({"name": "showhands", "value": server.cookie()})
    projector.get(f"{server.url}/sessions/{lecture.id}/projector")
    for page in (phone, projector):
        page.execute_script(WATCH_ERRORS)

    questions = lecture.screen("console").until("outline")["items"][1:]
    for index, item in enumerate(questions, start=1):
        lecture.do("open", item=index)
        shown(phone, ".eyebrow", f"Question {index + 1}")
        shown(phone, ".asking *")
        answer(phone, item["kind"])
        shown(phone, "#item .standing", "Saved")
        lecture.do("results")
        lecture.attempt("reveal")
        shown(projector, "#place", f"Question {index + 1}")
        for page in (phone, projector):
            shown(page, ".chart")
        until(projector, lambda: projector.execute_script(FITS))

    assert [item["answers"] for item in lecture.report()["items"][1:]] == [1] * len(questions)
    assert [page.execute_script("return errors") for page in (phone, projector)] == [[], []]
