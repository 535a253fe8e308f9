"""An idle table dims, then sleeps: OLED pixels wear with every hour that they are lit."""

from pi_app.config.settings import Settings

DIM = 0.25
"""The share of their brightness that screens and lights keep."""


class IdleTimer:
    def __init__(self, settings: Settings, now: float) -> None:
        table = settings.table
        self._dim_after, self._sleep_after = (
            60.0 * minutes or float("inf") for minutes in (table.dim_minutes, table.sleep_minutes)
        )
        self._stirred = now

    def stir(self, now: float) -> None:
        self._stirred = now

    def level(self, now: float) -> float:
        """1 when awake and 0 when asleep."""
        if now >= self._stirred + self._sleep_after:
            return 0.0
        return DIM if now >= self._stirred + self._dim_after else 1.0

    def deadline(self, now: float) -> float | None:
        times = (self._stirred + self._dim_after, self._stirred + self._sleep_after)
        return min((time for time in times if now < time < float("inf")), default=None)
