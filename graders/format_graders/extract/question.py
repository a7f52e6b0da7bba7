"""What a prompt says about the number it wants, and which numbers it already gave."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from format_graders.extract.numerals import SCALES, find_numerals
from format_graders.extract.passage import Passage
from format_graders.extract.stance import words

_LONGEST_PROMPT = 4000
"""Of a longer prompt only both ends are read: questions stand before or after a document, not inside it."""

_FILLER_WORDS = """a an the of to in on at by for from with and or but if then than that this these those it its
    is are was were be been will would can could should does do did has have had how what which who when where
    many much there he she they his her their him them you your we our i my as so only number reply answer
    give find calculate please just need needs"""
FILLER = frozenset(_FILLER_WORDS.split())
_WORD = re.compile(r"[^\W\d_]+")
_NEXT_WORD = re.compile(r"[ -]?(%|[^\W\d_]{1,30})")

_ASKING = re.compile(
    r"\b(?:how (?:many|much|long|old|far)|what|which|find|calculate|compute|determine|when)\b"
)
_COUNTED = re.compile(r"\b(?:how many|number of|in terms of|(?<=, )in) ((?:[a-z-]+ ?){1,3})")
_UNITS_ASKED_FOR = (
    (r"percent|%", "% percent"),
    (r"how (?:much|many dollars)|cost|price|\$|dollars|profit", "$ € £ ¥ ₹ dollar euro"),
    (r"how long|\btime\b", "second minute hour day week month year"),
    (r"how old|\bage\b", "year"),
    (
        r"how (?:far|long|tall|high|wide)|distance|length|height",
        "mile km kilometer meter metre feet inch cm m",
    ),
    (r"how fast|speed", "mph km kph mile m"),
)
_UNIT_CUES = tuple((re.compile(cue), units.split()) for cue, units in _UNITS_ASKED_FOR)
_YEAR = re.compile(r"\b(?:what|which) year|^\W*when\b|\bwhen (?:did|was|were)")
_EXTREME = words(
    r"\b(?:minimum|maximum|at least|at most|least|fewest|smallest|largest|greatest|must|needs?|up to)\b"
)
_SCALE_AS_UNIT = re.compile(rf"\b(?:in|how many|number of) ({'|'.join(SCALES)})")


@dataclass(frozen=True, slots=True)
class Question:
    given: dict[Decimal, set[str]]
    """Each number in the prompt, with the words that follow it there."""
    topic: frozenset[str]
    """The stems of the sentence that asks."""
    units: frozenset[str]
    """The stems that would follow, or the signs that would precede, the answer."""
    wants_year: bool
    wants_extreme: bool
    """It asks for a least or greatest value, so "at least 5" is an answer and not a bound."""
    counted_in: str


def stems(lower: str) -> list[str]:
    """Crude stems of the words that carry meaning: enough to match "costs" with "cost"."""
    return [word.rstrip("s")[:5].rstrip("e") or word for word in _WORD.findall(lower) if word not in FILLER]


def next_word(lower: str, index: int) -> str:
    found = _NEXT_WORD.match(lower, index)
    return found[1] if found else ""


@lru_cache(maxsize=256)
def read_question(prompt: str) -> Question:
    if len(prompt) > _LONGEST_PROMPT:
        prompt = f"{prompt[: _LONGEST_PROMPT // 2]}\n{prompt[-_LONGEST_PROMPT // 2 :]}"
    passage = Passage(prompt)
    lower = passage.lower
    given: dict[Decimal, set[str]] = {}
    for numeral in find_numerals(lower, 0, len(lower)):
        given.setdefault(numeral.value, set()).add(next_word(lower, numeral.end))
    asked = _asking_sentence(passage)
    scale = _SCALE_AS_UNIT.search(asked)
    return Question(
        given=given,
        topic=frozenset(stems(asked)),
        units=_units(asked),
        wants_year=bool(_YEAR.search(asked)),
        wants_extreme=bool(_EXTREME.search(asked)),
        counted_in=scale[1] if scale else "",
    )


def _asking_sentence(passage: Passage) -> str:
    lower = passage.lower
    index = lower.rfind("?")
    if index < 0:
        index = max((found.start() for found in _ASKING.finditer(lower)), default=0)
    start, end = passage.sentence_at(index)
    # Prompts typed without capitals run on as one sentence.
    return lower[start:index].rpartition(". ")[2] + lower[index:end]


def _units(asked: str) -> frozenset[str]:
    if counted := _COUNTED.search(asked):
        noun = re.split(r"\b(?:of|do|does|did|is|are|was|were|will|would|can|has|have|in)\b", counted[1])[0]
        if units := stems(noun):
            return frozenset([*units, "$"] if "dolla" in units else units)
    names = (name for cue, names in _UNIT_CUES if cue.search(asked) for name in names)
    return frozenset(stem for name in names for stem in stems(name) or [name])
