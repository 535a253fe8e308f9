"""Combines deadlines, each of which is a time, or None if nothing is due."""


def soonest(*times: float | None) -> float | None:
    """Returns the earliest of the deadlines, or None if there is none."""
    return min((time for time in times if time is not None), default=None)
