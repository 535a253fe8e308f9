"""Turns phrases into sentences, from one TOML file for each topic and language.

The key `lobby.join` is `join` in `words/lobby/en.toml`, and a game's topic is its folder `words`.
Tables nest, so `cluedo.help.goal` is `goal` under `[help]`. English says which keys exist, and is
used wherever a translation is missing or faulty. docs/develop/translating.md gives the format.
"""

from pi_app.words.catalogues import catalogue
from pi_app.words.folders import topics
from pi_app.words.languages import LANGUAGES, find_language
from pi_app.words.sentences import Words

__all__ = ["LANGUAGES", "Words", "catalogue", "find_language", "topics"]
