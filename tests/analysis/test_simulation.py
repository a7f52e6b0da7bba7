"""A short run of benchmarks/regressions.py."""

import pytest

from benchmarks.regressions import simulate


@pytest.mark.parametrize(("configurations", "trials"), [(1, 500), (6, 200)])
def test_unchanged_pull_requests_rarely_fail(configurations, trials):
    failed, _ = simulate(trials, configurations=configurations)
    assert failed <= 0.05


@pytest.mark.parametrize(("drop", "least"), [(0.10, 0.70), (0.15, 0.90)])
def test_real_drops_are_caught(drop, least):
    failed, _ = simulate(300, drop=drop)
    assert failed >= least


def test_the_drop_called_detectable_is_caught_about_four_times_in_five():
    _, detectable = simulate(50)
    failed, _ = simulate(300, drop=detectable)
    assert 0.7 <= failed <= 0.9
