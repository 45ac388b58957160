"""Each point's part in the cost and the gradient: what a student works out by hand."""

import math
from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Bools, Floats
from engine.maths.losses import LOSSES, Labels, error, likelihood
from engine.maths.model import Model, sigmoid


@dataclass(frozen=True, eq=False)
class Pointwise:
    model: Model
    x: Floats
    y: Bools
    z: Floats
    loss_name: str

    @staticmethod
    def of(model: Model, x: Floats, y: Bools, loss_name: str) -> "Pointwise":
        return Pointwise(model, x, y, model.scores(x), loss_name)

    @property
    def f(self) -> Floats:
        return sigmoid(self.z)

    @property
    def likelihood(self) -> Floats:
        """The probability given to the true class."""
        return likelihood(self.z, Labels(self.y))

    @property
    def loss(self) -> Floats:
        return LOSSES[self.loss_name].each(self.z, Labels(self.y))

    @property
    def error(self) -> Floats:
        """f − y."""
        return error(self.z, Labels(self.y))

    @property
    def slope(self) -> Floats:
        """∂loss/∂z."""
        return LOSSES[self.loss_name].slopes(self.z, Labels(self.y))

    def loss_gradients(self) -> Floats:
        """∂loss/∂w and ∂loss/∂b in data units: a row for a parameter, a column for a point."""
        return self.model.terms.expand(self.x) * self.slope


def entropy(p: Floats) -> Floats:
    """H = −p ln p − (1 − p) ln(1 − p). What cannot happen adds nothing."""
    chances = np.array([p, 1 - p])
    doubt: Floats = 0.0 - (chances * np.log(np.where(chances > 0, chances, 1))).sum(axis=0)
    return doubt


def power_of_ten(natural_log: float) -> tuple[float, int]:
    """e^natural_log as a mantissa and an exponent, which cannot underflow."""
    exponent, fraction = divmod(natural_log / math.log(10), 1)
    return 10**fraction, int(exponent)


def least_squares_line(x: Floats, y: Bools) -> tuple[float, float]:
    """Slope and intercept of the straight line through the labels."""
    centred = x - x.mean()
    spread = float(centred @ centred)
    slope = float(centred @ y) / spread if spread and np.ptp(x) else 0.0
    return slope, float(y.mean() - slope * x.mean())
