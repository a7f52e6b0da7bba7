"""The calls as data for `run.js`: as many as fit in the page, failures first."""

import json
from collections.abc import Hashable, Iterator
from typing import Any

from format_eval.analysis.excerpts import shown_reply, with_tool_calls
from format_eval.analysis.figures import Example
from format_eval.report.call_view import shown_grade, visible_reference
from format_eval.report.render.escape import clip
from format_eval.results import Results
from format_eval.store.run import Call
from format_graders.features.rule import rules_of
from format_graders.outcome import CheckResult, Grade
from format_graders.task import Task, last_user_turn

MOST_BYTES = 20_000_000
MOST_CALLS = 50_000
_MOST_TEXT = 200_000
"""Characters, so that one runaway reply does not take the room of all the others."""
_MOST_THINKING = 4000
"""Thinking is not graded and can be most of a run; the receipts keep all of it."""
_SHORTENED_PROMPT = 2000

_encode = json.JSONEncoder(separators=(",", ":")).encode


def explorer_data(results: Results) -> Iterator[str]:
    """A JSON array of the configurations, the shared values, the tasks, the calls and a note."""
    suite, rows = results.protocol.suite, _Rows(results)
    habits = suite.study.habit_tasks

    def failed(call: Call) -> bool:
        return call.outcome == "unscored" or (call.outcome != "strict_pass" and call.task not in habits)

    first = {call.task for call in results.calls if failed(call)} | {task for _, task in rows.moves}
    place = {id: index for index, id in enumerate(sorted(rows.tasks, key=lambda id: id not in first))}
    calls = sorted(results.calls, key=lambda call: place[call.task] + (0 if failed(call) else len(place)))

    tables = rows.shared_rows, rows.task_rows, rows.call_rows
    for call in calls[:MOST_CALLS]:
        lengths = list(map(len, tables))
        rows.add(call)
        if rows.size > MOST_BYTES:
            for table, length in zip(tables, lengths, strict=True):
                del table[length:]
            break

    left_out = calls[len(rows.call_rows) :]
    notes = [_left_out(len(calls), len(left_out), sum(map(failed, left_out)))] if left_out else []
    if rows.most_prompt == _SHORTENED_PROMPT:
        notes.append(f"Prompts are shortened to {_SHORTENED_PROMPT:,} characters.")
    yield f"[{_json([each.id for each in suite.configurations])},"
    for table in tables:
        yield "["
        yield from (f",\n{row}" if number else row for number, row in enumerate(table))
        yield "],"
    yield f"{_json(' '.join(notes))}]"


def _left_out(calls: int, left_out: int, failures: int) -> str:
    return (
        f"To stay small, this page lists {calls - left_out:,} of {calls:,} calls, failures first. "
        f"Left out: {failures:,} that did not pass and {left_out - failures:,} that did. "
        "The figures above count every call, and the command “format-eval show” prints any reply."
    )


