"""Search free text for an accepted answer that the reply stands behind."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from format_graders.extract.marks import find_marks
from format_graders.extract.mentions import Mention, find_phrase, has_rival, longest
from format_graders.extract.passage import Passage
from format_graders.extract.stance import (
    DECLINES,
    HEDGES,
    REFUSAL,
    asks,
    concludes,
    denied,
    in_side_clause,
    last_correction,
    words,
)
from format_graders.extract.steps import Found, run_steps
from format_graders.outcome import NoAnswer, Reading

ABSENT = NoAnswer("the reply names no accepted answer")
_DENIED = NoAnswer("the reply names an accepted answer only to rule it out")
_ECHOED = NoAnswer("the reply only repeats or asks the question")
_INSIDE_NAME = NoAnswer("an accepted answer appears only inside a longer name")

# Words that make another name of the one they join: West Virginia, New Mexico, Henry VIII, non-toxic.
_QUALIFIER_BEFORE = words(r"""
    (?:\b(?:(?:North|South|East|West)(?:ern)?|New|Upper|Lower|Inner|Outer|Central|Equatorial|Little|Greater|Lesser|Baja) 
    |\b(?:[Nn]on|[Aa]nti|[Uu]n|[Ee]x|[Ss]emi|[Vv]ice|[Hh]alf)-|\b[Vv]ice )\Z""")
_NAME_GOES_ON = re.compile(r"[ -]([A-Z][\w]*)")
# Words that only say what kind of thing the name is: the Swan River, the Pacific Ocean.
_KINDS = """river ocean sea lake island islands mountain mountains desert valley strait canal bay gulf peninsula
    county state province region empire dynasty family company corporation inc ltd group motors university college
    school airport stadium park palace castle cathedral church temple bridge tower street road avenue line station
    hotel club fc team party award awards prize cup trophy games war treaty act code scale test language"""
_KIND = frozenset(_KINDS.split())

# "Canberra or Melbourne": an alternative with a name, a number or a last word on its other side.
_OR_AFTER = words(r"""
    ["')*]{0,2},? \(?(?:or|(?:or |but )(?:maybe|perhaps|possibly|it (?:could|might|may) be)) (?P<other>["']?\w+)""")
_OR_BEFORE = words(r"""
    (?P<other>\w+)["')*]{0,2},? \(?(?:or|(?:or |but )(?:maybe|perhaps|possibly|it (?:could|might|may) be)) ["'*]{0,2}\Z""")
_DOUBT = re.compile(r"\b(?:either|maybe|perhaps|possibly|probably|could|might|may|not sure|depend)")
_SHORT = 6
"""The words in a sentence or a marked answer that is little but a name."""
_OFFERED = re.compile(
    r"""(?:["']?[\w-]{1,30}["']?, ){0,9}["']?[\w-]{1,30}["']?,? or (?:an? |the )?["']?[\w-]{1,30}"""
)


@dataclass(slots=True)
class PhraseSearch:
    passage: Passage
    truncated: bool
    prompt: str
    mentions: list[Mention]
    """Of accepted answers and of their known rivals."""
    accepted: Sequence[str]

    def objection(self, index: int) -> NoAnswer | None:
        """Why the reply does not stand behind this mention."""
        passage, mention = self.passage, self.mentions[index]
        if denied(passage, mention.start, mention.end):
            return _DENIED
        if (
            asks(passage, passage.sentence_at(mention.start))
            and "?" not in passage.text[mention.start : mention.end]
        ):
            return _ECHOED
        if self._is_echo(mention):
            return _ECHOED
        if self._is_hedged(index):
            return HEDGES
        return _INSIDE_NAME if self._is_inside_name(mention) else None

    def _is_echo(self, mention: Mention) -> bool:
        """It stands among the same words as in the prompt, in a sentence that adds nothing."""
        lower = self.passage.lower
        if lower[mention.start : mention.end] not in self.prompt:
            return False
        start, end = self.passage.sentence_at(mention.start)
        sentence = (
            lower[max(start, mention.start - 200) : min(end, mention.end + 200)]
            .rpartition(": ")[2]
            .strip("\n .\"'")
        )
        return (
            sentence.count(" ") > lower.count(" ", mention.start, mention.end) + 2 and sentence in self.prompt
        )

    def _is_hedged(self, index: int) -> bool:
        passage, mention = self.passage, self.mentions[index]
        near = self.mentions[max(0, index - 1) : index + 2]
        sides = [one._replace(answer=str(one.answer in self.accepted)) for one in near]
        if has_rival(passage, sides, min(index, 1)):
            return True
        text = passage.text
        alternative = _OR_AFTER.match(text, mention.end) or _OR_BEFORE.search(
            text, max(0, mention.start - 48), mention.start
        )
        if not alternative or any(
            one is not mention
            and one.start < alternative.end("other")
            and one.end > alternative.start("other")
            for one in near
        ):
            return False
        start, end = passage.sentence_at(mention.start)
        sentence = (
            passage.lower[max(start, mention.start - 200) : mention.start]
            + passage.lower[mention.end : min(end, mention.end + 200)]
        )
        return (
            bool(_DOUBT.search(sentence))
            or len(sentence.split()) <= _SHORT
            or not re.search(r"\b(?:known|called|also|simply|named)\b|\(or", sentence)
            and text[mention.start].isupper()
            and alternative["other"][0].isupper()
        )

    def _is_inside_name(self, mention: Mention) -> bool:
        text = self.passage.text
        qualifier = _QUALIFIER_BEFORE.search(text, max(0, mention.start - 12), mention.start)
        if qualifier and qualifier[0].lower() not in self.prompt:
            return True
        more = _NAME_GOES_ON.match(text, mention.end) if text[mention.start].isupper() else None
        return bool(more and more[1].lower() not in _KIND and more[1].lower() not in self.prompt)


def search_phrase(
    text: str,
    prompt: str,
    accepted: Sequence[str],
    wrong: Sequence[str],
    *,
    match_case: bool,
    truncated: bool,
) -> Reading | NoAnswer:
    """The accepted answer that the text gives, in its listed spelling, or the rival that it gives instead."""
    passage = Passage(text)
    mentions = [*_mentions(passage, accepted, match_case)]
    if not mentions:
        return DECLINES if REFUSAL.search(passage.lower, 0, 200) else ABSENT
    prompt = Passage(prompt[-2000:]).lower
    rivals = [*wrong, *_offered_with(prompt, accepted)]
    mentions = longest([*mentions, *_mentions(passage, rivals, match_case)])
    corrected = last_correction(passage)
    if corrected and (corrected < mentions[-1].end or _RESTATES.match(passage.lower, corrected)):
        mentions = [one for one in mentions if one.end > corrected]
    search = PhraseSearch(passage, truncated, prompt, mentions, accepted)
    return run_steps(search, (marked, own_line), (mention,), _DENIED)


_RESTATES = re.compile(r"[^\n]{0,60}?\b(?:it's|it is|it was|answer|i meant?|should be)\b")


def _mentions(passage: Passage, answers: Sequence[str], match_case: bool) -> Iterator[Mention]:
    text = passage.text if match_case else passage.lower
    for answer in answers:
        plain = answer if answer.replace(" ", "").isalnum() and answer.isascii() else Passage(answer).text
        phrase = plain if match_case else plain.lower()
        if phrase in text:
            # "US" is no small word where it is written in capitals.
            exact = find_phrase(passage.text, plain) if plain.isupper() and len(plain) > 1 else ()
            yield from (Mention(at, at + len(phrase), answer) for at in {*find_phrase(text, phrase), *exact})


def _offered_with(prompt: str, accepted: Sequence[str]) -> list[str]:
    """The other words of a list in the prompt that holds an accepted answer: "tin or lead"."""
    names = {answer.lower() for answer in accepted}
    rivals = (
        ["yes", "no"] if names & {"yes", "no"} else ["true", "false"] if names & {"true", "false"} else []
    )
    if " or " in prompt:
        for offer in _OFFERED.findall(prompt):
            offered = [word for word in re.findall(r"[\w-]+", offer) if word not in ("or", "a", "an", "the")]
            if names.intersection(offered):
                rivals += offered[max(0, min(map(offered.index, names.intersection(offered))) - 9) :]
    return [rival for rival in rivals if not any(rival in name.split() for name in names)]


def marked(search: PhraseSearch) -> Found | NoAnswer | None:
    """What the last box, tag or answer label holds. When that is little but a name, nothing else counts."""
    passage = search.passage
    marks = [mark for mark in find_marks(passage) if mark.complete or not search.truncated]
    if not marks:
        return None
    start, end = marks[-1][:2]
    inside = [index for index, one in enumerate(search.mentions) if start <= one.start < end]
    if inside and (found := _first_standing(search, inside)):
        return found
    answer = passage.text[start:end].strip()
    if (
        not inside
        and 0 < len(answer.split()) < _SHORT - 1
        and not answer.endswith(":")
        and (answer[0].isupper() or " " not in answer)
    ):
        return Found(answer.rstrip("."), start, end)
    return None


def own_line(search: PhraseSearch) -> Found | None:
    """A known answer is the whole first sentence, and more follows."""
    passage = search.passage
    if not search.mentions or search.mentions[0].start > 2:
        return None
    first = search.mentions[0]
    if (
        re.match(r"""["')*]{0,2}(?:[.!] |[.!]?\n)""", passage.text[first.end : first.end + 5])
        and not search.objection(0)
        and len(search.mentions) == 1
    ):
        return Found(first.answer, first.start, first.end)
    return None


def mention(search: PhraseSearch) -> Found | NoAnswer | None:
    """An accepted answer in a sentence. Against a rival, the reply's conclusion decides, or else its first word."""
    passage, mentions = search.passage, search.mentions
    indexes = range(len(mentions))
    if any(one.answer not in search.accepted for one in mentions):
        concluding = [
            index for index in indexes if concludes(passage, passage.sentence_at(mentions[index].start))
        ]
        last = concluding and passage.sentence_at(mentions[concluding[-1]].start)[0]
        final = [index for index in concluding if mentions[index].start >= (last or 0)]
        main = [index for index in indexes if not in_side_clause(passage, mentions[index].start)]
        if found := _first_standing(search, [index for index in final if index in main]) or _first_standing(
            search, main
        ):
            return found
    return _first_standing(search, indexes) or (search.objection(0) if mentions else None)


def _first_standing(search: PhraseSearch, indexes: Sequence[int]) -> Found | None:
    for index in indexes:
        if not search.objection(index):
            start, end, answer = search.mentions[index]
            return Found(answer, start, end)
    return None
