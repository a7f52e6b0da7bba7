"""Results as a report: the one place that decides what is said, and in which order."""

from collections.abc import Sequence

from format_eval.analysis.results import Results
from format_eval.errors import Conclusion, Problem
from format_eval.report.blocks import MOST_ROWS, Block, Bullets, Paragraph, Report, Section, shortened
from format_eval.report.sections import baseline, breakdown, controls, correction, method, said, summary
from format_eval.wording import code, plural

_WITHOUT_RESULTS: dict[Conclusion, str] = {
    "invalid": "the suite or its settings need fixing",
    "error": "stopped by a bug in format-eval itself",
}


def compose(results: Results) -> Report:
    has_tasks = results.task_count > 0
    overview = [
        *controls.overview(results),
        summary.counts_table(results) if has_tasks else correction.table(results),
        summary.notes(results),
    ]
    sections = [
        _section(baseline.TITLE, baseline.details(results)),
        _section("Suspect tasks", said.suspects(results), terminal_rows=3),
        _section("What the models said", said.non_passes(results), terminal_rows=3),
        _section(
            "By task and tag",
            breakdown.by_task_and_tag(results),
            terminal_rows=12 if breakdown.adds_to_summary(results) else 0,
        ),
        _section("Which configuration is ahead", breakdown.standings(results)),
        _section("Format correction", correction.details(results, has_tasks)),
        _section("Tokens, time and cost", method.usage(results)),
        _section("Method and protocol", method.method(results), terminal_rows=0),
    ]
    return Report(
        results.conclusion,
        summary.verdict(results),
        shortened(overview, MOST_ROWS),
        [section for section in sections if section.blocks],
        method.footer(results),
    )


def _section(title: str, blocks: Sequence[Block], terminal_rows: int = 12) -> Section:
    return Section(title, shortened(blocks, MOST_ROWS), terminal_rows)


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
