"""Where a reply names an option, by its key or by its text."""

import re
from collections.abc import Iterator, Mapping

from format_graders.extract.mentions import Mention, find_phrase, longest
from format_graders.extract.passage import Passage
from format_graders.extract.stance import words

# A letter or a number that stands alone, outside any formula.
_TOKEN = re.compile(
    r"\b(?<![-/^°$]\b)(?<!\w['.(])(?:[A-Za-z]|\d{1,2})\b(?![-'^+#(]\w|[+#]|[.,/]\w\w|\.\w| ?=)|(?<=[^\x00-\x7f])[A-Z](?![A-Za-z])|(?<=\b[A-Z]/)[A-Z]\b"
)
# Marks that make any such token a key: "(b)", "option 2", "B." at the start of a line.
_CALLED_KEY = words(r"""(?:\b(?:options?|choices?|letter|answer(?: is)?|alternative):? ["'(]?|[⟦(\[]\$?)\Z""")
_KEY_ENDS = re.compile(r"""\$?(?:[)\]⟧]|["']?(?:[.:,;!]|\n|\Z| [-—(]| (?:is|and|or|as|because|since)\b))""")
_LINE_START = re.compile(r"(?:\A|\n)[ #*>•-]{0,8}\Z")
_LIST_MARK = re.compile(r"[.):]| [-—] |\n|\Z")
# A bare capital after any other word is part of a name: "vitamin C", "point B".
_LEADS_TO_KEY = words(r"""
    (?:[^a-z\d ] ?|\A|\b(?:is|be|was|are|it's|and|n?or|but|not|so|thus|hence|therefore|only|either|both|with|for|to
    |that|than|since|because|while|choose|chose|pick|select|say|think|believe|guess|leaves|leaving|making|makes|out
    |eliminate|maybe|perhaps|[a-z]{3,12}ly) )\Z""")
# After "A" or "I", a word shows an article or a pronoun, unless it is one of these.
_PLAIN_WORD = words(
    r""" (?!(?:is|and|n?or|because|since|as|seems|fits|matches|best \w+s|would be)\b)["($]?\w|'"""
)
_KEY_TO_TEXT = re.compile(r"""[)\]$]?[.:,]? ?(?:[-—] |which is )?["'($]{0,2}(?:(?:the|an?) )?""")
_ARTICLE = re.compile(r"(?:the|an?) (?=\w\w)")


class Options:
    """The mentions of a task's options in one reply. A key followed by its own text is one mention."""

    def __init__(self, passage: Passage, choices: Mapping[str, str]) -> None:
        self._passage = passage
        self._keys = {key.lower(): key for key in choices if _is_token(key)} | {key: key for key in choices}
        self.keyed: set[int] = set()
        """Where the mentions that give a key start."""
        self.mismatched: set[int] = set()
        """Those among them that go on with another option's text."""
        texts = longest(self._by_text(choices))
        self.mentions = longest([*self._by_key(texts), *texts])

    def _by_text(self, choices: Mapping[str, str]) -> Iterator[Mention]:
        lower = self._passage.lower
        for key, text in choices.items():
            names = (
                {_phrase(text)}
                if _is_token(key)
                else {_phrase(text), key.lower(), key.lower().replace("_", " ")}
            )
            for name in names:
                if name in lower and not (len(name) == 1 and name.isalpha() and name in self._keys):
                    yield from (Mention(at, at + len(name), key) for at in find_phrase(lower, name))

    def _by_key(self, texts: list[Mention]) -> Iterator[Mention]:
        passage = self._passage
        text_at = {mention.start: mention for mention in texts}
        for token in _TOKEN.finditer(passage.text):
            key = self._keys.get(token[0]) or self._keys.get(token[0].lower())
            if not key:
                continue
            start, end = token.span()
            gap = _KEY_TO_TEXT.match(passage.lower, end)
            text = text_at.get(gap.end()) if gap else None
            marked = bool(gap and gap[0][:1] in (")", ".", ":"))
            if text and marked and text.answer == key:
                end = text.end
            elif not self._is_key(start, end):
                continue
            elif text and text.answer == key:
                end = text.end
            elif (
                text
                and marked
                and _KEY_ENDS.match(passage.lower, text.end)
                and passage.lower[text.end :][:3] != " is"
            ):
                self.mismatched.add(start)
            self.keyed.add(start)
            yield Mention(start, end, key)

    def _is_key(self, start: int, end: int) -> bool:
        passage, lower = self._passage, self._passage.lower
        token, before = passage.text[start:end], (max(0, start - 16), start)
        if not token.isupper():
            if not _KEY_ENDS.match(lower, end):
                return lower.endswith(("option ", "choice "), 0, start)
            listed = _LIST_MARK.match(lower, end) and _LINE_START.search(lower, *before)
            return bool(
                listed
                or _CALLED_KEY.search(lower, *before)
                or (token.isalpha() and lower.startswith(")", end) and lower[start - 1] == " ")
            )
        if passage.bold_at(start) == (start, end) or lower.endswith(
            ("option ", "choice ", "options "), 0, start
        ):
            return True
        if token in "AI" and _PLAIN_WORD.match(lower, end):
            return (
                token == "A"
                and lower.endswith((" is ", " be "), 0, start)
                and passage.text[end + 1].islower()
            )
        return bool(
            _LEADS_TO_KEY.search(lower, *before)
            or _CALLED_KEY.search(lower, *before)
            or lower.startswith(")", end)
            and "(" not in lower[slice(*before)]
        )


def _is_token(key: str) -> bool:
    return key.isascii() and (len(key) == 1 or (len(key) == 2 and key.isdigit()))


def _phrase(text: str) -> str:
    """An option's text as it would stand in a sentence."""
    lower = Passage(text).lower.rstrip(". ")
    if "$" in lower and lower[0] == lower[-1] == "$":
        lower = lower.strip("$ ")
    article = _ARTICLE.match(lower)
    return lower[article.end() :] if article else lower
