"""The course of a reply with numbers in several sentences: where it opens, works, checks and concludes."""

import re
from typing import NamedTuple

from format_graders.extract.numerals import find_numerals
from format_graders.extract.passage import MOST_WEIGHED, Span, both_ends
from format_graders.extract.stance import asks, concludes, in_side_clause, last_correction, words
from format_graders.extract.statement import Statement, Weigher

_DIGIT = re.compile(r"\d")
_WORKING = re.compile(r"[=≈]|\d ?[×÷*+] ?\$?\d| (?:plus|minus|times|equals) \$?\d|(?:divided|multiplied) by")
# A sentence that sets the problem up.
_SETTING_UP = words(r"""
    \W{0,8}(?:1[.)] |let\b|first|step|initially|to (?:find|solve|calculate|determine|figure)|given|suppose
    |we (?:know|are|have|need|can)|assume
    |[^.]{1,40}? (?:start(?:s|ed)? with|initially|originally))""")
# One that takes the working a step further.
_GOING_ON = re.compile(
    r"[\W\d]{0,8}(?:now|next|then|finally|lastly|to find|adding|subtracting|however|but|it should)\b"
)
# A sentence that starts checking the answer, or goes on to something else.
_DIGRESSION = words(r"""
    [\W\d]{0,8}(?:step \d+\W+)?(?:(?:now|finally),? )?
    (?:(?:to|let's|let us|let me|we can|you can|we should|as an?)(?: \w+)? )?
    (?:(?:double[- ]|quick |sanity )?check(?:ing)?\b|verif|confirm|proof\b|(?:please )?note\b|keep in mind
    |by the way|for (?:comparison|reference|context|example)|in (?:comparison|contrast)|fun fact|confidence
    |(?:substitut|plugg)ing (?:\S+ ){0,3}back|in other words|(?:i )?hope
    |alternatively|let me know|(?:however, |but )?if (?:you|we) (?:meant?|want|include|also|instead|'d))""")
