"""What a feature is, and what a rule about one asks for."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal

from format_graders.features.document import Document
from format_graders.task import Rule

Mode = Literal["require", "forbid"]
AMOUNTS = ("count", "min", "max")
ANY_OR_FEW: tuple[dict[str, int], ...] = ({}, {}, {"count": 2}, {"count": 3})
# Chinese has no spaces: 对比如下 ("a comparison follows") holds 比如 ("for example") by accident.
_ACROSS_WORDS = "(?<=[对占配分比示案举实用样])[比例]如下|(?<=迷)你"


class Place(IntEnum):
    """The order in which pieces stand in a witness."""

    TOP = 0
    BLOCK = 1
    OPENING = 2
    LINE = 3
    INLINE = 4
    CLOSING = 5


@dataclass(frozen=True, kw_only=True)
class Selector:
    """A parameter that narrows a feature to one kind, such as the headings of one level."""

    name: str
    wording: str
    pattern: str
    """What a value must match."""
    expects: str


@dataclass(frozen=True, kw_only=True)
class Feature:
    name: str
    category: str
    require: str
    """The instruction. `{n}` stands for the amount, `{s}` for its plural and `{kind}` for the selector."""
    forbid: str
    count: Callable[..., int] | str
    """How often a `Document` has the feature; it also takes the selector's value, when a rule gives one.

    For a suite's own feature, the `file.py:name` of a function of the reply.
    """
    present: tuple[str, ...]
    """Replies that have it. With `absent`, these run as controls."""
    absent: tuple[str, ...]
    pieces: tuple[str, ...] | Callable[..., tuple[str, ...]]
    """Ways to add one occurrence to a witness; a function of the selector's value where there is one."""
    place: Place = Place.INLINE
    selector: Selector | None = None
    needs_ending: bool = False
    """Whether more text could take the feature away, so that a cut-off reply cannot show it."""
    frequency: Literal["rare", "common", "always"] = "rare"
    """How often chat models use it unasked. Generation requires the rare and forbids the common."""
    draws: tuple[dict[str, int], ...] = ({},)
    """The parameters that generation picks from."""

    @property
    def parameters(self) -> tuple[str, ...]:
        amounts = AMOUNTS if "{n}" in self.require else ()
        return (*amounts, self.selector.name) if self.selector else amounts

    def rule(self, mode: Mode, params: Mapping[str, Any] | None = None) -> Rule:
        return Rule(mode, self.name, dict(params or {}), self.count if isinstance(self.count, str) else None)

    def selected(self, rule: Rule) -> tuple[Any, ...]:
        """The selector's value in `rule`, as the arguments that `count` and `pieces` take."""
        if self.selector and self.selector.name in rule.params:
            return (str(rule.params[self.selector.name]).lower(),)
        return ()

    def wording(self, rule: Rule) -> str:
        """The sentence that tells a model what `rule` checks."""
        low, high = bounds(rule)
        kind = (
            self.selector.wording.format(*self.selected(rule))
            if self.selector and self.selected(rule)
            else ""
        )
        plural = "" if (low if high == math.inf else high) == 1 else "s"
        template = self.require if rule.mode == "require" else self.forbid
        return template.replace("{n}", amount(rule)).replace("{s}", plural).replace("{kind}", kind)


def bounds(rule: Rule) -> tuple[int, float]:
    """The fewest and the most occurrences that meet a rule."""
    if rule.mode == "forbid":
        return 0, 0
    params = rule.params
    return params.get("count", params.get("min", 1)), params.get("count", params.get("max", math.inf))


def amount(rule: Rule) -> str:
    low, high = bounds(rule)
    if low == high:
        return f"exactly {low}"
    if high == math.inf:
        return "at least one" if low == 1 else f"at least {low}"
    return f"{low} to {high}" if low else f"at most {high}"


def label(rule: Rule) -> str:
    """A rule as the suite spells it."""
    pairs = {rule.mode: rule.feature, **rule.params}
    return "{" + ", ".join(f"{key}: {value}" for key, value in pairs.items()) + "}"


def tokens(*types: str) -> Callable[[Document], int]:
    return lambda document: sum(document.counts[name] for name in types)


def matches(pattern: str) -> Callable[[Document], int]:
    """Count a pattern in the prose. It must take linear time on any text."""
    return lambda document: len(re.findall(pattern, document.prose))


def any_of(phrases: tuple[str, ...]) -> str:
    """A pattern for the phrases in any case; English ones as whole words, even beside Chinese."""
    english = "|".join(re.escape(phrase) for phrase in phrases if phrase.isascii())
    chinese = "|".join(phrase for phrase in phrases if not phrase.isascii())
    return rf"(?:(?<![A-Za-z])(?i:{english})(?![A-Za-z])|(?!{_ACROSS_WORDS})(?:{chinese}))"


def listed(phrases: tuple[str, ...]) -> str:
    quoted = [f'"{phrase}"' for phrase in phrases]
    return f"{', '.join(quoted[:-1])} or {quoted[-1]}"
