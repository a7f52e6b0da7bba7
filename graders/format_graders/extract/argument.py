"""The course of a reply that has numbers in several sentences: where it opens, works, checks and concludes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from format_graders.extract.numerals import find_numerals
from format_graders.extract.passage import MOST_WEIGHED, Span, both_ends
from format_graders.extract.stance import asks, concludes, last_correction, words
from format_graders.extract.statement import Statement, Weigher

_DIGIT = re.compile(r"\d")
_WORKING = re.compile(r"[=≈]|\d ?[×÷*+] ?\$?\d| (?:plus|minus|times|equals) \$?\d|(?:divided|multiplied) by")
# A sentence that sets the problem up.
_SETTING_UP = words(r"""
    \W{0,8}(?:let(?:'s| us)?|first|step|initially|to (?:find|solve|calculate|determine|figure)|given|suppose
    |we (?:know|are|have|need|can)|assume)\b""")
# A sentence that starts checking the answer, or goes on to something else.
_DIGRESSION = words(r"""
    [\W\d]{0,8}(?:step \d+\W+)?(?:(?:now|finally),? )?
    (?:(?:to|let's|let us|let me|we can|you can|we should|as an?)(?: \w+)? )?
    (?:(?:double[- ]|quick |sanity )?check(?:ing)?\b|verif|confirm|proof\b|(?:please )?note\b|keep in mind
    |by the way|for (?:comparison|reference|context|example)|in (?:comparison|contrast)|fun fact|confidence
    |alternatively|let me know|(?:however, |but )?if (?:you|we) (?:meant?|want|include|also|instead|'d))""")
_SUPPOSITION = re.compile(r"\W{0,8}(?:however, |but )?if [^,\n]{1,120},")
_CONFIRMATION = words(r"""
    checks out|indeed\b|as (?:expected|required|stated|given)|match(?:es|ing)? the|[✓✔✅]
    |(?:is|are) correct|satisf(?:y|ies)|consistent with""")
# Words after an opening answer that announce its explanation.
_EXPLANATION = words(r"""
    \W{0,8}(?:here(?:'s| is| are) (?:how|why|the|a)|explanation|reasoning|(?:(?:this|that)(?: is|'s) )?because
    |(?:this|it) (?:is|was|can be) (?:calculated|found|computed|derived)|to see|breakdown|why|working
    |steps?:)""")
_SUMMING_UP = re.compile(r"\b(?:total|together|altogether|combined|in all|so|therefore)\b")


class Claim(NamedTuple):
    sentence: Span
    statement: Statement


class Argument:
    def __init__(self, weigher: Weigher) -> None:
        self._weigher = weigher
        self._passage = passage = weigher.passage
        self._claims: dict[Span, Claim | None] = {}
        sentences = passage.sentences()
        if len(sentences) > MOST_WEIGHED:
            sentences = both_ends(
                [one for one in sentences if _DIGIT.search(passage.text, *one)] or sentences
            )
        self.sentences = sentences
        """Less those that a correction with a number of its own takes back."""
        if start := last_correction(passage.lower):
            later = [(max(start, begin), end) for begin, end in sentences if end > start]
            if any(map(self.claim, later)):
                self.sentences = later

    def claim(self, sentence: Span) -> Claim | None:
        """The number that a sentence asserts. A question asserts none, nor does an echo of the prompt."""
        if sentence not in self._claims:
            statement = None if asks(self._passage, sentence) else self._weigher.statement(sentence)
            if statement and not statement.novelty and self._is_echo(sentence):
                statement = None
            self._claims[sentence] = statement and Claim(sentence, statement)
        return self._claims[sentence]

    def opening(self) -> Claim | None:
        """The claim before any working, unless what follows builds on it or is more to the point."""
        lower = self._passage.lower
        working = _WORKING.search(lower, self.sentences[0][0])
        head = [one for one in self.sentences[:3] if one[1] <= working.start()] if working else self.sentences
        lead = self._lead(head)
        if not lead:
            return None
        closing = self.closing()
        if not closing or closing.statement.numeral.value == lead.statement.numeral.value:
            return lead
        concluded = concludes(self._passage, closing.sentence)
        given = self._weigher.question.given
        if not (working or concluded or len(given) > 1 or _SUMMING_UP.search(lower, *closing.sentence)):
            return lead
        margin = (
            self._prominence(lead)
            - self._prominence(closing)
            + 3 * bool(_EXPLANATION.match(lower, lead.sentence[1]))
            + 5 * (closing.statement.numeral.value in given and lead.statement.numeral.value not in given)
            - 3 * concluded
            - 2 * (lead != next(filter(None, map(self.claim, head))))
            - 4 * bool(working and self._is_built_on(lead))
        )
        return lead if margin > 0 else None

    def closing(self) -> Claim | None:
        """The last claim, or the conclusion just before it if that is as much to the point."""
        best = fallback = None
        for claim in self._backwards(self._main_line()):
            concluded, computed = concludes(self._passage, claim.sentence), claim.statement.computed
            confirms = _CONFIRMATION.search(self._passage.lower, *claim.sentence)
            if confirms or not (claim.statement.novelty or concluded):
                fallback = fallback or claim
                continue
            edge = 1 if concluded else -1 if computed else 0
            if best is None or self._prominence(claim) + edge > self._prominence(best):
                best = claim
            if concluded or computed:
                break
        return best or fallback

    def _prominence(self, claim: Claim) -> int:
        """How much a sentence sounds like the answer to the question."""
        bold = bool(self._passage.bold_at(claim.statement.numeral.start))
        relevance = self._weigher.question.relevance(self._passage, claim.sentence)
        return relevance + 3 * claim.statement.fits + 3 * bold - 2 * claim.statement.setting

    def _lead(self, head: list[Span]) -> Claim | None:
        """The first claim with a number of its own, unless a later one is clearly more to the point."""
        lower, best, to_beat = self._passage.lower, None, -1
        for sentence in head:
            if best and _DIGRESSION.match(lower, *sentence):
                break
            claim = None if _SETTING_UP.match(lower, *sentence) else self.claim(sentence)
            if claim and claim.statement.novelty and (prominence := self._prominence(claim)) > to_beat:
                best, to_beat = claim, prominence + 1 + prominence // 6
        return best

    def _is_built_on(self, claim: Claim) -> bool:
        """Whether its number is next met as the input of a calculation, so that it was only a step."""
        lower, numeral = self._passage.lower, claim.statement.numeral
        for later in find_numerals(lower, numeral.end, len(lower)):
            if later.value == numeral.value:
                return bool(_WORKING.search(lower, later.start - 4, later.end + 6)) and not lower.endswith(
                    ("= ", "≈ ", "="), 0, later.start
                )
        return False

    def _main_line(self) -> list[Span]:
        """The sentences, less the checks and asides that follow a result. Each runs to the next conclusion."""
        passage, aside = self._passage, False
        kept: list[Span] = []
        for sentence in self.sentences:
            if _DIGRESSION.match(passage.lower, *sentence) or self._supposes_otherwise(sentence):
                aside = aside or any(claim.statement.novelty for claim in self._backwards(kept))
            elif aside and concludes(passage, sentence):
                aside = bool(_WORKING.search(passage.lower, *sentence))
            if not aside:
                kept.append(sentence)
        return kept

    def _backwards(self, sentences: list[Span]) -> Iterator[Claim]:
        return filter(None, map(self.claim, reversed(sentences)))

    def _supposes_otherwise(self, sentence: Span) -> bool:
        """An "if ..., ... would" whose condition brings in a number from nowhere."""
        lower = self._passage.lower
        condition = _SUPPOSITION.match(lower, *sentence)
        if not condition or not re.search(r"would|'d ", lower[condition.end() : sentence[1]]):
            return False
        return any(
            numeral.value not in self._weigher.question.given
            and lower.find(lower[numeral.start : numeral.end], 0, sentence[0]) < 0
            for numeral in find_numerals(lower, *condition.span())
        )

    def _is_echo(self, sentence: Span) -> bool:
        text = self._passage.lower[sentence[0] : sentence[1]].strip()
        return text.count(" ") > 2 and text in self._weigher.question.passage.lower
