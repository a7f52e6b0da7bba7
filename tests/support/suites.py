"""Suites written to disk."""

import json

import yaml


def write_suite(folder, *, tasks, models, **keys):
    folder.mkdir(parents=True, exist_ok=True)
    suite = {"version": 1, "name": "demo", "headline": "strict", "models": models, "tasks": tasks, **keys}
    path = folder / "format-eval.yml"
    path.write_text(yaml.safe_dump(suite, sort_keys=False), encoding="utf-8")
    return path


def replayed(folder, id, replies, **keys):
    """A model that replays `replies`, given as {task: [one reply a repeat]}."""
    folder.mkdir(parents=True, exist_ok=True)
    rows = [
        json.dumps({"task": task, "repeat": repeat, "reply": reply}) + "\n"
        for task, texts in replies.items()
        for repeat, reply in enumerate(texts)
    ]
    (folder / f"{id}.jsonl").write_text("".join(rows), encoding="utf-8")
    return {"id": id, "provider": "replay", "file": f"{id}.jsonl", **keys}


def served(server, id="local", **keys):
    return {"id": id, "provider": "openai", "base_url": server.url, "model": id, **keys}


def sums(count):
    """Tasks t0, t1… whose right answer is 100 more than their number."""
    return [
        {
            "id": f"t{n}",
            "prompt": f"What is 100 + {n}? Number only.",
            "grader": "number",
            "reference": 100 + n,
        }
        for n in range(count)
    ]


def solve(request):
    return str(100 + int(request.prompt.split()[4].rstrip("?")))
