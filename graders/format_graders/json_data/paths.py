"""Paths into a JSON value, such as `items[*].note`, `totals["net.eur"]` or `$` for the whole."""

import json
import re
from collections.abc import Iterator
from types import EllipsisType
from typing import Any

Step = str | int
Path = tuple[Step, ...]
Pattern = tuple[Step | EllipsisType, ...]
"""A path in which `...` stands for any key or index."""

_STEP = re.compile(
    r'\[(?P<index>[0-9]{1,9})\]|\[\*?\]|\[(?P<quoted>"(?:[^"\\]|\\.)*")\]|\.(?P<key>[^.\[\]]+)'
)
_PLAIN_KEY = re.compile(r"[\w-]+")


def parse_pattern(text: str) -> Pattern:
    rooted = text == "$" or text.startswith(("$.", "$["))
    rest = text[1:] if rooted else text if text.startswith("[") else f".{text}"
    found = list(_STEP.finditer(rest))
    if "".join(step[0] for step in found) != rest:
        raise ValueError(
            f"`{text}` is not a path: write one like `total`, `items[*].note`, or `$` for the whole"
        )
    return tuple(map(_step, found))


def _step(found: re.Match[str]) -> Step | EllipsisType:
    if found["index"]:
        return int(found["index"])
    if found["quoted"]:
        return str(json.loads(found["quoted"]))
    return ... if found["key"] in (None, "*") else found["key"]


def format_path(path: Path) -> str:
    steps = (
        f".{step}"
        if isinstance(step, str) and _PLAIN_KEY.fullmatch(step)
        else json.dumps([step], ensure_ascii=False)
        for step in path
    )
    return "".join(steps).removeprefix(".") or "$"


def children(value: Any) -> Iterator[tuple[Step, Any]]:
    if isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, list):
        yield from enumerate(value)


def select(value: Any, pattern: Pattern) -> Iterator[Any]:
    """What `pattern` names in `value`. Nothing can be said below an empty list or a null: that is None."""
    if not pattern:
        yield value
    elif value is None or value == []:
        yield None
    else:
        for step, child in children(value):
            if pattern[0] in (step, ...):
                yield from select(child, pattern[1:])
