"""How long each kind takes to summarise a class and to draw it: python -m tests.benchmarks.summaries

The baseline is decoding the same answers from JSON. Text is also set against the textbook way to
group: TF-IDF of each answer's letter n-grams, then agglomerative clustering.
"""

import json
import shutil
import time
from random import Random

from playwright.sync_api import sync_playwright
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_distances

from server.kinds import KINDS, spelling, words
from server.settings import ROOT

SIZES = (1000, 10_000)
DRAW = """async ([kind, item, summary, key]) => {
  const { draw } = await import(`/js/charts/${kind}.js`);
  const times = [];
  for (let run = 0; run < 3; run++) {
    const painted = kind === "sketch" && new Promise((done) => {
      const { prototype } = CanvasRenderingContext2D, put = prototype.putImageData;
      prototype.putImageData = function (...all) {
        put.apply(this, all);
        prototype.putImageData = put;
        done();
      };
    });
    const start = performance.now();
    draw(document.body, item, summary, { key });
    await painted;
    document.body.offsetHeight;
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}"""


def cpu_ms(work, *arguments):
    times = []
    for _ in range(3):
        for cached in (spelling.folded, words.words, words.stem):
            cached.cache_clear()
        start = time.process_time()
        work(*arguments)
        times.append(1000 * (time.process_time() - start))
    return min(times)


def sentences(random, count):
    """Nearly all different, which is the hard case."""
    vocabulary = (ROOT / "quizzes" / "nonlinear-regression.md").read_text(encoding="utf-8").split()
    return [" ".join(random.choices(vocabulary, k=random.randint(2, 12))) for _ in range(count)]


def textbook(texts):
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4)).fit_transform(texts)
    model = AgglomerativeClustering(None, metric="precomputed", linkage="average", distance_threshold=0.4)
    return model.fit_predict(cosine_distances(vectors))


def charts_page(playwright):
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    site = "http://charts.test/"
    page.route(
        f"{site}**", lambda route: route.fulfill(path=ROOT / "static" / route.request.url.removeprefix(site))
    )
    sheets = "".join(f'<link rel="stylesheet" href="css/{name}.css">' for name in ("base", "charts"))
    page.route(site, lambda route: route.fulfill(body=sheets, content_type="text/html"))
    page.goto(site)
    return page


def main():
    print(f"{'kind':8}{'answers':>8}{'CPU ms':>9}{'x decoding':>12}{'bytes':>8}{'draw ms':>9}")
    with sync_playwright() as playwright:
        page = charts_page(playwright)
        for name, kind in KINDS.items():
            for size in SIZES if kind.answerable else ():
                spec, random = kind.examples().spec, Random(size)
                simulated = (spec.simulate(random, right=index % 2 == 0) for index in range(size))
                values = list(map(spec.parse, sentences(random, size) if name == "text" else simulated))
                took = cpu_ms(spec.summarise, values)
                floor = cpu_ms(lambda rows: list(map(json.loads, rows)), list(map(json.dumps, values)))
                summary = spec.summarise(values)
                drawn = page.evaluate(DRAW, [name, {"index": 0, **spec.public(str)}, summary, spec.key(str)])
                weight = len(json.dumps(summary, separators=(",", ":")))
                print(f"{name:8}{size:8}{took:9.1f}{took / max(floor, 0.01):12.1f}{weight:8}{drawn:9.1f}")
    texts = sentences(Random(1), SIZES[0])
    ratio = cpu_ms(textbook, texts) / cpu_ms(KINDS["text"]().summarise, texts)
    print(f"Summarising {len(texts)} texts is {ratio:.1f} times as fast as the textbook grouping.")


if __name__ == "__main__":
    main()
