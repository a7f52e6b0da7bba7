"""The documented workflow on a real runner and engine."""

import pytest

from tests.container.act import Act
from tests.support.github_server import GitHubServer
from tests.support.workflow import FENCED, MISTAKEN, TASKS, json_model, push, suite

pytestmark = pytest.mark.container


@pytest.fixture
def model():
    with json_model() as server:
        yield server


@pytest.fixture
def act(engine, tmp_path):
    with GitHubServer() as github:
        yield Act(tmp_path, github)


def test_two_runs_leave_one_comment_and_a_failing_gate_fails_the_job(act, model):
    file, github = act.checkout / "format-eval.yml", act.github

    file.write_text(suite(model.url, gate="{min_rate: 0.9}"))
    passing = act.run("pull_request", github.pull_request(sha="a" * 40))
    assert passing.returncode == 0, passing.stdout
    assert "docker build" in passing.stdout
    assert len(model.requests) == TASKS
    assert ["✅" in comment["body"] for comment in github.comments] == [True]

    file.write_text(suite(model.url, gate="{min_rate: 0.9}", system=MISTAKEN))
    failing = act.run("pull_request", github.pull_request(sha="d" * 40))
    assert failing.returncode == 1, failing.stdout
    assert "conclusion=gate_failed" in failing.stdout
    [comment] = github.comments
    assert "below the 90% strict minimum" in comment["body"]
    assert len(github.artifacts) == 2


def test_a_push_stores_the_baseline_that_pull_requests_are_held_to(act, model):
    file, github = act.checkout / "format-eval.yml", act.github

    file.write_text(suite(model.url))
    stored = act.run("push", push())
    assert stored.returncode == 0, stored.stdout
    assert (len(github.artifacts), len(model.requests)) == (1, TASKS)

    unchanged = act.run("pull_request", github.pull_request(7, branch="typo"))
    assert unchanged.returncode == 0, unchanged.stdout
    assert "conclusion=passed" in unchanged.stdout
    assert (len(model.requests), github.comments) == (TASKS, [])

    file.write_text(suite(model.url, system=FENCED))
    fenced = act.run("pull_request", github.pull_request(8, branch="markdown"))
    assert fenced.returncode == 1, fenced.stdout
    [comment] = github.comments
    assert comment["issue"] == 8
    assert "regressed through its format" in comment["body"].splitlines()[1]
