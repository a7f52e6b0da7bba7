"""Features of headings and sections."""

from format_graders.features.document import Document
from format_graders.features.feature import ANY_OR_FEW, Feature, Place, Selector, tokens


def _headings(document: Document, level: str | None = None) -> int:
    return sum(level in (None, token.tag[1]) for token in document.of_type("heading_open"))


FEATURES = (
    Feature(
        name="title",
        category="sections",
        require='Begin with a title: a level-1 Markdown heading ("# Title") as the first line.',
        forbid="Do not begin with a level-1 Markdown heading.",
        count=lambda document: any(block.tag == "h1" for block in document.blocks[:1]),
        present=("# Tea\n\nBoil water.", "绿茶\n===\n\n烧水。"),
        absent=("## Tea", "Intro.\n\n# Tea", "**Tea**"),
        pieces=("# Title",),
        place=Place.TOP,
    ),
    Feature(
        name="heading",
        category="sections",
        require='Use {n} Markdown heading{s}{kind} (a line that starts with "#" signs and a space).',
        forbid="Do not use Markdown headings{kind}.",
        count=_headings,
        present=("## Water\n\nBoil it.", "Water\n-----", "### 步骤"),
        absent=("```sh\n# a comment\n```", "#hashtag", "**Water**"),
        pieces=lambda level="2": (f"{'#' * int(level)} Heading", "### Heading"),
        place=Place.BLOCK,
        selector=Selector(name="level", wording=" of level {}", pattern="[1-6]", expects="1 to 6"),
        frequency="common",
        draws=ANY_OR_FEW,
    ),
    Feature(
        name="divider",
        category="sections",
        require='Use {n} horizontal rule{s} ("---" on a line of its own, after a blank line).',
        forbid="Do not use horizontal rules.",
        count=tokens("hr"),
        present=("One.\n\n---\n\nTwo.", "一\n***\n二"),
        absent=("A heading\n---", "One --- two"),
        pieces=("---",),
        place=Place.BLOCK,
        draws=({}, {"count": 2}),
    ),
)
