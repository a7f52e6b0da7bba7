"""Find the one option that a reply commits to. Nothing here sees the reference."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field

from format_graders.extract.marks import Mark, find_marks
from format_graders.extract.mentions import Mention, has_rival
from format_graders.extract.options import Options
from format_graders.extract.passage import Passage, Span
from format_graders.extract.stance import (
    DECLINES,
    HEDGES,
    REACH,
    REFUSAL,
    asks,
    concludes,
    denied,
    in_side_clause,
    last_correction,
    negated_subject,
    words,
)
from format_graders.extract.steps import Found, read_reply, run_steps
from format_graders.extract.text import unframe
from format_graders.outcome import NoAnswer, Reading

_NO_OPTION = NoAnswer("the reply commits to no option")
_MISMATCH = NoAnswer("the reply gives one option's key with another's text")

_BEST = r"(?:correct|right|best|closest|(?:most|least) \w+)"
# Words before a mention that choose it: "I would pick", "the best option is", "which matches".
_CHOSEN_BEFORE = words(rf"""
    (?:\b(?:i|we)(?:'d|'ll| would| will| should)? (?:choose|pick|select|go with|go for|say)|\bgoing with
    |\b{_BEST}(?: \w+)? (?:option|choice|one|statement|response|match|label|category)(?: \w+)?(?: is| would be|:)
    |\bmy (?:choice|pick|guess)(?: is| would be|:)|(?:\A|\n)(?:choice|option|label|category|class|sentiment):
    |\b(?:corresponds?|corresponding) to|\b(?:this|which|that) (?:matches|leaves))
    :?\s{{1,3}}(?:(?:option|choice) )?["'(]?\Z""")
# Words after one that do: "is the best answer", "- correct".
_CHOSEN_AFTER = words(rf"""
    ["')\].]{{0,2}},?(?: (?:is|would be|seems(?: to be)?|must be)(?: \w+ly| therefore| indeed)?
        (?: (?:the |my )(?:only |single )?(?:{_BEST}|answer|choice)\b| correct\b| right\b)
    | best \w+s\b| ?[-:—(] ?(?:correct\b(?! \w)|[✓✔✅])| ?[✓✔✅])""")
# In a list that goes through the options, the verdict on one of them.
_APPROVED = words(
    r"""(?:[-:—(.] ?|\b(?:this|that|it)(?: \w+)? is (?:the )?)(?:correct|right answer|best answer)\b(?!ly|,? but)|[✓✔✅]"""
)
_REJECTED = re.compile(r"\b(?:incorrect|wrong|not|no|false|unlikely|unrelated|irrelevant)\b|n't|[❌✗✘]")
_ITEM_START = re.compile(r"(?:\A|\n)[ #*>•-]{0,8}(?:\d{1,2}[.)] )?(?:(?:option|choice) )?[(\[]?\Z")
# A key that is the subject of a sentence is being discussed, not chosen: "(A) is too small".
_DISCUSSED = re.compile(r"""[)\]"']?(?:,| (?!because|since|as\b))? ?[a-z]""")


@dataclass(slots=True)
class ChoiceSearch:
    passage: Passage
    truncated: bool
    choices: Mapping[str, str]
    options: Options
    since: int = 0
    """What the reply said before this point, it has taken back."""
    _items: list[Mention] | None = field(default=None, repr=False)

    def within(self, span: Span) -> list[Mention]:
        mentions = self.options.mentions
        return mentions[
            bisect_left(mentions, (max(span[0], self.since),)) : bisect_left(mentions, (span[1],))
        ]

    def put_forward(self, span: Span) -> list[Mention]:
        """The mentions that a span does not deny: those in its main clause, and of those the keys, if any."""
        passage = self.passage
        standing = [
            one
            for one in self.within(span)
            if not (denied(passage, one.start, one.end) or self._is_ruled_out(one))
        ]
        if len(standing) < 2:
            return standing
        main = [one for one in standing if not in_side_clause(passage, one.start - 1)] or standing
        return [one for one in main if one.start in self.options.keyed] or main

    def found(self, mention: Mention) -> Found | NoAnswer:
        mentions = self.options.mentions
        if has_rival(self.passage, mentions, bisect_left(mentions, mention)):
            return HEDGES
        if mention.start in self.options.mismatched:
            return _MISMATCH
        return Found(mention.answer, mention.start, mention.end)

    def items(self) -> list[Mention]:
        """The mentions that head the lines of a list going through the options from the first."""
        if self._items is None:
            lower, keys = self.passage.lower, list(self.choices)
            heads = [
                one
                for one in self.options.mentions
                if _ITEM_START.search(lower, max(0, one.start - 24), one.start)
            ]
            self._items = []
            for head in heads:
                if len(self._items) < len(keys) and head.answer == keys[len(self._items)]:
                    self._items.append(head)
                elif head.answer == keys[0] and len(self._items) == 1:
                    self._items = [head]
            if len(self._items) < 2:
                self._items = []
        return self._items

    def prose(self) -> list[Span]:
        """The sentences that name an option, outside questions and that list."""
        passage, items = self.passage, self.items()
        listed = [(item.start, _line_end(passage, item.start)) for item in items]
        named = (
            one
            for one in self.within((0, len(passage.text)))
            if not any(a <= one.start < b for a, b in listed)
        )
        return [
            span
            for span in dict.fromkeys(passage.sentence_at(one.start) for one in named)
            if not asks(passage, span)
        ]

    def _is_ruled_out(self, mention: Mention) -> bool:
        """ "Argon is not ..." rules Argon out, unless no other option is named: the question may ask for the odd one."""
        return negated_subject(self.passage, mention.end) and not self.wants_odd_one

    wants_odd_one: bool = False


