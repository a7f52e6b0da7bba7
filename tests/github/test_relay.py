"""`mode: comment`, which posts for a fork's run from a `workflow_run` workflow."""

import pytest

from format_eval.github.artifacts import artifact_name
from tests.support.github_server import zipped
from tests.support.workflow import FENCED


def fork_run(runner, **options):
    return runner.pull_request(fork=True, comment="false", **options)


def replace_upload(github, first, archive):
    github.add_artifact(artifact_name("numbers"), archive, run_id=first.run_id, fork=True)


def test_the_comment_is_drawn_from_the_receipts_and_not_from_the_uploaded_comment(runner, github):
    runner.write_suite(system=FENCED, gate="{min_rate: 0.9}")
    first = fork_run(runner)
    for file in ("comment.md", "results.json"):
        (first.folder / file).write_text("@everyone planted")
    replace_upload(github, first, zipped(first.folder))
    second = runner.workflow_run(first)
    assert (second.code, second.calls, second.outputs["conclusion"]) == (0, 0, "gate_failed")
    [comment] = github.comments
    assert comment["issue"] == 7
    assert first.summary.strip() in comment["body"]
    assert "fork's own workflow" in comment["body"]
    assert "planted" not in comment["body"]


def test_a_check_is_relayed_too(runner, github):
    second = runner.workflow_run(fork_run(runner, mode="check"))
    assert (second.outputs["conclusion"], len(github.comments)) == ("controls_only", 1)


def test_nothing_is_posted_once_the_pull_request_has_moved_on(runner, github):
    first = fork_run(runner)
    github.pull_request(sha="d" * 40, fork=True)
    github.pull_request(8, sha="a" * 40, branch="change")
    assert (runner.workflow_run(first).code, github.comments) == (0, [])


@pytest.mark.parametrize("upload", ["junk", "another suite"])
def test_an_upload_that_is_not_this_suites_run_is_reported_as_such(runner, github, upload):
    runner.write_suite("other.yml", name="other")
    first = fork_run(runner, suite="other.yml")
    replace_upload(github, first, b"junk" if upload == "junk" else zipped(first.folder))
    assert runner.workflow_run(first).outputs["conclusion"] == "incomplete"
    assert "cannot be read" in github.comments[0]["body"]


def test_a_failure_with_no_results_does_not_leave_a_green_comment(runner, github):
    runner.workflow_run(fork_run(runner))
    runner.write_suite(gate="{min_rate: 2}")
    runner.workflow_run(fork_run(runner, sha="d" * 40), sha="d" * 40)
    [comment] = github.comments
    assert "left no results" in comment["body"]


def test_it_keeps_a_fuller_comment_that_the_run_posted_itself(runner, github):
    runner.write_suite(gate="{min_rate: 2}")
    first = runner.pull_request(fork=True)
    runner.workflow_run(first)
    [comment] = github.comments
    assert first.summary.strip() in comment["body"]


def test_it_fails_when_it_cannot_post(runner, github):
    github.permissions.remove("pull-requests: write")
    assert runner.workflow_run(fork_run(runner)).code == 4


def test_it_asks_for_a_checkout(runner):
    first = fork_run(runner)
    (runner.workspace / "format-eval.yml").unlink()
    second = runner.workflow_run(first)
    assert second.code == 2
    assert "Check out the default branch" in second.log
