"""The model and the cost of three or more classes.

θ is still one flat list, so the loop and the optimisers know no difference: the first class's w
and b, then the second's, and so on.
"""

import math
from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Codes, Floats, Ints
from engine.maths.cost import Cost, Objective
from engine.maths.design import Block, Design, row_products
from engine.maths.features import Terms
from engine.maths.losses import sigmoid_slope
from engine.maths.model import ROUNDING, Model
from engine.maths.shortcuts import block_slices, each_block
from engine.maths.softmax import MULTICLASS, softmax


def winners(Z: Floats) -> Codes:
    """The class with the highest score, or the first of several. Quicker than `argmax`."""
    highest = Z.max(axis=0)
    is_later, codes = np.ones(highest.shape, dtype=bool), np.zeros(highest.shape, dtype=np.uint8)
    for z in Z[:-1]:
        is_later &= z < highest
        codes += is_later
    return codes


@dataclass(frozen=True, eq=False, slots=True)
class MulticlassModel(Model):
    """Its scores have one more axis than those of two classes: the first, for the class."""

    multiclass: str

    @property
    def w(self) -> Floats:
        raise TypeError("each class has its own weights, in `rows`")

    @property
    def b(self) -> float:
        raise TypeError("each class has its own b, in `rows`")

    def of_class(self, label: int) -> Model:
        """The two-class model whose z is this class's score."""
        return Model(self.rows[label], self.terms)

    def between(self, zero: int, one: int) -> Model:
        """The two-class model whose z is the lead of `one` over `zero`, and 0 where they tie."""
        return Model(self.rows[one] - self.rows[zero], self.terms)

    @np.errstate(over="ignore", invalid="ignore")
    def scores(self, x: Floats) -> Floats:
        Z = np.empty((len(self.rows), x.shape[1]))
        for part in block_slices(x.shape[1], self.terms.count + 1):
            Z[:, part] = self.scores_of_terms(self.terms.expand(x[:, part]))
        return Z

    def scores_of_terms(self, X: Floats) -> Floats:
        """Scores that tie by hand tie here, whichever way the floats round."""
        Z: Floats = self.rows @ X
        highest, doubt = Z.max(axis=0), (ROUNDING * np.abs(self.rows).sum(axis=0)) @ np.abs(X)
        np.copyto(Z, highest, where=highest - doubt < Z)
        return Z

    def outputs_of(self, z: Floats) -> Floats:
        return self.probabilities_of(z)

    def probabilities_of(self, z: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return MULTICLASS[self.multiclass].probabilities(z.reshape(len(z), -1)).reshape(z.shape)

    def classes_of(self, z: Floats, threshold: float) -> Codes:
        """The highest score wins, so there is no threshold."""
        return winners(z)

    def grid_scores(
        self,
        across: Floats,
        up: Floats,
        columns: tuple[int, int] = (0, 1),
        at: Floats | None = None,
    ) -> Floats:
        each = map(self.of_class, range(len(self.rows)))
        return np.array([model.grid_scores(across, up, columns, at) for model in each])


def model_of(parameters: Floats, terms: Terms, multiclass: str) -> Model:
    """Of two classes or more, as the number of parameters says."""
    if parameters.size == terms.count + 1:
        return Model(parameters.ravel(), terms)
    return MulticlassModel(parameters.ravel(), terms, multiclass)


class MulticlassObjective(Objective):
    """J = mean(loss) + (λ / 2m) Σ w², and ∂J/∂θ = (P − Y)·X / m + (λ/m) w."""

    def __init__(self, design: Design, cost: Cost) -> None:
        super().__init__(design, cost)
        self.rule, self.shape = MULTICLASS[cost.multiclass], (design.classes, design.size)
        self.size, self.decay = math.prod(self.shape), np.tile(self.decay, design.classes)

    def _sums(self, theta: Floats, points: Block) -> tuple[float, Floats]:
        X, Y = points
        loss, P_minus_Y = self.rule.total_and_slopes(theta.reshape(self.shape).dot(X), Y)
        return loss, P_minus_Y.dot(X.T).ravel()

    def batch_gradient(self, theta: Floats, points: Ints) -> Floats:
        _, summed = self._sums(theta, self.design.picked(points))
        return summed / len(points) + self.decay * theta

    def _losses(self, thetas: Floats, points: Block) -> Floats:
        X, Y = points
        Z = thetas.reshape(-1, len(X)) @ X
        return self.rule.each(Z.reshape(len(thetas), *Y.is_one.shape), Y)

    def hessian(self, theta: Floats) -> Floats:
        """Adding one vector to every class's weights changes no P, so H is flat that way.

        The slope is 0 there too. Any curvature then makes H invertible and leaves H⁻¹g alone.
        """
        sums = each_block(lambda points: self.summed_hessian(theta, points.X), self.design.blocks)
        hessian: Floats = np.sum(sums, axis=0) / self._m
        if self.cost.multiclass == "softmax":
            classes, size = self.shape
            usual = np.einsum("kikj->ij", hessian.reshape(classes, size, classes, size)) / classes
            if self.lam:  # The penalty already curves every w.
                usual[:-1] = usual[:, :-1] = 0
            hessian += np.tile(usual / classes, (classes, classes))
        return self._with_penalty(hessian)

    def summed_hessian(self, theta: Floats, X: Floats) -> Floats:
        """Over these points, without the penalty."""
        Z, (classes, size) = theta.reshape(self.shape) @ X, self.shape
        if self.cost.multiclass == "softmax":
            return softmax_hessian(softmax(Z), X)
        blocks = np.zeros((classes, size, classes, size))
        for label, curvatures in enumerate(sigmoid_slope(Z)):
            weighted = X * np.sqrt(curvatures)
            blocks[label, :, label] = row_products(weighted, weighted)
        return blocks.reshape(self.size, self.size)

    def hessian_bound(self) -> Floats:
        bound = np.kron(np.eye(self.design.classes), self.design.gram * self.rule.most_curvature)
        return self._with_penalty(np.asarray(bound, dtype=np.float64))

    def steepest_curvature(self) -> float:
        design = self.design
        return design.largest_eigenvalue * self.rule.most_curvature + self.lam / design.count


def softmax_hessian(P: Floats, X: Floats) -> Floats:
    """Between two classes it is −Σ Pⱼ Pₖ x xᵀ. Within one it is Σ Pₖ (1 − Pₖ) x xᵀ."""
    classes, size = len(P), len(X)
    hessian = np.zeros((classes * size, classes * size))
    for part in block_slices(X.shape[1], 2 * len(hessian)):
        weighted = (P[:, None, part] * X[:, part]).reshape(len(hessian), -1)
        hessian -= weighted @ weighted.T
    # 1 − Pₖ is the sum of the others, which stays exact in the tails.
    blocks, own = hessian.reshape(classes, size, classes, size), np.arange(classes)
    blocks[own, :, own] = 0
    blocks[own, :, own] = -blocks.sum(axis=2)
    return hessian


def objective_of(design: Design, cost: Cost) -> Objective:
    return (Objective if design.classes == 2 else MulticlassObjective)(design, cost)
