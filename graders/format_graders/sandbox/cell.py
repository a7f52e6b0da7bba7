"""A cell: a fork of the confined worker that runs one check under tighter bounds, and is then ended whole."""

import os
import resource
import signal
import socket
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import NoReturn

from format_graders.execution import Code, SandboxFailure, run_here, subject
from format_graders.sandbox import landlock, libc, scratch
from format_graders.sandbox.confine import shared_grants
from format_graders.sandbox.messages import Setup
from format_graders.sandbox.supervisor import Overrun, Supervisor
from format_graders.sandbox.syscalls import CellFilter
from format_graders.sandbox.verdict import read_verdict, verdict_maker
from format_graders.task import Task

MAX_MEMORY = 1 << 30
MAX_PROCESSES_FOR_ANSWERS = 4
MAX_PROCESSES_FOR_GRADERS = 64

_MAX_OPEN_FILES = 64
_CONFINED = b"confined"


class Cells:
    def __init__(self, setup: Setup, lifeline: int) -> None:
        self._setup = setup
        self._lifeline = lifeline
        self._filter = CellFilter(owns_files=not _is_another_user(setup))
        self._shared = shared_grants(setup) + landlock.grants([setup.copies], landlock.LIST)
        # Orphans come to the worker, which can then wait until each has gone.
        libc.prctl(libc.PR_SET_CHILD_SUBREAPER, 1)

    def run(self, files: Sequence[str], code: Code, answer: str, task: Task) -> str | None:
        try:
            with scratch.scratch_folder(self._setup) as folder:
                return self._run_in(folder, () if code.runs_answer else files, code, answer, task)
        except Overrun as overrun:
            return f"{subject(code)} {overrun}"
        except OSError as error:
            raise SandboxFailure(str(error)) from error

    def _run_in(self, folder: str, files: Sequence[str], code: Code, answer: str, task: Task) -> str | None:
        token = os.urandom(16)
        directory = scratch.link_files(folder, files, self._setup)
        with ExitStack() as kept:
            with ExitStack() as given:
                channel, their_channel = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
                kept.enter_context(channel)
                given.enter_context(their_channel)
                output, their_output = os.pipe()
                kept.callback(os.close, output)
                given.callback(os.close, their_output)
                rules = self._rules(folder, files, given)
                if not (pid := os.fork()):
                    self._enter(directory, rules, their_channel, their_output, code)
                    _check(their_channel.fileno(), token, code, answer, task)
            try:
                message, questions, _, _ = socket.recv_fds(channel, 1024, 1)
                for descriptor in questions:
                    kept.callback(os.close, descriptor)
                if message != _CONFINED:
                    raise SandboxFailure(f"a check could not be confined: {message.decode(errors='replace')}")
                most = MAX_PROCESSES_FOR_ANSWERS if code.runs_answer else MAX_PROCESSES_FOR_GRADERS
                supervisor = Supervisor(pid=pid, folder=folder, timeout=code.timeout, max_processes=most)
                written = supervisor.watch(channel.fileno(), output, questions, self._lifeline)
            finally:
                status = _end_group(pid)
        return read_verdict(written, token, code, status)

    def _rules(self, folder: str, files: Sequence[str], stack: ExitStack) -> int | None:
        """No other grader's files, and no other check's folder."""
        if not landlock.version():
            return None
        own = landlock.grants([folder], landlock.WRITE)
        own += landlock.grants(map(self._setup.copy_of, files), landlock.READ)
        stack.callback(landlock.close, own)
        rules = landlock.ruleset(self._shared + own)
        stack.callback(os.close, rules)
        return rules

    def _enter(
        self, directory: str, rules: int | None, channel: socket.socket, output: int, code: Code
    ) -> None:
        """In the fork. It reports before any code runs, so a failure here is never a reply's."""
        try:
            os.setpgid(0, 0)
            libc.prctl(libc.PR_SET_PDEATHSIG, signal.SIGKILL)
            os.chdir(directory)
            os.environ["HOME"] = os.environ["TMPDIR"] = directory
            os.dup2(output, 1)
            os.dup2(output, 2)
            if rules is not None:
                landlock.restrict(rules)
            socket.send_fds(channel, [_CONFINED], self._filter.load())
            os.closerange(3, channel.fileno())
            os.closerange(channel.fileno() + 1, resource.getrlimit(resource.RLIMIT_NOFILE)[0])
            _limit(code)
        except BaseException as error:
            with suppress(OSError):
                channel.send(repr(error).encode())
            os._exit(1)


def _is_another_user(setup: Setup) -> bool:
    """Whether the worker is now another user than the one who runs the suite."""
    return os.stat(setup.folder).st_uid != os.geteuid()


def _limit(code: Code) -> None:
    limits = {
        # Runtimes such as Node's reserve far more address space than they use, so a grader's is not capped.
        resource.RLIMIT_AS if code.runs_answer else resource.RLIMIT_DATA: MAX_MEMORY,
        resource.RLIMIT_FSIZE: scratch.MAX_BYTES,
        resource.RLIMIT_NOFILE: _MAX_OPEN_FILES,
        resource.RLIMIT_CORE: 0,
        # For a process that outlives a worker which was killed.
        resource.RLIMIT_CPU: int(code.timeout * (os.cpu_count() or 1)) + 2,
    }
    for kind, limit in limits.items():
        ceiling = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (limit if ceiling < 0 else min(limit, ceiling),) * 2)


def _check(channel: int, token: bytes, code: Code, answer: str, task: Task) -> NoReturn:
    write, leave, getpid, verdict = os.write, os._exit, os.getpid, verdict_maker(token)
    try:
        pid = getpid()
        reason = run_here(code, answer, task)
        if getpid() == pid:  # A process that the code forked comes back here too.
            write(channel, verdict(reason))
    finally:
        leave(0)


def _end_group(pid: int) -> int:
    """End every process of the check, wait until they have gone, and return how the first one ended."""
    for kill in (os.kill, os.killpg):
        with suppress(ProcessLookupError):
            kill(pid, signal.SIGKILL)
    status = os.waitpid(pid, 0)[1]
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-pid, 0)
    return os.waitstatus_to_exitcode(status)
