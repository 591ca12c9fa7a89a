from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from server.kinds import KINDS
from server.kinds.choice import Choice
from server.quiz.formats.export import export
from server.quiz.formats.prose import from_plain
from server.quiz.model import Item, Quiz
from server.quiz.reading import read
from server.quiz.render import plain

SOURCE = r"""# T

## Is $\frac{a_1}{b} \neq \{c\}$ when x = 1: yes?

![A plot](plot.png)

```python
d = {"a": 1}  # one

print(d)
```

- [x] $a < b$ ~ **c**
- [ ] %50% off
- [ ] C#

```settings
weights: [1, 0.5, 0]
feedback: ['Yes: #1', '', No]
tags: [week 1]
```

### Explanation

| a | b |
| --- | --- |
| 1 | 2 |

## True?

- [ ] True
- [x] False

```settings
feedback: ['', Right]
```

## Which?

- [x] a
- [x] b
- [ ] c

```settings
weights: [0.5, 0.5, -1]
```

## Either?

- [x] a
- [x] b

```settings
multiple: false
```

## Word?

```settings
accept: [a=b]
also: [{answer: c, credit: 0.5, feedback: Close}]
```

## Number?

```settings
{kind: number, answer: 0.7, tolerance: 0.1, also: [{answer: -1, credit: 0.25}]}
```

## Pairs?

```settings
{kind: match, pairs: [[a, x], [b, y]], distractors: [z]}
```

## Why?

### Notes

Name in the bank: Essay 1

## Just look

```settings
kind: slide
```
"""


@pytest.mark.parametrize("format", ["quiz", "gift", "moodle"])
def test_a_quiz_round_trips(format, png):
    digest = sha256(png()).hexdigest()
    quiz = read("quiz.md", SOURCE.encode()).quiz.model_copy(update={"files": {"plot.png": digest}})
    result = export(quiz, {digest: png()}, format)
    again = read(f"quiz{result.suffix}", result.data)
    assert (result.losses, again.skipped, again.warnings, again.contents) == ((), (), (), {digest: png()})
    # GIFT embeds an image without its name.
    items = [
        i.model_copy(update={"prompt": i.prompt.replace("image.png", "plot.png")}) for i in again.quiz.items
    ]
    assert items == list(quiz.items)


texts = st.lists(st.sampled_from([*"ab :=~#{}\\%[]<>&`/*n", "->", "::", "####", "\n"]), max_size=8).map(
    lambda pieces: from_plain(f"x{''.join(pieces)}")
)


@pytest.mark.parametrize("format", ["gift", "moodle"])
@given(prompt=texts, options=st.tuples(texts, texts, texts), feedback=st.tuples(texts, texts, texts))
def test_no_text_can_change_the_key(format, prompt, options, feedback):
    item = Item(title="Q?", prompt=prompt, spec=Choice(options=options, correct=(1,), feedback=feedback))
    (again,) = read("bank", export(Quiz(title="T", items=(item,)), {}, format).data).quiz.items
    assert again.spec.right == [1]
    assert list(map(plain, (again.prompt, *again.spec.options, *again.spec.feedback))) == list(
        map(plain, (prompt, *options, *feedback))
    )


@pytest.mark.parametrize("format", ["gift", "moodle"])
def test_every_kind_is_carried_or_named_as_left_out(format):
    items = tuple(Item(title=name, spec=kind.examples().spec) for name, kind in KINDS.items())
    result = export(Quiz(title="T", items=items), {}, format)
    left_out = [loss.where for loss in result.losses if "so it was left out" in loss.reason]
    carried = [item.title for item in read("bank", result.data).quiz.items]
    assert carried == [item.title for n, item in enumerate(items, 1) if f"item {n}" not in left_out]
    assert ("order" in carried) is (format == "moodle")


def test_losses_are_said():
    spec = Choice(options=("a", "b", "Pass"), correct=(0,), abstain=(2,), weights=(1, 0.37, 0))
    item = Item(title="Q", spec=spec, timer=30, experiment="gmr_overfitting", notes="Slowly.")
    result = export(Quiz(title="T", items=(item,)), {}, "gift")
    said = " ".join(loss.reason for loss in result.losses)
    assert all(word in said for word in ("abstention", "experiment", "timer", "notes", "rounded"))
    assert b"~%40%b" in result.data
