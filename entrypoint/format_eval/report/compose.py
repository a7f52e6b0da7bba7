"""Results as a report: the one place that decides what is said, and in which order."""

from collections.abc import Sequence

from format_eval.errors import Conclusion, Problem
from format_eval.report.render.blocks import (
    MOST_ROWS,
    Block,
    Bullets,
    Paragraph,
    Report,
    ReportSection,
    shortened,
)
from format_eval.report.sections import (
    baseline,
    breakdown,
    comparisons,
    controls,
    correction,
    failed_replies,
    judges,
    method,
    summary,
    verdict,
)
from format_eval.results import Results
from format_eval.wording import code, plural

_WITHOUT_RESULTS: dict[Conclusion, str] = {
    "invalid": "the suite or the workflow needs fixing",
    "error": "stopped by a bug in format-eval itself",
}
_MOST_WORDS = 117
"""Unfolded and outside the table. The product's name and the link to the full report make it 120."""
_QUOTATION_LENGTHS = (160, 100, 64, 48, 32)
"""The example and explanations give way to that limit, but what was not measured is said at any length."""


def compose(results: Results) -> Report:
    failures, heading = failed_replies.Failures(results), verdict.verdict_on(results)
    sections, footer = _sections(results), method.footer(results)
    title = f"Failures ({len(failures.calls) + results.overall.unscored:,})"
    titles = [title, *(section.title for section in sections if section.blocks)]
    room = _MOST_WORDS - _count_words([Paragraph(text) for text in (heading.text, footer, *titles)])
    blocks = _summary(results, failures, room)
    # In a terminal, an incomplete run's violations already say why calls went unscored.
    unscored = failed_replies.unscored(results)
    brief = [*failures.by_cause(4), *([] if results.conclusion == "incomplete" else unscored)]
    sections.insert(0, _section(title, [*failures.by_cause(), *unscored], shortened(brief, 3)))
    sections = [section for section in sections if section.blocks]
    return Report(results.conclusion, heading.text, blocks, sections, footer, heading.has_caveat)


def _summary(results: Results, failures: failed_replies.Failures, room: int) -> list[Block]:
    opening = [
        *verdict.weakened_gate(results),
        *controls.failures(results),
        *judges.control_results(results),
        summary.counts_table(results) if results.task_count else correction.table(results),
    ]
    needs_example = bool(results.objections or verdict.drops_let_through(results))
    for terse in (False, True) if needs_example else (False,):
        notes = summary.notes(results, formats_explained=failures.example_is_format_miss, terse=terse)
        for length in _QUOTATION_LENGTHS:
            blocks = shortened([*opening, notes, *failures.example(length, terse=terse)], MOST_ROWS)
            if _count_words(blocks) <= room:
                return blocks
    if needs_example:
        return blocks
    failures.omit_example()
    return shortened([*opening, summary.notes(results, formats_explained=False)], MOST_ROWS)


def _count_words(blocks: Sequence[Block]) -> int:
    lines = [block.text for block in blocks if isinstance(block, Paragraph)]
    lines += [line for block in blocks if isinstance(block, Bullets) for row in block.rows for line in row]
    return sum(any(map(str.isalnum, word)) for line in lines for word in line.split())


def _sections(results: Results) -> list[ReportSection]:
    """Those that follow the failures."""
    compared, accept = baseline.details(results), baseline.acceptance(results)
    suspects, of_judges = failed_replies.suspects(results), judges.details(results)
    study, usage = correction.details(results), method.usage(results)
    by_check = breakdown.by_check(results) if results.objections else []
    rivals = [] if summary.has_room_to_compare(results) else comparisons.paired_in_brief(results)
    return [
        _section("Accept this change", accept, accept),
        _section("Baseline", compared, shortened(compared, 5)),
        _section("Suspect tasks", [suspects], shortened([suspects], 2)),
        _section(
            "By tag and check",
            breakdown.details(results),
            [*shortened(by_check, 8), *breakdown.few_repeated_tasks(results)],
        ),
        _section("Judges", of_judges, shortened(of_judges, 5)),
        _section(
            "Comparisons",
            comparisons.details(results),
            shortened([Bullets.of_lines(rivals), comparisons.remarks(results)], 3),
        ),
        _section("Format correction", study, study),
        _section("Format habits", correction.habits(results)),
        _section("Cost", usage, usage),
        _section("Method", method.details(results), controls.details(results)),
    ]


def _section(title: str, blocks: Sequence[Block], brief: Sequence[Block] = ()) -> ReportSection:
    return ReportSection(title, shortened(blocks, MOST_ROWS), shortened(brief, MOST_ROWS))


def compose_problems(name: str, conclusion: Conclusion, problems: Sequence[Problem]) -> Report:
    """The report of a run that ended before it had results."""

    def describe(problem: Problem) -> list[str]:
        place = ":".join(str(part) for part in (problem.file, problem.line) if part)
        return [f"{code(place)}: {problem.message}" if place else problem.message]

    return Report(
        conclusion,
        _WITHOUT_RESULTS.get(conclusion, "the run could not be completed"),
        [
            Paragraph(f"There are no results, because of {plural(len(problems), 'problem')}:"),
            Bullets.of(problems, describe),
        ],
        sections=[],
        footer=f"Suite {code(name)}",
    )
