import pytest

from format_eval.analysis.history import history_of
from format_eval.errors import Invalid
from tests.support.runs import make_run


def on(day, outcomes, hour=0, **settings):
    return make_run(
        outcomes, id=f"run-{day}-{hour}", started=f"2026-01-0{day}T0{hour}:00:00+00:00", **settings
    )


def test_runs_are_ordered_and_counted_once():
    first, second = on(1, {"m": ["P"]}), on(2, {"m": ["W"]})
    history = history_of([second, first, second])
    assert [entry.configurations[0].strict.rate for entry in history.runs] == [1, 0]


def test_an_outage_is_no_flip():
    days = [["P", "P"], ["U", "W"], ["P", "P"]]
    history = history_of(on(day, {"m": calls}) for day, calls in enumerate(days, 1))
    assert [(flip.task, flip.states, flip.flips) for flip in history.flips] == [
        ("t1", [True, False, True], 2)
    ]


def test_a_slow_slide_shows_as_drift():
    history = history_of(on(day, {"m": ["W"] * 2 * day + ["P"] * (20 - 2 * day)}) for day in range(1, 6))
    assert history.drift[0].verdict == "regressed"


def test_suspects_are_counted_by_day():
    failing, passing = {"a": ["F"], "b": ["F"]}, {"a": ["P"], "b": ["F"]}
    history = history_of([on(1, failing), on(1, failing, hour=5), on(2, passing), on(3, failing)])
    [suspect] = history.suspects
    assert (suspect.task, suspect.cause, suspect.runs, suspect.days, history.days) == (
        "t0",
        "format",
        3,
        2,
        3,
    )


def test_suite_changes_are_marked():
    edited = {"t0": {"prompt": "Gold?", "reference": "AU"}}
    history = history_of(
        [on(1, {"m": ["P"]}), on(2, {"m": ["P"]}, tasks=edited), on(3, {"n": ["P", "P"]}, tasks=edited)]
    )
    assert [entry.suite_changes for entry in history.runs] == [
        [],
        ["prompts", "graders"],
        ["tasks", "models"],
    ]


def test_a_shard_is_left_out_and_said_to_be():
    history = history_of([on(1, {"m": ["P"]}), on(2, {"m": ["W"]}, shard=(1, 2))])
    assert len(history.runs) == 1
    assert history.left_out == ["run-2-0 is a lone shard."]


def test_runs_of_two_suites_are_refused():
    with pytest.raises(Invalid, match="several suites"):
        history_of([on(1, {"m": ["P"]}), on(2, {"m": ["P"]}, name="other")])


@pytest.mark.parametrize(
    ("edit", "marked"),
    [
        ({"system": "Be brief."}, ["prompts"]),
        ({"settings": {"model": "new"}}, ["models"]),
        ({"timeout": 5}, []),
    ],
)
def test_a_configurations_edit_is_marked_as_what_it_is(edit, marked):
    history = history_of([on(1, {"m": ["P"]}), on(2, {"m": ["P"]}, configurations={"m": edit})])
    assert history.runs[1].suite_changes == marked
