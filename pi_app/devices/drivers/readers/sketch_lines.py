"""This finds a tag's UID in a line that an Arduino sketch has printed.

Each sketch words its lines in its own way, and none adds a checksum. So a UID counts only after a
label that names it, and only if it has as many bytes as a UID can have.
"""

import re

UID_BYTES = (4, 7, 10)
LABEL = 60
"""Only this many characters before a colon can be its label."""

_COLON = re.compile("[:=：]")
_UID = re.compile(r"(?i:(?<![a-z])n?uid(?![a-z]))|[a-z]UID\b|(?<![A-Za-z0-9] )In hex\s*$")
_TAG = re.compile(
    r"\b(?:(?:rf|tag|card|karten|kaart)?id|identifi\w+|nfc|tag|badge|puce|etiqueta"
    r"|card|carte|kaart|karte|karta|tarjeta|cart[aã]o|scheda|карт\w+|метк\w+)\b|卡号",
    re.IGNORECASE,
)
_MEMORY = re.compile(
    r"\d|\b(?:blo[ck]\w*|bloque|pag\w+|seite|se[ck]t\w+|dat\w+|dados|donn\w+|dump|key|cl[ée]|ats)\b",
    re.IGNORECASE,
)
_DECIMAL = re.compile(r"\bd[eé][cz](?:ima\w+)?\b", re.IGNORECASE)
_WORD = re.compile(r"""[^\s:,;|'"()\[\]{}-]+""")
_BYTE = re.compile(r"(?:0X)?([0-9A-F]{1,2})|([0-9]{3})")
_RUN = re.compile(r"(?:0X)?((?:[0-9A-F]{2}){2,})")
_PROSE = re.compile(r"[^\W\d]{3}|[^\W\d]{2}$|[^\w\ufffd]+$")


def find_uid(line: str) -> str:
    """Returns the last labelled UID in a line as upper-case hex, or "" if there is none."""
    for colon in reversed([*_COLON.finditer(line)]):
        label = _COLON.split(line[: colon.start()])[-1][-LABEL:]
        if _UID.search(label) or (_TAG.search(label) and not _MEMORY.search(label)):
            uid = _uid(line[colon.end() :].upper(), bool(_DECIMAL.search(label)))
            if len(uid) in UID_BYTES:
                return uid.hex().upper()
    return ""


def _uid(text: str, said_decimal: bool) -> bytes:
    """Returns the bytes with which the text begins. Words may follow them, but no broken byte."""
    words = _WORD.findall(re.sub(r"(?<=\S)\s*\(.*", "", text).rstrip(". "))
    if words and (run := _RUN.fullmatch(words[0])):
        # One decimal number would not say which end of the UID it starts from.
        return bytes.fromhex(run[1]) if _ends_well(words[1:]) and not said_decimal else b""
    count = next((n for n, word in enumerate(words) if not _BYTE.fullmatch(word)), len(words))
    numbers = words[:count]
    if not _ends_well(words[count:]):
        return b""
    decimal = said_decimal or any(len(number) == 3 and number.isdigit() for number in numbers)
    try:
        return bytes(int(number, 10 if decimal else 16) for number in numbers)
    except ValueError:  # above 255, or hex among decimals
        return b""


def _ends_well(rest: list[str]) -> bool:
    """Returns whether what follows a UID is nothing or prose, and not more of a damaged UID."""
    if not rest:
        return True
    return bool(_PROSE.match(rest[0])) and not all(map(_BYTE.fullmatch, rest[1:3] or rest))
