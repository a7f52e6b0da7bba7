"""The date or time that a statement gives, in ISO form. Babel knows each locale's months and their order."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, time
from functools import cache, partial
from typing import NamedTuple

from format_graders.extract.core.glossary import Language, all_languages, all_locales, detect_language, edited
from format_graders.extract.core.passage import plain_text
from format_graders.extract.core.patterns import pattern
from format_graders.extract.core.question import parse_question, stems
from format_graders.extract.core.stance import (
    DECLINES,
    DISOWNED,
    HEDGES,
    cue_text,
    disowns,
    find_refusal,
    last_correction,
)
from format_graders.extract.stated.statements import (
    NOTHING_STATED,
    WINDOW,
    Reader,
    extract_stated,
    infer_conclusion,
    main_clause,
    plain_lines,
    sentences,
    shape_around,
    split_statements,
)
from format_graders.outcome import Extraction, NoAnswer

_TWO_WAYS = NoAnswer("the date can be read two ways: ask for ISO form, or set the grader's `locale`")
_IMPOSSIBLE = NoAnswer("the reply names a date or time that does not exist")
_INCOMPLETE = NoAnswer("the reply does not give the whole date and time")

_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|[.º°]|-?го)?"
_YEAR = r"(?P<year>\d{4})(?!\d| ?b\.?c)"
_MONTH = r"(?P<month>[^\W\d_]{3,16})\.?"
_DATES = [
    pattern(rf"(?<![\d:]){form}")
    for form in (
        r"(?P<year>\d{4}) ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?(?P<day>\d\d?)(?!\d)[日号일]?",
        r"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)(?P=mark) ?(?P<year>\d{4}|\d\d)(?!\d)",
        r"(?:\A|(?<=is |on )|(?<=: ))(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?!\d)",
        rf"{_DAY}(?: of | de |[- ])?{_MONTH}(?:,? (?:del? |of )?|-)?{_YEAR}",
        rf"\b{_MONTH} (?:the )?{_DAY},? {_YEAR}",
        rf"(?P<year>\d{{4}}),?[- ]{_MONTH}[- ]{_DAY}(?![\d:])",
    )
]
_DAY_AND_MONTH = pattern(r"\b(?=([^\W\d_]{3,16})\.? \d|\d\d?\S{0,2} (?:of |de )?([^\W\d_]{3,16}))")
_HAN = "[〇零一二两三四五六七八九十]"
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "民國": 1911}  # The year before each began.
_HAN_NUMBER = pattern(rf"""
    (?P<era>{"|".join(_ERAS)})?(?<![周期第])(?P<number>(?(era)\d{{1,3}}(?=年)|(?!))
    |{_HAN}{{1,4}}(?=[年月日号]|[点時](?:[半钟整]|{_HAN}))|(?<=[午上晨前後点時到至]){_HAN}{{1,3}}(?=[点時分]))""")
_HAN_DIGITS = str.maketrans("〇零一二两三四五六七八九", "001223456789", "十")
_PERIOD = r"[ap](?:\. ?)?m\b\.?|(?:in the|this) (?:morning|afternoon|evening)|at (?:night|lunchtime)|tonight"
# The hour at which each half of the clock begins: "12 in the evening" is midnight, and "2 at night" is 02:00.
_HALF_DAYS = {"morn": 0, "lunch": 10, "after": 12, "even": 15, "tonight": 15, "night": 18, "p": 12, "a": 0}
_TIME = pattern(rf"""
    (?:\b(?!am\b)(?P<lead>{_PERIOD}|(?<=\w[wy] )(?:afternoon|evening|night)),?(?: at)? ?)?
    (?P<at>\A|(?<=\b[àa] )|(?<=\bat ))?  # Elsewhere, 14h is a duration.
    (?:(?P<part>half|quarter) (?P<way>past|to) )?(?<![\d:+.])(?P<hour>\d\d?)
    (?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?P<fraction>\.\d{{1,6}})?)?(?![\d:])
    |(?: ?h ?| uhr |\.(?=\d\d ?(?:[ap]\.? ?m\b|uhr))| ?[点時时시] ?)(?P<minutes>\d\d?)(?!\d)[分분]?
    |[点時时시]| o'clock|(?(at) ?h\b|(?!))|(?= ?(?:uhr\b|{_PERIOD}))|(?(part)\b|(?!)))(?: uhr)?
    (?: ?(?:(?P<period>{_PERIOD}|midnight)|noon))?
    (?: ?\(?(?P<utc>z\b|utc|gmt))?
    (?P<offset>(?(utc)[-+]\d\d?(?::?\d\d)?|(?:\+|(?<=:\d\d:\d\d)-|(?<=t\d\d:\d\d)-)\d\d:?\d\d))?
    |\b(?:12 )?(?P<word>noon|midday|midnight)\b""")
_RELATIVE = pattern(r"""
    (?:\b(?:before|after|since|from|than|past|(?:quarter|minutes|ten|twenty|five) to|prior to|following
        |(?:ahead|eve|week) of)|(?:\bnot|n't)(?: (?!until|till|only|forget|miss)[^\W\d]+)?)
    (?: (?:on|at|the|be|held|place|[a-z]+day,?))* \Z""")
_RANGE_BEFORE = pattern(r"""
    (?:\bbetween|\d(?:st|nd|rd|th|er|[.ºh])?(?:(?: de| of)? (?P<month>[^\W\d]{3,16})\.?)??,? ?
        (?:@or|\band|\b(?:to|through|until)(?: [a-z]+day,?)?|[-—~/]))(?: on| at)?(?: the)? ?\Z""")
_RANGE_AFTER = pattern(r"""
    (?: ?\(\w{1,3}\))?,? ?(?:@or|(?:and|to|through|until|[-—~/]) ?(?:in the \w+ |[a-z]{3,9} )?\d
    |(?:plus|minus|\+)[ ]|is not\b)|@negated_verb""")
_BOUND = pattern(r"\bat the (?:latest|earliest)\b|\bsome ?time (?:by|until)\b")
_LIMIT = pattern(r"(?i)\b(?:by|until|due|deadline|late|earl|last|soon|must|should|need|ha(?:ve|s) to|expir)")
_DOUBT = pattern("@maybe")
_NEXT_EVENT = pattern(
    r",? and (?!(?:on|at|by|the)\b)(?=[a-z]+ [a-z ]*\b(?:on|at)\b)|; |\n(?=[-* ]*[A-Z][a-z ]+: )"
)
_ORDER_SHOWN = pattern(r"""
    (?i)(?<![\w./-])(?:(?P<month>(?:mm|0?\d|1[0-2])[-/.](?:dd|1[3-9]|[23]\d))
    |(?P<day>(?:dd|tt|jj|1[3-9]|[23]\d)[-/.](?:mm|0?\d|1[0-2])))[-/.](?:[yja]{2}|\d{4}\b)""")
_GOES_ON = pattern(r"""
    (?m)(?:^\W*|[,;] )(?:@conclusion|(?:however|but|instead|sorry|no|or)\b)|@final|@doubt
    |^\W*(?:it|this|that) (?:is|was|will be) (?:on |at )?\w* ?\d
    |\b(?:mov|postpon|resched|chang|exten|updat|delay|push|continu|correct|original|revis|now\b)""")
_AFTER_LAST_DATE = pattern(r"(?s)\A.*(?:\d{4}|\d:\d\d)")
# The reply changes its date, or ends on one that it gives only in part.
_CHANGED = pattern(r"""
    \b(?:been|was|is) (?:postponed|moved|rescheduled|cancell?ed|delayed|pushed back)\b(?! from| in )
    |\b(?:mov|chang|push|shift|postpon|reschedul)ed(?: it)?(?: back)? to[ ]
        (?:the \d|(?:\d\d?\w* )?(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)\w*(?: \d|\W*\Z))
    |(?<!which )(?<!that )\bis (?:tomorrow|next (?:\w+day|week|month))\b
    |\b(?:is now|and \w+) \w+ \w+ (?:later|earlier)|\b(?:the \d\d?(?:st|nd|rd|th)|and \w+ at \d\d?)\W*\Z""")


class _Found(NamedTuple):
    start: int
    end: int
    value: str | NoAnswer


def extract_date(reply: str, prompt: str, locale: str | None, *, truncated: bool) -> Extraction | NoAnswer:
    """The date and the time that the reply gives. They are one moment only if one statement has both."""

    leading = _leading_field(locale) or _leading_field_in(prompt)

    def search(*, dates: bool, times: bool) -> Extraction | NoAnswer:
        read = _Reader(locale, leading, dates, times, wants_limit=bool(_LIMIT.search(prompt)))
        return extract_stated(
            reply, prompt, read, truncated=truncated, infer=partial(_inferred, read, prompt)
        )

    day, hour = search(dates=True, times=False), search(dates=False, times=True)
    if isinstance(day, NoAnswer):
        return day if hour is NOTHING_STATED else hour
    if isinstance(hour, NoAnswer):
        return day
    both = search(dates=True, times=True)
    return both if isinstance(both, Extraction) else replace(day, answer=f"{day.answer}, {hour.answer}")


def _inferred(read: Reader, prompt: str, text: str) -> Extraction | NoAnswer:
    found = _asked_for(read, prompt, text) or infer_conclusion(read, text)
    is_changed = _CHANGED.search(cue_text(_AFTER_LAST_DATE.sub("", text[-WINDOW:])))
    return DISOWNED if is_changed and isinstance(found, Extraction) else found


def _asked_for(read: Reader, prompt: str, text: str) -> Extraction | None:
    """Of several dates, the first whose clause repeats most of the question, unless the reply goes on."""
    statements = split_statements(text) if len(text) <= WINDOW else []
    clauses = [clause for one in statements for clause in _NEXT_EVENT.split(one)]
    dated = {at: found for at, clause in enumerate(clauses) if (found := read(clause))}
    if len(dated) < 2:
        return None
    topic = parse_question(prompt).topic
    asked = {at: topic.intersection(stems(cue_text(clauses[at]))) for at in dated}
    relevance = {at: len(words) for at, words in asked.items()}
    best, second = sorted(dated, key=lambda at: -relevance[at])[:2]
    is_tie = relevance[best] == relevance[second]
    # From a date that the prompt gives, a reply may be working towards a new one.
    given = [found for one in split_statements(prompt[-WINDOW:]) if (found := read(one))]
    new = [at for at in dated if dated[at] not in given]
    if new == [max(dated)] and ": " in clauses[new[0]] and (is_tie or best == new[0]):
        best = new[0]
    elif (given and (is_tie or (new and best not in new))) or not relevance[best]:
        return None
    elif is_tie and any(clauses[best] in one and clauses[second] in one for one in statements):
        return None  # The second clause may only have left out the subject.
    answer, rest = dated[best], cue_text("\n".join(clauses[best + 1 :]))
    # A later date must be that of something else, which its clause names.
    if any(asked[at] >= asked[best] for at in dated if at > best):
        return None
    goes_on = last_correction(rest) is not None or disowns("", f". {rest}") or _GOES_ON.search(rest)
    if goes_on or isinstance(answer, NoAnswer):
        return None
    return Extraction(answer, "mention", shape_around(text, answer))


@dataclass(frozen=True)
class _Reader:
    locale: str | None
    leading: str
    """Whether the `day` or the `month` comes first in 03/05/2031. Empty if nothing says."""
    wants_date: bool
    wants_time: bool
    wants_limit: bool

    def __call__(self, statement: str) -> str | NoAnswer | None:
        lines = [line for line in plain_lines(statement).split("\n") if line.strip()] or [""]
        # Lines that follow without a sentence's end, such as "Date: ..." and "Time: ...", belong together.
        text = main_clause((sentences(plain_text(" ".join(lines))) or [""])[0]).lower()
        if find_refusal(english := cue_text(text), (0, len(english))):
            return DECLINES
        language = detect_language(text)
        text = _in_english(text)
        dates = list(self._dates(text))
        undated = text
        for start, end, _ in dates:
            undated = undated[:start] + " " * (end - start) + undated[end:]
        parts = []
        if self.wants_date:
            parts.append(
                _the_one(language, text, dates) or (_INCOMPLETE if self._names_a_day(text) else None)
            )
        if self.wants_time:
            times = [self._time(found) for found in _TIME.finditer(undated)]
            parts.append(_the_one(language, undated, times))
        if any(parts) and not self.wants_limit and _BOUND.search(text):
            return HEDGES
        if all(parts) or not any(parts):
            refusal = next((part for part in parts if not isinstance(part, str)), "")
            return "T".join(map(str, parts)) if refusal == "" else refusal
        return _INCOMPLETE

    def _names_a_day(self, text: str) -> bool:
        """With no year. An earlier date in the reply is then not its answer."""
        return any((found[1] or found[2]) in _months(self.locale) for found in _DAY_AND_MONTH.finditer(text))

    def _dates(self, text: str) -> Iterator[_Found]:
        taken: set[int] = set()
        for found in (found for form in _DATES for found in form.finditer(text)):
            if taken.isdisjoint(range(*found.span())) and (value := self._date(found.groupdict())):
                taken.update(range(*found.span()))
                yield _Found(*found.span(), value)

    def _date(self, fields: dict[str, str]) -> str | NoAnswer | None:
        if len(fields["year"]) < 4:
            return _TWO_WAYS
        if "first" in fields:
            first, second = int(fields["first"]), int(fields["second"])
            orders = {"day": [(second, first)], "month": [(first, second)]}
            readings = orders.get(self.leading, [(first, second), (second, first)])
        elif month := int(name) if (name := fields["month"]).isdecimal() else _months(self.locale).get(name):
            readings = [(month, int(fields["day"]))]
        else:
            return None
        days = set()
        for month, day in readings:
            with suppress(ValueError):
                days.add(date(int(fields["year"]), month, day).isoformat())
        return _TWO_WAYS if len(days) > 1 else days.pop() if days else _IMPOSSIBLE

    def _time(self, found: re.Match[str]) -> _Found:
        start = found.start()
        hour = int(found["hour"] or (0 if found["word"] == "midnight" else 12))
        if (period := found["period"] or found["lead"]) and hour <= 12:
            first = next(first for word, first in _HALF_DAYS.items() if word in period)
            hour = (first + (hour - first) % 12) % 24
        minute = int(found["minute"] or found["minutes"] or {"half": 30, "quarter": 15}.get(found["part"], 0))
        if found["way"] == "to":
            hour, minute = (hour - 1) % 24, 60 - minute
        try:
            clock = time(hour, minute, int(found["second"] or 0))
        except ValueError:
            return _Found(start, found.end(), _IMPOSSIBLE)
        text = clock.isoformat("seconds" if found["second"] else "minutes") + (found["fraction"] or "")
        return _Found(start, found.end(), text + _zone(found))


def _in_english(text: str) -> str:
    """A date alone rarely shows its language, so the words for dates and times of every one are replaced."""
    text = _HAN_NUMBER.sub(_in_digits, text)
    for language in all_languages():
        for english, words in language.dates.items():
            text = words.sub(f" {english} " if english.isascii() else english, text)
    return re.sub(" (?=[:,])", "", " ".join(text.split()))


def _in_digits(found: re.Match[str]) -> str:
    digits = re.sub("^十", "1", re.sub("十$", "十0", found["number"])).translate(_HAN_DIGITS)
    return str(_ERAS.get(found["era"], 0) + int(digits)).zfill(len(digits))


def _zone(found: re.Match[str]) -> str:
    if not found["offset"]:
        return "Z" if found["utc"] else ""
    digits = found["offset"][1:].replace(":", "")
    digits = digits.zfill(4) if len(digits) > 2 else f"{digits:0>2}00"
    return f"{found['offset'][0]}{digits[:2]}:{digits[2:]}"


def _the_one(language: Language | None, text: str, candidates: list[_Found]) -> str | NoAnswer | None:
    """The only value that the sentence asserts. "Ten days after March 1" does not assert March 1."""
    values: set[str | NoAnswer] = set()
    for start, end, value in candidates:
        before, after = text[max(0, start - 48) : start], text[end:]
        if _RELATIVE.search(before):
            continue
        cues = cue_text(edited(before, language.glosses(before)) if language else before)
        if disowns(cues.rstrip(), after):
            return DISOWNED
        other = _RANGE_BEFORE.search(before)
        ends_range = other and (not other["month"] or other["month"] in _months(None))
        if ends_range or _RANGE_AFTER.match(after) or _DOUBT.search(cues):
            return HEDGES
        values.add(value)
    if len(values) == 1:
        return values.pop()
    return HEDGES if values else DISOWNED if candidates else None


@cache
def _months(locale: str | None) -> dict[str, int]:
    from babel import Locale

    return {"sept": 9} | {
        name.lower().rstrip(".").removeprefix("de "): number
        for language in (*all_locales(), *filter(None, [locale]))
        for widths in Locale.parse(language.replace("-", "_")).months.values()
        for width in ("wide", "abbreviated")
        for number, name in widths[width].items()
    }


@cache
def _leading_field(locale: str | None) -> str:
    """English with no country does not say."""
    from babel import Locale

    if locale in (None, "en"):
        return ""
    order = re.sub("[^dMy]", "", Locale.parse(str(locale).replace("-", "_")).date_formats["short"].pattern)
    return {"d": "day", "M": "month"}.get(order[:1], "")


def _leading_field_in(prompt: str) -> str:
    """The prompt may ask for DD/MM/YYYY, or show it by a date such as 20/12/2031."""
    shown = {found.lastgroup or "" for found in _ORDER_SHOWN.finditer(prompt)}
    return shown.pop() if len(shown) == 1 else ""
