"""Our grades beside those of the tool that recorded the replies."""

from collections import Counter
from collections.abc import Iterator

from format_eval.analysis.cells import Grid
from format_eval.analysis.results import Finding
from format_eval.wording import code, plural
from format_graders.outcome import Outcome


def imported_findings(grid: Grid) -> Iterator[Finding]:
    for configuration, row in grid.items():
        passed: Counter[Outcome] = Counter()
        failed: Counter[Outcome] = Counter()
        for call in (call for cell in row.values() for call in cell.calls):
            if call.reply and call.reply.passed is not None:
                (passed if call.reply.passed else failed)[call.grade.outcome] += 1
        if passed or failed:
            calls = passed.total() + failed.total()
            yield Finding(
                kind="imported",
                configurations=[configuration],
                message=f"{code(configuration)}: the original tool passed {passed.total():,} of {calls:,}. "
                f"Its failures: {_split(failed)}. Its passes: {_split(passed)}.",
            )


def _split(outcomes: Counter[Outcome]) -> str:
    kinds: tuple[Outcome, ...] = ("strict_pass", "format_miss", "wrong_answer")
    return ", ".join(plural(outcomes[kind], kind.replace("_", " ")) for kind in kinds)
