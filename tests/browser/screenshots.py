"""Takes the README's pictures: python -m tests.browser.screenshots"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.conftest import HOST, LAPTOP, PHONE, PROJECTOR
from tests.running import CHECKOUT, Server, eventually, ok

IMAGES = CHECKOUT / "docs" / "images"
STUDENTS = 120


def save(page, name, ready):
    page.wait_for_selector(ready)
    page.evaluate("document.fonts.ready")
    page.wait_for_timeout(500)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, dither=Image.Dither.NONE).save(IMAGES / f"{name}.png", optimize=True)


def take(server, browser):
    url = f"http://{HOST}:{server.port}"

    def browse(path, size, scale=1):
        viewport = {"width": size[0], "height": size[1]}
        page = browser.new_page(viewport=viewport, device_scale_factor=scale)
        page.context.add_cookies([{"name": "showhands", "value": server.cookie(), "url": url}])
        page.goto(url + path)
        return page

    lecture = server.lecture(quiz="nonlinear-regression", practice=True)
    ok(server.api.post(f"{lecture.path}/rehearsal", json={"students": STUDENTS, "seconds": 0.5}))
    titles = [item["title"] for item in lecture.screen("console").until("outline")["items"]]
    last = next(index for index, title in enumerate(titles) if "overfitting" in title)
    phone = browse(f"/j/{lecture.code}", PHONE, 2)
    for index in range(last - 3, last + 1):
        lecture.do("open", item=index)
        eventually(lambda index=index: lecture.report()["items"][index]["answers"] > 0.85 * STUDENTS)
        if index == last:
            phone.locator(".pick", has_text="20").click()
            phone.wait_for_selector(".standing.accent")
        lecture.do("reveal")

    figure = "img[src*='figure.svg']"
    save(phone, "phone", figure)
    save(browse(f"/sessions/{lecture.id}/projector", PROJECTOR), "projector", figure)
    console = browse(f"/sessions/{lecture.id}", LAPTOP)
    console.click("#uncover")
    save(console, "console", figure)
    lecture.do("end")
    save(browse(f"/sessions/{lecture.id}/report", LAPTOP), "report", "h1")


def main():
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder) / "data")
        try:
            rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
            take(server, playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[rules]))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
