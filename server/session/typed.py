"""Short texts that guests type about themselves or to the lecturer."""

import unicodedata

from .commands import Invalid

_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def one_line(text: str, noun: str, longest: int) -> str:
    """Without control characters, or marks that would reorder the text around it. Raises Invalid."""
    kept = (
        character
        for character in " ".join(text.split())
        if unicodedata.category(character) not in ("Cc", "Cs") and character not in _REORDERING
    )
    line = unicodedata.normalize("NFC", "".join(kept)).strip()
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in line):
        raise Invalid(f"Type your {noun} first.")
    if len(line) > longest:
        raise Invalid(f"A {noun} can have {longest} characters, and this one has {len(line):,}.")
    return line
