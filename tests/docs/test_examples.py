"""Every example in the manual is run, each page in a folder of its own."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

from tests.support.cli import format_eval
from tests.support.suites import replayed, write_suite

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted((ROOT / "docs").glob("*.md"))]
GOLD = {"id": "gold-symbol", "prompt": "Gold? Two letters only.", "reference": "Au", "tags": ["recall"]}
# Commands that need a package index, an engine or a model. The packaging and container tests, the
# benchmarks and tests/providers/test_examples.py cover them.
ELSEWHERE = re.compile(r"python3? |npm |docker |scripts/|/tmp/|MODEL_URL=|\.ci/run|\.venv/")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def blocks(page):
    for token in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if token.type == "fence":
            title = re.search(r'title="(.+)"', token.info)
            yield token.info.partition(" ")[0], title and title[1], token.content


def succeeds(done):
    assert done.returncode == 0, f"{done.args}\n{done.stdout}{done.stderr}"


def check_suite(text, folder):
    keys = yaml.safe_load(text)
    if "jobs" in keys:
        return  # A workflow: scripts/lint_workflows.py lints it.
    if "version" not in keys:
        text = yaml.safe_dump(yaml.safe_load((folder / "format-eval.yml").read_text()) | keys)
    (folder / "example.yml").write_text(text, encoding="utf-8")
    succeeds(format_eval("check", "example.yml", cwd=folder))


def run_commands(language, text, folder):
    lines = text.replace("\\\n", " ").splitlines()
    if language == "console":
        lines = [line.removeprefix("$ ") for line in lines if line.startswith("$ ")]
    for line in lines:
        if line.startswith("format-eval "):
            if not (folder / "old").exists():
                succeeds(format_eval("run", "--out", ".format-eval/old", cwd=folder))
                shutil.copytree(folder / ".format-eval/old", folder / "old")
            succeeds(format_eval(*shlex.split(line, comments=True)[1:], cwd=folder))
        else:
            assert ELSEWHERE.match(line), f"No test runs: {line}"


def run_python(text, folder):
    (folder / "example.py").write_text(text, encoding="utf-8")
    runner = ["-m", "pytest", "-q"] if "def test_" in text else []
    succeeds(
        subprocess.run([sys.executable, *runner, "example.py"], cwd=folder, capture_output=True, text=True)
    )


@each_page
def test_the_examples_run(page, tmp_path):
    models = [replayed(tmp_path, id, {"gold-symbol": ["It is Au."]}) for id in ("claude", "recorded")]
    write_suite(tmp_path, tasks=[GOLD], models=models)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "tests/importers/logs/promptfoo.json", tmp_path / "results.json")
    for _, title, text in blocks(page):
        if title:
            (tmp_path / title).write_text(text, encoding="utf-8")
    for language, title, text in blocks(page):
        if title:
            continue
        if language == "yaml":
            check_suite(text, tmp_path)
        elif language == "python":
            run_python(text, tmp_path)
        elif language in ("sh", "console"):
            run_commands(language, text, tmp_path)
        else:
            assert language in ("text", "json", "dockerfile"), f"No test runs a {language!r} block."


@each_page
def test_links_lead_somewhere(page):
    tokens = MarkdownIt("js-default").parse(page.read_text(encoding="utf-8"))
    inline = [child for token in tokens for child in token.children or ()]
    targets = [child.attrs.get("href") or child.attrs.get("src") for child in inline]
    for target in (target for target in targets if target and "://" not in target):
        file, _, anchor = target.partition("#")
        path = page.parent / file if file else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], (
                target
            )
