"""Three or more classes. Each class k has weights of its own, and a score zₖ = wₖ·x + bₖ.

Z, P and Y have a row for each class and a column for each point.
"""

import math

import numpy as np

from engine.maths.arrays import Codes, Floats
from engine.maths.losses import ONE, CrossEntropy, Labels
from engine.maths.model import sigmoid
from engine.maths.shortcuts import sum_of_logs


class OneHot(Labels):
    """Y: 1 in the row of a point's true class, and 0 in the others."""

    def __init__(self, y: Codes, classes: int) -> None:
        super().__init__(y == np.arange(classes, dtype=y.dtype)[:, None])
        self.places = y.astype(np.intp) * len(y) + np.arange(len(y))  # of the 1s, row after row


def softmax(Z: Floats) -> Floats:
    """Pₖ = e^zₖ / Σ e^zⱼ."""
    # Taking the same number from every score changes no P, and this one prevents overflow.
    powers = np.exp(Z - Z.max(axis=-2, keepdims=True))
    P: Floats = powers / powers.sum(axis=-2, keepdims=True)
    return P


class Softmax:
    """loss = −ln P of the true class. Its slope is P − Y."""

    most_curvature = 1 / 2

    def probabilities(self, Z: Floats) -> Floats:
        return softmax(Z)

    def each(self, Z: Floats, Y: Labels) -> Floats:
        # ln Σ e^zⱼ − z of the true class, in a form that neither overflows nor rounds to 0.
        leads = Z - np.where(Y.is_one, Z, 0).sum(axis=-2, keepdims=True)
        most = leads.max(axis=-2)
        others = (np.exp(leads - most[..., None, :]) * ~Y.is_one).sum(axis=-2)
        losses: Floats = most + np.log1p(others + np.expm1(-most))
        return losses

    def slopes(self, Z: Floats, Y: Labels) -> Floats:
        others = softmax(Z) * ~Y.is_one
        # For the true class P − 1 could round to 0. It is minus the sum of the others.
        return np.where(Y.is_one, -others.sum(axis=0), others)

    def total_and_slopes(self, Z: Floats, Y: Labels) -> tuple[float, Floats]:
        """What one step needs, from one exponential. The caller silences overflow warnings."""
        assert isinstance(Y, OneHot)
        odds = np.exp(Z - Z.take(Y.places))  # of each class against the true one
        one_over_likelihood = np.add.reduce(odds)
        total = sum_of_logs(one_over_likelihood)
        if not 0.001 * len(Y.places) < total < math.inf:
            return float(self.each(Z, Y).sum()), self.slopes(Z, Y)
        odds.reshape(-1)[Y.places] = ONE - one_over_likelihood
        odds /= one_over_likelihood  # P − Y
        return total, odds


class OneVsRest:
    """A two-class model for each class, in which it is 1 and all others 0. Their losses add up."""

    most_curvature = 1 / 4
    two_classes = CrossEntropy()

    def probabilities(self, Z: Floats) -> Floats:
        """fₖ = σ(zₖ). They need not sum to 1."""
        return sigmoid(Z)

    def each(self, Z: Floats, Y: Labels) -> Floats:
        losses: Floats = self.two_classes.each(Z, Y).sum(axis=-2)
        return losses

    def slopes(self, Z: Floats, Y: Labels) -> Floats:
        return self.two_classes.slopes(Z, Y)

    def total_and_slopes(self, Z: Floats, Y: Labels) -> tuple[float, Floats]:
        return self.two_classes.total_and_slopes(Z, Y)


MULTICLASS: dict[str, Softmax | OneVsRest] = {"softmax": Softmax(), "one-vs-rest": OneVsRest()}
