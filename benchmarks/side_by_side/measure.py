"""The wall time, CPU time and memory of a command with every process that it starts. Linux only."""

import ctypes
import os
import re
import resource
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_PR_SET_CHILD_SUBREAPER = 36
_SAMPLE_SECONDS = 0.05


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    mebibytes: float


def measure(command: Sequence[str], folder: Path, env: Mapping[str, str], timeout: float) -> tuple[Cost, str]:
    """What the command cost, and what it printed."""
    # Orphans then become this process's children, and their CPU time is counted when they are reaped.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    ended, samples = threading.Event(), [0.0]

    def watch() -> None:
        while not ended.wait(_SAMPLE_SECONDS):
            samples.append(sum(map(_peak_mebibytes, _descendants(os.getpid()))))
            if time.perf_counter() - began > timeout:
                process.kill()

    with (folder / "output.txt").open("w+", errors="replace") as output:
        cpu_before, began = _children_cpu(), time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        threading.Thread(target=watch, daemon=True).start()
        process.wait()
        wall = time.perf_counter() - began
        ended.set()
        _reap_orphans()
        output.seek(0)
        return Cost(wall, _children_cpu() - cpu_before, max(samples)), output.read()


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _descendants(pid: int) -> Iterator[int]:
    with suppress(OSError):
        for thread in os.listdir(f"/proc/{pid}/task"):
            with suppress(OSError):
                for child in map(int, Path(f"/proc/{pid}/task/{thread}/children").read_text().split()):
                    yield child
                    yield from _descendants(child)


def _peak_mebibytes(pid: int) -> float:
    """A process's high-water mark, so that a peak between two samples still counts."""
    with suppress(OSError):
        if peak := re.search(rb"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_bytes()):
            return int(peak[1]) / 1024
    return 0


def _reap_orphans() -> None:
    with suppress(ChildProcessError):
        while True:
            for pid in list(_descendants(os.getpid())):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            os.wait()
