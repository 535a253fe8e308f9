"""This reads the text of any file that a user saved, whichever editor saved it."""

import codecs
from pathlib import Path

from pi_app.errors import ParlourError

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROLS = frozenset(map(chr, range(32))) - frozenset("\t\n\r\f")
_DOS_END = "\x1a"


def read_text(path: Path, *, max_bytes: int) -> str:
    """Returns the file's text, with `\\n` between lines and no byte order mark."""
    try:
        with path.open("rb") as file:
            # A pipe or a device has no size to ask for, so read one byte too many instead.
            data = file.read(max_bytes + 1)
    except FileNotFoundError:
        raise ParlourError(f"{path}: no such file") from None
    except OSError as error:
        if isinstance(error, IsADirectoryError | PermissionError) and _is_folder(path):
            raise ParlourError(f"{path}: this is a folder, not a file") from None
        if isinstance(error, PermissionError):
            raise ParlourError(f"{path}: you have no permission to read this file") from None
        raise ParlourError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > max_bytes:
        raise ParlourError(f"{path}: the file is larger than the limit of {max_bytes:,} bytes")
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    """Returns the text in these bytes, or raises a `ParlourError` that names the line at fault."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            before = _tidy(data[: error.start].decode(encoding, errors="replace"))
            raise _not_text(name, before, f"broken {encoding.upper()}") from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    text = _tidy(text)
    if found := _CONTROLS.intersection(text):
        first = min(map(text.index, found))
        raise _not_text(name, text[:first], f"binary data (byte 0x{ord(text[first]):02x})")
    return text


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero that is half of each Latin letter.
    start = data[:400]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 and min(even, odd) < len(start) / 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _tidy(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Files joined end to end keep a mark at each seam.
    return text.replace("\ufeff", "").removesuffix(_DOS_END)


def _not_text(name: str, before: str, what: str) -> ParlourError:
    line = before.count("\n") + 1
    return ParlourError(f"{name}, line {line}: this is {what}, not text; save the file as UTF-8")
