"""The seam between a check that runs code and whatever keeps that code apart from everything else."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import ClassVar, Protocol

from format_graders.task import Task

DEFAULT_TIMEOUT = 10.0
_LONGEST_QUOTE = 300


class SandboxFailure(Exception):
    """The sandbox could not run a check. It is never the reply's doing."""


class Code(Protocol):
    """A check that runs the user's code or the model's."""

    runs_answer: ClassVar[bool]
    """Whether the code is the model's, which gets tighter limits."""
    is_function: ClassVar[bool]
    """Whether the code is a Python function of the suite's, which `user_code.load` loads for each check."""

    @property
    def timeout(self) -> float: ...

    def execute(self, answer: str, task: Task) -> str | None:
        """Run the code in this process. Why `answer` is not right; None when it is."""


Runner = Callable[[Code, str, Task], str | None]


def run_here(code: Code, answer: str, task: Task) -> str | None:
    """Run a check with no protection. Code that raises or exits has failed the answer."""
    try:
        return code.execute(answer, task)
    except (Exception, SystemExit) as error:
        return f"{subject(code)} {describe(error)}"


RUNNER: ContextVar[Runner] = ContextVar("runner", default=run_here)
"""A sandbox worker sets its own, which gives each check a process."""


def run_code(code: Code, answer: str, task: Task) -> str | None:
    return RUNNER.get()(code, answer, task)


def subject(code: Code) -> str:
    return "the code" if code.runs_answer else "the grader"


def describe(error: BaseException) -> str:
    """What the code did, as the end of a sentence."""
    if isinstance(error, SystemExit):
        return "exited before the check had finished"
    if isinstance(error, MemoryError):
        return "ran out of memory"
    return shorten(f"raised {type(error).__name__}: {error}".removesuffix(": "))


def shorten(text: str, limit: int = _LONGEST_QUOTE) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
