"""The model: z = w·x + b, and f = σ(z) = P(y = 1)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.limits import MAX_WEIGHT
from engine.maths.arrays import Floats
from engine.maths.features import exponents, parameter_names
from engine.messages import InputError, tr


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e^(−z))."""
    # Far to the left e^(−z) overflows to infinity, and 1 / infinity is the right answer: 0.
    with np.errstate(over="ignore"):
        f: Floats = 1 / (1 + np.exp(-z))
    return f


def logit(probability: float) -> float:
    """The z at which σ(z) is `probability`."""
    return math.log(probability / (1 - probability))


@dataclass(frozen=True, eq=False, slots=True)
class Model:
    """Weights in the data's units: one for each term, then b."""

    parameters: Floats
    features: int
    degree: int

    @staticmethod
    def zeros(features: int, degree: int) -> "Model":
        return Model(np.zeros(len(exponents(features, degree)) + 1), features, degree)

    @property
    def w(self) -> Floats:
        return self.parameters[:-1]

    @property
    def b(self) -> float:
        return float(self.parameters[-1])

    def coefficients(self) -> Floats:
        """The model as a polynomial: entry (i, j) multiplies x₁ⁱ x₂ʲ."""
        table = np.zeros((self.degree + 1, self.degree + 1 if self.features == 2 else 1))
        table[tuple(zip(*exponents(self.features, self.degree), strict=True))] = self.w
        table[0, 0] = self.b
        return table

    def scores(self, x: Floats) -> Floats:
        """z for each column of x, whose first rows are the features."""
        powers = np.vander(x[0], self.degree + 1, increasing=True) @ self.coefficients()
        z: Floats = powers[:, -1]
        for column in range(powers.shape[1] - 2, -1, -1):
            z = z * x[1] + powers[:, column]
        return z

    def grid_scores(self, across: Floats, up: Floats) -> Floats:
        """z on a grid, a row for each value of x₂ in `up`."""
        table = self.coefficients()
        rows = np.vander(up, table.shape[1], increasing=True)
        return rows @ table.T @ np.vander(across, table.shape[0], increasing=True).T

    def with_terms(self, features: int, degree: int) -> "Model":
        """The same function in other terms, or zeros where those terms cannot express it."""
        if (features, degree) == (self.features, self.degree):
            return self
        weights = dict(zip(exponents(self.features, self.degree), self.w, strict=True))
        kept = [weights.pop(term, 0.0) for term in exponents(features, degree)]
        if any(weights.values()):
            return Model.zeros(features, degree)
        return Model(np.array([*kept, self.b]), features, degree)


def typed_model(values: Sequence[float], features: int, degree: int) -> Model:
    """A model from numbers that a user gave."""
    names = parameter_names(features, degree)
    if len(values) != len(names):
        message = tr("The starting weights need {count} numbers ({names}), not {given}.")
        raise InputError(
            message.format(count=len(names), names=", ".join(names), given=len(values))
        )
    if not all(abs(value) <= MAX_WEIGHT for value in values):
        message = tr("Weights must be numbers between −{most:g} and {most:g}.")
        raise InputError(message.format(most=MAX_WEIGHT))
    return Model(np.array(values, dtype=np.float64), features, degree)
