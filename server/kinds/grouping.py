"""Groups open answers that say the same, so that a lecturer can read 300 of them at a glance."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence

from .spelling import folded
from .words import FILLERS, stem, words

ALIKE = 0.62
"""The least cosine similarity between a group's typical answer and its other members."""
MOST_LEADERS = 200

_NEGATION = re.compile(
    r"no|not|never|none|neither|nor|without|cannot|\w+n't|(?:do|does|did|is|are|wo|ca)nt|false"
    r"|nicht|kein\w*|nie|ohne|pas|non|jamais|sans|nunca|nao|sem|niet|geen|inte|ikke|degil"
    r"|не|нет|ни|без|δεν|لا|ليس|لم|לא|नहीं|안|않\w*|없\w*|ไม่|.*(?:[不没沒無无非]|ない|ません).*"
)
_DIRECTIONS = {
    "up": re.compile(
        r"over\S+|(?:high|larg|bigg?|great|fast)(?:e|er|est)?|increas\w*|ris\w{1,3}|more|up|many|max\w*"
    ),
    "down": re.compile(
        r"under(?!st)\S+|(?:low|small|slow)(?:er|est)?|(?:decreas|reduc|drop|fall)\w*|less|down|few\w*|min(?:im\w*)?"
    ),
    "good": re.compile(r"good|better|best|positive"),
    "bad": re.compile(r"bad|worse|worst|negative"),
}
_OPPOSING_PREFIX = re.compile(r"(?:non|un|in|im|ir|dis|anti|a|не)-?(.{4,})")


def grouped(counts: Mapping[str, int]) -> list[list[str]]:
    """Every text in one group. Large groups come first, and each starts with its typical text."""
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for text in sorted(counts, key=lambda text: -counts[text]):
        spellings[folded(text)].append(text)
    answers = list(spellings.values())
    weights = [sum(counts[text] for text in answer) for answer in answers]
    clusters = _clusters([[stem(word) for word in words(answer[0])] for answer in answers], weights)
    clusters.sort(key=lambda cluster: -sum(weights[index] for index in cluster))
    return [[text for index in cluster for text in answers[index]] for cluster in clusters]


def _marker(word: str, vocabulary: Container[str]) -> str | None:
    """What the word adds that similar spelling would hide: a negation, a direction or a number."""
    if _NEGATION.fullmatch(word):
        return "not"
    for direction, pattern in _DIRECTIONS.items():
        if pattern.fullmatch(word):
            return direction
    if (opposite := _OPPOSING_PREFIX.fullmatch(word)) and opposite[1] in vocabulary:
        return "not"
    return word if any(map(str.isdigit, word)) else None


def _clusters(answers: Sequence[Sequence[str]], weights: Sequence[int]) -> list[list[int]]:
    """Greedy cover: the answer that most students come close to leads a group, and so on.

    Every member is close to its leader, so a chain of small steps never joins unlike answers.
    """
    uses = Counter(word for answer in answers for word in answer)
    if len(answers) < 2 or not uses:
        return [[index] for index in range(len(answers))]

    import numpy as np
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import normalize

    markers = {word: _marker(word, uses) for word in uses}
    stances: dict[tuple[str, ...], int] = {}
    stance = np.array(
        [
            stances.setdefault(tuple(filter(None, map(markers.get, answer))), len(stances))
            for answer in answers
        ]
    )

    # The stance has the negations, however they are spelt.
    mute = FILLERS | {word for word in uses if word.isascii() and _NEGATION.fullmatch(word)}

    # An answer is the sum of its words and a word the sum of its letter triples, which forgives
    # typos and endings. Triples are cut once per word, not once per answer.
    def telling(answer: Sequence[str]) -> Sequence[str]:
        return [word for word in answer if word not in mute] or answer

    by_word = TfidfVectorizer(analyzer=telling, use_idf=False, binary=True, dtype=np.float32)
    usage = by_word.fit_transform(answers)
    by_letters = TfidfVectorizer(analyzer=_pieces, use_idf=False, dtype=np.float32)
    vectors = normalize(usage @ by_letters.fit_transform(by_word.get_feature_names_out()))

    weight = np.array(weights, dtype=np.float32)
    # Candidates: the commonest answers, and an even sample of the rest.
    spread = np.linspace(0, len(answers) - 1, MOST_LEADERS // 2).astype(int)
    leaders = np.union1d(np.argsort(-weight, kind="stable")[: MOST_LEADERS // 2], spread)
    if len(answers) <= 2 * MOST_LEADERS:
        leaders = np.arange(len(answers))
    used = np.unique(vectors[leaders].indices)
    similarity = (vectors[:, used] @ vectors[leaders][:, used].toarray().T).T
    similarity *= (similarity >= ALIKE) & (stance[leaders, None] == stance)

    pull = similarity @ weight
    free = np.ones(len(answers), dtype=bool)
    clusters = []
    while (scores := pull * free[leaders]).max() > 1e-3:
        best = int(scores.argmax())
        leader = int(leaders[best])
        members = np.flatnonzero(free & (similarity[best] > 0))
        free[members] = free[leader] = False
        pull -= similarity[:, members] @ weight[members]
        clusters.append([leader, *(index for index in members.tolist() if index != leader)])
    return clusters + [[index] for index in np.flatnonzero(free).tolist()]


def _pieces(word: str) -> list[str]:
    if "\u3400" <= word[:1] <= "\u9fff":
        return [*word, *(word[at : at + 2] for at in range(len(word) - 1))]
    padded = f" {word.replace('-', '')} "
    # The start of a word says more than its ending.
    return [padded[:5], padded[:6], *(padded[at : at + 3] for at in range(len(padded) - 2))]
