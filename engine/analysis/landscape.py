"""The cost over two parameters, with the others held still."""

from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.cost import Objective
from engine.maths.descent import State, state_at
from engine.problem.problem import Problem

SAMPLE_POINTS = 500
LEVELS = 14

Bounds = tuple[float, float, float, float]  # left, right, bottom, top


@dataclass(frozen=True, eq=False)
class Landscape:
    across: Floats
    up: Floats
    costs: Floats  # a row for each value in `up`
    contours: Floats  # (x, y) rows, with a row of NaN between lines
    levels: Floats
    theta: Floats
    axes: tuple[int, int]
    sampled: bool

    @property
    def bounds(self) -> Bounds:
        return self.across[0], self.across[-1], self.up[0], self.up[-1]


def sampled_objective(problem: Problem) -> Objective:
    """An estimate of the cost from few enough points to survey quickly."""
    return problem.objective.sample(SAMPLE_POINTS)


def survey(
    problem: Problem,
    theta: Floats,
    axes: tuple[int, int],
    bounds: Bounds,
    size: int,
    exact: State | None = None,
) -> Landscape:
    """The slice through θ, in the space that descent moves in, on a size × size grid.

    `exact` is the state at θ. A sample's costs are tilted to agree with it in height and slope,
    or their lowest point would lie visibly beside the true optimum.
    """
    from contourpy import contour_generator

    objective = sampled_objective(problem)
    across, up = np.linspace(*bounds[:2], size), np.linspace(*bounds[2:], size)
    thetas = np.tile(theta, (size, size, 1))
    thetas[:, :, axes[0]], thetas[:, :, axes[1]] = across, up[:, None]
    costs = objective.costs(thetas.reshape(size * size, -1)).reshape(size, size)
    sampled = objective.design.count < sum(problem.split.class_counts)
    if sampled and exact and exact.cost < 1e3:
        estimate = state_at(objective, exact.step, theta, exact.memory)
        costs += (
            exact.cost - estimate.cost + (thetas - theta) @ (exact.gradient - estimate.gradient)
        )
    costs = np.clip(costs, 0, 1e300)
    # Squared spacing gives evenly spaced rings in a round bowl, and detail near its floor.
    levels = costs.min() + np.ptp(costs) * (np.arange(1, LEVELS + 1) / (LEVELS + 1)) ** 2
    tracer = contour_generator(across, up, costs, line_type="ChunkCombinedNan")
    gap = np.full((1, 2), np.nan)
    lines = [
        np.asarray(line[0][0]) for line in tracer.multi_lines(levels) if line[0][0] is not None
    ]
    contours = np.concatenate([gap, *(part for line in lines for part in (line, gap))])
    return Landscape(across, up, costs, contours, levels, theta, axes, sampled)
