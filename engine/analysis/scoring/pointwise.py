"""Each point's part in the cost and the gradient: what a student works out by hand."""

import math
from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Codes, Floats
from engine.maths.design import labels_of
from engine.maths.losses import LOSSES, Labels, Loss, error, likelihood
from engine.maths.model import Model
from engine.maths.multiclass import MulticlassModel
from engine.maths.softmax import MULTICLASS, OneVsRest, Softmax


@dataclass(frozen=True, eq=False)
class Pointwise:
    """With three or more classes, z, f, `error` and `slope` have a row for each class."""

    model: Model
    x: Floats
    y: Codes
    z: Floats
    loss_name: str

    @staticmethod
    def of(model: Model, x: Floats, y: Codes, loss_name: str) -> "Pointwise":
        return Pointwise(model, x, y, model.scores(x), loss_name)

    @property
    def f(self) -> Floats:
        """P(y=1); or each class's P."""
        return self.model.outputs_of(self.z)

    @property
    def likelihood(self) -> Floats:
        """The probability given to the true class."""
        if self.z.ndim == 1:
            return likelihood(self.z, self._labels)
        return self.f[self.y, np.arange(len(self.y))]

    @property
    def loss(self) -> Floats:
        return self._loss.each(self.z, self._labels)

    @property
    def error(self) -> Floats:
        """f − y; or P − Y."""
        return error(self.z, self._labels) if self.z.ndim == 1 else self.slope

    @property
    def slope(self) -> Floats:
        """∂loss/∂z."""
        return self._loss.slopes(self.z, self._labels)

    def predicted(self, threshold: float) -> Codes:
        return self.model.classes_of(self.z, threshold)

    def loss_gradients(self) -> Floats:
        """∂loss/∂w and ∂loss/∂b in data units: a row for a parameter, a column for a point."""
        shares = self.model.terms.expand(self.x) * self.slope[..., None, :]
        return shares.reshape(len(self.model.parameters), len(self.y))

    @property
    def _labels(self) -> Labels:
        return labels_of(self.y, self.model.class_count)

    @property
    def _loss(self) -> Loss | Softmax | OneVsRest:
        if isinstance(self.model, MulticlassModel):
            return MULTICLASS[self.model.multiclass]
        return LOSSES[self.loss_name]


def entropy(p: Floats) -> Floats:
    """H = −p ln p − (1 − p) ln(1 − p). What cannot happen adds nothing."""
    chances = np.array([p, 1 - p])
    doubt: Floats = 0.0 - (chances * np.log(np.where(chances > 0, chances, 1))).sum(axis=0)
    return doubt


def power_of_ten(natural_log: float) -> tuple[float, int]:
    """e^natural_log as a mantissa and an exponent, which cannot underflow."""
    exponent, fraction = divmod(natural_log / math.log(10), 1)
    return 10**fraction, int(exponent)


def least_squares_line(x: Floats, y: Codes) -> tuple[float, float]:
    """Slope and intercept of the straight line through the labels."""
    centred = x - x.mean()
    spread = float(centred @ centred)
    slope = float(centred @ y) / spread if spread and np.ptp(x) else 0.0
    return slope, float(y.mean() - slope * x.mean())
