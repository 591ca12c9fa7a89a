"""QTI 1.2, as Canvas writes it and as other tools do. An item's shape decides its kind."""

import re
from collections.abc import Iterator
from html import escape

from . import specs
from .answers import Skip, number, required_number
from .bank import Bank, from_base64
from .markup import Find, from_either, from_html, to_text
from .prose import from_plain
from .qti_scoring import rules
from .specs import Answer, Band, Spec
from .xmltree import Element, content

_RESPONSES = ("response_lid", "response_str", "response_num", "response_grp", "response_xy")
_TYPE_FIELDS = ("question_type", "cc_profile", "qmd_questiontype", "qmd_itemtype", "questiontype")
_UNMATCHED = re.compile("calculated|formula|arithmetic|significant|file.?upload|hot.?spot|categoriz|cloze")
_WITH_GAPS = ("fill_in_multiple_blanks_question", "multiple_dropdowns_question")
_VERDICTS = {"correct": specs.IF_RIGHT, "incorrect": specs.IF_WRONG}


def read(bank: Bank, roots: dict[str, Element], find: Find) -> None:
    """`roots` holds each document by its name in a zip, or one under the empty name."""
    holders = [holder for root in roots.values() for holder in root.iter("assessment", "objectbank")]
    if len(holders) == 1:
        bank.title = _title(holders[0]) or bank.title
    present = {holder.get("ident") for holder in holders}
    for name, root in roots.items():
        place = f"{name}, line" if name else "line"
        tags: list[str] = []
        for element in root.iter("assessment", "objectbank", "item", "sourcebank_ref", "bankentry_item"):
            where = f"{place} {element.sourceline}"
            if element.tag == "item":
                with bank.question(where, element.get("title", "")):
                    _Reader(bank, element, find).add(tags)
            elif element.tag == "bankentry_item":
                if element.get("sourcebank_ref") not in present:
                    bank.skip(where, "This question is in a bank that is not in the file. Export the course.")
            elif element.tag != "sourcebank_ref":
                tags = [_title(element)] if len(holders) > 1 else []
            elif (element.text or "").strip() not in present and not _has_own_items(element):
                bank.skip(where, "This group draws on a bank that is not in the file. Export the course.")


def _title(holder: Element) -> str:
    return holder.get("title") or _fields(holder.find("qtimetadata")).get("bank_title", "")


def _has_own_items(reference: Element) -> bool:
    section = next(reference.iterancestors("section"), None)
    return section is not None and section.find("item") is not None


def _fields(metadata: Element | None) -> dict[str, str]:
    labels = () if metadata is None else metadata.iter("fieldlabel")
    entries = ((label, label.getnext()) for label in labels)
    return {(label.text or "").strip().lower(): content(entry).strip() for label, entry in entries}


def _materials(holder: Element, stop: tuple[str, ...]) -> Iterator[Element]:
    for child in holder:
        if child.tag in ("mattext", "matemtext", "mat_formattedtext", "matimage", "mataudio", "matvideo"):
            yield child
        elif child.tag not in stop:
            yield from _materials(child, stop)


