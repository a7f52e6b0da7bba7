"""Makes the files in logs/ again, by running the real tools on sources/ against a loopback server.

From the repository's root, with `promptfoo`, `inspect` and `lm_eval` on the PATH:

    unshare --net sh -c 'ip link set lo up && python -m tests.importers.record'

The namespace has nothing but loopback, since promptfoo calls its makers even with telemetry off.
"""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.model_server import ModelServer, Response, chat, error

HERE = Path(__file__).parent
REPLIES = json.loads((HERE / "sources/replies.json").read_text())
DROPPED = ("pretty_env_info", "traceback", "traceback_ansi")
COMMANDS = """
promptfoo eval -c promptfoo.yaml --no-cache -o logs/promptfoo.json logs/promptfoo.jsonl
promptfoo eval -c promptfoo-chat.yaml --no-cache -o logs/promptfoo-chat.json
inspect eval inspect_tasks.py@facts $INSPECT && mv raw/*.eval logs/inspect.eval
inspect eval inspect_tasks.py@repeated $INSPECT --log-format json && mv raw/*.json logs/inspect.json
inspect eval inspect_tasks.py@quiz $INSPECT && mv raw/*.eval logs/inspect-quiz.eval
lm_eval $LM_EVAL --tasks facts --model local-chat-completions --apply_chat_template --model_args $CHAT
lm_eval $LM_EVAL --tasks sums --model local-completions --model_args $COMPLETIONS
lm_eval $LM_EVAL --tasks ranked --model dummy --limit 1
"""


def respond(request):
    prompt = str(request.body.get("prompt") or request.prompt)
    entry = next((entry for words, entry in REPLIES.items() if words in prompt), None)
    if entry is None:
        return error(400, "This request is refused.")
    reply = entry[request.model]
    if "prompt" in request.body:
        return Response(body={"choices": [{"index": 0, "text": reply}]})
    return chat(reply, finish_reason="length" if entry.get("cut_off") == request.model else "stop")


def record(work, url):
    env = {
        "PATH": os.environ["PATH"],
        "HOME": str(work / "home"),
        "OPENAI_BASE_URL": url,
        "OPENAI_API_KEY": "dummy",
        "LOCAL_BASE_URL": url,
        "LOCAL_API_KEY": "dummy",
        "PROMPTFOO_DISABLE_TELEMETRY": "1",
        "PROMPTFOO_DISABLE_UPDATE": "1",
        "HF_HUB_OFFLINE": "1",
        "INSPECT": "--model openai-api/local/chatty --log-dir raw --display none --no-log-model-api",
        "LM_EVAL": "--include_path lm-eval --log_samples --output_path logs/lm-eval",
        "CHAT": f"model=chatty,base_url={url}/chat/completions",
        "COMPLETIONS": f"model=chatty,base_url={url}/completions,tokenizer_backend=None",
    }
    (work / "logs").mkdir()
    for command in COMMANDS.strip().splitlines():
        # promptfoo exits with 100 when a test fails, as some are meant to.
        assert subprocess.run(command, shell=True, cwd=work, env=env).returncode in (0, 100), command


def shrink(path):
    """Drop the indentation and what describes the machine."""
    if path.suffix == ".json":
        log = json.loads(
            path.read_text(), object_pairs_hook=lambda pairs: {k: v for k, v in pairs if k not in DROPPED}
        )
        path.write_text(json.dumps(log) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ModelServer(respond, port=8000) as server:
        work = Path(shutil.copytree(HERE / "sources", Path(folder, "evals")))
        record(work, server.url)
        for log in (work / "logs").rglob("*.*"):
            shrink(log)
        shutil.rmtree(HERE / "logs", ignore_errors=True)
        shutil.copytree(work / "logs", HERE / "logs")
