"""Finding the baseline, and a pull request's own earlier runs, among the repository's artifacts."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from format_eval.analysis.analyse import analyse
from format_eval.errors import Incomplete, UserError
from format_eval.github.api import Api, ApiError
from format_eval.github.artifacts import Artifact, artifact_name, artifacts_named, fetch
from format_eval.github.event import Event, dig, queued_pull_request
from format_eval.github.runner import log, warn
from format_eval.github.step import Step
from format_eval.run.model import Run
from format_eval.run.read import read_run

MAX_CANDIDATES = 20
"""How many of a branch's newest runs are tried as the baseline."""
MAX_REUSED = 10
"""A run holds the replies that it reused too, so the newest few stand for all before them."""

# Under other events a run can bear a branch's name and yet have tested a pull request's files.
_BRANCH_EVENTS = ("push", "schedule", "workflow_dispatch")


def find_baseline(step: Step) -> Path | None:
    """The newest complete run on the base branch. A damaged one is an error, not a reason to look further."""
    event = step.event
    for artifact in islice(
        _branch_artifacts(step.api, event, artifact_name(step.suite_name)), MAX_CANDIDATES
    ):
        try:
            folder = fetch(step.api, artifact, step.scratch)
            complete = _is_complete(read_run(folder))
        except (ApiError, UserError) as error:
            raise Incomplete(f"The artifact of workflow run {artifact.run_id} is unusable: {error}") from None
        if complete:
            log(f"Baseline: {event.run_url(artifact.run_id)}")
            return folder
        log(f"Not a baseline, since it is not a complete run: {event.run_url(artifact.run_id)}")
    return None


def _branch_artifacts(api: Api, event: Event, name: str) -> Iterator[Artifact]:
    for artifact in artifacts_named(api, name):
        if artifact.from_fork or artifact.branch != event.base_branch:
            continue
        # A branch's own run is compared with what came before it, also when it is repeated later.
        if event.name in _BRANCH_EVENTS and artifact.run_id >= event.run_id:
            continue
        try:
            trigger = dig(api.get(f"actions/runs/{artifact.run_id}"), "event")
        except ApiError as error:
            raise Incomplete(f"Workflow run {artifact.run_id} could not be looked up: {error}.") from None
        if trigger in _BRANCH_EVENTS:
            yield artifact


def _is_complete(run: Run) -> bool:
    """Judged without its own baseline. Otherwise one bad baseline would disqualify every run after it."""
    if not run.finished or run.protocol.shard:
        return False
    return analyse(replace(run, baseline=None)).conclusion in ("passed", "gate_failed")


def pull_request_runs(step: Step, shard: tuple[int, int] | None) -> list[Path]:
    """Oldest first, so that the first reply to a request stands and repeating a run cannot better it.

    A fork's runs are left out: its workflow can upload any replies it likes.
    """
    api, event = step.api, step.event
    # A shard's own artifacts count too: its run may have ended before the merge.
    names = dict.fromkeys([artifact_name(step.suite_name), artifact_name(step.suite_name, shard)])
    try:
        pull = event.payload.get("pull_request") or api.get(f"pulls/{event.pull_request}")
        own_branch = dig(pull, "head", "repo", "id") == dig(pull, "base", "repo", "id")
        branch = dig(pull, "head", "ref") if own_branch else None
        # An older artifact of the same branch name belongs to another pull request.
        opened = dig(pull, "created_at") or ""
        found = [
            artifact
            for name in names
            for artifact in artifacts_named(api, name, since=opened)
            if not artifact.from_fork
            and (artifact.branch == branch or queued_pull_request(artifact.branch) == event.pull_request)
        ]
    except ApiError as error:
        warn(f"Replies from this pull request's earlier runs are not reused: {error}.")
        return []
    folders = []
    for artifact in sorted(found)[-MAX_REUSED:]:
        try:
            folders.append(fetch(api, artifact, step.scratch))
        except (ApiError, UserError) as error:
            warn(f"Replies from workflow run {artifact.run_id} are not reused: {error}")
    return folders


def is_readable(folder: Path) -> bool:
    """Replies that cannot be reused can be asked for again, so damage here is no reason to stop."""
    try:
        read_run(folder)
    except UserError as error:
        warn(f"An earlier run's replies are not reused: {error}")
        return False
    return True
