"""Chooses the plural form for a count, by the rules of Unicode's CLDR as Babel ships them."""

from collections.abc import Callable
from functools import cache

from pi_app.words.codes import with_parents

PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")

# These spare the shipped languages the time and memory of loading Babel in the middle of a press.
# A test holds them to Babel's answers.
_SINGULARS = {"en": (1,), "fr": (0, 1), "nl": (1,)}
_SHORTCUT_COUNTS = range(1_000_000)


def plural_form(language: str, count: int) -> str:
    """Returns the form that a count takes. A language that CLDR lacks counts as English does."""
    if language in _SINGULARS and count in _SHORTCUT_COUNTS:
        return "one" if count in _SINGULARS[language] else "other"
    rule = cldr_rule(language)
    return rule(count) if rule else "one" if count == 1 else "other"


@cache
def cldr_rule(language: str) -> Callable[[int], str] | None:
    """Loads a language's rule, or returns None if CLDR does not know the language."""
    from babel import Locale, UnknownLocaleError

    for code in with_parents(language):
        try:
            return Locale.parse(code, sep="-").plural_form
        except (UnknownLocaleError, ValueError):
            continue
    return None