class _Reader:
    def __init__(self, bank: Bank, item: Element, find: Find) -> None:
        self.bank = bank
        self.item = item
        self.find = find
        fields = _fields(item.find("itemmetadata"))
        named = next((fields[label] for label in _TYPE_FIELDS if label in fields), None)
        self.kind = (named or item.findtext("itemmetadata/bbmd_questiontype") or "").lower()
        self.rules = rules(item)
        self.best = max((rule.score for rule in self.rules), default=0)
        self.unused = {feedback.get("ident", ""): feedback for feedback in item.findall("itemfeedback")}

    def markdown(self, holder: Element | None, stop: tuple[str, ...] = ("altmaterial",)) -> str:
        pieces = () if holder is None else map(self.material, _materials(holder, stop))
        return "\n\n".join(filter(None, pieces))

    def material(self, material: Element) -> str:
        text = content(material)
        if material.tag == "matimage":
            source = material.get("uri") or ""
            data = None if source else from_base64(text)
            return self.bank.image(source or "image", "", lambda name: data or self.find(name))
        if material.tag in ("mataudio", "matvideo"):
            return from_html("<video></video>", self.bank, self.find)
        style = material.get("texttype", material.get("type", "")).lower()
        if "html" in style:
            return from_html(text, self.bank, self.find)
        return from_plain(text) if "plain" in style else from_either(text, self.bank, self.find)

    def add(self, tags: list[str]) -> None:
        presentation = self.item.find("presentation")
        if _UNMATCHED.search(self.kind):
            raise Skip(f"“{self.kind[:40]}” questions have no match here.")
        if presentation is None:
            raise Skip("It has no <presentation>, so there is no question to show.")
        responses = list(presentation.iter(*_RESPONSES))
        spec = self.spec(responses)
        if self.kind in _WITH_GAPS and responses:
            gap = f"[{responses[0].get('ident', '').removeprefix('response_')}]"
            for text in _materials(presentation, _RESPONSES):
                text.text = (text.text or "").replace(escape(gap), "_____").replace(gap, "_____")
        own_text = len(responses) == 1 and self.kind not in _WITH_GAPS
        stem = self.markdown(presentation, ("response_label", "altmaterial") if own_text else _RESPONSES)
        verdicts, general = {}, []
        for ident, feedback in self.unused.items():
            if verdict := _verdict(ident):
                verdicts[verdict] = self.markdown(feedback)
            else:
                general.append(self.markdown(feedback))
        self.bank.add(
            stem, spec, explanation="\n\n".join(filter(None, general)), verdicts=verdicts, tags=tags
        )

    def spec(self, responses: list[Element]) -> Spec:
        if not responses:
            return specs.text([]) if "essay" in self.kind else specs.slide()
        response = responses[0]
        if response.tag == "response_xy" or response.find("render_hotspot") is not None:
            raise Skip("Questions answered by pointing at a picture are not read.")
        if len(responses) > 1:
            if self.kind not in _WITH_GAPS and all(one.find("material") is not None for one in responses):
                return self.match(responses)
            raise Skip("It has several gaps, and an item takes one answer. Make each a question.")
        labels = {label.get("ident", ""): label for label in response.iter("response_label")}
        if "matching" in self.kind:
            raise Skip("Its pairs are not laid out as Canvas lays them out, or it has only one.")
        # New Quizzes give this type to a blank that is filled from a list, too.
        listed = any(label.get("answer_type") in ("dropdown", "wordbank") for label in labels.values())
        if self.kind == "fill_in_multiple_blanks_question" and not listed:
            return self.blank(list(labels.values()))
        if response.tag in ("response_str", "response_num"):
            return self.typed(response)
        cardinality = response.get("rcardinality", "Single").lower()
        if cardinality == "ordered":
            return self.order(labels)
        return self.choice(labels, multiple=cardinality == "multiple" or "multiple_answers" in self.kind)

    def blank(self, labels: list[Element]) -> Spec:
        ways = {label.get("scoring_algorithm") for label in labels}
        if "TextRegex" in ways:
            raise Skip("Its key is a pattern, which has no match here.")
        if ways & {"TextContainsAnswer", "TextCloseEnough"}:
            self.bank.warn("An answer must now be the whole key, and not only contain or resemble it.")
        accepted = [Answer(to_text(content(label.find(".//mattext"))), 1) for label in labels]
        return specs.text(accepted, wildcards=False)

    def feedback(self, idents: list[str]) -> str:
        own = [ident for ident in idents if ident in self.unused and not _verdict(ident)]
        return "\n\n".join(self.markdown(self.unused.pop(ident)) for ident in own if ident != "general_fb")

    def feedback_for(self, value: str) -> str:
        about = (
            rule for rule in self.rules if rule.feedback and not rule.negated and rule.values() == [value]
        )
        return self.feedback([ident for rule in about for ident in rule.feedback] + [value])

    def choice(self, labels: dict[str, Element], *, multiple: bool) -> Spec:
        credits = dict.fromkeys(labels, 0.0)
        whole = not multiple
        for rule in self.rules:
            values = rule.values()
            if rule.score > 0 and (unknown := [value for value in values if value not in labels]):
                raise Skip(f"Its key “{unknown[0][:40]}” is none of its options.")
            # A whole right answer outweighs any rule for part of it.
            if multiple and rule.score == self.best > 0 and (len(values) > 1 or (values and rule.negated)):
                credits = {ident: float(ident in values) for ident in labels}
                whole = True
                break
            for value in values:
                if rule.score and value in labels:
                    credits[value] = rule.score / self.best if self.best > 0 else 0
        total = 1 if whole else sum(credit for credit in credits.values() if credit > 0)
        options = [
            Answer(self.markdown(label), credits[ident] / (total or 1), self.feedback_for(ident))
            for ident, label in labels.items()
        ]
        return specs.choice(options, multiple=multiple)

    def typed(self, response: Element) -> Spec:
        scored = [rule for rule in self.rules if rule.score > 0 and rule.tests]
        blank = response.find("render_fib")
        numeric = blank is not None and blank.get("fibtype", "").lower() in (
            "decimal",
            "integer",
            "scientific",
        )
        if scored and (numeric or response.tag == "response_num" or "numeric" in self.kind):
            bands = [
                band
                for rule in scored
                for band in _bands(rule.tests, rule.score / self.best, self.feedback(rule.feedback))
            ]
            return specs.number(bands)
        if any(test.tag != "varequal" for rule in scored for test in rule.tests):
            raise Skip("Its key is a pattern or part of a text, which has no match here.")
        answers = [
            Answer(value, rule.score / self.best, self.feedback_for(value))
            for rule in scored
            for value in rule.values()
        ]
        cased = any(test.get("case", "").lower() == "yes" for rule in scored for test in rule.tests)
        if not answers and re.search("short|numeric|fib", self.kind):
            self.bank.warn("No answer is marked right, so it is ungraded.")
        return specs.text(answers, cased=cased, wildcards=False)

    def match(self, responses: list[Element]) -> Spec:
        pairs = []
        rights: dict[str, str] = {}
        for response in responses:
            labels = {label.get("ident", ""): label for label in response.iter("response_label")}
            for ident in labels.keys() - rights.keys():
                rights[ident] = self.markdown(labels[ident])
            name = response.get("ident") or response.get("respident")
            keys = [value for rule in self.rules if rule.score > 0 for value in rule.values(name)]
            left = self.markdown(response.find("material"))
            if len(set(keys)) != 1 or keys[0] not in labels:
                raise Skip(f"“{left[:40]}” does not have one right match.")
            pairs.append((left, rights[keys[0]]))
        offered = (label.get("ident", "") for one in responses for label in one.iter("response_label"))
        return specs.match([*pairs, *(("", rights[ident]) for ident in offered)])

    def order(self, labels: dict[str, Element]) -> Spec:
        scored = [test for rule in self.rules if rule.score > 0 for test in rule.tests]
        idents = [word for test in scored for word in re.split(r"[\s,]+", (test.text or "").strip())]
        places = {test.get("respident", ""): number(test.text or "") or 0 for test in scored}
        if places.keys() == labels.keys():
            idents = sorted(places, key=places.__getitem__)
        elif len(idents) == len(scored) and all(test.get("index") for test in scored):
            idents = [ident for _, ident in sorted(zip(map(_index, scored), idents, strict=True))]
        if sorted(idents) != sorted(labels):
            raise Skip("Its key does not give each step one place.")
        return specs.order([self.markdown(labels[ident]) for ident in idents])


def _index(test: Element) -> float:
    return required_number(test.get("index", ""), "index")


def _verdict(ident: str) -> str | None:
    return _VERDICTS.get(ident.lower().removeprefix("general_").removesuffix("_fb"))


def _bands(tests: list[Element], credit: float, feedback: str) -> list[Band]:
    exact, lows, highs = (
        [required_number(test.text or "") for test in tests if test.tag in tags]
        for tags in (("varequal",), ("vargt", "vargte"), ("varlt", "varlte"))
    )
    if len(lows) != len(highs):
        raise Skip("Its key is a range with only one end.")
    ranges = list(zip(lows, highs, strict=True))
    apart = [value for value in exact if not any(low <= value <= high for low, high in ranges)]
    return [
        *(Band.between(low, high, credit, feedback, exact=exact) for low, high in ranges),
        *(Band(value, 0, credit, feedback) for value in apart),
    ]
