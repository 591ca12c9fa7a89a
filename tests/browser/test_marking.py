from random import Random

import pytest

from server.kinds import KINDS
from server.kinds.choice import Choice
from server.kinds.number import Number
from server.kinds.text import Text

MARK = """async (attempts) => {
  const { mark } = await import(new URL("../phone/marking.js", document.querySelector("script[src]").src));
  return attempts.map((attempt) => mark(...attempt) ?? null);
}"""


def attempts():
    random = Random(0)
    for kind in KINDS.values():
        if kind.answerable:
            examples = kind.examples()
            simulated = [examples.spec.simulate(random, right=n < 5) for n in range(30)]
            yield examples.spec, [*examples.right, *examples.wrong, *simulated]
            if kind.name == "point":
                yield examples.spec.accepting([5, 0]), [[5, 0], [5.7, 0.14], [5.7, 0]]
    yield Choice(options=tuple("ABC"), correct=(0, 1)), [[0], [0, 1], [0, 1, 2]]
    yield Choice(options=tuple("ABC"), correct=(0, 1), weights=(0.5, 0.5, -0.25)), [[0], [0, 2], [2]]
    yield Choice(options=tuple("ABC"), correct=(0, 1), multiple=False), [[1], [2]]
    yield Text(accept=("Straße", "x²", "1 2", "Łódź")), ["STRASSE", "x^2", "x2", "12", "1  2", "lodz"]
    yield Text(accept=("Co",), case_sensitive=True), ["Co.", "CO"]
    yield Text(accept=("over*", r"a\*(b)"), wildcards=True), ["Overfits", "a * (b)", "ax(b)", "cover"]
    yield Number(answer=-1500, also=[{"range": (0, 2), "credit": 0.5}]), ["−1,5e3", "1.500", "0,125", "9/2"]


def test_the_offline_file_scores_as_the_server_does(server, browse):
    given = [(spec, value) for spec, values in attempts() for value in values]
    unclear = [(Number(answer=1), typed) for typed in ("1,000", "one", "1/0", "")]
    shown = [
        [spec.public(str) | {"kind": spec.name}, spec.key(str), value] for spec, value in given + unclear
    ]
    expected = [spec.grade(spec.parse(value)) for spec, value in given] + [None] * len(unclear)
    assert browse(server, "/").evaluate(MARK, shown) == pytest.approx(expected, abs=0.0011)
