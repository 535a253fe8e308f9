"""Slow work for a prompt, such as odds or a review. It is done beside the loop, like a bot's."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

RESULTS_KEPT = 64


@dataclass(frozen=True, eq=False)
class Job:
    """Work to be done off the loop. A bot's can reach its seat's view and no more."""

    think: Callable[[], Any]


@dataclass(frozen=True)
class JobResult:
    thought: Job
    result: Any


class Jobs:
    def __init__(self) -> None:
        self.thoughts: list[Job] = []
        """For the service to take away."""
        self._waiting: dict[Hashable, Job] = {}
        self._results: dict[Hashable, Any] = {}
        self._latest: dict[Hashable, Any] = {}

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def ask(self, key: Hashable, work: Callable[[], Any], slot: Hashable = None) -> Any:
        """As `Desk.later`."""
        if key in self._results:
            result = self._results[key] = self._results.pop(key)
            if slot is not None:
                self._latest[slot] = result
            return result
        if key not in self._waiting:
            self._waiting[key] = Job(work)
            self.thoughts.append(self._waiting[key])
        return self._latest.get(slot)

    def deliver(self, decided: JobResult) -> bool:
        """Whether this was one of ours."""
        key = next((k for k, thought in self._waiting.items() if thought is decided.thought), None)
        if key is None:
            return False
        del self._waiting[key]
        self._results[key] = decided.result
        if len(self._results) > RESULTS_KEPT:
            del self._results[next(iter(self._results))]
        return True
