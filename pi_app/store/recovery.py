"""Decides which file holds the history, and finds the rows that a file lacks."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import groupby, islice, repeat, takewhile
from pathlib import Path
from sqlite3 import Connection, Error
from typing import TypeVar

from pi_app.errors import ParlourError
from pi_app.store import files, tables
from pi_app.store.rows import LOST, ORIGIN, Damage, OtherHistory, Row
from pi_app.store.tables import BATCH, MIGRATIONS

T = TypeVar("T")


def refuse_newer(state_dir: Path) -> None:
    """Raises `ParlourError` for a newer release's store, and not for one spoilt version number."""
    versions = {}
    for path in files.both(state_dir):
        with suppress(OSError, Damage, Error):  # noqa: SIM117
            with closing(files.open_db(path, "mode=ro&immutable=1")) as db:
                if db.execute("PRAGMA application_id").fetchone()[0] == tables.APPLICATION_ID:
                    versions[path] = tables.version(db)
    contradicted = not MIGRATIONS.keys().isdisjoint(versions.values())
    for path, found in versions.items():
        spoilt = found > 127 or any((found ^ known).bit_count() == 1 for known in MIGRATIONS)
        if found > max(MIGRATIONS) and not (spoilt and contradicted):
            raise ParlourError(
                f"{path}: written by a newer release (store version {found}; this release reads "
                f"up to {max(MIGRATIONS)}). It has not been changed. Upgrade Parlour, or choose "
                "another folder with --state-dir"
            )


def survey(folder: Path, vet: Callable[[Row], None]) -> tuple[list[Path], dict[Path, Exception]]:
    """Returns the files that hold the history, newest first, and what is wrong with any other."""
    ends, firsts, totals, problems = {}, set(), {}, dict[Path, Exception]()
    for path in files.both(folder):
        try:
            with files.reading(path) as db:
                tables.check_totals(db)
                vet((end := tables.last_rows(db))[-1])
                firsts.add(tables.last_rows(db, 1))
                ends[path], totals[path] = end, (tables.totalled(db), tables.totals(db))
        except (OSError, Damage) as error:
            problems[path] = error
    order = sorted(ends, key=lambda path: -ends[path][-1].id)
    if len(order) == 2:
        (long, short), (main, spare) = order, ends
        try:
            with files.reading(long) as db:
                if tables.last_rows(db, ends[short][-1].id) != ends[short]:
                    # The spare only wins if it went on later from the same beginning.
                    later = len(firsts) == 1 and ends[spare][-1].time > ends[main][-1].time
                    problems[main if later else spare] = OtherHistory("it holds another history")
                elif totals[main][0] == totals[spare][0] and totals[main] != totals[spare]:
                    tables.check(db)  # only a count can tell which totals of version 1 are right
                    problems[short] = Damage("its totals do not follow from its entries")
        except (OSError, Damage) as error:
            problems[long] = error
    return [path for path in order if path not in problems], problems


def answers(
    state_dir: Path, ask: Callable[[Connection], T], vet: Callable[[Row], None] = lambda _: None
) -> Iterator[tuple[Path, T | Exception]]:
    """Asks each file in turn, the newest first, and yields its answer or why it has none."""
    paths, problems = survey(state_dir, vet)
    for path in paths:
        try:
            with files.reading(path) as db:
                answer: T | Exception = ask(db)
        except (OSError, Damage) as error:
            answer = error
        yield path, answer
    yield from problems.items()


def missing_rows(last: Row, recent: Sequence[Row], paths: Sequence[Path]) -> Iterator[list[Row]]:
    """Yields in batches what follows `last`, up to the end of `recent` if there are any such rows.

    Raises `OSError` if a file that is needed cannot be opened.
    """
    sources: list[Iterable[Row]] = [[row for row in recent if row.id >= last.id]]
    if not recent or recent[0].id > last.id + 1:
        sources += [_salvage(path, last.id - 1) for path in paths]
        older = files.kept(paths[0].parent) if recent and paths else []
        sources += [_salvage(path, last.id - 1, OSError) for path in older]
    rows = takewhile(lambda row: not recent or row.id <= recent[-1].id, _merge(last, sources))
    while batch := list(islice(rows, BATCH)):
        if not recent and len(batch) < BATCH:
            # The last game is better a few moves short than refused by its rules.
            began = max((at for at, row in enumerate(batch) if row.kind == "began"), default=0)
            if lost := [at for at, row in enumerate(batch) if at >= began and row.kind == LOST]:
                del batch[lost[0] :]
                while batch and batch[-1].kind != "acted":
                    batch.pop()  # half a write may be a win without its player's result
        yield batch


def _merge(last: Row, sources: Sequence[Iterable[Row]]) -> Iterator[Row]:
    """Yields a row for each id. A source that contradicts an earlier one is not used again."""
    tagged = (zip(rows, repeat(n)) for n, rows in enumerate([[last], *sources]))
    strangers = set[int]()
    for id, group in groupby(heapq.merge(*tagged, key=lambda x: x[0].id), lambda x: x[0].id):
        offered = [(row, n) for row, n in group if n not in strangers]
        real = [(row, n) for row, n in offered if row.kind != LOST]
        strangers.update(n for row, n in real if row != real[0][0])
        if offered and id > last.id:
            yield from (ORIGIN.placed(gap, None) for gap in range(last.id + 1, id))
            yield (last := (real or offered)[0][0])


def _salvage(path: Path, after: int, *ignored: type[Exception]) -> Iterator[Row]:
    """Yields a file's intact rows in order, and then a `LOST` one if its end cannot be read."""
    with suppress(Damage, *ignored), files.reading(path, salvage=True) as db:
        at, step, limit = after, 0, BATCH
        while step < 2**31:
            rows = _intact(db, at + step, limit)
            if rows is None and limit > 1:
                limit = 1
            elif rows is None:
                at, step = at + step, step + 1 + step // 8
            elif step > 1:
                step = 1  # the last stride may have passed over good rows
            elif rows:
                yield from rows
                at = after = rows[-1].id
                step, limit = 0, BATCH if step else limit
            else:
                break
        if step:
            yield ORIGIN.placed(after + 1, None)


def _intact(db: Connection, after: int, limit: int) -> list[Row] | None:
    with suppress(Damage), files.sorting_errors():
        rows = tables.select(db, "id > ? ORDER BY id LIMIT ?", after, limit)
        ids = [after, *(row.id for row in rows)]
        return rows if ids == sorted(set(ids)) else None
    return None
