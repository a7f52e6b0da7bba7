"""Where a reply names an option, by its key or by its text."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping

from format_graders.extract.mentions import Mention, find_phrase, longest
from format_graders.extract.passage import Passage, Span, both_ends
from format_graders.extract.stance import words

# A letter or a small number that stands alone, outside any formula.
_TOKEN = words(r"""
    (?<![A-Za-z\d_^°])(?:[A-Za-z]|\d\d?)(?![A-Za-z\d_+#])(?![-'^(.]\w|[,/]\w\w| ?=)
    (?<!\w[-'.(].)(?<![a-z\d]/.)""")
_LINE_START = re.compile(r"(?:\A|\n)[ #*>•-]{0,8}(?:\d{1,2}[.)] )?(?:(?:option|choice) )?[(\[]?\Z")
# A small letter or a number is a key only between marks such as these: "(b)", "option 2", "b." on a new line.
_NAMED_KEY = ("option ", "options ", "choice ", "letter ", "statement ", "alternative ")
_KEY_OPENS = words(r"""
    (?:\b(?:answer(?: is)?|option is|choice is|choose|pick|select|go with):? ["'(]?|[⟦(\[]\$?)\Z""")
_KEY_CLOSES = re.compile(r"""\$?(?:[)\]⟧]|["']?(?:[.:,;!]|\n|\Z| [-—(]| (?:is|and|or|as|because|since)\b))""")
# A bare capital after any other word is part of a name: "vitamin C", "point B".
_LEADS_TO_KEY = words(r"""
    (?:[^a-z\d ] ?|\A|\b(?:is|be|was|are|it's|and|n?or|but|not|so|thus|hence|therefore|only|either|both|with
    |for|to|that|than|since|because|while|although|choose|chose|pick|select|say|think|believe|guess|answer
    |leaves|leaving|making|makes|out|eliminate|maybe|perhaps|[a-z]{3,12}ly) )\Z""")
# After "A" or "I", a word shows an article or a pronoun, unless it is one of these.
_PLAIN_WORD = re.compile(r""" (?!(?:is|and|n?or|because|since|as|seems|fits|matches|would be)\b)["($]?\w|'""")
_KEY_TO_TEXT = re.compile(r"""(?P<mark>[)\]][.:]?|[.:])?,? ?(?:[-—] )?["'($]{0,2}(?:(?:the|an?) )?""")
_TEXT_ENDS = re.compile(r"""["')]?(?:[.!]|\n|\Z)""")
_ARTICLE = re.compile(r"(?:the|an?) (?=\w\w)")


class Options:
    """The mentions of a task's options in one reply. A key followed by its own text is one mention."""

    def __init__(self, passage: Passage, choices: Mapping[str, str]) -> None:
        self._passage = passage
        self._choices = choices
        self._keys = {key.lower(): key for key in choices} | {key: key for key in choices}
        self.keyed: set[int] = set()
        """Where the mentions that give a key start."""
        self.mismatched: set[int] = set()
        """Those among them that go on with another option's text."""
        texts = longest(self._by_text())
        self.mentions = longest([*self._by_key(texts), *texts])

    def within(self, span: Span) -> list[Mention]:
        return self.mentions[bisect_left(self.mentions, span[:1]) : bisect_left(self.mentions, span[1:])]

    def heads_line(self, index: int) -> bool:
        return bool(_LINE_START.search(self._passage.lower, max(0, index - 24), index))

    def _by_text(self) -> Iterator[Mention]:
        lower = self._passage.lower
        for key, text in self._choices.items():
            names = [_phrase(text)]
            if not _TOKEN.fullmatch(key):
                names += [key.lower(), key.lower().replace("_", " ")]
            for name in names:
                # An option whose text is a key, as when labels are letters, is found as that key.
                if name in lower and not (len(name) == 1 and name.isalpha() and name in self._keys):
                    yield from (Mention(at, at + len(name), key) for at in find_phrase(lower, name))

    def _by_key(self, texts: list[Mention]) -> Iterator[Mention]:
        lower = self._passage.lower
        text_at = {mention.start: mention for mention in texts}
        for token in both_ends(
            [one for one in _TOKEN.finditer(self._passage.text) if one[0].lower() in self._keys]
        ):
            key = self._keys.get(token[0]) or self._keys[token[0].lower()]
            start, end = token.span()
            gap = _KEY_TO_TEXT.match(lower, end)
            text = text_at.get(gap.end()) if gap else None
            attached = text and gap and gap["mark"]
            own = text and self._choices[text.answer] == self._choices[key]
            if not ((own and attached) or self._is_key(start, end)):
                continue
            if text and attached and not own and _TEXT_ENDS.match(lower, text.end):
                self.mismatched.add(start)
            self.keyed.add(start)
            yield Mention(start, text.end if text and own else end, key)

    def _is_key(self, start: int, end: int) -> bool:
        passage, lower = self._passage, self._passage.lower
        token, before = passage.text[start:end], (max(0, start - 16), start)
        if passage.bold_at(start) == (start, end) and token.isalpha():
            return True
        closed = lower.startswith(")", end) and token.isalpha() and "(" not in lower[before[0] : start]
        if not token.isupper():
            if not _KEY_CLOSES.match(lower, end):
                return token != "a" and lower.endswith(_NAMED_KEY, 0, start)
            return (
                closed
                or lower.endswith(_NAMED_KEY, 0, start)
                or self.heads_line(start)
                or bool(_KEY_OPENS.search(lower, *before))
            )
        if closed or lower.endswith(_NAMED_KEY, 0, start):
            return True
        if token in "AI" and _PLAIN_WORD.match(lower, end):
            # In mid-sentence an article would be in lower case.
            return (
                token == "A"
                and lower.endswith((" is ", " be "), 0, start)
                and passage.text[end + 1].islower()
            )
        return bool(_LEADS_TO_KEY.search(lower, *before))


def _phrase(text: str) -> str:
    """An option's text as it would stand in a sentence."""
    lower = Passage(text).lower.rstrip(". ")
    if lower.startswith("$") and lower.endswith("$"):
        lower = lower.strip("$ ")
    article = _ARTICLE.match(lower)
    return lower[article.end() :] if article else lower
