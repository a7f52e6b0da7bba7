"""Whether a free-text reply gives some other answer, and names an accepted one only in passing.

Real replies that come late to an accepted answer are mostly right, so each test here asks for a clear sign.
"""

import re

from format_graders.extract.mentions import Mention
from format_graders.extract.passage import Passage, Span
from format_graders.extract.question import Question, stems
from format_graders.extract.stance import REACH, concludes, find_refusal, in_side_clause, ruled_out, words

_RUNNER_UP = re.compile(r"\b(?:second|runner-up|next|reverse|opposite)\b")
_OUTDONE = re.compile(r"\b(?:followed by|ahead of|beating|surpassing|confuse it with) (?:the )?\Z")
# A sentence that carries on from the one before, and may be where the reply gets to its point.
_CARRIES_ON = words(r"""
    \A\W{0,3}(?:it|he|she|they|this|that|its|his|her|however|but|instead|specifically|sorry)\b
    |known as|called|name|stands for|answer""")
_CAPITALISED = re.compile(r"\b[A-Z][^\W\d]+(?: [A-Z][^\W\d]+){0,4}")
_LONGEST_NAME = 40


def is_runner_up(passage: Passage, question: Question, mention: Mention) -> bool:
    """As in "followed by Saturn" and "Saturn comes second", when that is not what was asked."""
    lower = passage.lower
    start, end = passage.sentence_at(mention.start)
    cue = _OUTDONE.search(lower, max(start, mention.start - 24), mention.start)
    if not cue and start:
        cue = _RUNNER_UP.search(lower, max(start, mention.start - 24), min(end, mention.end + 24))
    return cue is not None and cue[0].split()[0] not in question.passage.lower


def other_answer(passage: Passage, question: Question, mentions: list[Mention]) -> Span | None:
    """What the first sentence gives as the answer, if no mention is part of giving it."""
    first = passage.sentence_at(0)
    if first[1] > 2 * REACH or any(passage.bold_at(mention.start) for mention in mentions):
        return None
    later = {passage.sentence_at(mention.start) for mention in mentions} - {first}
    early = [mention for mention in mentions if mention.start < first[1]]
    if any(concludes(passage, one) or _CARRIES_ON.search(passage.lower[slice(*one)]) for one in later):
        return None
    bold = next((span for span in passage.bold_in(first) if _is_new_name(passage, question, span)), None)
    if bold and all(in_side_clause(passage, mention.start) for mention in early):
        relevance = question.relevance(passage, first)
        return bold if all(question.relevance(passage, one) <= relevance for one in later) else None
    named = set(stems(passage.lower[slice(*first)]))
    alluded = any(named.intersection(stems(passage.lower[one.start : one.end])) for one in mentions)
    if early or alluded or find_refusal(passage.lower, first):
        return None
    return _name_in_answer(passage, question, first, later)


def _name_in_answer(passage: Passage, question: Question, first: Span, later: set[Span]) -> Span | None:
    """A new name in a first sentence that repeats the question, when the later ones do not."""
    spans = (name.span() for name in _CAPITALISED.finditer(passage.text, *first))
    name = next((span for span in reversed([*spans]) if _is_new_name(passage, question, span)), None)
    if not name or ruled_out(passage, name[0]):
        return None
    # "... is Sydney." leaves less room for doubt than a name elsewhere in the sentence.
    plain = first[1] - name[1] < 4 and passage.lower.endswith((" is ", " was "), 0, name[0])
    share, lead = (0.5, 1) if plain else (0.66, 2)
    relevance = question.relevance(passage, first)
    if relevance < share * len(question.topic):
        return None
    return name if all(question.relevance(passage, one) <= relevance - lead for one in later) else None


def _is_new_name(passage: Passage, question: Question, span: Span) -> bool:
    """Neither a heading nor something that the prompt named."""
    name = passage.lower[slice(*span)]
    is_heading = name.endswith(":") or passage.lower.startswith(":", span[1])
    if is_heading or len(name) > _LONGEST_NAME:
        return False
    return not set(stems(name)) <= set(stems(question.passage.lower))
