"""Replies that are stored and wait for their grade. They are graded in batches, off the event loop."""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor

from format_eval.run.grades import grade_calls
from format_eval.run.pacing import wait_at_most
from format_eval.run.plan import Planned
from format_eval.run.receipts import Ledger
from format_graders.sandbox import Sandbox

_SMALLEST_BATCH, _LARGEST_BATCH = 8, 1024
_SECONDS_TO_FILL = 0.1


class Backlog:
    def __init__(self, ledger: Ledger, sandbox: Sandbox) -> None:
        self.graded = 0
        self._ledger, self._sandbox = ledger, sandbox
        # Bounded, so that slow graders hold calls back and a cancel leaves little ungraded.
        self._queue: asyncio.Queue[Planned] = asyncio.Queue(2 * _LARGEST_BATCH)
        self._closed = asyncio.Event()

    async def add(self, answered: Planned) -> None:
        await self._queue.put(answered)

    def close(self) -> None:
        self._closed.set()

    async def run(self) -> None:
        """Until it is closed and empty."""
        # Not the loop's own executor, whose end would wait for a batch that a signal has made unwanted.
        thread = ThreadPoolExecutor(1)
        try:
            async for batch in self._batches():
                graded = await asyncio.wrap_future(thread.submit(grade_calls, self._sandbox, batch))
                self._ledger.write_grades(graded)
                self.graded += len(graded)
        finally:
            thread.shutdown(wait=False)

    async def _batches(self) -> AsyncIterator[list[Planned]]:
        """Each is at most about a second of work, going by the last, so that progress keeps moving."""
        size = _SMALLEST_BATCH
        while not (self._closed.is_set() and self._queue.empty()):
            if self._queue.qsize() < size:
                await wait_at_most(_SECONDS_TO_FILL, self._closed)
            if batch := [self._queue.get_nowait() for _ in range(min(size, self._queue.qsize()))]:
                began = time.monotonic()
                yield batch
                per_second = len(batch) / max(time.monotonic() - began, 1e-6)
                size = max(_SMALLEST_BATCH, min(int(per_second), 4 * size, _LARGEST_BATCH))
