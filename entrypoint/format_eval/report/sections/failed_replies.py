"""The replies that did not pass, each shown once: one as the example, and the rest by cause."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from format_eval.analysis.excerpts import shown_reply
from format_eval.analysis.figures import Finding, Move
from format_eval.analysis.tally import cause_of, is_pass, tag_mode, task_mode
from format_eval.report.call_view import with_verdicts
from format_eval.report.links import address, joined, link, task_link, with_links
from format_eval.report.phrases import ADVICE, MISSHAPEN, contrast, passes_moved, quoted
from format_eval.report.render.blocks import Block, Bullets, Heading, Paragraph, introduced
from format_eval.report.render.escape import one_line
from format_eval.report.sections import verdict
from format_eval.results import Results
from format_eval.store.run import Call
from format_eval.wording import code, names, plural
from format_graders.outcome import Grade
from format_graders.task import as_text

_MOST_REPLIES = 3
"""For one task and cause."""
_MOST_CAUSES = 20
_LONG = 160
"""Characters of a quotation in the list."""
_SHORTEST_REASON = 80
_SHORT_INPUT = 80
"""An input up to this length is quoted whole, however little room there is."""


class FailureCause(NamedTuple):
    deed: str
    """What the model did, as the rest of a sentence about it."""
    advice: str = ""
    check: str = ""
    """The check that it failed, whose name ends the sentence."""

    def told(self, *, capital: bool = False) -> str:
        deed = self.deed[0].upper() + self.deed[1:] if capital else self.deed
        return joined(
            deed, self.check and link(code(self.check), address(check=f"check:{self.check}")), by=" "
        )


_WRONG = FailureCause("gave a wrong answer")
_ENDINGS = {
    "truncated": FailureCause("was cut off at the token limit", "raise `max_tokens`"),
    "refused": FailureCause("refused to answer"),
    "crashed": FailureCause("crashed"),
}


class Failures:
    def __init__(self, results: Results) -> None:
        self._results, suite = results, results.protocol.suite
        self._tasks = {task.id: task for task in suite.tasks}
        self._configurations = {each.id: each for each in suite.configurations}
        self.calls = [
            call
            for call in results.calls
            if call.outcome in ("format_miss", "wrong_answer") and call.task in self._tasks
        ]
        self._broke = {(c.id, move.task): move for c in results.changes for move in c.moves if move.broke}
        self._blamed = self._find_blamed()
        # The example bears out the cause that the heading gives a regression.
        named = {(c.id, c.cause) for c in results.changes if c.verdict == "regressed"}
        fitting = [call for call in self._blamed if (call.configuration, cause_of(call)) in named]
        causes = Counter(map(self._cause, fitting or self._blamed))
        commonest = max(causes, key=causes.__getitem__, default=None)
        self._typical = [call for call in self._blamed if self._cause(call) == commonest]

    @property
    def example_is_format_miss(self) -> bool:
        return bool(self._typical) and self._typical[0].outcome == "format_miss"

    def omit_example(self) -> None:
        """It then stands in the list, with the others."""
        self._typical = []

    def example(self, most: int, *, terse: bool) -> list[Block]:
        """The commonest cause of what the verdict is about, and one reply that shows it."""
        if not self._typical:
            return []
        call, cause = self._typical[0], self._cause(self._typical[0])
        lines = [self._input(call, most), *self._said(call, most, in_brief=True)]
        advice = [Paragraph(f"To fix it, {cause.advice}.")] if cause.advice else []
        return [Paragraph(self._introduction(call, cause, terse)), Bullets.of_lines(lines), *advice]

    def _introduction(self, call: Call, cause: FailureCause, terse: bool) -> str:
        who, task = code(call.configuration), task_link(call.task)
        regressed = call.configuration in verdict.failed_by_regression(self._results)
        fell = next((c.fell for c in self._results.changes if regressed and c.id == call.configuration), [])
        # A regression's message names the check that fell most.
        if (fell and fell[0].name == cause.check) or (terse and cause == _WRONG):
            return joined("For example, ", task, f" on {who}:")
        which = "new failures" if all(map(self._move, self._blamed)) else "failures"
        some, every = len(self._typical), len(self._blamed)
        share = f"all {some:,} of its" if some == every else f"{some:,} of its {every:,}"
        where = f" in {share} {which}" if every > 1 else ""
        return joined(f"{who} ", cause.told(), f"{where}. For example, ", task, ":")

    def by_cause(self, most: int = _MOST_CAUSES) -> list[Block]:
        blocks = [block for _, group in self._groups[:most] for block in group]
        if rest := len(self.calls) - sum(size for size, _ in self._groups[:most]):
            blocks.append(
                Paragraph(joined("… and ", link(f"{rest:,} more", address()), " with other causes."))
            )
        return blocks

    @cached_property
    def _groups(self) -> list[tuple[int, list[Block]]]:
        groups: dict[FailureCause, list[Call]] = {}
        for call in self.calls:
            groups.setdefault(self._cause(call), []).append(call)
        largest = sorted(groups.items(), key=lambda group: -len(group[1]))[:_MOST_CAUSES]
        return [(len(calls), list(self._group(cause, calls))) for cause, calls in largest]

    def _group(self, cause: FailureCause, calls: list[Call]) -> Iterator[Block]:
        yield Heading(joined(cause.told(capital=True), f" ({len(calls):,})"))
        if self._typical and cause == self._cause(shown := self._typical[0]):
            rest = [call for call in calls if not _is_twin(call, shown)]
            yield Paragraph("Besides the summary's example:" if rest else "It is the example in the summary.")
            calls = rest
        elif cause.advice:
            yield Paragraph(f"To fix it, {cause.advice}.")
        by_task: dict[str, list[Call]] = {}
        for call in calls:
            by_task.setdefault(call.task, []).append(call)
        new_first = sorted(by_task.values(), key=lambda each: (not any(map(self._move, each)), -len(each)))
        yield Bullets.of(new_first, self._task)

    def _task(self, calls: list[Call]) -> list[str]:
        """Calls share a line if they gave the same reply, and did the same in the baseline."""
        by_line: dict[tuple[str, ...], list[Call]] = {}
        for call in sorted(calls, key=lambda call: not self._move(call)):
            earlier = (move.before.reply, passes_moved(move)) if (move := self._move(call)) else ()
            by_line.setdefault((shown_reply(call.reply), *earlier), []).append(call)
        first = next(iter(by_line.values()))[0]
        lines: list[str] = [joined(task_link(first.task), f" · {self._input(first, _LONG)}")]
        for alike in list(by_line.values())[:_MOST_REPLIES]:
            who = names(list(dict.fromkeys(call.configuration for call in alike)), 3)
            if (move := self._move(alike[0])) and move.scored_before + move.scored_after > 2:
                who += f", {passes_moved(move)}"
            lines.append(" · ".join([who, *self._said(alike[0], _LONG)]))
        if (rest := len(by_line) - _MOST_REPLIES) > 0:
            lines.append(joined("… and ", link(plural(rest, "other reply"), address(task=first.task)), "."))
        return lines

    def _input(self, call: Call, most: int) -> str:
        """Of a long prompt, the part that the next task's lacks: the rest is their template."""
        asked = self._configurations[call.configuration].as_asked
        prompt = asked(self._tasks[call.task]).prompt
        if len(prompt) <= _SHORT_INPUT:
            return f"Input: {quoted(prompt, _SHORT_INPUT)}"
        other = next((asked(task).prompt for task in self._tasks.values() if task.id != call.task), prompt)
        return f"Input: {contrast(prompt, other, most)[0]}"

    def _said(self, call: Call, most: int, *, in_brief: bool = False) -> Iterator[str]:
        grade, reply, move = call.grade, shown_reply(call.reply), self._move(call)
        task = self._tasks[call.task]
        # With no grader, the reference is only an example, which the reply need not match.
        reference = None if task.grader.name == "none" else task.reference
        # Where two short quotations say it all, the example does without the grader's words.
        is_plain = in_brief and self._cause(call) == _WRONG and reference is not None and len(reply) <= most
        needs_reason = grade.outcome == "wrong_answer" or grade.judgement or call.shape == "format_check"
        reason = with_verdicts(grade) if needs_reason and not is_plain else ""
        # Short of room, a judge's reason says more than the earlier reply.
        has_room = most >= _SHORTEST_REASON or not (reason and grade.judgement)
        if move and has_room and (pair := _beside_the_baseline(move, reply)):
            before, shown = contrast(*pair, most)
            yield f"Before: {before}"
            yield f"Now: {shown}"
        else:
            shown = quoted(reply, most)
            yield f"Reply: {shown}"
        extracted = grade.answer if grade.extractor else None
        if reference is not None and len(reply) > most and extracted and extracted not in shown:
            yield f"Read as: {quoted(extracted, most)}"
        if grade.outcome == "wrong_answer" and not move and reference is not None and has_room:
            yield f"Expected: {quoted(as_text(reference), most)}"
            if reason == f"expected {as_text(reference)}":
                return
        if call.summary and call.summary.ending == "crashed":
            error, _, traceback = reason.partition("\n")
            yield f"Why: {one_line(error, 2 * _LONG)}"
            if traceback and not in_brief:
                yield quoted(traceback, 2 * most)
        elif reason:
            length = max(most, _SHORTEST_REASON) if in_brief else 2 * most
            said = _objection_of_judge(grade)
            yield f"Judge: {quoted(said, length)}" if said else f"Why: {one_line(reason, length)}"

    def _move(self, call: Call) -> Move | None:
        is_failure = not is_pass(call.outcome, self._results.headline)
        return self._broke.get((call.configuration, call.task)) if is_failure else None

    def _cause(self, call: Call) -> FailureCause:
        ending = call.summary.ending if call.summary else "done"
        if call.outcome == "format_miss" and ending != "truncated":
            how = MISSHAPEN[call.shape] if call.shape else "in the wrong format"
            return FailureCause(f"gave the right answer {how}", ADVICE[call.shape] if call.shape else "")
        if ending in _ENDINGS:
            return _ENDINGS[ending]
        if call.summary and call.summary.blank:
            return FailureCause("gave an empty reply")
        grader = self._tasks[call.task].grader.name
        failed = (
            name for (kind, name), got in call.check_outcomes if (kind, got) == ("check", "wrong_answer")
        )
        check = next(failed, grader)
        return _WRONG if check == grader else FailureCause("failed the check", check=check)

    def _find_blamed(self) -> list[Call]:
        """The failures behind the gravest thing that the summary says, all of one configuration."""
        results = self._results
        for violation in results.objections:
            if violation.conclusion == "gate_failed" and violation.configuration:
                own = [call for call in self.calls if call.configuration == violation.configuration]
                if blamed := [call for call in own if self._breaks(violation.rule, call)]:
                    return [call for call in blamed if self._move(call)] or blamed
        if drops := verdict.drops_let_through(results):
            return [call for call in self.calls if call.configuration == drops[0].id and self._move(call)]
        if results.objections or results.changes:
            return []  # What fails here is not what the reviewer must act on.
        worst = Counter(call.configuration for call in self.calls).most_common(1)
        return [call for call in self.calls if call.configuration == worst[0][0]]

    def _breaks(self, rule: str, call: Call) -> bool:
        scope, _, key = rule.removeprefix("gate.").rpartition(".")
        suite, task = self._results.protocol.suite, self._tasks[call.task]
        modes = {"": suite.headline, f"tasks.{task.id}": task_mode(suite, task)}
        modes |= {f"tags.{tag}": tag_mode(suite, tag) for tag in task.tags}
        if scope not in modes:
            return False
        if key == "max_format_miss_rate":
            return call.outcome == "format_miss"
        is_about_passes = key in ("regression", "min_rate", "min_lower_bound", "min_passes")
        return is_about_passes and not is_pass(call.outcome, modes[scope])


