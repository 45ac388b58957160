"""The cost over two parameters, with the others held still."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.cost import Objective
from engine.maths.descent import State, state_at
from engine.problem.problem import Problem

SAMPLE_POINTS = 500
LEVELS = 14
FINE = 128  # The costs are interpolated on a grid of this size, for contours without corners.

Bounds = tuple[float, float, float, float]  # left, right, bottom, top


@dataclass(frozen=True, eq=False)
class Landscape:
    across: Floats
    up: Floats
    costs: Floats  # a row for each value in `up`
    fine: Floats  # the same, on the finer grid
    contours: Floats  # (x, y) rows, with a row of NaN between lines
    levels: Floats
    theta: Floats
    axes: tuple[int, int]
    sampled: bool

    @property
    def bounds(self) -> Bounds:
        return self.across[0], self.across[-1], self.up[0], self.up[-1]

    def cost_at(self, x: Floats, y: Floats) -> Floats:
        """Between the samples. NaN off the grid."""
        left, right, bottom, top = self.bounds
        across, up = (x - left) / (right - left), (y - bottom) / (top - bottom)
        inside = (across >= 0) & (across <= 1) & (up >= 0) & (up <= 1)
        costs = interpolated(self.fine, np.where(inside, across, 0), np.where(inside, up, 0))
        return np.where(inside, costs, np.nan)


def interpolated(grid: Floats, across: Floats, up: Floats) -> Floats:
    """The values of a square grid at these shares of its width and height."""
    size = len(grid)
    column, row = ((share * (size - 1)).astype(np.intp).clip(0, size - 2) for share in (across, up))
    right, above, cell = across * (size - 1) - column, up * (size - 1) - row, row * size + column
    lower = grid.take(cell) * (1 - right) + grid.take(cell + 1) * right
    upper = grid.take(cell + size) * (1 - right) + grid.take(cell + size + 1) * right
    values: Floats = lower * (1 - above) + upper * above
    return values


@lru_cache(maxsize=8)
def _spline(count: int, size: int) -> Floats:
    """The matrix that takes `count` even samples to `size` on the cubic spline through them."""
    second_differences = np.diff(np.eye(count), 2, axis=0)
    # The curvatures at the samples; those at the two ends repeat their neighbours'.
    equations = np.eye(count, k=-1) + 4 * np.eye(count) + np.eye(count, k=1)
    equations[0, :2], equations[-1, -2:] = (1, -1), (-1, 1)
    bends = np.linalg.solve(equations, np.pad(second_differences, ((1, 1), (0, 0))))
    places = np.linspace(0, count - 1, size)
    cells = np.minimum(places.astype(int), count - 2)
    after = (places - cells)[:, None]
    before, samples = 1 - after, np.eye(count)
    straight = before * samples[cells] + after * samples[cells + 1]
    matrix: Floats = (
        straight + (before**3 - before) * bends[cells] + (after**3 - after) * bends[cells + 1]
    )
    return matrix


def _creases(objective: Objective, axes: tuple[int, int], bounds: Bounds, size: int) -> Floats:
    """The two axes' part of an L1 penalty, on a size × size grid."""
    if objective.shrinkage is None:
        return np.zeros(())
    across, up = np.abs([np.linspace(*bounds[:2], size), np.linspace(*bounds[2:], size)])
    rates = objective.shrinkage[list(axes)]
    heights: Floats = rates[0] * across + rates[1] * up[:, None]
    return heights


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

    objective = problem.objective.sample(SAMPLE_POINTS)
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
    spline = _spline(size, FINE)
    # A spline would round off L1's creases, so they are taken out and put back.
    smooth = costs - _creases(objective, axes, bounds, size)
    fine = spline @ smooth @ spline.T + _creases(objective, axes, bounds, FINE)
    fine = np.clip(fine, 0, costs.max())
    # Squared spacing gives evenly spaced rings in a round bowl, and detail near its floor.
    levels = fine.min() + np.ptp(fine) * (np.arange(1, LEVELS + 1) / (LEVELS + 1)) ** 2
    tracer = contour_generator(
        np.linspace(*bounds[:2], FINE),
        np.linspace(*bounds[2:], FINE),
        fine,
        line_type="ChunkCombinedNan",
    )
    gap = np.full((1, 2), np.nan)
    lines = [
        np.asarray(line[0][0]) for line in tracer.multi_lines(levels) if line[0][0] is not None
    ]
    contours = np.concatenate([gap, *(part for line in lines for part in (line, gap))])
    return Landscape(across, up, costs, fine, contours, levels, theta, axes, sampled)
