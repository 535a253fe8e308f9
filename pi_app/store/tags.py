"""`tags.csv` in the state folder: which tag is stuck on what.

The file is replaced whole, so a reader sees the old list or the new one. A thing that this
release does not know is kept as it is.
"""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType

from pi_app.errors import ParlourError
from pi_app.system.replacing import replace_file
from pi_app.system.textfile import read_text

MAX_BYTES = 256 * 1024
_HEADER = "tag,thing"
_ROW = re.compile(r"(?:id )?([0-9A-F]{2}(?::[0-9A-F]{2})*),(\w[\w-]*(?:\.[\w-]+)+)")


def spell(tag: str) -> str:
    """In a form that no spreadsheet takes for a number or a time (`7A` is seven o'clock)."""
    pairs = ":".join(tag[n : n + 2] for n in range(0, len(tag), 2))
    return f"id {pairs}" if tag[:-1].isdigit() else pairs


class TagFile:
    def __init__(self, state_dir: Path) -> None:
        self.path = state_dir / "tags.csv"
        self._stamp: tuple[int, ...] | None = None
        self._tags: Mapping[str, str] = {}

    def read(self) -> Mapping[str, str]:
        """Each tag's `Thing.id`. It costs one `stat` while the file is unchanged."""
        try:
            found = self.path.stat()
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise ParlourError(f"{self.path}: cannot be read: {error.strerror}") from None
        stamp = found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
        if stamp != self._stamp:
            text = read_text(self.path, max_bytes=MAX_BYTES)
            self._tags, self._stamp = MappingProxyType(self._parse(text)), stamp
        return self._tags

    def write(self, tags: Mapping[str, str]) -> None:
        self.read()  # a damaged file may still be mended, so it is never written over
        rows = [f"{spell(tag)},{thing}" for tag, thing in tags.items()]
        data = "\n".join([_HEADER, *rows, ""]).encode()
        if len(data) > MAX_BYTES or not all(map(_ROW.fullmatch, rows)):
            raise ParlourError(f"{self.path}: not saved: too many tags, or one with a bad id")
        self._stamp = None
        try:
            replace_file(self.path, data, 0o644)
        except OSError as error:
            hint = "; try again with sudo" if isinstance(error, PermissionError) else ""
            raise ParlourError(f"{self.path}: cannot be saved: {error.strerror}{hint}") from None

    def edit(self) -> tuple[Mapping[str, str], Callable[[Mapping[str, str]], None]]:
        """The tags, and a `write` that keeps what someone else has changed in the meantime."""
        known = dict(self.read())

        def save(tags: Mapping[str, str]) -> None:
            nonlocal known
            gone = known.keys() - tags.keys()
            kept = {tag: thing for tag, thing in self.read().items() if tag not in gone}
            self.write(kept | {t: thing for t, thing in tags.items() if known.get(t) != thing})
            known = dict(tags)

        return dict(known), save

    def _parse(self, text: str) -> dict[str, str]:
        header, *lines = text.split("\n")
        if header != _HEADER:
            raise self._damaged(1)
        tags: dict[str, str] = {}
        for number, line in enumerate(lines, 2):
            if not line.strip():
                continue
            row = _ROW.fullmatch(line.strip())
            if not row or (tag := row[1].replace(":", "")) in tags:
                raise self._damaged(number)
            tags[tag] = row[2]
        return tags

    def _damaged(self, line: int) -> ParlourError:
        # The line itself is left out: this may be logged, and it names a card.
        return ParlourError(
            f"{self.path}, line {line}: the file is damaged, and was left as it is. Mend that "
            "line, or move the file elsewhere and give it to `parlour tags import`"
        )
