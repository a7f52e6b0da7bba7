"""A run as its receipts tell it. Everything after the calls is computed from this."""

from dataclasses import dataclass, field
from typing import Any, Literal

from format_eval.providers.base import Reply
from format_eval.suite.model import Suite
from format_graders.control import Controls
from format_graders.outcome import Grade, Outcome

CallKey = tuple[str, str, int]
"""Configuration, task and repeat."""


@dataclass(frozen=True, kw_only=True)
class Protocol:
    """What is fixed before the first call."""

    id: str
    started: str
    """UTC, in ISO 8601."""
    tool_version: str
    fingerprint: str
    suite: Suite
    grader_hashes: dict[str, str]
    """By task: a hash of all that decides what is right, the grader's files included."""
    commit: str | None = None
    shard: tuple[int, int] | None = None
    """This shard's number, from 1, and how many there are."""
    controls_only: bool = False
    merged_from: tuple[str, ...] = ()
    regraded_from: str | None = None


@dataclass(slots=True)
class Call:
    configuration: str
    task: str
    repeat: int
    grade: Grade
    """`unscored`, with the reason, when there is no reply or no grade for it."""
    reply: Reply | None = None
    request: str | None = None
    """The hash under which the reply may be reused."""
    origin: str | None = None
    """The id of the run that received the reply."""
    reused: bool = False
    attempts: int = 0
    seconds: float | None = None

    @property
    def key(self) -> CallKey:
        return self.configuration, self.task, self.repeat


@dataclass(frozen=True, slots=True)
class Stop:
    """Why calls were left unmade."""

    cause: Literal["missing_key", "fatal", "limit", "interrupted"]
    message: str
    configuration: str | None = None


@dataclass(kw_only=True)
class Run:
    protocol: Protocol
    controls: Controls | None = None
    calls: list[Call] = field(default_factory=list)
    """Every planned call in the suite's order, made or not. Empty when no calls were to follow."""
    stops: list[Stop] = field(default_factory=list)
    """Those of the latest sitting, if the run was continued."""
    finished: bool = False
    """False when the latest sitting was killed before it could say how it ended."""
    baseline_grades: dict[str, dict[CallKey, Outcome]] = field(default_factory=dict)
    """By baseline id: its replies under today's graders, for the tasks whose grader changed."""
    baseline: dict[str, Any] | None = None
    """The comparison with a baseline, as it was made at the end of the latest sitting."""
