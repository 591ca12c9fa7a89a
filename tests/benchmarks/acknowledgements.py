"""What delays an answer's "saved": `python -m tests.benchmarks.acknowledgements [PHONES]`.

The hall has answered and a console is watching, so every change is summarised afresh. Phones then
change their answers one after another. The baseline is a choice, whose summary is a count.
"""

import json
import sys
import time
from contextlib import closing
from random import Random
from statistics import median, quantiles

from server.kinds.sketch import Sketch
from tests.benchmarks import bench
from tests.crowd import Crowd, http

CHANGES, PAUSE_SECONDS = 200, 0.01
SENTENCE = "the model curve fits noise because more data kernel width is too small large and variance"


def main():
    phones = int(sys.argv[1]) if sys.argv[1:] else 1000
    random, sketch = Random(0), Sketch()
    choice = {"kind": "choice", "options": list("ABC")}, lambda at: [at % 3]
    texts = {"kind": "text"}, lambda _: " ".join(random.choices(SENTENCE.split(), k=12))
    sketches = {"kind": "sketch"}, lambda _: sketch.simulate(random, right=False)
    bench.become_the_load()
    bench.header(f"With {phones:,} phones", "Median", "99th percentile")
    with bench.product() as server:
        lecture = server.lecture(quiz=None, options={"unmoderated": True})
        path = f"/api/lectures/{lecture.id}/questions"
        console = lecture.screen("console")
        with closing(Crowd([(server.port, lecture.code)] * phones)) as crowd, closing(console):
            crowd.arrive()
            asking = http("POST", path, crowd.phones[0].token, {"text": "Is this in the exam?"})
            question = json.loads(crowd.fetch(server.port, [asking])[0])["id"]
            upvotes = [http("PUT", f"{path}/{question}/upvote", phone.token) for phone in crowd.phones]
            report = [http("GET", f"{lecture.path}/report", server.token)]
            floor = None
            for index, (name, (spec, value), burst) in enumerate(
                [
                    ("A choice", choice, []),
                    ("Texts being grouped", texts, []),
                    ("Sketches being summarised", sketches, []),
                    ("A report being built", choice, report),
                    ("Everyone upvoting meanwhile", choice, upvotes),
                ]
            ):
                crowd.expect(f'"index":{index}'.encode())
                lecture.do("ask", content={"title": name, "spec": spec})
                crowd.run()
                first, second = crowd.answers(1, value), crowd.answers(2, value)
                crowd.send(first)
                crowd.run()
                bench.settle(server.process.pid)
                waits, replies = [], []
                for at in range(min(CHANGES, phones)):
                    replies += [crowd.request(server.port, one) for one in burst[at::CHANGES]]
                    started = time.perf_counter()
                    crowd.send({crowd.phones[at]: second[at]})
                    crowd.run()
                    waits.append((time.perf_counter() - started) * 1000)
                    assert b'"saved"' in crowd.phones[at].last
                    crowd.rest(PAUSE_SECONDS)
                assert not any(b'"detail"' in reply for reply in crowd.collect(replies))
                figures = median(waits), quantiles(waits, n=100)[-1]
                floor = floor or figures
                bench.row(
                    name,
                    *(f"{ms:.1f} ms ({ms / base:.1f}x)" for ms, base in zip(figures, floor, strict=True)),
                )


if __name__ == "__main__":
    main()
