"""Rewords, for a touch screen, the sentences that speak of a pod's buttons.

A catalogue declares its own variants: `touch.book.mark` replaces `book.mark` in the same topic,
and takes the same blanks. An empty variant leaves the sentence out.
"""

from collections.abc import Iterable

from pi_app.text import Phrase, Text
from pi_app.words import Words


def touch_key(key: str) -> str:
    """Returns the key under which a catalogue would hold this sentence's touch variant."""
    topic, _, rest = key.partition(".")
    return f"{topic}.touch.{rest}"


def say_for_touch(phrases: Iterable[Phrase], words: Words) -> list[str]:
    """Says each phrase, in its touch variant if it has one."""
    said = []
    for phrase in phrases:
        if isinstance(phrase, Text) and words.has(key := touch_key(phrase.key)):
            if variant := words.say(Text(key, **dict(phrase.values))):
                said.append(variant)
        else:
            said.append(words.say(phrase))
    return said
