"""Run actionlint and zizmor on every workflow: the project's own, the examples, and those in the docs."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
YAML_BLOCK = re.compile(r"^```yaml[^\n]*\n(.*?)^```", re.MULTILINE | re.DOTALL)


def workflows() -> Iterator[tuple[str, str]]:
    for folder in (".github/workflows", "examples/workflows"):
        for file in sorted((ROOT / folder).glob("*.yml")):
            yield f"{folder.split('/')[0].strip('.')}-{file.name}", file.read_text(encoding="utf-8")
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))):
        for number, block in enumerate(YAML_BLOCK.findall(page.read_text(encoding="utf-8")), 1):
            if re.search(r"^jobs:", block, re.MULTILINE):
                yield f"{page.stem}-block-{number}.yml", block


def main() -> int:
    found = dict(workflows())
    with tempfile.TemporaryDirectory() as scratch:
        repository = Path(scratch)
        folder = repository / ".github/workflows"
        folder.mkdir(parents=True)
        (repository / ".git").mkdir()
        for name in ("action.yml", "Dockerfile", ".github/zizmor.yml", ".github/dependabot.yml"):
            shutil.copy(ROOT / name, repository / name)

        def lint(command: list[str], action: str) -> int:
            for name, text in found.items():
                (folder / name).write_text(text.replace("org/format-eval@v1", action), encoding="utf-8")
            return subprocess.run(command, cwd=repository).returncode

        # actionlint checks the names of inputs and outputs only for an action that it can read.
        failed = lint(["actionlint"], "./") | lint(
            ["zizmor", "--offline", "--quiet", "."], "org/format-eval@v1"
        )
    print(f"actionlint and zizmor {'failed' if failed else 'passed'} on {len(found)} workflows.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