def read_choice(
    reply: str, prompt: str, choices: Mapping[str, str], *, truncated: bool
) -> Reading | NoAnswer:
    """The key of the option that the reply chooses."""

    def read(text: str) -> Reading | NoAnswer:
        bare = unframe(text)
        if bare and (not truncated or bare.step == "fence"):
            if bare.answer in choices:
                return bare
            if keys := [key for key in choices if key.lower() == bare.answer.lower()]:
                return (
                    Reading(keys[0], "case", "case")
                    if bare.answer == text
                    else Reading(keys[0], bare.step, bare.shape)
                )
        passage = Passage(text)
        search = ChoiceSearch(passage, truncated, choices, Options(passage, choices))
        search.wants_odd_one = bool(_ODD_ONE.search(prompt, 0, 2000))
        if (start := last_correction(passage)) and search.put_forward((start, len(passage.text))):
            search.since = start
        return run_steps(
            search, (declared, own_line), (refusal, verdict, conclusion, opening, elimination), _NO_OPTION
        )

    return read_reply(reply, read)


_ODD_ONE = re.compile(r"(?i)\b(?:which|what|all)\b[^.?\n]{0,120}\b(?:not|except)\b")


def declared(search: ChoiceSearch) -> Found | NoAnswer | None:
    """The reply says in so many words which option it chooses. Said of several, only a final word counts."""
    marked = [(one, mark.final) for mark in find_marks(search.passage) if (one := _marked(search, mark))]
    claims = marked or [
        (one, False) for one in search.within((0, len(search.passage.text))) if _is_chosen(search, one)
    ]
    if not claims:
        return None
    last, final = claims[-1]
    if len({one.answer for one, _ in claims}) == 1:
        return search.found(last)
    if final or concludes(search.passage, search.passage.sentence_at(last.start)):
        return search.found(last)
    finals = {one.answer: one for one, final in claims if final}
    return search.found(*finals.values()) if len(finals) == 1 else HEDGES


def _marked(search: ChoiceSearch, mark: Mark) -> Mention | None:
    passage = search.passage
    first = next(iter(search.within((mark.start, mark.end))), None)
    if not first or (search.truncated and first.end >= len(passage.text) - 1):
        return None
    if first in search.items() and "\n" in passage.text[mark.start - 3 : first.start]:
        return None
    if first.start - mark.start < 9 and not denied(passage, first.start, first.end):
        return first
    # A sentence under an "Answer:" that heads the reply may be only the first step of its working.
    if search.truncated or (mark.start < 16 and mark.end < len(passage.text)):
        return None
    return next(iter(search.put_forward((mark.start, mark.end))), None)


def _is_chosen(search: ChoiceSearch, mention: Mention) -> bool:
    passage, lower = search.passage, search.passage.lower
    start, end = mention.start, mention.end
    if _CHOSEN_AFTER.match(lower, end):
        return not (in_side_clause(passage, start - 1) or asks(passage, passage.sentence_at(start)))
    if search.truncated and end >= len(lower) - 1:
        return False
    return bool(_CHOSEN_BEFORE.search(lower, max(0, start - 56), start)) and mention not in search.items()


def own_line(search: ChoiceSearch) -> Found | NoAnswer | None:
    """An option alone on the first or the last line, outside a list of them all."""
    lower, mentions = search.passage.lower, search.within((0, len(search.passage.text)))
    alone = []
    for one in dict.fromkeys(mentions[:1] + mentions[-1:]):
        first, last = (
            one.start < 16 and _ITEM_START.search(lower, 0, one.start),
            _line_end(search.passage, one.end) == len(lower),
        )
        bare = _ITEM_START.search(lower, max(0, one.start - 24), one.start) and _REST_OF_LINE.match(
            lower, one.end
        )
        if bare and (first or last) and one not in search.items() and not (last and search.truncated):
            alone.append(one)
    if len({one.answer for one in alone}) > 1:
        # The last line may end a list of the options that were not chosen.
        return HEDGES if len(mentions) == 2 else search.found(alone[0])
    if (
        alone
        and alone[0] != mentions[0]
        and _heads_line(search, mentions[-2])
        and mentions[-2] not in search.items()
        and mentions[-2].answer != alone[0].answer
    ):
        return None
    return search.found(alone[0]) if alone else None


