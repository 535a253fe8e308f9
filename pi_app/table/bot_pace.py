"""How long a bot waits before it acts, so that people can follow it."""

from pi_app.model.glow import FASTEST_STEP

BEAT_SECONDS = {"slow": 1.7, "normal": 1.0, "fast": 0.5, "wait": 1.0}
"""The length of a beat at each value of the setting `table.pace`."""
UNDO_BEATS = 3.0
"""The least wait after a person's action that they could take back."""
READING_SECONDS = 3.0
"""The least wait after an announcement or a pause."""
UNDO_MENU_SECONDS = 6.0
"""The least wait after someone opens a menu with something to take back."""
TYPED_ROLL_SECONDS = 5.0
"""The least wait after a roll that a person has entered, and may want to correct."""
AFTER_OK_SECONDS = 0.8
"""How long nobody is asked anything after an OK, so that a second person's OK falls on nothing."""


def bot_delay(pace: str, beats: float, *, undoable: bool) -> float:
    """Returns the seconds before a bot acts, given the beats that the game asks for.

    The arguments must come from public facts alone, so that a bot's timing gives nothing away.
    """
    return max(FASTEST_STEP, max(beats, UNDO_BEATS if undoable else 0) * BEAT_SECONDS[pace])
