"""A list in which a reply goes through the options, one to a line, and its verdict on each."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from format_graders.extract.mentions import Mention
from format_graders.extract.options import Options
from format_graders.extract.passage import Passage
from format_graders.extract.stance import words

_REST_OF_LINE = re.compile(r"[^\w\n?]{0,4}(?:\n|\Z)")
_ITEM_MARK = re.compile(r"[.):\]]| [-—(❌✗✘✓✔✅]| ?\n|\Z")
_THE_OTHERS = re.compile(r"\b(?:other|others|remaining|rest)\b")
_APPROVED = words(r"""
    (?:(?:[-:—(.)]|\A) ?|\b(?:this|that|it)(?: \w+)? is (?:the )?)
    (?:correct|true|yes|right answer|best answer)\b(?!,? but| in\b)|[✓✔✅]""")
_REJECTED = re.compile(r"\b(?:incorrect|wrong|not|no|false|unlikely|unrelated|irrelevant)\b|n't|[❌✗✘]")


class Item(NamedTuple):
    head: Mention
    end: int
    """Where what is said of it ends."""
    approved: bool
    rejected: bool


def find_items(passage: Passage, options: Options, keys: Sequence[str]) -> list[Item]:
    """The lines headed by options that follow one another in the task's order."""
    heads = [
        mention
        for mention in options.mentions
        if options.heads_line(mention.start)
        and (
            _ITEM_MARK.match(passage.lower, mention.end) or _ITEM_MARK.match(passage.lower, mention.start + 1)
        )
    ]
    runs: list[list[Mention]] = []
    for head in heads:
        if runs and keys.index(head.answer) > keys.index(runs[-1][-1].answer):
            runs[-1].append(head)
        else:
            runs.append([head])
    if runs and len(runs[0]) > 1 and _answers_first(passage, *runs[0][:2]):
        del runs[0][0]
    return [item for run in runs if len(run) > 1 for item in _items(passage, run)]


def fills_line(passage: Passage, mention: Mention) -> bool:
    return bool(_REST_OF_LINE.match(passage.lower, mention.end))


def _answers_first(passage: Passage, first: Mention, second: Mention) -> bool:
    """Whether the first line is the answer, which happens to come before the others in order too."""
    if _THE_OTHERS.search(passage.lower, max(first.end, second.start - 60), second.start):
        return passage.lower.count("\n", first.end, second.start) > 1
    return (
        fills_line(passage, first)
        and not fills_line(passage, second)
        and not passage.bold_at(second.start)
        and passage.lower.count("\n", first.end, second.start) > 1
    )


def _items(passage: Passage, run: list[Mention]) -> list[Item]:
    lower = passage.lower
    # The last item runs for as many paragraphs as the first.
    end = run[-1].end
    for _ in range(min(max(1, lower.count("\n\n", run[0].end, run[1].start)), 3)):
        gap = lower.find("\n\n", end + 1 if end > run[-1].end else end)
        end = gap if gap >= 0 else len(lower)
    if lower.count("\n", run[0].end, run[1].start) == 1:
        end = passage.line_end(run[-1].end)
    items = []
    for head, following in pairwise([*run, Mention(end, end, "")]):
        comment = lower[head.end : following.start]
        items.append(
            Item(head, following.start, bool(_APPROVED.search(comment)), bool(_REJECTED.search(comment)))
        )
    return items
