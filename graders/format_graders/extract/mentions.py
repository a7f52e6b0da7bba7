"""Known answers named in a reply, and which of them a sentence puts forward."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from format_graders.extract.passage import Passage
from format_graders.extract.stance import REACH, words

# As answers, these must stand apart: "No." is one, "no doubt" is not.
_SMALL_WORDS = frozenset("a i an no none the is it in on at as or and of to be so us all not who".split())  # noqa: SIM905
_APART = re.compile(r" ?(?:[^\w\s'-]|\n|\Z|- |'(?!\w))")
# Scripts written without spaces have no word boundary to respect.
_LETTER = r"[^\W_\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"
_STARTS_INSIDE = re.compile(
    rf"(?<={_LETTER}){_LETTER}|(?<=\d[.,/:])\d|(?<=(?<!\w)[-.])\d|(?<=\w')[st]\b|(?<=\w_)"
)
_ENDS_INSIDE = re.compile(
    rf"(?<={_LETTER})(?:{_LETTER}|[#+]|'t\b|_\w)|(?<=\d)[.,/:]\d|(?<=[#+])[#+]|(?<=[^\w\s])[a-z]"
)

# What stands between two answers that are offered side by side.
SIDE_BY_SIDE = words(r"""
    ["')\]*.]{0,3}(?:,? ?(?:/|&|and|n?or|and/or|vs\.?|(?:but )?(?:maybe|perhaps|possibly))|,)
    (?: (?:it|could|might|may|be|maybe|perhaps|possibly|an?|the|options?)){0,4} ?["'(\[*]{0,3}""")
_OWN_CLAUSE = re.compile(r"""["')\]*]{0,2} (?:is|was|has|does)\b""")


class Mention(NamedTuple):
    start: int
    end: int
    answer: str


def find_phrase(text: str, phrase: str) -> Iterator[int]:
    """Where the phrase stands as whole words."""
    start = text.find(phrase) if phrase else -1
    while start >= 0:
        end = start + len(phrase)
        whole = not (_STARTS_INSIDE.match(text, start) or _ENDS_INSIDE.match(text, end))
        if whole and (phrase not in _SMALL_WORDS or _APART.match(text, end)):
            yield start
        start = text.find(phrase, end)


def longest(mentions: Iterable[Mention]) -> list[Mention]:
    """The mentions in order, less those inside another: "Guinea" in "Guinea-Bissau"."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda one: (one.start, -one.end)):
        if not kept or mention.end > kept[-1].end:
            kept.append(mention)
    return kept


def has_rival(passage: Passage, mentions: Sequence[Mention], index: int) -> bool:
    """Whether a mention is listed with a different answer, as in "B or C"."""
    for at in (index - 1, index):
        if 0 <= at < len(mentions) - 1:
            first, second = mentions[at], mentions[at + 1]
            if first.answer != second.answer and 0 < second.start - first.end < REACH:
                joint = SIDE_BY_SIDE.fullmatch(passage.lower, first.end, second.start)
                # In "it is B, and C is wrong", the second starts a clause of its own.
                if joint and not ("," in joint[0] and _OWN_CLAUSE.match(passage.lower, second.end)):
                    return True
    return False
