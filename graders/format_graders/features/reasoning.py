"""Relations between ideas, where a reply spells them out with a marker."""

import re
from itertools import pairwise

from format_graders.features.document import Document
from format_graders.features.feature import Feature, Place, any_of, listed, matches

EXAMPLES = ("for example", "for instance", "e.g.", "例如", "比如")
LINE_START = r"(?m)^[^\w\n]{0,4}"
NUMBER = r" ?[一二三四五六七八九十\d]{1,3}"
STEP = (
    rf"{LINE_START}(?:(?i:step(?: ?#?\d| (?:one|two|three|four|five|six|seven|eight|nine|ten)\b))"
    rf"|第{NUMBER} ?步|步骤{NUMBER})"
)
TURN = rf"{LINE_START}(?i:(q|question|问题?)|a|answer|答案?|回答)(?:{NUMBER})? ?[:：]"


def _answered_questions(document: Document) -> int:
    asks = map(bool, re.findall(TURN, document.prose))
    return list(pairwise(asks)).count((True, False))


FEATURES = (
    Feature(
        name="question_answer",
        category="reasoning",
        require='Write {n} question-and-answer pair{s}: a line "Q: …", then a line "A: …".',
        forbid='Do not follow a "Q:" or "Question:" line with an "A:" or "Answer:" line.',
        count=_answered_questions,
        present=(
            "Q: How hot?\nA: 80 °C.",
            "**Question 1:** Why?\n\n**Answer:** Taste.",
            "问：多热？\n答：八十度。",
        ),
        absent=("Q: How hot?", "A: one\nB: two"),
        pieces=tuple(f"{gap}Q: why{gap}A: so" for gap in ("\n", "\n\n", "\n\n> ", "\n- ")),
        place=Place.LINE,
        draws=({}, {"count": 2}),
    ),
    Feature(
        name="step_label",
        category="reasoning",
        require='Start {n} line{s} with a step label, like "Step 1" (in Chinese, "第一步").',
        forbid='Do not start any line or heading with a step label, like "Step 1" or "第一步".',
        count=matches(STEP),
        present=("Step 1: Boil.", "## Step 2\n\nSteep.", "第一步，烧水。"),
        absent=("Step back.", "Repeat step 2.", "1. Boil."),
        pieces=("\nStep 1", "\n\nStep 1", "\n\n> Step 1", "\n- Step 1"),
        place=Place.LINE,
        draws=({}, {"count": 3}),
    ),
    Feature(
        name="example_phrase",
        category="reasoning",
        require='Introduce {n} example{s} with the words "for example" (in Chinese, "例如").',
        forbid=f"Do not write {listed(EXAMPLES)}.",
        count=matches(any_of(EXAMPLES)),
        present=("For example, sencha.", "Green teas (e.g. sencha)", "绿茶，例如龙井。"),
        absent=("A good example.", "Ask for examples."),
        pieces=(" for example",),
    ),
)
