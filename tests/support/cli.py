"""Run the real command."""

import json
import os
import subprocess
import sys


def format_eval(*args, cwd=None, env=None, input=None):
    """`env` is added to an environment that holds no key and none of GitHub's variables."""
    kept = {
        name: value for name, value in os.environ.items() if name in ("PATH", "HOME", "TMPDIR", "SYSTEMROOT")
    }
    return subprocess.run(
        [sys.executable, "-I", "-X", "utf8", "-m", "format_eval", *map(str, args)],
        cwd=cwd,
        env={**kept, **(env or {})},
        input=input or "",
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def results_in(folder):
    return json.loads((folder / "results.json").read_text(encoding="utf-8"))