class _Rows:
    """The tables that `run.js` reads. What many calls have in common is written once, among the shared."""

    def __init__(self, results: Results) -> None:
        suite, baseline = results.protocol.suite, results.baseline
        self.tasks = {task.id: task for task in suite.all_tasks}
        self.moves = {(change.id, move.task): move for change in results.changes for move in change.moves}
        # Each text is joined from shared pieces, so keeping them all would copy the whole suite.
        lengths = {hash(text): len(text) for task in self.tasks.values() for text in _prompt_texts(task)}
        self.most_prompt = _MOST_TEXT if sum(lengths.values()) <= MOST_BYTES // 4 else _SHORTENED_PROMPT
        self.shared_rows: list[str] = []
        self.task_rows: list[str] = []
        self.call_rows: list[str] = []
        self.size = 0
        self._study, self._habits = suite.study, suite.study.habit_tasks
        self._configurations = {each.id: (index, each) for index, each in enumerate(suite.configurations)}
        self._earlier = baseline.replies if baseline else {}
        self._added = set(baseline.added_tasks if baseline else ())
        self._shared: dict[Hashable, int] = {}
        self._listed: dict[str, int] = {}
        self._tool_lists: dict[int, int] = {}

    def add(self, call: Call) -> None:
        task, grade, reply = self.tasks[call.task], call.grade, call.reply
        if task.id not in self._listed:
            reference, in_study = visible_reference(task, self._study), task.id in self._study.samples
            row = [task.id, _clipped(reference), self._share(task.tags), in_study]
            self._listed[task.id] = self._append(self.task_rows, row)
        outcome, label, answer, reason = shown_grade(call, task, self._habits)
        text = shown_reply(reply) if reply else None
        verdicts = grade.judgement.verdicts if grade.judgement else ()
        is_habit = outcome == "habit"
        row = [
            self._configurations[call.configuration][0],
            self._listed[task.id],
            call.repeat,
            self._share((outcome, label, grade.extractor)),
            self._request(call, task),
            _clipped(text),
            None if text is None or answer == text.strip() else _clipped(answer),
            _clipped(reason if is_habit else grade.reason),
            _clipped(reply.thinking or None, _MOST_THINKING) if reply else None,
            self._share(() if is_habit else tuple(_checks(grade, task))),
            self._share(tuple((v.judge, v.criterion, v.passed, _clipped(v.reason)) for v in verdicts)),
            self._baseline(call),
        ]
        self._append(self.call_rows, row)

    def _request(self, call: Call, task: Task) -> int:
        """The parts of what was sent, each a name and a text, and a summary if it is to be folded."""
        configuration = self._configurations[call.configuration][1]
        task = configuration.as_asked(task)
        system = configuration.system_for(task)
        parts = [("System", system)] if system else []
        last = last_user_turn(task.messages)
        for index, message in enumerate(task.messages):
            name = "Prompt" if index == last else message.role.capitalize()
            parts.append((name, with_tool_calls(message.text, message.tool_calls)))
        if task.row and not task.prompt:  # Then they are all that an application is given.
            parts.append(("Variables", _readable(task.row)))
        shared = [self._share((name, clip(text, self.most_prompt))) for name, text in parts if text]
        if tools := task.tools or configuration.settings.get("tool"):
            if id(tools) not in self._tool_lists:
                self._tool_lists[id(tools)] = self._share(_tools(tools))
            shared.append(self._tool_lists[id(tools)])
        return self._share(tuple(shared))

    def _baseline(self, call: Call) -> int:
        """How the task changed, its passes then and now, and the baseline's outcome and reply."""
        if call.task in self._added:
            return self._share(("added",))
        move = self.moves.get((call.configuration, call.task))
        kept = self._earlier.get(call.configuration, {})
        if move is None:
            return self._share((None, None, *_said(kept[call.task])) if call.task in kept else ())
        counts = move.passes_before, move.scored_before, move.passes_after, move.scored_after
        return self._share(
            ("broke" if move.broke else "fixed", counts, *_said(kept.get(call.task) or move.before))
        )

    def _share(self, value: Hashable) -> int:
        if value not in self._shared:
            self._shared[value] = self._append(self.shared_rows, value)
        return self._shared[value]

    def _append(self, table: list[str], value: Any) -> int:
        table.append(row := _json(value))
        self.size += len(row) + 2
        return len(table) - 1


def _said(earlier: Example | None) -> tuple[str, str | None]:
    return (earlier.outcome, earlier.reply) if earlier else ("same", None)


def _checks(grade: Grade, task: Task) -> Iterator[tuple[str, str, str, str | None]]:
    """Each one's kind, name, outcome and reason. A format rule is of the kind `feature`."""
    rules = rules_of(task) if grade.rules_met else ()
    listed = {result.name for result in grade.checks}
    for result in grade.checks:
        reason = result.reason or (_not_asked(grade) if result.passed is None else "")
        yield "check", result.name, _outcome(result), _clipped(reason)
    verdicts = grade.judgement.verdicts if grade.judgement else ()
    for rule, met in zip(rules, grade.rules_met, strict=False):
        if rule.name in listed:
            continue
        name = f"{rule.mode} {rule.subject}"
        # `rules_met` is also false for a rule that no judge decided.
        said = [each for each in verdicts if rule.deferred and each.criterion == rule.criterion(task)]
        if missing := [each.reason for each in said if each.passed is None]:
            yield "feature", name, "unscored", _clipped(" ".join(missing))
        elif rule.deferred and not said:
            yield "feature", name, "unscored", _not_asked(grade)
        else:
            yield "feature", name, "strict_pass" if met else "wrong_answer", None
    for path, right in grade.fields:
        yield "field", path, "strict_pass" if right else "wrong_answer", None


def _not_asked(grade: Grade) -> str:
    if grade.outcome == "wrong_answer":
        return "no judge was asked, because the reply had already failed"
    return "the run ended before a judge was asked"


def _outcome(result: CheckResult) -> str:
    if result.passed is None:
        return "unscored"
    return "strict_pass" if result.passed else "format_miss" if result.format_miss else "wrong_answer"


def _prompt_texts(task: Task) -> Iterator[str]:
    for each in task.prompts.values() if task.prompts else [task]:
        yield each.system or ""
        yield from (message.text for message in each.messages)


def _tools(tools: Any) -> tuple[str, str, str]:
    """A task's `tools`, or a model's one `tool`."""
    names = (str(each.get("name", "")) for each in ([tools] if isinstance(tools, dict) else tools))
    return "Tools", clip(_readable(tools), _MOST_TEXT), clip(", ".join(names), _MOST_TEXT) or "Definitions"


def _readable(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)


def _clipped(text: str | None, most: int = _MOST_TEXT) -> str | None:
    return text and clip(text, most)


def _json(value: Any) -> str:
    """ASCII, so its length is its size, and with no `<`, so it cannot end its script element."""
    return _encode(value).replace("<", "\\u003c")
