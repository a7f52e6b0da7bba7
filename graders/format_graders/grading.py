"""Grading one reply: as a whole first, then by the one answer that it commits to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, TypeVar

from format_graders.execution import DEFAULT_TIMEOUT, SandboxFailure, describe, run_code
from format_graders.outcome import Grade, NoAnswer, Shape
from format_graders.own_files import named_files
from format_graders.task import Rule, Task
from format_graders.time_limit import OutOfTime, allowance, within
from format_graders.validators import validator_for
from format_graders.validators.base import Validator

T = TypeVar("T")

MAX_REPLY_LENGTH = 2_000_000
"""In characters."""

_MISSES: dict[Shape, str] = {
    "fence": "the answer is right, but inside a code fence",
    "prose": "the answer is right, but has prose around it",
    "extra_lines": "the answer is right, but comes with other lines",
    "markdown": "the answer is right, but inside Markdown or other markup",
    "punctuation": "the answer is right, but has punctuation around it",
    "case": "the answer is right, but in another letter case",
    "notation": "the answer is right, but in another notation",
    "json_syntax": "the answer is right, but is not valid JSON as written",
    "reasoning": "the answer is right, but comes with a reasoning block",
}


def grade_reply(task: Task, reply: str, *, truncated: bool = False) -> Grade:
    """Grade in this process. Only a sandbox worker may call this for a task that runs code."""
    if len(reply) > MAX_REPLY_LENGTH:
        return failed(task, f"the reply is longer than the limit of {MAX_REPLY_LENGTH:,} characters")
    if not reply.strip():
        return failed(task, "the reply is empty")
    try:
        return _grade(validator_for(task.grader), task, reply, truncated)
    except SandboxFailure as failure:
        return unscored(failure)


def unscored(failure: SandboxFailure) -> Grade:
    return Grade("unscored", reason=f"the sandbox failed: {failure}")


def failed(task: Task, reason: str) -> Grade:
    """The grade of a reply that could not be read at all."""
    return Grade("wrong_answer", reason=reason, rules_met=(False,) * len(task.rules))


def runs_code(task: Task) -> bool:
    return validator_for(task.grader).runs_code or any(rule.function for rule in task.rules)


def task_problems(task: Task, root: Path) -> Iterator[tuple[str, str]]:
    """What keeps `task` from being graded: the key at fault, and a message with its remedy."""
    yield from validator_for(task.grader).problems(task)
    for key, name in named_files(task):
        if not (root / name).exists():
            yield key, f"there is no file `{name}`: give its path from the suite's folder"
    if task.rules:
        from format_graders.features import rule_problems

        yield from (("rules", message) for message in rule_problems(task.rules))


def _grade(validator: Validator, task: Task, reply: str, truncated: bool) -> Grade:
    whole = reply.strip()
    broken = _broken_rules(task, reply, truncated)  # Untrimmed: an indent has meaning in Markdown.
    met = tuple(reason is None for reason in broken)
    fault = _fault(validator, task, whole, broken)
    if fault is None:
        return Grade("strict_pass", whole, rules_met=met)

    reading = _guarded(reply, lambda: validator.extract(reply, task, truncated=truncated), NoAnswer)
    if isinstance(reading, NoAnswer):
        return Grade("wrong_answer", reason=_join(reading.reason, *broken), rules_met=met)
    if reading.answer == whole:
        return Grade("wrong_answer", whole, reason=fault, rules_met=met)

    fault = _fault(validator, task, reading.answer, _broken_rules(task, reading.answer, truncated))
    if fault is not None:
        return Grade("wrong_answer", reading.answer, reading.step, fault, rules_met=met)
    return Grade("format_miss", reading.answer, reading.step, _MISSES[reading.shape], reading.shape, met)


def _fault(validator: Validator, task: Task, answer: str, broken_rules: list[str | None]) -> str | None:
    """Why `answer` fails the check or the rules; None when it passes them all."""
    reason = _guarded(answer, lambda: validator.check(answer, task), str)
    if reason is None and not any(broken_rules):
        return None
    return _join(reason, *broken_rules)


def _join(*reasons: str | None) -> str:
    return "; ".join(dict.fromkeys(filter(None, reasons)))


def _guarded(text: str, work: Callable[[], T], failure: Callable[[str], T]) -> T:
    """A checker that raises or runs out of time on a reply has failed that reply."""
    seconds = allowance(text)
    try:
        return within(seconds, work)
    except OutOfTime:
        return failure(
            f"the grader timed out after {seconds} s: its pattern or schema is too slow on this reply"
        )
    except SandboxFailure:
        raise
    except Exception as error:
        return failure(f"the grader {describe(error)}")


def _broken_rules(task: Task, text: str, truncated: bool) -> list[str | None]:
    """For each rule, why `text` breaks it. Built-in features share one parse; a user's runs on its own."""
    if not task.rules:
        return []
    from format_graders.features import check_rules

    built_in = [rule for rule in task.rules if not rule.function]
    reasons = iter(
        _guarded(
            text, lambda: check_rules(built_in, text, truncated=truncated), lambda why: [why] * len(built_in)
        )
    )
    return [
        run_code(_UserRule(rule, truncated), text, task) if rule.function else next(reasons)
        for rule in task.rules
    ]


@dataclass(frozen=True)
class _UserRule:
    rule: Rule
    truncated: bool
    timeout: float = DEFAULT_TIMEOUT
    runs_answer: ClassVar[bool] = False

    def execute(self, answer: str, task: Task) -> str | None:
        from format_graders.features import check_rules

        return check_rules([self.rule], answer, truncated=self.truncated)[0]
