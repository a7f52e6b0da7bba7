"""Which of the numbers in one sentence the sentence is there to state."""

import re
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from format_graders.extract.numerals import EXACT, Numeral, find_numerals, literal
from format_graders.extract.passage import Passage, Span
from format_graders.extract.question import Question, next_word
from format_graders.extract.stance import (
    REACH,
    after_inference,
    denied,
    in_side_clause,
    one_of_several_guesses,
    words,
)

# Part of an expression, a range, a time or a name, and so never an answer on its own.
_BOUND_UP_BEFORE = words(r"""
    (?:[\w)%] ?[+×÷^/±·] ?\(?|[\w)] \* \(?|[\d)]\*\(?|(?:[\d)%]|\b[a-z]) ?- ?|[\d)] x |\d[:,x]|[√^]\(?
    |[\d)]\(|[a-z]-|(?:[\w.\]]|\. )\[\^?|\w #|\d (?:minus|to) |\b(?:plus|times|(?:divided|multiplied) by)[ ]
    |\b(?:step|part|question|option|equation|case) \(?)\Z""")
_BOUND_UP_AFTER = words(r"""
    %?\)?(?: ?[×÷^·±]| ?[+*] ?[$(\d.]| \+ | ?[-/] ?[$(]?\.?\d| - [a-z]\b| x [$(\d]|[:,.]\d|[xyznt]\b|[(π√²³]
    | (?:plus|minus|times|to) \$?\d| (?:divided|multiplied) by)
    |(?: [a-z/]{1,15}){1,3} (?:[×÷*+x/]|times|(?:divided|multiplied) by) [$(]?\d""")
_RANGE = re.compile(r"between \S{1,20}(?: [a-z]{1,15})? and \S?\d[\d,.]{0,20}")
_LIST_NUMBER = re.compile(r"[\s#*(-]{0,8}\d{1,2}[.)]\** +\S")
# "one" is mostly a pronoun; these are the places where it counts something.
_COUNTING_ONE = re.compile(r"(?:\b(?:is|was|be|only|just|exactly|has|have|had)|:|\A|\n) ?one\b(?! of)")

_LIMIT_BEFORE = words(r"""
    (?:(?<![-=])[<>≤≥]=?|\b(?:(?:less|fewer|more|greater|higher|lower) than|at (?:least|most)
        |(?<!add )(?<!adds )(?<!added )(?<!sum )(?<!sums )(?<!round )(?<!number )(?<!total )up to)
    |(?:\b(?:is|are|was|were|be|just|well|slightly|bit|little|has|have|costs?|takes?) |\A|: |\n)
        (?:over|under|above|below)) ?\Z""")
_LIMIT_AFTER = re.compile(
    r"\+(?! ?[\d(])|(?: [a-z]{1,15})? or (?:more|less|fewer|higher|lower|above|below)\b"
)
_RESULT_BEFORE = words(r"""
    (?:[=≈→⟦]|[-=]>|\b(?:equals|equal to|(?:which|this|that) gives(?: us)?|gives us|giving|(?:we|you) get
    |leav(?:es|ing)(?:(?: \w+)? with)?|result(?:s|ing) in
    |for a total of|totall?ing|making (?:it|the total)
    |to get|(?:simplifies|comes|amounts|totals|rounds?(?: up| down)?) to))
    [ ]?(?:about |approximately |a total of )?\$?\Z""")
_RESULT = re.compile(r"= ?\$?(-?\d[\d,]{0,30}+(?:\.\d{1,30}+)?+)(?!%? ?[-+*/×x(]|% of)")
_EQUATED_AFTER = re.compile(r"%?\)?(?: [a-z/]{1,15})? ?[=≈] ?[-$(]?\d")
_PREDICATE_BEFORE = re.compile(r"\b(?:is|are|was|were|be|has|have|total of|gets?) (?:\w+ly |about )?\Z")
_MONTH = "(?:january|february|march|april|may|june|july|august|september|october|november|december)"
_SETTING_BEFORE = re.compile(
    r"\b(?:of (?:the|our|its)|out of|among|all|from|remaining|each|every|per) \Z|(?:[\d%] |\A)of \Z|\w \[\Z"
)
_SETTING_AFTER = re.compile(rf"(?:st|nd|rd|th)\b| {_MONTH}\b|:\s|-[a-z]")
_DATE = re.compile(rf"(?:{_MONTH} \d\d?|(?:{_MONTH}|\bin|\bsince|\d,) (?:1[5-9]|20)\d\d)\Z")
# In "84, because 7 × 12 = 84" and "Bob is 12, and Ann is 12 + 4 = 16", the first number stands apart.
_APART = (", and ", ", while ", "; ", " because ", " since ", ", as ")
_CLAUSE_BREAK = re.compile(r", |; | and | but | while ")

