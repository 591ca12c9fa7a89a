"""Which differences between two typed texts do not matter."""

import re
import unicodedata
from functools import lru_cache

# Latin, Greek and Cyrillic accents, and Hebrew and Arabic vowel points. The marks of other
# scripts, such as Devanagari vowels and Japanese voicing, spell different words. U+0338 is the
# stroke of ≠.
_OPTIONAL = re.compile(
    "[\u0300-\u0337\u0339-\u036f\u0591-\u05bd\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670"
    "\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]"
)
_ALIKE = str.maketrans("øØłŁđĐı’‘“”−–⁄", "oOlLdDi''\"\"--/")
_RAISED = re.compile("[⁺⁻⁰¹²³⁴-⁹]+")
_SPACING = re.compile(r"(?<!\d) | (?!\d)")


def plain(text: str, *, keep_case: bool = False) -> str:
    """The text without its accents and, unless kept, its case."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", _RAISED.sub(r"^\g<0>", text))
        text = unicodedata.normalize("NFC", _OPTIONAL.sub("", text).translate(_ALIKE))
    return text if keep_case else text.casefold()


@lru_cache(maxsize=16_384)
def folded(text: str, keep_case: bool = False) -> str:
    """Equal for texts that differ only in case, accents, spacing or a closing full stop."""
    # A space between digits stays, since "1 2" is not "12".
    text = _SPACING.sub("", " ".join(plain(text, keep_case=keep_case).split()))
    return text.rstrip(".。") or text


def fits(text: str, pattern: str) -> bool:
    """Whether the text is the pattern with anything in place of each *. It never backtracks."""
    first, *rest = (part.replace("\\*", "*") for part in re.split(r"(?<!\\)\*", pattern))
    if not rest:
        return text == first
    if not text.startswith(first):
        return False
    at = len(first)
    for part in rest[:-1]:
        at = text.find(part, at)
        if at < 0:
            return False
        at += len(part)
    return text[at:].endswith(rest[-1])
