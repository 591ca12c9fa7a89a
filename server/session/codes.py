"""Session ids: what students type."""

import re
import unicodedata
from random import Random

# No 0/o, 1/l/i, 2/z, 5/s, 9/g/q or u/v, and no vowels to spell a word with.
_ALPHABET = "34678bcdfhjkmnprtwx"
_VALID = re.compile(r"[a-z0-9][a-z0-9_-]{1,39}")
RULE = "A session id has 2 to 40 letters (a to z), digits, hyphens or underscores, and no spaces."


def normal(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().lower()


def valid(code: str) -> bool:
    return _VALID.fullmatch(code) is not None


def generate(random: Random) -> str:
    return "".join(random.choices(_ALPHABET, k=7))
