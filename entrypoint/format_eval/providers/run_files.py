"""Telling the files of a run from the user's own."""

from pathlib import Path

RECEIPTS = "receipts.jsonl"
_OPENING = b'{"type":"protocol"'
RUN_FILES = (RECEIPTS, "results.json", "grades.jsonl", "comment.md", "report.html", "junit.xml")


def is_run_file(file: Path) -> bool:
    """Whether it has such a name, in a folder whose receipts begin as ours do, as far as they go."""
    if file.name not in RUN_FILES:
        return False
    try:
        with file.with_name(RECEIPTS).open("rb") as receipts:
            return _OPENING.startswith(receipts.read(len(_OPENING)))
    except OSError:
        return False
