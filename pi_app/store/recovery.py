"""Decides which file holds the history, and finds the rows that a file lacks."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise, repeat, takewhile
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from pi_app.errors import ParlourError
from pi_app.store import files, tables
from pi_app.store.files import Writer
from pi_app.store.rows import LOST, ORIGIN, Damage, Row
from pi_app.store.tables import BATCH, MIGRATIONS

T = TypeVar("T")

_READS = [(0, BATCH), (0, 20), *((skip + int(1.08**skip) - 1, 1) for skip in range(220))]
"""The reads to try in turn until one works, each as how many ids to skip and how many rows to ask
for: a whole batch, a few rows, and then one row ever further on, to jump over damaged pages."""


class OtherHistory(Damage):
    """A file is sound, but none of its rows may be added to the history in play."""


def attempt(path: Path, ask: Callable[[Connection], T], *, salvage: bool = False) -> T | Exception:
    """Returns one file's answer, or why it has none."""
    try:
        with files.reading(path, salvage=salvage) as db:
            return ask(db)
    except (OSError, Damage) as error:
        return error


def survey(
    folder: Path, check: Callable[[Connection], object] = tables.version
) -> dict[Path, Exception | None]:
    """Returns each file's problem or None, the best file first. It refuses a newer release's."""

    def glance(db: Connection) -> tuple[tuple[Row, ...], tuple[Row, ...], int, object]:
        check(db)
        return tables.last_rows(db), tables.last_rows(db, 1), *tables.check_totals(db)

    def compare(db: Connection) -> None:
        ends, firsts, counted, totals = zip(*sound.values(), strict=True)
        end = sound[order[1]][0]
        if tables.last_rows(db, end[-1].id) != end:
            # The spare only wins if it went on later from the same beginning.
            later = firsts[0] == firsts[1] and ends[1][-1].time > ends[0][-1].time
            problems[[*sound][not later]] = OtherHistory("it holds another history")
        elif counted[0] == counted[1] and totals[0] != totals[1]:
            tables.check(db)  # only a count can tell which totals of version 1 are right
            problems[order[1]] = Damage("its totals do not follow from its entries")

    found = {path: attempt(path, glance) for path in files.both(folder)}
    problems = {path: seen for path, seen in found.items() if isinstance(seen, Exception)}
    sound = {path: seen for path, seen in found.items() if not isinstance(seen, Exception)}
    order = sorted(sound, key=lambda path: -sound[path][0][-1].id)
    if problems:
        _refuse_newer(folder)
    elif problem := attempt(order[0], compare):
        problems[order[0]] = problem
    return {path: None for path in order if path not in problems} | problems


def _refuse_newer(folder: Path) -> None:
    """Raises `ParlourError` for a newer release's store, and not for one spoilt version number."""
    versions = {path: attempt(path, tables.version, salvage=True) for path in files.both(folder)}
    contradicted = not MIGRATIONS.keys().isdisjoint(versions.values())
    for path, found in versions.items():
        if isinstance(found, int) and found > max(MIGRATIONS):
            spoilt = found > 127 or any((found ^ known).bit_count() == 1 for known in MIGRATIONS)
            if not (spoilt and contradicted):
                raise ParlourError(
                    f"{path}: written by a newer release (store version {found}; this release "
                    f"reads up to {max(MIGRATIONS)}). It has not been changed. Upgrade Parlour, "
                    "or choose another folder with --state-dir"
                )


def repair(
    file: Writer, recent: Sequence[Row], paths: Sequence[Path], pause: Callable[[], object]
) -> None:
    """Adds what a file lacks. One that will not take it is replaced, unless the disk refuses."""
    with suppress(Damage, PermissionError):
        if not file.damaged:
            last = file.extend(())
            if not recent or last.id + 1 < recent[0].id:
                for rows in missing_rows(last, recent, paths, pause):
                    file.extend(rows)
            file.extend(recent)
            return
    file.replace(missing_rows(ORIGIN, recent, paths, pause))
    file.recovered = True


def missing_rows(
    last: Row, recent: Sequence[Row], paths: Sequence[Path], pause: Callable[[], object]
) -> Iterator[list[Row]]:
    """Yields in batches what follows `last`, up to the end of `recent` if there are any such rows.

    Raises `OSError` if the first of the files is needed, and cannot be opened.
    """
    offers = [recent, *(_salvage(path, last.id - 1, path == paths[0]) for path in paths)]
    rows = takewhile(lambda row: not recent or row.id <= recent[-1].id, _merge(last, offers))
    while batch := list(islice(rows, BATCH)):
        if len(batch) == BATCH:
            pause()
        elif not recent:
            # The last game is better a few moves short than refused by its rules.
            began = max((at for at, row in enumerate(batch) if row.kind == "began"), default=0)
            if lost := [at for at, row in enumerate(batch) if at >= began and row.kind == LOST]:
                del batch[lost[0] :]
                while batch and batch[-1].kind != "acted":
                    batch.pop()  # half a write may be a win without its player's result
        yield batch


def _merge(last: Row, offers: Sequence[Iterable[Row]]) -> Iterator[Row]:
    """Yields a row for each id. A source that contradicts an earlier one is not used again."""
    tagged = (zip(rows, repeat(n)) for n, rows in enumerate(offers))
    strangers = set[int]()
    for row, n in heapq.merge(*tagged, key=lambda x: (x[0].id, x[0].kind == LOST)):
        if row.id == last.id and row != last and LOST not in (row.kind, last.kind):
            strangers.add(n)
        elif row.id > last.id and n not in strangers:
            yield from (ORIGIN.placed(gap, None) for gap in range(last.id + 1, row.id))
            yield (last := row)


def _salvage(path: Path, after: int, needed: bool) -> Iterator[Row]:
    """Yields a file's intact rows in order, and then a `LOST` one if its end cannot be read."""
    with suppress(Damage, Damage if needed else OSError), files.reading(path, salvage=True) as db:
        while True:
            for skip, limit in _READS:
                with suppress(Damage), files.sorting_errors():
                    rows = tables.select(db, "id > ? ORDER BY id LIMIT ?", after + skip, limit)
                    if all(a < b for a, b in pairwise([after, *(row.id for row in rows)])):
                        break
            else:
                rows = []
            if not rows:
                break
            yield from rows
            after = rows[-1].id
        if skip:
            yield ORIGIN.placed(after + 1, None)
