"""Suite → protocol → controls → calls → grades → analysis → reports. `run` is that line, written out."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from format_eval.analysis.baseline import compare, compare_suites
from format_eval.analysis.figures import Baseline
from format_eval.analysis.suite_lint import unreachable_rules
from format_eval.baseline_regrading import regrade_baseline, to_regrade
from format_eval.earlier_runs import (
    Log,
    NoBaseline,
    baselines_of,
    fit_for_shards,
    mind_stale_replies,
    read_baseline,
    read_reuse,
)
from format_eval.errors import Incomplete, Invalid
from format_eval.judging.estimate import estimate_judges, measures_labels
from format_eval.judging.panel import Panel
from format_eval.report.files import write_reports
from format_eval.results import Results, analyse
from format_eval.runner.grading import in_thread
from format_eval.runner.limits import Budget, Interrupt, catching_signals
from format_eval.runner.plan import Estimate, Plan, estimate, make_plans, plan_regrade
from format_eval.runner.scheduler import Progress, Scheduler
from format_eval.store.graded_by import hash_grading
from format_eval.store.hashes import hash_graders
from format_eval.store.manifest import make_manifest
from format_eval.store.merge import copy_shards, merged_manifest
from format_eval.store.reader import read_run, read_runs
from format_eval.store.run import Run, Shard, Stop
from format_eval.store.writer import ReceiptWriter, new_folder
from format_eval.suite.resolved import Limits, LoadedSuite
from format_eval.wording import names
from format_graders.grading import needs_judge
from format_graders.sandbox.host.pool import NoSandbox, Sandbox
from format_graders.task import Task


@dataclass(frozen=True, kw_only=True)
class Options:
    out: Path | None = None
    baseline: Path | Run | NoBaseline | None = None
    is_next_baseline: bool = False
    """Whether later runs are compared with this one, whose calls are then made even if its own baseline
    is unusable."""
    reuse: Sequence[Path | Run] = ()
    """Runs whose replies may be taken. The first that has a reply gives it."""
    regrade: Run | None = None
    """A run that gives all the replies, so that no model is called."""
    controls_only: bool = False
    shard: Shard | None = None
    isolate: bool = True
    commit: str | None = None
    on_missing_key: Literal["fail", "controls-only"] = "fail"
    on_missing_baseline: Literal["note", "fail"] = "note"
    on_weakened_gate: Literal["note", "fail"] = "note"


@dataclass(frozen=True)
class Finished:
    results: Results
    folder: Path


async def run(
    loaded: LoadedSuite,
    options: Options,
    *,
    env: Mapping[str, str],
    log: Log,
    progress: Progress | None = None,
    interrupt: Interrupt | None = None,
) -> Finished:
    """Starts a run, or resumes the one in `options.out`. It installs no signal handler."""
    interrupt = interrupt or Interrupt()

    # Suite, and the earlier runs that it draws on.
    suite, examples, source = loaded.suite, loaded.feature_examples, options.regrade
    reuse = read_reuse(options.reuse, loaded, env)
    keyless = _keyless(loaded, env, reuse) if options.on_missing_key == "controls-only" else None
    controls_only = options.controls_only or bool(keyless)
    baseline = None if options.controls_only else read_baseline(options.baseline, suite)
    for warning in [*loaded.warnings, *([] if controls_only or source else unreachable_rules(suite))]:
        log(f"Warning: {warning}")

    # Protocol.
    protocol = make_manifest(
        loaded,
        commit=options.commit,
        shard=source.protocol.shard if source else options.shard,
        controls_only=controls_only,
        regraded_from=source.protocol.id if source else None,
    )
    if not (controls_only or source):
        mind_stale_replies(loaded, protocol, options.out, env, log)
    with ExitStack() as workers, ExitStack() as files:
        tasks = [*suite.all_tasks, *examples]
        sandbox = workers.enter_context(open_sandbox(tasks, loaded.root, isolate=options.isolate))
        receipts = files.enter_context(ReceiptWriter(options.out or new_folder(protocol), protocol))
        log(f"{'Resuming' if receipts.resumed else 'Starting'} run {receipts.protocol.id}")
        log(f"Protocol fingerprint {protocol.fingerprint}")

        # Controls.
        if controls := await interrupt.race(in_thread(sandbox.controls, suite.tasks, examples)):
            receipts.write_controls(controls)
        passed = controls is not None and not controls.failures
        budget = Budget(Limits() if source and not suite.judges else suite.limits, interrupt)
        if stop := interrupt.stop or (passed and (keyless or _doomed(baseline, options))):
            receipts.write_stop(stop)
        elif passed and not controls_only:
            plans = (
                []
                if source
                else make_plans(
                    loaded,
                    env=env,
                    shard=options.shard,
                    reuse=reuse,
                    earlier=receipts.earlier,
                    graded_by=hash_grading(protocol),
                )
            )
            panel = Panel(loaded, env, receipts, sandbox, budget, reuse)
            ready = not suite.judges or await _try_judges(panel, plans, source, protocol.shard)
            if ready and isinstance(baseline, Run):
                ready = await regrade_baseline(baseline, receipts, sandbox, panel, interrupt)

            # Calls and grades, which overlap, and then the verdicts on what is left.
            if ready:
                plans = plan_regrade(source, loaded, receipts) if source else plans
                await Scheduler(plans, loaded, env, receipts, sandbox, budget, panel.hold).run(progress)
                await panel.settle_held(progress)
        workers.close()  # Frees their memory before the run is read back.

        # Analysis and reports.
        return _analyse_and_report(receipts, baseline, options)


def dry_run(loaded: LoadedSuite, options: Options, *, env: Mapping[str, str], log: Log) -> list[Estimate]:
    for warning in [*loaded.warnings, *unreachable_rules(loaded.suite)]:
        log(f"Warning: {warning}")
    baseline = read_baseline(options.baseline, loaded.suite)
    if isinstance(baseline, NoBaseline) and baseline.unusable:
        raise Incomplete(baseline.message)
    reuse = read_reuse(options.reuse, loaded, env)
    estimates = estimate(loaded, env=env, shard=options.shard, reuse=reuse)
    if loaded.suite.judges:
        plans = make_plans(loaded, env=env, shard=options.shard, reuse=reuse, earlier={})
        protocol = make_manifest(loaded, shard=options.shard)
        regraded = to_regrade(baseline, protocol) if isinstance(baseline, Run) else []
        estimates += estimate_judges(loaded, env, plans, regraded, reuse, options.shard)
    return estimates


def merge(sources: Sequence[Path | Run], options: Options) -> Finished:
    """The shards have been through every stage up to the grades."""
    shards = read_runs(sources)
    protocol = merged_manifest(shards)
    only_checked = protocol.controls_only and not any(map(_had_no_key, shards))
    baseline = None if only_checked else read_baseline(options.baseline, protocol.suite)
    if isinstance(baseline, Run):
        baseline = fit_for_shards(baseline, protocol, shards)
    elif baseline is None and not only_checked and baselines_of(shards):
        baseline = NoBaseline("The shards had a baseline, but the merge has none. Give it `--baseline` too.")
    with ReceiptWriter(options.out or new_folder(protocol), protocol) as receipts:
        copy_shards(shards, receipts)
        return _analyse_and_report(receipts, baseline, options)


def parse_shard(text: str) -> Shard:
    number, _, total = (part.strip() for part in text.partition("/"))
    if number.isdecimal() and total.isdecimal() and len(text) < 20 and 1 <= int(number) <= int(total):
        return int(number), int(total)
    raise Invalid(f"{text!r} is not a shard. Write I/N with I from 1 to N, such as 1/4.")


@contextmanager
def open_sandbox(tasks: Sequence[Task], root: Path, *, isolate: bool) -> Iterator[Sandbox]:
    try:
        with Sandbox(tasks, root, isolate=isolate) as sandbox:
            yield sandbox
    except NoSandbox as error:
        raise Invalid(str(error)) from None


def _keyless(loaded: LoadedSuite, env: Mapping[str, str], reuse: list[Run]) -> Stop | None:
    """Names any gated configurations and judges that would have to call without their key."""
    gated = {c.id for c in loaded.suite.configurations if not c.report_only}
    owing = [
        owed.configuration for owed in estimate(loaded, env=env, reuse=reuse) if owed.calls > owed.reusable
    ]
    calling = [name for name in owing if name in gated]
    if loaded.suite.judges and (owing or _judged_anew(loaded, reuse)):
        calling += [judge.id for judge in loaded.suite.judges]
    keyless = [name for name in calling if loaded.providers[name].missing_variables(env)]
    if not keyless:
        return None
    message = f"There is no key for {names(keyless)}, so nothing was measured and the gate was not applied."
    return Stop("missing_key", f"{message} `on-missing-key: controls-only` allows that.")


def _judged_anew(loaded: LoadedSuite, reuse: list[Run]) -> bool:
    """Whether a judged task is graded as it was in none of these runs, so that verdicts may be missing."""
    hashes = hash_graders(loaded)
    return any(
        all(run.protocol.grader_hashes.get(task.id) != hashes[task.id] for run in reuse)
        for task in filter(needs_judge, loaded.suite.tasks)
    )


def _had_no_key(stored: Run) -> bool:
    return stored.protocol.controls_only and any(stop.cause == "missing_key" for stop in stored.stops)


def _doomed(baseline: Run | NoBaseline | None, options: Options) -> Stop | None:
    if isinstance(baseline, NoBaseline) and baseline.unusable and not options.is_next_baseline:
        # A shard's report has no part about the baseline to give the cause.
        cause = f" {baseline.message}" if options.shard else ""
        return Stop("fatal", f"No call was made, because the baseline is unusable.{cause}")
    return None


async def _try_judges(panel: Panel, plans: list[Plan], source: Run | None, shard: Shard | None) -> bool:
    """Whether the judges can be relied on. No model is paid for replies that they could not settle."""
    if source:
        panel.stored.add(source, regraded=True)
    will_pay = any(plan.unmade and plan.configuration.provider != "replay" for plan in plans)
    passed = (not will_pay or panel.have_keys()) and await panel.pass_controls()
    if passed and measures_labels(shard):
        await panel.try_labels()
    return passed


def _analyse_and_report(
    receipts: ReceiptWriter, baseline: Run | NoBaseline | None, options: Options
) -> Finished:
    """Every figure comes from the receipts as they are read back."""
    stored = read_run(receipts.folder, beside=receipts.protocol.suite)
    comparison = _compare(stored, baseline, options) if stored.calls and not stored.protocol.shard else None
    if _had_no_key(stored) and isinstance(baseline, Run) and not stored.protocol.shard:
        comparison = compare_suites(stored, baseline, fail_if_weakened=options.on_weakened_gate == "fail")
    stored.baseline = comparison.model_dump() if comparison else None
    stored.finished = True
    receipts.finish(stored.baseline, comparison.carried if comparison else None)
    results = analyse(stored)
    write_reports(results, receipts.folder)
    return Finished(results, receipts.folder)


def _compare(stored: Run, baseline: Run | NoBaseline | None, options: Options) -> Baseline | None:
    if isinstance(baseline, Run) and baseline.protocol.id == stored.protocol.id:
        baseline = NoBaseline("It is this very run. Write the new run to another folder.", unusable=True)
    if not isinstance(baseline, NoBaseline):
        strict = options.on_weakened_gate == "fail"
        return compare(stored, baseline, fail_if_weakened=strict) if baseline else None
    return Baseline(
        status="unusable" if baseline.unusable else "missing",
        message=baseline.message,
        blocks=baseline.unusable or options.on_missing_baseline == "fail",
    )


def run_in_foreground(loaded: LoadedSuite, options: Options, **keywords: Any) -> Finished:
    """`run` as a process's main job, which a signal ends early with its replies kept. For the main thread."""
    with catching_signals() as interrupt:
        return asyncio.run(run(loaded, options, interrupt=interrupt, **keywords))
