"""How a keystroke, a save and the source tab scale with the length of a quiz. Needs Chromium."""

import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.running import Server, ok

SIZES = (10, 200, 2000)
ITEM = """
## Question {n}?

You have {n} points and $K_{{{n}}}$ Gaussians.

- [ ] $K={n}$
- [x] Twenty
- [?] I do not know

```settings
timer: {n}
```

### Explanation

Because of {n}.
"""
KEYS = 20
KEYSTROKES = """(box, keys) => {
  for (let count = 0; count < keys; count++) {
    document.execCommand("insertText", false, "a");
    document.body.offsetHeight;
  }
}"""


def milliseconds(call, *arguments, **options):
    start = time.perf_counter()
    ok(call(*arguments, **options))
    return 1000 * (time.perf_counter() - start)


def keystroke(page, box):
    """Milliseconds of the page's CPU time for one key, layout included."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def used():
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    box.focus()
    start = used()
    box.evaluate(KEYSTROKES, KEYS)
    return 1000 * (used() - start) / KEYS


def measure(server, page, size):
    source = "# Bank\n" + "".join(ITEM.format(n=n + 1) for n in range(size))
    id = server.upload(source)
    stored = ok(server.api.get(f"/api/quizzes/{id}"))
    times = {
        "save": milliseconds(server.api.put, f"/api/quizzes/{id}", json=stored),
        "read source": milliseconds(server.api.post, "/api/editor/parse", json={"text": source}),
    }
    page.goto(f"{server.url}/quizzes/{id}")
    times["key in a form"] = keystroke(page, page.locator("[name=title]"))
    page.get_by_role("button", name="Source").click()
    page.get_by_text("No mistakes.").wait_for()
    times["key in source"] = keystroke(page, page.get_by_label("Quiz file"))
    return times


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder) / "data")
        try:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.set_default_timeout(120_000)
            page.context.add_cookies([{"name": "showhands", "value": server.cookie(), "url": server.url}])
            results = {size: measure(server, page, size) for size in SIZES}
        finally:
            server.stop()
    for size, times in results.items():
        cells = (f"{name} {ms:.1f} ms ({ms / results[SIZES[0]][name]:.1f}x)" for name, ms in times.items())
        print(f"{size:>5} items:", ", ".join(cells))


if __name__ == "__main__":
    main()