_TEMPTATION = re.compile(r"tempt(?:ing|ed) to (?![^.]{0,120}\bbut\b[^.]{0,120}\d)")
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
            with_digits = [one for one in sentences if _DIGIT.search(passage.text, *one)]
            sentences = both_ends(with_digits or sentences)
        self.sentences = sentences
        """Less those that a correction with a number of its own takes back."""
        if start := last_correction(passage.lower):
            later = [(max(start, begin), end) for begin, end in sentences if end > start]
            if any(map(self.claim, later)):
                self.sentences = later

    def claim(self, sentence: Span) -> Claim | None:
        """The number that a sentence asserts. A question asserts none, nor does an echo of the prompt."""
        if sentence not in self._claims:
            unmeant = asks(self._passage, sentence) or _TEMPTATION.search(self._passage.lower, *sentence)
            statement = None if unmeant else self._weigher.statement(sentence)
            if statement and not statement.novelty and self._is_echo(sentence):
                statement = None
            # "If it is more than 5, ..." sets a condition.
            if statement and statement.limit and in_side_clause(self._passage, statement.numeral.start):
                statement = None
            self._claims[sentence] = statement and Claim(sentence, statement)
        return self._claims[sentence]

    def opening(self) -> Claim | None:
        """The claim before any working, unless what follows builds on it or is more to the point."""
        lower, given = self._passage.lower, self._weigher.question.given
        working = _WORKING.search(lower, self.sentences[0][0])
        is_sum = working is not None or len(given) > 1
        lead = self._lead_of_sum(working.start() if working else len(lower)) if is_sum else self._lead()
        if not lead or lead.statement.hedged or not (closing := self.closing()):
            return None
        if closing.statement.numeral.value == lead.statement.numeral.value:
            return lead
        concluded = concludes(self._passage, closing.sentence)
        if not (is_sum or concluded or _SUMMING_UP.search(lower, *closing.sentence)):
            return lead
        # A total needs parts. With none between, it is one more fact.
        between = (one for one in self.sentences if lead.sentence < one < closing.sentence)
        concluded = concluded and (is_sum or any(map(self.claim, between)))
        # In a sum, a close call goes to the end of the working.
        return lead if self._margin(lead, closing, concluded) > (1 if is_sum else 0) else None

    def _margin(self, lead: Claim, closing: Claim, concluded: bool) -> int:
        """Every clue to whether the reply answered first, with its weight."""
        lower, last = self._passage.lower, closing.statement
        explained = bool(_EXPLANATION.match(lower, lead.sentence[1]))
        own_paragraph = lower.endswith("\n\n", *lead.sentence)
        ends_on_check = last.numeral.value in self._weigher.question.given and not (concluded or last.fits)
        return (
            self._prominence(lead)
            - self._prominence(closing)
            + 9 * ends_on_check
            + 4 * explained
            + 2 * own_paragraph
            - 3 * (concluded or last.computed)
            - 3 * (concluded and last.fits)
            - 4 * self._is_built_on(lead)
        )

    def closing(self) -> Claim | None:
        """The last claim, or one shortly before it that is more to the point."""
        passage, best, fallback = self._passage, None, None
        for sentence in reversed(self._main_line()):
            concluded = concludes(passage, sentence)
            if best and self._is_firm(best) and not (concluded and sentence[1] == best.sentence[0]):
                break
            if not (claim := self.claim(sentence)):
                continue
            if _CONFIRMATION.search(passage.lower, *sentence) or not (claim.statement.novelty or concluded):
                fallback = fallback or claim
            elif best is None or self._outranks(claim, best):
                best = claim
            elif self._is_firm(claim):
                break
        return best or fallback

    def _is_firm(self, claim: Claim) -> bool:
        """A result or a conclusion, which only a conclusion straight before it can outrank."""
        return claim.statement.computed or concludes(self._passage, claim.sentence)

    def _outranks(self, earlier: Claim, later: Claim) -> bool:
        """Whether the later claim only elaborates, as in "So Bob is 12. Ann is then 16"."""
        passage, statement = self._passage, earlier.statement
        if statement.hedged or _GOING_ON.match(passage.lower, *later.sentence):
            return False
        if self._is_firm(later):
            if statement.computed or not statement.fits or statement.novelty < 2:
                return False
            needed = 4
        elif concludes(passage, earlier.sentence):
            needed = 0
        else:
            listed = passage.lower.startswith(("- ", "* "), later.sentence[0])
            needed = 1 if listed or self._prominence(later) <= 0 else 2
        return self._prominence(earlier) - self._prominence(later) >= needed

    def _prominence(self, claim: Claim) -> int:
        """How much a sentence sounds like the answer to the question."""
        bold = bool(self._passage.bold_at(claim.statement.numeral.start))
        relevance = self._weigher.question.relevance(self._passage, claim.sentence)
        return relevance + 3 * claim.statement.fits + 3 * bold - 2 * claim.statement.setting

    def _lead_of_sum(self, working: int) -> Claim | None:
        """In a sum, the first number is an answer only if it is new and nothing was set up before it."""
        for sentence in self.sentences[:2]:
            if sentence[1] > working or _SETTING_UP.match(self._passage.lower, *sentence):
                break
            if claim := self.claim(sentence):
                is_new = claim.statement.numeral.value not in self._weigher.question.given
                return claim if is_new or self._passage.bold_at(claim.statement.numeral.start) else None
        return None

    def _lead(self) -> Claim | None:
        """The first claim with a number of its own, unless a later one is clearly more to the point."""
        best, to_beat = None, -9
        for sentence in self.sentences:
            if best and _DIGRESSION.match(self._passage.lower, *sentence):
                break
            claim = self.claim(sentence)
            if claim and claim.statement.novelty and (prominence := self._prominence(claim)) > to_beat:
                best, to_beat = claim, prominence + 1 + prominence // 6
        return best

    def _is_built_on(self, claim: Claim) -> bool:
        """Whether its number is next met as the input of a calculation, so that it was only a step."""
        lower, numeral = self._passage.lower, claim.statement.numeral
        for later in find_numerals(lower, numeral.end, len(lower)):
            if later.value == numeral.value:
                is_result = lower.endswith(("= ", "≈ ", "="), 0, later.start)
                return not is_result and bool(_WORKING.search(lower, later.start - 4, later.end + 6))
        return False

    def _main_line(self) -> list[Span]:
        """The sentences, less checks and asides after a result. Each runs to the next conclusion."""
        passage, given, aside = self._passage, self._weigher.question.given, False
        kept: list[Span] = []
        for sentence in self.sentences:
            if _DIGRESSION.match(passage.lower, *sentence) or self._supposes_otherwise(sentence):
                aside = aside or any(
                    claim and claim.statement.novelty for claim in map(self.claim, reversed(kept))
                )
            elif aside and concludes(passage, sentence):
                # "So 12 + 16 = 28" arrives back at a number of the prompt, and is still checking.
                claim = self.claim(sentence)
                aside = bool(claim and claim.statement.computed and claim.statement.numeral.value in given)
            if not aside:
                kept.append(sentence)
        return kept

    def _supposes_otherwise(self, sentence: Span) -> bool:
        """An "if ..., ... would" whose condition brings in a number from nowhere."""
        lower = self._passage.lower
        condition = lower.find("would", *sentence) >= 0 and _SUPPOSITION.match(lower, *sentence)
        if not condition:
            return False
        return any(
            numeral.value not in self._weigher.question.given
            and lower.find(lower[numeral.start : numeral.end], 0, sentence[0]) < 0
            for numeral in find_numerals(lower, *condition.span())
        )

    def _is_echo(self, sentence: Span) -> bool:
        text = self._passage.lower[sentence[0] : sentence[1]].strip()
        return text.count(" ") > 2 and text in self._weigher.question.passage.lower
