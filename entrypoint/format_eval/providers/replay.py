"""Replies read from a file, in place of a model."""

import json
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from format_eval.providers.base import Ask, Failure, Provider, Reply, Request, always

_EXAMPLE = '{"task": "gold-symbol", "reply": "Au"}'
_MOST_FAULTS = 20


class Replay(Provider):
    file: str
    """JSON Lines, each with `task` and `reply`, and optionally `repeat`, `truncated` and `passed`."""

    @asynccontextmanager
    async def connect(self, env: Mapping[str, str], root: Path) -> AsyncIterator[Ask]:
        replies, faults = self._read(root)

        async def ask(request: Request) -> Reply | Failure:
            return replies.get((request.task, request.repeat)) or Failure(
                "rejected",
                f"{self.file} has no reply to task `{request.task}`, repeat {request.repeat}. "
                f"Add a line for it{', or ask for fewer repeats or samples' if request.repeat else ''}.",
            )

        yield always(Failure("fatal", faults[0])) if faults else ask

    def endpoint(self, env: Mapping[str, str]) -> str:
        return f"replay:{self.file}"

    def identity(self, env: Mapping[str, str], root: Path) -> None:
        return None

    def further_inputs(self, request: Request) -> list[Any]:
        return [request.task]

    def own_files(self, root: Path) -> list[Path]:
        return [root / self.file]

    def problems(self, root: Path) -> Iterator[tuple[str, str]]:
        _, faults = self._read(root)
        for fault in faults[:_MOST_FAULTS]:
            yield "file", fault
        if len(faults) > _MOST_FAULTS:
            yield "file", f"{self.file} has {len(faults) - _MOST_FAULTS} more faulty lines."

    def _read(self, root: Path) -> tuple[dict[tuple[str, int], Reply | None], list[str]]:
        try:
            data = (root / self.file).read_bytes()
            text = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            return {}, [f"{self.file}:{line}: This is not UTF-8. Save the file as UTF-8."]
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            return {}, [f"Cannot read {self.file}: {reason}. Paths are relative to the suite."]

        replies: dict[tuple[str, int], Reply | None] = {}
        faults = []
        # Not splitlines(), which also splits at characters that JSON allows inside a string.
        for number, row in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
            if not row.strip():
                continue
            try:
                key, reply = _parse(row)
                if key in replies:
                    raise ValueError(
                        f"Task `{key[0]}` has repeat {key[1]} twice. Give each its own `repeat`."
                    )
                replies[key] = reply
            except ValueError as error:
                faults.append(f"{self.file}:{number}: {error}")
        if not replies and not faults:
            faults.append(f"{self.file} is empty. Give it a line for each reply, such as {_EXAMPLE}.")
        return replies, faults


def _parse(line: str) -> tuple[tuple[str, int], Reply | None]:
    """A null reply is a call that got none, as in a run's grades.jsonl."""
    try:
        # Joining files leaves a byte-order mark in the middle.
        row: Any = json.loads(line.removeprefix("\ufeff"), strict=False)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise ValueError(f"This is not a JSON object. Write one a line, such as {_EXAMPLE}.")
    task, text = row.get("task"), row.get("reply")
    # Data frames and spreadsheets write 1 as 1.0 or "1".
    repeat = "0" if row.get("repeat") is None else str(row["repeat"]).removesuffix(".0")
    truncated = False if row.get("truncated") is None else row["truncated"]
    if type(task) not in (str, int):
        raise ValueError("`task` must be the id of a task, in quotes.")
    if "reply" not in row or not isinstance(text, str | None):
        raise ValueError("`reply` must be the model's text, in quotes.")
    if not repeat.isdecimal():
        raise ValueError("`repeat` must be a whole number, counting from 0.")
    if not isinstance(truncated, bool):
        raise ValueError("`truncated` must be true or false.")
    passed = row["passed"] if isinstance(row.get("passed"), bool) else None
    reply = None if text is None else Reply(text, "truncated" if truncated else "done", passed=passed)
    return (str(task), int(repeat)), reply
