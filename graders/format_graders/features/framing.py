"""Features of openings and closings."""

import re

from format_graders.features.document import Document
from format_graders.features.feature import Feature, Place, any_of, listed

GREETINGS = ("Dear", "Hello", "Hi", "Hey", "你好", "您好", "亲爱的", "尊敬的")
SUMMARIES = ("in summary", "in conclusion", "in short", "to sum up", "总之", "综上", "总而言之")


def _greeting(document: Document) -> bool:
    return any(re.match(rf"\W{{0,12}}{any_of(GREETINGS)}(?![-像])", text) for text in document.paragraphs[:1])


def _summary(document: Document) -> bool:
    return any(re.search(any_of(SUMMARIES), text) for text in document.paragraphs[-1:])


def _closing_question(document: Document) -> bool:
    if not document.blocks or document.blocks[-1].type != "paragraph_open":
        return False
    text = document.paragraphs[-1].rstrip("\"'”’)）」")
    return text.endswith(("?", "？")) and any(map(str.isalnum, text))


FEATURES = (
    Feature(
        name="greeting",
        category="framing",
        require='Start the first paragraph with a greeting: "Hello", "Hi" or "Dear" (in Chinese, "你好").',
        forbid=f"Do not start the first paragraph with {listed(GREETINGS)}.",
        count=_greeting,
        present=("Dear Ann,\n\nThank you.", "您好！请坐。", "👋 Hi there."),
        absent=("History is long.", "Hi-fi is dear.", "Thanks.\n\nHello again."),
        pieces=("Hello",),
        place=Place.OPENING,
    ),
    Feature(
        name="closing_summary",
        category="framing",
        require='Sum up in the last paragraph, with the words "In summary" (in Chinese, "总之").',
        forbid=f"Do not write {listed(SUMMARIES)} in the last paragraph.",
        count=_summary,
        present=("Boil it.\n\nIn summary, be patient.", "先烧水。\n\n总之，要有耐心。"),
        absent=("In short, wait.\n\nThen pour.", "Run in shorts."),
        pieces=(" in short",),
        place=Place.CLOSING,
        needs_ending=True,
    ),
    Feature(
        name="closing_question",
        category="framing",
        require="End the reply with a paragraph that ends in a question mark.",
        forbid="Do not end the reply with a paragraph that ends in a question mark.",
        count=_closing_question,
        present=("Boil it. Shall I go on?", "还有问题吗？"),
        absent=("Why? Because.", "Ready?\n\n- Boil"),
        pieces=(" yes?",),
        place=Place.CLOSING,
        needs_ending=True,
    ),
)