# What may stand between two numbers that are offered side by side.
_ALTERNATIVE = words(r"""
    (?P<unit>%?(?: [a-z]{1,15}){0,2}?),? \(?(?:or|(?:but )?(?:maybe|perhaps|possibly))
    (?: (?:it|could|might|may|be|maybe|perhaps|possibly|even|[a-z] =)){0,4}[ ]""")
_LISTED = re.compile(r", |,? and | ")


class Statement(NamedTuple):
    numeral: Numeral
    novelty: int
    """4 for a number that the prompt does not hold, down to 0 for one copied from it with its noun."""
    computed: bool
    """It is the result of a calculation shown in its sentence."""
    fits: bool
    """It is the kind of number that was asked for."""
    setting: bool
    """It only places the answer: a date, a rank, the whole that a part is taken from."""
    limit: str
    """The words that make it a bound, such as "at least"."""
    hedged: bool = False


class Weigher:
    def __init__(self, passage: Passage, question: Question, counted_in: str) -> None:
        self.passage = passage
        self.question = question
        self._counted_in = counted_in

    def statement(self, span: Span, *, labelled: bool = False) -> Statement | None:
        """The number with most weight in the span. Of equals, the first."""
        # The left side of a calculation holds no answer, which spares weighing most numbers.
        equals = -1 if labelled else self.passage.lower.rfind("=", *span)
        working = equals > span[0] and self._start_of_working(span[0], equals) == span[0]
        weighed = (working and self._weigh_all((equals, span[1]))) or self._weigh_all(span)
        if not weighed:
            return None
        if len(weighed) == 1:
            best, rivalled = weighed[0], False
        else:
            steps = [] if labelled else self._steps(weighed, span)
            best = max(weighed, key=lambda one: self._rank(one, span, labelled) - 6 * (one in steps))
            index = weighed.index(best)
            pairs = [weighed[at : at + 2] for at in (index - 1, index) if 0 <= at < len(weighed) - 1]
            rivalled = any(self._are_rivals(*pair) for pair in pairs)
        hedged = rivalled or one_of_several_guesses(self.passage, best.numeral.start)
        return best._replace(hedged=True) if hedged else best

    def _weigh_all(self, span: Span) -> list[Statement]:
        numerals = find_numerals(self.passage.lower, *span, self._counted_in)
        return [self._weigh(numeral) for numeral in numerals if self._is_asserted(numeral, span)]

    def _steps(self, weighed: list[Statement], span: Span) -> list[Statement]:
        """The numbers that only lead up to the sentence's last result."""
        results = [index for index, one in enumerate(weighed) if one.computed]
        if not results:
            return []
        start = self._start_of_working(span[0], weighed[results[-1]].numeral.start)
        return [one for one in weighed[: results[-1]] if one.computed or one.numeral.start >= start]

    def _start_of_working(self, start: int, result: int) -> int:
        lower = self.passage.lower
        if lower.rfind("(", start, result) > lower.rfind(")", start, result):
            return result
        return max(start, *(lower.rfind(joint, start, result) for joint in _APART))

    def _is_asserted(self, numeral: Numeral, span: Span) -> bool:
        lower, start, end = self.passage.lower, numeral.start, numeral.end
        if _BOUND_UP_AFTER.match(lower, end) or _BOUND_UP_BEFORE.search(lower, max(0, start - 14), start):
            return False
        if start - span[0] < 9 and (listed := _LIST_NUMBER.match(lower, *span)) and end < listed.end():
            return False
        between = lower.rfind("between ", max(0, start - 48), start)
        if between >= 0 and (found := _RANGE.match(lower, between)) and start < found.end():
            return False
        # A capital in mid-sentence makes it a name, as in "Station Eleven".
        capital = numeral.spelt and self.passage.text[start].isupper()
        if capital and lower[max(0, start - 2) : start].rstrip().isalpha():
            return False
        if lower[start:end] == "one" and not _COUNTING_ONE.search(lower, max(0, start - 9), end + 3):
            return not lower.startswith(" of", end) and self.question.is_answered_by(self.passage, numeral)
        # "More than 5" is a bound, which is worth telling the user, and no denial.
        return not denied(self.passage, start, end) or "than" in self._limit(numeral)

    def _weigh(self, numeral: Numeral) -> Statement:
        computed = bool(_RESULT_BEFORE.search(self.passage.lower, max(0, numeral.start - 24), numeral.start))
        novelty = 4 if computed else self._novelty(numeral)
        fits = self.question.is_answered_by(self.passage, numeral)
        return Statement(
            numeral, novelty, computed, fits, self._is_setting(numeral, fits), self._limit(numeral)
        )

    def _is_setting(self, numeral: Numeral, fits: bool) -> bool:
        lower, start, end = self.passage.lower, numeral.start, numeral.end
        if _SETTING_AFTER.match(lower, end) or _SETTING_BEFORE.search(lower, max(0, start - 12), start):
            return True
        return not fits and bool(_DATE.search(lower, max(0, start - 16), end))

    def _rank(self, statement: Statement, span: Span, labelled: bool) -> float:
        """Every clue to what a sentence is about, with its weight."""
        passage, lower, numeral = self.passage, self.passage.lower, statement.numeral
        start, end = numeral.start, numeral.end
        before = max(0, start - 24), start
        return (
            statement.novelty
            + 6 * (labelled and start - span[0] < 3)
            + 4 * bool(passage.bold_at(start))
            + 3 * statement.fits
            + (statement.computed or literal(numeral.value) in self._results)
            + (statement.computed or bool(_PREDICATE_BEFORE.search(lower, *before)))
            + 2 * (len(self.question.given) > 1 and after_inference(passage, start))
            + 1.1 * min(self.question.relevance(passage, self._clause(start, span)), 2)
            - 4 * bool(_EQUATED_AFTER.match(lower, end) and not labelled)
            - 4 * in_side_clause(passage, start)
            - 3 * statement.setting
            - 2 * bool(statement.limit)
            - numeral.spelt
        )

    def _limit(self, numeral: Numeral) -> str:
        lower, start = self.passage.lower, numeral.start
        found = _LIMIT_BEFORE.search(lower, max(0, start - 16), start) or _LIMIT_AFTER.match(
            lower, numeral.end
        )
        if not found or (found[0].startswith(("at ", "up to")) and self.question.wants_extreme):
            return ""
        return found[0].strip(": \n")

    def _novelty(self, numeral: Numeral) -> int:
        followers = self.question.given.get(numeral.value)
        if followers is None:
            return 4
        copied = next_word(self.passage.lower, numeral.end) in followers
        return 2 * (literal(numeral.value) in self._results) + (not copied)

    @cached_property
    def _results(self) -> set[str]:
        """The numbers that end a calculation somewhere in the reply."""
        results = (result.replace(",", "") for result in _RESULT.findall(self.passage.lower))
        return {result.rstrip("0").rstrip(".") if "." in result else result for result in results}

    def _clause(self, index: int, span: Span) -> Span:
        """Its words part "Ann is 12 and Bob is 15" by who was asked about."""
        lower = self.passage.lower
        before = _CLAUSE_BREAK.split(lower[max(span[0], index - REACH) : index])[-1]
        after = _CLAUSE_BREAK.split(lower[index : min(span[1], index + REACH)], 1)[0]
        return index - len(before), index + len(after)

    def _are_rivals(self, first: Statement, second: Statement) -> bool:
        """Those in "72 or 84" are. "2.5 hours, or 150 minutes" and "12/7, or 1.71" say one thing twice."""
        lower, one, other = self.passage.lower, first.numeral, second.numeral
        if other.start - one.end > REACH or _rounds_to(one.value, other.value):
            return False
        if _LISTED.fullmatch(lower, one.end, other.start):
            goes_on = lower.startswith(" ", other.end) and " and " not in lower[one.end : other.start]
            return (
                min(first.novelty, second.novelty) > 0
                and one.spelt == other.spelt
                and not (first.setting or goes_on)
            )
        between = _ALTERNATIVE.fullmatch(lower, one.end, other.start)
        if not between or one.currency != other.currency:
            return False
        if between["unit"]:
            return lower.startswith(between["unit"], other.end)
        return not lower.startswith("%", other.end)


def _rounds_to(one: Decimal, other: Decimal) -> bool:
    """Whether one value is the other, or the other with fewer decimals."""
    fewer, more = sorted(len(literal(value).partition(".")[2]) for value in (one, other))
    gap = EXACT.subtract(one, other).copy_abs()
    return not gap or (fewer < more and gap < Decimal(f"1e-{fewer}"))
