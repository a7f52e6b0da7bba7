"""`list`: the reply is the reference's items, with commas between them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal
from unicodedata import normalize

from format_graders.execution import shorten
from format_graders.extract.core.glossary import detect_language
from format_graders.extract.core.passage import plain_text
from format_graders.extract.stated.items import extract_items, readings, without_noun
from format_graders.extract.stated.listings import AND, joined
from format_graders.graders.base import Grader
from format_graders.outcome import Extraction, NoAnswer
from format_graders.task import Problem, Task, as_text


@dataclass(frozen=True, kw_only=True)
class ListGrader(Grader):
    ordered: bool = False
    """Whether the items must come in the reference's order."""
    case: Literal["format", "ignore", "answer"] = "format"
    """How to treat a difference in letter case only: as a format miss (`format`), as a pass (`ignore`) or as
    a wrong answer (`answer`)."""

    def as_answer(self, value: Any) -> str:
        if isinstance(value, str) and re.fullmatch(r"\[[^[]*\]", value):  # As a CSV cell holds a list.
            import yaml

            with suppress(yaml.YAMLError):
                value = yaml.load(value, yaml.BaseLoader)
        return ", ".join(map(as_text, value)) if isinstance(value, list) else as_text(value)

    def check(self, answer: str, task: Task) -> str | None:
        expected = self._items(task.reference)
        if any(self._same(_split(answer), items) for items in (expected, *map(self._items, task.accept))):
            return None
        if self.ordered and sorted(_split(answer)) == sorted(expected):
            return "the items are in another order"
        return shorten(f"expected {', '.join(expected)}")

    def _items(self, value: Any) -> list[str]:
        return _split(self.as_answer(value))

    def _same(self, given: list[str], expected: list[str]) -> bool:
        if self.case == "ignore":
            given, expected = [item.casefold() for item in given], [item.casefold() for item in expected]
        return given == expected if self.ordered else sorted(given) == sorted(expected)

    def extract(self, reply: str, task: Task, *, truncated: bool) -> Extraction | NoAnswer:
        return extract_items(reply, task.prompt, truncated=truncated)

    def in_reference_notation(self, answer: str, task: Task) -> str:
        """Only the task's own items show where one ends: "Chad, Trinidad and Tobago".

        If anything but articles and joints is left between them, the answer stays as it is.
        """
        if self.check(answer, task) is None:
            return answer
        fold = str if self.case == "answer" else str.lower
        known = [item for listed in (task.reference, *task.accept) for item in self._items(listed)]
        spellings = {fold(joined(plain_text(item)).removesuffix(".")): item for item in reversed(known)}
        names = "|".join(map(re.escape, sorted(filter(None, spellings), key=len, reverse=True))) or "(?!)"
        run_together = re.fullmatch("[A-Z]+", answer) and all(len(item) == 1 for item in known)
        language = detect_language(task.prompt)
        article = rf"(?:{language.words.get('the', '(?!)') if language else 'the|an?'})\b"
        joint = "" if run_together else rf"(?:, |{AND}| |\Z)"
        item = re.compile(rf"""(?:(?i:{article}) ?(?=\w\w))??["'*_$]?({names})\.?["'*_$]?{joint}""")
        for reading in (*readings(answer), without_noun(answer, task.prompt)):
            pieces = item.split(fold(reading))
            if not any(pieces[::2]):
                return ", ".join(spellings[name] for name in pieces[1::2])
        return answer

    def near_misses(self, task: Task) -> Iterator[str]:
        """An item more, an item less, an item twice, and another order."""
        items = self._items(task.reference)
        misses = [[*items, f"{items[-1]}x"], items[:-1], [*items, items[0]]]
        if self.ordered and items[0].casefold() != items[-1].casefold():
            misses.append(items[::-1])
        accepted = [sorted(self._items(answer.casefold())) for answer in task.accept]
        return (
            ", ".join(miss) for miss in misses if miss and sorted(map(str.casefold, miss)) not in accepted
        )

    def problems(self, task: Task) -> Iterator[Problem]:
        reference = task.reference
        if reference is None or isinstance(reference, dict) or not all(self._items(reference)):
            yield Problem("`list` needs a `reference` with its items, such as [A, C]", key="reference")
        elif isinstance(reference, list) and len(self._items(reference)) != len(reference):
            yield Problem(
                "an item of a `list` cannot have a comma in it: use the `json` grader", key="reference"
            )


def _split(text: str) -> list[str]:
    return [item.strip() for item in normalize("NFC", text).split(",")]
