"""The losses, each beside its derivatives.

Both are written in u, the score on the wrong side: u = z where y = 0, and u = −z where y = 1.
Then σ(u) = |f − y| is the probability given to the wrong class, and one formula serves both
classes. Nothing is computed from a rounded f, so the tails are exact.
"""

import math
from functools import lru_cache

import numpy as np

from engine.maths.arrays import Bools, Floats, Ints
from engine.maths.model import sigmoid

ONE = np.array(1.0)  # NumPy would convert a Python 1 again on every step.


def signs(y: Bools) -> Floats:
    """What turns z into u: +1 for class 0 and −1 for class 1."""
    return 1.0 - 2.0 * y


class Loss:
    def each(self, u: Floats) -> Floats:
        """The loss of each point."""
        raise NotImplementedError

    def slopes(self, u: Floats) -> Floats:
        """d loss / du."""
        raise NotImplementedError

    def curvatures(self, u: Floats) -> Floats:
        """d² loss / du²."""
        raise NotImplementedError

    def total_and_slopes(self, u: Floats) -> tuple[float, Floats]:
        """What one step needs. The caller silences NumPy's overflow warnings."""
        return float(self.each(u).sum()), self.slopes(u)


class CrossEntropy(Loss):
    """−y ln f − (1 − y) ln(1 − f), which is ln(1 + e^u)."""

    def each(self, u: Floats) -> Floats:
        return np.maximum(u, 0) + np.log1p(np.exp(-np.abs(u)))

    def slopes(self, u: Floats) -> Floats:
        return sigmoid(u)

    def curvatures(self, u: Floats) -> Floats:
        tail = np.exp(np.copysign(u, -1))  # e^−|u|
        curvatures: Floats = tail / np.square(ONE + tail)  # f (1 − f)
        return curvatures

    def total_and_slopes(self, u: Floats) -> tuple[float, Floats]:
        # The total is −ln(likelihood), and 1 + e^u is one over a point's likelihood. Multiplying
        # first needs one logarithm for many points, and logarithms are most of a step's time.
        odds = np.exp(u)
        inverse_likelihoods = odds + ONE
        products = np.multiply.reduceat(inverse_likelihoods, _group_starts(len(u)))
        total = math.fsum(map(math.log, products.tolist()))
        if 0.001 * len(u) < total < math.inf:
            return total, odds / inverse_likelihoods
        # A product overflowed, or the losses are so small that adding 1 rounded them.
        return super().total_and_slopes(u)


class SquaredError(Loss):
    """½ (f − y)², which is ½ σ(u)²."""

    def each(self, u: Floats) -> Floats:
        return np.square(sigmoid(u)) / 2

    def slopes(self, u: Floats) -> Floats:
        return np.square(sigmoid(u)) * sigmoid(-u)

    def curvatures(self, u: Floats) -> Floats:
        return self.slopes(u) * (2 - 3 * sigmoid(u))


@lru_cache(maxsize=16)
def _group_starts(count: int) -> Ints:
    return np.arange(0, count, 256)


LOSSES: dict[str, Loss] = {"cross-entropy": CrossEntropy(), "squared": SquaredError()}
