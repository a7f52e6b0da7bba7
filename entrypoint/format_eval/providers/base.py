"""What every provider offers: a request in, a reply or a typed failure out."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from format_graders.task import Message

MAX_REPLY_BYTES = 32 << 20
"""The most that is read from a server or a program for one call."""

Ending = Literal["done", "truncated", "refused", "crashed"]


@dataclass(frozen=True, slots=True)
class Request:
    task: str
    repeat: int
    system: str | None
    messages: tuple[Message, ...]
    row: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    ending: Ending = "done"
    """`crashed` is a model that stopped for no good reason, such as a malformed tool call, or the user's
    own application failing under `on_error: wrong_answer`."""
    stop_reason: str | None = None
    """The provider's own word for the ending, or what the crash was."""
    thinking: str | None = None
    skipped_tool: bool = False
    """A tool call was asked for and text came instead."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    """All that is billed as output, thinking included."""
    thinking_tokens: int | None = None
    passed: bool | None = None
    """The verdict of the tool that recorded this reply."""


@dataclass(frozen=True, slots=True)
class Failure:
    kind: Literal["transient", "rate_limited", "rejected", "fatal"]
    """The first two are retried. `rejected` ends this call, and `fatal` its whole configuration."""
    message: str
    """The cause and the remedy. Never holds a key."""
    retry_after: float | None = None


Ask = Callable[[Request], Awaitable[Reply | Failure]]


def always(failure: Failure) -> Ask:
    """What a provider offers when it cannot make any call."""

    async def ask(request: Request) -> Failure:
        return failure

    return ask


def digest(*parts: Any) -> str:
    """An identity. The order of keys counts, since a model writes fields in the order of their schema."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


class Provider(BaseModel, ABC):
    """A provider's fields are its keys under `models:` in the suite."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        use_attribute_docstrings=True,
        allow_inf_nan=False,
    )

    @abstractmethod
    def connect(self, env: Mapping[str, str], root: Path) -> AbstractAsyncContextManager[Ask]:
        """Open what calls need. The function given may run concurrently, and never raises."""

    @abstractmethod
    def endpoint(self, env: Mapping[str, str]) -> str:
        """A name for the server, free of secrets. Configurations on one server share its concurrency."""

    @abstractmethod
    def identity(self, env: Mapping[str, str], root: Path) -> str | None:
        """A hash of all that decides a reply besides the request; None if replies must not be reused."""

    def further_inputs(self, request: Request) -> list[Any] | None:
        """What the model gets of a task besides its messages, such as its id or cells of its row."""
        return None

    def most_output_tokens(self, env: Mapping[str, str]) -> int | None:
        """The limit that a call is sent with, if any."""
        return None

    def secrets(self, env: Mapping[str, str]) -> list[str]:
        """The credentials that calls send."""
        return []

    def missing_variables(self, env: Mapping[str, str]) -> list[str]:
        """The environment variables that calls need and that are unset or empty."""
        return []

    def own_files(self, root: Path) -> list[Path]:
        """The files that decide replies, for the fingerprint."""
        return []

    def problems(self, root: Path) -> Iterator[tuple[str, str]]:
        """What the field types cannot catch: the key at fault, and a message with its remedy."""
        return iter(())

    def public_settings(self) -> dict[str, Any]:
        """The settings as receipts keep them, with credentials redacted."""
        return self.model_dump(exclude_unset=True, by_alias=True)
