"""Reads a number as students type it, wherever they learnt to write numbers."""

import re
import unicodedata
from decimal import Decimal

from .fields import LARGEST
from .kind import Unreadable

LONGEST = 60
HINT = "Type a number, such as 42, 1.5, 3/4 or 2e-3."

_SIGNS = str.maketrans("−–٫٬’⁄", "--.''/")
_RAISED = re.compile("[⁺⁻⁰¹²³⁴-⁹]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_SCIENTIFIC = re.compile(r"(.*?)(?:(?: ?e| ?[x×*·] ?10 ?\^ ?)([+-]?\d{1,4}))?", re.I | re.S)
_GROUPED = re.compile(r"(?!0)\d{1,3}(?:([ ',.])\d{3}(?:\1\d{3})*|(?:,\d\d)+,\d{3})")


def read_number(typed: str, unit: str = "") -> float:
    """Raises Unreadable rather than guess between two readings."""
    if len(typed) > LONGEST + len(unit):
        raise Unreadable(HINT)
    text = _plain(typed).removesuffix(_plain(unit)).strip()
    sign = -1 if text.startswith("-") else 1
    text = text[1:].strip() if text.startswith(("+", "-")) else text
    if power := re.fullmatch(r"10 ?\^ ?([+-]?\d+)", text):
        text = f"1e{power[1]}"
    if "/" not in text:
        return bounded(sign * _scientific(text))
    mixed = re.fullmatch(r"(\d+) (\d{1,2} ?/.*)", text)
    top, _, bottom = (mixed[2] if mixed else text).partition("/")
    divisor = _scientific(bottom.strip())
    if not divisor:
        raise Unreadable("A fraction cannot have 0 below the line.")
    return bounded(sign * (int(mixed[1] if mixed else 0) + _scientific(top.strip()) / divisor))


def bounded(number: Decimal | float) -> float:
    """The number as it is stored: whole numbers as integers, and no negative zero."""
    if number and not (1 / LARGEST <= number <= LARGEST or -LARGEST <= number <= -1 / LARGEST):
        raise Unreadable("A number must be 0, or between 1e-100 and 1e100 in size.")
    value = float(number)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _plain(text: str) -> str:
    # Normalising alone would turn 10³ into 103 and 1½ into 11/2.
    text = _VULGAR.sub(r" \g<0>", _RAISED.sub(r"^\g<0>", text))
    return " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).split())


def _scientific(text: str) -> Decimal:
    parts = _SCIENTIFIC.fullmatch(text)
    assert parts
    return _decimal(parts[1]).scaleb(int(parts[2] or 0))


def _decimal(text: str) -> Decimal:
    if unclear := re.fullmatch(r"([1-9]\d{0,2}),(\d{3})", text):
        left, right = unclear.groups()
        raise Unreadable(f"{text} can be read in two ways. Type {left}{right} or {left}.{right}.")
    # The decimal mark is the last point or comma, if it is the only one of its sort.
    parts = re.fullmatch(r"(.*)([.,])(\d*)", text)
    whole, fraction = (parts[1], parts[3]) if parts and text.count(parts[2]) == 1 else (text, "")
    if _GROUPED.fullmatch(whole):
        whole = re.sub(r"\D", "", whole)
    if not (whole + fraction).isdecimal():
        raise Unreadable(HINT)
    return Decimal(f"{whole or 0}.{fraction or 0}")
