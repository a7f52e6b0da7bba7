"""Find the one number that a reply commits to. Nothing here sees the reference."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from format_graders.extract.marks import find_marks
from format_graders.extract.numerals import SCALES, find_numerals, literal
from format_graders.extract.passage import Passage, Span
from format_graders.extract.question import read_question
from format_graders.extract.stance import (
    DECLINES,
    HEDGES,
    REFUSAL,
    asks,
    concludes,
    last_correction,
    words,
)
from format_graders.extract.statement import DENIED, Statement, Weigher
from format_graders.extract.steps import Found, read_reply, run_steps
from format_graders.extract.text import unframe
from format_graders.extract.units import foreign_unit
from format_graders.outcome import NoAnswer, Reading

PLAIN_NUMBER = re.compile(r"[-+]?(?:[0-9]++(?:\.[0-9]++)?|\.[0-9]++)")

_NO_NUMBER = NoAnswer("the reply commits to no number")
_SENTENCES_READ = 60
"""How many sentences from either end of a reply may hold its answer."""

# A line that is a number and little else: "**84** eggs", "Total: 84", "#### 84".
_LINE_OF_ITS_OWN = words(r"""
    [\W_]{0,8}(?:(?:a|ans|result|output|solution|total) ?: ?)?[^\w\n]{0,4}\d[\d,./]{0,40}%?
    (?: [a-z/]{1,15}){0,2}[^\w\n:=?]{0,4}\s*""")
# A sentence that starts checking the answer, or goes on to something else.
_DIGRESSION = words(r"""
    [\W\d]{0,8}(?:step \d+\W+)?(?:(?:now|finally),? )?
    (?:(?:to|let's|let us|let me|we can|you can|we should|as an?)(?: \w+)? )?
    (?:(?:double[- ]|quick |sanity )?check(?:ing)?\b|verif|confirm|proof\b|(?:please )?note\b|keep in mind|by the way
    |for (?:comparison|reference|context|example)|in (?:comparison|contrast)|fun fact|alternatively|let me know
    |(?:however, |but )?if (?:you|we) (?:meant?|want|need|include|count|also|instead|were|had|'d)|if instead)""")
_CONFIRMATION = words(r"""
    checks out|\bindeed\b|as (?:expected|required|stated|given)|\bmatch(?:es|ing)? the|[✓✔✅]
    |is correct|are correct|satisf(?:y|ies)|consistent with|which is true""")
# Words after an opening answer that announce its explanation.
_EXPLANATION = words(r"""
    \W{0,8}(?:here(?:'s| is| are) (?:how|why|the|a)|explanation|reasoning|(?:this|that)(?: is|'s) because|because
    |(?:this|it) (?:is|was|can be) (?:calculated|found|computed|derived)|to see|breakdown|why|working|steps?:)""")
_WORKING = re.compile(r"[=≈]|\d ?[×÷*+] ?\$?\d| (?:plus|minus|times|equals) \$?\d|(?:divided|multiplied) by")
_SUMMING_UP = re.compile(r"\b(?:total|altogether|in all|left|remaining|so|therefore)\b")


@dataclass(slots=True)
class NumberSearch:
    passage: Passage
    truncated: bool
    weigher: Weigher
    units: Sequence[str]
    sentences: list[Span]
    _statements: dict[Span, Statement | None] = field(default_factory=dict)

    def stated(self, sentence: Span) -> Statement | None:
        """The number that a sentence asserts: a question or a refusal asserts none."""
        if sentence not in self._statements:
            statement = self.weigher.statement(sentence)
            if statement and (statement.weight == DENIED or asks(self.passage, sentence)):
                statement = None
            self._statements[sentence] = statement
        return self._statements[sentence]

    def found(self, statement: Statement) -> Found | NoAnswer:
        numeral = statement.numeral
        if statement.hedged:
            return HEDGES
        answer = literal(numeral.value)
        if statement.limit:
            return NoAnswer(f"the reply gives a bound ({statement.limit} {answer[:40]}), not a value")
        unit = foreign_unit(self.passage, numeral, self.units)
        return Found(f"{answer} {unit}" if unit else answer, numeral.start, numeral.end)


def read_number(reply: str, prompt: str, *, truncated: bool, units: Sequence[str] = ()) -> Reading | NoAnswer:
    """The reply's number as a plain literal. One in a unit other than `units` keeps that unit."""

    def read(text: str) -> Reading | NoAnswer:
        bare = unframe(text)
        if bare and PLAIN_NUMBER.fullmatch(bare.answer) and (not truncated or bare.step == "fence"):
            return bare
        passage, question = Passage(text), read_question(prompt)
        counted_in = next((scale for scale in SCALES for unit in units if scale in unit.lower()), "")
        weigher = Weigher(passage, question, counted_in or question.counted_in)
        search = NumberSearch(passage, truncated, weigher, units, passage.sentences())
        _forget_what_was_corrected(search)
        return run_steps(search, (marked, own_line), (refusal, opening, conclusion), _NO_NUMBER)

    return read_reply(reply, read)


def _forget_what_was_corrected(search: NumberSearch) -> None:
    if start := last_correction(search.passage):
        later = [(max(start, begin), end) for begin, end in search.sentences if end > start]
        if any(map(search.stated, later[:_SENTENCES_READ])):
            search.sentences = later


def marked(search: NumberSearch) -> Found | NoAnswer | None:
    """The last box, tag or answer label that holds a number."""
    for mark in find_marks(search.passage)[:-_SENTENCES_READ:-1]:
        if mark.end <= search.sentences[0][0] or (search.truncated and not mark.complete):
            continue
        span = mark.start, mark.end
        if not (statement := search.stated(span)):
            continue
        # "Answer:" may only head a page of working.
        direct = statement.numeral.start - mark.start < 16 and not statement.computed
        if mark.end >= len(search.passage.text) - 2 or mark.final or (direct and statement.news):
            return search.found(statement)
        if direct and _LINE_OF_ITS_OWN.fullmatch(search.passage.lower, *span):
            return search.found(statement)
    return None


def own_line(search: NumberSearch) -> Found | NoAnswer | None:
    """A number alone on the last line, or alone before all else."""
    lower, sentences = search.passage.lower, search.sentences
    first, last = sentences[0], sentences[-1]
    alone = [span for span in dict.fromkeys((first, last)) if _LINE_OF_ITS_OWN.fullmatch(lower, *span)]
    if search.truncated:
        alone = [span for span in alone if span != last]
    for span in reversed(alone):
        neighbour = sentences[1:2] if span == first else sentences[-2:-1]
        if any(_LINE_OF_ITS_OWN.fullmatch(lower, *other) for other in neighbour):
            values = {stated.numeral.value for stated in map(search.stated, (span, *neighbour)) if stated}
            if len(values) > 1 and len(sentences) == sum(
                bool(_LINE_OF_ITS_OWN.fullmatch(lower, *other)) for other in sentences
            ):
                return HEDGES
            if len(values) > 1 and not re.search("[a-z] ?:|####", lower[span[0] : span[1]]):
                continue
        if statement := search.stated(span):
            return search.found(statement)
    return None


def refusal(search: NumberSearch) -> NoAnswer | None:
    """The reply ends by saying that it cannot answer, whatever numbers it went through."""
    for sentence in search.sentences[:-4:-1]:
        statement = search.stated(sentence)
        declined = REFUSAL.search(search.passage.lower, *sentence)
        if statement and statement.news:
            after_but = declined and re.search(
                r"\b(?:but|however)\b", search.passage.lower[declined.end() : statement.numeral.start]
            )
            return DECLINES if declined and not after_but else None
        if declined:
            return DECLINES
    return None


def opening(search: NumberSearch) -> Found | NoAnswer | None:
    """The answer comes first, and what follows explains it or adds other facts."""
    passage, lower, weigher = search.passage, search.passage.lower, search.weigher
    working = _WORKING.search(lower, search.sentences[0][0])
    head = [span for span in search.sentences[:_SENTENCES_READ] if not working or span[1] <= working.start()]
    lead = _lead(search, head[:3] if working else head)
    if not lead:
        return None
    sentence, statement = lead
    closing = _closing(search)
    if not closing or closing[0] == sentence or closing[1].numeral.value == statement.numeral.value:
        return search.found(statement)
    last, result = closing
    margin = _prominence(search, sentence, statement) - _prominence(search, last, result)
    if _EXPLANATION.match(lower, sentence[1]):
        margin += 3
    if concludes(passage, last):
        margin -= 2
    elif working or _SUMMING_UP.search(lower, *last):
        margin -= 1
    if working and _worked_on(search, statement):
        margin -= 4
    return search.found(statement) if margin >= 0 and weigher else None


def conclusion(search: NumberSearch) -> Found | NoAnswer | None:
    """The working comes first, and the last thing that it establishes is the answer."""
    closing = _closing(search)
    return search.found(closing[1]) if closing else None


def _prominence(search: NumberSearch, sentence: Span, statement: Statement) -> int:
    """How much a sentence sounds like the answer to the question."""
    numeral = statement.numeral
    bold = bool(search.passage.bold_at(numeral.start))
    return search.weigher.relevance(sentence) + 2 * search.weigher.fits(numeral) + 3 * bold


def _lead(search: NumberSearch, head: list[Span]) -> tuple[Span, Statement] | None:
    """The first sentence with a number of its own, unless a later one is far more to the point."""
    best, to_beat = None, -1
    for sentence in head:
        statement = search.stated(sentence)
        if best and _DIGRESSION.match(search.passage.lower, *sentence):
            break
        if statement and statement.news and (score := _prominence(search, sentence, statement)) > to_beat:
            best, to_beat = (sentence, statement), score + 1
    return best


def _worked_on(search: NumberSearch, statement: Statement) -> bool:
    """Whether the number is first met again as the input of a calculation, so that it was only a step."""
    lower, numeral = search.passage.lower, statement.numeral
    for later in find_numerals(lower, numeral.end, len(lower)):
        if later.value == numeral.value:
            return not lower[max(0, later.start - 3) : later.start].rstrip().endswith(("=", "≈"))
    return False


def _closing(search: NumberSearch) -> tuple[Span, Statement] | None:
    """The last statement, or the conclusion just before it if that is as much to the point."""
    passage = search.passage
    best: tuple[Span, Statement] | None = None
    fallback = None
    for sentence in reversed(_main_line(search)):
        if not (statement := search.stated(sentence)):
            continue
        concluding = concludes(passage, sentence)
        if not (statement.news or concluding) or _CONFIRMATION.search(passage.lower, *sentence):
            fallback = fallback or (sentence, statement)
            continue
        if best is None:
            best = sentence, statement
        elif _prominence(search, sentence, statement) + concluding > _prominence(search, *best) + (
            statement.computed and not concluding
        ):
            best = sentence, statement
        if concluding or statement.computed:
            break
    return best or fallback


def _main_line(search: NumberSearch) -> list[Span]:
    """The sentences, less checks and asides. Each of these runs until the next conclusion."""
    passage, kept, aside = search.passage, [], False
    for sentence in search.sentences[-_SENTENCES_READ:]:
        if _DIGRESSION.match(passage.lower, *sentence):
            aside = aside or any(
                statement.news for statement in map(search.stated, reversed(kept)) if statement
            )
        elif aside and concludes(passage, sentence):
            aside = bool(_WORKING.search(passage.lower, *sentence))
        if not aside:
            kept.append(sentence)
    return kept
