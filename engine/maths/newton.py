"""What the Hessian tells: Newton's step, and how much cost is left to gain."""

import math

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.cost import Objective

ROUNDING = 1e-15
# From pure Newton up to the bound on the Hessian, at which the cost is sure to fall.
DAMPINGS = (0.0, *(8.0**power for power in range(-14, 1)))


def _solve(hessian: Floats, gradient: Floats, bound: Floats) -> tuple[Floats, bool]:
    """H⁻¹g, and whether H curves upward in every direction."""
    # Dividing each parameter by its own scale makes the answer independent of units.
    reach = np.sqrt(bound.diagonal())
    scale = np.where(reach > 0, reach, 1.0)
    values, directions = np.linalg.eigh(hessian / scale / scale[:, None])
    slopes = (gradient / scale).dot(directions)
    least, most = float(values[0]), float(values[-1])
    floor = max(ROUNDING * max(-least, most), 1e-100)
    if least <= 8 * floor:
        # Identical or constant columns leave flat directions, whose slope is only rounding.
        slopes[(np.abs(values) <= 8 * floor) & (np.abs(slopes) < 8 * ROUNDING)] = 0
        values = np.maximum(np.abs(values), floor)
    step = directions.dot(slopes / values) / scale
    return step * (reach > 0), least >= -8 * floor and most > floor


def damped_step(objective: Objective, theta: Floats, cost: float, gradient: Floats) -> Floats:
    """θ − H⁻¹g, with H stiffened until the cost really falls."""
    hessian, bound = objective.hessian(theta), objective.hessian_bound()
    if not np.isfinite(gradient).all():
        return theta - gradient
    for damping in DAMPINGS:
        step, _ = _solve(hessian + damping * bound, gradient, bound)
        trial, promised = theta - step, float(gradient.dot(step))
        if objective.trial_cost(trial) <= cost * (1 + ROUNDING) - promised / 10:
            return trial
    return theta


def cost_left(objective: Objective, theta: Floats, gradient: Floats) -> float:
    """Half the Newton decrement, gᵀH⁻¹g / 2. Infinite on a ridge or a dead-flat plateau."""
    step, is_bowl = _solve(objective.hessian(theta), gradient, objective.hessian_bound())
    return float(gradient.dot(step)) / 2 if is_bowl else math.inf
