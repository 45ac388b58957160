"""The model: z = w·x + b, and f = σ(z) = P(y = 1)."""

import math
from dataclasses import dataclass, replace

import numpy as np

from engine.maths.arrays import Codes, Floats
from engine.maths.features import Terms, share_of_others
from engine.maths.shortcuts import block_slices

ROUNDING = 1e-15  # of a sum, as a share of the sizes of its parts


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
    terms: Terms

    @property
    def w(self) -> Floats:
        return self.parameters[:-1]

    @property
    def b(self) -> float:
        return float(self.parameters[-1])

    @property
    def rows(self) -> Floats:
        """The parameters, with a row for each score. Two classes need only one score."""
        return self.parameters.reshape(-1, self.terms.count + 1)

    @property
    def class_count(self) -> int:
        return max(len(self.rows), 2)

    @np.errstate(over="ignore", invalid="ignore")  # Weights that blow up give infinite scores.
    def scores(self, x: Floats) -> Floats:
        """z = w·x + b for each point. `x` has a row for each of the data's columns."""
        z = np.empty(x.shape[1])
        for part in block_slices(len(z), len(self.parameters)):
            z[part] = self.scores_of_terms(self.terms.expand(x[:, part]))
        return z

    def scores_of_terms(self, X: Floats) -> Floats:
        """Where z is 0 by hand, as 10·0.7 − 7 is, it is 0 here, whichever way the floats round."""
        z: Floats = self.parameters @ X
        z[np.abs(z) < (ROUNDING * np.abs(self.parameters)) @ np.abs(X)] = 0
        return z

    def outputs_of(self, z: Floats) -> Floats:
        """From the scores: f, in their shape. With more classes it is each one's P."""
        return sigmoid(z)

    def probabilities_of(self, z: Floats) -> Floats:
        """From the scores. It has a row for each class: 1 − f, and f."""
        return sigmoid(np.array([-z, z]))

    def classes_of(self, z: Floats, threshold: float) -> Codes:
        """From the scores: class 1 where f ≥ threshold."""
        return (z >= logit(threshold)).view(np.uint8)

    def probabilities(self, x: Floats) -> Floats:
        return self.probabilities_of(self.scores(x))

    def classes(self, x: Floats, threshold: float) -> Codes:
        return self.classes_of(self.scores(x), threshold)

    def grid_scores(
        self,
        across: Floats,
        up: Floats,
        columns: tuple[int, int] = (0, 1),
        at: Floats | None = None,
    ) -> Floats:
        """z on a grid over two columns, a row for each value in `up`.

        Any other feature is held at its value in `at`, which has one for each column.
        """
        terms, w = self.terms, self.w
        if at is not None:
            w = w * share_of_others(terms, columns, tuple(at.tolist()))
        weighted = terms.share_of(columns[1], up).T * w
        return weighted @ terms.share_of(columns[0], across) + self.b

    def with_terms(self, terms: Terms) -> "Model":
        """The same function in other terms, or zeros where those terms cannot express it."""
        if terms == self.terms:
            return self
        *w, b = self.rows.T
        weights, zeros = dict(zip(self.terms.positions, w, strict=True)), np.zeros_like(b)
        kept = np.column_stack([*(weights.pop(term, zeros) for term in terms.positions), b])
        if np.any(list(weights.values())):
            kept[:] = 0
        return replace(self, parameters=kept.ravel(), terms=terms)
