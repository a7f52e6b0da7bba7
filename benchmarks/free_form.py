"""How often extraction agrees with the labels of free-form replies that it was not developed on.

    python benchmarks/free_form.py

The replies in free_form.jsonl are invented and model-labelled. They measure nothing once a step has been
changed to suit them: put the replies that you develop on in tests/extract/cases/.
"""

import json
from collections import Counter, defaultdict
from pathlib import Path

from format_eval import grade


def main() -> None:
    tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in Path(__file__).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        label, tally = row.pop("label"), tallies[row["grader"]]
        graded = grade(**row)
        passed = graded.outcome != "wrong_answer"
        tally[label] += 1
        tally[f"{label} passed"] += passed
        tally["misread"] += label == "right" and not passed and graded.answer is not None
    for grader, tally in tallies.items():
        print(
            f"{grader}: found {tally['right passed']}/{tally['right']}, "
            f"read as another answer {tally['misread']}/{tally['right']}"
            + (f", accepted {tally['wrong passed']}/{tally['wrong']}" if tally["wrong"] else "")
        )


if __name__ == "__main__":
    main()
