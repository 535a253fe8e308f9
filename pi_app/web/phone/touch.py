"""Rewords, for a touch screen, the sentences that speak of a pod's buttons.

A catalogue declares its own variants: `touch.book.mark` replaces `book.mark` in the same topic,
and takes the same blanks. An empty variant leaves the sentence out.
"""

from collections.abc import Iterable

from pi_app.text import Phrase, Text
from pi_app.words import Words

_UNTIL_DECLARED = {
    "lobby.buttons": None,
    "lobby.holds": None,
    "lobby.switches": None,
    "lobby.one_hint": "phone.touch.one_bot",
    "lobby.share_hint": "phone.touch.share",
    "table.menu_hint": None,
    "table.wait": None,
    "table.skip": "phone.touch.skip",
}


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
        elif isinstance(phrase, Text) and phrase.key in _UNTIL_DECLARED:
            if other := _UNTIL_DECLARED[phrase.key]:
                said.append(words.say(Text(other)))
        else:
            said.append(words.say(phrase))
    return said
