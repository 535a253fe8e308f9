"""Computes the confidence interval of a share of wins."""

from math import sqrt

Z_95 = 1.959964


def interval(wins: int, games: int) -> tuple[float, float]:
    """Returns Wilson's 95% interval, which holds for few games and for rates near 0 or 1."""
    spread = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    middle, scale = wins + Z_95**2 / 2, games + Z_95**2
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)
