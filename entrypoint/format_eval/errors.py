"""How a command ends, and the errors that are the user's to fix, which never show a traceback."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Conclusion = Literal[
    "passed", "controls_only", "gate_failed", "invalid", "controls_failed", "incomplete", "error"
]
EXIT_CODES: dict[Conclusion, int] = {
    "passed": 0,
    "controls_only": 0,
    "gate_failed": 1,
    "invalid": 2,
    "controls_failed": 3,
    "incomplete": 4,
    "error": 5,
}


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault and its remedy, at a place in a file when it has one."""

    message: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


class UserError(Exception):
    def __init__(self, problems: str | Problem | Sequence[Problem]) -> None:
        if isinstance(problems, str):
            problems = Problem(problems)
        self.problems = [problems] if isinstance(problems, Problem) else list(problems)
        super().__init__("\n".join(map(str, self.problems)))


class Invalid(UserError):
    """A broken suite, data file or command line."""


class Incomplete(UserError):
    """The input was fine, but the work could not be done: a full disk, damaged receipts."""
