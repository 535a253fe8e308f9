"""This decides which enrolled tag a reading is, and whether the table should act on it."""

import re
from collections.abc import Container, Iterable, Mapping

from pi_app.devices.drivers.readers.kinds import KINDS
from pi_app.model.taps import Tap
from pi_app.tags.ids import is_phantom, is_random

_SHORT_ID = re.compile(r"(?:[0-9A-F]{2}){4,5}")
_READS = {
    "rdm6300": "125 kHz tags, whose ids have five bytes",
    "keyboard": "the ten decimal digits that are printed on a tag, so import those",
}


def printed_number(tag: str) -> str:
    """Returns the ten decimal digits printed on a 125 kHz tag, which are its low four bytes."""
    return f"{int(tag[-8:], 16):010d}" if _SHORT_ID.fullmatch(tag) else ""


def enrolled_id(tag: str, tags: Container[str]) -> str:
    """Returns the id by which a tag is enrolled: its own, or else its printed number.

    A tag that is not enrolled keeps its own.
    """
    return number if tag not in tags and (number := printed_number(tag)) in tags else tag


def as_enrolled(new: Mapping[str, str], old: Mapping[str, str]) -> dict[str, str]:
    """Returns the new tags, each under the id that it already has among the old ones."""
    by_number = {printed_number(tag): tag for tag in old}
    found: dict[str, str] = {}
    for tag, thing in new.items():
        known = tag if tag in old else by_number.get(tag) or enrolled_id(tag, old)
        found[tag if known in found or known in new else known] = thing
    return found


def counts_as_tap(tap: Tap, enrolled: bool) -> bool:
    """Returns whether this is the one reading of a presentation that the table acts on.

    That is the first, except for an unknown tag that may be noise, which must come again.
    """
    return not is_phantom(tap.tag) and tap.again == (tap.doubtful and not enrolled)


def unreadable(tags: Iterable[str], reader: str) -> list[str]:
    """Returns a warning for each sort of id among these that the table's reader will never give."""
    ids, warnings = list(tags), []
    if kind := KINDS.get(reader):
        # A keyboard-style reader types a tag's printed number.
        wrong = [
            tag
            for tag in ids
            if len(tag) // 2 not in kind.id_bytes
            and not (reader == "keyboard" and len(tag) == 10 and tag.isdigit())
        ]
        if wrong:
            reads = _READS.get(reader, "13.56 MHz tags, whose ids have 4, 7 or 10 bytes")
            warnings.append(
                f'this table\'s reader (kind = "{reader}") cannot read {_some(wrong)}. '
                f"It reads {reads}."
            )
    if reader != "keyboard" and (random := [tag for tag in ids if is_random(tag)]):
        warnings.append(
            f"{_some(random)} will never match: a four-byte id that starts with 08 is a phone's "
            "or a bank card's, and is new at each tap."
        )
    return warnings


def _some(tags: list[str]) -> str:
    more = f" and {len(tags) - 3} more" if len(tags) > 3 else ""
    return ", ".join(tags[:3]) + more
