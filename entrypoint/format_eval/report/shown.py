"""What the page and `show` say of one call."""

from typing import Literal, NamedTuple

from format_eval.analysis.correction import shows_habit
from format_eval.report.phrases import outcome_in_full
from format_eval.run.model import Call
from format_eval.suite.model import Suite
from format_graders.outcome import Outcome
from format_graders.task import Task, as_text


class Shown(NamedTuple):
    outcome: Outcome | Literal["habit"]
    label: str
    answer: str | None
    reason: str


def habit_tasks(suite: Suite) -> set[str]:
    return {question["habit"] for question in suite.correction["questions"]} if suite.correction else set()


def shown_reference(task: Task) -> str | None:
    """A variant's reference is only a witness, built of filler words."""
    return None if task.reference is None or task.in_study else as_text(task.reference)


def shown_call(call: Call, task: Task, habits: set[str]) -> Shown:
    grade = call.grade
    if task.id not in habits or grade.outcome == "unscored":
        answer = None if task.grader["type"] == "rules" else grade.answer  # It would be the whole reply.
        return Shown(grade.outcome, outcome_in_full(call), answer, grade.reason)
    # No format was asked for, so the reply is neither right nor wrong: its grade records its features.
    had = [rule.feature for rule, met in zip(task.rules, grade.rules_met, strict=True) if met]
    lacked = [rule.feature for rule in task.rules if rule.feature not in had]
    parts = (
        f"{verb} {', '.join(features)}" for verb, features in (("has", had), ("lacks", lacked)) if features
    )
    return Shown(
        "habit", outcome_in_full(call, "habit"), None, "; ".join(parts) if shows_habit(call) else grade.reason
    )