_REST_OF_LINE = re.compile(r"[^\w\n?]{0,4}(?:\n|\Z)")


def _heads_line(search: ChoiceSearch, mention: Mention) -> bool:
    return bool(_ITEM_START.search(search.passage.lower, max(0, mention.start - 24), mention.start))


def refusal(search: ChoiceSearch) -> NoAnswer | None:
    """The reply ends by saying that it cannot choose."""
    passage = search.passage
    start, end = passage.sentence_at(len(passage.text) - 1)
    declined = REFUSAL.search(passage.lower, start, end)
    if not declined or any(one.start <= declined.start() < one.end for one in search.within((start, end))):
        return None
    return (
        None
        if " but " in passage.lower[declined.end() :] and search.within((declined.end(), end))
        else DECLINES
    )


def verdict(search: ChoiceSearch) -> Found | NoAnswer | None:
    """The reply goes through the options, and approves one or sets one in bold."""
    passage = search.passage
    items = search.items()
    approved = [item for item, span in _entries(search) if _APPROVED.search(passage.lower, *span)]
    bold = [item for item in items if passage.bold_at(item.start)]
    for picked in (approved, bold):
        if len(picked) == 1 and not _concluded(search):
            return search.found(picked[0])
    return None


def conclusion(search: ChoiceSearch) -> Found | NoAnswer | None:
    """The last sentence that draws a conclusion and names one option."""
    mention = _concluded(search)
    return search.found(mention) if mention else None


def _concluded(search: ChoiceSearch) -> Mention | None:
    for sentence in reversed(search.prose()):
        if concludes(search.passage, sentence) and (named := search.put_forward(sentence)):
            return _foremost(search, named)
    return None


def opening(search: ChoiceSearch) -> Found | NoAnswer | None:
    """The first option put forward, when the reply starts with it or puts forward no other."""
    passage = search.passage
    named = [(span, mentions) for span in search.prose() if (mentions := search.put_forward(span))]
    if not named:
        return None
    every = [one for _, mentions in named for one in mentions]
    for group in (
        every,
        [one for one in every if passage.bold_at(one.start)],
        [one for one in every if _is_predicate(search, one)],
    ):
        if len({one.answer for one in group}) == 1:
            return search.found(group[0])
    span, first = named[0]
    if span[0] <= search.since and not _is_discussed(search, first[0]):
        return search.found(_foremost(search, first))
    span, last = named[-1]
    if span[1] == len(passage.text) or span[0] > (search.items() or every)[-1].start:
        return search.found(_foremost(search, last))
    return HEDGES


def elimination(search: ChoiceSearch) -> Found | None:
    """The reply goes through all the options and finds fault with all but one."""
    lower = search.passage.lower
    left = [item for item, span in _entries(search) if not _REJECTED.search(lower, *span)]
    if len(left) == 1 and len(search.items()) == len(search.choices) and not search.wants_odd_one:
        return Found(left[0].answer, left[0].start, left[0].end)
    return None


def _entries(search: ChoiceSearch) -> list[tuple[Mention, Span]]:
    """Each item of the list, with what is said of it."""
    items = search.items()
    if not items:
        return []
    lower = search.passage.lower
    gap = lower.find("\n\n", items[-1].end)
    ends = [*(item.start for item in items[1:]), gap if gap > 0 else len(lower)]
    return [(item, (item.end, end)) for item, end in zip(items, ends, strict=True)]


def _foremost(search: ChoiceSearch, mentions: list[Mention]) -> Mention:
    """Of several in one sentence: the one in bold, else the one after "is", else the first."""
    passage = search.passage
    return max(mentions, key=lambda one: (bool(passage.bold_at(one.start)), _follows_is(passage, one)))


def _follows_is(passage: Passage, mention: Mention) -> bool:
    return bool(_IS.search(passage.lower, max(0, mention.start - 24), mention.start))


_IS = re.compile(
    r"""(?:\b(?:is|are|was|were|be|as|called)|:)\s{1,3}(?:(?:the|an?|option|choice) )?["'(]?\Z"""
)


def _is_predicate(search: ChoiceSearch, mention: Mention) -> bool:
    return mention.start in search.options.keyed and not _is_discussed(search, mention)


def _is_discussed(search: ChoiceSearch, mention: Mention) -> bool:
    return (
        mention.start in search.options.keyed
        and not _follows_is(search.passage, mention)
        and bool(_DISCUSSED.match(search.passage.lower, mention.end))
        and mention.end - mention.start < 3
    )


def _line_end(passage: Passage, index: int) -> int:
    end = passage.text.find("\n", index)
    return end if end >= 0 else len(passage.text)
