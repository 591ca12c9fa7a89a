"""Importing banks of 1,000 and 10,000 questions, from bytes to a reviewed quiz and on to a quiz file.

The target is under 2 s for 1,000, and at most twelve times that for 10,000. The baseline is one pass
of the Markdown parser over the resulting quiz file. Run: python -m tests.benchmarks.imports [FORMAT ...]
"""

import csv
import gc
import io
import sys
import time
from html import escape
from random import Random

import openpyxl
from markdown_it import MarkdownIt

from server.quiz.reading import read
from server.quiz.writing import write

WORDS = "model data error noise kernel width sample mean prior curve fit test bias slope weight loss".split()  # noqa: SIM905


def questions(count):
    """Each has a stem, four options, a key and feedback. No text repeats, so no cache helps."""
    random = Random(count)

    def words(length):
        return " ".join([*random.choices(WORDS, k=length), str(random.randrange(10**6))])

    for number in range(count):
        formula = rf" \(\frac{{x^{{{number}}}}}{{{count}}}\)" if number % 3 == 0 else ""
        yield f"{words(14)}{formula}?", [words(4) for _ in range(4)], random.randrange(4), words(16)


def html(text, *, styled=False):
    first, rest = text.split(" ", 1)
    return f'<p dir="ltr">{f"<strong>{first}</strong>" if styled else first} {rest}<br></p>'


def gift(bank):
    def cell(text, **style):
        return html(text, **style).translate({ord(sign): f"\\{sign}" for sign in "\\:#={}~"})

    return "\n\n".join(
        f"::Q{number}::[html]{cell(stem, styled=True)}{{\n"
        + "".join(f"\t{'~='[index == key]}{cell(option)}\n" for index, option in enumerate(options))
        + f"\t####{cell(feedback)}\n}}"
        for number, (stem, options, key, feedback) in enumerate(bank)
    ).encode()


def aiken(bank):
    return "\n\n".join(
        "\n".join([stem, *map("{}) {}".format, "ABCD", options), f"ANSWER: {'ABCD'[key]}"])
        for stem, options, key, _ in bank
    ).encode()


def moodle(bank):
    def field(tag, text, attributes="", **style):
        return f'<{tag} format="html"{attributes}><text>{escape(html(text, **style))}</text></{tag}>\n'

    entries = (
        '<question type="multichoice">'
        + field("questiontext", stem, styled=True)
        + field("generalfeedback", feedback)
        + "".join(field("answer", text, f' fraction="{100 * (i == key)}"') for i, text in enumerate(options))
        + "</question>"
        for stem, options, key, feedback in bank
    )
    return f"<quiz>{''.join(entries)}</quiz>".encode()


def qti(bank):
    def material(text, **style):
        return f'<material><mattext texttype="text/html">{escape(html(text, **style))}</mattext></material>\n'

    items = (
        f'<item><presentation>{material(stem, styled=True)}<response_lid ident="r"><render_choice>'
        + "".join(
            f'<response_label ident="{i}">{material(o)}</response_label>' for i, o in enumerate(options)
        )
        + "</render_choice></response_lid></presentation><resprocessing><respcondition><conditionvar>"
        + f'<varequal respident="r">{key}</varequal></conditionvar><setvar>100</setvar></respcondition>'
        + f'</resprocessing><itemfeedback ident="general_fb">{material(feedback)}</itemfeedback></item>'
        for stem, options, key, feedback in bank
    )
    namespace = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
    return f'<questestinterop xmlns="{namespace}">{"".join(items)}</questestinterop>'.encode()


def rows(bank):
    yield ["Question", "A", "B", "C", "D", "Correct", "Explanation"]
    yield from ([stem, *options, "ABCD"[key], feedback] for stem, options, key, feedback in bank)


def as_csv(bank):
    out = io.StringIO()
    csv.writer(out).writerows(rows(bank))
    return out.getvalue().encode()


def xlsx(bank):
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows(bank):
        workbook.active.append(row)
    workbook.save(out)
    return out.getvalue()


FORMATS = {"gift": gift, "aiken": aiken, "moodle": moodle, "qti": qti, "csv": as_csv, "xlsx": xlsx}


def timed(function, *arguments):
    gc.collect()
    start = time.process_time()
    result = function(*arguments)
    return result, time.process_time() - start


def main(names):
    print("format   questions  read, CPU s  write, CPU s  read / baseline  read / 1,000")
    for name in names or FORMATS:
        read("warm", FORMATS[name](questions(10)))
        first = None
        for count in (1_000, 10_000):
            reading, reading_time = timed(read, "bank", FORMATS[name](questions(count)))
            assert len(reading.quiz.items) == count, reading.skipped[:3]
            text, writing_time = timed(write, reading.quiz)
            _, baseline = timed(MarkdownIt().parse, text)
            first = first or reading_time
            ratios = f"{reading_time / baseline:>16.1f} {reading_time / first:>13.1f}"
            print(f"{name:<8} {count:>9,} {reading_time:>12.2f} {writing_time:>13.2f} {ratios}")
            del reading, _


if __name__ == "__main__":
    main(sys.argv[1:])
