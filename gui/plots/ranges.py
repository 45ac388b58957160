"""Axis ends that move seldom, so that a live plot holds still."""

import math


def round_up(value: float, factors: tuple[float, ...] = (1, 2, 5)) -> float:
    """The next of these factors times a power of ten."""
    value = min(max(value, 1e-290), 1e290)
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * factor for factor in (*factors, 10, 20) if power * factor >= value)
