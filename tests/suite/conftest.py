from textwrap import dedent

import pytest

from format_eval.errors import Invalid
from format_eval.suite.load import load_suite

PARTS = {
    "headline": "headline: strict\n",
    "models": "models: [{id: m, provider: openai, model: gpt}]\n",
    "tasks": "tasks: [{id: t, prompt: Gold?, reference: Au}]\n",
}


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads a suite with files beside it. Required keys that it lacks go at its end, so lines hold."""
    monkeypatch.chdir(tmp_path)

    def load(text="", files=None, *, whole=False):
        text = dedent(text).lstrip("\n").rstrip(" ")
        if not whole:
            text += "\n" + "".join(part for key, part in PARTS.items() if f"\n{key}:" not in f"\n{text}")
        for name, content in {"suite.yml": text, **(files or {})}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_suite(tmp_path / "suite.yml")

    return load


@pytest.fixture
def faults(load):
    """The messages of a suite that must not load."""

    def faults(*args, **options):
        with pytest.raises(Invalid) as caught:
            load(*args, **options)
        return [str(problem) for problem in caught.value.problems]

    return faults
