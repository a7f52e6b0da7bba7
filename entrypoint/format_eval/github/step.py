"""One step of a workflow, with all that it was given."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from format_eval.github.api import Api
from format_eval.github.event import Event
from format_eval.github.inputs import Inputs


@dataclass(frozen=True, kw_only=True)
class Step:
    env: Mapping[str, str]
    inputs: Inputs
    event: Event
    api: Api
    suite_name: str
    scratch: Path
    """For downloads. It is removed when the step ends."""
