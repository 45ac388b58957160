"""Newton's method with the L1 penalty. The exported script copies these functions."""

import numpy as np

from engine.maths.arrays import Bools, Floats
from engine.maths.newton import CostAndGradient, solve


def free_to_move(theta: Floats, gradient: Floats, shrinkage: Floats) -> Bools:
    """All but the weights that a crease holds at 0."""
    free: Bools = (theta != 0) | (np.abs(gradient) > shrinkage) | (shrinkage == 0)
    return free


def creased_bottom(theta: Floats, gradient: Floats, hessian: Floats, shrinkage: Floats) -> Floats:
    """The lowest point of Newton's bowl plus the penalty.

    While no weight changes sign the penalty is a plain slope, so Newton's step applies. Follow it
    until a weight reaches 0, and hold that one. At the bottom, free those that are pulled out.
    """
    scale = np.sqrt(np.where(hessian.diagonal() > 0, hessian.diagonal(), 1.0))
    # A little on the diagonal keeps it solvable where terms repeat.
    bowl = hessian / scale / scale[:, None] + 1e-13 * np.eye(len(theta))
    point, signs, is_bottom = theta, np.sign(theta), False
    for _ in range(10 * len(theta)):
        pull = gradient + hessian @ (point - theta)
        if is_bottom:
            freed = (signs == 0) & (np.abs(pull) > shrinkage) & (shrinkage > 0)
            if not freed.any():
                break
            signs = np.where(freed, -np.sign(pull), signs)
        free, step = (signs != 0) | (shrinkage == 0), np.zeros(len(theta))
        slope = (pull + shrinkage * signs) / scale
        step[free] = np.linalg.solve(bowl[free][:, free], slope[free]) / scale[free]
        # The share of the step at which each weight would reach 0.
        nearing = (step * signs > 0) & (shrinkage > 0)
        shares = np.where(nearing, point / np.where(nearing, step, 1), np.inf)
        share = min(shares.min(), 1.0)
        point = np.where(shares <= share, 0.0, point - share * step)
        signs, is_bottom = np.where(shares <= share, 0.0, signs), share == 1
    return point


def promised_gain(theta: Floats, target: Floats, gradient: Floats, shrinkage: Floats) -> float:
    """How far J would fall from θ to the target, if the loss kept its slope."""
    return float(gradient @ (theta - target) + shrinkage @ (np.abs(theta) - np.abs(target)))


def newton_l1(
    theta: Floats,
    cost: float,
    gradient: Floats,
    hessian: Floats,
    bound: Floats,
    cost_and_gradient: CostAndGradient,
    shrinkage: Floats,
) -> tuple[Floats, float, Floats]:
    """Newton's step, with its cost and gradient. H is stiffened until the cost really falls."""
    free = free_to_move(theta, gradient, shrinkage)
    block = np.ix_(free, free)
    for damping in (0.0, *(8.0**power for power in range(-14, 1))):
        stiffened, target = (hessian + damping * bound)[block], theta.copy()
        _, is_bowl = solve(stiffened, gradient[free], bound[block])
        if is_bowl:
            target[free] = creased_bottom(theta[free], gradient[free], stiffened, shrinkage[free])
            new_cost, new_gradient = cost_and_gradient(target)
            promised = max(promised_gain(theta, target, gradient, shrinkage), 0)
            if new_cost <= cost * (1 + 1e-15) - promised / 10:
                return target, new_cost, new_gradient
    return theta, cost, gradient
