"""Slow work, such as a bot's decision or a notebook's odds, which the app runs beside the loop."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal

from pi_app.model.frozen import frozen
from pi_app.seats import Seat

RESULTS_KEPT = 64


@dataclass(frozen=True, eq=False)
class Job:
    """A pure function to run off the loop. It can reach one seat's view and no more."""

    kind: Literal["bot", "notebook", "sheet", "review"]
    """`notebook` is for a prompt, and `sheet` is the whole notebook for a phone."""
    work: Callable[[], Any]
    seat: Seat | None = None

    def run(self) -> "JobResult":
        """Does the work, on any thread. A failure is returned, not raised."""
        try:
            return JobResult(self, self.work())
        except (Exception, SystemExit) as error:
            return JobResult(self, error=error)


@frozen
class JobResult:
    """What a job returned, or the error that ended it."""

    job: Job
    value: Any = None
    error: BaseException | None = None


class _JobNeededError(Exception):
    """Ends a block of `Jobs.starting_none`."""


class Jobs:
    """Remembers jobs and their results by key, so that a rebuilt prompt starts no job twice."""

    def __init__(self) -> None:
        self._new: list[Job] = []
        self._running: dict[Job, tuple[Hashable, Hashable]] = {}
        self._results: dict[Hashable, JobResult] = {}
        self._latest: dict[Hashable, Any] = {}
        self._may_start = True

    @property
    def busy(self) -> bool:
        """Returns whether a result is still to come."""
        return bool(self._running)

    def ask(self, key: Hashable, job: Job, slot: Hashable = None) -> Any:
        """Returns the value kept under `key`, and starts `job` if there is none.

        Until then, and if the job fails, it returns the last value in the same `slot`, or None.
        A slot runs one job at a time, so a slow notebook skips positions instead of falling behind.
        """
        if key in self._results:
            result = self._results[key] = self._results.pop(key)
            if not result.error:
                if slot is not None:
                    self._latest[slot] = result.value
                return result.value
        elif not any(k == key or (s is not None and s == slot) for k, s in self._running.values()):
            if not self._may_start:
                raise _JobNeededError
            self._running[job] = key, slot
            self._new.append(job)
        return self._latest.get(slot)

    @contextmanager
    def starting_none(self) -> Iterator[None]:
        """Leaves the block, with no error, at the first `ask` that would start a job."""
        self._may_start = False
        try:
            with suppress(_JobNeededError):
                yield
        finally:
            self._may_start = True

    def failed(self, key: Hashable) -> bool:
        """Returns whether the job with this key ended in an error."""
        return key in self._results and self._results[key].error is not None

    def take_new(self) -> list[Job]:
        """Returns the jobs that the app has not been given yet."""
        new, self._new = self._new, []
        return new

    def deliver(self, result: JobResult) -> bool:
        """Keeps a result, and returns whether it was being waited for."""
        if result.job not in self._running:
            return False
        key, _ = self._running.pop(result.job)
        self._results[key] = result
        if len(self._results) > RESULTS_KEPT:
            del self._results[next(iter(self._results))]
        return True
