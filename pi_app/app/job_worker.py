"""Runs the table's jobs on a thread, and gives up on one that never ends."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from queue import Empty, SimpleQueue
from threading import Thread

from pi_app.table.jobs import Job, JobResult

JOB_SECONDS = 60.0
"""A job that takes longer than this counts as failed."""
_M_MMAP_THRESHOLD = -3


class JobWorker:
    """Runs jobs one at a time, in order, and posts each one's result."""

    def __init__(self, name: str, post: Callable[[JobResult], None]) -> None:
        self._name, self._post = name, post
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()

    def add(self, job: Job) -> None:
        """Queues a job."""
        self._jobs.put(job)

    def stop(self) -> None:
        """Makes `run` return once the jobs before this call are done."""
        self._jobs.put(None)

    def run(self) -> None:
        """Works until `stop`."""
        while job := self._jobs.get():
            _return_freed_memory()
            self._post(self._result(job))

    def _result(self, job: Job) -> JobResult:
        # A thread cannot be killed, so each job has its own, which can be left behind.
        results: SimpleQueue[JobResult] = SimpleQueue()
        Thread(target=lambda: results.put(job.run()), name=f"{self._name} job", daemon=True).start()
        try:
            return results.get(timeout=JOB_SECONDS)
        except Empty:
            return JobResult(job, error=TimeoutError())


@cache
def _return_freed_memory() -> None:
    """Makes glibc give large blocks back to the system as soon as they are freed.

    Left to itself it raises this threshold, and then each thread's arena keeps as much as the
    largest count of the odds ever took.
    """
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 256 * 1024)
