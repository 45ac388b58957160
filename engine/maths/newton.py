"""Newton's method: θ ← θ − H⁻¹g."""

from collections.abc import Callable

import numpy as np

from engine.maths.arrays import Floats

CostAndGradient = Callable[[Floats], tuple[float, Floats]]


def solve(hessian: Floats, gradient: Floats, bound: Floats) -> tuple[Floats, bool]:
    """H⁻¹g, and whether H curves upward in every direction."""
    rounding = 1e-15
    # Dividing each parameter by its own scale makes the answer independent of units.
    reach = np.sqrt(bound.diagonal())
    scale = np.where(reach > 0, reach, 1.0)
    values, directions = np.linalg.eigh(hessian / scale / scale[:, None])
    slopes = (gradient / scale).dot(directions)
    least, most = float(values[0]), float(values[-1])
    floor = max(rounding * max(-least, most), 1e-100)
    if least <= 8 * floor:
        # Identical or constant columns leave flat directions, whose slope is only rounding.
        slopes[(np.abs(values) <= 8 * floor) & (np.abs(slopes) < 8 * rounding)] = 0
        values = np.maximum(np.abs(values), floor)
    step = directions.dot(slopes / values) / scale
    return step * (reach > 0), least >= -8 * floor and most > floor


def newton(
    theta: Floats,
    cost: float,
    gradient: Floats,
    hessian: Floats,
    bound: Floats,
    cost_and_gradient: CostAndGradient,
) -> tuple[Floats, float, Floats]:
    """θ − H⁻¹g, with its cost and gradient. H is stiffened until the cost really falls."""
    # From pure Newton up to the bound on the Hessian, at which the cost is sure to fall.
    for damping in (0.0, *(8.0**power for power in range(-14, 1))):
        step, _ = solve(hessian + damping * bound, gradient, bound)
        new_cost, new_gradient = cost_and_gradient(theta - step)
        promised = float(gradient.dot(step))
        if new_cost <= cost * (1 + 1e-15) - promised / 10:
            return theta - step, new_cost, new_gradient
    return theta, cost, gradient
