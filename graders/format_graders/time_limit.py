"""A limit on processor time for checks that run in the worker itself, such as a user's pattern."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType
from typing import TypeVar

T = TypeVar("T")

_BASE_SECONDS = 3
_CHARACTERS_A_SECOND = 100_000


class OutOfTime(BaseException):
    """Not an Exception, so that no library's handler swallows it."""


def allowance(text: str) -> int:
    """Seconds: far more than any reading in linear time needs."""
    return _BASE_SECONDS + len(text) // _CHARACTERS_A_SECOND


def within(seconds: float, work: Callable[[], T]) -> T:
    """Do `work`, or raise OutOfTime. Processor time is counted, so a busy machine changes no grade.

    There is no such timer on Windows or off the main thread. The sandbox's watchdog stands behind it.
    """
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        return work()
    _install_handler()
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return work()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@contextmanager
def paused() -> Iterator[None]:
    """While the worker watches a check that has a time limit of its own."""
    remaining, _ = signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, remaining)


@cache
def _install_handler() -> None:
    signal.signal(signal.SIGVTALRM, _expire)


def _expire(number: int, frame: FrameType | None) -> None:
    raise OutOfTime
