"""Opening a session's screens, and the checks that apply to all of them."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE, PROJECTOR

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

EXPERIMENT = """# Fits

## Which curve overfits?

- [ ] The smooth one
- [x] The wiggly one

```settings
experiment: gmr_overfitting
```

### Explanation

It follows the noise.

## Was that clear?

- [ ] Yes
- [ ] No
"""

CUT_OFF = """() => {
  const stage = document.querySelector("main").getBoundingClientRect();
  const outside = (element) => {
    const box = element.getBoundingClientRect();
    return box.width > 1 && (box.bottom > stage.bottom + 4 || box.right > stage.right + 4);
  };
  const scrolls = (element) =>
    element.clientWidth > 1 && getComputedStyle(element).overflowX !== "visible" &&
    (element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 1);
  return [...document.querySelectorAll("main *:not(svg, svg *, .whole-page *)")]
    .filter((element) => element.checkVisibility() && !element.closest(".sr-only"))
    .filter((element) => outside(element) || scrolls(element))
    .map((element) => `${element.localName}.${element.className}`);
}"""


class Line:
    """Stands between a page and the server, and can go dead without saying so, as iOS does."""

    def __init__(self, page):
        self.dead, self._page, self._epoch = False, page, 0
        page.route_web_socket(re.compile("/ws/"), self._connect)
        page.route(
            re.compile("/api/(send|poll)/"), lambda route: route.abort() if self.dead else route.continue_()
        )
        page.reload()

    def cut(self):
        self.dead = True
        self._epoch += 1

    def mend(self):
        self.dead = False
        self._page.evaluate("dispatchEvent(new Event('online'))")

    def _connect(self, socket):
        if self.dead:
            return
        server, epoch = socket.connect_to_server(), self._epoch
        socket.on_message(lambda message: epoch == self._epoch and server.send(message))
        server.on_message(lambda message: epoch == self._epoch and socket.send(message))


def phone_of(browse, lecture, size=PHONE, **options):
    page = browse(lecture.server, f"/j/{lecture.code}", size, **options)
    expect(page.locator("#privacy")).to_contain_text("session")
    return page


def console_of(browse, lecture, size=LAPTOP, **options):
    page = browse(lecture.server, f"/sessions/{lecture.id}", size, signed_in=True, **options)
    expect(page.locator("#primary")).to_be_visible()
    return page


def projector_of(browse, lecture, size=PROJECTOR, **options):
    page = browse(lecture.server, f"/sessions/{lecture.id}/projector", size, signed_in=True, **options)
    expect(page.locator("body[data-scene]")).to_be_visible()
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def option(page, text):
    return page.locator(".asking .pick", has_text=text)


def standing(phone):
    return phone.locator("#item .standing")


def answer(phone, text):
    option(phone, text).click()
    expect(standing(phone)).to_contain_text("Saved")


def figure(page):
    return page.locator("#item .figure img")


def vote(lecture, *values):
    """Has one more student give each of these answers to the open question, and returns their sockets."""
    sockets = [lecture.phone() for _ in values]
    for socket, value in zip(sockets, values, strict=True):
        socket.state("open")
        assert socket.answer(value)["type"] == "saved"
    return sockets


def forgive_the_network(*pages):
    """Chromium logs every failed request, which is no fault of the page."""
    for page in pages:
        page.errors[:] = [
            e for e in page.errors if "Failed to load resource" not in e and "WebSocket" not in e
        ]


def violations(page):
    if not AXE.exists():
        pytest.skip("Run `npm install` for axe-core.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    return [(rule["id"], [node["html"][:150] for node in rule["nodes"]]) for rule in found]
