"""What passes between the main process and a worker.

Requests are pickled. Responses are lines of JSON, since a worker runs code that nobody vouches for.
"""

import os
from dataclasses import dataclass
from typing import Any

from format_graders.control import ControlFailure, Controls, Tally
from format_graders.outcome import Grade

READY = b"ready "
"""Starts a worker's first response. Whatever the interpreter printed before it is not one."""


@dataclass(frozen=True, kw_only=True)
class Setup:
    """A worker's first request."""

    isolate: bool
    port: int
    """Of the main process's loopback listener, which the worker must fail to reach."""
    root: str
    """The suite's folder."""
    libraries: list[str]
    """The folders that Python packages are imported from."""
    folder: str = ""
    """The sandbox's temporary folder; there is none when no task runs code."""
    in_place: tuple[str, ...] = ()
    """Graders' files that the suite names by absolute path, which are not copied."""

    @property
    def copies(self) -> str:
        return os.path.join(self.folder, "files")

    @property
    def scratch(self) -> str:
        return os.path.join(self.folder, "scratch")

    def copy_of(self, file: str) -> str:
        """Copies lie as the originals do from the top of the disk, so that `../` works among them."""
        if os.path.isabs(file):
            return file
        return self.copies + os.path.normpath(os.path.join(self.root, file))


def pack_grade(grade: Grade) -> list[Any]:
    return [grade.outcome, grade.answer, grade.extractor, grade.reason, grade.shape, grade.rules_met]


def unpack_grade(packed: list[Any]) -> Grade:
    outcome, answer, extractor, reason, shape, rules_met = packed
    return Grade(outcome, answer, extractor, reason, shape, tuple(rules_met))


def add_controls(record: Controls, part: dict[str, Any]) -> None:
    """Add a worker's `Controls`, as `dataclasses.asdict` gave them, to `record`."""
    for control, counts in part["tallies"].items():
        tally = record.tallies.setdefault(control, Tally())
        tally.passed += counts["passed"]
        tally.total += counts["total"]
    record.waived += part["waived"]
    record.not_applicable += part["not_applicable"]
    record.failures += [ControlFailure(**failure) for failure in part["failures"]]
