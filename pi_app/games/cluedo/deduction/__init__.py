"""What one seat can know about the cards, exactly. docs/develop/deduction.md gives the method."""

from pi_app.games.cluedo.deduction.clues import ENVELOPE, Clue, Evidence, Holder, evidence
from pi_app.games.cluedo.deduction.odds import Contradiction, Count, analysis, count
from pi_app.games.cluedo.deduction.search import fits
from pi_app.games.cluedo.rules.cards import ROW

__all__ = [
    "ENVELOPE",
    "ROW",
    "Clue",
    "Contradiction",
    "Count",
    "Evidence",
    "Holder",
    "analysis",
    "count",
    "evidence",
    "fits",
]
