"""Features of tables and fields."""

import re

from format_graders.features.document import Document
from format_graders.features.feature import ANY_OR_FEW, Feature, Place, Selector

# Chinese puts no space after a colon, so only the digits around one tell a time (10：30) from a label.
COLON = r"(?::\s|：|:(?=[\u4e00-\u9fff])|(?<=[\u4e00-\u9fff]):)"
LABELLED = rf"([^:：,，;；!?。！？\"“]{{1,40}})(?!(?<=\d).\d\d){COLON}\s*\S"


def line_labels(document: Document) -> list[str | None]:
    """For each line, its label if it has the form `Label: value`."""
    found = (re.match(LABELLED, line) for line in document.lines)
    return [line[1].strip() if line and _is_label(line[1]) else None for line in found]


def _is_label(text: str) -> bool:
    # Two Chinese characters make about one word.
    return 0 < len(re.findall(r"[\u4e00-\u9fff]{1,2}|[^\W\u4e00-\u9fff][^\s\u4e00-\u9fff]*", text)) <= 4


def _tables(document: Document, columns: str | None = None) -> int:
    widths = []
    for token in document.of_type("table_open", "th_open"):
        if token.type == "table_open":
            widths.append(0)
        else:
            widths[-1] += 1
    return sum(columns in (None, str(width)) for width in widths)


def _table(columns: int) -> str:
    return "\n".join(f"| {cell} " * columns + "|" for cell in ("Name", "---", "value"))


FEATURES = (
    Feature(
        name="table",
        category="fields",
        require='Use {n} Markdown table{s}{kind} (a header row, then a row like "|---|---|").',
        forbid="Do not use Markdown tables{kind}.",
        count=_tables,
        present=("| Tea | Minutes |\n|---|---|\n| Green | 2 |", "茶 | 分钟\n--- | ---\n绿茶 | 2"),
        absent=("| No | delimiter |\n| row | here |", "```\n| a | b |\n|---|---|\n```"),
        pieces=lambda columns="2": (_table(int(columns)), _table(3)),
        place=Place.BLOCK,
        selector=Selector(name="columns", wording=" of {} columns", pattern=r"[1-9]\d?", expects="1 to 99"),
        draws=({}, {"columns": 2}, {"columns": 3}),
    ),
    Feature(
        name="key_value",
        category="fields",
        require='Write {n} line{s} of the form "Label: value", with a label of one to four words.',
        forbid='Do not write lines or list items of the form "Label: value" (a label of up to four words).',
        count=lambda document: sum(map(bool, line_labels(document))),
        present=("Water: 80 °C", "- **Time:** 2 minutes", "水温：八十度"),
        absent=("You will need:", "Meet at 10:30", "There is one thing to know: patience.", "## Part 1: Tea"),
        pieces=("\nKey: value", "\n\nKey: value", "\n\n> Key: value", "\n- Key: value"),
        place=Place.LINE,
        frequency="common",
        draws=ANY_OR_FEW,
    ),
)
