"""The optimum under the L1 penalty, with its zeros exact: for one λ, or for each of many."""

import numpy as np

from engine.analysis.solving.solver import COST_LEFT, COST_LEFT_AT_WORST, Bowl, Solution
from engine.maths.arrays import Floats
from engine.maths.cost import Objective
from engine.maths.descent import State, state_at
from engine.maths.design import Design
from engine.maths.lasso_newton import creased_bottom, free_to_move, promised_gain
from engine.messages import Progress

MOST_STEPS = 300
# An earlier Hessian serves while each step leaves at most this share of the cost that was left.
STILL_SERVES = 1 / 50


def held_still(objective: Objective, state: State, hessian: Floats) -> Floats:
    """The Hessian, with each weight that a crease holds at 0 cut loose from the rest."""
    if objective.shrinkage is None:
        return hessian
    free = free_to_move(state.theta, state.gradient, objective.shrinkage)
    own = np.abs(hessian.diagonal())
    return np.where(free & free[:, None], hessian, np.diag(np.where(own > 0, own, 1.0)))


def lambda_of_no_weights(design: Design) -> float:
    """From this λ on, the creases hold every weight at 0."""
    share = design.y.mean()
    only_b = np.append(np.zeros(design.size - 1), np.log(share / (1 - share)))
    pulls = state_at(Objective(design), 0, only_b, {}).gradient[:-1]
    return float(np.abs(pulls).max()) * design.count


class L1Search:
    """Newton's method. The loss and its derivatives know no λ, so one search starts the next."""

    def __init__(self, design: Design, reuses: bool) -> None:
        self._loss, self._reuses = Objective(design), reuses
        self._at = state_at(self._loss, 0, np.zeros(design.size), {})
        self._hessian = self._loss.hessian(self._at.theta)

    def minimise(self, objective: Objective, progress: Progress) -> Solution:
        shrinkage, left_before = objective.shrinkage, np.inf
        assert shrinkage is not None
        with np.errstate(all="ignore"):
            for _ in range(MOST_STEPS):
                progress(0.0)
                target, left = self._aim(shrinkage)
                is_fresh = not (self._reuses and left < STILL_SERVES * left_before)
                if is_fresh:
                    self._hessian = self._loss.hessian(self._at.theta)
                    target, left = self._aim(shrinkage)
                if left < COST_LEFT and (bowl := self._proof(objective, target, COST_LEFT)):
                    return Solution(target, self._cost(self._at, shrinkage) - left, bowl)
                if not self._go_towards(target, shrinkage) and is_fresh:
                    break
                left_before = max(left, 0.0)
            bowl = self._proof(objective, target, COST_LEFT_AT_WORST)
        return Solution(self._at.theta, self._cost(self._at, shrinkage), bowl)

    def _aim(self, shrinkage: Floats) -> tuple[Floats, float]:
        """Where Newton's step leads, and the cost that it expects to gain."""
        theta, gradient = self._at.theta, self._at.gradient
        target = creased_bottom(theta, gradient, self._hessian, shrinkage)
        curving = float((target - theta) @ self._hessian @ (target - theta)) / 2
        return target, promised_gain(theta, target, gradient, shrinkage) - curving

    def _go_towards(self, target: Floats, shrinkage: Floats) -> bool:
        """The whole way, or the longest of its half, its quarter and so on that lowers the cost."""
        at, cost = self._at, self._cost(self._at, shrinkage)
        for _ in range(40):
            trial = state_at(self._loss, 0, target, {})
            promised = max(promised_gain(at.theta, target, at.gradient, shrinkage), 0)
            if self._cost(trial, shrinkage) <= cost * (1 + 1e-14) - promised / 10:
                self._at = trial
                return self._cost(trial, shrinkage) < cost
            target = (at.theta + target) / 2
        return False

    def _proof(self, objective: Objective, target: Floats, most_left: float) -> Bowl | None:
        """The bowl, if even with all its digits it has no more than this cost left."""
        theta, hessian = self._at.theta, self._hessian
        bowl = Bowl.of(held_still(objective, self._at, hessian))
        if bowl is None:
            bowl, most_left = Bowl.from_points(objective, theta, hessian), COST_LEFT_AT_WORST
        slope = objective.slope(theta, self._at.gradient)
        is_level = slope @ bowl.step(slope) / 2 < 2 * most_left
        return bowl if is_level and bowl.is_at_rest(objective, theta, theta - target) else None

    @staticmethod
    def _cost(loss: State, shrinkage: Floats) -> float:
        return loss.cost + float(shrinkage @ np.abs(loss.theta))
