"""This reads a tag's id as people write it, and notices when a spreadsheet has spoilt it."""

import re

from pi_app.errors import ParlourError
from pi_app.store.tags import spell

LENGTHS = (8, 10, 14, 20)
"""An id has ten hex digits for a 125 kHz tag, and is a UID of 4, 7 or 10 bytes for the others."""

_PREFIX = re.compile(r"^(?:U?ID[\s:]+|0X)")
_SEPARATORS = re.compile(r"[\s:\-\u2010-\u2015]+")
_BYTES = re.compile(r"(?:[0-9A-F]{2})+")
_NUMBER = re.compile(r"[+-]?\d[\d\s.,'’]*(?:E[+-]\d+|(?<=[.,]\d)E\d+|(?<=[.,]\d\d)E\d+)?")
_AS_TEXT = "format the column as text and type the id again, with colons as in 3C:00:CE:75:4C"


def is_phantom(tag: str) -> bool:
    """Returns whether an id has only 0s and Fs, as those that an RDM6300 makes from noise do."""
    return set(tag) <= {"0", "F"}


def is_random(tag: str) -> bool:
    """Returns whether a UID is marked as made up for this tap, as a phone's or bank card's is."""
    return len(tag) == 8 and tag.startswith("08")


def quote(text: str) -> str:
    """Quotes a user's text for an error message, and shortens it if it is long."""
    return repr(text if len(text) <= 40 else f"{text[:40]}...")


def _unwrapped(text: str) -> str:
    # A leading apostrophe is how a spreadsheet is told that a cell is text.
    return _PREFIX.sub("", text.strip().lstrip("'").upper())


def bare(text: str) -> str:
    """Returns an id without its prefix and separators, and does not check it."""
    return _SEPARATORS.sub("", _unwrapped(text))


def parse(text: str, reader: str = "none") -> str:
    """Returns the id as upper-case hex, or raises a `ParlourError` that says what is wrong.

    `reader` is the `[reader] kind`, which decides whether eight decimal digits can be trusted.
    """
    written = _unwrapped(text)
    groups = _SEPARATORS.split(written)
    tag = "".join(groups)
    whole = all(map(_BYTES.fullmatch, groups)) and len(tag) in LENGTHS
    if _NUMBER.fullmatch(written) and (not whole or "E-" in written):
        raise ParlourError(
            f"{quote(text)} is no tag id: a spreadsheet seems to have turned it into a number, "
            f"which loses digits or leading zeros; {_AS_TEXT}, or as all ten digits that are "
            "printed on the tag"
        )
    if not whole:
        raise ParlourError(
            f"{quote(text)} is no tag id: an id has 8, 10, 14 or 20 digits from 0-9 and A-F, "
            "in pairs"
        )
    # 0012345678 comes back as 12345678, which is a good id too, on another kind of reader.
    if re.fullmatch(r"[1-9]\d{7}", written) and reader not in ("pn532", "bridge", "rc522", "pod"):
        raise ParlourError(
            f"{quote(text)} may be 00{tag} that a spreadsheet turned into a number; write either "
            f"{spell('00' + tag)} or {spell(tag)}"
        )
    return tag
