"""Find the one option that a reply commits to. Nothing here sees the reference."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property

from format_graders.extract.listing import Item, fills_line, find_items
from format_graders.extract.marks import Mark, find_marks
from format_graders.extract.mentions import Mention, follows_is, foremost, is_hedged, narrow
from format_graders.extract.number import NumberSearch
from format_graders.extract.options import Options, option_values
from format_graders.extract.passage import Passage
from format_graders.extract.question import read_question
from format_graders.extract.stance import (
    DECLINES,
    HEDGES,
    asks,
    called_wrong,
    concludes,
    find_refusal,
    in_side_clause,
    last_correction,
    negated_predicate,
    ruled_out,
    words,
)
from format_graders.extract.steps import Found, read_reply, run_steps
from format_graders.extract.text import unframe
from format_graders.outcome import NoAnswer, Reading

_NO_OPTION = NoAnswer("the reply commits to no option")
_MISMATCH = NoAnswer("the reply gives one option's key with another's text")

_MOST = "(?:most|least) (?:likely|appropriate|accurate|suitable|probable|plausible|reasonable|fitting)"
_BEST = f"(?:correct|right|best|closest|{_MOST})"
# Words before a mention that choose it: "I would pick", "the best option is", "which corresponds to".
_CHOSEN_BEFORE = words(rf"""
    (?:\b(?:i|we)(?:'d|'ll| would| will| should)? (?:choose|pick|select|go with|go for|say)|\bgoing with
    |\b{_BEST}(?: \w+)? (?:option|choice|one|statement|response|match|label|category)(?: \w+)?
        (?: is| would be|:)
    |\bmy (?:choice|pick|guess)(?: is| would be|:)|(?:\A|\n)(?:choice|option|label|category|class):
    |\b(?:corresponds?|corresponding|closest) to(?= option| choice| \()|\b(?:this|which|that) leaves)
    :?\s{{1,3}}(?:(?:option|choice) )?["'(]?\Z""")
# Words after one that do: "is the best answer", "fits best", "is correct".
_CHOSEN_AFTER = words(rf"""
    ["')\].]{{0,2}},?(?: (?:is|would be|seems(?: to be)?|must be)(?: \w+ly| therefore| indeed)?
        (?: (?:the|my) (?:only )?(?:{_BEST}(?: \w+)?|answer|choice|one(?=\.))\b(?! \w+ (?:for|if)\b)
        | {_MOST}(?=[.,])|(?<!partially)(?<!partly)(?<!technically) (?P<true>correct|right)\b)
        (?! (?:for|if|when|only|in that)\b|,? but\b)
    | best \w+s\b| \w+s best\b)""")
_DIGIT = re.compile(r"\d")
_VERB_FOLLOWS = re.compile(r"""[)\]"']? (?!because|since|as\b)[a-z]""")


class ChoiceSearch:
    def __init__(self, passage: Passage, prompt: str, choices: Mapping[str, str], *, truncated: bool) -> None:
        self.passage = passage
        self.truncated = truncated
        self.prompt = prompt
        self.choices = choices
        self.question = read_question(prompt)
        self.options = Options(passage, choices)
        self.mentions = self.options.mentions
        """Less those that a correction with an option of its own takes back."""
        start = last_correction(passage.lower)
        if start and any(map(self.stands, later := self.options.within((start, len(passage.text))))):
            self.mentions = later

    def found(self, mention: Mention) -> Found | NoAnswer:
        if self.is_hedged(mention):
            return HEDGES
        if mention.start in self.options.mismatched:
            return _MISMATCH
        return Found(mention.answer, mention.start, mention.end)

    def is_hedged(self, mention: Mention) -> bool:
        return is_hedged(self.passage, self.mentions, bisect_left(self.mentions, mention))

    def is_keyed(self, mention: Mention) -> bool:
        return mention.start in self.options.keyed

    def is_faulted(self, mention: Mention) -> bool:
        passage = self.passage
        return called_wrong(passage, mention.end) or negated_predicate(passage, mention.end) is not None

    def stands(self, mention: Mention) -> bool:
        """It is neither asked about nor denied. Where the odd one is wanted, to fault one is to choose it."""
        passage = self.passage
        if asks(passage, passage.sentence_at(mention.start)):
            return False
        if ruled_out(passage, mention.start):
            return (
                "except" in passage.lower[max(0, mention.start - 16) : mention.start]
                and self.question.wants_odd_one
            )
        return not self.is_faulted(mention) or self.question.wants_odd_one

    @cached_property
    def items(self) -> list[Item]:
        return find_items(self.passage, self.options, list(self.choices))

    @cached_property
    def unlisted(self) -> list[Mention]:
        """The mentions that stand, outside any list of the options."""
        listed = {one for item in self.items for one in self.options.within((item.head.start, item.end))}
        return [mention for mention in self.mentions if mention not in listed and self.stands(mention)]

    def pick(self, mentions: list[Mention]) -> Mention:
        """Keys count for more than texts, which also turn up in explanations."""
        mentions = narrow(
            mentions,
            lambda one: not self.is_hedged(one),
            lambda one: self.question.wants_odd_one and self.is_faulted(one),
            lambda one: self.is_keyed(one) and not self.is_discussed(one),
        )
        return foremost(self.passage, self.question, mentions)

    def is_discussed(self, mention: Mention) -> bool:
        """A key that is the subject of its sentence is not yet chosen: "(A) is too small"."""
        start, end = self.passage.sentence_at(mention.start)
        if mention.start - start > 20 or mention.end - mention.start > 2:
            return False
        return bool(_VERB_FOLLOWS.match(self.passage.lower, mention.end, end)) and not follows_is(
            self.passage, mention
        )


def read_choice(
    reply: str, prompt: str, choices: Mapping[str, str], *, truncated: bool
) -> Reading | NoAnswer:
    """The key of the option that the reply chooses."""

    def key_for(answer: str) -> str | None:
        return (
            answer
            if answer in choices
            else next((key for key in choices if key.lower() == answer.lower()), None)
        )

    def read(text: str) -> Reading | NoAnswer:
        if bare := unframe(text, key_for, truncated=truncated):
            return Reading(key_for(bare.answer) or bare.answer, bare.step, bare.shape)
        search = ChoiceSearch(Passage(text), prompt, choices, truncated=truncated)
        return run_steps(search, (marked, own_line, chosen), (refusal, verdict, value, mention), _NO_OPTION)

    return read_reply(reply, read)


def marked(search: ChoiceSearch) -> Found | NoAnswer | None:
    """The option in a box, a tag or an answer label. Of several, only a final word counts."""
    claims = [(one, mark.final) for mark in find_marks(search.passage) if (one := _in_mark(search, mark))]
    return _settle(search, claims)


def own_line(search: ChoiceSearch) -> Found | NoAnswer | None:
    """An option alone on the first or the last line, and not as one of a list."""
    passage, heads = search.passage, {item.head for item in search.items}
    alone = []
    for one in search.mentions[:1] + search.mentions[1:][-1:]:
        last = passage.line_end(one.end) == len(passage.text)
        at_edge = not search.truncated if last else "\n" not in passage.text[: one.start]
        if at_edge and one not in heads and search.options.heads_line(one.start) and fills_line(passage, one):
            alone.append(one)
    if len({one.answer for one in alone}) > 1:
        return HEDGES
    return search.found(alone[0]) if alone and search.stands(alone[0]) else None


def chosen(search: ChoiceSearch) -> Found | NoAnswer | None:
    """The reply says in other words which option it takes: "I would pick B", "B is correct"."""
    heads = {item.head for item in search.items}
    claims = [one for one in search.mentions if _is_chosen(search, one, listed=one in heads)]
    return _settle(
        search, [(one, False) for one in narrow(claims, lambda one: one not in heads)], otherwise=None
    )


def refusal(search: ChoiceSearch) -> NoAnswer | None:
    """The reply ends by saying that it cannot choose."""
    passage = search.passage
    start, end = passage.sentence_at(len(passage.text) - 1)
    declined = find_refusal(passage.lower, (start, end))
    if not declined or any(one.start <= declined.start() < one.end for one in search.mentions):
        return None
    # "I am not sure, but B" and a disclaimer after an opening answer still commit.
    but = passage.lower.find(" but ", declined.end())
    answered = start and search.unlisted and not passage.sentence_at(search.unlisted[0].start)[0]
    if (but >= 0 and search.options.within((but, end))) or (answered and declined[0].endswith("answer")):
        return None
    return DECLINES


def verdict(search: ChoiceSearch) -> Found | None:
    """The reply only lists the options, and approves one, sets one in bold or faults all the others."""
    items, passage = search.items, search.passage
    if any(
        search.is_keyed(one) or concludes(passage, passage.sentence_at(one.start)) for one in search.unlisted
    ):
        return None
    odd = bool(items) and search.question.wants_odd_one
    whole = len(items) == len(search.choices)
    for picked in (
        [item.head for item in items if item.approved],
        [item.head for item in items if passage.bold_at(item.head.start)],
        [item.head for item in items if whole and item.rejected == odd],
    ):
        if len(picked) == 1:
            return Found(picked[0].answer, picked[0].start, picked[0].end)
    return None


def value(search: ChoiceSearch) -> Found | NoAnswer | None:
    """The options are numbers and the reply names no key: the number that it commits to picks the option."""
    passage, named = search.passage, search.unlisted
    if any(map(search.is_keyed, named)) or (search.items and not named):
        return None
    values = option_values(search.choices) if _DIGIT.search(passage.text) else None
    if not values:
        return None
    reading = NumberSearch(passage, search.prompt, (), truncated=False).run()
    if isinstance(reading, NoAnswer):
        # The reply may still have named an option that is no number, or a bare key.
        return None if any(not passage.text[one.start].isdigit() for one in named[-1:]) else reading
    key = values.get(Decimal(reading.answer))
    if key is None:
        if named and len(passage.text) - named[-1].end < 3:
            return search.found(named[-1])  # It went on to the nearest option.
        return NoAnswer(f"the reply's number, {reading.answer[:40]}, is not among the options")
    start, end, _ = next((one for one in reversed(named) if one.answer == key), (0, 0, key))
    return Found(key, start, end)


def mention(search: ChoiceSearch) -> Found | NoAnswer | None:
    """The option that the reply's prose puts forward, first or in conclusion."""
    if not search.unlisted:
        return None
    picked, passage = search.pick(search.unlisted), search.passage
    discussed = {one.answer for one in search.unlisted if search.is_discussed(one)}
    if (
        len(discussed) > 2
        and search.is_discussed(picked)
        and not concludes(passage, passage.sentence_at(picked.start))
    ):
        return HEDGES
    return search.found(picked)


def _settle(
    search: ChoiceSearch, claims: list[tuple[Mention, bool]], otherwise: NoAnswer | None = HEDGES
) -> Found | NoAnswer | None:
    if not claims:
        return None
    last, passage = claims[-1][0], search.passage
    if len({one.answer for one, _ in claims}) == 1 or concludes(passage, passage.sentence_at(last.start)):
        return search.found(last)
    finals = [one for one, final in claims if final]
    return search.found(finals[-1]) if finals else otherwise


def _in_mark(search: ChoiceSearch, mark: Mark) -> Mention | None:
    passage, span = search.passage, (mark.start, mark.end)
    named = [one for one in search.options.within(span) if one >= search.mentions[0]]
    if not named or (search.truncated and not _is_complete(passage, named[0])):
        return None
    first = named[0]
    if "\n" in passage.text[mark.start - 3 : first.start] and any(
        item.head == first for item in search.items
    ):
        return None
    if first.start - mark.start < 9 and not ruled_out(passage, first.start):
        return (
            first
            if search.stands(first) or (not called_wrong(passage, first.end) and not asks(passage, span))
            else None
        )
    # A sentence under an "Answer:" that heads the reply may be only the first step of its working.
    if search.truncated or (mark.start < 10 and mark.end < len(passage.text)):
        return None
    standing = [one for one in named if search.stands(one)]
    return search.pick(standing) if standing else None


def _is_chosen(search: ChoiceSearch, one: Mention, *, listed: bool) -> bool:
    passage, lower = search.passage, search.passage.lower
    if after := _CHOSEN_AFTER.match(lower, one.end):
        if after["true"] and search.question.wants_odd_one:
            return False
        return search.stands(one) and not in_side_clause(passage, max(0, one.start - 1))
    if listed or (search.truncated and not _is_complete(passage, one)):
        return False
    return bool(_CHOSEN_BEFORE.search(lower, max(0, one.start - 56), one.start))


def _is_complete(passage: Passage, one: Mention) -> bool:
    """Enough follows it to show that a cut-off reply was not going on to "or C"."""
    return len(passage.text) - one.end > 8
