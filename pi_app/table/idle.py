"""An idle table dims, then sleeps: OLED pixels wear with every hour that they are lit."""

from pi_app.buttons import Hold, Press
from pi_app.config.settings import Settings

DIM = 0.25
"""The share of their brightness that screens and lights keep."""


class IdleTimer:
    """Counts the time since anyone used the table."""

    def __init__(self, settings: Settings, now: float) -> None:
        table = settings.table
        self._dim_after, self._sleep_after = (
            60.0 * minutes or float("inf") for minutes in (table.dim_minutes, table.sleep_minutes)
        )
        self._touched = now
        self._woken_by: Press | None = None

    def touch(self, now: float) -> None:
        """Starts the count again."""
        self._touched = now

    def only_wakes(self, event: Press | Hold, now: float) -> bool:
        """Takes a press, and returns whether it only wakes the table and so must pick nothing."""
        asleep = not self.level(now)
        self.touch(now)
        if isinstance(event, Hold):
            return self._woken_by == Press(event.pod, event.button)
        self._woken_by = event if asleep else None
        return asleep

    def level(self, now: float) -> float:
        """Returns the share of full brightness: 1 when awake and 0 when asleep."""
        if now >= self._touched + self._sleep_after:
            return 0.0
        return DIM if now >= self._touched + self._dim_after else 1.0

    def deadline(self, now: float) -> float | None:
        """Returns when the table next dims or falls asleep."""
        times = (self._touched + self._dim_after, self._touched + self._sleep_after)
        return min((time for time in times if now < time < float("inf")), default=None)
