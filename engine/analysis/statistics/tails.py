"""Tail probabilities, exact until they underflow near 1e-308."""

import math

Z_95 = 1.959963984540054  # 95% of a normal distribution lies within this many deviations


def normal_tails(z: float) -> float:
    """P(|Z| ≥ |z|)."""
    return math.erfc(abs(z) / math.sqrt(2))


def chi_squared_tail(value: float, degrees: int) -> float:
    """P(χ² ≥ value). For whole degrees of freedom it is a finite sum."""
    if value <= 0:
        return 1.0
    half = value / 2
    # Each two further degrees add one term, starting from 0 degrees or from 1.
    powers = (lower / 2 for lower in range(degrees % 2, degrees, 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    first = normal_tails(math.sqrt(value)) if degrees % 2 else 0.0
    return min(first + math.fsum(terms), 1.0)
