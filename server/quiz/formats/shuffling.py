"""Banks often list the key first and leave shuffling to the LMS, while a lecture shows one order to all."""

import re
from collections import Counter
from random import Random

from ...kinds.choice import Choice
from ...kinds.listing import letter
from ..model import Item, Quiz

FEWEST_TO_JUDGE = 4
SAME_PLACE = "The right option is nearly always"
"""How the warning starts."""

_STAYS = re.compile(
    r"(?i)^\W*(?:all|none|both|neither|any)(?: of)?(?: the(?:se|m)?)?(?: (?:answers|options|choices))?"
    r"(?: (?:is|are)\b.*)?\W*$"
    r"|\b(?:of the (?:above|previous|preceding|other\w*|below)|(?:all|none) (?:the )?above)\b"
    r"|\b(?:(?:todas|ningun|nenhum)\w* .{0,20}anterior"
    r"|(?:toutes|aucune) .{0,25}(?:dessus|précédente|ces réponses)"
    r"|(?:alle|keine) .{0,20}(?:genannten|oben))"
)
_NAMES_A_PLACE = re.compile(
    r"(?i:^\W*(?:both |only |neither )?\(?[a-e]\)?"
    r"(?:(?:,? (?:and|or|nor|y|et|und|&) |, ?)\(?[a-e]\)?)+(?: are\b.*| only)?\W*$)"
    r"|(?i:\b(?:options?|answers?|choices?)(?: is)?) \(?[A-E]\b|^[A-E][.)] |^[A-E]$|^\(?[A-E]\)? is\b"
)
_PAIRS = ({"true", "false"}, {"yes", "no"})


def key_position(quiz: Quiz) -> str | None:
    """The letter at which nearly every key starts, if there is one and shuffling would help."""
    specs = [item.spec for item in quiz.items if isinstance(item.spec, Choice) and _movable(item, item.spec)]
    if len(specs) < FEWEST_TO_JUDGE:
        return None
    ((index, count),) = Counter(spec.right[0] for spec in specs).most_common(1)
    return letter(index) if count == len(specs) or count >= max(8, 0.8 * len(specs)) else None


def shuffled(quiz: Quiz, seed: int = 0) -> Quiz:
    """The quiz with the options of its graded choices in a new order, which the seed decides."""
    random = Random(f"{seed} {quiz.title} {len(quiz.items)}")
    # Keys are dealt places from a pack, so that even a short quiz uses each place about equally.
    packs: dict[int, list[int]] = {}
    items = []
    for item in quiz.items:
        spec = item.spec
        if isinstance(spec, Choice) and (free := _movable(item, spec)):
            key = next(index for index in spec.right if index in free)
            dealt = random.sample([index for index in free if index != key], len(free) - 1)
            pack = packs[len(free)] = packs.get(len(free)) or random.sample(range(len(free)), len(free))
            dealt.insert(pack.pop(), key)
            moves = dict(zip(free, dealt, strict=True))
            order = [moves.get(index, index) for index in range(len(spec.options))]
            item = item.model_copy(update={"spec": _reordered(spec, order)})
        items.append(item)
    return quiz.model_copy(update={"items": tuple(items)})


def _movable(item: Item, spec: Choice) -> list[int]:
    """The options that may change places: none, if a text refers to one by its letter."""
    if not spec.graded or {option.casefold() for option in spec.options} in _PAIRS:
        return []
    if any(map(_NAMES_A_PLACE.search, (*spec.options, *spec.feedback, item.explanation, item.prompt))):
        return []
    free = [i for i, option in enumerate(spec.options) if i not in spec.abstain and not _STAYS.search(option)]
    return free if len(free) > 1 and set(free) & set(spec.right) else []


def _reordered(spec: Choice, order: list[int]) -> Choice:
    lists = {"options": spec.options, "weights": spec.weights, "feedback": spec.feedback}
    moved = {name: tuple(values[index] for index in order) for name, values in lists.items() if values}
    return spec.model_copy(update={**moved, "correct": tuple(sorted(map(order.index, spec.correct)))})
