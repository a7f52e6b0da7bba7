"""Applying today's graders to the replies of a stored run."""

from collections.abc import Sequence

from format_eval.providers.base import Failure
from format_eval.run.grades import grade_calls
from format_eval.run.model import Call, Run, planned_calls
from format_eval.run.plan import Planned, make_request
from format_eval.run.receipts import Ledger
from format_eval.run.reuse import take_reply
from format_eval.suite.model import Configuration, LoadedSuite
from format_graders.sandbox import Sandbox
from format_graders.task import Task

_NEVER_ASKED = "The source run has no reply for this call. `run --reuse` makes only the missing calls."
_ASKED_OTHERWISE = (
    "The prompt or the model has changed since the source run, so its reply does not apply. "
    "`run --reuse` makes only the changed calls."
)


def regrade(source: Run, loaded: LoadedSuite, ledger: Ledger, sandbox: Sandbox) -> None:
    """No model is called. A call is unscored unless the source asked the same model the same thing."""
    stored = {call.key: call for call in source.calls if call.reply}
    old_tasks = {task.id: task for task in source.protocol.suite.tasks}
    old_configurations = {each.id: each for each in source.protocol.suite.configurations}
    carried: list[Planned] = []
    ungraded: list[Planned] = []
    for configuration, task, repeat in planned_calls(loaded.suite, ledger.protocol.shard):
        key = configuration.id, task.id, repeat
        if (held := ledger.earlier.get(key)) and held.reply:
            if held.grade.outcome == "unscored":
                ungraded.append((task, held))
        elif key not in stored:
            ledger.write_failure(Call(*key), Failure("rejected", _NEVER_ASKED))
        elif _asked(configuration, task) != _asked(old_configurations[configuration.id], old_tasks[task.id]):
            ledger.write_failure(Call(*key), Failure("rejected", _ASKED_OTHERWISE))
        else:
            carried.append((task, take_reply(stored[key], key)))
    ledger.write_replies(call for _, call in carried)
    ledger.write_grades(grade_calls(sandbox, ungraded + carried))


def _asked(configuration: Configuration, task: Task) -> Sequence[object]:
    request = make_request(configuration, task, 0)
    return configuration.provider, configuration.settings, request.system, request.messages
