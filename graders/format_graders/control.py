"""The record of testing a suite's graders on answers whose outcome is known."""

from dataclasses import dataclass, field
from typing import Literal

from format_graders.outcome import Outcome

Control = Literal["reference", "wrong", "wrapped", "near_miss", "wrapped_wrong", "feature"]


@dataclass(frozen=True, slots=True)
class Isolation:
    """What the sandbox was shown to take away from graders."""

    network: bool = False
    files: bool = False
    root: bool = False


@dataclass(slots=True)
class Tally:
    passed: int = 0
    total: int = 0


@dataclass(frozen=True, slots=True)
class ControlFailure:
    task: str
    control: Control
    answer: str
    expected: Outcome
    got: Outcome
    reason: str
    """The grader's own reason, if it gave one, and what to do."""


@dataclass(slots=True)
class Controls:
    isolation: Isolation
    tallies: dict[Control, Tally] = field(default_factory=dict)
    """`reference` and `wrapped` count tasks; the others count answers."""
    waived: int = 0
    """Tasks that turned the wrapped controls off."""
    not_applicable: int = 0
    """`rules` tasks, to which the wrapped controls do not apply."""
    failures: list[ControlFailure] = field(default_factory=list)
