"""This runs work on a thread in such a way that its failure cannot go unnoticed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Thread


@contextmanager
def on_a_thread(
    name: str, work: Callable[[], None], stop: Callable[[], None], on_end: Callable[[], None]
) -> Iterator[None]:
    """Runs `work` for as long as the block does. A failure there is raised on the way out."""
    failures: list[BaseException] = []

    def run() -> None:
        try:
            work()
        except BaseException as failure:
            failures.append(failure)
        on_end()

    thread = Thread(target=run, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop()
        thread.join()
    if failures:
        raise failures[0]
