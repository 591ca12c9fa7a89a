"""Keys and numbers as people type them."""

import math
import re
from collections.abc import Sequence

_BETWEEN_KEYS = re.compile(r"(?:[\s,;./&+|]|\b(?:and|or|et|und|y)\b)+")
_SIGNS = str.maketrans("−－．，", "--.,")
_TRUTH = {"true": True, "t": True, "false": False, "f": False}


class Skip(ValueError):
    """A question that cannot be read rightly. The message tells its author why."""


def number(text: str) -> float | None:
    """The number, with a decimal point or comma, or None. Raises Skip if it can be read in two ways."""
    text = text.strip().translate(_SIGNS)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise Skip(
            f"“{text}” could be {text.replace(',', '')} or {text.replace(',', '.')}. Write one of those."
        )
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?", text):
        text = text.replace(",", "")
    if not re.fullmatch(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?", text):
        return None
    value = float(text.replace(",", "."))
    return value if math.isfinite(value) else None


def required_number(text: str, what: str = "answer") -> float:
    value = number(text)
    if value is None:
        raise Skip(f"The {what} “{text.strip()[:40]}” is not a number.")
    return value


def truth(text: str) -> bool | None:
    return _TRUTH.get(text.strip().casefold())


def by_position(key: str) -> list[int] | None:
    """The options that "1, 3" names, from 0. Excel makes 1.3 of that where the comma is a decimal mark."""
    words = _BETWEEN_KEYS.split(re.sub(r"\.0+$", "", key.strip(" ,;.")))
    return [int(word) - 1 for word in words] if all(re.fullmatch(r"\d{1,3}", w) for w in words) else None


def by_letter(key: str) -> list[int] | None:
    """The options that "A, C", "(b)" or "Option B" names, from 0."""
    key = re.sub(r"(?i)\b(?:option|choice|answer)s?[ _]?|[()\[\]*]", " ", key)
    words = _BETWEEN_KEYS.split(key.strip(" ,;."))
    if len(words) == 1 and re.fullmatch("A?B?C?D?E?F?", words[0]):
        words = list(words[0])
    if words and all(re.fullmatch("[A-Za-z]", word) for word in words):
        return [ord(word.upper()) - ord("A") for word in words]
    return None


def by_text(key: str, options: Sequence[str]) -> list[int] | None:
    """The option that the key repeats, or the options that it lists."""
    for parts in ([key], re.split("[;|]", key), key.split(",")):
        for fold in (str.strip, lambda text: text.strip().casefold()):
            texts = [fold(option) for option in options]
            if all(part.strip() and texts.count(fold(part)) == 1 for part in parts):
                return [texts.index(fold(part)) for part in parts]
    return None
