"""The `virtual_table` fixture, which pytest finds by itself wherever Parlour is installed."""

import itertools
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from pi_app.app.virtual_table import VirtualTable


@pytest.fixture
def virtual_table(tmp_path: Path) -> Iterator[Callable[..., "VirtualTable"]]:
    """Gives a function that opens a `VirtualTable`, which is closed when the test ends.

    It takes a record as a list of dicts, settings as TOML text, a seed, and the name of a folder
    if several tables should share their saved games. A bot or notebook that failed fails the test,
    unless the test has cleared `table.failures`.
    """
    # Imported here, so that tests that do not use Parlour are not slowed down by it.
    from pi_app.app.virtual_table import VirtualTable

    tables: list[VirtualTable] = []
    numbers = itertools.count()

    def open_table(
        record: Iterable[Mapping[str, Any]] | None = None,
        settings: str | None = None,
        seed: int | None = 1,
        folder: str | None = None,
    ) -> VirtualTable:
        home = tmp_path / (folder or f"table{next(numbers)}")
        home.mkdir(parents=True, exist_ok=True)
        record_file = _written(home / "record.jsonl", "\n".join(map(json.dumps, record or ())))
        config_file = _written(home / "settings.toml", settings)
        tables.append(
            VirtualTable(home / "state", seed=seed, config=config_file, record=record_file)
        )
        return tables[-1]

    yield open_table
    for table in tables:
        table.close()
    for table in tables:
        if table.failures:
            raise table.failures[0]


def _written(path: Path, text: str | None) -> Path | None:
    if not text:
        return None
    path.write_text(text, encoding="utf-8")
    return path
