"""Names that users' scripts depend on. Add to these; never take one away."""

import inspect

import typer

import format_eval
from format_eval.analysis.analyse import analyse
from format_eval.cli import app
from tests.support.runs import make_run


def test_the_python_api():
    assert format_eval.__all__ == ["Grade", "grade"]
    assert " ".join(inspect.signature(format_eval.grade).parameters) == (
        "reply reference grader prompt accept wrong choices truncated root sandbox"
    )


def test_commands_and_flags():
    flags = {
        name: " ".join(option for param in command.params for option in param.opts if option.startswith("--"))
        for name, command in typer.main.get_command(app).commands.items()
    }
    assert flags == {
        "init": "",
        "import": "--out",
        "schema": "",
        "run": "--out --baseline --reuse --shard --model --task --tag --dry-run --no-sandbox",
        "check": "--out --no-sandbox",
        "grade": "--no-sandbox",
        "regrade": "--out --baseline --model --task --tag --no-sandbox",
        "merge": "--out --baseline",
        "action": "",
        "show": "--outcome --model --task --limit",
        "report": "--csv",
        "history": "--json --chart",
        "verify": "",
    }


def test_result_fields():
    results = analyse(make_run({"m": ["P"]})).as_json()
    assert " ".join(results) == (
        "version conclusion name id started commit fingerprint tool_version shard headline task_count "
        "smallest_step objections controls configurations overall comparisons findings baseline "
        "correction tasks"
    )
    assert " ".join(results["overall"]) == (
        "scored strict_passes format_misses wrong_answers unscored truncated refused empty "
        "flagged_non_passes strict lenient shapes"
    )
