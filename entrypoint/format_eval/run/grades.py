"""The one place where a reply becomes a grade."""

from collections.abc import Sequence
from dataclasses import replace

from format_eval.providers.base import Reply
from format_eval.providers.wire import ending_of
from format_eval.run.model import Call
from format_graders.outcome import Grade
from format_graders.sandbox import Job, Sandbox
from format_graders.task import Task

_WRONG_ENDINGS = {"refused": "Refused", "crashed": "Ended abnormally"}


def grade_replies(sandbox: Sandbox, pairs: Sequence[tuple[Task, Reply]]) -> list[Grade]:
    jobs = [
        Job(task, reply.text, truncated=reply.ending == "truncated")
        for task, reply in pairs
        if reply.ending not in _WRONG_ENDINGS
    ]
    grades = iter(sandbox.grade(jobs) if jobs else ())
    return [
        _wrong_ending(task, reply) if reply.ending in _WRONG_ENDINGS else _mind_tool(reply, next(grades))
        for task, reply in pairs
    ]


def grade_calls(sandbox: Sandbox, answered: Sequence[tuple[Task, Call]]) -> list[Call]:
    """The calls, each with the grade of its reply."""
    grades = grade_replies(sandbox, [(task, call.reply) for task, call in answered if call.reply])
    for (_, call), grade in zip(answered, grades, strict=True):
        call.grade = grade
    return [call for _, call in answered]


def _wrong_ending(task: Task, reply: Reply) -> Grade:
    # A refusal can come with the stop reason of a success, which would explain nothing.
    detail = "." if ending_of(reply.stop_reason) == "done" else f": {reply.stop_reason}"
    return Grade(
        "wrong_answer", reason=_WRONG_ENDINGS[reply.ending] + detail, rules_met=(False,) * len(task.rules)
    )


def _mind_tool(reply: Reply, grade: Grade) -> Grade:
    if not reply.skipped_tool or grade.outcome not in ("strict_pass", "format_miss"):
        return grade
    return replace(
        grade,
        outcome="format_miss",
        shape="no_tool_call",
        reason="The answer came as text, not as a tool call.",
    )