def _objection_of_judge(grade: Grade) -> str | None:
    """In the judge's own words, where one judge alone failed the reply."""
    verdicts = grade.judgement.verdicts if grade.judgement else ()
    failed = [each for each in verdicts if each.passed is False and each.reason.strip() in grade.reason]
    return failed[0].reason if len(failed) == 1 == len({each.judge for each in verdicts}) else None


def _beside_the_baseline(move: Move, reply: str) -> tuple[str, str] | None:
    """A long reply of the baseline's is kept only where it differs from one of this run's."""
    before, after = move.before.reply, move.after.reply
    if after.strip("…") in reply and "…" in (after[:1], after[-1:]):
        return before, after
    return None if "…" in (before[:1], before[-1:]) and after != reply else (before, reply)


def _is_twin(call: Call, other: Call) -> bool:
    return call.key[:2] == other.key[:2] and shown_reply(call.reply) == shown_reply(other.reply)


def unscored(results: Results) -> list[Block]:
    lines = [
        f"{code(row.id)}, {plural(count, 'call')}: {one_line(reason, 400)}"
        for row in results.configurations
        for reason, count in row.unscored_reasons.items()
    ]
    return introduced(Heading("Got no reply or no grade"), rows=Bullets.of_lines(lines))


def suspects(results: Results) -> Bullets:
    def describe(item: tuple[Finding, str]) -> list[str]:
        finding, message = item
        control = finding.control and joined(
            "The same models pass ", task_link(finding.control), ", with the same grader."
        )
        return [message, *filter(None, [control, finding.advice])]

    findings = results.findings_of("suspect_task")
    messages = with_links(results, [finding.message for finding in findings])
    return Bullets.of(list(zip(findings, messages, strict=True)), describe)
