"""The cost J(θ), its gradient and its Hessian."""

import numpy as np

from engine.maths.arrays import Floats, Ints
from engine.maths.design import BLOCK_POINTS, Design, row_products
from engine.maths.losses import Loss
from engine.messages import InputError, tr


class Objective:
    """J = mean(loss) + (λ / 2m) Σ w². The last entry of θ is b, which is never penalised."""

    def __init__(self, design: Design, loss: Loss, lam: float = 0.0) -> None:
        self.design = design
        self.loss = loss
        self.lam = lam
        self.size = len(design.scaling.mean) + 1
        self.decay: Floats = np.array([lam / max(design.count, 1)] * (self.size - 1) + [0.0])
        self._m = np.array(float(design.count))
        self._tried: tuple[Floats, tuple[float, Floats]] | None = None

    def cost_and_gradient(self, theta: Floats) -> tuple[float, Floats]:
        """For cross-entropy, the gradient is the lecture's mean((f − y)·x).

        The caller silences NumPy's overflow warnings, which is too slow to do on each step.
        """
        if (tried := self._tried) and tried[0] is theta:
            return tried[1]
        total, summed = 0.0, None
        for block in self.design.blocks:
            loss, slopes = self.loss.total_and_slopes(theta.dot(block))
            total += loss
            summed = block.dot(slopes) if summed is None else summed + block.dot(slopes)
        if summed is None:
            raise InputError(tr("There are no points to train on."))
        cost, gradient = total / self.design.count, summed / self._m
        if self.lam:
            pull = self.decay * theta
            return cost + float(pull.dot(theta)) / 2, gradient + pull
        return cost, gradient

    def trial_cost(self, theta: Floats) -> float:
        """J at a θ that may become the next step, which then need not be worked out again."""
        result = self.cost_and_gradient(theta)
        self._tried = theta, result
        return result[0]

    def batch_gradient(self, theta: Floats, points: Ints) -> Floats:
        """The gradient as these few points estimate it."""
        rows = self.design.by_point[points]
        gradient: Floats = self.loss.slopes(rows.dot(theta)).dot(rows) / len(points)
        return gradient + self.decay * theta

    def costs(self, thetas: Floats) -> Floats:
        """J for each row of `thetas`."""
        totals = np.zeros(len(thetas))
        with np.errstate(over="ignore", invalid="ignore"):
            for block in self.design.blocks:
                stride = max(1, 2 * BLOCK_POINTS // block.shape[1])
                for start in range(0, len(thetas), stride):
                    part = slice(start, start + stride)
                    totals[part] += self.loss.each(thetas[part] @ block).sum(axis=1)
            costs: Floats = totals / self.design.count + self.penalties(thetas)
        return costs

    def penalties(self, thetas: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            penalties: Floats = (thetas * self.decay * thetas).sum(axis=1) / 2
        return penalties

    def hessian(self, theta: Floats) -> Floats:
        if not theta.any():  # At the usual start every point has the same curvature.
            return self._with_penalty(self.design.gram * self.loss.curvatures(np.zeros(1)))
        summed = np.zeros((self.size, self.size))
        for block in self.design.blocks:
            summed += row_products(block * self.loss.curvatures(theta.dot(block)), block)
        return self._with_penalty(summed / self._m)

    def hessian_bound(self) -> Floats:
        """No Hessian exceeds this, because f (1 − f) is at most ¼."""
        return self._with_penalty(self.design.gram / 4)

    def steepest_curvature(self) -> float:
        """L. Plain descent never raises the cost while α < 2 / L."""
        return self.design.largest_eigenvalue / 4 + self.lam / self.design.count

    def _with_penalty(self, hessian: Floats) -> Floats:
        return hessian + np.diag(self.decay) if self.lam else hessian
