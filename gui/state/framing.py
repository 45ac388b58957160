"""The range that shows all the points."""

import numpy as np

from engine.problem.problem import Problem
from engine.workspace import CANVAS, Range


def range_of_points(problem: Problem) -> Range:
    """Square, which plots draw with equal scales, unless the features have units of their own."""
    points = problem.points
    if not len(points):
        return CANVAS
    features = problem.settings.features
    bounds = points.bounds[list((features * 2)[:2] if problem.dataset.names.from_table else (0, 1))]
    middles, spans = bounds.mean(axis=1), np.ptp(bounds, axis=1)
    halves = np.where(spans > 1e-140, spans * 0.58, np.maximum(np.abs(middles) / 2, 1))
    halves = np.maximum(halves, np.abs(middles) * 1e-12)
    # Such as test scores against grades. Points on the canvas never span that much.
    has_unequal_units = spans.max() > max(4 * spans.min(), CANVAS[1] - CANVAS[0])
    if len(features) == 2 and not problem.dataset.names.from_table and not has_unequal_units:
        halves[:] = halves.max()
    (left, bottom), (right, top) = (middles - halves).tolist(), (middles + halves).tolist()
    return left, right, bottom, top
