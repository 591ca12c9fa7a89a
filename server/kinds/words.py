"""The words of a text in any script, and the commonest words of many."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache

from .kind import Json
from .spelling import plain

MOST_WORDS = 40
LONGEST_WORD = 30

FILLERS = frozenset(
    """a about also am an and are as at be because been being but by can could did do does for from had
    has have how i i'm if in into is it it's its just me my of on or our so some than that the their them
    then there these they think this those to us very was we were what when which who why will with would
    you your
    au aux avec ce dans de des du en est et il je la le les pour que qui sur un une
    das dem den der ein eine es ich im ist mit sind und von zu
    con del el las los para por se una y che di e um uma os
    и в на что это с 的 了 是 在 和""".split()  # noqa: SIM905
)

_HAN = "\u3400-\u9fff"
_UNSPACED = re.compile(f"([{_HAN}]+|[\u30a1-\u30ff]+|[\u3041-\u309f]+)")


class _Breaks(dict[int, str]):
    """A table that turns punctuation into spaces. `\\w` would also break words at Indic vowels."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        kept = category[0] in "LMN" or category in ("So", "Sk", "Cf") or character in "'-.+#"
        self[code] = character if kept else "'" if character == "’" else " "
        return self[code]


_BREAKS = _Breaks()


@lru_cache(maxsize=16_384)
def words(text: str) -> tuple[str, ...]:
    spaced = text.translate(_BREAKS)
    if not spaced.isascii():
        spaced = _UNSPACED.sub(_split_run, spaced)
    return tuple(filter(None, (word.rstrip("'-.").lstrip("'") for word in spaced.split())))


def _split_run(run: re.Match[str]) -> str:
    """Chinese and Japanese have no spaces: a change of script or a particle stands in for one."""
    return f" {re.sub('[的了是在和]', ' ', run[0])} "


@lru_cache(maxsize=16_384)
def stem(word: str) -> str:
    return plain(word)


def cloud(counts: Mapping[str, int]) -> list[Json]:
    """[word, how many students used it], commonest first, each in its commonest spelling."""
    users: Counter[str] = Counter()
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text, count in counts.items():
        found = {stem(word): word for word in words(text)}
        for key, word in found.items():
            # A filler that is the whole answer, such as "A", is meant.
            if len(found) == 1 or not _is_filler(key):
                users[key] += count
                spellings[key][word] += count
    return [
        [spellings[key].most_common(1)[0][0][:LONGEST_WORD], count]
        for key, count in users.most_common(MOST_WORDS)
    ]


def _is_filler(key: str) -> bool:
    return key in FILLERS or (len(key) < 3 and "\u3041" <= key[:1] <= "\u309f")
