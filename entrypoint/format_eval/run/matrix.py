"""One sitting of a run: every call that is still owed is made, stored, graded and stored again."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from format_eval.errors import UserError
from format_eval.run.budget import Budget
from format_eval.run.caller import Caller
from format_eval.run.grades import grade_calls
from format_eval.run.model import Run, Stop
from format_eval.run.pacing import Throttle, wait_at_most
from format_eval.run.plan import Plan, Planned, make_plans
from format_eval.run.receipts import Ledger
from format_eval.suite.model import LoadedSuite
from format_graders.sandbox import Sandbox

Progress = Callable[[int, int], None]

_TICK = 0.1
_SYNC_EVERY = 2.0
_SMALLEST_BATCH, _LARGEST_BATCH = 8, 1024


def execute(
    loaded: LoadedSuite,
    ledger: Ledger,
    sandbox: Sandbox,
    *,
    env: Mapping[str, str],
    reuse: Sequence[Run] = (),
    progress: Progress | None = None,
) -> None:
    """Calls left unmade are explained by a `Stop` in the receipts. Only a failed write raises."""
    budget = Budget(loaded.suite.limits)
    with budget.catching_signals():
        plans = make_plans(loaded, env=env, shard=ledger.protocol.shard, reuse=reuse, earlier=ledger.earlier)
        ledger.write_replies(call for plan in plans for _, call in plan.reusable)
        sitting = _Sitting(loaded, ledger, sandbox, budget, env, plans)
        try:
            asyncio.run(sitting.run(progress or (lambda done, total: None)))
        except ExceptionGroup as group:
            raise _first_cause(group) from None
        if budget.stop and sitting.left_undone():
            ledger.write_stop(budget.stop)


def _first_cause(error: Exception) -> Exception:
    while isinstance(error, ExceptionGroup):
        error = (error.subgroup(UserError) or error).exceptions[0]
    return error


def _cancel(task: asyncio.Task[None]) -> None:
    """Once only: a second time would interrupt a provider while it ends its connections and programs."""
    if not task.cancelling():
        task.cancel()


class _Sitting:
    def __init__(
        self,
        loaded: LoadedSuite,
        ledger: Ledger,
        sandbox: Sandbox,
        budget: Budget,
        env: Mapping[str, str],
        plans: list[Plan],
    ) -> None:
        self._loaded, self._ledger, self._sandbox, self._budget, self._env = (
            loaded,
            ledger,
            sandbox,
            budget,
            env,
        )
        self._total = sum(plan.total for plan in plans)
        self._stored = [planned for plan in plans for planned in (*plan.ungraded, *plan.reusable)]
        self._owed = len(self._stored) + sum(len(plan.unmade) for plan in plans)
        self._graded = 0
        # Bounded, so that slow graders hold calls back and little is left ungraded by a cancel.
        self._replies: asyncio.Queue[Planned] = asyncio.Queue(2 * _LARGEST_BATCH)
        self._all_in = asyncio.Event()
        self._callers = self._make_callers([plan for plan in plans if plan.unmade and self._has_key(plan)])

    async def run(self, progress: Progress) -> None:
        async with asyncio.TaskGroup() as group:
            calling, grading = group.create_task(self._call()), group.create_task(self._grade())
            calling.add_done_callback(lambda _: self._all_in.set())
            syncing = group.create_task(self._sync())
            while not (grading.done() or self._budget.out_of_grace):
                progress(self._done(), self._total)
                await asyncio.wait([grading], timeout=_TICK)
                self._budget.check_clock()
                if self._budget.halted and not any(caller.open_attempts for caller in self._callers.values()):
                    _cancel(calling)
            for task in (calling, grading, syncing):
                _cancel(task)
        progress(self._done(), self._total)

    def left_undone(self) -> bool:
        """Whether calls or grades are missing that no configuration's own stop explains."""
        replies = len(self._stored) + sum(caller.replies for caller in self._callers.values())
        return self._graded < replies or any(
            caller.unsettled and not caller.stopped for caller in self._callers.values()
        )

    def _has_key(self, plan: Plan) -> bool:
        name = plan.configuration.id
        missing = self._loaded.providers[name].missing_variables(self._env)
        if missing:
            variables = " and ".join(f"`{variable}`" for variable in missing)
            message = f"Set {variables} in the environment; in a workflow, under the step's `env`."
            self._ledger.write_stop(Stop("missing_key", message, name))
        return not missing

    def _make_callers(self, plans: list[Plan]) -> dict[str, Caller]:
        """Configurations on one endpoint share the largest concurrency that any of them allows."""
        endpoints: dict[str, list[Plan]] = {}
        for plan in plans:
            endpoint = self._loaded.providers[plan.configuration.id].endpoint(self._env)
            endpoints.setdefault(endpoint, []).append(plan)
        callers = {}
        for sharing in endpoints.values():
            throttle = Throttle(max(plan.configuration.concurrency for plan in sharing))
            for plan in sharing:
                callers[plan.configuration.id] = Caller(
                    plan, self._ledger, self._budget, throttle, self._replies.put
                )
        return callers

    async def _call(self) -> None:
        for planned in self._stored:
            await self._replies.put(planned)
        async with asyncio.TaskGroup() as group:
            for name, caller in self._callers.items():
                group.create_task(
                    caller.run(self._loaded.providers[name].connect(self._env, self._loaded.root))
                )

    async def _grade(self) -> None:
        # Not the loop's own executor, whose end would wait for a batch that a signal has made unwanted.
        thread = ThreadPoolExecutor(1)
        try:
            async for batch in self._batches():
                graded = await asyncio.wrap_future(thread.submit(grade_calls, self._sandbox, batch))
                self._ledger.write_grades(graded)
                self._graded += len(graded)
        finally:
            thread.shutdown(wait=False)

    async def _batches(self) -> AsyncIterator[list[Planned]]:
        """Each is about a second of work, so that progress moves and a cancel leaves little ungraded."""
        size = _SMALLEST_BATCH
        while not (self._all_in.is_set() and self._replies.empty()):
            if self._replies.qsize() < size:
                await wait_at_most(_TICK, self._all_in)
            if batch := [self._replies.get_nowait() for _ in range(min(size, self._replies.qsize()))]:
                began = time.monotonic()
                yield batch
                per_second = len(batch) / max(time.monotonic() - began, 1e-6)
                size = max(_SMALLEST_BATCH, min(int(per_second), 4 * size, _LARGEST_BATCH))

    async def _sync(self) -> None:
        while True:
            await asyncio.sleep(_SYNC_EVERY)
            await asyncio.to_thread(self._ledger.sync)

    def _done(self) -> int:
        return (
            self._total
            - self._owed
            + self._graded
            + sum(caller.given_up for caller in self._callers.values())
        )
