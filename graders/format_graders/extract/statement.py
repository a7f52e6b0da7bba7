"""Which of the numbers in one sentence the sentence is there to state."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from format_graders.extract.numerals import EXACT, Numeral, find_numerals, literal
from format_graders.extract.passage import Passage, Span
from format_graders.extract.question import Question, next_word, stems
from format_graders.extract.stance import REACH, denied, in_side_clause, words

# Part of an expression, a range, a time or a name: never an answer on its own.
_BOUND_UP_BEFORE = words(r"""
    (?:[\w)%] ?[+×÷^/±·] ?\(?|[\w)] \* \(?|[\d)]\*\(?|(?:[\d)%]|\b[a-z]) ?- ?|[\d)] x |\d[:,x]|[√^]\(?|[\d)]\(|[a-z]-|\[\^?
    |\d (?:plus|minus|times|to) |(?:divided|multiplied) by |\b(?:step|part|question|option|equation|case) \(?)\Z""")
_BOUND_UP_AFTER = words(r"""
    %?\)?(?: ?[×÷^·±] ?| ?[+*] ?[$(\d.]| \+ |[ ]?[-/] ?[$(]?\.?\d| - [a-z]\b| x [$(\d]|[:,.]\d|[xyznt]\b|[(π√²³]
    | (?:plus|minus|times|to) \$?\d| (?:divided|multiplied) by)
    |(?: [a-z/]{1,15}){1,3} [×÷*+x/] [$(]?\d""")
_LIST_NUMBER = re.compile(r"[\s#*(-]{0,8}\d{1,2}[.)]\**\ +\S")
# "one" is mostly a pronoun; these are the places where it counts something.
_COUNTING_ONE = re.compile(r"(?:\b(?:is|was|be|only|just|exactly|has|have|had)|:|\A|\n) ?one\b(?! of)")

_LIMIT_BEFORE = words(r"""
    (?:[<>≤≥]=? ?|\b(?:(?:less|fewer|more|greater|higher|lower) than|at (?:least|most)|up to) 
    |\b(?:is|are|was|were|be|just|well|slightly|bit|little|has|have|costs?|takes?) (?:over|under|above|below) 
    |(?:\A|: |\n)(?:over|under|above|below) )\Z""")
_LIMIT_AFTER = re.compile(
    r"\+(?! ?[\d(])|(?: [a-z]{1,15})? or (?:more|less|fewer|higher|lower|above|below)\b"
)
_RESULT_BEFORE = re.compile(r"(?:[=≈⟦]|\bequals|\bequal to) ?(?:about |approximately )?\$?\Z")
_EQUATED_AFTER = re.compile(r"%?\)?(?: [a-z/]{1,15})? ?[=≈]")
_PREDICATE_BEFORE = re.compile(
    r"(?:\b(?:is|are|was|were|be|total of|get|gives)|:) (?:\w+ly |about |around )?\Z"
)
_MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_DAY_OR_RANK = re.compile(rf"(?:st|nd|rd|th)\b| (?:{_MONTHS})\b|:\s|, \d{{4}}\b")
_CLAUSE_BREAK = re.compile(r", |; | and | but | while ")

# What may stand between two numbers that are offered side by side.
_ALTERNATIVE = words(r"""
    %?(?P<unit>(?: [a-z]{1,15}){0,2}?),? \(?(?:or|(?:but )?(?:maybe|perhaps|possibly))
    (?: (?:it|could|might|may|be|maybe|perhaps|possibly|even|[a-z] =)){0,4} """)
_LISTED = re.compile(r", |,? and |\s")


class Statement(NamedTuple):
    numeral: Numeral
    weight: int
    news: bool
    """It is more than a number of the prompt said again."""
    computed: bool
    """It is the result of a calculation shown in its sentence."""
    limit: str
    """The words that make it a bound, such as "at least"."""
    hedged: bool = False


@dataclass(slots=True)
class Weigher:
    passage: Passage
    question: Question
    counted_in: str
    _results: set[str] | None = None

    def statement(self, span: Span) -> Statement | None:
        """The number that the span gives most weight to. Of equals, the last result or else the first."""
        lower = self.passage.lower
        numerals = [*find_numerals(lower, *span, self.counted_in)]
        weighed = [self._weigh(numeral, span) for numeral in numerals if self._stands_alone(numeral, span)]
        if len(weighed) < 2:
            return weighed[0] if weighed else None
        best = max(
            weighed,
            key=lambda one: (one.weight + self._clause_fit(one, span), one.computed * one.numeral.start),
        )
        index = weighed.index(best)
        pairs = [weighed[at : at + 2] for at in (index - 1, index) if 0 <= at < len(weighed) - 1]
        return best._replace(hedged=any(self._are_rivals(*pair) for pair in pairs))

    def relevance(self, span: Span) -> int:
        """How many of the question's words the span repeats."""
        return len(self.question.topic.intersection(stems(self.passage.lower[span[0] : span[1]])))

    def fits(self, numeral: Numeral) -> bool:
        """Whether it is the kind of number that was asked for."""
        if self.question.wants_year:
            return numeral.end - numeral.start == 4 and 1000 <= numeral.value <= 2200
        following = self.passage.lower[numeral.end : numeral.end + 40]
        if numeral.currency or following.startswith("%"):
            return (numeral.currency or "%") in self.question.units
        phrase = re.match(r"(?:[ -]?[a-z]+){0,3}", following)
        return bool(phrase) and not self.question.units.isdisjoint(stems(re.split(_PHRASE_END, phrase[0])[0]))

    def _stands_alone(self, numeral: Numeral, span: Span) -> bool:
        lower, start, end = self.passage.lower, numeral.start, numeral.end
        if _BOUND_UP_AFTER.match(lower, end) or _BOUND_UP_BEFORE.search(
            lower, max(span[0], start - 16), start
        ):
            return False
        if start - span[0] < 9 and (listed := _LIST_NUMBER.match(lower, *span)) and end < listed.end():
            return False
        if numeral.spelt and lower[start:end] == "one":
            return self.fits(numeral) or bool(_COUNTING_ONE.search(lower, max(0, start - 9), end + 3))
        return True

    def _weigh(self, numeral: Numeral, span: Span) -> Statement:
        passage, lower, start, end = self.passage, self.passage.lower, numeral.start, numeral.end
        before = max(0, start - 24), start
        limit = _LIMIT_BEFORE.search(lower, *before) or _LIMIT_AFTER.match(lower, end)
        computed = bool(_RESULT_BEFORE.search(lower, *before))
        novelty = 4 if computed else self._novelty(numeral)
        weight = (
            novelty
            + 4 * bool(passage.bold_at(start))
            + 3 * self.fits(numeral)
            + 2 * computed
            + bool(_PREDICATE_BEFORE.search(lower, *before))
            - 4 * in_side_clause(passage, start)
            - 5 * bool(_EQUATED_AFTER.match(lower, end))
            - 3 * bool(_DAY_OR_RANK.match(lower, end))
            - 2 * numeral.spelt
        )
        if limit and not (self.question.wants_extreme and re.match("at |up to", limit[0])):
            return Statement(numeral, weight - 2, novelty > 0, computed, limit[0].strip(": \n"))
        if not limit and denied(passage, start, end):
            return Statement(numeral, DENIED, False, False, "not")
        return Statement(numeral, weight, novelty > 0, computed, "")

    def _novelty(self, numeral: Numeral) -> int:
        """4 for a number that the prompt does not hold, down to 0 for one copied from it with its noun."""
        followers = self.question.given.get(numeral.value)
        if followers is None:
            return 4
        if self._results is None:
            self._results = set(
                re.findall(r"= ?\$?(-?\d+(?:\.\d+)?)(?![\d.]*+ ?[-+*/×x(])", self.passage.lower)
            )
        copied = next_word(self.passage.lower, numeral.end) in followers
        return 2 * (literal(numeral.value) in self._results) + (not copied)

    def _clause_fit(self, statement: Statement, span: Span) -> float:
        """Less than 2: it parts "Ann is 12 and Bob is 15" by who was asked about."""
        lower, start = self.passage.lower, statement.numeral.start
        before = _CLAUSE_BREAK.split(lower[max(span[0], start - 80) : start])[-1]
        after = _CLAUSE_BREAK.split(lower[start : min(span[1], start + 80)])[0]
        return min(self.relevance((start - len(before), start + len(after))), 6) * 0.3

    def _are_rivals(self, first: Statement, second: Statement) -> bool:
        """ "72 or 84" are; "2.5 hours, or 150 minutes" and "12/7, or 1.71" say one thing twice."""
        lower, one, other = self.passage.lower, first.numeral, second.numeral
        if DENIED in (first.weight, second.weight) or _rounds_to(one.value, other.value):
            return False
        if _LISTED.fullmatch(lower, one.end, other.start):
            return first.news and second.news and not _DAY_OR_RANK.match(lower, one.end)
        between = _ALTERNATIVE.fullmatch(lower, one.end, min(other.start, one.end + REACH))
        if not between or one.currency != other.currency:
            return False
        unit, other_unit = next_word(lower, one.end), next_word(lower, other.end)
        if unit == other_unit:
            return not re.match(r" [a-z]+,? (?:and )?\d", lower[other.end : other.end + 24])
        return not between["unit"] and "%" not in (unit, other_unit)


DENIED = -99
_PHRASE_END = re.compile(r"\b(?:of|in|to|for|per|and|or|on|at|with|is|are)\b")


def _rounds_to(one: Decimal, other: Decimal) -> bool:
    """Whether one value is the other with fewer decimals."""
    short, long = sorted((literal(one), literal(other)), key=lambda text: len(text.partition(".")[2]))
    places = len(short.partition(".")[2])
    gap = EXACT.subtract(one, other).copy_abs()
    return not gap or (places < len(long.partition(".")[2]) and gap < Decimal(f"1e-{places}"))
