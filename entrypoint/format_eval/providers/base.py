"""What every provider offers: a request in, a reply or a typed failure out."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from format_graders.task import Message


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
    ending: Literal["done", "truncated", "refused", "crashed"] = "done"
    """`crashed` is the user's own application failing under `on_error: wrong_answer`."""
    stop_reason: str | None = None
    """The provider's own word for the ending, or what the crash was."""
    thinking: str | None = None
    skipped_tool: bool = False
    """A tool call was asked for and text came instead."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    """All that is billed as output, thinking included."""
    thinking_tokens: int | None = None


@dataclass(frozen=True, slots=True)
class Failure:
    kind: Literal["transient", "rate_limited", "rejected", "fatal"]
    """The first two are retried. `rejected` ends this call, and `fatal` its whole configuration."""
    message: str
    """The cause and the remedy. Never holds a key."""
    retry_after: float | None = None


Ask = Callable[[Request], Awaitable[Reply | Failure]]


class Provider(BaseModel, ABC):
    """A provider's fields are its keys under `models:` in the suite."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, use_attribute_docstrings=True)

    @abstractmethod
    def connect(self, env: Mapping[str, str], root: Path) -> AbstractAsyncContextManager[Ask]:
        """Open what calls need. The function given may run concurrently, and never raises."""

    @abstractmethod
    def endpoint(self, env: Mapping[str, str]) -> str:
        """A name for the server, free of secrets. Configurations on one server share its concurrency."""

    @abstractmethod
    def identity(self, env: Mapping[str, str], root: Path) -> str | None:
        """A hash of all that decides a reply besides the request; None if replies must not be reused."""

    def reads_row(self) -> bool:
        """Whether the task's id and cells, and not only its messages, can reach the model."""
        return False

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
        """The settings as receipts keep them, with anything that may be a secret hashed."""
        return self.model_dump(exclude_unset=True, by_alias=True)
