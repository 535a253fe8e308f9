"""Finds every document and writes it. The folder gets the whole kit, or stays as it was.

A game's documents come from `documents(kit)` in its `printing.board` and `printing.pieces`.
"""

import os
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from pi_app.errors import ParlourError
from pi_app.games.registry import game_ids, game_module, is_built_in
from pi_app.printing import dice_backing, pieces
from pi_app.printing.kit import Document, Kit
from pi_app.printing.pen import Pen

Progress = Callable[[int, int, str, int], None]
"""Told of each finished document: its place, how many there are, its file and its pages."""


def documents(kit: Kit) -> Iterator[Document]:
    """Yields each game's documents, and then those that belong to no game."""
    for game_id in game_ids():
        own_kit = kit if is_built_in(game_id) else replace(kit, plug_in=game_id)
        for name in ("printing.board", "printing.pieces"):
            if module := game_module(game_id, name):
                yield from module.documents(own_kit)
    yield from dice_backing.documents(kit)
    yield from pieces.documents(kit)


def write(document: Document, kit: Kit, path: Path) -> int:
    """Returns the number of pages."""
    with path.open("wb") as file:
        pen = Pen(file, (kit.width, kit.height), f"Parlour: {document.name}")
        document.draw(pen)
        pen.finish()
        file.flush()
        os.fsync(file.fileno())
    return pen.pages


def write_kit(kit: Kit, folder: Path, progress: Progress = lambda *_: None) -> list[Path]:
    """Writes every document into the folder, and returns their paths."""
    wanted: dict[Path, Document] = {}
    for document in documents(kit):
        if wanted.setdefault(folder / f"{document.name}.pdf", document) is not document:
            raise ParlourError(f"two games both print {document.name}.pdf; one needs another name")
    try:
        if folder.exists() and not folder.is_dir():
            raise ParlourError(f"cannot write to {folder}: it is a file, not a folder")
        folder.mkdir(parents=True, exist_ok=True)
        for path in wanted:
            if path.is_dir():
                raise ParlourError(f"cannot write {path}: a folder has that name")
        with tempfile.TemporaryDirectory(prefix=".printing-", dir=folder) as drafts:
            for n, (path, document) in enumerate(wanted.items(), 1):
                progress(n, len(wanted), path.name, write(document, kit, Path(drafts, path.name)))
            for path in wanted:
                Path(drafts, path.name).replace(path)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ParlourError(f"cannot write to {folder}: {error.strerror or error}") from error
    return list(wanted)
