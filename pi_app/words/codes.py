"""Language codes, spelt as HTML spells them: `fr`, `pt-BR`, `sr-Latn`."""

import re

ENGLISH = "en"

_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?")


def standard_code(text: str) -> str | None:
    """Returns the standard spelling of a code such as `PT_br`, or None if it is not a code."""
    if not (parts := _CODE.fullmatch(text.strip().lower())):
        return None
    language, script, region = parts.groups("")
    return "-".join(filter(None, (language, script.title(), region.upper())))


def with_parents(text: str) -> list[str]:
    """Lists a code and the more general ones that stand in for it: `pt-BR`, then `pt`."""
    code = standard_code(text)
    parts = code.split("-") if code else []
    return ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]
