"""The loss of a point with score z and label y, beside its derivatives by z.

Where f = σ(z) is nearly 1, the subtraction 1 − f would round to 0. So it is always worked out as
σ(−z), which is the same number, and the tails stay exact.
"""

import math

import numpy as np

from engine.maths.arrays import Bools, Floats
from engine.maths.model import sigmoid
from engine.maths.shortcuts import sum_of_logs

ONE = np.array(1.0)  # NumPy would convert a Python 1 again on every step.


class Labels:
    """y, with the sign that lets one formula serve both classes."""

    def __init__(self, is_one: Bools) -> None:
        self.is_one = is_one
        self.sign: Floats = 1.0 - 2.0 * is_one  # that of f − y: +1 where y = 0, −1 where y = 1


def likelihood(z: Floats, y: Labels) -> Floats:
    """The probability given to the true class: f = σ(z) where y = 1, and 1 − f where y = 0."""
    return sigmoid(-y.sign * z)


def error(z: Floats, y: Labels) -> Floats:
    """f − y: that is f = σ(z) where y = 0, and −(1 − f) where y = 1."""
    return y.sign * sigmoid(y.sign * z)


def sigmoid_slope(z: Floats) -> Floats:
    """σ′(z) = f (1 − f)."""
    tail = np.exp(np.copysign(z, -1))  # e^−|z|
    slope: Floats = tail / np.square(ONE + tail)
    return slope


class Loss:
    def each(self, z: Floats, y: Labels) -> Floats:
        """The loss of each point."""
        raise NotImplementedError

    def slopes(self, z: Floats, y: Labels) -> Floats:
        """∂loss/∂z."""
        raise NotImplementedError

    def curvatures(self, z: Floats, y: Labels) -> Floats:
        """∂²loss/∂z²."""
        raise NotImplementedError

    def total_and_slopes(self, z: Floats, y: Labels) -> tuple[float, Floats]:
        """What one step needs. The caller silences NumPy's overflow warnings."""
        return float(self.each(z, y).sum()), self.slopes(z, y)


class CrossEntropy(Loss):
    """loss = −y ln f − (1 − y) ln(1 − f) = −ln(likelihood). Its slope is f − y."""

    def each(self, z: Floats, y: Labels) -> Floats:
        # ln(1 + e^z) where y = 0 and ln(1 + e^−z) where y = 1, in a form that cannot overflow.
        return np.maximum(y.sign * z, 0) + np.log1p(np.exp(-np.abs(z)))

    def slopes(self, z: Floats, y: Labels) -> Floats:
        return error(z, y)

    def curvatures(self, z: Floats, y: Labels) -> Floats:
        return sigmoid_slope(z)

    def total_and_slopes(self, z: Floats, y: Labels) -> tuple[float, Floats]:
        # The exponential in f = σ(z) is most of a step's time, so the loss and f − y share it.
        odds_against = np.exp(y.sign * z)  # (1 − f) / f where y = 1, and f / (1 − f) where y = 0
        one_over_likelihood = odds_against + ONE
        total = sum_of_logs(one_over_likelihood)
        if not 0.001 * z.size < total < math.inf:
            # Far out in the tails the odds overflow, or are lost in adding 1.
            return super().total_and_slopes(z, y)
        f_minus_y = y.sign * odds_against / one_over_likelihood
        return total, f_minus_y


class SquaredError(Loss):
    """loss = ½ (f − y)². Its slope, (f − y) f (1 − f), vanishes on a confident mistake."""

    def each(self, z: Floats, y: Labels) -> Floats:
        return np.square(error(z, y)) / 2

    def slopes(self, z: Floats, y: Labels) -> Floats:
        return error(z, y) * sigmoid_slope(z)

    def curvatures(self, z: Floats, y: Labels) -> Floats:
        miss = np.abs(error(z, y))
        curvatures: Floats = sigmoid_slope(z) * miss * (2 - 3 * miss)
        return curvatures


LOSSES: dict[str, Loss] = {"cross-entropy": CrossEntropy(), "squared": SquaredError()}
