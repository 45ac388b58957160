"""The cost over two parameters, with the others held still."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.objective import Objective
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
    whole = problem.objective()
    sample = whole.design.sample(SAMPLE_POINTS)
    return Objective(sample, whole.loss, whole.lam * sample.count / whole.design.count)


def survey(
    problem: Problem, theta: Floats, axes: tuple[int, int], bounds: Bounds, size: int
) -> Landscape:
    """The slice through θ, in the space that descent moves in, on a size × size grid."""
    from contourpy import contour_generator

    objective = sampled_objective(problem)
    across, up = np.linspace(*bounds[:2], size), np.linspace(*bounds[2:], size)
    thetas = np.tile(theta, (size, size, 1))
    thetas[:, :, axes[0]], thetas[:, :, axes[1]] = across, up[:, None]
    costs = np.minimum(objective.costs(thetas.reshape(size * size, -1)), 1e300).reshape(size, size)
    # Squared spacing gives evenly spaced rings in a round bowl, and detail near its floor.
    levels = costs.min() + np.ptp(costs) * (np.arange(1, LEVELS + 1) / (LEVELS + 1)) ** 2
    tracer = contour_generator(across, up, costs, line_type="ChunkCombinedNan")
    gap = np.full((1, 2), np.nan)
    lines = [
        np.asarray(line[0][0]) for line in tracer.multi_lines(levels) if line[0][0] is not None
    ]
    contours = np.concatenate([gap, *(part for line in lines for part in (line, gap))])
    sampled = objective.design.count < sum(problem.split.class_counts)
    return Landscape(across, up, costs, contours, levels, theta, axes, sampled)
