"""The cost J(θ), its gradient and its Hessian. θ holds the weights w and then b."""

import math
from dataclasses import dataclass, replace
from functools import partial, reduce

import numpy as np

from engine.maths.arrays import Floats, Ints
from engine.maths.design import Block, Design, row_products
from engine.maths.lasso import slope_of_cost
from engine.maths.losses import LOSSES, Labels
from engine.maths.shortcuts import block_slices, each_block

PENALTIES = ("l2", "l1")


@dataclass(frozen=True, slots=True)
class Cost:
    """Which J is meant: the loss and the penalty. Each field is a setting of the same name."""

    loss: str = "cross-entropy"
    lam: float = 0.0
    penalty: str = "l2"
    multiclass: str = "softmax"  # with three or more classes

    def unpenalised(self) -> "Cost":
        return replace(self, lam=0.0)


class Objective:
    """J = mean(loss) + (λ / 2m) Σ w², or with L1 + (λ / m) Σ |w|.

    It depends on its two arguments and nothing else.
    """

    def __init__(self, design: Design, cost: Cost = Cost()) -> None:
        self.design, self.cost = design, cost
        self.loss, self.lam = LOSSES[cost.loss], cost.lam
        self.size = design.size
        # λ/m for each weight, and 0 for b, which is never penalised.
        rates = np.array([cost.lam / max(design.count, 1)] * (self.size - 1) + [0.0])
        is_l1 = cost.penalty == "l1" and cost.lam > 0
        self.decay: Floats = 0 * rates if is_l1 else rates  # L2 takes a share of each weight,
        self.shrinkage: Floats | None = rates if is_l1 else None  # and L1 a fixed amount.
        self._m = np.array(float(design.count))

    def _sums(self, theta: Floats, points: Block) -> tuple[float, Floats]:
        """Σ loss and Σ (f − y)·x. With squared error, its own slope stands for f − y."""
        X, y = points
        z = theta.dot(X)  # w·x + b
        loss, f_minus_y = self.loss.total_and_slopes(z, y)  # where f = σ(z)
        return loss, X.dot(f_minus_y)

    def cost_and_gradient(self, theta: Floats) -> tuple[float, Floats]:
        """J, and ∂J/∂θ = X·(f − y) / m + (λ/m) w. The gradient leaves L1 out: see `lasso`.

        The caller silences NumPy's overflow warnings, which is too slow to do on each step.
        """
        blocks = self.design.blocks
        if len(blocks) == 1:
            loss, summed = self._sums(theta, blocks[0])
        else:
            losses, sums = zip(*each_block(partial(self._sums, theta), blocks), strict=True)
            loss, summed = sum(losses), np.sum(sums, axis=0)
        cost, gradient = loss / self.design.count, summed / self._m
        if self.shrinkage is not None:
            return cost + float(self.shrinkage.dot(np.abs(theta))), gradient
        if self.lam:
            pull = self.decay * theta
            return cost + float(pull.dot(theta)) / 2, gradient + pull
        return cost, gradient

    def slope(self, theta: Floats, gradient: Floats) -> Floats:
        """∂J/∂θ with either penalty, which is 0 at the optimum."""
        if self.shrinkage is None:
            return gradient
        return slope_of_cost(theta, gradient, self.shrinkage)

    def batch_gradient(self, theta: Floats, points: Ints) -> Floats:
        """The gradient as these few points estimate it."""
        X, y = self.design.picked(points)
        gradient: Floats = X.dot(self.loss.slopes(theta.dot(X), y)) / len(points)
        return gradient + self.decay * theta

    def costs(self, thetas: Floats) -> Floats:
        """J for each row of `thetas`."""

        def totals(points: Block) -> Floats:
            few_at_a_time = block_slices(len(thetas), 4 * points.y.is_one.size)
            losses = (self._losses(thetas[part], points) for part in few_at_a_time)
            return np.concatenate([each.sum(axis=1) for each in losses])

        with np.errstate(over="ignore", invalid="ignore"):
            means = np.sum(each_block(totals, self.design.blocks), axis=0) / self._m
            costs: Floats = means + self.penalties(thetas)
        return costs

    def cost_at(self, theta: Floats) -> float:
        return float(self.costs(theta[None])[0])

    def _losses(self, thetas: Floats, points: Block) -> Floats:
        return self.loss.each(thetas @ points.X, points.y)

    def penalties(self, thetas: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            if self.shrinkage is not None:
                return np.abs(thetas) @ self.shrinkage
            penalties: Floats = (thetas * self.decay * thetas).sum(axis=1) / 2
        return penalties

    def hessian(self, theta: Floats) -> Floats:
        """The second derivatives: for cross-entropy, X·diag(f (1 − f))·Xᵀ / m."""

        def summed(points: Block) -> Floats:
            X, y = points
            curvatures = self.loss.curvatures(theta.dot(X), y)
            if curvatures.min() < 0:
                return row_products(X * curvatures, X)
            weighted = X * np.sqrt(curvatures)  # A matrix times itself is half the work.
            return row_products(weighted, weighted)

        return self._with_penalty(reduce(np.add, each_block(summed, self.design.blocks)) / self._m)

    def hessian_bound(self) -> Floats:
        """No Hessian exceeds this, because f (1 − f) is at most ¼."""
        return self._with_penalty(self.design.gram / 4)

    def steepest_curvature(self) -> float:
        """L. Plain descent never raises the cost while α < 2 / L."""
        return self.design.largest_eigenvalue / 4 + float(self.decay[0])

    def sample(self, most: int) -> "Objective":
        """An estimate of this cost from at most so many points."""
        return self.on(self.design.sample(most))

    def on(self, design: Design) -> "Objective":
        """The same mean cost on another number of points."""
        lam = self.lam * design.count / self.design.count
        return type(self)(design, replace(self.cost, lam=lam))

    def _with_penalty(self, hessian: Floats) -> Floats:
        return hessian + np.diag(self.decay) if self.lam else hessian


def cost_of_zeros(classes: int, cost: Cost) -> float:
    """J before anything is learnt."""
    if classes == 2:
        return float(LOSSES[cost.loss].each(np.zeros(1), Labels(np.ones(1, dtype=bool)))[0])
    return math.log(classes) if cost.multiclass == "softmax" else classes * math.log(2)
